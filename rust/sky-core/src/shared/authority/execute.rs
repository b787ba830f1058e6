//! What each command does.

use super::Authority;
use crate::base::names::AreaIx;
use crate::base::time::{Moment, Nanos, Speed, TimeOfDay};
use crate::shared::command::{Command, HELP, Refusal, Usage};
use crate::shared::conditions::Conditions;
use crate::shared::state::State;
use crate::shared::weather::{CloudPosition, Force, Journal, MAX_FORCED_AREAS, WeatherPast};

impl Authority {
    /// Carries out `command` and says what it did. A refused command changes nothing.
    pub fn execute(&mut self, now: Nanos, command: &Command) -> Result<String, Refusal> {
        command.check()?;
        let before = self.conditions(now);
        let (rules, moment) = (before.rules, before.moment());
        let (site, clock) = (self.state.site, self.state.clock);
        match command {
            Command::Help => Ok(help()),
            Command::Status => Ok(status(&before)),
            Command::Force { weather, area, blend, duration } => {
                let weather = rules.weather.find(weather).map_err(Refusal::UnknownWeather)?;
                self.force(now, area, |at, _| Force {
                    at,
                    weather: Some(weather),
                    blend: *blend,
                    until: duration.map(|span| at + span),
                })
            }
            Command::Release { area } => {
                self.force(now, area, |at, blend| Force { at, weather: None, blend, until: None })
            }
            Command::Strike(position) => {
                self.state.scripted_strikes.add(now, *position);
                self.revision += 1;
                Ok(format!("Lightning at {position}"))
            }
            Command::JumpToTime(time) => self.jump_to_time(now, command, *time),
            Command::JumpToPhase(phase) => {
                let found = rules.phases.find(phase).map_err(Refusal::UnknownPhase)?;
                let time = before
                    .middle_of(found)
                    .ok_or_else(|| Refusal::PhaseNotToday { phase: phase.clone(), latitude_deg: site.latitude_deg })?;
                self.jump_to_time(now, command, time)
            }
            &Command::JumpToDate { year, month, day } => {
                let day = rules.calendar.day_of(&site, year, month, day).map_err(Refusal::NoSuchDate)?;
                self.jump_to_day(now, command, day)
            }
            Command::JumpDays(days) => self.jump_to_day(now, command, moment.day.saturating_add((*days).into())),
            Command::JumpToSeason(season) => {
                let seasons = &rules.calendar.seasons;
                let season = seasons.get_loosely(season).map_or_else(|| seasons.find(season), Ok);
                let day = rules.calendar.next_day_in(&site, season.map_err(Refusal::UnknownSeason)?, moment.day);
                self.jump_to_day(now, command, day)
            }
            Command::JumpToUnixTime(_) if !rules.calendar.is_gregorian() => Err(Refusal::NoRealCalendar),
            Command::JumpToUnixTime(unix) => {
                self.change_clock(now, command, |this| this.jump(now, site.moment_at(*unix)))
            }
            Command::Skip(span) => self.change_clock(now, command, |this| this.skip(now, *span)),
            Command::SkipGameTime(span) => {
                let then = Moment::from_game_nanos(moment.game_nanos() + span.0);
                let span = (before.elapsed_at(then) - before.elapsed).max(Nanos::ZERO);
                self.change_clock(now, command, |this| this.skip(now, span))
            }
            Command::SkipTo(time) => {
                let wait = before.elapsed_at(Moment { time: *time, ..moment }) - before.elapsed;
                let span = if wait > Nanos::ZERO { wait } else { wait + before.day_length() };
                self.change_clock(now, command, |this| this.skip(now, span))
            }
            Command::Run(speed) => {
                let resumed = if clock.speed == Speed::STOPPED { Speed::NORMAL } else { clock.speed };
                self.set_pace(now, command, speed.unwrap_or(resumed), false)
            }
            Command::Pause => self.set_pace(now, command, clock.speed, true),
            Command::SetSpeed(speed) => self.set_pace(now, command, *speed, clock.paused),
            Command::SetDayLength(length) => self.change_setting(now, command, |state| state.day_length = *length),
            Command::SetSeed(seed) => self.change_setting(now, command, |state| state.seed = *seed),
            &Command::SetSite { latitude_deg, longitude_deg, date } => {
                self.change_setting(now, command, |state| state.site = site.with(latitude_deg, longitude_deg, date))
            }
            Command::SetUtcOffset(offset) => self.change_setting(now, command, |state| state.site.utc_offset = *offset),
            &Command::SetRealTime(is_on) => self.change_setting(now, command, |state| {
                state.real_time = is_on;
                state.follows_unix = is_on;
            }),
            Command::Reset => self.change_clock(now, command, |this| this.reset(now)),
        }
    }

