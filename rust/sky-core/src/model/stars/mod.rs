//! The stars: which can be seen when, and a generated catalogue.

#[cfg(feature = "display")]
mod generated;

#[cfg(feature = "display")]
pub use generated::generate;
use glam::{Mat3, Vec3};

/// The magnitude of the faintest stars that an eye sees in a dark sky.
pub const NAKED_EYE: f32 = 6.5;

/// J2000 axes to the galaxy's: X toward its centre, and Z toward its north pole.
pub const EQUATORIAL_TO_GALACTIC: Mat3 = Mat3::from_cols(
    Vec3::new(-0.054_875_56, 0.494_109_43, -0.867_666_1),
    Vec3::new(-0.873_437_1, -0.444_829_63, -0.198_076_37),
    Vec3::new(-0.483_835, 0.746_982_2, 0.455_983_8),
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Star {
    /// In galactic axes.
    pub direction: Vec3,
    pub magnitude: f32,
    /// B-V: -0.3 is blue, 0.65 is the sun's white and 1.6 is orange.
    pub color_index: f32,
}

/// Each band of twilight: the sun's altitude at its foot, and the faintest magnitude seen in it.
const TWILIGHT: [(f32, f32); 3] = [(-6.0, 1.0), (-12.0, 4.0), (-18.0, 6.0)];

/// The faintest stars that count as visible, or `None` by day.
pub fn magnitude_limit(sun_altitude_deg: f32) -> Option<f32> {
    let band = TWILIGHT.iter().find(|&&(foot, _)| sun_altitude_deg >= foot);
    (sun_altitude_deg <= 0.0).then(|| band.map_or(NAKED_EYE, |&(_, limit)| limit))
}

/// The limit for the picture, which slides through each band to reach that band's limit at its foot.
#[cfg(feature = "display")]
pub(crate) fn shown_limit(sun_altitude_deg: f32) -> f32 {
    let mut above = (0.0, -2.0);
    for below in TWILIGHT.into_iter().chain([(-20.0, NAKED_EYE + 1.0)]) {
        if sun_altitude_deg >= below.0 {
            return above.1 + (below.1 - above.1) * ((sun_altitude_deg - above.0) / (below.0 - above.0)).max(0.0);
        }
        above = below;
    }
    above.1
}
