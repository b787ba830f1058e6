//! One pipeline from the shown time and weather to all that a renderer draws.

mod authored;
mod blend;
mod bodies;
mod phenomena;
mod physical;
mod precipitation;
mod sky;
mod surfaces;

pub(crate) use blend::mean;
use glam::{Mat3, Vec3};
pub use phenomena::{Flash, Mist};
pub use precipitation::Precipitation;
pub(crate) use sky::MAX_DRAWN_MOONS;
pub(crate) use sky::{CIRRUS_KM, CUMULUS_BASE_KM, CUMULUS_THICKNESS_KM, DECK_GAIN, SHOULDER_HUE_SHARE};
pub use sky::{Clouds, Glow, MoonDisc, Sky, Stars};
pub use surfaces::Surfaces;

use crate::base::color::{Grade, Rgb, luminance};
use crate::base::curve::smoothstep;
use crate::base::names::Index;
use crate::base::time::{Moment, Nanos};
use crate::model::astronomy::Site;
use crate::model::phase::Schedule;
use crate::shared::weather::{Ground, Onset, WeatherMix};
use crate::view::areas::{AreaMix, Indoors};
use crate::view::focus::FogReach;
use crate::world::World;
use crate::world::look::{Look, Modulation, Mood, mist_under_sun};

/// All that a renderer needs to draw one instant. Colours are linear and exposed, and directions are in the scene's axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// The light that casts shadows.
    pub key: KeyLight,
    /// Colour times energy.
    pub ambient: Rgb,
    /// The distance fog and the ground mist.
    pub fog: Fog,
    /// What the sky shader draws.
    pub sky: Sky,
    /// The particles that are falling.
    pub precipitation: Precipitation,
    /// What materials need in order to show the weather.
    pub surfaces: Surfaces,
    /// Whether it is night, and whether lanterns are lit.
    pub phase: PhaseFlags,
    /// What cd/m² have been multiplied by. An authored world has no real light, so it takes Earth's by day and by night.
    pub exposure: f32,
    /// The weather states' looks, blended. The frame table can send any of its numbers to the sky shader.
    pub(crate) weather: Modulation,
    /// The share of the ambient light that interiors have left.
    pub(crate) ambient_share: f32,
    /// From 0 at night to 1 once the sun is up.
    pub(crate) daylight: f32,
    /// From 0 to 1 at the time of morning when mist is thickest.
    mist_time: f32,
}

/// What the shown phase of the day switches on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PhaseFlags {
    /// Whether the world's rules count the phase as night.
    pub is_night: bool,
    /// Whether lanterns are lit in it.
    pub has_lanterns: bool,
}

/// The one directional light: the sun, or at night the moon.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyLight {
    /// Toward the source.
    pub direction: Vec3,
    /// Multiplied by `energy`, it gives the light.
    pub color: Rgb,
    /// On the scale of Godot's `light_energy`: about 1.3 at Earth's noon.
    pub energy: f32,
}

/// Covers `1 - exp(-(density * metres)^2)` of what is behind it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    /// Already graded, so that it matches the sky at the horizon.
    pub color: Rgb,
    /// Per metre.
    pub density: f32,
    /// The metres are counted from this far off.
    pub begin: f32,
    /// The layer that lies on the ground at dawn.
    pub mist: Mist,
}

/// Fog that covers `smoothstep(begin, end, metres)^CURVE`, the form that Godot has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthFog {
    /// In metres from the camera.
    pub begin: f32,
    /// The metres from the camera at which it hides everything.
    pub end: f32,
}

impl DepthFog {
    /// The exponent, for Godot's `fog_depth_curve`.
    pub const CURVE: f32 = 0.8;
}

impl Fog {
    fn new(color: Rgb, density: f32) -> Self {
        Self { color, density, begin: 0.0, mist: Mist::default() }
    }

    /// Shares it between a thinner fog of this kind and a density for Godot's volumetric fog, so that about as much is hidden.
    pub fn split_with_volumetric(&self) -> (Self, f32) {
        /// Even clear air has enough to show a shaft of light.
        const LEAST_DENSITY: f32 = 0.0012;
        /// Volumetric fog ends here by default, so it takes little from a fog that is only seen further off.
        const VOLUMETRIC_METRES: f32 = 64.0;
        let kept = 1.0 - 0.2 * (self.density * VOLUMETRIC_METRES).min(1.0);
        (Self { density: self.density * kept, ..*self }, (self.density * 0.35 + LEAST_DENSITY).min(self.density * 6.0))
    }

