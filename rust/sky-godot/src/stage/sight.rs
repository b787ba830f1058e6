//! Where a view is in one frame, and what it is to show.

use godot::classes::Camera3D;
use godot::prelude::*;
use sky_core::view::focus::{Eye, Focus};
use sky_core::view::presenter::{Changes, Presenter};

use crate::engine::convert::by_id;

#[derive(Clone, Copy)]
pub struct Sight {
    /// What the particles surround and where sounds are heard: the camera, or the game's `viewer` if the camera is near the ground.
    pub pose: Transform3D,
    /// Whose area is shown.
    pub place: Vector3,
    pub camera: Option<InstanceId>,
    pub eye: Option<Eye>,
    pub focus: Focus,
    /// Whether the game has said what is looked at, so that the ground need not be searched for.
    pub has_named_focus: bool,
}

impl Sight {
    pub fn camera(&self) -> Option<Gd<Camera3D>> {
        by_id(self.camera)
    }
}

/// What a stage is given for each view.
pub struct ShownView<'a> {
    pub presenter: &'a Presenter,
    pub changes: Changes,
    /// `None` without a viewer, and where nothing depends on one.
    pub sight: Option<Sight>,
}

impl ShownView<'_> {
    pub fn camera(&self) -> Option<Gd<Camera3D>> {
        self.sight?.camera()
    }
}
