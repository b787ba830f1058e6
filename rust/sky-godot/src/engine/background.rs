//! Slow work, kept out of the game's way: on a thread, or where there is none, a little in each frame.

use std::collections::VecDeque;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};

use sky_core::Nanos;

use super::lock::Lock;
use super::monotonic;

/// A frame gives the work a quarter of the game's own time, within these, so that a slow game still gets its clouds.
const LEAST_IN_A_FRAME: Nanos = Nanos::from_millis(5);
const MOST_IN_A_FRAME: Nanos = Nanos::from_millis(100);

/// Takes a step of some work, and returns whether the work is finished.
type Step = Box<dyn FnMut() -> bool + Send>;

struct Queue {
    steps: VecDeque<Step>,
    /// `None` if it left no steps.
    last_frame: Option<Frame>,
}

#[derive(Clone, Copy)]
struct Frame {
    ended_at: Nanos,
    games_time: Nanos,
}

static THREADS: Lock<Vec<JoinHandle<()>>> = Lock::new(Vec::new());
static QUEUE: Lock<Queue> = Lock::new(Queue { steps: VecDeque::new(), last_frame: None });
/// Spares each frame the lock.
static IS_ANY_QUEUED: AtomicBool = AtomicBool::new(false);

/// A browser's main thread must not wait for another, so the web counts as having none.
pub fn has_threads() -> bool {
    static CAN_START_ONE: LazyLock<bool> =
        LazyLock::new(|| thread::Builder::new().spawn(|| ()).is_ok_and(|thread| thread.join().is_ok()));
    !cfg!(target_family = "wasm") && *CAN_START_ONE
}

/// Has `step` called until it returns true.
pub fn run(mut step: impl FnMut() -> bool + Send + 'static) {
    if has_threads() {
        let mut threads = THREADS.lock();
        threads.retain(|thread| !thread.is_finished());
        threads.push(thread::spawn(move || while !step() {}));
    } else {
        QUEUE.lock().steps.push_back(Box::new(step));
        IS_ANY_QUEUED.store(true, Relaxed);
    }
}

/// Call it once in every frame.
pub fn take_steps() {
    if !IS_ANY_QUEUED.load(Relaxed) {
        return;
    }
    let (Queue { steps, last_frame }, now) = (&mut *QUEUE.lock(), monotonic());
    let last = last_frame.unwrap_or(Frame { ended_at: now, games_time: Nanos::ZERO });
    let games_time = now - last.ended_at;
    // By the shorter of two frames, so that one hitch is not made longer.
    let share = Nanos(games_time.min(last.games_time).0 / 4);
    let end = now + share.clamp(LEAST_IN_A_FRAME, MOST_IN_A_FRAME);
    while let Some(step) = steps.front_mut().filter(|_| monotonic() < end) {
        if step() {
            steps.pop_front();
        }
    }
    *last_frame = (!steps.is_empty()).then(|| Frame { ended_at: monotonic(), games_time });
    IS_ANY_QUEUED.store(!steps.is_empty(), Relaxed);
}

/// No thread may outlive the library's code.
pub fn wait_for_threads() {
    THREADS.lock().drain(..).for_each(|thread| _ = thread.join());
}
