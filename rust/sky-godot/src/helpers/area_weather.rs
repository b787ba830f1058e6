//! The node that says where an area is.

use std::sync::Arc;

use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use sky_core::World;

use super::lacks_director;
use crate::director::{Handle, SkyDirector};
use crate::engine::convert::{hide_if, store, suggest};
use crate::engine::is_editor;
use crate::registry::boxes::{self, Content};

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
    #[var(set, hint = NONE, hint_string = "suffix:m")]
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
        if boxes::follow(|| self.base().clone(), what) {
            self.place();
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "area"
            && let Some(world) = self.world()
        {
            suggest(property, world.rules.areas.iter().map(|(_, id)| id));
        }
        hide_if(property, |name| name == "blend_distance" && self.size == Vector3::ZERO);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let unknown = self.world().and_then(|world| world.rules.areas.find(&self.area.to_string()).err());
        let unknown = unknown
            .map(|cause| GString::from(&format!("Area: {cause}. Pick one from the list, or add it in the Sky dock.")));
        unknown.into_iter().chain(lacks_director(&self.base().clone().upcast())).collect()
    }
}

#[godot_api]
impl AreaWeather {
    #[func]
    fn set_area(&mut self, area: StringName) {
        self.area = area;
        self.place();
        if is_editor() {
            self.base_mut().update_configuration_warnings();
        }
    }

    #[func]
    fn set_size(&mut self, size: Vector3) {
        if !size.is_finite() {
            return godot_warn!("AreaWeather.size: {size} is not a size; give metres, or 0 for no bounds");
        }
        let is_bounded_anew = (self.size == Vector3::ZERO) != (size == Vector3::ZERO);
        self.size = size;
        self.place();
        self.base_mut().update_gizmos();
        if is_bounded_anew {
            self.base_mut().notify_property_list_changed();
        }
    }

    #[func]
    fn set_blend_distance(&mut self, metres: f32) {
        store("AreaWeather.blend_distance", &mut self.blend_distance, metres, 0.0..=1e6);
        self.place();
        self.base_mut().update_gizmos();
    }

    #[func]
    fn set_priority(&mut self, priority: i64) {
        self.priority = priority;
        self.place();
    }
}

impl AreaWeather {
    /// In the editor, that of the scene's director.
    fn world(&self) -> Option<Arc<World>> {
        let node = is_editor().then(|| self.base().clone().upcast());
        Some(SkyDirector::find(node)?.runtime().simulation().world().clone())
    }

    fn place(&self) {
        let content = Content::Area { id: self.area.to_string(), priority: self.priority };
        boxes::put(&self.base(), self.size, self.blend_distance, content);
    }
}
