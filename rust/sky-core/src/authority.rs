//! The owner of a sky's [`State`]: it carries out commands or refuses them.

use std::sync::Arc;

use crate::clock::Clock;
use crate::command::{Command, HELP, Refusal};
use crate::conditions::Conditions;
use crate::names::AreaIx;
use crate::state::State;
use crate::time::{Moment, Nanos, Speed, TimeOfDay};
use crate::weather::{Force, Journal, MAX_FORCED_AREAS};
use crate::world::World;

/// How far an anchored clock may stray from system time before it is set again.
const UNIX_TOLERANCE: Nanos = Nanos::from_millis(20);

/// `now` is real time from any origin. It must never go back.
#[derive(Clone, Debug)]
pub struct Authority {
    world: Arc<World>,
    state: State,
    revision: u64,
    /// Counts the cuts that are this machine's alone, as when a client first follows its server.
    local_cuts: u32,
}

impl Authority {
    pub fn new(world: Arc<World>, now: Nanos) -> Self {
        Self { state: State::new(&world.rules, now), world, revision: 0, local_cuts: 0 }
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    /// Differs after every change to the world or the state.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn conditions(&self, now: Nanos) -> Conditions<'_> {
        let elapsed = self.state.clock.elapsed(now);
        Conditions {
            rules: &self.world.rules,
            state: &self.state,
            elapsed,
            revision: self.revision,
            cuts: [self.state.cuts, self.local_cuts],
        }
    }

    /// Moves to another world, keeping the day, the time, and the forces whose ids it also has.
    pub fn replace_world(&mut self, now: Nanos, world: Arc<World>) {
        let moment = self.conditions(now).moment();
        let old = std::mem::replace(&mut self.world, world);
        let (old, new) = (&old.rules, &self.world.rules);
        self.state.journal = self
            .state
            .journal
            .translated(|area| new.areas.get(old.areas.id(area)), |state| new.weather.get(old.weather.id(state)));
        self.state.follows_unix = new.unix_anchor.is_some() && (old.unix_anchor.is_none() || self.state.follows_unix);
        self.jump(now, moment);
        self.revision += 1;
    }

    /// Keeps an anchored world's clock on `unix`, the system's time since 1970. Call it every frame.
    pub fn follow_system_time(&mut self, now: Nanos, unix: Nanos) {
        let Some(anchor) = self.world.rules.unix_anchor.filter(|_| self.state.follows_unix) else {
            return;
        };
        let (elapsed, clock) = (unix - anchor, &self.state.clock);
        let on_time = Clock { anchor_elapsed: elapsed, ..Clock::starting(now, self.unjumped_offset(now)) };
        let error = Nanos((clock.elapsed(now) - elapsed).0.abs());
        let same_pace =
            (clock.speed, clock.paused, clock.day_offset) == (on_time.speed, on_time.paused, on_time.day_offset);
        if error > UNIX_TOLERANCE || !same_pace {
            self.state.clock = on_time;
            self.revision += 1;
            if error > Nanos::SECOND || !same_pace {
                self.cut();
            }
        }
    }

    /// Takes a state that [`State::fits`] this world. With `cut`, a display shows it without easing.
    pub(crate) fn adopt(&mut self, state: State, cut: bool) {
        self.state = state;
        self.revision += 1;
        self.local_cuts = self.local_cuts.wrapping_add(cut.into());
    }

    /// Tells displays and watchers that `now` has jumped.
    pub(crate) fn cut_display(&mut self) {
        self.adopt(self.state.clone(), true);
    }

    fn unjumped_offset(&self, now: Nanos) -> Nanos {
        Moment { day: 0, time: self.world.rules.starts_at }.to_day_clock(self.conditions(now).day_length())
    }

    /// Sets the day clock to where it would be had it never jumped.
    pub fn undo_jumps(&mut self, now: Nanos) {
        self.state.clock.day_offset = self.unjumped_offset(now);
        self.cut();
        self.revision += 1;
    }

