//! Where the areas are: boxes in the scene, and how much of each shows at a point.

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec3};

use crate::curve::smoothstep;
use crate::names::AreaIx;

/// The most areas that blend at one point. Past it, those of lowest priority are left out.
pub const MAX_BLENDED: usize = 8;

/// How far a viewer moves, in metres, before every volume is looked at again.
const NEARBY: f32 = 32.0;

/// A box inside which an area's weather and mood show.
#[derive(Clone, Copy, Debug)]
pub struct Volume {
    area: AreaIx,
    priority: i64,
    blend_distance: f32,
    centre: Vec3,
    axes: [Vec3; 3],
    /// Infinite along an axis without bounds.
    half_size: Vec3,
}

impl Volume {
    /// A `size` of 0 along an axis leaves the box unbounded along it.
    pub fn new(area: AreaIx, transform: Affine3A, size: Vec3, blend_distance: f32, priority: i64) -> Self {
        let axes = [transform.x_axis, transform.y_axis, transform.z_axis].map(Vec3::from);
        let scale = Vec3::from_array(axes.map(Vec3::length));
        Self {
            area,
            priority,
            blend_distance,
            centre: transform.translation.into(),
            axes: axes.map(Vec3::normalize_or_zero),
            half_size: Vec3::select(size.cmpeq(Vec3::ZERO), Vec3::INFINITY, size.abs() * scale / 2.0),
        }
    }

    /// Metres from the box; 0 inside it.
    fn distance(&self, point: Vec3) -> f32 {
        let local = Vec3::from_array(self.axes.map(|axis| axis.dot(point - self.centre)));
        (local.abs() - self.half_size).max(Vec3::ZERO).length()
    }

    /// Orders boxes by size, with the unbounded ones last.
    fn bulk(&self) -> f64 {
        self.half_size.min(Vec3::splat(1e9)).as_dvec3().element_product()
    }
}

/// The areas that show at one point.
#[derive(Clone, Debug, PartialEq)]
pub struct AreaMix {
    /// The area that the point is in.
    pub inside: AreaIx,
    /// Each area once, with weights that add up to 1.
    pub weights: ArrayVec<(AreaIx, f32), MAX_BLENDED>,
}

impl AreaMix {
    pub fn only(area: AreaIx) -> Self {
        Self { inside: area, weights: [(area, 1.0)].into_iter().collect() }
    }

    fn add(&mut self, area: AreaIx, weight: f32) {
        match self.weights.iter_mut().find(|(known, _)| *known == area) {
            Some((_, total)) => *total += weight,
            None => self.weights.push((area, weight)),
        }
    }
}

/// A scene's volumes. Where they overlap, the higher priority wins, and then the smaller box.
#[derive(Debug, Default)]
pub struct AreaMap {
    volumes: Vec<Volume>,
    nearby: Vec<Volume>,
    nearby_of: Option<Vec3>,
}

impl AreaMap {
    pub fn replace(&mut self, volumes: impl Iterator<Item = Volume>) {
        self.volumes.clear();
        self.volumes.extend(volumes);
        self.volumes.sort_by(|a, b| b.priority.cmp(&a.priority).then(a.bulk().total_cmp(&b.bulk())));
        self.nearby.clear();
        self.nearby.reserve(self.volumes.len());
        self.nearby_of = None;
    }

    pub fn is_empty(&self) -> bool {
        self.volumes.is_empty()
    }

    pub fn area_at(&self, point: Vec3) -> AreaIx {
        let holder = self.volumes.iter().find(|volume| point.is_finite() && volume.distance(point) == 0.0);
        holder.map_or(AreaIx::OUTSIDE, |volume| volume.area)
    }

    /// A volume shows in full inside its box, and fades over its blend distance outside it, so
    /// boxes that touch leave no gap between them.
    pub fn mix_at(&mut self, point: Vec3) -> AreaMix {
        if !point.is_finite() {
            return AreaMix::only(AreaIx::OUTSIDE);
        }
        if self.nearby_of.is_none_or(|centre| centre.distance_squared(point) > NEARBY * NEARBY) {
            self.nearby_of = Some(point);
            self.nearby.clear();
            self.nearby.extend(self.volumes.iter().filter(|it| it.distance(point) <= it.blend_distance + NEARBY));
        }

        let mut mix = AreaMix { inside: AreaIx::OUTSIDE, weights: ArrayVec::new() };
        let mut left = 1.0;
        for volume in &self.nearby {
            let distance = volume.distance(point);
            if distance == 0.0 {
                mix.inside = volume.area;
                break;
            }
            if distance < volume.blend_distance && mix.weights.len() < MAX_BLENDED - 1 {
                let weight = left * smoothstep(volume.blend_distance, 0.0, distance);
                mix.add(volume.area, weight);
                left -= weight;
            }
        }
        mix.add(mix.inside, left);
        mix
    }
}
