//! How much of a source's light reaches each height.

use glam::Vec3A;

use super::{Air, Ray, read};
use crate::base::portable::Portable;

/// The air is cut into shells, thinnest at the ground. Every view ray crosses each one once.
pub(super) const SHELLS: usize = 56;
const SHELL_POWER: f32 = 2.5;
const COLUMNS: usize = 112;
/// Columns are even in `x / (x + SPREAD)`, where `x` is the cosine's distance from the horizon's.
const SPREAD: f32 = 0.1;
const LAST_COLUMN: f32 = 2.0 / (2.0 + SPREAD);
const STEPS: usize = 24;

/// The height `share` of the way through the shells.
pub(super) fn shell_height(air: &Air, share: f32) -> f32 {
    air.depth_km * share.portable_powf(SHELL_POWER)
}

/// The inverse of [`shell_height`].
pub(super) fn shell_share(air: &Air, height_km: f32) -> f32 {
    (height_km.max(0.0) / air.depth_km).portable_powf(1.0 / SHELL_POWER)
}

/// Transmittance from space to one height.
#[derive(Debug)]
pub(super) struct Sunlight {
    horizon: f32,
    columns: [Vec3A; COLUMNS],
}

impl Sunlight {
    pub fn new(air: &Air, height_km: f32) -> Self {
        let horizon = air.horizon(height_km);
        let columns = std::array::from_fn(|column| {
            let t = LAST_COLUMN * column as f32 / (COLUMNS - 1) as f32;
            let up = (horizon + SPREAD * t / (1.0 - t)).min(1.0);
            (-optical_depth(air, height_km, up)).exp()
        });
        Self { horizon, columns }
    }

    /// For a source whose cosine from straight up is `up`.
    #[inline]
    pub fn toward(&self, up: f32) -> Vec3A {
        let x = up - self.horizon;
        if x < 0.0 {
            return Vec3A::ZERO;
        }
        read(&self.columns, x / (x + SPREAD) * ((COLUMNS - 1) as f32 / LAST_COLUMN))
    }
}

fn optical_depth(air: &Air, height_km: f32, up: f32) -> Vec3A {
    let ray = Ray::new(air, height_km, up);
    if up < 0.0 {
        // The whole chord, less the part behind the start, so that each part begins where it is densest.
        let (lowest, _) = ray.point(-(ray.start_radius * ray.up) as f32);
        return 2.0 * optical_depth(air, lowest, 0.0) - optical_depth(air, height_km, -up);
    }
    let length = ray.distance_up_to(air.depth_km);
    let steps = (0..STEPS).map(|step| (step as f32 + 0.5) / STEPS as f32);
    steps.map(|s| air.at(ray.point(length * s * s).0).extinction * (2.0 * s * length / STEPS as f32)).sum()
}
