//! The addon's own audio bus, which muffles its sounds and sends them on to the game's.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use godot::classes::audio_effect_filter::FilterDb;
use godot::classes::{AudioEffectHardLimiter, AudioEffectLowPassFilter, AudioServer, Os};
use godot::prelude::*;

pub const NAME: &str = "SkyDirector";
const AMBIENCE: &str = "Ambience";

static HAS_PLAYED: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
pub struct Bus {
    filter: Option<Gd<AudioEffectLowPassFilter>>,
}

impl Bus {
    /// The game may have changed its buses since the last call.
    pub fn set(&mut self, gain: f32, cutoff_hertz: f32) {
        let mut server = AudioServer::singleton();
        let (own, ambience) = (server.get_bus_index(NAME), server.get_bus_index(AMBIENCE));
        // A bus can send only to one before it.
        if own >= 0 && (own < ambience || self.filter.is_none()) {
            server.remove_bus(own);
        }
        if server.get_bus_index(NAME) < 0 {
            self.add(&mut server);
        }
        let (own, send) = (server.get_bus_index(NAME), if ambience >= 0 { AMBIENCE } else { "Master" });
        if server.get_bus_send(own) != send {
            server.set_bus_send(own, send);
        }
        server.set_bus_volume_linear(own, gain);
        self.filter.iter_mut().for_each(|filter| filter.set_cutoff(cutoff_hertz));
    }

    fn add(&mut self, server: &mut AudioServer) {
        let (index, filter) = (server.get_bus_count(), self.filter.insert(AudioEffectLowPassFilter::new_gd()));
        filter.set_db(FilterDb::FILTER_12DB);
        server.add_bus();
        server.set_bus_name(index, NAME);
        server.add_bus_effect(index, &*filter);
        server.add_bus_effect(index, &AudioEffectHardLimiter::new_gd());
        HAS_PLAYED.store(true, Relaxed);
    }
}

/// Godot frees a stopped sound only when it next mixes, and reports a leak if it quits before then:
/// <https://github.com/godotengine/godot/issues/76745>. Call it once the tree is gone.
pub fn wait_for_silence() {
    if !HAS_PLAYED.load(Relaxed) {
        return;
    }
    let mut server = AudioServer::singleton();
    let mut since = server.get_time_since_last_mix();
    for _ in 0..150 {
        Os::singleton().delay_msec(2);
        if std::mem::replace(&mut since, server.get_time_since_last_mix()) > since {
            break;
        }
    }
    // The mix holds the lock until it is done.
    server.lock();
    server.unlock();
}
