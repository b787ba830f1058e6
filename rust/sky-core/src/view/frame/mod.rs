//! One pipeline from the shown time and weather to all that a renderer draws.

mod authored;
mod blend;
mod bodies;
mod physical;
mod precipitation;
mod sky;
mod spectacle;
mod surfaces;

pub(crate) use blend::mean;
use glam::{Mat3, Vec3};
pub use precipitation::Precipitation;
pub(crate) use sky::{CIRRUS_KM, CUMULUS_BASE_KM, CUMULUS_THICKNESS_KM, DECK_GAIN, SHOULDER_HUE_SHARE};
pub use sky::{Clouds, Glow, MAX_DRAWN_MOONS, MoonDisc, Sky, Stars};
pub use spectacle::{Flash, Mist};
pub use surfaces::Surfaces;

use crate::base::color::{Grade, Rgb, luminance};
use crate::base::curve::smoothstep;
use crate::base::names::Index;
use crate::base::time::{Moment, Nanos};
use crate::model::astronomy::Site;
use crate::model::phase::Schedule;
use crate::shared::weather::{Ground, WeatherMix};
use crate::view::areas::AreaMix;
use crate::world::World;
use crate::world::look::{Modulation, Mood, mist_under_sun};

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub key: KeyLight,
    /// Colour times energy.
    pub ambient: Rgb,
    pub fog: Fog,
    pub sky: Sky,
    pub precipitation: Precipitation,
    pub surfaces: Surfaces,
    pub hour: Hour,
    /// From 0 to 1: how far the sun is up, and how much it is the time of morning mist.
    pub(crate) daylight: f32,
    dawn: f32,
}

/// What the shown phase means.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hour {
    pub is_night: bool,
    pub has_lanterns: bool,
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
    /// The metres are counted from this far off.
    pub begin: f32,
    pub mist: Mist,
}

/// Fog that covers `smoothstep(begin, end, metres)^CURVE`, the form that Godot has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthFog {
    pub begin: f32,
    pub end: f32,
}

impl DepthFog {
    pub const CURVE: f32 = 0.8;
}

impl Fog {
    fn new(color: Rgb, density: f32) -> Self {
        Self { color, density, begin: 0.0, mist: Mist::default() }
    }

    /// The nearest depth fog, which is within 3 points of this at every distance.
    pub fn as_depth_fog(&self) -> DepthFog {
        DepthFog { begin: self.begin, end: self.begin + 1.92 / self.density.max(1e-7) }
    }
}

/// Local adjustments that a game can tween.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trims {
    pub light_scale: f32,
    pub ambient_scale: f32,
    pub fog_scale: f32,
    pub cloud_cover_offset: f32,
    pub exposure: f32,
}

impl Default for Trims {
    fn default() -> Self {
        Self { light_scale: 1.0, ambient_scale: 1.0, fog_scale: 1.0, cloud_cover_offset: 0.0, exposure: 1.0 }
    }
}

/// What a presenter keeps track of from frame to frame.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub hour: Hour,
    pub ground: Ground,
    pub ground_cover: Grade,
    pub flash: Flash,
}

impl Surroundings {
    pub const NONE: Self = Self {
        hour: Hour { is_night: false, has_lanterns: false },
        ground: Ground::DRY,
        ground_cover: Grade::NONE,
        flash: Flash::NONE,
    };
}

/// What to show.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    pub moment: Moment,
    pub day_length: Nanos,
    pub site: &'a Site,
    /// How far north is turned from -Z, clockwise from above.
    pub north_deg: f32,
    pub weather: &'a WeatherMix,
    pub areas: &'a AreaMix,
    pub surroundings: Surroundings,
    pub trims: Trims,
}

/// A sky ray counts as passing through this many metres of fog at the zenith, and more lower down.
const AUTHORED_FOG_METRES: f32 = 14.0;
const PHYSICAL_FOG_METRES: f32 = 45.0;

impl Frame {
    /// The look of an hour, with the sun at this altitude in the east or the west.
    fn bare(key: KeyLight, ambient: Rgb, fog: Fog, sky: Sky, sun_up: f32, morning: f32) -> Self {
        let daylight = smoothstep(-0.25, 0.0, sun_up);
        let dawn = morning * mist_under_sun(sun_up);
        Self {
            key,
            ambient,
            fog,
            sky,
            precipitation: Precipitation::NONE,
            surfaces: Surfaces::CALM,
            hour: Hour::default(),
            daylight,
            dawn,
        }
    }

