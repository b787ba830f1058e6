//! Helpers that look now and then for changes that Godot does not announce. A frame runs only a few of them.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};
use std::sync::Arc;

use godot::prelude::*;

use crate::engine::lock::Lock;

const TASKS_PER_FRAME: usize = 4;
const SECONDS_BETWEEN_ROUNDS: f32 = 0.25;

pub trait OccasionalTask {
    fn look_for_changes(&mut self);
}

struct Rota {
    tasks: BTreeMap<InstanceId, Arc<Lock<dyn OccasionalTask>>>,
    /// `None` between rounds.
    last_run: Option<InstanceId>,
    seconds_to_wait: f32,
}

static ROTA: Lock<Rota> = Lock::new(Rota { tasks: BTreeMap::new(), last_run: None, seconds_to_wait: 0.0 });

pub fn add(node: InstanceId, task: Arc<Lock<dyn OccasionalTask>>) {
    ROTA.lock().tasks.insert(node, task);
}

pub fn remove(node: InstanceId) {
    ROTA.lock().tasks.remove(&node);
}

pub(super) fn run_some(real_seconds: f32) {
    ROTA.lock().seconds_to_wait -= real_seconds;
    for task in std::iter::from_fn(next).take(TASKS_PER_FRAME) {
        task.lock().look_for_changes();
    }
}

fn next() -> Option<Arc<Lock<dyn OccasionalTask>>> {
    let mut rota = ROTA.lock();
    if rota.seconds_to_wait > 0.0 {
        return None;
    }
    let next = rota.tasks.range((rota.last_run.map_or(Unbounded, Excluded), Unbounded)).next();
    let (node, task) = next.map(|(&node, task)| (node, task.clone())).unzip();
    rota.last_run = node;
    if node.is_none() {
        rota.seconds_to_wait = SECONDS_BETWEEN_ROUNDS;
    }
    task
}
