//! Borrowed properties of the scene's own objects.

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
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.object.is_instance_valid() {
            for (name, value) in &self.saved {
                self.object.set(*name, value);
            }
        }
    }
}

/// The last value written to the engine, so that an equal one is not written again.
#[derive(Default)]
pub struct Written<T>(Option<T>);

impl<T: PartialEq + Copy> Written<T> {
    /// Whether `value` is new. If so, the caller must write it.
    pub fn take(&mut self, value: T) -> bool {
        self.0.replace(value) != Some(value)
    }
}
