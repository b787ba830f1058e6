//! Each area's weather: seeded slots, with what GMs and the game have forced laid over them.

mod drift;
mod ground;
mod history;
mod journal;
mod lightning;
mod mix;
mod odds;
mod regime;
mod timeline;

pub use drift::Drift;
pub use ground::Ground;
pub(crate) use ground::GroundSpan;
pub(crate) use history::History;
pub(crate) use journal::MAX_FORCED_AREAS;
pub use journal::{Force, Journal};
pub(crate) use lightning::{Called, is_place};
pub use lightning::{Lightning, LightningWatcher, Sighting, Spark, Strike};
pub use mix::WeatherMix;
pub use odds::{Odds, slot_hash};
pub use regime::{MAX_SLOT_LENGTHS, Regime};
pub use timeline::{Forecast, Timeline};

/// The most weather states that a world may have.
pub const MAX_STATES: usize = 64;
