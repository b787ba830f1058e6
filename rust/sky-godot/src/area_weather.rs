//! The node that says where an area is.

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::registry::{self, Content, Placed};

/// Shows an area's weather and mood while the viewer is inside its box.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct AreaWeather {
    /// One of the world's area ids. Empty is the world outside every named area.
    #[export]
    #[var(set)]
    area: StringName,
    /// The box, centred on this node. It has no bounds along an axis whose size is 0.
    #[export]
    #[var(set)]
    size: Vector3,
    /// How far outside the box the area fades out.
    #[export(range = (0.0, 100.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 10.0)]
    blend_distance: f32,
    /// Where boxes overlap, the higher priority wins, and then the smaller box.
    #[export]
    #[var(set)]
    priority: i64,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for AreaWeather {
    fn on_notification(&mut self, what: Node3DNotification) {
        if registry::follow_box(|| self.base().clone(), what) {
            self.place();
        }
    }
}

#[godot_api]
impl AreaWeather {
    #[func]
    fn set_area(&mut self, area: StringName) {
        self.area = area;
        self.place();
    }

    #[func]
    fn set_size(&mut self, size: Vector3) {
        if !size.is_finite() {
            return godot_warn!("AreaWeather.size: {size} is not a size; give metres, or 0 for no bounds");
        }
        self.size = size;
        self.place();
    }

    #[func]
    fn set_blend_distance(&mut self, metres: f32) {
        if !(0.0..f32::INFINITY).contains(&metres) {
            return godot_warn!("AreaWeather.blend_distance: {metres} is not a distance; give 0 or more metres");
        }
        self.blend_distance = metres;
        self.place();
    }

    #[func]
    fn set_priority(&mut self, priority: i64) {
        self.priority = priority;
        self.place();
    }
}

impl AreaWeather {
    fn place(&self) {
        let content = Content::Area { id: self.area.to_string(), priority: self.priority };
        Placed::put(&self.base(), self.size, self.blend_distance, content);
    }
}
