//! Each area's weather: seeded slots, with what GMs and the game have forced laid over them.

mod drift;
mod ground;
mod gusts;
mod history;
mod journal;
mod lightning;
mod meander;
mod mix;
mod picker;
mod snow;
mod timeline;

pub use drift::Drift;
pub(crate) use drift::DriftCache;
pub use ground::Ground;
#[cfg(feature = "display")]
pub(crate) use ground::GroundSpan;
#[cfg(feature = "display")]
pub(crate) use gusts::Gust;
pub(crate) use gusts::GustNoise;
pub(crate) use history::{PastSetting, PastSettings, WeatherPast};
pub(crate) use journal::{CloudPosition, Force, Journal, MAX_FORCED_AREAS};
pub(crate) use lightning::ScriptedStrikes;
pub use lightning::{Lightning, LightningWatcher, Sighting, Spark, Strike};
pub use meander::Meander;
#[cfg(feature = "display")]
pub(crate) use mix::Onset;
pub use mix::WeatherMix;
pub use timeline::{Forecast, Timeline};
