//! What comes and goes on top of the time of day and the weather: lightning, rainbows, aurora and mist.

use glam::{Vec3, vec3};

use super::Frame;
use crate::base::color::{Rgb, luminance};
use crate::base::curve::smoothstep;
use crate::world::look::{Aurora, Look};

const LIGHTNING_COLOR: Rgb = vec3(0.78, 0.84, 1.0);
/// What a full dawn mist adds to the fog's density, and its density by depth below its top.
const MIST_FOG: f32 = 0.0004;
const MIST_BY_DEPTH: f32 = 0.1;

/// The light of a strike.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flash {
    /// Toward where the bolt leaves the cloud.
    pub direction: Vec3,
    /// From 0 to 1, which is the start of a strike overhead.
    pub brightness: f32,
}

impl Flash {
    /// No lightning.
    pub(crate) const NONE: Self = Self { direction: Vec3::Y, brightness: 0.0 };
}

/// Fog that lies low.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mist {
    /// The scene's height at which it ends.
    pub top: f32,
    /// Per metre below that.
    pub density: f32,
}

impl Frame {
    /// A bow needs the sun behind the viewer, and rain that has only just passed.
    pub(super) fn add_rainbow(&mut self, look: &Look) {
        let (ground, sky) = (&self.surfaces.ground, &mut self.sky);
        if ground.puddles > 0.0 {
            let after_rain = smoothstep(0.3, 0.8, ground.wetness.min(ground.puddles * 3.0));
            let sunny = luminance(sky.sun_color).min(1.0) * smoothstep(0.0, 0.06, sky.sun.direction.y);
            sky.rainbow = look.rainbow * after_rain * sunny * (1.0 - sky.clouds.veil) * self.key.energy.min(1.0);
        }
    }

    pub(super) fn add_aurora(&mut self, look: &Look) {
        if let Some(aurora) = look.aurora {
            let dark = smoothstep(0.06, 0.015, luminance(self.sky.mean())) * smoothstep(0.9, 0.3, self.daylight);
            let colors = aurora.colors.map(|color| color * dark);
            self.sky.aurora = (dark > 0.0).then_some(Aurora { colors, ..aurora });
            self.ambient += colors[0] * 0.02 * (1.0 - self.sky.clouds.veil);
        }
    }

    /// `amount` is the area's mist at its thickest. It thins out as the wind rises from 10 to 20 m/s.
    pub(super) fn add_mist(&mut self, amount: f32, top: f32) {
        let amount = amount * self.mist_time * smoothstep(20.0, 10.0, self.surfaces.wind.length());
        if amount > 0.0 {
            self.fog.density += amount * MIST_FOG;
            self.fog.mist = Mist { top, density: amount * MIST_BY_DEPTH };
        }
    }

    pub(super) fn add_flash(&mut self, flash: Flash) {
        self.sky.flash = flash;
        self.ambient += LIGHTNING_COLOR * flash.brightness * 0.42;
        self.fog.color += LIGHTNING_COLOR * flash.brightness * 0.07;
    }
}
