//! Light, sky and fog from a table with one row for each phase.

use glam::{FloatExt, Vec3};

use super::bodies::{self, Backdrop};
use super::sky::{Clouds, MoonDisc, Sky};
use super::{Fog, Frame, KeyLight, Precipitation};
use crate::astronomy::{Disc, Heavens, Planet};
use crate::color::{Rgb, luminance};
use crate::curve::smoothstep;

const DISC_RADIUS: f32 = 0.026;
/// Where the sun is taken to be in a moonlit phase, which is low enough for every star to show.
pub(crate) const NIGHT_SUN_DEG: f32 = -30.0;

#[derive(Clone, Copy, Debug)]
pub struct PhaseLook {
    pub moonlit: bool,
    pub direction: Vec3,
    pub color: Rgb,
    pub energy: f32,
    pub ambient: Rgb,
    pub sky: Rgb,
    pub fog: Rgb,
    pub fog_density: f32,
}

impl PhaseLook {
    fn sun_altitude_deg(&self) -> f32 {
        if self.moonlit { NIGHT_SUN_DEG } else { self.direction.y.asin().to_degrees() }
    }
}

/// The frame `t` of the way between two phases, before weather and mood. `heavens` is for a world
/// that has switched on stars or moons.
pub(super) fn compose(
    [from, to]: [&PhaseLook; 2],
    t: f32,
    heavens: Option<(&Planet, &Heavens)>,
    backdrop: &Backdrop,
) -> Frame {
    let key = KeyLight {
        direction: swing(from.direction, to.direction, t),
        color: from.color.lerp(to.color, t),
        energy: from.energy.lerp(to.energy, t),
    };
    let fog = Fog { color: from.fog.lerp(to.fog, t), density: from.fog_density.lerp(to.fog_density, t) };
    let mut sky = Sky::gradient(from.sky.lerp(to.sky, t), fog.color);
    let night = f32::from(from.moonlit).lerp(f32::from(to.moonlit), t);

    // While the one light swings between sun and moon, neither disc is left to slide with it.
    let showing = if from.moonlit == to.moonlit { 1.0 } else { smoothstep(0.3, 0.5, (t - 0.5).abs()) };
    let disc = Disc { direction: key.direction, radius: DISC_RADIUS };
    if night < 0.5 {
        (sky.sun, sky.sun_color) = (disc, key.color * 5.0 * showing);
    } else if showing > 0.0 {
        let north = Vec3::Y.reject_from_normalized(key.direction).normalize_or(Vec3::X);
        let color = key.color.lerp(Rgb::ONE, 0.5) * showing;
        sky.moons.push(MoonDisc { disc, lit_from: -key.direction, north, color, earthshine: 0.0, variant: 0.0 });
    }
    if let Some((planet, heavens)) = heavens {
        bodies::add_moons(&mut sky, planet, heavens, backdrop, 3.0.lerp(100.0, night * night));
        let sun_altitude_deg = from.sun_altitude_deg().lerp(to.sun_altitude_deg(), t);
        let glare = luminance(sky.zenith) * 0.5;
        bodies::add_stars(&mut sky, heavens, backdrop, Some(sun_altitude_deg), glare);
    }

    let lit = key.color * key.energy * 0.6.lerp(0.25, night);
    let shade = sky.zenith.lerp(fog.color, 0.7) * 0.7;
    sky.clouds = Clouds { lit_from: key.direction, lit, shade, cirrus_color: shade + lit, ..Clouds::default() };
    Frame { key, ambient: from.ambient.lerp(to.ambient, t), fog, sky, precipitation: Precipitation::NONE }
}

/// Turns the short way round, or over the top between opposite directions.
pub(crate) fn swing(from: Vec3, to: Vec3, t: f32) -> Vec3 {
    let opposed = (-from.dot(to)).max(0.0);
    (from.lerp(to, t) + Vec3::Y * opposed * 2.0 * t * (1.0 - t)).normalize_or(from)
}
