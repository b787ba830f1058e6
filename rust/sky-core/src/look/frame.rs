//! One pipeline from the shown time and weather to all that a renderer draws.

use glam::Vec3;

use super::modulation::mean;
use super::{Modulation, Mood, Precipitation, authored};
use crate::areas::AreaMix;
use crate::color::{Grade, Rgb, luminance};
use crate::names::Index;
use crate::time::{Moment, Nanos};
use crate::weather::WeatherMix;
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub key: KeyLight,
    /// Colour times energy.
    pub ambient: Rgb,
    pub fog: Fog,
    pub sky: Sky,
    pub precipitation: Precipitation,
}

/// The one directional light: the sun, or at night the moon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyLight {
    /// Toward the source.
    pub direction: Vec3,
    pub color: Rgb,
    pub energy: f32,
}

/// Covers `1 - exp(-(density * metres)^2)` of what is behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub color: Rgb,
    pub density: f32,
}

/// Fog that covers `smoothstep(0, end, metres)^CURVE`, the form that Godot has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthFog {
    pub end: f32,
}

impl DepthFog {
    pub const CURVE: f32 = 0.8;
}

impl Fog {
    /// The nearest depth fog, which is within 3 points of this at every distance.
    pub fn as_depth_fog(&self) -> DepthFog {
        DepthFog { end: 1.92 / self.density.max(1e-7) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Overhead. Toward the horizon the sky takes the fog's colour.
    pub color: Rgb,
    /// The light of the disc, which stands where the key light comes from.
    pub disc: Rgb,
    pub moonlit: bool,
}

/// Local adjustments that a game can tween.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trims {
    pub light_scale: f32,
    pub ambient_scale: f32,
    pub fog_scale: f32,
    pub exposure: f32,
}

impl Default for Trims {
    fn default() -> Self {
        Self { light_scale: 1.0, ambient_scale: 1.0, fog_scale: 1.0, exposure: 1.0 }
    }
}

/// What to show.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub moment: Moment,
    pub day_length: Nanos,
    pub weather: &'a WeatherMix,
    pub areas: &'a AreaMix,
    pub trims: Trims,
}

impl Frame {
    /// The time of day's look, then weather, mood and trims, and last the ambient floor.
    pub fn new(world: &World, scene: &Scene) -> Self {
        let look = &world.look;
        let blend = world.rules.timetable.blend_at(scene.moment.time, look.phase_blend, scene.day_length);
        let mut frame =
            authored::blend(&look.phases[blend.from.index()], &look.phases[blend.to.index()], blend.progress);

        let states = scene.weather.iter().map(|(ix, weight)| {
            let state = &look.weather[ix.index()];
            if let Some((kind, share)) = state.particles {
                frame.precipitation.shares[kind.index()] += share * weight;
            }
            (state.modulation, weight)
        });
        let weather = mean(Modulation::NONE, states, Modulation::lerp);
        frame.apply_weather(&weather);

        let moods = scene.areas.weights.iter().map(|&(area, weight)| (look.moods[area.index()], weight));
        frame.apply_mood(&mean(Mood::NONE, moods, Mood::lerp));
        frame.apply_trims(&scene.trims);
        frame.ambient = raised_to(look.ambient_floor, frame.ambient);
        frame.precipitation.light = frame.ambient + frame.fog.color + frame.key.color * frame.key.energy * 0.5;
        frame
    }

    fn apply_weather(&mut self, weather: &Modulation) {
        self.key.energy *= weather.key_scale;
        self.ambient *= weather.ambient_scale;
        self.fog.density += weather.fog_density_add;
        self.fog.color = weather.tint.apply(self.fog.color);
        self.sky.color = weather.tint.apply(self.sky.color);
        self.sky.disc *= crate::curve::smoothstep(0.3, 1.0, weather.key_scale);
    }

    fn apply_mood(&mut self, mood: &Mood) {
        self.fog.density = self.fog.density * mood.fog_density_scale + mood.fog_density_add;
        self.fog.color = mood.fog_tint.apply(self.fog.color);
        self.apply_grade(mood.grade);
    }

    fn apply_trims(&mut self, trims: &Trims) {
        self.key.energy *= trims.light_scale;
        self.ambient *= trims.ambient_scale;
        self.fog.density *= trims.fog_scale;
        self.apply_grade(Grade::gain(trims.exposure));
    }

    fn apply_grade(&mut self, grade: Grade) {
        for color in
            [&mut self.key.color, &mut self.ambient, &mut self.fog.color, &mut self.sky.color, &mut self.sky.disc]
        {
            *color = grade.apply(*color);
        }
    }
}

/// `color`, brightened if need be to a luminance of `floor`.
fn raised_to(floor: f32, color: Rgb) -> Rgb {
    // A hair over, so that a round trip through sRGB cannot land under it.
    let floor = floor * 1.0001;
    match luminance(color) {
        bright if bright >= floor => color,
        dim if dim > 1e-9 => color * (floor / dim),
        _ => Rgb::splat(floor),
    }
}
