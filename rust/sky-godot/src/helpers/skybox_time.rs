//! The node that holds the shown time of day.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use sky_core::view::skybox_time::SkyboxTime as Setting;

use crate::director::SkyDirector;
use crate::engine::convert::alive;
use crate::registry::skybox_times::{self, Audience};
use crate::registry::{Space, directors};

/// While it is in the tree, this machine's sky shows its time, whatever the clock says.
///
/// The sky eases to each new time, and back when the node leaves. It outranks every other choice of
/// time, and among several, the one that was written last wins. It changes only what is shown.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SkyboxTime {
    /// Seconds since midnight.
    #[export(range = (0.0, 86400.0, 1.0, suffix = "s"))]
    #[var(get, set)]
    fixed_time: PhantomVar<i64>,
    /// Which way round the clock the sky goes to get there, and back.
    #[export(enum = (Forward = 0, Backward = 1))]
    #[var(get, set)]
    transition_mode: PhantomVar<i64>,
    /// Empty finds the nearest one above this node, or else the one that drives its world.
    #[export]
    #[var(get, set)]
    director: PhantomVar<Option<Gd<SkyDirector>>>,
    setting: Setting,
    chosen: Option<Gd<SkyDirector>>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SkyboxTime {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.publish(),
            NodeNotification::EXIT_TREE => skybox_times::set(self.base().instance_id(), None),
            _ => {}
        }
    }
}

#[godot_api]
impl SkyboxTime {
    /// The sky goes forward round the clock.
    #[constant]
    const TRANSITION_FORWARD: i64 = 0;
    /// The sky goes backward round the clock.
    #[constant]
    const TRANSITION_BACKWARD: i64 = 1;

    /// Sets [member fixed_time] from a time on a 24-hour clock.
    #[func]
    fn set_time(&mut self, hours: i64, #[opt(default = 0)] minutes: i64) {
        self.write(self.setting.at(hours, minutes));
    }

    /// This node as a `PBSkyboxTime` message.
    #[func]
    fn to_protobuf(&self) -> PackedByteArray {
        self.setting.to_protobuf().into()
    }

    /// Takes a `PBSkyboxTime` message. Returns what is wrong with it, in which case nothing changes.
    #[func]
    fn load_protobuf(&mut self, bytes: PackedByteArray) -> PackedStringArray {
        let loaded = Setting::from_protobuf(bytes.as_slice()).map(|setting| self.write(Ok(setting)));
        loaded.err().iter().map(GString::from).collect()
    }

    #[func]
    fn get_fixed_time(&self) -> i64 {
        self.setting.seconds().into()
    }

    #[func]
    fn set_fixed_time(&mut self, seconds: i64) {
        self.write(Setting::new(seconds, self.get_transition_mode()));
    }

    #[func]
    fn get_transition_mode(&self) -> i64 {
        self.setting.direction as i64
    }

    #[func]
    fn set_transition_mode(&mut self, mode: i64) {
        self.write(Setting::new(self.get_fixed_time(), mode));
    }

    #[func]
    fn get_director(&self) -> Option<Gd<SkyDirector>> {
        alive(&self.chosen)
    }

    #[func]
    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.chosen = director;
        self.publish();
    }
}

impl SkyboxTime {
    fn write(&mut self, setting: Result<Setting, String>) {
        match setting {
            Ok(setting) => self.setting = setting,
            Err(cause) => return godot_warn!("SkyboxTime.{cause}"),
        }
        self.publish();
    }

    fn publish(&self) {
        let node = self.base();
        if node.is_inside_tree() {
            let space = Space::of(&node);
            let chosen = alive(&self.chosen).map(|director| director.instance_id());
            let director = chosen.or_else(|| directors::above(&node, space?));
            let audience = director.map(Audience::Director).or(space.map(Audience::Space));
            skybox_times::set(node.instance_id(), audience.map(|audience| (audience, self.setting)));
        }
    }
}
