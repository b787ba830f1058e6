//! Ambient sound: which loops play and how loud, and the default sounds themselves.

mod mixer;
mod recipes;
mod synth;

pub use mixer::{Cover, Heard, Mixer, THUNDERS, Voice, thunder};
pub use recipes::BUILT_IN;
pub use synth::{SAMPLE_RATE, Sound};
