//! Borrowed properties of the scene's own objects.

use godot::classes::{EditorInterface, Engine};
use godot::prelude::*;

/// Gives an object its own values back when dropped, so that a preview never reaches a saved scene
/// and a shared resource leaves as it came.
pub struct Lease {
    object: Gd<Object>,
    saved: Vec<(&'static str, Variant)>,
}

impl Lease {
    /// The properties are given back in this order.
    pub fn new<T: Inherits<Object>>(object: &Gd<T>, properties: &[&'static str]) -> Self {
        let object = object.clone().upcast();
        Self { saved: properties.iter().map(|&name| (name, object.get(name))).collect(), object }
    }

    pub fn give_to(&self, object: &mut Gd<Object>) {
        // The editor writes out a resource that `set` has marked as edited, without warning its users.
        let editor = Engine::singleton().is_editor_hint().then(EditorInterface::singleton);
        let untouched = editor.filter(|editor| !editor.is_object_edited(&*object));
        for (name, value) in &self.saved {
            object.set(*name, value);
        }
        if let Some(mut editor) = untouched {
            editor.set_object_edited(&*object, false);
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.object.is_instance_valid() {
            self.give_to(&mut self.object.clone());
        }
    }
}

/// The last value written to the engine, so that an equal one is not written again.
pub struct Written<T>(Option<T>);

impl<T> Default for Written<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq + Copy> Written<T> {
    /// Whether `value` is new. If so, the caller must write it.
    pub fn take(&mut self, value: T) -> bool {
        self.0.replace(value) != Some(value)
    }
}
