//! What has work in every frame. It is done on the main thread, after the game's own, paused or not.

use std::sync::Arc;

use godot::prelude::*;

use super::roster::Roster;
use crate::engine::lock::Lock;

pub trait FrameTask {
    fn run(&mut self);
}

static TASKS: Lock<Roster<Lock<dyn FrameTask>>> = Lock::new(Roster::new());

pub fn add(owner: InstanceId, task: Arc<Lock<dyn FrameTask>>) {
    TASKS.lock().insert(owner, task);
}

pub fn remove(owner: InstanceId) {
    TASKS.lock().remove(owner);
}

pub(super) fn run_all() {
    let tasks = TASKS.lock().list();
    tasks.iter().for_each(|task| task.lock().run());
}
