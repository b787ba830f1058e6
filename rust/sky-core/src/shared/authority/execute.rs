//! What each command does.

use super::Authority;
use crate::base::names::AreaIx;
use crate::base::time::{Moment, Nanos, Speed};
use crate::shared::command::{Command, HELP, Refusal};
use crate::shared::conditions::Conditions;
use crate::shared::weather::{Force, History, Journal, MAX_FORCED_AREAS};

impl Authority {
    /// Carries out `command` and says what it did. A refused command changes nothing.
    pub fn execute(&mut self, now: Nanos, command: &Command) -> Result<String, Refusal> {
        command.check()?;
        let conditions = self.conditions(now);
        match command {
            Command::Help => Ok(help()),
            Command::Status => Ok(status(&conditions)),
            Command::Force { weather, area, blend, duration } => {
                let weather = conditions.rules.weather.find(weather);
                let weather = weather.map_err(|cause| Refusal::new("/gm weather", cause + ", or give auto"))?;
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
                self.state.called.add(now, *position);
                self.revision += 1;
                Ok(format!("Lightning at {position}"))
            }
            _ => self.change_time(now, command),
        }
    }

    fn change_time(&mut self, now: Nanos, command: &Command) -> Result<String, Refusal> {
        let calendar_of = |this: &Self| (this.state.clock.day_offset, this.state.day_length, this.state.site);
        let (clock, calendar) = (self.state.clock, calendar_of(self));
        let history = History::before_jump(&self.world.rules, &self.state, clock.elapsed(now));
        self.apply(now, command)?;
        self.revision += 1;

        let paced = (self.state.clock.speed, self.state.clock.paused) != (clock.speed, clock.paused);
        self.state.follows_unix &= !(command.moves_day_clock() || paced && *command != Command::Reset);
        // Anchored servers agree only as long as none has a history of its own.
        if let Some(history) = history.filter(|_| calendar_of(self) != calendar && !self.state.follows_unix) {
            history.keep(&self.world.rules, &mut self.state);
        }
        let conditions = self.conditions(now);
        let by_date = matches!(command, Command::JumpToDate(_) | Command::JumpDays(_) | Command::JumpToSeason(_));
        Ok(if by_date { conditions.describe_date() } else { conditions.describe_clock() })
    }

