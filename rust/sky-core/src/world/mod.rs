//! A world as data: its [`Rules`] and its [`Look`]. A [`World`] is valid by construction.

mod daily_curve;
mod fingerprint;
mod latitudes;
pub mod look;
pub(crate) mod review;
mod rules;
mod temperatures;
pub mod weather;

pub use daily_curve::DailyCurve;
pub use fingerprint::Fingerprint;
pub(crate) use latitudes::{Latitudes, Zone};
use look::Look;
pub use rules::Rules;
pub(crate) use rules::{AreaRules, PhaseLight};
pub(crate) use temperatures::{DayTemperatures, Normals};

/// A world file that has been loaded and checked by [`World::load`]. It never changes, so share it in an `Arc`.
#[derive(Debug)]
pub struct World {
    /// What gameplay reads. A server and its clients must have the same.
    pub rules: Rules,
    /// What is drawn and heard. It may differ between peers.
    pub look: Look,
    fingerprint: Fingerprint,
}

impl World {
    pub(crate) fn new(rules: Rules, look: Look) -> Self {
        Self { fingerprint: Fingerprint::of(&rules), rules, look }
    }

    /// Equal for worlds whose rules mean the same.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }
}
