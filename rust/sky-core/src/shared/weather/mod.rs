//! Each area's weather: seeded slots, with what GMs and the game have forced laid over them.

mod drift;
mod ground;
mod history;
mod journal;
mod lightning;
mod mix;
mod timeline;

pub use drift::Drift;
pub use ground::Ground;
#[cfg(feature = "display")]
pub(crate) use ground::GroundSpan;
pub(crate) use history::History;
pub(crate) use journal::MAX_FORCED_AREAS;
pub use journal::{Force, Journal};
pub(crate) use lightning::Called;
pub use lightning::{Lightning, LightningWatcher, Sighting, Spark, Strike};
pub use mix::WeatherMix;
pub use timeline::{Forecast, Timeline};
