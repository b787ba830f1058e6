//! A mutex for state that holds Godot's objects, and that Godot may call back into.
//!
//! gdext's own cell will not do for that. It aborts the process if a node is freed while it is
//! borrowed, it panics when threads mix shared and mutable borrows, and it makes a system call each
//! time that a borrow ends.

use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::threads::thread_address;

const NOBODY: usize = 0;

/// A panic while it is held does not take it from later callers.
#[derive(Default)]
pub struct Lock<T: ?Sized> {
    holder: AtomicUsize,
    value: Mutex<T>,
}

// SAFETY: the mutex gives the value to one thread at a time. What keeps a value from being `Send` is
// Godot's handles, which the engine lets any thread hold. Calls through them keep to the engine's own
// rules by `threads::may_touch`.
unsafe impl<T: ?Sized> Send for Lock<T> {}
// SAFETY: as above.
unsafe impl<T: ?Sized> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self { holder: AtomicUsize::new(NOBODY), value: Mutex::new(value) }
    }
}

impl<T: ?Sized> Lock<T> {
    /// Run none of the game's code while it is held: a call back from there panics, where a mutex would hang.
    #[inline]
    pub fn lock(&self) -> Guard<'_, T> {
        self.lock_unless_held().expect("Sky Director was called from inside its own work")
    }

    /// Waits for other threads. `None` if this one holds it already.
    #[inline]
    pub fn lock_unless_held(&self) -> Option<Guard<'_, T>> {
        let thread = thread_address();
        if self.holder.load(Relaxed) == thread {
            return None;
        }
        let value = self.value.lock().unwrap_or_else(PoisonError::into_inner);
        self.holder.store(thread, Relaxed);
        Some(Guard { holder: &self.holder, value })
    }
}

pub struct Guard<'a, T: ?Sized> {
    holder: &'a AtomicUsize,
    value: MutexGuard<'a, T>,
}

impl<T: ?Sized> Deref for Guard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: ?Sized> DerefMut for Guard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.value
    }
}

impl<T: ?Sized> Drop for Guard<'_, T> {
    fn drop(&mut self) {
        self.holder.store(NOBODY, Relaxed);
    }
}
