//! Directions in the compass frame: Y is up, north is -Z and east is +X.

use glam::Vec3;

use crate::base::portable::Portable;

/// The direction to a source at this elevation and compass bearing.
pub fn direction_from(elevation_deg: f32, azimuth_deg: f32) -> Vec3 {
    let (sin_el, cos_el) = elevation_deg.to_radians().portable_sin_cos();
    let (sin_az, cos_az) = azimuth_deg.to_radians().portable_sin_cos();
    Vec3::new(sin_az * cos_el, sin_el, -cos_az * cos_el)
}

/// Turns the short way round, or over the top between opposite directions.
pub(crate) fn swing(from: Vec3, to: Vec3, t: f32) -> Vec3 {
    let opposed = (-from.dot(to)).max(0.0);
    (from.lerp(to, t) + Vec3::Y * opposed * 2.0 * t * (1.0 - t)).normalize_or(from)
}
