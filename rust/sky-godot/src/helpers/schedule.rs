//! The node that signals at a time of day, or every so often.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sky_core::TimeOfDay;
use sky_core::shared::recurrence::Recurrence;

use super::Following;
use crate::director::{Runtime, SkyDirector};
use crate::engine::convert::{hide_if, store};
use crate::engine::emission::postpone_free;
use crate::engine::{is_editor, node_and_ancestors};
use crate::registry::followers::{self, Follower, Interest};

/// Signals at a time of day, or every so much game time, by the shared clock.
///
/// At any speed or frame rate no tick is lost or doubled. While it waits it costs nothing.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SkySchedule {
    /// Whether it is due at a time of day, or every so often.
    #[export(enum = (AtTime = 0, EveryMinutes = 1, EveryHours = 2, EveryDays = 3))]
    #[var(set)]
    mode: i64,
    /// For At Time. It is due once a day, and not again after a jump back.
    #[export(range = (0.0, 24.0, 0.01, suffix = "h"))]
    #[var(set)]
    #[init(val = 6.0)]
    hour: f64,
    /// For the other modes: how many game minutes, hours or days. They count elapsed time, so jumps do not affect them.
    #[export(range = (0.02, 1000.0, 0.01, or_greater))]
    #[var(set)]
    #[init(val = 1.0)]
    every: f64,
    /// Empty finds the nearest one above this node, or else the one that drives its world.
    #[export]
    #[var(get, set)]
    director: PhantomVar<Option<Gd<SkyDirector>>>,
    following: Following<Membership>,
    base: Base<Node>,
}

/// A schedule's place in its director's scheduler.
#[derive(Default)]
struct Membership {
    schedule: Option<(Gd<Node>, Recurrence)>,
    director: Option<InstanceId>,
}

#[godot_api]
impl INode for SkySchedule {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            // By `ready`, a director further down the same scene has entered the tree.
            NodeNotification::READY => self.join(),
            NodeNotification::ENTER_TREE | NodeNotification::PATH_RENAMED if self.base().is_node_ready() => self.join(),
            NodeNotification::EXIT_TREE => {
                followers::leave(self.base().instance_id());
                self.following.state.lock().leave();
            }
            NodeNotification::PREDELETE => postpone_free(&mut self.base().clone()),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_if(property, |name| name == if self.mode == Self::AT_TIME { "every" } else { "hour" });
    }
}

#[godot_api]
impl SkySchedule {
    /// Once a day, at [member hour].
    #[constant]
    const AT_TIME: i64 = 0;
    /// Every [member every] game minutes.
    #[constant]
    const EVERY_MINUTES: i64 = 1;
    /// Every [member every] game hours.
    #[constant]
    const EVERY_HOURS: i64 = 2;
    /// Every [member every] game days.
    #[constant]
    const EVERY_DAYS: i64 = 3;

    /// `count` is how many times it has fallen due: more than 1 after a skip, a stall or a very fast frame.
    #[signal]
    fn due(count: i64);

    #[func]
    fn set_mode(&mut self, mode: i64) {
        store("mode", &mut self.mode, mode, Self::AT_TIME..=Self::EVERY_DAYS);
        self.base_mut().notify_property_list_changed();
        self.join();
    }

    #[func]
    fn set_hour(&mut self, hour: f64) {
        store("hour", &mut self.hour, hour, 0.0..=24.0);
        self.join();
    }

    #[func]
    fn set_every(&mut self, every: f64) {
        store("every", &mut self.every, every, 0.02..=1e9);
        self.join();
    }

    #[func]
    fn get_director(&self) -> Option<Gd<SkyDirector>> {
        self.following.director()
    }

    #[func]
    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.following.set_director(director);
        self.join();
    }
}

impl SkySchedule {
    fn recurrence(&self) -> Option<Recurrence> {
        match self.mode {
            Self::AT_TIME => TimeOfDay::from_hours(self.hour).map(Recurrence::Daily),
            Self::EVERY_MINUTES => Recurrence::every(self.every, 1.0),
            Self::EVERY_HOURS => Recurrence::every(self.every, 60.0),
            _ => Recurrence::every(self.every, 24.0 * 60.0),
        }
    }

    /// Gives its director the present settings, or waits for a director to come.
    fn join(&self) {
        let node = self.base().clone();
        if node.is_inside_tree() && !is_editor() {
            self.following.state.lock().schedule = self.recurrence().map(|recurrence| (node.clone(), recurrence));
            self.following.join(&node, Interest::Director);
        }
    }
}

impl Membership {
    fn leave(&mut self) {
        if let Some((runtime, (node, _))) = self.director.take().and_then(Runtime::by_id).zip(self.schedule.as_ref()) {
            runtime.simulation().signals.schedules.remove(node.instance_id());
        }
    }
}

impl Follower for Membership {
    fn follow(&mut self, director: Option<InstanceId>, _shown: Option<followers::Shown>) {
        if director != self.director {
            self.leave();
        }
        self.director = director;
        if let Some((runtime, (node, recurrence))) = director.and_then(Runtime::by_id).zip(self.schedule.as_ref()) {
            let name = name_in_saves(node, runtime.node());
            runtime.simulation().add_schedule(node.instance_id(), &name, *recurrence);
        }
    }
}

/// Its path from the nearest node that also holds the director, which stays the same wherever the level
/// is put. A name that Godot made up, such as `@Node@12`, differs from run to run, and so counts as `@`.
fn name_in_saves(schedule: &Gd<Node>, director: &Gd<Node>) -> String {
    let own = node_and_ancestors(schedule).take_while(|node| node != director && !node.is_ancestor_of(director));
    let names = own.map(|node| node.get_name().to_string());
    let mut names: Vec<_> = names.map(|name| if name.starts_with('@') { "@".to_owned() } else { name }).collect();
    names.reverse();
    names.join("/")
}
