//! A world's weather states: what they do, and how likely each is.

mod effects;
mod odds;
mod regime;

pub(crate) use effects::WeatherEffects;
pub(crate) use odds::Odds;
pub use odds::slot_hash;
pub use regime::MAX_SLOT_LENGTHS;
pub(crate) use regime::Regime;

/// The most weather states that a world may have.
pub const MAX_STATES: usize = 64;
