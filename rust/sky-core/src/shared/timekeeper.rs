//! Which clock a sky follows: the game's own frames while it plays alone, and real time once others share it.

use crate::base::time::Nanos;
use crate::shared::state::State;

/// A frame of real time that is longer than this is a stall.
const LONGEST_FRAME: Nanos = Nanos::SECOND;
/// An engine shortens its delta when it falls behind, so one this long may be too short.
const LONGEST_TRUSTED_DELTA_SECONDS: f64 = 0.1;

/// Keeps the `now` that an [`Authority`](crate::Authority) is given.
#[derive(Debug, Default)]
pub struct Timekeeper {
    now: Nanos,
    /// The last reading of this machine's monotonic clock. `None` while the sky is not on real time.
    monotonic: Option<Nanos>,
    simulated_this_frame: Nanos,
    simulated_last_frame: Nanos,
}

impl Timekeeper {
    /// The time that has passed for this sky, or on a client the server's time.
    pub fn now(&self) -> Nanos {
        self.now
    }

    /// The monotonic clock as it was last read, or 0 while the sky is not on real time.
    pub fn monotonic(&self) -> Nanos {
        self.monotonic.unwrap_or_default()
    }

    /// The elapsed time that ran in the last frame: none while paused, and without skips.
    pub fn simulated_last_frame(&self) -> Nanos {
        self.simulated_last_frame
    }

    /// Whether neither a paused game nor a time scale can hold the sky up. It `is_shared` while it has peers.
    pub fn is_on_real_time(state: &State, is_shared: bool) -> bool {
        is_shared || state.follows_unix()
    }

    /// Moves on by `game_delta`, or on real time by as much as the `monotonic` clock has moved. Returns that span.
    pub fn advance(
        &mut self,
        state: &State,
        is_shared: bool,
        game_delta: Nanos,
        monotonic: impl FnOnce() -> Nanos,
    ) -> Nanos {
        let last = self.monotonic;
        self.monotonic = Self::is_on_real_time(state, is_shared).then(monotonic);
        let passed = match self.monotonic {
            Some(reading) => reading - last.unwrap_or(reading),
            None => game_delta,
        };
        self.simulated_this_frame += state.clock().pace().scale(passed);
        self.now += passed;
        passed
    }

    /// Ends a frame for which [`Timekeeper::advance`] returned `passed`. Returns the real seconds by which a
    /// display is to move on: `real_seconds`, or after a stall all of `passed`, so that its easing catches up.
    pub fn end_frame(&mut self, passed: Nanos, real_seconds: f32) -> f32 {
        self.simulated_last_frame = std::mem::take(&mut self.simulated_this_frame);
        if self.monotonic.is_some() && passed > LONGEST_FRAME { passed.seconds() as f32 } else { real_seconds }
    }

    /// Takes a client's estimate of its server's time.
    pub fn follow_server(&mut self, now: Nanos) {
        self.now = now;
    }
}

/// Measures an engine's frames in real seconds, whatever its time scale and frame rate.
///
/// The engine's own delta is used where it can be trusted, so that a game which records at a fixed
/// frame rate gets the seconds of its recording. Otherwise the monotonic clock is.
#[derive(Debug, Default)]
pub struct FrameTimer {
    last: Option<LastFrame>,
}

#[derive(Clone, Copy, Debug)]
struct LastFrame {
    monotonic: Nanos,
    time_scale: f64,
}

impl FrameTimer {
    /// `delta` is the engine's, which `time_scale` has multiplied unless that was changed within the frame.
    pub fn real_seconds(&mut self, delta: f64, time_scale: f64, monotonic: Nanos) -> f32 {
        let unscaled = delta / time_scale;
        match self.last.replace(LastFrame { monotonic, time_scale }) {
            Some(last) if last.time_scale == time_scale && unscaled < LONGEST_TRUSTED_DELTA_SECONDS => unscaled as f32,
            Some(last) => (monotonic - last.monotonic).seconds() as f32,
            None => 0.0,
        }
    }
}
