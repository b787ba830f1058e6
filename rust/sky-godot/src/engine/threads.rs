//! Which thread may do what. Any may read or command a sky; the main one brings the scene up to date.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

pub use godot::init::is_main_thread;
use godot::prelude::*;

/// Whether this thread may change `node` and emit its signals. Out of the tree, any thread may.
pub fn may_touch(node: &Node) -> bool {
    is_main_thread() || !node.is_inside_tree()
}

/// Work that the main thread does once, when it next runs deferred calls, however often it is asked for.
pub struct Deferred {
    work: fn(),
    is_queued: AtomicBool,
}

impl Deferred {
    pub const fn new(work: fn()) -> Self {
        Self { work, is_queued: AtomicBool::new(false) }
    }

    pub fn request(&'static self) {
        if self.is_queued.swap(true, SeqCst) {
            return;
        }
        let run = |_: &[&Variant]| {
            self.is_queued.store(false, SeqCst);
            (self.work)();
        };
        #[cfg(feature = "threads")]
        let callable = Callable::from_sync_fn("sky_director_deferred", run);
        #[cfg(not(feature = "threads"))]
        let callable = Callable::from_fn("sky_director_deferred", run);
        callable.call_deferred(&[]);
    }
}
