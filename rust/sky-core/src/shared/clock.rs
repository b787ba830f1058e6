//! Simulation time as a straight line through one anchor.

use serde::{Deserialize, Serialize};

use crate::base::time::{Nanos, Speed};

/// Turns `now`, the authority's real time, into elapsed simulation time and the day clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub(crate) anchor_now: Nanos,
    pub(crate) anchor_elapsed: Nanos,
    pub(crate) speed: Speed,
    pub(crate) paused: bool,
    /// The day clock minus elapsed time. A jump changes only this, so it does not move the weather.
    pub(crate) day_offset: Nanos,
    /// Added to elapsed time, it gives the game time that schedules count. It is 0 until the day's length changes,
    /// and then keeps that time from jumping.
    pub(crate) game_time_offset: Nanos,
}

impl Clock {
    pub(crate) fn starting(now: Nanos, day_offset: Nanos) -> Self {
        Self {
            anchor_now: now,
            anchor_elapsed: Nanos::ZERO,
            speed: Speed::NORMAL,
            paused: false,
            day_offset,
            game_time_offset: Nanos::ZERO,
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

    pub(crate) fn set_day_clock(&mut self, now: Nanos, day_clock: Nanos) {
        self.day_offset = day_clock - self.elapsed(now);
    }
}
