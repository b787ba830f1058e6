//! What is true for every player at one instant.

use crate::base::day::Day;
use crate::base::names::{AreaIx, PhaseIx, SeasonIx, UnknownName, WeatherIx};
use crate::base::time::{Moment, Nanos, TimeOfDay};
use crate::model::astronomy::Heavens;
use crate::model::calendar::{CalendarDate, SeasonBlend};
use crate::model::phase::Schedule;
use crate::shared::light::{DayNightAffected, EnvironmentModifiers, LightState};
use crate::shared::state::State;
use crate::shared::weather::{Drift, DriftCache, Timeline};
use crate::world::Rules;
use crate::world::weather::WeatherEffects;

/// Read-only answers for gameplay. No override, quality tier or camera can reach them.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// The world's ids, calendar and planet.
    pub rules: &'a Rules,
    /// What commands have set.
    pub state: &'a State,
    /// The simulation time of this instant, by [`Clock::elapsed`](crate::shared::clock::Clock::elapsed).
    pub elapsed: Nanos,
    /// Differs whenever `rules` or `state` does, so that readers can keep what they worked out.
    pub revision: u64,
    /// Differs after each change that a display shows at once.
    #[cfg_attr(not(feature = "display"), expect(dead_code, reason = "only the view reads it"))]
    pub(crate) sudden_changes: ChangeCount,
    /// Differs once time has been replaced rather than moved, by a save or by joining a server.
    pub(crate) history: ChangeCount,
    pub(crate) drift_cache: &'a DriftCache,
}

/// How often one kind of change has happened. Both counts wrap, so only compare it with an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ChangeCount {
    /// In the state that every peer has.
    pub shared: u32,
    /// On this machine alone.
    pub local: u32,
}

impl<'a> Conditions<'a> {
    /// The elapsed time that one day takes: the world's, unless a command has replaced it.
    pub fn day_length(&self) -> Nanos {
        self.day().length
    }

    pub(crate) fn day(&self) -> Day {
        self.state.day(self.rules)
    }

    pub(crate) fn day_clock(&self) -> Nanos {
        self.elapsed + self.state.clock.day_offset
    }

    /// The day number, and what the game's clock reads.
    pub fn moment(&self) -> Moment {
        self.day().moment_at(self.day_clock())
    }

    /// Elapsed time as game time, which no jump moves.
    pub fn game_time_elapsed(&self) -> Moment {
        Moment::from_game_nanos(self.moment().game_nanos() - self.state.clock.game_time_lag.0)
    }

    /// The date and the time as a span since 1970 in Universal Time, by the site's UTC offset or else its longitude.
    pub fn unix_time(&self) -> Nanos {
        self.state.site.unix_time(self.moment())
    }

    /// The first elapsed time at which the clock, as it is now set, reads `moment`.
    pub(crate) fn elapsed_at(&self, moment: Moment) -> Nanos {
        self.day().day_clock_at(moment) - self.state.clock.day_offset
    }

