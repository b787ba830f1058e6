//! Plain data for another renderer, or for an entity system's components.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::base::compass::direction_from;
use crate::shared::conditions::Conditions;
use crate::shared::light::{MoonContribution, WeatherState};
use crate::shared::weather::WeatherMix;
use crate::view::areas::AreaMix;
use crate::view::frame::Frame;
use crate::view::presenter::View;
use crate::world::World;

/// A reading of the shared clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DayNightClock {
    /// Simulation time since the world began. A jump of the time of day does not move it.
    pub elapsed_seconds: f64,
    /// The day's number, where 0 is the first.
    pub day: i64,
    /// From 0 up to 24.
    pub time_of_day_hours: f64,
    /// In elapsed seconds.
    pub day_length_seconds: f64,
    /// The phase's id.
    pub phase: String,
    /// Elapsed seconds for each real second while the clock runs.
    pub speed: f64,
    /// Whether the clock is stopped. `speed` keeps its value meanwhile.
    pub paused: bool,
}

impl DayNightClock {
    /// Reads the clock at the instant of `conditions`.
    pub fn new(conditions: &Conditions) -> Self {
        let (moment, clock) = (conditions.moment(), conditions.state.clock());
        Self {
            elapsed_seconds: conditions.elapsed.seconds(),
            day: moment.day,
            time_of_day_hours: moment.time.hours(),
            day_length_seconds: conditions.day_length().seconds(),
            phase: conditions.rules.phases.id(conditions.phase()).to_owned(),
            speed: clock.speed().factor(),
            paused: clock.is_paused(),
        }
    }
}

/// What one viewer is shown. Colours are linear RGB, exposed for display, and angles are in degrees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RenderPayload {
    /// The cloudless sky under the sun, halfway from it to the horizon and at least 2° up. That is
    /// where a sky shows its character: blue at noon, orange at sunset, and the reverse on Mars.
    pub sky_colour: [f32; 3],
    /// Above the horizon, and negative below it.
    pub sun_altitude: f32,
    /// A compass bearing, clockwise from north.
    pub sun_azimuth: f32,
    /// Also the fog's colour.
    pub horizon_colour: [f32; 3],
    /// The light level that gameplay uses, from 0 to 1.
    pub total_ambient_light: f32,
    /// The light that each moon adds.
    pub moon_contributions: Vec<MoonContribution>,
    /// Per metre, in `1 - exp(-(density * metres)^2)`.
    pub fog_density: f32,
    /// The Rayleigh coefficients, scaled so that the largest is 1. Black without an atmosphere.
    pub rayleigh_tint: [f32; 3],
    /// The world file's texture names, passed on as they are.
    pub textures: BTreeMap<String, String>,
    /// The faintest magnitude that shows. `None` by day.
    pub star_magnitude_limit: Option<f32>,
    /// `None` in a world without weather.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weather: Option<WeatherState>,
}

impl RenderPayload {
    /// Works it out afresh, with no easing and no lightning.
    pub fn new(world: &World, conditions: &Conditions, areas: &AreaMix, view: &View) -> Self {
        let mix = crate::view::frame::mean(
            WeatherMix::NONE,
            areas.weights.iter().map(|&(area, weight)| (view.weather_in(conditions, area).0, weight)),
            WeatherMix::lerp,
        );
        let scene = view.scene(conditions, &mix, areas, crate::view::frame::Surroundings::NONE);
        let frame = Frame::new(world, &scene);
        let incoming = view.preview_weather.or_else(|| conditions.weather(areas.inside));
        let light =
            world.rules.light_state(scene.site, scene.moment, scene.day_length, incoming.map(|state| (&mix, state)));

        let planet = &world.rules.planet;
        let rayleigh = planet.atmosphere.as_ref().map(|it| it.air.rayleigh_scattering).unwrap_or_default();
        let toward = direction_from((light.sun_altitude / 2.0).max(2.0), light.sun_azimuth + view.north_deg);
        Self {
            sky_colour: frame
                .sky
                .cloudless(planet, if world.look.is_authored() { glam::Vec3::Y } else { toward })
                .into(),
            sun_altitude: light.sun_altitude,
            sun_azimuth: light.sun_azimuth,
            horizon_colour: frame.fog.color.into(),
            total_ambient_light: light.total_ambient_light,
            moon_contributions: light.moon_contributions,
            fog_density: frame.fog.density,
            rayleigh_tint: (rayleigh / rayleigh.max_element().max(f32::MIN_POSITIVE)).into(),
            textures: planet.textures.clone(),
            star_magnitude_limit: light.star_magnitude_limit,
            weather: light.weather,
        }
    }
}