    /// The nearest depth fog, which is within 3 points of this at every distance.
    pub fn as_depth_fog(&self) -> DepthFog {
        DepthFog { begin: self.begin, end: self.begin + 1.92 / self.density.max(1e-7) }
    }
}

/// Local adjustments that a game can tween.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trims {
    /// Multiplies the key light's energy.
    pub light_scale: f32,
    /// Multiplies the ambient light, before the world's floor is applied.
    pub ambient_scale: f32,
    /// Multiplies the fog's density. Below 1 it thins the mist too.
    pub fog_scale: f32,
    /// Added to the share of the sky under cumulus. Below 0 it removes cirrus too.
    pub cloud_cover_offset: f32,
    /// Multiplies the light, the sky and the fog.
    pub exposure: f32,
}

impl Default for Trims {
    fn default() -> Self {
        Self { light_scale: 1.0, ambient_scale: 1.0, fog_scale: 1.0, cloud_cover_offset: 0.0, exposure: 1.0 }
    }
}

/// What a presenter keeps track of from frame to frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surroundings {
    pub phase: PhaseFlags,
    pub ground: Ground,
    pub ground_cover: Grade,
    pub flash: Flash,
}

impl Surroundings {
    pub const NONE: Self = Self {
        phase: PhaseFlags { is_night: false, has_lanterns: false },
        ground: Ground::DRY,
        ground_cover: Grade::NONE,
        flash: Flash::NONE,
    };
}

/// What to show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene<'a> {
    pub moment: Moment,
    pub day_length: Nanos,
    pub site: &'a Site,
    /// How far north is turned from -Z, clockwise from above.
    pub north_deg: f32,
    pub weather: &'a WeatherMix,
    pub areas: &'a AreaMix,
    pub surroundings: Surroundings,
    pub trims: Trims,
    pub fog_reach: FogReach,
}

/// A sky ray counts as passing through this many metres of fog at the zenith, and more lower down.
const AUTHORED_FOG_METRES: f32 = 14.0;
const PHYSICAL_FOG_METRES: f32 = 45.0;

impl Frame {
    /// `sun_up` is the sine of the sun's altitude. `morning` is 1 while the sun is in the east, and 0 in the west.
    fn before_weather(look: &Look, key: KeyLight, ambient: Rgb, fog: Fog, sky: Sky, sun_up: f32, morning: f32) -> Self {
        let daylight = smoothstep(-0.25, 0.0, sun_up);
        let mist_time = morning * mist_under_sun(sun_up);
        Self {
            key,
            ambient,
            fog,
            sky,
            precipitation: Precipitation::NONE,
            surfaces: Surfaces::CALM,
            phase: PhaseFlags::default(),
            exposure: physical::usual_exposure(daylight),
            ambient_share: 1.0,
            daylight,
            mist_time,
            weather: look.fair_weather,
        }
    }

    /// The time of day's look, then weather, mood and trims, then the ambient floor, and last interiors.
    pub(crate) fn new(world: &World, scene: &Scene) -> Self {
        let look = &world.look;
        let mut frame = Self::for_time_of_day(world, scene);
        frame.phase = scene.surroundings.phase;

        let weather = frame.blend_weather(world, scene.weather);
        frame.apply_weather(&weather);
        if look.has_clouds {
            frame.apply_clouds(&weather, scene.trims.cloud_cover_offset);
        }
        frame.set_surfaces(world, scene);
        frame.add_rainbow(look);
        frame.add_aurora(look);
        frame.apply_mood_and_trims(look, scene);

        frame.ambient = raised_to(look.ambient_floor, frame.ambient);
        frame.add_flash(scene.surroundings.flash);
        frame.precipitation.light = frame.ambient + frame.fog.color + frame.key.color * frame.key.energy * 0.5;
        frame.apply_interiors(scene.areas.indoors);
        frame.fog.begin = frame.fog.begin.max(scene.fog_reach.begin);
        frame.fog.density = scene.fog_reach.thinned(frame.fog.density);
        if scene.north_deg != 0.0 {
            frame.turn(Mat3::from_rotation_y(-scene.north_deg.to_radians()));
        }
        frame
    }

