//! Sounds by name: the game's own, or else the defaults, each of which is made when first wanted.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{AudioStream, AudioStreamWav};
use godot::prelude::*;
use sky_core::base::gradual::Gradual;
use sky_core::base::names;
use sky_core::view::sound::{BUILT_IN, SAMPLE_RATE, Sound};

use super::Sounds;
use crate::engine::background;

#[derive(Default)]
pub struct Library {
    pub own: Sounds,
    /// `None` if there is no such sound.
    defaults: BTreeMap<String, Option<Gd<AudioStream>>>,
}

impl Library {
    pub fn has(&self, name: &str) -> bool {
        self.own.contains_key(name) || BUILT_IN.iter().any(|(known, _)| *known == name)
    }

    /// Starts to make the sound if need be, and says whether there is nothing left to wait for.
    pub fn prepare(&self, name: &str) -> bool {
        self.own.contains_key(name) || default_sound(name).is_none_or(|sound| sound.get().is_some())
    }

    pub fn ready(&mut self, name: &str) -> Option<Gd<AudioStream>> {
        self.prepare(name).then(|| self.wait_for(name)).flatten()
    }

    /// An entry of the game's that is empty silences that sound.
    pub fn wait_for(&mut self, name: &str) -> Option<Gd<AudioStream>> {
        if let Some(own) = self.own.get(name) {
            return own;
        }
        if !self.defaults.contains_key(name) {
            self.defaults.insert(name.to_owned(), default_stream(name));
        }
        self.defaults[name].clone()
    }
}

/// The first call starts to make it, and it is kept however many scenes come and go. `None` if there is no such default.
fn default_sound(name: &str) -> Option<&'static Gradual<Sound>> {
    static SOUNDS: [OnceLock<Gradual<Sound>>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
    let ((_, recipe), sound) = BUILT_IN.iter().zip(&SOUNDS).find(|((known, _), _)| *known == name)?;
    Some(sound.get().unwrap_or_else(|| {
        let sound = sound.get_or_init(|| Gradual::new(recipe()));
        background::run(|| sound.step().is_some());
        sound
    }))
}

fn default_stream(name: &str) -> Option<Gd<AudioStream>> {
    let Some(Sound { frames, loops }) = default_sound(name).map(Gradual::finish) else {
        let cause = names::unknown("sound", name, BUILT_IN.iter().map(|(name, _)| *name));
        godot_warn!("SkyDirector: {cause}, or add it to the director's sounds");
        return None;
    };
    let mut stream = AudioStreamWav::new_gd();
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_stereo(true);
    stream.set_mix_rate(SAMPLE_RATE as i32);
    // Godot plays the frame at the loop's end too, in place of the first.
    let [whole, first]: [&[u8]; 2] = [bytemuck::cast_slice(frames), bytemuck::bytes_of(&frames[0])];
    let mut bytes = PackedByteArray::new();
    bytes.resize(whole.len() + first.len());
    let (start, end) = bytes.as_mut_slice().split_at_mut(whole.len());
    start.copy_from_slice(whole);
    end.copy_from_slice(first);
    stream.set_data(&bytes);
    if *loops {
        stream.set_loop_mode(LoopMode::FORWARD);
        stream.set_loop_end(frames.len() as i32);
    }
    Some(stream.upcast())
}
