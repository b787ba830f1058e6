//! Light, sky and fog from a table with one row for each phase.

use glam::{FloatExt, Vec3};

use super::{Fog, Frame, KeyLight, Precipitation, Sky};
use crate::color::Rgb;
use crate::curve::smoothstep;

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

/// The frame `t` of the way between two phases, before weather and mood.
pub(super) fn blend(from: &PhaseLook, to: &PhaseLook, t: f32) -> Frame {
    let color = from.color.lerp(to.color, t);
    // While the one light swings between sun and moon, neither disc is left to slide with it.
    let disc = if from.moonlit == to.moonlit { 1.0 } else { smoothstep(0.3, 0.5, (t - 0.5).abs()) };
    let moonlit = if t < 0.5 { from.moonlit } else { to.moonlit };
    Frame {
        key: KeyLight {
            direction: swing(from.direction, to.direction, t),
            color,
            energy: from.energy.lerp(to.energy, t),
        },
        ambient: from.ambient.lerp(to.ambient, t),
        fog: Fog { color: from.fog.lerp(to.fog, t), density: from.fog_density.lerp(to.fog_density, t) },
        sky: Sky { color: from.sky.lerp(to.sky, t), disc: color * disc, moonlit },
        precipitation: Precipitation::NONE,
    }
}

/// Turns the short way round, or over the top between opposite directions.
fn swing(from: Vec3, to: Vec3, t: f32) -> Vec3 {
    let opposed = (-from.dot(to)).max(0.0);
    (from.lerp(to, t) + Vec3::Y * opposed * 2.0 * t * (1.0 - t)).normalize_or(from)
}
