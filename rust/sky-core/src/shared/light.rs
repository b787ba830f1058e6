//! How light it is, for gameplay. It needs no display, and changes nothing: a game may ignore it.

use std::f32::consts::PI;

use serde::{Deserialize, Serialize};

use crate::base::color::{Rgb, luminance};
use crate::base::compass::{direction_from, swing};
use crate::base::curve::smoothstep;
use crate::base::names::{Index, WeatherIx};
use crate::base::portable::Portable;
use crate::base::time::{Moment, Nanos};
use crate::model::astronomy::{Disc, Heavens, Moon, MoonView, Planet, Site};
use crate::model::phase::Schedule;
use crate::model::stars;
use crate::shared::weather::WeatherMix;
use crate::world::{PhaseLight, Rules};

/// The ground illuminance of a moonless night.
const STARLIGHT_LUX: f32 = 0.002;
/// From this ground illuminance up, the light level is 1.
const FULL_DAY_LUX: f32 = 50_000.0;
/// The light level under Earth's full Moon, and that Moon's albedo times its squared radius.
const FULL_MOON_LEVEL: f32 = 0.1;
const FULL_MOON_SIZE: f32 = 0.12 * 0.004_52 * 0.004_52;
/// Light from beyond the shadow keeps a total eclipse about as bright as twilight.
const TOTAL_ECLIPSE_SHARE: f32 = 1e-4;
/// How far one sees in the dark, and in clear daylight.
const DARK_VISIBILITY_METRES: f32 = 20.0;
const CLEAR_VISIBILITY_METRES: f32 = 10_000.0;

/// The light in one area at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LightState {
    /// In degrees.
    pub sun_altitude: f32,
    /// The compass bearing, in degrees.
    pub sun_azimuth: f32,
    /// From 0 on a moonless night to 1 at noon: the sun's part plus every moon's, dimmed by weather.
    pub total_ambient_light: f32,
    /// On level ground under a clear sky. `None` in an authored world.
    pub illuminance_lux: Option<f32>,
    /// One for each moon, up or not.
    pub moon_contributions: Vec<MoonContribution>,
    /// The faintest stars that can be seen, or `None` by day.
    pub star_magnitude_limit: Option<f32>,
    /// `None` in a world without weather.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weather: Option<WeatherState>,
}

/// Where one moon stands, and how much light it gives.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MoonContribution {
    /// Its key in the world file's `planet.moons`.
    pub id: String,
    /// In degrees above the horizon; negative below it.
    pub altitude: f32,
    /// The compass bearing, in degrees.
    pub azimuth: f32,
    /// The share of its face that is lit.
    pub illumination: f32,
    /// Its part of `total_ambient_light`: 0.1 for Earth's full Moon, and 0 once it has set.
    pub light: f32,
}

/// The weather that a [`LightState`] was worked out under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WeatherState {
    /// During a blend, the incoming state.
    pub id: String,
    /// How far it has blended in, from 0 to 1.
    pub amount: f32,
    /// In metres a second.
    pub wind_speed: f32,
}

/// Numbers for a game's stealth and AI. Each is a continuous function of the light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnvironmentModifiers {
    /// As in [`LightState::total_ambient_light`].
    pub total_ambient_light: f32,
    /// From 0 at noon to 1 in the dark.
    pub stealth_bonus: f32,
    /// From 20 in the dark to 10,000 in clear daylight. Fog shortens it.
    pub visibility_range_metres: f32,
    /// From 0 by day to 0.9 in the dark.
    pub npc_sleep_probability: f32,
}

impl EnvironmentModifiers {
    /// `obscurity` is the reciprocal of the distance that weather lets one see.
    pub(crate) fn new(total_ambient_light: f32, obscurity: f32) -> Self {
        let by_light = DARK_VISIBILITY_METRES
            * (CLEAR_VISIBILITY_METRES / DARK_VISIBILITY_METRES).portable_powf(total_ambient_light);
        Self {
            total_ambient_light,
            stealth_bonus: 1.0 - total_ambient_light,
            visibility_range_metres: by_light / (1.0 + by_light * obscurity),
            npc_sleep_probability: 0.9 * smoothstep(0.5, 0.05, total_ambient_light),
        }
    }
}

/// A component for an entity that feels the time of day.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct DayNightAffected {
    /// The area whose light and weather it is under.
    pub area: String,
    /// The share of the dark that it sees through, from 0 to 1.
    pub night_vision: f32,
    /// Whether it sleeps by day.
    pub nocturnal: bool,
}

