//! A frame as the global shader uniforms that materials read.

use glam::{Vec4, vec4};

use crate::base::color::luminance;
use crate::base::curve::smoothstep;
use crate::view::frame::{Frame, Surfaces};
use crate::view::presenter::Presenter;
use crate::world::look::{Look, Telegraph};

/// The width of the pattern of cloud shadows.
pub(super) const SHADOW_TILE_METRES: f64 = 1500.0;
/// Brings the fog's density near 1, so that it can be rounded to the same steps as the other values.
pub(super) const FOG_DENSITY_SCALE: f32 = 128.0;
const VEER_STEPS_IN_A_RADIAN: f32 = 128.0;
const WANDER_STEPS_IN_A_RADIAN: f32 = 1024.0;

/// The global shader uniforms that [`Frame::shader_globals`] gives. `globals.gdshaderinc` explains them.
pub const SHADER_GLOBALS: [&str; 8] = [
    "sky_ground",
    "sky_wind",
    "sky_ground_cover",
    "sky_light",
    "sky_fog",
    "sky_telegraph_fill",
    "sky_telegraph_light",
    "sky_telegraph_dark",
];

impl Frame {
    /// The values of [`SHADER_GLOBALS`] for a scene without a director: dry, calm and clear.
    pub fn resting_globals(look: &Look) -> [Vec4; SHADER_GLOBALS.len()] {
        let Telegraph { fill, edge_light, edge_dark, .. } = look.telegraph;
        let [fill, edge_light, edge_dark] = [fill, edge_light, edge_dark].map(|color| color.extend(1.0));
        [Vec4::ZERO, Vec4::X, Vec4::W, Vec4::ZERO, Vec4::ZERO, fill, edge_light, edge_dark]
    }

    /// The values of [`SHADER_GLOBALS`], in that order.
    pub fn shader_globals(&self, look: &Look) -> [Vec4; SHADER_GLOBALS.len()] {
        let Surfaces { ground_cover, wind, gustiness, .. } = self.surfaces;
        let (clouds, fog) = (&self.sky.clouds, &self.fog);
        let shadows = smoothstep(0.0, 0.1, clouds.cover) * (1.0 - clouds.veil);
        let lit = luminance(self.ambient) + luminance(self.key.color) * self.key.energy * 0.5;
        let mut globals = Self::resting_globals(look);
        globals[..5].copy_from_slice(&[
            self.ground_global(),
            vec4(clouds.downwind.x, clouds.downwind.z, wind.length(), gustiness),
            ground_cover.tint.extend(ground_cover.keep),
            vec4(clouds.cover, shadows, look.terminator_softness, 0.0),
            stepped(vec4(
                fog.density * FOG_DENSITY_SCALE,
                fog.begin,
                luminance(fog.color),
                smoothstep(0.16, 0.08, lit).max(1.0 - self.daylight),
            )),
        ]);
        globals
    }

    /// The value of `sky_ground`.
    pub fn ground_global(&self) -> Vec4 {
        let Surfaces { ground, rainfall, .. } = self.surfaces;
        stepped(vec4(ground.wetness, ground.puddles, ground.snow_depth, rainfall))
    }
}

/// In steps too small to see, so that a slow change is seldom written.
fn stepped(values: Vec4) -> Vec4 {
    (values * 256.0 + 0.5).as_ivec4().as_vec4() / 256.0
}

impl Presenter {
    /// The value of `sky_motion`. `clock_seconds` is real time, wrapped at [`super::table::CLOCK_WRAP_SECONDS`].
    pub fn motion_global(&self, clock_seconds: f32) -> Vec4 {
        let shadow_tiles = (self.drift_metres() / SHADOW_TILE_METRES).fract() as f32;
        vec4(clock_seconds, shadow_tiles, self.lantern_level(), self.gust().strength)
    }

    /// The value of `sky_veer`, in steps too small to see, so that it is seldom written.
    pub fn veer_global(&self) -> Vec4 {
        let in_steps = |value: f32, steps: f32| (value * steps) as i32 as f32 / steps;
        let meander = self.meander();
        vec4(
            in_steps(self.veer_deg().to_radians(), VEER_STEPS_IN_A_RADIAN),
            in_steps(meander.turn_deg.to_radians(), WANDER_STEPS_IN_A_RADIAN),
            (meander.across_metres / SHADOW_TILE_METRES).fract() as f32,
            0.0,
        )
    }
}
