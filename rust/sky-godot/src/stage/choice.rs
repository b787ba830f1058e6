//! Chooses the node to drive: the one that the game named, else the scene's own, else a new one.

use godot::prelude::*;

use crate::engine::convert::alive;
use crate::engine::parts::{add_part, remove_part};
use crate::registry::Space;
use crate::registry::scene_nodes::{self, Kind};

pub struct NodeChoice<T: GodotClass> {
    made: Option<Gd<T>>,
    /// The scene's own node that it found last.
    found: Option<Gd<T>>,
    /// The scene's other nodes.
    passed_over: Vec<Gd<T>>,
}

impl<T: GodotClass> Default for NodeChoice<T> {
    fn default() -> Self {
        Self { made: None, found: None, passed_over: Vec::new() }
    }
}

pub struct NodeRequest<T: GodotClass> {
    pub is_wanted: bool,
    pub named: Option<Gd<T>>,
    /// Where it may look beyond `named`. Only the first director in a space does.
    pub searched_space: Option<Space>,
    pub kind: Kind,
    pub suits: fn(&Gd<T>) -> bool,
    /// Whether a node is still driven when it no longer suits, unless another does.
    pub keeps_unsuitable: bool,
    pub make: fn() -> Gd<T>,
}

impl<T: Inherits<Node>> NodeChoice<T> {
    pub fn find_or_create(&mut self, director: &mut Gd<Node>, request: NodeRequest<T>) -> Option<Gd<T>> {
        let named = request.named.filter(|node| request.is_wanted && node.upcast_ref().is_inside_tree());
        let space = request.searched_space.filter(|_| request.is_wanted && named.is_none());
        self.passed_over = space.map(|space| scene_nodes::of_kind(space, request.kind)).unwrap_or_default();
        let suitable = self.passed_over.iter().position(request.suits).map(|index| self.passed_over.remove(index));
        // A game that hides its sun, as in a cave, does not want another.
        let last = alive(&self.found).filter(|last| request.keeps_unsuitable && self.passed_over.contains(last));
        self.found = named.or(suitable).or(last);
        if self.found.is_some() || space.is_none() {
            if let Some(made) = alive(&self.made.take()) {
                remove_part(made.upcast());
            }
            return alive(&self.found);
        }
        if alive(&self.made).is_none_or(|made| made.upcast_ref().get_parent().as_ref() != Some(director)) {
            let made = (request.make)();
            add_part(director, &made.clone().upcast());
            self.made = Some(made);
        }
        alive(&self.made)
    }

    /// Whether another of the scene's nodes suits, while the one that is driven does not.
    pub fn has_better(&self, suits: fn(&Gd<T>) -> bool) -> bool {
        let suits = |node: &Gd<T>| node.is_instance_valid() && suits(node);
        !self.found.as_ref().is_some_and(suits) && self.passed_over.iter().any(suits)
    }
}
