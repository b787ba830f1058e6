//! Signals, queued and then emitted when the director is free to be called back.

use std::cell::LazyCell;

use godot::prelude::*;
use sky_core::events::Event;
use sky_core::net::{PeerId, Transmit};
use sky_core::{Command, Refusal};

use super::SkyDirector;

/// Holds ids rather than indices, since a handler may load another world before its turn comes.
pub enum Announcement {
    Answer(Result<String, Refusal>),
    Handled(PeerId, Command, Result<String, Refusal>),
    Synced,
    SyncFailed(String),
    Packet(PeerId, Transmit),
    Day(i64),
    Season(StringName),
    Speed(f64),
    Due(InstanceId, i64),
    Phase(StringName),
    Weather(StringName, StringName),
    ViewerArea(StringName),
    Lightning(Vector3),
    World,
}

impl SkyDirector {
    pub(super) fn notice_changes(&mut self) {
        // Ten thousand areas change at once, so they are not announced to nobody.
        let is_heard = |id| Gd::<Node>::from_instance_id(id).has_connections("weather_changed");
        let is_weather_heard = LazyCell::new(|| self.display.viewer.director().is_none_or(is_heard));
        let Some(watcher) = &mut self.watcher else {
            return;
        };
        let conditions = self.authority.conditions(self.now);
        let rules = conditions.rules;
        watcher.poll(&conditions, |event| {
            self.announcements.push_back(match event {
                Event::Day(day) => Announcement::Day(day),
                Event::Season(season) => Announcement::Season(rules.calendar.seasons.id(season).into()),
                Event::Phase(phase) => Announcement::Phase(rules.phases.id(phase).into()),
                Event::Weather(..) if !*is_weather_heard => return,
                Event::Weather(area, weather) => {
                    Announcement::Weather(rules.areas.id(area).into(), rules.weather.id(weather).into())
                }
            });
        });
        let scale = if self.is_on_real_time() { 1.0 } else { self.simulated.time_scale.unwrap_or(1.0) };
        let speed = self.authority.state().clock().pace().factor() * scale;
        if self.simulated.speed.replace(speed).is_some_and(|last| last != speed) {
            self.announcements.push_back(Announcement::Speed(speed));
        }
        self.schedules.poll(&conditions, |node, count| self.announcements.push_back(Announcement::Due(node, count)));
        self.notice_lightning();
    }

    /// A handler's own commands add to the same queue, so signals always come in order.
    pub(super) fn announce(&mut self) {
        while let Some(announcement) = self.announcements.pop_front() {
            let mut signals = self.signals();
            match announcement {
                Announcement::Answer(answer) => signals.command_answered().emit(answer.is_ok(), &message(answer)),
                Announcement::Handled(peer, command, answer) => {
                    signals.command_handled().emit(peer, &command.to_string(), answer.is_ok(), &message(answer));
                }
                Announcement::Synced => signals.synced().emit(),
                Announcement::SyncFailed(reason) => {
                    godot_warn!("SkyDirector cannot follow its server: {reason}");
                    signals.sync_failed().emit(&reason);
                }
                Announcement::Packet(peer, Transmit { bytes, reliable }) => {
                    signals.packet_ready().emit(peer, &PackedByteArray::from(bytes), reliable);
                }
                Announcement::Day(day) => signals.day_changed().emit(day),
                Announcement::Season(season) => signals.season_changed().emit(&season),
                Announcement::Speed(speed) => signals.speed_changed().emit(speed),
                Announcement::Due(node, count) => {
                    let _unborrowed = self.base_mut();
                    if let Ok(mut schedule) = Gd::<Node>::try_from_instance_id(node) {
                        schedule.emit_signal("due", &[count.to_variant()]);
                    }
                }
                Announcement::Phase(phase) => signals.phase_changed().emit(&phase),
                Announcement::Weather(area, weather) => signals.weather_changed().emit(&area, &weather),
                Announcement::ViewerArea(area) => signals.viewer_area_changed().emit(&area),
                Announcement::Lightning(position) => signals.lightning_struck().emit(position),
                Announcement::World => signals.world_changed().emit(),
            }
        }
    }
}

fn message(answer: Result<String, Refusal>) -> String {
    answer.unwrap_or_else(|refusal| refusal.0)
}
