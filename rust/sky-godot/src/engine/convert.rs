//! Between `sky-core`'s maths types and Godot's, whose `real` is an `f64` in a double-precision engine.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::{Affine3A, Mat3, Vec3, Vec4};
use godot::builtin::RealConv;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};
use sky_core::base::color::{self, Rgb};

pub fn vec3(vector: Vector3) -> Vec3 {
    Vec3::from_array(vector.to_array().map(real::as_f32))
}

pub fn vector3(vector: Vec3) -> Vector3 {
    Vector3::from_array(vector.to_array().map(real::from_f32))
}

pub fn vector4(vector: Vec4) -> Vector4 {
    Vector4::from_array(vector.to_array().map(real::from_f32))
}

pub fn basis(matrix: Mat3) -> Basis {
    Basis::from_cols(vector3(matrix.x_axis), vector3(matrix.y_axis), vector3(matrix.z_axis))
}

pub fn affine(transform: Transform3D) -> Affine3A {
    let [x, y, z] = transform.basis.to_cols().map(|column| vec3(column).into());
    Affine3A::from_cols(x, y, z, vec3(transform.origin).into())
}

/// Godot's colour properties are sRGB-encoded.
pub fn srgb(color: Rgb) -> Color {
    let [r, g, b] = color::to_srgb(color);
    Color::from_rgb(r, g, b)
}

/// The node, unless it has been freed.
pub fn alive<'a, T: GodotClass>(node: impl Into<Option<&'a Gd<T>>>) -> Option<Gd<T>> {
    node.into().filter(|node| node.is_instance_valid()).cloned()
}

pub fn or_null(value: Option<impl ToGodot>) -> Variant {
    value.map(|value| value.to_variant()).unwrap_or_default()
}

/// Whether a property's new `value` is in `range`. If not, it logs what would be right.
pub fn is_in_range<T: PartialOrd + Display>(name: &str, value: T, range: RangeInclusive<T>) -> bool {
    let is_in_range = range.contains(&value);
    if !is_in_range {
        godot_warn!("{name}: {value} is out of range; give {} to {}", range.start(), range.end());
    }
    is_in_range
}

/// Stores `value` if it [`is_in_range`].
pub fn store<T: PartialOrd + Display + Copy>(name: &str, field: &mut T, value: T, range: RangeInclusive<T>) {
    if is_in_range(name, value, range) {
        *field = value;
    }
}

/// Takes a property out of the inspector. It is still saved.
pub fn hide_if(property: &mut PropertyInfo, is_hidden: impl FnOnce(&str) -> bool) {
    if is_hidden(&property.property_name.to_string()) {
        property.usage = PropertyUsageFlags::NO_EDITOR;
    }
}

/// Makes a text property a drop-down, in which another id can still be typed.
pub fn suggest<'a>(property: &mut PropertyInfo, ids: impl Iterator<Item = &'a str>) {
    const MOST: usize = 500;
    let ids: Vec<_> = ids.filter(|id| !id.is_empty() && !id.contains(',')).take(MOST).collect();
    property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
    property.hint_info.hint_string = GString::from(&ids.join(","));
}

/// The object, unless it has been freed.
pub fn by_id<T: GodotClass>(id: Option<InstanceId>) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id?).ok()
}
