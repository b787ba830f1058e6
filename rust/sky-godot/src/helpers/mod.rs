//! The nodes and classes that a game uses beside the director.

mod almanac;
mod area_weather;
mod contrast;
mod glow;
mod interior;
mod lantern;
mod marker;
mod nameplate;
mod schedule;
mod sky_view;
mod skybox_time;
mod surfaces;
mod telegraph;

use std::sync::Arc;

use godot::prelude::*;

use crate::director::SkyDirector;
use crate::engine::convert::by_id;
use crate::engine::lock::Lock;
use crate::engine::parts::game_nodes_below;
use crate::registry::followers::{self, Follower, Interest};

/// What a helper acts on: its children and all below them, or if it has none, its parent and all below that.
fn scope(helper: &Gd<Node>) -> Gd<Node> {
    helper.get_parent().filter(|_| helper.get_child_count() == 0).unwrap_or_else(|| helper.clone())
}

fn subjects<T: Inherits<Node>>(helper: &Gd<Node>) -> Vec<Gd<T>> {
    game_nodes_below(&scope(helper))
}

/// The warning for a node that needs a director and may have none.
fn lacks_director(node: &Gd<Node>) -> Option<GString> {
    let advice =
        "This does nothing without a SkyDirector. Add one to the scene, unless it is in another scene or an autoload.";
    SkyDirector::find(Some(node.clone())).is_none().then(|| advice.into())
}

/// A helper's `director` property, and the state that its director keeps up to date.
///
/// The state is apart from the node, since borrowing a node costs far more than following does.
#[derive(Default)]
struct Following<T> {
    named: Option<InstanceId>,
    state: Arc<Lock<T>>,
}

impl<T: Follower + 'static> Following<T> {
    fn director(&self) -> Option<Gd<SkyDirector>> {
        by_id(self.named)
    }

    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.named = director.map(|director| director.instance_id());
    }

    /// Out of the tree it does nothing.
    fn join(&self, node: &Gd<Node>, interest: Interest) {
        if node.is_inside_tree() {
            followers::join(node, self.named, interest, self.state.clone());
        }
    }
}
