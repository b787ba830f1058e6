//! The box that keeps weather out of a house or a cave.

use godot::classes::notify::Node3DNotification;
use godot::classes::{BoxMesh, INode3D, MeshInstance3D};
use godot::prelude::*;

use super::lacks_director;
use crate::engine::convert::store;
use crate::engine::parts::{add_part, unlit_instance};
use crate::registry::boxes::{self, Content};
use crate::stage::SHELTER_ONLY_LAYER;

/// Keeps fog, rain and snow out of a box, muffles the weather there, and can darken it.
///
/// Fit it inside the walls and under the roof. The weather is still seen through doors and windows.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct SkyInterior {
    /// The box, centred on this node.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:m")]
    #[init(val = Vector3::new(8.0, 4.0, 8.0))]
    size: Vector3,
    /// How far outside the box its effect fades out.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.5)]
    blend_distance: f32,
    /// The share of the ambient light that it takes away while the viewer is inside.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    darkness: f32,

    /// Only the shelter map sees it.
    roof: Option<Gd<MeshInstance3D>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SkyInterior {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE && self.roof.is_none() {
            let mut roof = unlit_instance(SHELTER_ONLY_LAYER);
            roof.set_mesh(&BoxMesh::new_gd());
            self.roof = Some(roof.clone());
            add_part(&mut self.base_mut(), &roof.upcast());
        }
        if boxes::follow(|| self.base().clone(), what) {
            self.place();
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        lacks_director(&self.base().clone().upcast()).into_iter().collect()
    }
}

#[godot_api]
impl SkyInterior {
    #[func]
    fn set_size(&mut self, size: Vector3) {
        if !size.is_finite() || size.x.min(size.y).min(size.z) <= 0.0 {
            return godot_warn!("SkyInterior.size: {size} is not a size; give metres above 0");
        }
        self.size = size;
        self.place();
        self.base_mut().update_gizmos();
    }

    #[func]
    fn set_blend_distance(&mut self, metres: f32) {
        store("SkyInterior.blend_distance", &mut self.blend_distance, metres, 0.0..=1e6);
        self.place();
        self.base_mut().update_gizmos();
    }

    #[func]
    fn set_darkness(&mut self, darkness: f32) {
        store("SkyInterior.darkness", &mut self.darkness, darkness, 0.0..=1.0);
        self.place();
    }
}

impl SkyInterior {
    fn place(&mut self) {
        self.roof.iter_mut().for_each(|roof| roof.set_scale(self.size));
        let content = Content::Interior { darkness: self.darkness };
        boxes::put(&self.base(), self.size, self.blend_distance, content);
    }
}
