//! Turns each announcement into its signal.

use godot::prelude::*;
use sky_core::Refusal;
use sky_core::net::Transmit;

use crate::engine::emission::KeptAlive;
use crate::simulation::Announcement;

/// Call it with no lock held.
pub fn emit(director: &Gd<Node>, announcement: Announcement) {
    let emit = |signal: &str, arguments: &[Variant]| _ = director.clone().emit_signal(signal, arguments);
    match announcement {
        Announcement::Due(schedule, count) => {
            if let Ok(mut node) = Gd::<Node>::try_from_instance_id(schedule) {
                let _kept_alive = KeptAlive::new(schedule);
                node.emit_signal("due", vslice![count]);
            }
        }
        Announcement::Answer(answer) => emit("command_answered", vslice![answer.is_ok(), message(answer)]),
        Announcement::Handled(peer, command, answer) => {
            emit("command_handled", vslice![peer, command.to_string(), answer.is_ok(), message(answer)]);
        }
        Announcement::Synced => emit("synced", &[]),
        Announcement::SyncFailed(reason) => {
            godot_warn!("SkyDirector cannot follow its server: {reason}");
            emit("sync_failed", vslice![reason]);
        }
        Announcement::Packet(peer, Transmit { bytes, reliable }) => {
            emit("packet_ready", vslice![peer, PackedByteArray::from(bytes), reliable]);
        }
        Announcement::Day(day) => emit("day_changed", vslice![day]),
        Announcement::Season(season) => emit("season_changed", vslice![season]),
        Announcement::Speed(speed) => emit("speed_changed", vslice![speed]),
        Announcement::Phase(phase) => emit("phase_changed", vslice![phase]),
        Announcement::Weather(area, weather) => emit("weather_changed", vslice![area, weather]),
        Announcement::ViewerArea(area) => emit("viewer_area_changed", vslice![area]),
        Announcement::Lightning(position) => emit("lightning_struck", vslice![position]),
        Announcement::World => emit("world_changed", &[]),
        Announcement::Warning(message) => godot_warn!("{message}"),
        Announcement::Error(message) => godot_error!("{message}"),
    }
}

fn message(answer: Result<String, Refusal>) -> String {
    answer.unwrap_or_else(|refusal| refusal.to_string())
}
