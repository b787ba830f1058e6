//! Work that takes many milliseconds, in steps, for a browser that has no thread to give it to.
//!
//! Such work is an `async fn` that awaits `pause` at least every few milliseconds. It waits for nothing, so it needs no
//! runtime: each poll is one step.

use std::fmt;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::task::{Context, Poll, Waker};

/// The steps that are left of some work.
pub type Work<T> = Pin<Box<dyn Future<Output = T> + Send>>;

/// Ends a step.
pub(crate) async fn pause() {
    let mut has_paused = false;
    poll_fn(|context| {
        if has_paused {
            return Poll::Ready(());
        }
        has_paused = true;
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

fn take_step<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Poll<T> {
    work.poll(&mut Context::from_waker(Waker::noop()))
}

/// Takes all the steps now.
pub fn complete<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(value) = take_step(work.as_mut()) {
            return value;
        }
    }
}

/// A value that is worked out once, by whichever threads take its steps.
pub struct Gradual<T> {
    value: OnceLock<T>,
    work: Mutex<Work<T>>,
}

impl<T> Gradual<T> {
    /// Takes no step yet.
    pub fn new(work: Work<T>) -> Self {
        Self { value: OnceLock::new(), work: Mutex::new(work) }
    }

    /// The value, if its last step has been taken.
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// Takes a step if any is left, and returns the value if there is one now.
    #[inline]
    pub fn step(&self) -> Option<&T> {
        self.get().or_else(|| self.step_alone())
    }

    fn step_alone(&self) -> Option<&T> {
        let mut work = self.work.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have finished it meanwhile.
        if self.get().is_none()
            && let Poll::Ready(value) = take_step(work.as_mut())
        {
            return Some(self.value.get_or_init(|| value));
        }
        self.get()
    }

    /// Takes the steps that are left.
    #[inline]
    pub fn finish(&self) -> &T {
        loop {
            if let Some(value) = self.step() {
                return value;
            }
        }
    }
}

impl<T> fmt::Debug for Gradual<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Gradual").field("is_finished", &self.get().is_some()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counting_to(last: u32) -> Gradual<u32> {
        Gradual::new(Box::pin(async move {
            let mut count = 0;
            while count < last {
                count += 1;
                pause().await;
            }
            count
        }))
    }

    #[test]
    fn each_step_runs_to_the_next_pause() {
        let three = counting_to(3);
        assert_eq!(three.get(), None);
        assert_eq!([(); 5].map(|()| three.step()), [None, None, None, Some(&3), Some(&3)]);
    }

    #[test]
    fn threads_that_share_the_steps_all_get_the_value() {
        let many = counting_to(10_000);
        let found = std::thread::scope(|scope| [(); 4].map(|()| scope.spawn(|| *many.finish())).map(|it| it.join()));
        assert_eq!(found.map(Result::unwrap), [10_000; 4]);
    }
}
