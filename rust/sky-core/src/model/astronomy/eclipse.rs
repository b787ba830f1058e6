//! How much of one disc another hides.

use std::f32::consts::PI;

use super::Disc;
use crate::base::portable::Portable;

/// The share of `behind` that `front` covers. Discs are small enough to count as flat.
pub(super) fn hidden(behind: Disc, front: Disc) -> f32 {
    let (a, b, apart) = (behind.radius, front.radius, behind.direction.distance(front.direction));
    if apart >= a + b {
        return 0.0;
    }
    if apart <= (a - b).abs() {
        return (b * b / (a * a)).min(1.0);
    }
    let segment = |own: f32, other: f32| {
        let half_angle =
            ((apart * apart + own * own - other * other) / (2.0 * apart * own)).clamp(-1.0, 1.0).portable_acos();
        own * own * (half_angle - (2.0 * half_angle).portable_sin() / 2.0)
    };
    ((segment(a, b) + segment(b, a)) / (PI * a * a)).clamp(0.0, 1.0)
}

/// Every planet is taken to be as many times wider than its moon as Earth is.
const PLANET_RADIUS_IN_MOON_RADII: f32 = 3.72;

/// The share of a moon, as seen from the planet's centre, that is in the planet's shadow.
pub(super) fn in_planets_shadow(moon: Disc, sun: Disc) -> f32 {
    hidden(
        moon,
        Disc { direction: -sun.direction, radius: (PLANET_RADIUS_IN_MOON_RADII * moon.radius - sun.radius).max(0.0) },
    )
}
