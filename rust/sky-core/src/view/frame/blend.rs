//! Blends the looks of several weather states or areas.

use glam::FloatExt;

use crate::world::look::{Modulation, Mood};

impl Modulation {
    pub(super) fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            tint: self.tint.lerp(other.tint, t),
            fog_density_add: self.fog_density_add.lerp(other.fog_density_add, t),
            key_scale: self.key_scale.lerp(other.key_scale, t),
            ambient_scale: self.ambient_scale.lerp(other.ambient_scale, t),
            cloud_cover: self.cloud_cover.lerp(other.cloud_cover, t),
            cirrus: self.cirrus.lerp(other.cirrus, t),
            cloud_darkness: self.cloud_darkness.lerp(other.cloud_darkness, t),
        }
    }
}

impl Mood {
    pub(super) fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            grade: self.grade.lerp(other.grade, t),
            fog_tint: self.fog_tint.lerp(other.fog_tint, t),
            fog_density_scale: self.fog_density_scale.lerp(other.fog_density_scale, t),
            mist: self.mist.lerp(other.mist, t),
            mist_top: self.mist_top.lerp(other.mist_top, t),
            fog_density_add: self.fog_density_add.lerp(other.fog_density_add, t),
        }
    }
}

/// The weighted mean of `items`, or `none` if there are none.
pub(crate) fn mean<T>(none: T, items: impl Iterator<Item = (T, f32)>, lerp: impl Fn(T, T, f32) -> T) -> T {
    let mut total = 0.0;
    items.filter(|&(_, weight)| weight > 0.0).fold(none, |mean, (item, weight)| {
        total += weight;
        if total == weight { item } else { lerp(mean, item, weight / total) }
    })
}
