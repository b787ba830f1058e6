//! A client's commands, from when they are given until they are answered.

use std::collections::VecDeque;

use crate::command::Command;
use crate::time::Nanos;

/// How far the newest order may run ahead of the oldest that waits. The server remembers as many answers.
pub(super) const MOST_UNANSWERED: u64 = 32;
const RESEND_AFTER: Nanos = Nanos::from_millis(700);
pub(super) const GIVE_UP_AFTER: Nanos = Nanos::from_millis(8000);

#[derive(Debug)]
struct Waiting {
    id: u64,
    command: Command,
    given_at: Nanos,
    sent_at: Option<Nanos>,
}

#[derive(Debug, Default)]
pub(super) struct Outbox {
    waiting: VecDeque<Waiting>,
    last_id: u64,
}

impl Outbox {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Returns whether there was room.
    pub fn add(&mut self, local: Nanos, command: Command) -> bool {
        let has_room = self.waiting.front().is_none_or(|oldest| self.last_id - oldest.id + 1 < MOST_UNANSWERED);
        if has_room {
            self.last_id += 1;
            self.waiting.push_back(Waiting { id: self.last_id, command, given_at: local, sent_at: None });
        }
        has_room
    }

    /// The orders to send now, for the first time or again.
    pub fn due(&mut self, local: Nanos) -> impl Iterator<Item = (u64, Command)> {
        let due =
            self.waiting.iter_mut().filter(move |order| order.sent_at.is_none_or(|at| local >= at + RESEND_AFTER));
        due.map(move |order| {
            order.sent_at = Some(local);
            (order.id, order.command.clone())
        })
    }

    /// Returns whether the order was still waiting.
    pub fn settle(&mut self, id: u64) -> bool {
        self.drop_where(|order| order.id == id) > 0
    }

    /// Returns how many have waited too long.
    pub fn expire(&mut self, local: Nanos) -> usize {
        self.drop_where(|order| local >= order.given_at + GIVE_UP_AFTER)
    }

    /// Drops the orders that went to a session which has ended, since a new one would carry them
    /// out a second time. Returns how many.
    pub fn abandon_sent(&mut self) -> usize {
        self.drop_where(|order| order.sent_at.is_some())
    }

    fn drop_where(&mut self, gone: impl Fn(&Waiting) -> bool) -> usize {
        let before = self.waiting.len();
        self.waiting.retain(|order| !gone(order));
        before - self.waiting.len()
    }
}
