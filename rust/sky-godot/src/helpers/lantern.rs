//! The node that lights lamps at dusk.

use godot::classes::light_3d::Param;
use godot::classes::notify::Node3DNotification;
use godot::classes::{DirectionalLight3D, GeometryInstance3D, INode3D, Light3D, RenderingServer};
use godot::prelude::*;

use super::glow::{Glow, dimmed};
use super::{Following, scope, subjects};
use crate::director::SkyDirector;
use crate::engine::convert::{alive, by_id};
use crate::engine::threads::is_main_thread;
use crate::loans::Loan;
use crate::registry::followers::{self, Follower, Interest, Shown};
use crate::registry::lamps;
use crate::registry::occasional_tasks::{self, OccasionalTask};

/// Fades lights and emissive materials in at dusk and out at dawn.
///
/// It acts on its children, or if it has none, on its parent and all below that. Set them up as they
/// should be at night. Materials are copied first, so other props that share one are left alone.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct SkyLantern {
    /// Empty finds the nearest one above this node, or else the one that drives its world.
    #[export]
    #[var(get, set)]
    director: PhantomVar<Option<Gd<SkyDirector>>>,

    following: Following<Lit>,
    base: Base<Node3D>,
}

#[derive(Default)]
struct Lit {
    /// The node at and below which it acts.
    scope: Option<Gd<Node>>,
    /// Lights that another lantern had, which it may yet let go.
    awaited_lights: Vec<InstanceId>,
    /// Of each light's energy. The game's value is its energy at night.
    lights: Vec<Loan<Light3D>>,
    glows: Vec<Glow>,
    level: Option<f32>,
}

#[godot_api]
impl INode3D for SkyLantern {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            // By `ready`, its children and a director further down the scene have entered the tree.
            Node3DNotification::READY => self.refresh(),
            Node3DNotification::ENTER_TREE if self.base().is_node_ready() => self.refresh(),
            Node3DNotification::EXIT_TREE => {
                followers::leave(self.base().instance_id());
                occasional_tasks::remove(self.base().instance_id());
                self.following.state.lock().release();
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SkyLantern {
    #[func]
    fn get_director(&self) -> Option<Gd<SkyDirector>> {
        self.following.director()
    }

    #[func]
    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.following.set_director(director);
        self.following.join(&self.base().clone().upcast(), Interest::Shown);
    }

    /// From 0 by day to 1 when it is fully lit.
    #[func]
    fn get_level(&self) -> f32 {
        self.following.state.lock().level.unwrap_or(1.0)
    }

    /// Looks for lights and materials again, after you have added or replaced some.
    #[func]
    fn refresh(&mut self) {
        let mut node = self.base().clone().upcast::<Node>();
        if !is_main_thread() && node.is_inside_tree() {
            node.call_deferred("refresh", &[]);
        } else if node.is_inside_tree() {
            self.following.state.lock().borrow_subjects(&node);
            self.following.join(&node, Interest::Shown);
            occasional_tasks::add(node.instance_id(), self.following.state.clone());
        }
    }
}

impl Lit {
    fn borrow_subjects(&mut self, lantern: &Gd<Node>) {
        self.release();
        self.scope = Some(scope(lantern));
        let lights = subjects::<Light3D>(lantern).into_iter();
        for light in lights.filter(|light| light.clone().try_cast::<DirectionalLight3D>().is_err()) {
            self.borrow_or_await(&light);
        }
        self.glows = subjects::<GeometryInstance3D>(lantern).iter().flat_map(Glow::all_of).collect();
    }

    fn borrow_or_await(&mut self, light: &Gd<Light3D>) {
        match Loan::new(light, &["light_energy"], None) {
            Some(mut loan) => {
                lamps::add(light.instance_id());
                self.level.into_iter().for_each(|level| show(&mut loan, level));
                self.lights.push(loan);
            }
            None => self.awaited_lights.push(light.instance_id()),
        }
    }

    fn release(&mut self) {
        self.level = None;
        self.awaited_lights.clear();
        self.lights.drain(..).for_each(give_back);
        self.glows.clear();
    }
}

impl Follower for Lit {
    fn follow(&mut self, _director: Option<InstanceId>, shown: Option<Shown>) {
        let level = shown.map_or(1.0, |shown| shown.lantern_level);
        if self.level == Some(level) {
            return;
        }
        self.level = Some(level);
        self.lights.iter_mut().filter(|loan| loan.object().is_instance_valid()).for_each(|loan| show(loan, level));
        self.glows.iter_mut().for_each(|glow| glow.show(level));
    }
}

impl OccasionalTask for Lit {
    /// Lets go of what the game has taken elsewhere, and dims what it has written.
    fn look_for_changes(&mut self) {
        let Some((scope, level)) = alive(&self.scope).zip(self.level) else {
            return;
        };
        self.lights.extract_if(.., |loan| has_left(loan.object(), &scope)).for_each(give_back);
        self.glows.retain(|glow| !has_left(glow.instance(), &scope));
        for light in std::mem::take(&mut self.awaited_lights).into_iter().filter_map(|id| by_id(Some(id))) {
            if !has_left(&light, &scope) {
                self.borrow_or_await(&light);
            }
        }
        self.lights.iter_mut().filter(|loan| loan.is_overwritten()).for_each(|loan| show(loan, level));
        self.glows.iter_mut().for_each(|glow| glow.follow_games_writes(level));
    }
}

/// Whether the node has been freed, or is somewhere else in the tree.
fn has_left<T: Inherits<Node>>(node: &Gd<T>, scope: &Gd<Node>) -> bool {
    if !node.is_instance_valid() {
        return true;
    }
    let node = node.clone().upcast::<Node>();
    node.is_inside_tree() && node != *scope && !scope.is_ancestor_of(&node)
}

fn show(loan: &mut Loan<Light3D>, level: f32) {
    let energy = dimmed(loan.games_value().to(), level);
    loan.write(|light| light.set_param(Param::ENERGY, energy as real));
    set_drawn(loan.object(), level > 0.0);
}

fn give_back(loan: Loan<Light3D>) {
    lamps::remove(loan.object().instance_id_unchecked());
    if loan.object().is_instance_valid() {
        set_drawn(loan.object(), true);
    }
}

/// An unlit lamp then costs nothing. Hiding the node would hide its children too.
fn set_drawn(light: &Light3D, is_drawn: bool) {
    if light.is_inside_tree() {
        RenderingServer::singleton().instance_set_visible(light.get_instance(), is_drawn && light.is_visible_in_tree());
    }
}
