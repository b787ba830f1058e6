//! A client's commands, from when they are given until they are answered.
//!
//! One order is out at a time, so no loss or delay can reorder commands. Those given meanwhile wait
//! in a queue, are merged there, and leave together in the next order.

use std::collections::VecDeque;

use super::wire::{MAX_ORDERED_BYTES, Order, encoded_size};
use crate::base::time::Nanos;
use crate::shared::command::Command;

/// The most commands that may wait, counted after merging.
pub(super) const MOST_QUEUED: usize = 512;
const RESEND_AFTER: Nanos = Nanos::from_millis(300);
const GIVE_UP_AFTER: Nanos = Nanos::from_millis(8000);

#[derive(Debug)]
struct Waiting {
    command: Command,
    /// How many of the game's commands it stands for, each of which is owed its answer.
    count: usize,
    /// When the last of those was given.
    given_at: Nanos,
}

#[derive(Debug, Default)]
pub(super) struct Outbox {
    queued: VecDeque<Waiting>,
    /// The commands of the order that is out, if one is.
    sent: Vec<Waiting>,
    order_id: u64,
    resend_at: Nanos,
}

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.queued.is_empty() && self.sent.is_empty()
    }

    /// Returns whether there was room.
    pub fn add(&mut self, local: Nanos, command: Command) -> bool {
        let before = self.queued.len();
        let mut place = before;
        self.queued.push_back(Waiting { command, count: 1, given_at: local });
        while let Some((earlier, command)) = self.find_merge(place) {
            let later = self.queued.remove(place).expect("it is in the queue");
            self.queued[earlier] = Waiting { command, count: self.queued[earlier].count + later.count, ..later };
            place = earlier;
        }
        let has_room = before < MOST_QUEUED || place < before;
        if !has_room {
            self.queued.pop_back();
        }
        has_room
    }

    /// The earlier command that the one at `place` can move up to and merge with, and what the two make.
    fn find_merge(&self, place: usize) -> Option<(usize, Command)> {
        let later = &self.queued[place].command;
        for (index, earlier) in self.queued.range(..place).enumerate().rev() {
            if let Some(merged) = earlier.command.merged_with(later) {
                return Some((index, merged));
            }
            if !earlier.command.commutes_with(later) {
                break;
            }
        }
        None
    }

    /// The order to send now, for the first time or again.
    pub fn due(&mut self, session: u32, local: Nanos) -> Option<Order> {
        if self.is_empty() || !self.sent.is_empty() && local < self.resend_at {
            return None;
        }
        if self.sent.is_empty() {
            let mut bytes = 0;
            let fitting = self.queued.iter().take_while(|waiting| {
                bytes += encoded_size(&waiting.command);
                bytes <= MAX_ORDERED_BYTES
            });
            let count = fitting.count();
            self.sent.extend(self.queued.drain(..count));
            self.order_id += 1;
        }
        self.resend_at = local + RESEND_AFTER;
        let commands = self.sent.iter().map(|waiting| waiting.command.clone()).collect();
        Some(Order { session, id: self.order_id, commands })
    }

    /// Ends an order whose first `answered` commands the server has dealt with, and queues the rest
    /// again. Returns how many answers each of the first is owed: none if that order is not out.
    pub fn settle(&mut self, order_id: u64, answered: usize) -> Vec<usize> {
        if order_id != self.order_id {
            return Vec::new();
        }
        for waiting in self.sent.drain(answered.min(self.sent.len())..).rev() {
            self.queued.push_front(waiting);
        }
        self.sent.drain(..).map(|waiting| waiting.count).collect()
    }

    /// Returns how many have waited too long.
    pub fn expire(&mut self, local: Nanos) -> usize {
        let is_late = |waiting: &Waiting| local >= waiting.given_at + GIVE_UP_AFTER;
        let queued: usize = self.queued.iter().filter(|waiting| is_late(waiting)).map(|waiting| waiting.count).sum();
        self.queued.retain(|waiting| !is_late(waiting));
        queued + if self.sent.iter().all(is_late) { self.abandon_sent() } else { 0 }
    }

    /// Drops the order that is out, as when its session has ended, since a new one would carry it
    /// out a second time. Returns how many commands it stood for.
    pub fn abandon_sent(&mut self) -> usize {
        self.sent.drain(..).map(|waiting| waiting.count).sum()
    }
}
