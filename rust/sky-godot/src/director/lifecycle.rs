//! Tells a director's runtime of its life in the tree.
//!
//! gdext borrows a node mutably for each notification, which would collide with calls from other
//! threads. So the director takes none, and this internal child takes them for it.

use std::sync::Arc;

use godot::classes::node::InternalMode;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::runtime::Runtime;
use crate::engine::emission::postpone_free;
use crate::engine::parts::{is_copy_of_part, mark_as_part};

#[derive(GodotClass)]
#[class(tool, init, internal, base = Node, rename = SkyDirectorLifecycle)]
pub struct Lifecycle {
    base: Base<Node>,
}

#[godot_api]
impl INode for Lifecycle {
    fn on_notification(&mut self, what: NodeNotification) {
        let runtime = || runtime_above(&self.base());
        match what {
            NodeNotification::ENTER_TREE => runtime().iter().for_each(Runtime::enter_tree),
            NodeNotification::EXIT_TREE => runtime().iter().for_each(|it| it.exit_tree()),
            NodeNotification::EDITOR_PRE_SAVE => runtime().iter().for_each(|it| it.display.release()),
            // A node frees its children before the engine asks whether it is still to be freed.
            NodeNotification::PREDELETE => {
                if let Some(mut director) = self.base().get_parent().filter(|it| !it.is_inside_tree()) {
                    postpone_free(&mut director);
                }
            }
            _ => {}
        }
    }
}

#[godot_api]
impl Lifecycle {
    #[func(gd_self)]
    fn on_director_ready(this: Gd<Self>) {
        if let Some(runtime) = runtime_above(&this.upcast()) {
            runtime.start();
        }
    }
}

impl Lifecycle {
    pub fn add_to(director: &mut Gd<Node>) {
        // It has no name, since a packed copy of the same name would take its place among the children.
        let lifecycle = Self::new_alloc();
        mark_as_part(&lifecycle.clone().upcast());
        // In front, so that the director has entered before any helper below it looks for one.
        director.add_child_ex(&lifecycle).internal(InternalMode::FRONT).done();
        director.connect("ready", &lifecycle.callable("on_director_ready"));
    }
}

fn runtime_above(lifecycle: &Gd<Node>) -> Option<Arc<Runtime>> {
    Runtime::by_id(lifecycle.get_parent().filter(|_| !is_copy_of_part(lifecycle))?.instance_id())
}
