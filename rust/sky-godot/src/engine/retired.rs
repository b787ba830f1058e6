//! Keeps each `Sky` that is given up or handed to the game alive until a frame has been drawn.
//!
//! Godot 4.6 leaves a sky that was changed and freed within one frame on its list of skies to
//! update, and then writes to the freed memory.

use godot::classes::Sky;
use godot::prelude::*;

use super::lock::Lock;

const FRAMES_KEPT: u8 = 3;

struct Retired {
    _sky: Gd<Sky>,
    age_in_frames: u8,
}

/// `None` while no more frames will be drawn.
static RETIRED: Lock<Option<Vec<Retired>>> = Lock::new(None);

pub fn retire(sky: Gd<Sky>) {
    if let Some(retired) = &mut *RETIRED.lock() {
        retired.push(Retired { _sky: sky, age_in_frames: 0 });
    }
}

pub fn count_frame() {
    RETIRED.lock().get_or_insert_default().retain_mut(|retired| {
        retired.age_in_frames += 1;
        retired.age_in_frames <= FRAMES_KEPT
    });
}

pub fn start() {
    RETIRED.lock().get_or_insert_default();
}

pub fn stop() {
    *RETIRED.lock() = None;
}