impl Planet {
    /// The sunlight that the air has to scatter.
    pub(crate) fn scattered_sun_lux(&self, heavens: &Heavens) -> f32 {
        self.sun_lux * heavens.sun_showing.max(TOTAL_ECLIPSE_SHARE)
    }

    /// The share of a source's light that the air lets through. `up` is the sine of its altitude.
    pub(crate) fn transmittance(&self, up: f32) -> Rgb {
        self.atmosphere.as_ref().map_or(Rgb::ONE, |air| air.table().transmittance(0.0, up.max(0.0)))
    }

    /// The share that reaches the ground, which fades as the source sinks behind the horizon.
    pub(crate) fn direct_share(&self, up: f32) -> Rgb {
        self.transmittance(up) * smoothstep(-0.008, 0.022, up)
    }

    /// The illuminance of level ground under a source of one lux.
    fn ground_share(&self, up: f32) -> f32 {
        let from_sky = self.atmosphere.as_ref().map_or(0.0, |air| air.table().daylight(up).mean * PI);
        luminance(self.direct_share(up)) * up.max(0.0) + from_sky
    }
}

impl Moon {
    /// The share of the sun's illuminance that it sends to the planet.
    pub(crate) fn reflected(&self, view: &MoonView) -> f32 {
        view.illumination * view.disc.radius * view.disc.radius * self.albedo * (1.0 - 0.999 * view.eclipsed)
    }
}

impl Rules {
    /// `weather` is the mix with the id of its incoming state, or `None` in a world without weather.
    pub(crate) fn light_state(
        &self,
        site: &Site,
        moment: Moment,
        day_length: Nanos,
        weather: Option<(&WeatherMix, WeatherIx)>,
    ) -> LightState {
        let heavens = self.planet.heavens(site, moment);
        let moons = self.planet.moons.iter().zip(&heavens.moons);
        let contribution = |(moon, view): (&Moon, &MoonView)| MoonContribution {
            id: moon.id.clone(),
            altitude: view.disc.altitude_deg(),
            azimuth: view.disc.azimuth_deg(),
            illumination: view.illumination,
            light: FULL_MOON_LEVEL * moon.reflected(view) / FULL_MOON_SIZE
                * smoothstep(0.0, 0.2, view.disc.direction.y),
        };
        let moon_contributions: Vec<_> = moons.clone().map(contribution).collect();

        let (sun, level, illuminance_lux) = match &self.schedule {
            Schedule::ByShare(timetable) if !self.authored_light.is_empty() => {
                let blend = timetable.blend_at(moment.time, day_length);
                let [from, to] = [blend.from, blend.to].map(|phase| self.authored_light[phase.index()]);
                let sun_in = |light: PhaseLight| direction_from(light.sun_elevation_deg, light.sun_azimuth_deg);
                let between_phases = || swing(sun_in(from), sun_in(to), blend.progress);
                let direction = self.sun_arc.map_or_else(between_phases, |arc| arc.at(moment.time).0);
                (Disc { direction, ..heavens.sun }, from.level + (to.level - from.level) * blend.progress, None)
            }
            _ => {
                let planet = &self.planet;
                let sun_lux = planet.scattered_sun_lux(&heavens) * planet.ground_share(heavens.sun.direction.y);
                let moon_share: f32 =
                    moons.map(|(moon, view)| moon.reflected(view) * planet.ground_share(view.disc.direction.y)).sum();
                // The eye feels ratios, so the sun's part follows the logarithm of its light.
                let level = sun_lux.portable_ln_1p() / FULL_DAY_LUX.portable_ln_1p()
                    + moon_contributions.iter().map(|moon| moon.light).sum::<f32>();
                (heavens.sun, level, Some(sun_lux + moon_share * planet.sun_lux + STARLIGHT_LUX))
            }
        };
        let weather_scale = weather.map_or(1.0, |(mix, _)| self.effect(mix, |it| it.light_scale));
        let airless = illuminance_lux.is_some() && self.planet.atmosphere.is_none();
        LightState {
            sun_altitude: sun.altitude_deg(),
            sun_azimuth: sun.azimuth_deg(),
            total_ambient_light: (level.min(1.0) * weather_scale).min(1.0),
            illuminance_lux,
            moon_contributions,
            star_magnitude_limit: if airless {
                Some(stars::NAKED_EYE)
            } else {
                stars::magnitude_limit(sun.altitude_deg())
            },
            weather: weather.map(|(mix, incoming)| WeatherState {
                id: self.weather.id(incoming).to_owned(),
                amount: mix.weight(incoming),
                wind_speed: self.effect(mix, |it| it.wind_speed),
            }),
        }
    }
}
