//! Sounds by name: the game's own, or else the defaults, each of which is made when first wanted.

use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::thread::JoinHandle;

use godot::classes::audio_stream_wav::{Format, LoopMode};
use godot::classes::{AudioStream, AudioStreamWav};
use godot::prelude::*;
use sky_core::view::sound::{BUILT_IN, SAMPLE_RATE, Sound};

use super::Sounds;

enum Entry {
    Making(JoinHandle<Option<&'static Sound>>),
    /// `None` if there is no such sound.
    Made(Option<Gd<AudioStream>>),
}

#[derive(Default)]
pub struct Library {
    pub own: Sounds,
    defaults: BTreeMap<String, Entry>,
}

impl Library {
    pub fn has(&self, name: &str) -> bool {
        self.own.contains_key(name) || BUILT_IN.iter().any(|(known, _)| *known == name)
    }

    /// Starts to make the sound if need be, and says whether there is nothing left to wait for.
    pub fn prepare(&mut self, name: &str) -> bool {
        if self.own.contains_key(name) {
            return true;
        }
        match self.defaults.get(name) {
            Some(Entry::Made(_)) => {}
            Some(Entry::Making(maker)) if !maker.is_finished() => return false,
            Some(Entry::Making(_)) => _ = self.wait_for(name),
            None => {
                let wanted = name.to_owned();
                // A platform without threads makes it on the spot.
                let maker = std::thread::Builder::new().spawn(move || synthesise(&wanted));
                let entry = maker.map_or_else(|_| made(name, synthesise(name)), Entry::Making);
                self.defaults.insert(name.to_owned(), entry);
                return false;
            }
        }
        true
    }

    pub fn ready(&mut self, name: &str) -> Option<Gd<AudioStream>> {
        self.prepare(name).then(|| self.wait_for(name)).flatten()
    }

    /// An entry of the game's that is empty silences that sound.
    pub fn wait_for(&mut self, name: &str) -> Option<Gd<AudioStream>> {
        if let Some(own) = self.own.get(name) {
            return own;
        }
        if !matches!(self.defaults.get(name), Some(Entry::Made(_))) {
            let sound = match self.defaults.remove(name) {
                Some(Entry::Making(maker)) => maker.join().ok().flatten(),
                _ => synthesise(name),
            };
            self.defaults.insert(name.to_owned(), made(name, sound));
        }
        match &self.defaults[name] {
            Entry::Made(stream) => stream.clone(),
            Entry::Making(_) => None,
        }
    }
}

impl Drop for Library {
    /// No thread may outlive the library's code.
    fn drop(&mut self) {
        for entry in std::mem::take(&mut self.defaults).into_values() {
            if let Entry::Making(maker) = entry {
                maker.join().ok();
            }
        }
    }
}

/// Each is made once, however many scenes come and go. `None` if there is no such default.
fn synthesise(name: &str) -> Option<&'static Sound> {
    static MADE: [OnceLock<Sound>; BUILT_IN.len()] = [const { OnceLock::new() }; BUILT_IN.len()];
    BUILT_IN
        .iter()
        .zip(&MADE)
        .find(|((known, _), _)| *known == name)
        .map(|((_, recipe), made)| made.get_or_init(recipe))
}

fn made(name: &str, sound: Option<&Sound>) -> Entry {
    let Some(Sound { frames, loops }) = sound else {
        let cause = sky_core::base::names::unknown("sound", name, BUILT_IN.iter().map(|(name, _)| *name));
        godot_warn!("SkyDirector: {cause}, or add it to the director's sounds");
        return Entry::Made(None);
    };
    let mut stream = AudioStreamWav::new_gd();
    stream.set_format(Format::FORMAT_16_BITS);
    stream.set_stereo(true);
    stream.set_mix_rate(SAMPLE_RATE as i32);
    // Godot plays the frame at the loop's end too, in place of the first.
    let mut bytes = PackedByteArray::from(bytemuck::cast_slice(frames));
    bytes.extend(bytemuck::bytes_of(&frames[0]).iter().copied());
    stream.set_data(&bytes);
    if *loops {
        stream.set_loop_mode(LoopMode::FORWARD);
        stream.set_loop_end(frames.len() as i32);
    }
    Entry::Made(Some(stream.upcast()))
}
