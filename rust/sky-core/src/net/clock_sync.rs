//! A client's estimate of the server's `now`.
//!
//! A round trip brackets the offset between the clocks: the server read its own after the ping left
//! and before the reply came. The fastest leg out and the fastest leg back need not belong to the
//! same trip, so the middle of the tightest bracket over a minute beats any single trip's.

use std::collections::VecDeque;

use crate::base::time::Nanos;

/// Longer would tighten the bracket, but let the clocks drift apart within it.
const WINDOW: Nanos = Nanos::from_millis(60_000);
/// Kept however old, so that one slow trip after a stall does not stand alone.
const LEAST_TRIPS: usize = 16;
const MOST_TRIPS: usize = 128;
/// An error past this is corrected in one step, rather than by running fast or slow.
pub(super) const SNAP_ERROR: Nanos = Nanos::SECOND;
/// Brackets that miss each other by this much mean that one of the clocks has stepped.
const LEAST_CLOCK_STEP: Nanos = Nanos::from_millis(100);
/// The share of the error that is corrected in a second.
const CLOSING_RATE_PER_SECOND: f64 = 1.0;
/// While it corrects an error, the clock runs at most this share faster or slower than real time.
const MOST_SLEW: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
struct Trip {
    at: Nanos,
    least_offset: Nanos,
    most_offset: Nanos,
}

#[derive(Debug)]
pub(super) struct ClockSync {
    trips: VecDeque<Trip>,
    /// The best estimate of the server's clock minus ours.
    target: Option<Nanos>,
    /// The difference that is in use, which moves toward `target`.
    offset: Nanos,
    local: Nanos,
}

impl ClockSync {
    /// Until a trip is in, `now` runs on from here.
    pub fn new(local: Nanos, now: Nanos) -> Self {
        Self { trips: VecDeque::new(), target: None, offset: now - local, local }
    }

    pub fn now(&self) -> Nanos {
        self.local + self.offset
    }

    /// Where the server's clock is thought to be, however far `now` has yet to go to meet it.
    pub fn estimate(&self) -> Option<Nanos> {
        self.target.map(|offset| self.local + offset)
    }

    pub fn forget_trips(&mut self) {
        self.trips.clear();
        self.target = None;
    }

    pub fn add_trip(&mut self, sent: Nanos, server_read: Nanos) {
        let trip = Trip { at: self.local, least_offset: server_read - self.local, most_offset: server_read - sent };
        self.trips.retain(|old| {
            old.least_offset < trip.most_offset + LEAST_CLOCK_STEP
                && trip.least_offset < old.most_offset + LEAST_CLOCK_STEP
        });
        self.trips.push_back(trip);
        while self.trips.len() > MOST_TRIPS || self.trips.len() > LEAST_TRIPS && self.trips[0].at + WINDOW < trip.at {
            self.trips.pop_front();
        }
        let tightest =
            |(least, most): (Nanos, Nanos), trip: &Trip| (least.max(trip.least_offset), most.min(trip.most_offset));
        let (least, most) = self.trips.iter().fold((trip.least_offset, trip.most_offset), tightest);
        self.target = Some(Nanos((least + most).0 / 2));
    }

    /// Moves to a later `local` time. With `follow`, it closes on the estimate by changing pace.
    pub fn advance(&mut self, local: Nanos, follow: bool) {
        let passed = (local - self.local).max(Nanos::ZERO);
        self.local += passed;
        if let Some(target) = self.target.filter(|&target| follow && target != self.offset) {
            let (error, seconds) = ((target - self.offset).seconds(), passed.seconds());
            let step =
                (error * (CLOSING_RATE_PER_SECOND * seconds).min(1.0)).clamp(-MOST_SLEW * seconds, MOST_SLEW * seconds);
            self.offset += Nanos::from_seconds(step);
        }
    }

    pub fn is_far_off(&self) -> bool {
        self.target.is_some_and(|target| (target - self.offset).0.abs() > SNAP_ERROR.0)
    }

    pub fn snap(&mut self) {
        self.offset = self.target.unwrap_or(self.offset);
    }

    /// Steps forward to `now` if that is later. Any overshoot is then corrected like another error.
    pub fn reach(&mut self, now: Nanos) {
        self.offset = self.offset.max(now - self.local);
    }
}
