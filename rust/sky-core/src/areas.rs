//! Where the areas are: boxes in the scene, and how much of each shows at a point.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use glam::{Affine3A, Vec3};

use crate::curve::smoothstep;
use crate::names::AreaIx;

/// The most areas that blend at one point. Past it, those of lowest priority are left out.
pub const MAX_BLENDED: usize = 8;

/// How far a viewer moves, in metres, before every volume is looked at again.
const NEARBY: f32 = 32.0;

#[derive(Clone, Copy, Debug)]
pub enum Content {
    /// Its weather and mood show in the box.
    Area { area: AreaIx, priority: i64 },
    /// It keeps weather and fog out, and takes away this share of the ambient light.
    Interior { darkness: f32 },
}

/// A box in the scene.
#[derive(Clone, Copy, Debug)]
pub struct Volume {
    content: Content,
    blend_distance: f32,
    centre: Vec3,
    axes: [Vec3; 3],
    /// Infinite along an axis without bounds.
    half_size: Vec3,
}

impl Volume {
    /// A `size` of 0 along an axis leaves the box unbounded along it.
    pub fn new(content: Content, transform: Affine3A, size: Vec3, blend_distance: f32) -> Self {
        let half_size = Vec3::select(size.cmpeq(Vec3::ZERO), Vec3::INFINITY, size.abs() * scale_of(transform) / 2.0);
        Self { content, blend_distance, centre: Vec3::ZERO, axes: Vec3::AXES, half_size }.moved(transform)
    }

    fn moved(self, transform: Affine3A) -> Self {
        let axes = [transform.x_axis, transform.y_axis, transform.z_axis].map(|axis| axis.normalize_or_zero().into());
        Self { centre: transform.translation.into(), axes, ..self }
    }

    fn is_near(&self, point: Vec3) -> bool {
        self.distance(point) <= self.blend_distance + NEARBY
    }

    fn area(&self) -> Option<(AreaIx, i64)> {
        match self.content {
            Content::Area { area, priority } => Some((area, priority)),
            Content::Interior { .. } => None,
        }
    }

    /// Metres from the box; 0 inside it.
    fn distance(&self, point: Vec3) -> f32 {
        (self.offsets(point) - self.half_size).max(Vec3::ZERO).length()
    }

    /// Metres from the centre along each of the box's axes.
    fn offsets(&self, point: Vec3) -> Vec3 {
        Vec3::from_array(self.axes.map(|axis| axis.dot(point - self.centre))).abs()
    }

    /// Orders boxes by size, with the unbounded ones last.
    fn bulk(&self) -> f64 {
        self.half_size.min(Vec3::splat(1e9)).as_dvec3().element_product()
    }
}

pub fn scale_of(transform: Affine3A) -> Vec3 {
    Vec3::from_array([transform.x_axis, transform.y_axis, transform.z_axis].map(|axis| axis.length()))
}

/// What the interiors do at one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Indoors {
    /// From 0 outside to 1 well inside.
    pub amount: f32,
    pub darkness: f32,
    /// How far from the viewer the fog starts.
    pub clear_metres: f32,
}

/// The areas that show at one point.
#[derive(Clone, Debug, PartialEq)]
pub struct AreaMix {
    /// The area that the point is in.
    pub inside: AreaIx,
    /// Each area once, with weights that add up to 1.
    pub weights: ArrayVec<(AreaIx, f32), MAX_BLENDED>,
    pub indoors: Indoors,
}

impl AreaMix {
    pub fn only(area: AreaIx) -> Self {
        Self { inside: area, weights: [(area, 1.0)].into_iter().collect(), indoors: Indoors::default() }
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
    /// Interiors, and then areas from the one that wins.
    volumes: Vec<Volume>,
    interiors: usize,
    index_by_key: BTreeMap<i64, usize>,
    /// Indices, in order.
    nearby: Vec<usize>,
    nearby_of: Option<Vec3>,
}

impl AreaMap {
    /// Each volume comes with a key, for [`AreaMap::shift`].
    pub fn new(volumes: impl IntoIterator<Item = (i64, Volume)>) -> Self {
        let mut volumes = Vec::from_iter(volumes);
        let rank = |volume: &Volume| volume.area().map(|(_, priority)| Reverse(priority));
        volumes.sort_by(|(_, a), (_, b)| rank(a).cmp(&rank(b)).then(a.bulk().total_cmp(&b.bulk())));
        Self {
            interiors: volumes.partition_point(|(_, volume)| volume.area().is_none()),
            index_by_key: volumes.iter().enumerate().map(|(index, &(key, _))| (key, index)).collect(),
            nearby: Vec::with_capacity(volumes.len()),
            nearby_of: None,
            volumes: volumes.into_iter().map(|(_, volume)| volume).collect(),
        }
    }

    /// Moves and turns one volume, at a cost that the others do not add to. It keeps its size.
    pub fn shift(&mut self, key: i64, transform: Affine3A) {
        let Some(&index) = self.index_by_key.get(&key) else {
            return;
        };
        self.volumes[index] = self.volumes[index].moved(transform);
        if let Err(place) = self.nearby.binary_search(&index)
            && self.nearby_of.is_some_and(|centre| self.volumes[index].is_near(centre))
        {
            self.nearby.insert(place, index);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.volumes.is_empty()
    }

    pub fn is_indoors(&self, point: Vec3) -> bool {
        self.volumes[..self.interiors].iter().any(|interior| interior.distance(point) == 0.0)
    }

    pub fn area_at(&self, point: Vec3) -> AreaIx {
        let holder = self.volumes[self.interiors..].iter().find(|it| point.is_finite() && it.distance(point) == 0.0);
        holder.and_then(Volume::area).map_or(AreaIx::OUTSIDE, |(area, _)| area)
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
            self.nearby.extend((0..self.volumes.len()).filter(|&index| self.volumes[index].is_near(point)));
        }

        let mut mix = AreaMix { inside: AreaIx::OUTSIDE, weights: ArrayVec::new(), indoors: Indoors::default() };
        let mut left = 1.0;
        for volume in self.nearby.iter().map(|&index| &self.volumes[index]) {
            let distance = volume.distance(point);
            if distance >= volume.blend_distance && distance > 0.0 {
                continue;
            }
            let amount = if distance == 0.0 { 1.0 } else { smoothstep(volume.blend_distance, 0.0, distance) };
            match volume.content {
                Content::Interior { darkness } => {
                    let farthest_corner = (volume.offsets(point) + volume.half_size).length().min(1e5);
                    mix.indoors = Indoors {
                        amount: mix.indoors.amount.max(amount),
                        darkness: mix.indoors.darkness.max(darkness * amount),
                        clear_metres: mix.indoors.clear_metres.max(farthest_corner * amount),
                    };
                }
                Content::Area { area, .. } if distance == 0.0 => {
                    mix.inside = area;
                    break;
                }
                Content::Area { area, .. } if mix.weights.len() < MAX_BLENDED - 1 => {
                    mix.add(area, left * amount);
                    left -= left * amount;
                }
                Content::Area { .. } => {}
            }
        }
        mix.add(mix.inside, left);
        mix
    }
}
