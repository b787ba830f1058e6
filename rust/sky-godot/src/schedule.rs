//! The node that signals at a time of day, or every so often.

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sky_core::TimeOfDay;
use sky_core::schedule::{Bookmark, Recurrence};

use crate::convert::{alive, hide_if, store};
use crate::director::SkyDirector;
use crate::registry::{directors, watcher};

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
    /// Empty finds the one that drives this node's world.
    #[export]
    #[var(get, set)]
    director: PhantomVar<Option<Gd<SkyDirector>>>,
    chosen: Option<Gd<SkyDirector>>,
    joined: Option<Gd<SkyDirector>>,
    /// Where it stood with the director that it last left.
    left: Option<(InstanceId, Bookmark)>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SkySchedule {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            // By `ready`, a director further down the same scene has entered the tree.
            NodeNotification::READY => self.join(),
            NodeNotification::ENTER_TREE if self.base().is_node_ready() => self.join(),
            NodeNotification::EXIT_TREE => self.leave(),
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
        alive(&self.chosen)
    }

    #[func]
    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.chosen = director;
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
    pub(crate) fn join(&mut self) {
        let node = self.base().clone();
        if !node.is_inside_tree() || Engine::singleton().is_editor_hint() {
            return;
        }
        let director = directors::serving(&node, &self.chosen).map(Gd::<SkyDirector>::from_instance_id);
        if director != alive(&self.joined) {
            self.leave();
        }
        watcher::set_waiting(node.instance_id(), director.is_none());
        if let Some((mut director, recurrence)) = director.clone().zip(self.recurrence()) {
            let bookmark =
                self.left.take().filter(|&(id, _)| id == director.instance_id()).map(|(_, bookmark)| bookmark);
            director.bind_mut().add_schedule(node.instance_id(), recurrence, bookmark);
        }
        self.joined = director;
    }

    fn leave(&mut self) {
        let id = self.base().instance_id();
        watcher::set_waiting(id, false);
        if let Some(mut director) = alive(&self.joined.take()) {
            let bookmark = director.bind_mut().remove_schedule(id);
            self.left = bookmark.map(|bookmark| (director.instance_id(), bookmark));
        }
    }
}
