//! The owner of a sky's [`State`]. It carries out commands, and takes worlds, saves and system time.

mod execute;

use std::sync::Arc;

use crate::base::problem::Problem;
use crate::base::time::{Moment, Nanos};
use crate::model::astronomy::Site;
use crate::shared::clock::Clock;
use crate::shared::conditions::{ChangeCount, Conditions};
use crate::shared::save;
use crate::shared::state::State;
use crate::shared::weather::DriftCache;
use crate::world::World;

/// How far an anchored clock may stray from system time before it is set again.
const UNIX_TOLERANCE: Nanos = Nanos::from_millis(20);

/// Owns one sky: a world, and the state that commands change. A client keeps one too, as a replica.
///
/// In every method, `now` is real time from any origin. It must never go back.
#[derive(Clone, Debug)]
pub struct Authority {
    world: Arc<World>,
    state: State,
    revision: u64,
    /// Like the state's `sudden_changes`, for those on this machine alone, such as a step of a client's clock.
    local_sudden_changes: u32,
    /// Like the state's `loads`, for when time is replaced on this machine alone, as on joining a server.
    local_histories: u32,
    drift_cache: DriftCache,
}

impl Authority {
    /// Starts the sky at the world's start time on day 0, with seed 0 and at normal speed.
    pub fn new(world: Arc<World>, now: Nanos) -> Self {
        Self {
            state: State::new(&world.rules, now),
            world,
            revision: 0,
            local_sudden_changes: 0,
            local_histories: 0,
            drift_cache: DriftCache::default(),
        }
    }

