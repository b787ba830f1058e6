//! The render layers that the addon uses. They are past the 20 that the inspector shows and that a camera sees by default.

use godot::classes::{Camera3D, RenderingServer};
use godot::prelude::*;

use super::plan::MOST_VIEWS;
use crate::engine::convert::alive;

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

/// The layers that the cameras of a scene's views see.
#[derive(Clone, Copy)]
pub struct SeenLayers {
    pub by_all: u32,
    pub by_any: u32,
}

impl SeenLayers {
    pub fn of(cameras: impl Iterator<Item = Gd<Camera3D>>) -> Self {
        let masks = cameras.map(|camera| camera.get_cull_mask()).map(|mask| Self { by_all: mask, by_any: mask });
        let both = masks.reduce(|a, b| Self { by_all: a.by_all & b.by_all, by_any: a.by_any | b.by_any });
        both.unwrap_or(Self { by_all: 0, by_any: 0 })
    }
}