    /// Adds each state's particles, and returns the mean of the states' looks.
    ///
    /// In a sky with clouds, they close in the first half of a change, and rain or snow comes in the second.
    fn blend_weather(&mut self, World { rules, look, .. }: &World, mix: &WeatherMix) -> Modulation {
        let onset = look.has_clouds.then(|| rules.onset(mix));
        self.precipitation.fall_scale = onset.map_or(1.0, Onset::fall_scale);
        let mut fog_density_add = 0.0;
        let states = mix.iter().map(|(ix, weight)| {
            let (state, has_fall) = (&look.weather[ix.index()], rules.effects[ix.index()].has_fall());
            if let Some((kind, share)) = state.particles {
                let scale = if has_fall { self.precipitation.fall_scale } else { 1.0 };
                self.precipitation.shares[kind.index()] += share * weight * scale;
            }
            fog_density_add += state.modulation.fog_density_add * weight;
            (state.modulation, weight * onset.map_or(1.0, |onset| onset.cloud_scale(has_fall)))
        });
        let clouds_first = mean(look.fair_weather, states, Modulation::lerp);
        Modulation { fog_density_add, ..clouds_first }
    }

    fn set_surfaces(&mut self, World { rules, look, .. }: &World, scene: &Scene) {
        let Surroundings { ground, ground_cover, .. } = scene.surroundings;
        let weighted = scene.weather.iter().map(|(state, weight)| {
            let effects = &rules.effects[state.index()];
            glam::vec3(effects.rainfall, effects.wind_speed, effects.gustiness) * weight
        });
        let [rainfall, wind_speed, gustiness] = weighted.sum::<Vec3>().to_array();
        let rainfall = rainfall * self.precipitation.fall_scale;
        self.surfaces = Surfaces { ground, ground_cover, rainfall, wind: look.downwind * wind_speed, gustiness };
        self.sky.clouds.downwind = look.downwind;
    }

    fn apply_mood_and_trims(&mut self, look: &Look, Scene { areas, trims, .. }: &Scene) {
        let moods = areas.weights.iter().map(|&(area, weight)| (look.moods[area.index()], weight));
        let mood = mean(Mood::NONE, moods, Mood::lerp);
        self.add_mist(mood.mist * trims.fog_scale.min(1.0), mood.mist_top / mood.mist);
        self.fog.density = (self.fog.density * mood.fog_density_scale + mood.fog_density_add) * trims.fog_scale;
        self.key.energy *= trims.light_scale;
        self.ambient *= trims.ambient_scale;
        self.apply_grade(mood.grade.then(Grade::gain(trims.exposure)));

        // The fog gets the sky's grade and shoulder, so the two meet without a seam.
        self.fog.color = mood.fog_tint.apply(self.sky.finish(self.fog.color));
        self.sky.haze = self.fog.density * if look.is_authored() { AUTHORED_FOG_METRES } else { PHYSICAL_FOG_METRES };
    }

    fn apply_interiors(&mut self, indoors: Indoors) {
        self.ambient_share = 1.0 - indoors.darkness;
        self.ambient *= self.ambient_share;
        self.fog.begin = indoors.clear_metres;
        self.fog.mist.density *= 1.0 - indoors.amount;
    }

    fn for_time_of_day(World { rules, look, .. }: &World, scene: &Scene) -> Self {
        match &rules.schedule {
            Schedule::ByShare(timetable) if look.is_authored() => {
                authored::compose(rules, look, timetable.blend_at(scene.moment.time, scene.day_length), scene)
            }
            _ => physical::compose(&rules.planet, &rules.planet.heavens(scene.site, scene.moment), look),
        }
    }

    fn apply_weather(&mut self, weather: &Modulation) {
        self.weather = *weather;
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
        let veil = clouds.veil;
        let mixed = Grade::saturation(1.0 - 0.7 * veil);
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
    // Slightly over, so that a round trip through sRGB cannot land under it.
    let floor = floor * 1.0001;
    let short = floor - luminance(color);
    if short <= 0.0 {
        return color;
    }
    // Some grey is added first, so that a light which fades to black loses its hue gradually.
    let hue = color + short * 0.05;
    hue * (floor / luminance(hue))
}
