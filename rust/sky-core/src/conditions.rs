//! What is true for every player at one instant.

use crate::names::{AreaIx, PhaseIx, WeatherIx};
use crate::state::State;
use crate::time::{Moment, Nanos, TimeOfDay};
use crate::weather::Timeline;
use crate::world::Rules;

/// Read-only answers for gameplay. No override, quality tier or camera can reach them.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub rules: &'a Rules,
    pub state: &'a State,
    pub elapsed: Nanos,
    /// Differs whenever `rules` or `state` does, so that readers can keep what they worked out.
    pub revision: u64,
}

impl<'a> Conditions<'a> {
    pub fn day_length(&self) -> Nanos {
        self.state.day_length.unwrap_or(self.rules.day_length)
    }

    pub(crate) fn day_clock(&self) -> Nanos {
        self.elapsed + self.state.clock.day_offset
    }

    pub fn moment(&self) -> Moment {
        Moment::from_day_clock(self.day_clock(), self.day_length())
    }

    pub fn phase(&self) -> PhaseIx {
        self.phase_until().0
    }

    /// The phase, and an elapsed time before which neither it nor the day will change.
    pub(crate) fn phase_until(&self) -> (PhaseIx, Nanos) {
        let Moment { day, time } = self.moment();
        let (phase, left) = self.rules.timetable.phase_at(time);
        let end = match time.nanos() + left {
            TimeOfDay::DAY.. => Moment { day: day.saturating_add(1), time: TimeOfDay::default() },
            end => Moment { day, time: TimeOfDay::wrapping(end) },
        };
        (phase, end.to_day_clock(self.day_length()) - self.state.clock.day_offset)
    }

    pub fn is_night(&self) -> bool {
        self.rules.is_night(self.phase())
    }

    pub fn timeline(&self, area: AreaIx) -> Timeline<'a> {
        Timeline::new(self.rules, self.state, area)
    }

    /// An area's state; during a blend, the incoming one. `None` in a world without weather.
    pub fn weather(&self, area: AreaIx) -> Option<WeatherIx> {
        self.timeline(area).weather_at(self.elapsed)
    }

    /// The clock in one line, such as `Day 3, 19:40, dusk, running at 60x`.
    pub fn describe_clock(&self) -> String {
        let Moment { day, time } = self.moment();
        let clock = &self.state.clock;
        let pace = if clock.paused { "paused" } else { "running" };
        format!("Day {day}, {time}, {}, {pace} at {}", self.rules.phases.id(self.phase()), clock.speed)
    }

    /// An area's weather, such as `rain (forced)`.
    pub fn describe_weather(&self, area: AreaIx) -> String {
        let Some(weather) = self.weather(area) else {
            return "no weather".to_owned();
        };
        let source = if self.timeline(area).forced_at(self.elapsed).is_some() { "forced" } else { "auto" };
        format!("{} ({source})", self.rules.weather.id(weather))
    }
}
