//! A client's fetching of an update that is too large for one message.
//!
//! It asks for each part when it has the one before, so a transport never has to queue much.

use super::wire::{Fetch, MAX_UPDATE_BYTES, Part, Update};
use crate::base::time::Nanos;

const ASK_AGAIN_AFTER: Nanos = Nanos::from_millis(500);
/// With no new part for this long, the server may have dropped its copy.
pub(super) const STALLED_AFTER: Nanos = Nanos::from_millis(8000);

#[derive(Debug)]
pub(super) struct Download {
    id: u64,
    bytes: Vec<u8>,
    ask_at: Nanos,
    progressed_at: Nanos,
}

/// What came of a part.
pub(super) enum Progress {
    Unfinished,
    Finished(Update),
    Damaged,
}

impl Download {
    pub fn new(id: u64, local: Nanos) -> Self {
        Self { id, bytes: Vec::new(), ask_at: local, progressed_at: local }
    }

    pub fn is_stalled(&self, local: Nanos) -> bool {
        local >= self.progressed_at + STALLED_AFTER
    }

    /// The request to send now, for the first time or again.
    pub fn due(&mut self, session: u32, local: Nanos) -> Option<Fetch> {
        if local < self.ask_at {
            return None;
        }
        self.ask_at = local + ASK_AGAIN_AFTER;
        Some(Fetch { session, download: self.id, offset: self.bytes.len() as u32 })
    }

    pub fn add(&mut self, local: Nanos, part: &Part) -> Progress {
        // A part that waited out a freeze of this machine says nothing of whether the server still has the rest.
        if part.download != self.id || part.offset as usize != self.bytes.len() || self.is_stalled(local) {
            return Progress::Unfinished;
        }
        if part.bytes.is_empty() || self.bytes.len() + part.bytes.len() > MAX_UPDATE_BYTES {
            return Progress::Damaged;
        }
        self.bytes.extend(&part.bytes);
        self.ask_at = local;
        self.progressed_at = local;
        if !part.is_last {
            return Progress::Unfinished;
        }
        Update::from_body(&self.bytes).map_or(Progress::Damaged, Progress::Finished)
    }
}
