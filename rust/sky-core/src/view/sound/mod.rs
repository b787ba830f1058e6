//! Ambient sound: which loops play and how loud, and the default sounds themselves.

mod mixer;
mod recipes;
mod tape;

pub use mixer::{Heard, Mixer, THUNDERS, Voice, thunder};
pub use recipes::BUILT_IN;
pub use tape::{SAMPLE_RATE, Sound};
