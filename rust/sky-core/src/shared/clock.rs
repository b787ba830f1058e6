//! Simulation time as a straight line through one anchor.

use serde::{Deserialize, Serialize};

use crate::base::day::Day;
use crate::base::time::{Moment, Nanos, Speed};
use crate::model::astronomy::Site;

/// Turns `now`, the authority's real time, into elapsed simulation time and the day clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub(crate) anchor_now: Nanos,
    pub(crate) anchor_elapsed: Nanos,
    pub(crate) speed: Speed,
    pub(crate) paused: bool,
    /// The day clock minus elapsed time. A jump changes only this, so it does not move the weather.
    pub(crate) day_offset: Nanos,
    /// How far the date and time are ahead of the game time that schedules count, in game nanoseconds. A jump moves
    /// it along with them, so that game time neither jumps nor falls out of step with a short night.
    pub(crate) game_time_lag: Nanos,
}

impl Clock {
    /// It reads `start` at `now`, when no time has elapsed.
    pub(crate) fn starting(now: Nanos, day: Day, start: Moment) -> Self {
        Self {
            anchor_now: now,
            anchor_elapsed: Nanos::ZERO,
            speed: Speed::NORMAL,
            paused: false,
            day_offset: day.day_clock_at(start),
            game_time_lag: Nanos(start.game_nanos()),
        }
    }

    /// The simulation time that has run by `now`, skips included. It stands still while paused, and jumps do not move
    /// it.
    pub fn elapsed(&self, now: Nanos) -> Nanos {
        // A replica's estimate of `now` can trail an anchor that was set a moment ago.
        if self.paused || now < self.anchor_now {
            return self.anchor_elapsed;
        }
        (self.anchor_elapsed + self.speed.scale((now - self.anchor_now).min(Nanos::LIMIT))).min(Nanos::LIMIT)
    }

    /// The first `now` at which elapsed time is `elapsed` or more. `None` while it stands still.
    pub(crate) fn reaches(&self, elapsed: Nanos) -> Option<Nanos> {
        self.speed.time_for(elapsed - self.anchor_elapsed).filter(|_| !self.paused).map(|wait| self.anchor_now + wait)
    }

    /// The speed at which the clock runs, or would run if it were not paused.
    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// The speed at which it is running: none while paused.
    pub fn pace(&self) -> Speed {
        if self.paused { Speed::STOPPED } else { self.speed }
    }

    /// Whether a command has paused it. A speed of 0 does not count.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub(crate) fn set_pace(&mut self, now: Nanos, speed: Speed, paused: bool) {
        *self = Self { anchor_now: now, anchor_elapsed: self.elapsed(now), speed, paused, ..*self };
    }

    pub(crate) fn skip(&mut self, span: Nanos) {
        self.anchor_elapsed += span;
    }

    /// Makes it read `moment` at `now`, with `game_time` on the count that schedules keep.
    pub(crate) fn set_reading(&mut self, now: Nanos, day: Day, moment: Moment, game_time: Moment) {
        self.day_offset = day.day_clock_at(moment) - self.elapsed(now);
        self.game_time_lag = Nanos(moment.game_nanos() - game_time.game_nanos());
    }
}

/// All that turns an elapsed time into a date, an hour and a season. A jump replaces it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClockSetting {
    pub day_offset: Nanos,
    pub day: Day,
    pub site: Site,
}

impl ClockSetting {
    pub fn moment_at(&self, elapsed: Nanos) -> Moment {
        self.day.moment_at(elapsed + self.day_offset)
    }

    /// Whether one from a save or a peer can be worked with.
    pub fn is_sane(&self) -> bool {
        (Day::SHORTEST..=Nanos::LIMIT).contains(&self.day.length)
            && self.day.night_share.is_valid()
            && self.day.is_sane(self.day_offset)
            && self.site.check().is_ok()
    }
}
