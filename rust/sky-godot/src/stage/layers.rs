//! The render layers that the addon uses. They are past the 20 that the inspector shows and that a camera sees by default.

use godot::classes::{Camera3D, RenderingServer};
use godot::prelude::*;

use super::plan::MOST_VIEWS;
use crate::engine::convert::alive;
use crate::engine::is_editor;
use crate::registry::{Space, scene_nodes};

/// Only depth cameras see it.
pub const SHELTER_ONLY_LAYER: u32 = 1 << 20;
/// Only the depth camera that draws a moving roof sees it.
pub const CARRIED_LAYER: u32 = 1 << 21;
/// The editor uses some of these, but has only one view. Terrain3D uses the last layer.
const FIRST_VIEW_LAYER: u32 = 1 << 22;
const VIEW_LAYERS: u32 = ((1 << MOST_VIEWS) - 1) * FIRST_VIEW_LAYER;

/// Where a scene has several views, each one's effects are on a layer that only its camera sees.
pub struct ViewLayer {
    pub mask: u32,
    camera: Option<Gd<Camera3D>>,
}

impl ViewLayer {
    pub fn new(view: usize) -> Self {
        Self { mask: FIRST_VIEW_LAYER << view, camera: None }
    }

    /// Goes through the server, so the node keeps its own mask. Call it in every frame, as setting that undoes it.
    pub fn show_to(&mut self, camera: Option<&Gd<Camera3D>>) {
        if self.camera.as_ref().map(Gd::instance_id_unchecked) != camera.map(Gd::instance_id) {
            self.give_back();
            self.camera = camera.cloned();
        }
        if let Some(camera) = camera {
            let mask = camera.get_cull_mask() & !VIEW_LAYERS | self.mask;
            RenderingServer::singleton().camera_set_cull_mask(camera.get_camera_rid(), mask);
        }
    }

    fn give_back(&self) {
        if let Some(camera) = alive(&self.camera) {
            RenderingServer::singleton().camera_set_cull_mask(camera.get_camera_rid(), camera.get_cull_mask());
        }
    }
}

impl Drop for ViewLayer {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// The cull masks of all the cameras that draw a scene, views or not.
pub struct CameraMasks(Vec<u32>);

impl CameraMasks {
    pub fn in_space(space: Option<Space>) -> Self {
        const EDITORS_MASK: u32 = (1 << 20) - 1;
        let cameras = space.filter(|_| !is_editor()).map(scene_nodes::drawing_cameras);
        Self(cameras.map_or(vec![EDITORS_MASK], |cameras| cameras.iter().map(|it| it.get_cull_mask()).collect()))
    }

    /// Layers outside `avoided` that the very cameras see which see `layers`, if there are such.
    pub fn stand_in_for(&self, layers: u32, avoided: u32) -> Option<u32> {
        let (seeing, blind): (Vec<u32>, Vec<u32>) = self.0.iter().partition(|&mask| mask & layers != 0);
        let spare = seeing.iter().fold(0, |all, mask| all | mask) & !blind.iter().fold(avoided, |all, mask| all | mask);
        seeing.iter().all(|mask| mask & spare != 0).then_some(spare).filter(|_| !self.0.is_empty())
    }
}
