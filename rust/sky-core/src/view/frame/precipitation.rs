//! The particles of one frame.

use crate::base::color::Rgb;
use crate::world::look::MAX_KINDS;

/// What is falling now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Precipitation {
    /// Each kind's share of the cap. They add up to 1 at most.
    pub shares: [f32; MAX_KINDS],
    /// The light on a particle, so that none glows at night.
    pub light: Rgb,
    /// What rain and snow have been multiplied by while they wait for the clouds to close.
    pub(crate) fall_scale: f32,
}

impl Precipitation {
    /// Nothing is falling.
    pub(crate) const NONE: Self = Self { shares: [0.0; MAX_KINDS], light: Rgb::ZERO, fall_scale: 1.0 };

    /// The share of the particle cap that is in use, from 0 to 1.
    pub fn total_share(&self) -> f32 {
        self.shares.iter().sum::<f32>().min(1.0)
    }
}
