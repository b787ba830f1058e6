//! Keeps a node alive until the game's code that it is running has returned.
//!
//! A handler may free the whole level. Godot would then go on using the freed node that was emitting.

use std::cell::RefCell;

use godot::prelude::*;

thread_local! {
    static RUNNING_GAME_CODE: RefCell<Vec<InstanceId>> = const { RefCell::new(Vec::new()) };
}

/// While this exists, [`postpone_free`] keeps the node.
pub struct KeptAlive;

impl KeptAlive {
    pub fn new(node: InstanceId) -> Self {
        RUNNING_GAME_CODE.with_borrow_mut(|nodes| nodes.push(node));
        Self
    }
}

impl Drop for KeptAlive {
    fn drop(&mut self) {
        RUNNING_GAME_CODE.with_borrow_mut(Vec::pop);
    }
}

/// Call it as `node` is being freed. If it is [`KeptAlive`], it still leaves its parent and loses its
/// children, but is itself freed at the end of the frame. Returns whether that is so.
pub fn postpone_free(node: &mut Gd<Node>) -> bool {
    let id = node.instance_id();
    let is_kept = RUNNING_GAME_CODE.with_borrow(|nodes| nodes.contains(&id));
    if is_kept {
        node.cancel_free();
        node.queue_free();
    }
    is_kept
}
