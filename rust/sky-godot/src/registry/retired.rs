//! Keeps each `Sky` that is given up alive until a frame has been drawn.
//!
//! Godot 4.6 leaves a sky that was changed and freed within one frame on its list of skies to
//! update, and then writes to the freed memory.

use godot::classes::Sky;
use godot::prelude::*;

use crate::engine::lock::Lock;

const FRAMES_KEPT: u8 = 3;

/// Each with its age in frames. `None` while no more frames will be drawn.
static RETIRED: Lock<Option<Vec<(u8, Gd<Sky>)>>> = Lock::new(None);

pub fn retire(sky: Gd<Sky>) {
    if let Some(retired) = &mut *RETIRED.lock() {
        retired.push((0, sky));
    }
}

pub(super) fn count_frame() {
    RETIRED.lock().get_or_insert_default().retain_mut(|(age, _)| {
        *age += 1;
        *age <= FRAMES_KEPT
    });
}

pub(super) fn start() {
    RETIRED.lock().get_or_insert_default();
}

pub(super) fn stop() {
    *RETIRED.lock() = None;
}