    /// The time of day's look, then weather, mood and trims, then the ambient floor, and last interiors.
    pub fn new(world: &World, scene: &Scene) -> Self {
        let look = &world.look;
        let mut frame = Self::of_the_hour(world, scene);

        let states = scene.weather.iter().map(|(ix, weight)| {
            let state = &look.weather[ix.index()];
            if let Some((kind, share)) = state.particles {
                frame.precipitation.shares[kind.index()] += share * weight;
            }
            (state.modulation, weight)
        });
        let weather = mean(look.fair_weather, states, Modulation::lerp);
        frame.apply_weather(&weather);
        if look.has_clouds {
            frame.apply_clouds(&weather, scene.trims.cloud_cover_offset);
        }

        let Surroundings { hour, ground, ground_cover, flash } = scene.surroundings;
        let (rules, downwind) = (&world.rules, look.downwind);
        let felt = scene.weather.iter().map(|(state, weight)| {
            let effects = &rules.effects[state.index()];
            glam::vec3(effects.rainfall, effects.wind_speed, effects.gustiness) * weight
        });
        let [rainfall, wind_speed, gustiness] = felt.sum::<Vec3>().to_array();
        frame.surfaces = Surfaces { ground, ground_cover, rainfall, wind: downwind * wind_speed, gustiness };
        (frame.hour, frame.sky.clouds.downwind) = (hour, downwind);
        frame.add_rainbow(look);
        frame.add_aurora(look);

        let moods = scene.areas.weights.iter().map(|&(area, weight)| (look.moods[area.index()], weight));
        let mood = mean(Mood::NONE, moods, Mood::lerp);
        frame.add_mist(mood.mist * scene.trims.fog_scale.min(1.0), mood.mist_top / mood.mist);
        frame.fog.density = (frame.fog.density * mood.fog_density_scale + mood.fog_density_add) * scene.trims.fog_scale;
        frame.key.energy *= scene.trims.light_scale;
        frame.ambient *= scene.trims.ambient_scale;
        frame.apply_grade(mood.grade.then(Grade::gain(scene.trims.exposure)));

        // The fog goes through all that the sky does, so the two meet without a seam.
        frame.fog.color = mood.fog_tint.apply(frame.sky.finish(frame.fog.color));
        frame.sky.haze = frame.fog.density * if look.is_authored() { AUTHORED_FOG_METRES } else { PHYSICAL_FOG_METRES };
        frame.ambient = raised_to(look.ambient_floor, frame.ambient);
        frame.add_flash(flash);
        frame.precipitation.light = frame.ambient + frame.fog.color + frame.key.color * frame.key.energy * 0.5;
        let indoors = scene.areas.indoors;
        frame.ambient *= 1.0 - indoors.darkness;
        frame.fog.begin = indoors.clear_metres;
        frame.fog.mist.density *= 1.0 - indoors.amount;
        if scene.north_deg != 0.0 {
            frame.turn(Mat3::from_rotation_y(-scene.north_deg.to_radians()));
        }
        frame
    }

    fn of_the_hour(World { rules, look, .. }: &World, scene: &Scene) -> Self {
        match &rules.schedule {
            Schedule::ByShare(timetable) if look.is_authored() => {
                authored::compose(rules, look, timetable.blend_at(scene.moment.time, scene.day_length), scene)
            }
            _ => physical::compose(&rules.planet, &rules.planet.heavens(scene.site, scene.moment), look),
        }
    }

    fn apply_weather(&mut self, weather: &Modulation) {
        self.key.energy *= weather.key_scale;
        self.ambient *= weather.ambient_scale;
        self.fog.density += weather.fog_density_add;
        self.sky.grade = weather.tint;

        let showing = smoothstep(0.3, 1.0, weather.key_scale);
        self.sky.sun_color *= showing;
        self.sky.corona *= showing;
        self.sky.stars.brightness *= showing;
        self.sky.moons.iter_mut().for_each(|moon| moon.color *= showing);
    }

    fn apply_clouds(&mut self, weather: &Modulation, cover_offset: f32) {
        let clouds = &mut self.sky.clouds;
        clouds.cover = (weather.cloud_cover + cover_offset).clamp(0.0, 1.0);
        clouds.cirrus = (weather.cirrus + cover_offset.min(0.0)).max(0.0);
        clouds.darkness = weather.cloud_darkness;
        clouds.veil = smoothstep(0.6, 1.0, clouds.cover);

        // Under a deck, light arrives well mixed: the blue of the sky and the red of a low sun are gone.
        let (veil, mixed) = (clouds.veil, Grade::saturation(1.0 - 0.7 * clouds.veil));
        let gloom = 1.0 - 0.8 * clouds.darkness;
        let under_deck = Rgb::splat(luminance(clouds.shade) * 1.25).lerp(clouds.shade * 1.25, 0.3) * gloom;
        clouds.shade = (clouds.shade * gloom).lerp(under_deck, veil);
        clouds.lit *= 1.0 - 0.9 * veil;
        self.fog.color = self.fog.color.lerp(under_deck * DECK_GAIN, veil);
        self.key.color = mixed.apply(self.key.color);
        self.ambient = mixed.apply(self.ambient);
    }

    fn apply_grade(&mut self, grade: Grade) {
        self.key.color = grade.apply(self.key.color);
        self.ambient = grade.apply(self.ambient);
        self.sky.grade = self.sky.grade.then(grade);
    }

    fn turn(&mut self, turn: Mat3) {
        let sky = &mut self.sky;
        sky.stars.to_galactic *= turn.transpose();
        let moons =
            sky.moons.iter_mut().flat_map(|moon| [&mut moon.disc.direction, &mut moon.lit_from, &mut moon.north]);
        let glows = sky.glows.iter_mut().flatten().map(|glow| &mut glow.direction);
        let others = [
            &mut self.key.direction,
            &mut sky.sun.direction,
            &mut sky.clouds.lit_from,
            &mut sky.clouds.downwind,
            &mut self.surfaces.wind,
        ];
        let aurora = sky.aurora.iter_mut().map(|aurora| &mut aurora.toward);
        moons.chain(glows).chain(aurora).chain(others).for_each(|direction| *direction = turn * *direction);
    }
}

/// `color`, brightened if need be to a luminance of `floor`.
fn raised_to(floor: f32, color: Rgb) -> Rgb {
    // A hair over, so that a round trip through sRGB cannot land under it.
    let floor = floor * 1.0001;
    let short = floor - luminance(color);
    if short <= 0.0 {
        return color;
    }
    // A touch of grey, so that the hue of a light that is fading to nothing fades with it.
    let hue = color + short * 0.05;
    hue * (floor / luminance(hue))
}
