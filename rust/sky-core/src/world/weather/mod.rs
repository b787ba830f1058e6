//! A world's weather states: what they do, and how likely each is.

mod effects;
mod memory;
mod odds;
mod regime;
mod requirement;
mod state_set;

pub(crate) use effects::WeatherEffects;
pub(crate) use memory::{Memory, PLANNED_SLOTS, Streams};
pub(crate) use odds::Odds;
pub use odds::slot_hash;
pub use regime::MAX_SLOT_LENGTHS;
pub(crate) use regime::Regime;
pub(crate) use requirement::Requirement;
pub(crate) use state_set::StateSet;

/// The most weather states that a world may have.
pub const MAX_STATES: usize = 64;
