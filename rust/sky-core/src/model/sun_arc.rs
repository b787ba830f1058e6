//! An authored sun that crosses the sky, instead of holding still in each phase.

use std::f32::consts::PI;

use glam::Vec3;
use serde::Serialize;

use crate::base::compass::direction_from;
use crate::base::curve::smoothstep;
use crate::base::portable::Portable;
use crate::base::time::TimeOfDay;

/// The game hours in which the light passes from the set sun to the night's, and back before it rises.
const HANDOVER_HOURS: f32 = 0.75;

/// The sun rises a quarter turn before its highest point's bearing, and sets a quarter turn after.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct SunArc {
    pub rises: TimeOfDay,
    pub sets: TimeOfDay,
    pub highest_elevation_deg: f32,
    pub highest_azimuth_deg: f32,
}

impl SunArc {
    /// The direction to the sun, which goes on round below the horizon, and how far the night's light has taken over.
    pub fn at(&self, time: TimeOfDay) -> (Vec3, f32) {
        let since_rise = |time: TimeOfDay| TimeOfDay::wrapping(time.nanos() - self.rises.nanos()).hours() as f32;
        let (now, day) = (since_rise(time), since_rise(self.sets));
        let half_turns = if now < day { now / day } else { 1.0 + (now - day) / (24.0 - day) };
        let highest = direction_from(self.highest_elevation_deg, self.highest_azimuth_deg);
        let level = direction_from(0.0, self.highest_azimuth_deg - 90.0);
        // It rises on the eastern side, whichever side it passes on.
        let (sin, cos) = (half_turns * PI).portable_sin_cos();
        (
            level * cos.copysign(cos * level.x) + highest * sin,
            smoothstep(0.0, HANDOVER_HOURS, (now - day).min(24.0 - now)),
        )
    }
}