    /// The world that it was made with, or last given by [`Authority::replace_world`].
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// All that commands have changed, which is what a server sends to its clients.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Differs after every change to the world or the state.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The time and the weather at `now`. It is cheap, as each answer is worked out only when it is asked for.
    pub fn conditions(&self, now: Nanos) -> Conditions<'_> {
        Conditions {
            rules: &self.world.rules,
            state: &self.state,
            elapsed: self.state.clock.elapsed(now),
            revision: self.revision,
            sudden_changes: ChangeCount { shared: self.state.sudden_changes, local: self.local_sudden_changes },
            history: ChangeCount { shared: self.state.loads, local: self.local_histories },
            drift_cache: &self.drift_cache,
        }
    }

    /// Moves to another world, keeping the day, the time, and the forces whose ids it also has.
    pub fn replace_world(&mut self, now: Nanos, world: Arc<World>) {
        self.keeping_time(now, |this| {
            let old = std::mem::replace(&mut this.world, world);
            let (old, new) = (&old.rules, &this.world.rules);
            this.state.journal = this
                .state
                .journal
                .translated(|area| new.areas.get(old.areas.id(area)), |state| new.weather.get(old.weather.id(state)));
            let [old_anchor, anchor] = [old, new].map(|rules| this.state.unix_anchor(rules));
            this.state.follows_unix = anchor.is_some() && (old_anchor.is_none() || this.state.follows_unix);
            if this.state.follows_unix && old_anchor.is_some() && old_anchor != anchor {
                this.state.clock = this.unjumped_clock(now);
            }
        });
    }

    /// Sets the day clock to where it would be had it never jumped.
    pub fn undo_jumps(&mut self, now: Nanos) {
        let (conditions, offset) = (self.conditions(now), self.unjumped_clock(now).day_offset);
        self.set_moment(now, conditions.day().moment_at(conditions.elapsed + offset));
        // The moment is rounded, and the offset must be exact.
        self.state.clock.day_offset = offset;
    }

    /// Call it after the commands that set a sky up. The first weather slot then picks by the date and the place
    /// that those commands led to, and no schedule fires for the time that they jumped over.
    pub fn begin(&mut self, now: Nanos) {
        self.forget_jumps_at_start(now);
        self.start_history();
    }

    /// If no time has passed yet, has the weather be as if the clock had always been set as it is.
    pub fn forget_jumps_at_start(&mut self, now: Nanos) {
        if self.state.loads == 0 && self.state.clock.elapsed(now) == Nanos::ZERO {
            self.state.journal.past_settings.clear();
        }
        self.revision += 1;
    }

    /// Keeps the clock on `unix`, the system's time since 1970, in real time or if the world has a
    /// `clock.unixAnchor`. Call it every frame.
    pub fn follow_system_time(&mut self, now: Nanos, unix: Nanos) {
        let Some(anchor) = self.state.unix_anchor(&self.world.rules).filter(|_| self.state.follows_unix) else {
            return;
        };
        let elapsed = unix - anchor;
        let clock = self.state.clock;
        let on_time = Clock { anchor_elapsed: elapsed, ..self.unjumped_clock(now) };
        let error = Nanos((clock.elapsed(now) - elapsed).0.abs());
        let has_same_settings = Clock { anchor_now: now, anchor_elapsed: elapsed, ..clock } == on_time;
        if error > UNIX_TOLERANCE || !has_same_settings {
            self.state.clock = on_time;
            self.state.journal.rewind(elapsed.max(Nanos::ZERO));
            self.revision += 1;
        }
        if error > Nanos::SECOND || !has_same_settings {
            // Schedules do not fire for the gap when the clock first moves to system time. After a sleep they do.
            let is_first_sync = !has_same_settings || clock.anchor_elapsed == Nanos::ZERO;
            if is_first_sync {
                self.state.loads = self.state.loads.wrapping_add(1);
            }
            self.note_sudden_change();
        }
    }

    /// The clock, the speed, the seed, the place and the forced weather, as text for a game's save.
    pub fn save(&self, now: Nanos) -> String {
        save::write(&self.conditions(now), &Default::default())
    }

    /// Restores text from [`Authority::save`]. Returns a note on each thing in it that this world has no place for.
    ///
    /// A refused save changes nothing. A problem at the path `skyDirectorSave` means that the text is from a newer
    /// release if its code is `OutOfRange`, and is not a save if it is `InvalidType`. Any other means that it is
    /// damaged.
    pub fn load(&mut self, now: Nanos, text: &str) -> Result<Vec<String>, Vec<Problem>> {
        let loaded = save::read(text, &self.world.rules, now)?;
        self.restore(loaded.state);
        Ok(loaded.notes)
    }

    /// Takes a state that was read from a save.
    pub(crate) fn restore(&mut self, state: State) {
        self.state =
            State { loads: self.state.loads.wrapping_add(1), sudden_changes: self.state.sudden_changes, ..state };
        self.note_sudden_change();
    }

    /// Takes a state that [`State::fits`] this world. If it `is_sudden`, a display shows it without easing.
    pub(crate) fn adopt(&mut self, state: State, is_sudden: bool) {
        self.state = state;
        self.revision += 1;
        if is_sudden {
            self.local_sudden_changes = self.local_sudden_changes.wrapping_add(1);
        }
    }

    /// Tells displays and watchers that `now` has jumped.
    pub(crate) fn note_clock_step(&mut self) {
        self.revision += 1;
        self.local_sudden_changes = self.local_sudden_changes.wrapping_add(1);
    }

    /// Tells schedules that the time from here on does not follow from the time before.
    pub(crate) fn start_history(&mut self) {
        self.local_histories = self.local_histories.wrapping_add(1);
    }

    /// Has every peer's display show the change at once, without easing.
    fn note_sudden_change(&mut self) {
        self.state.sudden_changes = self.state.sudden_changes.wrapping_add(1);
        self.revision += 1;
    }

    /// The clock of a sky that starts at `now`.
    fn unjumped_clock(&self, now: Nanos) -> Clock {
        let rules = &self.world.rules;
        let start = match self.state.unix_anchor(rules) {
            Some(anchor) if self.state.real_time => self.state.site.moment_at(anchor),
            _ => Moment { day: 0, time: rules.starts_at },
        };
        Clock::starting(now, self.state.day(rules), start)
    }

    /// In real time, another zone is a jump like any other, so that schedules neither repeat nor miss the hour between.
    fn follow_new_zone(&mut self, now: Nanos, old: &Site) {
        if self.state.real_time && self.state.follows_unix && self.state.site.date == old.date {
            let Clock { day_offset, game_time_lag, .. } = self.unjumped_clock(now);
            self.state.clock = Clock { day_offset, game_time_lag, ..self.state.clock };
        }
    }

    /// Moves the date and the time, and neither elapsed time nor the game time that schedules count.
    fn set_moment(&mut self, now: Nanos, moment: Moment) {
        let before = self.conditions(now);
        let (day, game_time) = (before.day(), before.game_time_elapsed());
        self.state.clock.set_reading(now, day, moment, game_time);
        self.note_sudden_change();
    }

    /// Makes a `change` that may alter the day's length, and keeps the day and the time through it.
    fn keeping_time(&mut self, now: Nanos, change: impl FnOnce(&mut Self)) {
        let before = self.conditions(now);
        let (old_day, moment, game_time) = (before.day(), before.moment(), before.game_time_elapsed());
        change(self);
        let day = self.state.day(&self.world.rules);
        if day != old_day {
            self.state.clock.set_reading(now, day, moment, game_time);
        }
        self.note_sudden_change();
    }
}
