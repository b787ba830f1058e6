//! The `SkyView` nodes in the tree, and the cameras that they are on.

use std::collections::BTreeMap;

use godot::prelude::*;

use super::CAMERAS;
use crate::engine::lock::Lock;

static VIEWS: Lock<BTreeMap<InstanceId, Setting>> = Lock::new(BTreeMap::new());

#[derive(Clone, Copy)]
pub struct Setting {
    pub camera: InstanceId,
    pub shows_weather: bool,
    pub focus: Option<InstanceId>,
}

/// `None` once the node is on no camera.
pub fn set(node: InstanceId, setting: Option<Setting>) {
    match setting {
        Some(setting) => VIEWS.lock().insert(node, setting),
        None => VIEWS.lock().remove(&node),
    };
    CAMERAS.bump();
}

pub fn is_empty() -> bool {
    VIEWS.lock().is_empty()
}

pub fn on_camera(camera: InstanceId) -> Option<Setting> {
    VIEWS.lock().values().find(|setting| setting.camera == camera).copied()
}
