//! Gives a second camera a copy of the scene's `Environment`, so that it can have its own sky, fog and ambient light.
//!
//! It goes through the server, so the camera's node stays as it is. The rest of the copy follows the game's original.

use godot::classes::{Camera3D, ClassDb, Environment, RenderingServer};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::environment_loans::EnvironmentLoans;
use crate::engine::convert::alive;
use crate::loans;

pub struct CameraEnvironment {
    original: Gd<Environment>,
    pub loans: EnvironmentLoans,
    camera: Option<Gd<Camera3D>>,
    /// Those that are compared now and then.
    properties: Vec<StringName>,
    /// Those that the game has changed, and may be tweening. They are compared in every frame.
    changing: Vec<StringName>,
}

impl CameraEnvironment {
    pub fn new(original: Gd<Environment>) -> Self {
        let mut copy = original.duplicate_resource();
        loans::restore_copy(&mut copy.clone().upcast());
        copy.set_name("");
        let listed = ClassDb::singleton().class_get_property_list_ex("Environment").no_inheritance(true).done();
        let is_stored =
            |it: &VarDictionary| it.at("usage").to::<PropertyUsageFlags>().is_set(PropertyUsageFlags::STORAGE);
        let properties =
            listed.iter_shared().filter(is_stored).map(|it| StringName::from(&it.at("name").to_string())).collect();
        Self { original, loans: EnvironmentLoans::new(copy), camera: None, properties, changing: Vec::new() }
    }

    pub fn is_of(&self, original: &Gd<Environment>) -> bool {
        self.original == *original
    }

    /// Call it in every frame. A camera that has an `Environment` of its own keeps it.
    pub fn show_to(&mut self, camera: Option<Gd<Camera3D>>) {
        if self.camera.as_ref().map(Gd::instance_id_unchecked) != camera.as_ref().map(Gd::instance_id) {
            self.give_back();
            self.camera = camera;
        }
        if let Some(camera) = self.camera.as_ref().filter(|camera| camera.get_environment().is_none()) {
            RenderingServer::singleton()
                .camera_set_environment(camera.get_camera_rid(), self.loans.environment().get_rid());
        }
        self.changing.iter().for_each(|property| _ = follow(&self.original, self.loans.environment(), property));
    }

    /// Looks for what the game has changed in the original.
    pub fn poll_original(&mut self) {
        let changed =
            self.properties.extract_if(.., |property| follow(&self.original, self.loans.environment(), property));
        self.changing.extend(changed);
    }

    fn give_back(&self) {
        if let Some(camera) = alive(&self.camera).filter(|camera| camera.get_environment().is_none()) {
            RenderingServer::singleton().camera_set_environment(camera.get_camera_rid(), Rid::Invalid);
        }
    }
}

impl Drop for CameraEnvironment {
    fn drop(&mut self) {
        self.give_back();
    }
}

/// Returns whether the copy had to be changed.
fn follow(original: &Gd<Environment>, copy: &Gd<Environment>, property: &StringName) -> bool {
    let value = original.get(property);
    let differs =
        value != copy.get(property) && ![original, copy].iter().any(|it| loans::is_lent(it.instance_id(), property));
    if differs {
        copy.clone().set(property, &value);
    }
    differs
}
