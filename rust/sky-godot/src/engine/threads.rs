//! Which thread may do what. Any may read or command a sky; the main one brings the scene up to date.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};

use godot::prelude::*;

static MAIN_THREAD: AtomicUsize = AtomicUsize::new(0);

/// Call it on the main thread, as the library is loaded.
pub fn note_main_thread() {
    MAIN_THREAD.store(thread_address(), Relaxed);
}

pub fn is_main_thread() -> bool {
    thread_address() == MAIN_THREAD.load(Relaxed)
}

/// Tells threads apart more cheaply than their ids do.
#[inline]
pub(super) fn thread_address() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

/// Whether this thread may change `node` and emit its signals. Out of the tree, any thread may.
pub fn may_touch(node: &Node) -> bool {
    is_main_thread() || !node.is_inside_tree()
}

/// A node that any thread may know of. Only one that [`may_touch`] it may change it.
pub struct SharedNode(pub Gd<Node>);

// SAFETY: a handle to an engine class is an address and an id, and no shared use of it changes either.
unsafe impl Send for SharedNode {}
// SAFETY: as above.
unsafe impl Sync for SharedNode {}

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