    /// The present day in the world's calendar.
    pub fn date(&self) -> CalendarDate<'a> {
        self.rules.calendar.date(&self.state.site, self.moment().day)
    }

    /// The present day's season. `rules.calendar.seasons` has its id.
    pub fn season(&self) -> SeasonIx {
        self.rules.calendar.season(&self.state.site, self.moment().day)
    }

    /// The two seasons whose middles this instant lies between, and the weight of the later one.
    pub fn season_blend(&self) -> SeasonBlend {
        self.rules.calendar.season_blend(&self.state.site, self.moment())
    }

    /// The present part of the day. `rules.phases` has its id.
    pub fn phase(&self) -> PhaseIx {
        self.phase_until().0
    }

    /// The phase, and an elapsed time before which neither it nor the day will change.
    pub(crate) fn phase_until(&self) -> (PhaseIx, Nanos) {
        let Moment { day, time } = self.moment();
        let (phase, left) = self.phase_at(time);
        let end = match time.nanos() + left {
            TimeOfDay::DAY.. => Moment { day: day.saturating_add(1), time: TimeOfDay::default() },
            end => Moment { day, time: TimeOfDay::wrapping(end) },
        };
        (phase, self.elapsed_at(end))
    }

    /// The phase at a time on the present day, and game nanoseconds for which it will last at least.
    pub(crate) fn phase_at(&self, time: TimeOfDay) -> (PhaseIx, i64) {
        match &self.rules.schedule {
            Schedule::ByShare(timetable) => timetable.phase_at(time),
            Schedule::BySun(phases) => phases.phase_at(time, self.sun_on(self.moment().day)),
        }
    }

    /// The middle of a phase on the present day. `None` if the day lacks it, as near a pole.
    pub fn middle_of(&self, phase: PhaseIx) -> Option<TimeOfDay> {
        match &self.rules.schedule {
            Schedule::ByShare(timetable) => Some(timetable.middle(phase)),
            Schedule::BySun(phases) => phases.middle(phase, self.sun_on(self.moment().day)),
        }
    }

    fn sun_on(&self, day: i64) -> impl Fn(TimeOfDay) -> glam::Vec3 {
        move |time| self.rules.planet.sun(&self.state.site, Moment { day, time })
    }

    /// Where the planet's sun, moons and stars stand. For the sun of an authored world, use [`Conditions::light`].
    pub fn heavens(&self) -> Heavens {
        self.rules.planet.heavens(&self.state.site, self.moment())
    }

    /// How light it is in an area, with its weather, and where that light comes from.
    pub fn light(&self, area: AreaIx) -> LightState {
        let (mix, _) = self.timeline(area).mix_at(self.elapsed);
        self.rules.light_state(
            &self.state.site,
            self.moment(),
            self.day_length(),
            self.weather(area).map(|state| (&mix, state)),
        )
    }

    /// Stealth, visibility and sleep in an area, from its light and its weather.
    pub fn modifiers(&self, area: AreaIx) -> EnvironmentModifiers {
        EnvironmentModifiers::new(self.light(area).total_ambient_light, self.obscurity(area))
    }

    /// The modifiers as one entity feels them, or what is wrong with its area.
    pub fn modifiers_for(&self, entity: &DayNightAffected) -> Result<EnvironmentModifiers, UnknownName> {
        let area = self.rules.areas.find(&entity.area)?;
        let light = self.light(area).total_ambient_light;
        let feeling = |light: f32| EnvironmentModifiers::new(light, self.obscurity(area));
        Ok(EnvironmentModifiers {
            visibility_range_metres: feeling(light + (1.0 - light) * entity.night_vision.clamp(0.0, 1.0))
                .visibility_range_metres,
            npc_sleep_probability: feeling(if entity.nocturnal { 1.0 - light } else { light }).npc_sleep_probability,
            ..feeling(light)
        })
    }

    fn obscurity(&self, area: AreaIx) -> f32 {
        self.effect(area, |effects| effects.obscurity)
    }

    /// One effect of an area's weather, blends included; 0 in a world without weather.
    pub(crate) fn effect(&self, area: AreaIx, effect: impl Fn(&WeatherEffects) -> f32) -> f32 {
        self.rules.effect(&self.timeline(area).mix_at(self.elapsed).0, effect)
    }

    /// How far the wind has carried the clouds, which is the same in every area.
    pub fn cloud_drift(&self) -> Drift {
        self.drift_cache.get(self)
    }

    /// Whether the present phase is one that the world counts as night.
    pub fn is_night(&self) -> bool {
        self.rules.is_night(self.phase())
    }

    /// An area's weather at other elapsed times, such as for a forecast.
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

    /// The date and the season, such as `2026-04-02, spring`.
    pub fn describe_date(&self) -> String {
        let CalendarDate { year, month, day, .. } = self.date();
        format!("{year}-{month:02}-{day:02}, {}", self.rules.calendar.seasons.id(self.season()))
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
