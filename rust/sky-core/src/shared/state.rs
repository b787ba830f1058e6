//! All that commands can change.

use serde::{Deserialize, Serialize};

use crate::base::day::Day;
use crate::base::time::{Moment, Nanos, Speed};
use crate::model::astronomy::Site;
use crate::shared::clock::{Clock, ClockSetting};
#[cfg(feature = "display")]
use crate::shared::command::Command;
use crate::shared::command::is_day_length;
use crate::shared::weather::{Journal, ScriptedStrikes};
use crate::world::Rules;

/// With the world's [`Rules`] and a clock reading, this gives the time and every area's weather.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub(crate) seed: i64,
    pub(crate) clock: Clock,
    /// Replaces the world's day length.
    pub(crate) day_length: Option<Nanos>,
    pub(crate) site: Site,
    pub(crate) journal: Journal,
    pub(crate) scripted_strikes: ScriptedStrikes,
    /// Whether the date and the time are to be the real ones. The day then lasts 24 hours.
    pub(crate) real_time: bool,
    /// Whether the clock follows system time, as it does in real time or an anchored world until a command moves it.
    pub(crate) follows_unix: bool,
    /// Counts the saves that have been loaded, after each of which schedules start afresh.
    pub(crate) loads: u32,
    /// Counts the `/gm reset` commands, so that schedules can tell one from a jump.
    pub(crate) resets: u32,
    /// Counts the changes that a display shows at once, without easing.
    pub(crate) sudden_changes: u32,
}

impl State {
    /// A world's first moment, at `now`.
    pub(crate) fn new(rules: &Rules, now: Nanos) -> Self {
        Self {
            seed: 0,
            clock: Clock::starting(now, rules.day, Moment { day: 0, time: rules.starts_at }),
            day_length: None,
            site: Site::default(),
            journal: Journal::default(),
            scripted_strikes: ScriptedStrikes::default(),
            real_time: false,
            follows_unix: rules.unix_anchor.is_some(),
            loads: 0,
            resets: 0,
            sudden_changes: 0,
        }
    }

    /// Whether a state from a save or a peer is one that commands could have led to under these rules.
    pub(crate) fn fits(&self, rules: &Rules) -> bool {
        let clock = &self.clock;
        clock.anchor_now.is_sane()
            && clock.anchor_elapsed.0.unsigned_abs() <= Nanos::LIMIT.0.unsigned_abs()
            && clock.speed <= Speed::FASTEST
            && self.day_length.is_none_or(is_day_length)
            && self.clock_setting(rules).is_sane()
            && Day::REAL.is_sane(clock.game_time_lag)
            && self.journal.fits(rules)
            && self.scripted_strikes.fits()
    }

    /// The world's day, unless a command has replaced its length or asked for real time.
    pub(crate) fn day(&self, rules: &Rules) -> Day {
        if self.real_time {
            Day::REAL
        } else {
            Day { length: self.day_length.unwrap_or(rules.day.length), ..rules.day }
        }
    }

    pub(crate) fn clock_setting(&self, rules: &Rules) -> ClockSetting {
        ClockSetting { day_offset: self.clock.day_offset, day: self.day(rules), site: self.site }
    }

    /// The Unix time at which elapsed time is 0, if the clock can follow system time.
    pub(crate) fn unix_anchor(&self, rules: &Rules) -> Option<Nanos> {
        rules.unix_anchor.or(self.real_time.then_some(Nanos::ZERO))
    }

    /// Whether `command` sets a value to what it is already.
    #[cfg(feature = "display")]
    pub fn already_has(&self, command: &Command) -> bool {
        match *command {
            Command::Pause => self.clock.paused,
            Command::Run(None) => !self.clock.paused,
            Command::SetSpeed(speed) => speed == self.clock.speed,
            Command::SetDayLength(length) => length == self.day_length,
            Command::SetSeed(seed) => seed == self.seed,
            Command::SetSite { latitude_deg, longitude_deg, date } => {
                self.site.with(latitude_deg, longitude_deg, date) == self.site
            }
            Command::SetUtcOffset(offset) => offset == self.site.utc_offset,
            Command::SetRealTime(is_on) => is_on == self.real_time,
            Command::Run(Some(_))
            | Command::JumpToUnixTime(_)
            | Command::JumpToTime(_)
            | Command::JumpToPhase(_)
            | Command::JumpToDate { .. }
            | Command::JumpDays(_)
            | Command::JumpToSeason(_)
            | Command::Skip(_)
            | Command::SkipGameTime(_)
            | Command::SkipTo(_)
            | Command::Force { .. }
            | Command::Release { .. }
            | Command::Strike(_)
            | Command::Reset
            | Command::Status
            | Command::Help => false,
        }
    }

    /// Whether the clock follows system time. In real time, or in a world with `clock.unixAnchor`, it does, until a command moves it.
    pub fn follows_unix(&self) -> bool {
        self.follows_unix
    }

    /// Whether [`Command::SetRealTime`](crate::Command::SetRealTime) is on, even if a jump has since moved the clock.
    pub fn is_real_time(&self) -> bool {
        self.real_time
    }

    /// The number from which automatic weather, gusts and lightning are drawn.
    pub fn seed(&self) -> i64 {
        self.seed
    }

    /// The place on the planet, and the date of day 0.
    pub fn site(&self) -> &Site {
        &self.site
    }

    /// The speed, the pause and the elapsed time.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// The day length that replaces the world's, if there is one.
    pub fn day_length(&self) -> Option<Nanos> {
        self.day_length
    }
}
