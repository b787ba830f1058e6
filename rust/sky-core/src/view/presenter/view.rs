//! What one player has chosen to see.

use crate::base::names::{AreaIx, WeatherIx};
use crate::base::time::{Moment, Nanos, TimeOfDay};
use crate::shared::conditions::Conditions;
use crate::shared::weather::WeatherMix;
use crate::view::areas::AreaMix;
use crate::view::focus::FogReach;
use crate::view::frame::{Scene, Surroundings, Trims};

/// A player's own overrides and options. None of it reaches the [`Conditions`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// A `SkyboxTime`'s, which outranks the scene's fixed time, which outranks the player's.
    pub directed_time: Option<TimeOfDay>,
    /// The time at which the scene holds its sky.
    pub fixed_time: Option<TimeOfDay>,
    /// The time that the player or the editor has chosen to look at.
    pub preview_time: Option<TimeOfDay>,
    /// A state to show in every area instead of the shared weather.
    pub preview_weather: Option<WeatherIx>,
    /// How far north is turned from -Z, clockwise from above.
    pub north_deg: f32,
    /// The game's adjustments to light, fog and clouds.
    pub trims: Trims,
    /// How the fog is moved out and thinned for a high camera.
    pub fog_reach: FogReach,
    /// Hides lightning, and lets brightness change direction at most once every two seconds.
    pub reduce_flashing: bool,
}

impl View {
    /// The time to show instead of the shared clock's.
    pub fn time(&self) -> Option<TimeOfDay> {
        self.directed_time.or(self.fixed_time).or(self.preview_time)
    }

    /// The shared day, at the time that this view shows.
    pub fn shown_moment(&self, conditions: &Conditions) -> Moment {
        let shared = conditions.moment();
        Moment { time: self.time().unwrap_or(shared.time), ..shared }
    }

    /// The weather to show in an area, and the elapsed time until which it holds still.
    pub(crate) fn weather_in(&self, conditions: &Conditions, area: AreaIx) -> (WeatherMix, Nanos) {
        match self.preview_weather {
            Some(_) => (WeatherMix::pure(self.preview_weather), Nanos::NEVER),
            None => conditions.timeline(area).mix_at(conditions.elapsed),
        }
    }

    pub(crate) fn scene<'a>(
        &self,
        conditions: &Conditions<'a>,
        weather: &'a WeatherMix,
        areas: &'a AreaMix,
        surroundings: Surroundings,
    ) -> Scene<'a> {
        Scene {
            moment: self.shown_moment(conditions),
            day_length: conditions.day_length(),
            site: conditions.state.site(),
            north_deg: self.north_deg,
            weather,
            areas,
            surroundings,
            trims: self.trims,
            fog_reach: self.fog_reach,
        }
    }
}
