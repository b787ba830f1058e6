//! Plays the areas' ambient loops, the weather and the thunder.

mod bus;
mod library;

use std::sync::Arc;

pub use bus::{can_mix, wait_for_silence};
use godot::classes::{AudioStream, AudioStreamPlayer, Time};
use godot::prelude::*;
use library::Library;
use sky_core::World;
use sky_core::view::sound::{self, Cover, Heard, Mixer};

use crate::engine::rays::Rays;

/// The game's own sounds, by name.
pub type Sounds = Dictionary<StringName, Option<Gd<AudioStream>>>;

const MIX_INTERVAL_USEC: u64 = 50_000;

/// Where the listener is and what there is to hear, which the director supplies a few times a second.
pub struct Listening {
    pub world: Arc<World>,
    pub heard: Heard,
    pub position: Vector3,
    pub collision_mask: u32,
}

pub struct SoundPlayer {
    /// The parent of its players, which pause with it.
    node: Gd<Node>,
    listening: Option<Listening>,
    has_new_listening: bool,
    /// The distance of a clap that is due.
    pub thunder: Option<f32>,
    openness: f32,
    /// What the game's bus would have made of the volume, if ours cannot send to it.
    bus_gain: f32,
    mixer: Mixer,
    /// One for each of the mixer's voices.
    players: Vec<Gd<AudioStreamPlayer>>,
    library: Library,
    mixed_at_usec: u64,
}

impl SoundPlayer {
    pub fn new() -> Self {
        let mut node = Node::new_alloc();
        node.set_name("Sound");
        Self {
            node,
            listening: None,
            has_new_listening: false,
            thunder: None,
            openness: 1.0,
            bus_gain: 1.0,
            mixer: Mixer::default(),
            players: Vec::new(),
            library: Library::default(),
            mixed_at_usec: 0,
        }
    }

    pub fn node(&self) -> &Gd<Node> {
        &self.node
    }

    pub fn run_physics_frame(&mut self) {
        if !(self.node.is_instance_valid() && self.node.is_inside_tree() && self.node.can_process()) {
            return;
        }
        if let Some(metres) = self.thunder.take() {
            self.clap(metres);
        }
        let now = Time::singleton().get_ticks_usec();
        if now - self.mixed_at_usec >= MIX_INTERVAL_USEC {
            // After a pause or a stall, a fade goes on from where it was.
            let passed = (now - self.mixed_at_usec).min(MIX_INTERVAL_USEC * 5);
            self.mixed_at_usec = now;
            self.mix(passed as f32 / 1e6);
        }
    }

    pub fn listen(&mut self, listening: Listening, sounds: &Sounds) {
        self.listening = Some(listening);
        self.has_new_listening = true;
        self.library.own = sounds.clone();
    }

    /// Fades out, while there is no listener.
    pub fn fade_out(&mut self) {
        self.has_new_listening = false;
        self.mixer.fade_out();
    }

    fn clap(&mut self, metres: f32) {
        let (name, gain) = sound::thunder(metres);
        if let Some(stream) = self.library.wait_for(name) {
            let mut player = self.add_player(name);
            player.set_stream(&stream);
            player.set_volume_linear(gain * self.mixer.thunder_gain() * self.bus_gain);
            // The distance's fraction serves as a random number, so that claps differ.
            player.set_pitch_scale(0.85 + 0.3 * metres.fract());
            let free = player.callable("queue_free");
            player.connect("finished", &free);
            player.play();
        }
    }

    fn mix(&mut self, real_seconds: f32) {
        let Some(listening) = &self.listening else {
            return;
        };
        if self.has_new_listening {
            self.has_new_listening = false;
            let rays = Rays::new(&self.node, listening.position, listening.collision_mask);
            let (cover, surface) = rays.map_or((Cover::NONE, String::new()), |mut rays| (rays.cover(), rays.surface()));
            let rain = Some(format!("rain_{surface}")).filter(|name| self.library.has(name));
            self.mixer.set_targets(&listening.world, &listening.heard, rain.as_deref().unwrap_or("rain"), cover);
            self.openness = cover.openness;
        }
        let wanted = self.mixer.voices().iter().filter(|voice| voice.is_wanted());
        let waiting = wanted.filter(|voice| !self.library.prepare(&voice.name)).count();
        self.mixer.advance(real_seconds, &listening.heard, self.openness, waiting == 0);
        if waiting == 0 && listening.world.rules.has_lightning() {
            sound::THUNDERS.iter().for_each(|name| _ = self.library.prepare(name));
        }

        self.bus_gain = bus::set(self.mixer.cutoff());
        for index in 0..self.mixer.voices().len() {
            if index == self.players.len() {
                let player = self.add_player(&self.mixer.voices()[index].name.clone());
                self.players.push(player);
            }
            let (voice, player) = (&self.mixer.voices()[index], &mut self.players[index]);
            match (voice.gain() > 0.0).then(|| self.library.ready(&voice.name)).flatten() {
                Some(stream) => {
                    player.set_volume_linear(voice.gain() * self.mixer.gain() * self.bus_gain);
                    if !player.is_playing() || player.get_stream().as_ref() != Some(&stream) {
                        player.set_stream(&stream);
                        player.play();
                    }
                }
                None if player.is_playing() => player.stop(),
                None => {}
            }
        }
    }

    fn add_player(&mut self, name: &str) -> Gd<AudioStreamPlayer> {
        let mut player = AudioStreamPlayer::new_alloc();
        player.set_name(name);
        player.set_bus(bus::NAME);
        // In a browser, only a streamed sound passes through a bus's effects.
        player.set_playback_type(godot::classes::audio_server::PlaybackType::STREAM);
        self.node.add_child(&player);
        player
    }
}
