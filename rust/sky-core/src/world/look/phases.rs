//! How each phase of an authored world looks.

use glam::Vec3;

use crate::base::color::Rgb;
use crate::base::curve::smoothstep;
use crate::base::portable::Portable;

/// Where the sun is taken to be in a moonlit phase, which is low enough for every star to show.
pub(crate) const NIGHT_SUN_DEG: f32 = -30.0;

/// The light, sky and fog in the middle of one phase. Colours are linear.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "display"), expect(dead_code, reason = "only the view reads it"))]
pub(crate) struct PhaseLook {
    /// Whether the key light is the moon rather than the sun.
    pub moonlit: bool,
    /// Whether the phase's id is `dawn`.
    pub is_dawn: bool,
    /// Toward the key light.
    pub direction: Vec3,
    /// Of the key light.
    pub color: Rgb,
    /// Of the key light.
    pub energy: f32,
    /// Colour times energy.
    pub ambient: Rgb,
    /// At the zenith.
    pub sky: Rgb,
    /// Also the sky's colour at the horizon.
    pub fog: Rgb,
    /// Per metre.
    pub fog_density: f32,
}

impl PhaseLook {
    pub(crate) fn sun_altitude_deg(&self) -> f32 {
        if self.moonlit { NIGHT_SUN_DEG } else { self.direction.y.portable_asin().to_degrees() }
    }

    pub(crate) fn is_misty(&self) -> bool {
        self.is_dawn && mist_under_sun(self.sun_altitude_deg().to_radians()) > 0.0
    }
}

/// The phase that starts the day, which times the mist where no low morning sun can.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "display"), expect(dead_code, reason = "only the view reads it"))]
pub(crate) struct Daybreak {
    pub starts_at_hours: f32,
    pub phase_hours: f32,
}

/// How much of its mist a morning has with the sun at this altitude.
pub(crate) fn mist_under_sun(altitude_rad: f32) -> f32 {
    smoothstep(-0.25, -0.08, altitude_rad) * smoothstep(0.36, 0.16, altitude_rad)
}
