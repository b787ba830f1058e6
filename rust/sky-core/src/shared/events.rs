//! Notices what has changed in the [`Conditions`] since it last looked.

use crate::base::names::{AreaIx, Index, PhaseIx, SeasonIx, WeatherIx};
use crate::base::time::Nanos;
use crate::shared::conditions::Conditions;
use crate::world::Rules;

/// A change that a [`Watcher`] has noticed, with the new value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The day number has changed. After a jump it may be lower.
    Day(i64),
    /// Another season has begun.
    Season(SeasonIx),
    /// Another part of the day has begun.
    Phase(PhaseIx),
    /// Another state has begun to blend in over this area.
    Weather(AreaIx, WeatherIx),
}

/// Reports each difference once, however many boundaries a jump, skip or stall has passed.
#[derive(Debug)]
pub struct Watcher {
    revision: u64,
    day: i64,
    season: Option<SeasonIx>,
    phase: Option<PhaseIx>,
    /// The elapsed time before which neither the phase nor the day can change, unless the state does.
    phase_due: Nanos,
    weather: Vec<Option<WeatherIx>>,
    /// The same for every area's weather.
    weather_due: Nanos,
}

impl Watcher {
    /// Starts from `conditions` without reporting them.
    pub fn new(conditions: &Conditions) -> Self {
        let mut watcher = Self {
            revision: conditions.revision,
            day: 0,
            season: None,
            phase: None,
            phase_due: conditions.elapsed,
            weather: vec![None; conditions.rules.areas.len()],
            weather_due: conditions.elapsed,
        };
        watcher.poll(conditions, |_| {});
        watcher
    }

    /// Carries what was last seen into another world by id. Call it before polling that world.
    pub fn change_world(&mut self, old: &Rules, new: &Rules) {
        self.phase = self.phase.and_then(|phase| new.phases.get(old.phases.id(phase)));
        self.season = self.season.and_then(|season| new.calendar.seasons.get(old.calendar.seasons.id(season)));
        let seen = |area| new.weather.get(old.weather.id(self.weather[old.areas.get(area)?.index()]?));
        self.weather = new.areas.iter().map(|(_, area)| seen(area)).collect();
    }

    /// Reports what differs since the last poll: the day, the season, the phase, and then each area's weather.
    pub fn poll(&mut self, conditions: &Conditions, mut report: impl FnMut(Event)) {
        let changed = self.revision != conditions.revision;
        self.revision = conditions.revision;
        if changed || conditions.elapsed >= self.phase_due {
            let day = conditions.moment().day;
            let new_day = self.day != day;
            if new_day {
                self.day = day;
                report(Event::Day(day));
            }
            if new_day || changed || self.season.is_none() {
                let season = conditions.season();
                if self.season != Some(season) {
                    self.season = Some(season);
                    report(Event::Season(season));
                }
            }
            let (phase, due) = conditions.phase_until();
            self.phase_due = due;
            if self.phase != Some(phase) {
                self.phase = Some(phase);
                report(Event::Phase(phase));
            }
        }
        if changed || conditions.elapsed >= self.weather_due {
            self.weather_due = Nanos::NEVER;
            for (index, seen) in self.weather.iter_mut().enumerate() {
                let area = AreaIx::new(index);
                let timeline = conditions.timeline(area);
                self.weather_due = self.weather_due.min(timeline.next_change(conditions.elapsed));
                let weather = timeline.weather_at(conditions.elapsed);
                if let Some(weather) = weather.filter(|_| *seen != weather) {
                    report(Event::Weather(area, weather));
                }
                *seen = weather;
            }
        }
    }
}