    fn apply(&mut self, now: Nanos, command: &Command) -> Result<(), Refusal> {
        let conditions = self.conditions(now);
        let (moment, day_length, clock) = (conditions.moment(), conditions.day_length(), self.state.clock);
        let (calendar, site) = (&conditions.rules.calendar, &self.state.site);
        match command {
            Command::JumpToTime(time) => self.jump(now, Moment { time: *time, ..moment })?,
            Command::JumpToPhase(phase) => {
                let time = conditions.rules.phases.find(phase).and_then(|found| {
                    let lacking = || {
                        format!(
                            "at latitude {} the sun gives this day no {phase}; choose another phase",
                            site.latitude_deg
                        )
                    };
                    conditions.middle_of(found).ok_or_else(lacking)
                });
                let time = time.map_err(|cause| Refusal::new("/gm time", cause + ", or give a time as HH:MM"))?;
                self.jump(now, Moment { time, ..moment })?;
            }
            Command::JumpToDate(date) => {
                let day = calendar.day_of(site, *date).map_err(|cause| Refusal::new("/gm date", cause))?;
                self.jump(now, Moment { day, ..moment })?;
            }
            Command::JumpDays(days) => {
                self.jump(now, Moment { day: moment.day.saturating_add((*days).into()), ..moment })?
            }
            Command::JumpToSeason(season) => {
                let season = calendar.seasons.get_loosely(season).map_or_else(|| calendar.seasons.find(season), Ok);
                let day =
                    calendar.next_day_in(site, season.map_err(|cause| Refusal::new("/gm season", cause))?, moment.day);
                self.jump(now, Moment { day, ..moment })?;
            }
            Command::Skip(span) => self.skip(now, *span)?,
            Command::SkipGameTime(span) => self.skip(now, Moment::from_game_nanos(span.0).to_day_clock(day_length))?,
            Command::SkipTo(time) => {
                let wait = Moment { time: *time, ..moment }.to_day_clock(day_length) - conditions.day_clock();
                self.skip(now, if wait > Nanos::ZERO { wait } else { wait + day_length })?;
            }
            Command::Run(speed) => {
                let resumed = if clock.speed == Speed::STOPPED { Speed::NORMAL } else { clock.speed };
                self.state.clock.set_pace(now, speed.unwrap_or(resumed), false);
            }
            Command::Pause => self.state.clock.set_pace(now, clock.speed, true),
            Command::SetSpeed(speed) => self.state.clock.set_pace(now, *speed, clock.paused),
            Command::SetDayLength(length) => self.keeping_time(now, |this| this.state.day_length = *length),
            Command::SetSeed(seed) => self.keeping_time(now, |this| this.state.seed = *seed),
            &Command::SetSite { latitude_deg, longitude_deg, date } => {
                self.keeping_time(now, |this| {
                    this.state.site = this.state.site.with(latitude_deg, longitude_deg, date)
                });
            }
            Command::Reset => {
                self.force(now, "", |at, _| Force { at, weather: None, blend: Nanos::ZERO, until: None })?;
                self.state.clock.set_pace(now, Speed::NORMAL, false);
                self.undo_jumps(now);
                self.state.resets = self.state.resets.wrapping_add(1);
                self.state.follows_unix = self.world.rules.unix_anchor.is_some();
                if self.state.follows_unix {
                    // Elapsed time may be about to go back, to before all that the journal holds.
                    self.state.journal = Journal::default();
                }
            }
            Command::Force { .. } | Command::Release { .. } | Command::Strike(_) | Command::Status | Command::Help => {}
        }
        Ok(())
    }

    fn jump(&mut self, now: Nanos, to: Moment) -> Result<(), Refusal> {
        const MOST_DAYS: u64 = 1_000_000_000_000_000_000;
        if to.day.unsigned_abs() > MOST_DAYS {
            return Err(Refusal::new("/gm", format!("the calendar ends on day {MOST_DAYS:e}")));
        }
        let day_clock = to.to_day_clock(self.conditions(now).day_length());
        self.state.clock.set_day_clock(now, day_clock);
        self.cut();
        Ok(())
    }

    fn skip(&mut self, now: Nanos, span: Nanos) -> Result<(), Refusal> {
        if span > Nanos::LIMIT - self.state.clock.elapsed(now) {
            let cause = format!("the clock cannot go past {:e} elapsed seconds", Nanos::LIMIT.seconds());
            return Err(Refusal::new("skip", cause));
        }
        self.state.clock.skip(span);
        self.cut();
        Ok(())
    }

    /// `force` is given the elapsed time and the area's automatic blend.
    fn force(&mut self, now: Nanos, area: &str, force: impl FnOnce(Nanos, Nanos) -> Force) -> Result<String, Refusal> {
        let rules = &self.world.rules;
        let area = rules.areas.find(area).map_err(|cause| Refusal::new("/gm weather", cause))?;
        let single = (area != AreaIx::OUTSIDE).then_some(area);
        let force = force(self.state.clock.elapsed(now), rules.regime(area).blend);
        if single.is_some_and(|area| !self.state.journal.make_room(area, force.at, rules.regime(area).blend)) {
            let cause =
                format!("{MAX_FORCED_AREAS} areas are forced one by one already; force or release all areas first");
            return Err(Refusal::new("/gm weather", cause));
        }
        if single.is_none() {
            self.state.journal.clouds = (force.at, self.conditions(now).cloud_drift().metres_at(force.at));
        }
        self.state.journal.record(single, force);
        self.revision += 1;
        if force.blend == Nanos::ZERO {
            self.cut();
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
        HELP.iter().map(|[verb, arguments, purpose]| format!("/gm {verb}{arguments}: {purpose}")).collect();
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
