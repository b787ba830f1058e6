//! Helpers that have work in every frame. It is done on the main thread, after the game's own, paused or not.

use std::sync::Arc;

use godot::prelude::*;

use super::roster::Roster;
use crate::engine::lock::Lock;

pub trait FrameTask {
    fn run(&mut self);
}

static TASKS: Lock<Roster<Lock<dyn FrameTask>>> = Lock::new(Roster::new());

pub fn add(node: InstanceId, task: Arc<Lock<dyn FrameTask>>) {
    TASKS.lock().insert(node, task);
}

pub fn remove(node: InstanceId) {
    TASKS.lock().remove(node);
}

pub(super) fn run_all() {
    let tasks = TASKS.lock().list();
    tasks.iter().for_each(|task| task.lock().run());
}
