//! The node that makes a camera a view of its own.

use godot::classes::Camera3D;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::engine::convert::by_id;
use crate::registry::sky_views::{self, Setting};

/// Gives the [Camera3D] that it is a child of its own area, sky, fog and precipitation, or adjusts those.
///
/// The game's main camera has them without one, and so do the cameras of a split screen. Add it for a
/// minimap, a mirror or a security camera, or to say what a camera is looking at.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct SkyView {
    /// Off leaves out fog and precipitation, as for a minimap.
    #[export]
    #[var(set)]
    #[init(val = true)]
    shows_weather: bool,
    /// What the camera is looking at, such as the player. Its area is shown, and a high camera's fog starts
    /// toward it. Empty works that out from the picture.
    #[export]
    #[var(get, set)]
    focus: PhantomVar<Option<Gd<Node3D>>>,

    focus_id: Option<InstanceId>,
    base: Base<Node>,
}

#[godot_api]
impl INode for SkyView {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.publish(),
            NodeNotification::EXIT_TREE => sky_views::set(self.base().instance_id(), None),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let advice = "This does nothing here. Make it a child of a Camera3D.";
        self.camera().is_none().then(|| advice.into()).into_iter().collect()
    }
}

#[godot_api]
impl SkyView {
    #[func]
    fn set_shows_weather(&mut self, shows_weather: bool) {
        self.shows_weather = shows_weather;
        self.publish();
    }

    #[func]
    fn get_focus(&self) -> Option<Gd<Node3D>> {
        by_id(self.focus_id)
    }

    #[func]
    fn set_focus(&mut self, focus: Option<Gd<Node3D>>) {
        self.focus_id = focus.map(|focus| focus.instance_id());
        self.publish();
    }
}

impl SkyView {
    fn camera(&self) -> Option<InstanceId> {
        Some(self.base().get_parent()?.try_cast::<Camera3D>().ok()?.instance_id())
    }

    fn publish(&self) {
        if self.base().is_inside_tree() {
            let setting = |camera| Setting { camera, shows_weather: self.shows_weather, focus: self.focus_id };
            sky_views::set(self.base().instance_id(), self.camera().map(setting));
        }
    }
}
