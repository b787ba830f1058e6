//! The addon's own audio bus, which muffles its sounds and sends them on to the game's.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use godot::classes::audio_effect_filter::FilterDb;
use godot::classes::{AudioEffectHardLimiter, AudioEffectLowPassFilter, AudioServer, Os};
use godot::prelude::*;

pub const NAME: &str = "SkyDirector";
const MASTER: &str = "Master";
const AMBIENCE: &str = "Ambience";

static HAS_PLAYED: AtomicBool = AtomicBool::new(false);

/// In a browser the Dummy driver has a rate of 0, at which making a limiter takes all the memory there is.
pub fn can_mix() -> bool {
    AudioServer::singleton().get_mix_rate() > 0.0
}

/// Makes the bus if it is missing, routes it and sets its filter, as the game may have changed its buses since the
/// last call. The bus's volume and other effects are left to the game.
///
/// Returns the gain that the players must apply themselves, where ours cannot send to the game's bus.
pub fn set(cutoff_hertz: f32) -> f32 {
    let mut server = AudioServer::singleton();
    if server.get_bus_index(NAME) < 0 {
        let index = server.get_bus_count();
        // In a browser, `add_bus` silences the whole game: <https://github.com/godotengine/godot/issues/119026>.
        server.set_bus_count(index + 1);
        server.set_bus_name(index, NAME);
    }
    let (own, ambience) = (server.get_bus_index(NAME), server.get_bus_index(AMBIENCE));
    let belongs_on_ambience = ambience >= 0 && ["", MASTER].contains(&&*server.get_bus_send(own).to_string());
    // A bus can send only to one before it, and moving ours would change the indices that the game holds.
    if belongs_on_ambience && ambience < own {
        server.set_bus_send(own, AMBIENCE);
    }
    let effects = (0..server.get_bus_effect_count(own)).filter_map(|index| server.get_bus_effect(own, index));
    let found = effects.flat_map(Gd::try_cast::<AudioEffectLowPassFilter>).find(|filter| filter.get_name() == NAME);
    found.unwrap_or_else(|| add_effects(&mut server, own)).set_cutoff(cutoff_hertz);
    HAS_PLAYED.store(true, Relaxed);
    if belongs_on_ambience && own < ambience { gain_to_master(&server, ambience) } else { 1.0 }
}

/// The product of the linear gains of a bus and those that it sends to, short of the master.
fn gain_to_master(server: &AudioServer, bus: i32) -> f32 {
    let sent_to =
        |&bus: &i32| Some(server.get_bus_index(&server.get_bus_send(bus))).filter(|next| (1..bus).contains(next));
    let gain = |bus| if server.is_bus_mute(bus) { 0.0 } else { server.get_bus_volume_linear(bus) };
    std::iter::successors(Some(bus), sent_to).map(gain).product()
}

fn add_effects(server: &mut AudioServer, bus: i32) -> Gd<AudioEffectLowPassFilter> {
    let mut filter = AudioEffectLowPassFilter::new_gd();
    filter.set_name(NAME);
    filter.set_db(FilterDb::FILTER_12DB);
    server.add_bus_effect(bus, &filter);
    server.add_bus_effect(bus, &AudioEffectHardLimiter::new_gd());
    filter
}

/// Godot frees a stopped sound only when it next mixes, and reports a leak if it quits before then:
/// <https://github.com/godotengine/godot/issues/76745>. Call it once the tree is gone.
pub fn wait_for_silence() {
    // A browser mixes nothing while the game waits.
    if !HAS_PLAYED.load(Relaxed) || cfg!(target_family = "wasm") {
        return;
    }
    let mut server = AudioServer::singleton();
    let mut since = server.get_time_since_last_mix();
    for _ in 0..150 {
        Os::singleton().delay_msec(2);
        let now = server.get_time_since_last_mix();
        if now < since {
            break;
        }
        since = now;
    }
    // The mix holds the lock until it is done.
    server.lock();
    server.unlock();
}
