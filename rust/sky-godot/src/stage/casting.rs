//! Chooses the node for a part: the one that the game named, else the scene's own, else a new one.

use godot::classes::Engine;
use godot::classes::node::InternalMode;
use godot::prelude::*;

use crate::convert::alive;
use crate::registry::Space;

pub struct Part<T: GodotClass> {
    made: Option<Gd<T>>,
    /// The scene's own node that it found last.
    found: Option<Gd<T>>,
    /// The scene's other nodes.
    passed_over: Vec<Gd<T>>,
}

impl<T: GodotClass> Default for Part<T> {
    fn default() -> Self {
        Self { made: None, found: None, passed_over: Vec::new() }
    }
}

/// What a director asks of a [`Part`].
pub struct Wish<T: GodotClass> {
    pub wanted: bool,
    pub named: Option<Gd<T>>,
    /// Whether it may look beyond `named`. Only the first director in a space does.
    pub leads: bool,
    pub suits: fn(&Gd<T>) -> bool,
    /// Whether a node keeps the part when it no longer suits, unless another does.
    pub stays: bool,
    pub make: fn() -> Gd<T>,
}

impl<T: Inherits<Node>> Part<T> {
    pub fn cast(&mut self, director: &mut Gd<Node>, wish: Wish<T>) -> Option<Gd<T>> {
        let named = wish.named.filter(|node| wish.wanted && node.upcast_ref().is_inside_tree());
        let searches = wish.wanted && wish.leads;
        self.passed_over = if searches && named.is_none() { in_scene(director).collect() } else { Vec::new() };
        let found =
            named.or_else(|| self.passed_over.iter().position(wish.suits).map(|at| self.passed_over.remove(at)));
        // A game that hides its sun, as in a cave, does not want another.
        let found = found.or_else(|| alive(&self.found).filter(|last| wish.stays && self.passed_over.contains(last)));
        self.found.clone_from(&found);
        if found.is_some() || !searches {
            if let Some(made) = alive(&self.made.take()) {
                dismiss(made.upcast());
            }
            return found;
        }
        if alive(&self.made).is_none_or(|made| made.upcast_ref().get_parent().as_ref() != Some(director)) {
            let made = (wish.make)();
            adopt(director, &made.clone().upcast());
            self.made = Some(made);
        }
        self.made.clone()
    }

    /// Whether another of the scene's nodes suits, while the one that has the part does not.
    pub fn has_better(&self, suits: fn(&Gd<T>) -> bool) -> bool {
        let suits = |node: &Gd<T>| node.is_instance_valid() && suits(node);
        !self.found.as_ref().is_some_and(suits) && self.passed_over.iter().any(suits)
    }
}

/// Internal children are neither saved nor duplicated with their parent.
pub fn adopt<T: Inherits<Node>>(parent: &mut Gd<T>, node: &Gd<Node>) {
    node.clone().set_meta(OURS, &true.to_variant());
    parent.upcast_mut().add_child_ex(node).internal(InternalMode::BACK).done();
}

pub fn dismiss(mut node: Gd<Node>) {
    if let Some(mut parent) = node.get_parent() {
        parent.remove_child(&node);
    }
    node.queue_free();
}

/// The scene's own nodes of class `T` in the director's space, in tree order.
fn in_scene<T: Inherits<Node>>(director: &Gd<Node>) -> impl Iterator<Item = Gd<T>> {
    let tree = director.get_tree();
    // The editor's preview sun and environment share the edited scene's space.
    let root = if Engine::singleton().is_editor_hint() {
        tree.get_edited_scene_root()
    } else {
        tree.get_root().map(Gd::upcast)
    };
    let space = Space::of(director);
    root.into_iter().flat_map(|root| below::<T>(&root)).filter(move |node| {
        let node = node.upcast_ref();
        node.is_inside_tree() && Space::of(node) == space
    })
}

/// The game's nodes of class `T`, from `root` down, in tree order.
pub fn below<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    let found = root.find_children_ex("*").type_(&T::class_id().to_gstring()).owned(false).done();
    [root.clone()].into_iter().chain(found.iter_shared()).filter(|node| !is_ours(node)).flat_map(Gd::try_cast).collect()
}

const OURS: &str = "_sky_director_part";

/// Whether the node is a part that one of the addon's nodes made for itself.
pub fn is_ours(node: &Gd<Node>) -> bool {
    node.has_meta(OURS)
}
