//! A limit on how many messages may pass: a burst, and then a steady rate.

use crate::base::time::Nanos;

#[derive(Debug)]
pub(super) struct Allowance<const PER_SECOND: i128, const BURST: i128> {
    /// When a whole burst may pass again.
    refilled_at: Nanos,
}

impl<const PER_SECOND: i128, const BURST: i128> Allowance<PER_SECOND, BURST> {
    const COST: Nanos = Nanos(Nanos::SECOND.0 / PER_SECOND);

    pub fn new(now: Nanos) -> Self {
        Self { refilled_at: now }
    }

    pub fn has_room(&mut self, now: Nanos) -> bool {
        // A machine that was a client has had its `now` set by its server, perhaps back.
        let latest = now + Nanos(Self::COST.0 * BURST);
        self.refilled_at = self.refilled_at.clamp(now, latest);
        self.refilled_at + Self::COST <= latest
    }

    /// Counts a message for which there was room.
    pub fn spend(&mut self) {
        self.refilled_at += Self::COST;
    }
}
