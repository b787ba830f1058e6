//! The node that says where an area is.

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;

use crate::convert::{affine, vec3};
use crate::registry::{self, PlacedArea, Space};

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
        match what {
            Node3DNotification::ENTER_TREE => {
                self.base_mut().set_notify_transform(true);
                self.base_mut().set_notify_local_transform(true);
                self.place();
            }
            Node3DNotification::TRANSFORM_CHANGED | Node3DNotification::LOCAL_TRANSFORM_CHANGED => self.place(),
            Node3DNotification::EXIT_TREE => registry::place_area(self.base().instance_id(), None),
            _ => {}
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
        let node = self.base();
        let Some(space) = node.is_inside_tree().then(|| Space::of(&node)).flatten() else {
            return;
        };
        let placed = PlacedArea {
            space,
            area: self.area.to_string(),
            transform: affine(node.get_global_transform()),
            size: vec3(self.size),
            blend_distance: self.blend_distance,
            priority: self.priority,
        };
        registry::place_area(node.instance_id(), Some(placed).filter(|placed| placed.transform.is_finite()));
    }
}
