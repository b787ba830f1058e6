//! The node that makes ordinary materials wet and snowy.

use godot::classes::INode3D;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use super::{Following, scope};
use crate::director::SkyDirector;
use crate::loans::overlays;
use crate::registry::followers::{self, Follower, Interest, Shown};

/// Makes meshes with a [StandardMaterial3D] or an [ORMMaterial3D] get wet and snowy, without changing them.
///
/// It acts on its children, or if it has none, on its parent and all below that. While there is water
/// or snow on the ground, each mesh is drawn once more. It takes in a [GridMap] too, and passes over
/// billboard and unshaded materials, your own shaders, and meshes that have an overlay. Characters, vehicles and other
/// moving bodies get wet but gather no snow, unless they have a [SkySurfaces] of their own.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct SkySurfaces {
    /// Empty finds the nearest one above this node, or else the one that drives its world.
    #[export]
    #[var(get, set)]
    director: PhantomVar<Option<Gd<SkyDirector>>>,

    following: Following<Weathering>,
    base: Base<Node3D>,
}

#[derive(Default)]
struct Weathering {
    /// `None` out of the tree.
    scope: Option<Gd<Node>>,
    is_weathered: bool,
}

#[godot_api]
impl INode3D for SkySurfaces {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                self.find_scope();
                self.following.join(&self.base().clone().upcast(), Interest::Shown);
            }
            Node3DNotification::CHILD_ORDER_CHANGED if self.base().is_inside_tree() => self.find_scope(),
            Node3DNotification::EXIT_TREE => {
                followers::leave(self.base().instance_id());
                self.following.state.lock().set(None, false);
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SkySurfaces {
    #[func]
    fn get_director(&self) -> Option<Gd<SkyDirector>> {
        self.following.director()
    }

    #[func]
    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.following.set_director(director);
        self.following.join(&self.base().clone().upcast(), Interest::Shown);
    }

    /// Looks at its meshes again, after you have changed their materials.
    #[func]
    fn refresh(&self) {
        self.following.state.lock().root().into_iter().for_each(overlays::look_again_below);
    }
}

impl SkySurfaces {
    fn find_scope(&self) {
        let mut weathering = self.following.state.lock();
        let is_weathered = weathering.is_weathered;
        weathering.set(Some(scope(&self.base().clone().upcast())), is_weathered);
    }
}

impl Weathering {
    /// The node at and below which it has meshes weathered.
    fn root(&self) -> Option<&Gd<Node>> {
        self.scope.as_ref().filter(|_| self.is_weathered)
    }

    fn set(&mut self, scope: Option<Gd<Node>>, is_weathered: bool) {
        let old = std::mem::replace(self, Self { scope, is_weathered });
        if old.root() != self.root() {
            self.root().into_iter().for_each(overlays::add_root);
            old.root().into_iter().for_each(overlays::remove_root);
        }
    }
}

impl Follower for Weathering {
    fn follow(&mut self, _director: Option<InstanceId>, shown: Option<Shown>) {
        self.set(self.scope.clone(), shown.is_some_and(|shown| shown.is_weathered));
    }
}
