//! Keeps a node alive until the game's code that it is running has returned.
//!
//! A handler may free the whole level. Godot would then go on using the freed node that was emitting.

use std::cell::RefCell;

use godot::prelude::*;

thread_local! {
    static KEPT: RefCell<Vec<Kept>> = const { RefCell::new(Vec::new()) };
}

struct Kept {
    node: InstanceId,
    is_freed: bool,
}

/// While this exists, [`postpone_free`] keeps the node.
pub struct KeptAlive {
    index: usize,
}

impl KeptAlive {
    pub fn new(node: InstanceId) -> Self {
        KEPT.with_borrow_mut(|kept| {
            kept.push(Kept { node, is_freed: false });
            Self { index: kept.len() - 1 }
        })
    }

    /// Whether the game has freed the node meanwhile.
    pub fn is_freed(&self) -> bool {
        KEPT.with_borrow(|kept| kept[self.index].is_freed)
    }
}

impl Drop for KeptAlive {
    fn drop(&mut self) {
        KEPT.with_borrow_mut(Vec::pop);
    }
}

/// Call it as `node` is being freed. If it is [`KeptAlive`], it still leaves its parent and loses its
/// children, but is itself freed at the end of the frame.
pub fn postpone_free(node: &mut Gd<Node>) {
    let id = node.instance_id();
    let is_kept = KEPT.with_borrow_mut(|kept| {
        kept.iter_mut().filter(|it| it.node == id).for_each(|it| it.is_freed = true);
        kept.iter().any(|it| it.node == id)
    });
    if is_kept {
        node.cancel_free();
        node.queue_free();
    }
}