    /// Makes a `change` that may affect the clock or the calendar, keeps the weather's past as it was,
    /// and describes the clock.
    fn change_clock(
        &mut self,
        now: Nanos,
        command: &Command,
        change: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<String, Refusal> {
        let clock = self.state.clock;
        let past = WeatherPast::before_jump(&self.conditions(now));
        change(self)?;
        self.revision += 1;

        let has_new_pace = self.state.clock.speed != clock.speed || self.state.clock.paused != clock.paused;
        if command.moves_day_clock() || (has_new_pace && *command != Command::Reset) {
            self.state.follows_unix = false;
        }
        // Servers that follow system time agree only as long as none remembers a past that the clock does not give.
        if let Some(past) = past.filter(|_| !self.state.follows_unix) {
            past.keep(&self.world.rules, &mut self.state);
        }
        Ok(self.conditions(now).describe_clock())
    }

    fn jump_to_time(&mut self, now: Nanos, command: &Command, time: TimeOfDay) -> Result<String, Refusal> {
        let to = Moment { time, ..self.conditions(now).moment() };
        self.change_clock(now, command, |this| this.jump(now, to))
    }

    /// Answers with the date, instead of the clock.
    fn jump_to_day(&mut self, now: Nanos, command: &Command, day: i64) -> Result<String, Refusal> {
        let to = Moment { day, ..self.conditions(now).moment() };
        self.change_clock(now, command, |this| this.jump(now, to))?;
        Ok(self.conditions(now).describe_date())
    }

    fn set_pace(&mut self, now: Nanos, command: &Command, speed: Speed, paused: bool) -> Result<String, Refusal> {
        self.change_clock(now, command, |this| {
            this.state.clock.set_pace(now, speed, paused);
            Ok(())
        })
    }

    fn change_setting(
        &mut self,
        now: Nanos,
        command: &Command,
        change: impl FnOnce(&mut State),
    ) -> Result<String, Refusal> {
        self.change_clock(now, command, |this| {
            let site = this.state.site;
            this.keeping_time(now, |this| change(&mut this.state));
            if this.state.site != site {
                this.follow_new_zone(now, &site);
            }
            Ok(())
        })
    }

    fn reset(&mut self, now: Nanos) -> Result<(), Refusal> {
        self.force(now, "", |at, _| Force { at, weather: None, blend: Nanos::ZERO, until: None })?;
        self.state.clock.set_pace(now, Speed::NORMAL, false);
        self.undo_jumps(now);
        self.state.resets = self.state.resets.wrapping_add(1);
        self.state.follows_unix = self.state.unix_anchor(&self.world.rules).is_some();
        if self.state.follows_unix {
            // Elapsed time may be about to go back, to before all that the journal holds.
            self.state.journal = Journal::default();
        }
        Ok(())
    }

    fn jump(&mut self, now: Nanos, to: Moment) -> Result<(), Refusal> {
        const MOST_DAYS: u64 = 1_000_000_000_000_000_000;
        if to.day.unsigned_abs() > MOST_DAYS {
            return Err(Refusal::PastEndOfCalendar { last_day: MOST_DAYS });
        }
        self.set_moment(now, to);
        Ok(())
    }

    fn skip(&mut self, now: Nanos, span: Nanos) -> Result<(), Refusal> {
        if span > Nanos::LIMIT - self.state.clock.elapsed(now) {
            return Err(Refusal::PastEndOfClock);
        }
        self.state.clock.skip(span);
        self.note_sudden_change();
        Ok(())
    }

    /// `force` is given the elapsed time and the area's automatic blend.
    fn force(&mut self, now: Nanos, area: &str, force: impl FnOnce(Nanos, Nanos) -> Force) -> Result<String, Refusal> {
        let rules = &self.world.rules;
        let area = rules.areas.find(area).map_err(Refusal::UnknownArea)?;
        let single = (area != AreaIx::OUTSIDE).then_some(area);
        let force = force(self.state.clock.elapsed(now), rules.regime(area).blend);
        if single.is_some_and(|area| !self.state.journal.make_room(area, force.at, rules.regime(area).blend)) {
            return Err(Refusal::TooManyForcedAreas { limit: MAX_FORCED_AREAS });
        }
        if single.is_none() {
            let metres = self.conditions(now).cloud_drift().metres_at(force.at);
            self.state.journal.clouds = CloudPosition { at: force.at, metres };
        }
        self.state.journal.record(&self.world.rules, single, force);
        self.revision += 1;
        if force.blend == Nanos::ZERO {
            self.note_sudden_change();
        }

        let place = single.map_or("All areas", |area| self.world.rules.areas.id(area));
        let what =
            force.weather.map_or_else(|| "automatic weather".into(), |_| self.conditions(now).describe_weather(area));
        let waiting = force.blend > Nanos::ZERO && self.state.clock.paused;
        Ok(format!("{place}: {what}{}", if waiting { ", blending in once the clock runs" } else { "" }))
    }
}

fn help() -> String {
    let lines: Vec<_> =
        HELP.iter().map(|Usage { verb, arguments, purpose }| format!("/gm {verb}{arguments}: {purpose}")).collect();
    lines.join("\n")
}

fn status(conditions: &Conditions) -> String {
    const LISTED: usize = 32;
    let areas = &conditions.rules.areas;
    let mut lines = vec![conditions.describe_clock(), conditions.describe_date()];
    for (area, id) in areas.iter().take(LISTED) {
        let id = if area == AreaIx::OUTSIDE { "Outside the areas" } else { id };
        lines.push(format!("{id}: {}", conditions.describe_weather(area)));
    }
    if areas.len() > LISTED {
        lines.push(format!("and {} more areas", areas.len() - LISTED));
    }
    lines.join("\n")
}
