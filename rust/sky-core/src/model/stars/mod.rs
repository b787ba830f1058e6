//! The stars: which can be seen when, and a generated catalogue.

#[cfg(feature = "display")]
mod generated;

#[cfg(feature = "display")]
pub use generated::generate;
#[cfg(feature = "display")]
use glam::{Mat3, Vec3};

/// The magnitude of the faintest stars that an eye sees in a dark sky.
pub const NAKED_EYE: f32 = 6.5;

/// J2000 axes to the galaxy's: X toward its centre, and Z toward its north pole.
#[cfg(feature = "display")]
pub const EQUATORIAL_TO_GALACTIC: Mat3 = Mat3::from_cols(
    Vec3::new(-0.054_875_56, 0.494_109_43, -0.867_666_1),
    Vec3::new(-0.873_437_1, -0.444_829_63, -0.198_076_37),
    Vec3::new(-0.483_835, 0.746_982_2, 0.455_983_8),
);

/// One star of a catalogue.
#[cfg(feature = "display")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Star {
    /// In galactic axes.
    pub direction: Vec3,
    /// Its apparent visual magnitude. Lower is brighter.
    pub magnitude: f32,
    /// B-V: -0.3 is blue, 0.65 is the sun's white and 1.6 is orange.
    pub color_index: f32,
}

/// A band of twilight.
#[derive(Clone, Copy)]
struct Band {
    lowest_sun_deg: f32,
    faintest_magnitude: f32,
}

/// Civil, nautical and astronomical.
const TWILIGHT: [Band; 3] = [
    Band { lowest_sun_deg: -6.0, faintest_magnitude: 1.0 },
    Band { lowest_sun_deg: -12.0, faintest_magnitude: 4.0 },
    Band { lowest_sun_deg: -18.0, faintest_magnitude: 6.0 },
];

/// The faintest stars that count as visible, or `None` by day.
pub fn magnitude_limit(sun_altitude_deg: f32) -> Option<f32> {
    let band = TWILIGHT.iter().find(|band| sun_altitude_deg >= band.lowest_sun_deg);
    (sun_altitude_deg <= 0.0).then(|| band.map_or(NAKED_EYE, |band| band.faintest_magnitude))
}

/// The limit for the picture. It changes smoothly, and meets each band's limit at that band's lowest sun.
#[cfg(feature = "display")]
pub(crate) fn shown_limit(sun_altitude_deg: f32) -> f32 {
    const DAY: Band = Band { lowest_sun_deg: 0.0, faintest_magnitude: -2.0 };
    const NIGHT: Band = Band { lowest_sun_deg: -20.0, faintest_magnitude: NAKED_EYE + 1.0 };
    let mut above = DAY;
    for band in TWILIGHT.into_iter().chain([NIGHT]) {
        if sun_altitude_deg >= band.lowest_sun_deg {
            let through = (sun_altitude_deg - above.lowest_sun_deg) / (band.lowest_sun_deg - above.lowest_sun_deg);
            return above.faintest_magnitude + (band.faintest_magnitude - above.faintest_magnitude) * through.max(0.0);
        }
        above = band;
    }
    above.faintest_magnitude
}
