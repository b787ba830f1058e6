//! The server's copy of an update that a client is fetching in parts.
//!
//! The copy stands still, so a download ends however often the sky changes meanwhile.

use super::download::STALLED_AFTER;
use super::wire::{Fetch, PART_BYTES, Part, Update};
use crate::base::time::Nanos;

/// Requests that piled up while the server was busy get one part, not one each.
const LEAST_REPEAT_INTERVAL: Nanos = Nanos::from_millis(250);

#[derive(Debug, Default)]
pub(super) struct Upload {
    download: u64,
    bytes: Vec<u8>,
    last_sent: Option<SentPart>,
}

#[derive(Clone, Copy, Debug)]
struct SentPart {
    offset: u32,
    at: Nanos,
}

impl Upload {
    pub fn new(download: u64, update: &Update) -> Self {
        Self { download, bytes: update.to_body(), last_sent: None }
    }

    /// Whether `fetch` starts a later download than this.
    pub fn is_replaced_by(&self, fetch: &Fetch) -> bool {
        fetch.download > self.download && fetch.offset == 0
    }

    pub fn part(&mut self, now: Nanos, fetch: &Fetch) -> Option<Part> {
        let is_repeat = self.last_sent.is_some_and(|SentPart { offset, at }| {
            fetch.offset < offset || fetch.offset == offset && (at..at + LEAST_REPEAT_INTERVAL).contains(&now)
        });
        let rest = self.bytes.get(fetch.offset as usize..).unwrap_or_default();
        if fetch.download != self.download || is_repeat || rest.is_empty() {
            return None;
        }
        self.last_sent = Some(SentPart { offset: fetch.offset, at: now });
        Some(Part {
            session: fetch.session,
            download: fetch.download,
            offset: fetch.offset,
            is_last: rest.len() <= PART_BYTES,
            bytes: rest[..rest.len().min(PART_BYTES)].to_vec(),
        })
    }

    /// Frees the copy once the client has either finished with it or given up on it.
    pub fn free_if_idle(&mut self, now: Nanos) {
        if self.last_sent.is_some_and(|sent| now > sent.at + STALLED_AFTER) {
            self.bytes = Vec::new();
        }
    }
}