    /// Carries out `command` and says what it did. A refused command changes nothing.
    pub fn execute(&mut self, now: Nanos, command: &Command) -> Result<String, Refusal> {
        command.check()?;
        let conditions = self.conditions(now);
        let (moment, day_length) = (conditions.moment(), conditions.day_length());
        let clock = self.state.clock;
        match command {
            Command::Help => return Ok(help()),
            Command::Status => return Ok(status(&conditions)),
            Command::JumpToTime(time) => self.jump(now, Moment { time: *time, ..moment }),
            Command::JumpToPhase(phase) => {
                let time = conditions.rules.phases.find(phase).and_then(|found| {
                    let latitude = self.state.site.latitude_deg;
                    let lacking =
                        || format!("at latitude {latitude} the sun gives this day no {phase}; choose another phase");
                    conditions.middle_of(found).ok_or_else(lacking)
                });
                let time = time.map_err(|cause| Refusal::new("/gm time", cause + ", or give a time as HH:MM"))?;
                self.jump(now, Moment { time, ..moment });
            }
            Command::Skip(span) => self.skip(now, *span)?,
            Command::SkipGameTime(span) => {
                let day = i128::from(TimeOfDay::DAY);
                let (day, time) = ((span.0 / day) as i64, TimeOfDay::wrapping((span.0 % day) as i64));
                self.skip(now, Moment { day, time }.to_day_clock(day_length))?;
            }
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
            Command::SetDayLength(length) => {
                self.state.day_length = *length;
                self.jump(now, moment);
            }
            Command::SetSeed(seed) => {
                self.state.seed = *seed;
                self.cut();
            }
            Command::SetSite(site) => {
                self.state.site = *site;
                self.cut();
            }
            Command::Force { weather, area, blend, duration } => {
                let weather = conditions.rules.weather.find(weather);
                let weather = weather.map_err(|cause| Refusal::new("/gm weather", cause + ", or give auto"))?;
                let at = conditions.elapsed;
                let until = duration.map(|duration| at + duration);
                return self.force(now, area, Force { at, weather: Some(weather), blend: *blend, until });
            }
            Command::Release { area } => {
                let blend = conditions.rules.weather_blend;
                return self.force(now, area, Force { at: conditions.elapsed, weather: None, blend, until: None });
            }
            Command::Reset => {
                self.force(now, "", Force { at: conditions.elapsed, weather: None, blend: Nanos::ZERO, until: None })?;
                self.state.clock.set_pace(now, Speed::NORMAL, false);
                self.undo_jumps(now);
                self.state.follows_unix = self.world.rules.unix_anchor.is_some();
                if self.state.follows_unix {
                    // Elapsed time may be about to go back, and the other servers have no such history.
                    self.state.journal = Journal::default();
                }
            }
        }
        let paced = (self.state.clock.speed, self.state.clock.paused) != (clock.speed, clock.paused);
        self.state.follows_unix &= !(command.moves_day_clock() || paced && *command != Command::Reset);
        self.revision += 1;
        Ok(self.conditions(now).describe_clock())
    }

    fn cut(&mut self) {
        self.state.cuts = self.state.cuts.wrapping_add(1);
    }

    fn jump(&mut self, now: Nanos, to: Moment) {
        let day_clock = to.to_day_clock(self.conditions(now).day_length());
        self.state.clock.set_day_clock(now, day_clock);
        self.cut();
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

    fn force(&mut self, now: Nanos, area: &str, force: Force) -> Result<String, Refusal> {
        let area = self.world.rules.areas.find(area).map_err(|cause| Refusal::new("/gm weather", cause))?;
        let single = (area != AreaIx::OUTSIDE).then_some(area);
        if single.is_some_and(|area| !self.state.journal.make_room(area, force.at, self.world.rules.weather_blend)) {
            let cause =
                format!("{MAX_FORCED_AREAS} areas are forced one by one already; force or release all areas first");
            return Err(Refusal::new("/gm weather", cause));
        }
        if single.is_none() {
            self.state.journal.drift_metres = self.conditions(now).cloud_drift().metres_at(force.at);
        }
        self.state.journal.record(single, force);
        if force.blend == Nanos::ZERO {
            self.cut();
        }
        self.revision += 1;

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
    let mut lines = vec![conditions.describe_clock()];
    for (area, id) in areas.iter().take(LISTED) {
        let id = if area == AreaIx::OUTSIDE { "Outside the areas" } else { id };
        lines.push(format!("{id}: {}", conditions.describe_weather(area)));
    }
    if areas.len() > LISTED {
        lines.push(format!("and {} more areas", areas.len() - LISTED));
    }
    lines.join("\n")
}
