//! A world's weather states: what they do, and how likely each is.

mod effects;
mod odds;
mod regime;

pub(crate) use effects::WeatherEffects;
pub use odds::{Odds, slot_hash};
pub use regime::{MAX_SLOT_LENGTHS, Regime};

/// The most weather states that a world may have.
pub const MAX_STATES: usize = 64;
