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

/// A box that keeps weather and fog out.
#[derive(Clone, Copy, Debug)]
pub struct Interior {
    pub volume: Volume,
    /// The share of the ambient light that it takes away.
    pub darkness: f32,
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
    volumes: Vec<Volume>,
    nearby: Vec<Volume>,
    nearby_of: Option<Vec3>,
    interiors: Vec<Interior>,
    nearby_interiors: Vec<Interior>,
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

    pub fn replace_interiors(&mut self, interiors: impl Iterator<Item = Interior>) {
        self.interiors.clear();
        self.interiors.extend(interiors);
        self.nearby_interiors.reserve(self.interiors.len());
        self.nearby_of = None;
    }

    pub fn is_empty(&self) -> bool {
        self.volumes.is_empty() && self.interiors.is_empty()
    }

    pub fn is_indoors(&self, point: Vec3) -> bool {
        self.interiors.iter().any(|interior| interior.volume.distance(point) == 0.0)
    }

    /// An interior shows in full inside its box and fades outside it, so rooms that touch leave no gap.
    fn indoors_at(&self, point: Vec3) -> Indoors {
        self.nearby_interiors.iter().fold(Indoors::default(), |most, Interior { volume, darkness }| {
            let distance = volume.distance(point);
            let amount = if distance == 0.0 { 1.0 } else { smoothstep(volume.blend_distance.max(1e-6), 0.0, distance) };
            let farthest_corner = (volume.offsets(point) + volume.half_size).length().min(1e5);
            Indoors {
                amount: most.amount.max(amount),
                darkness: most.darkness.max(darkness * amount),
                clear_metres: most.clear_metres.max(farthest_corner * amount),
            }
        })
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
            let is_near = |volume: &Volume| volume.distance(point) <= volume.blend_distance + NEARBY;
            self.nearby.extend(self.volumes.iter().filter(|volume| is_near(volume)));
            self.nearby_interiors.clear();
            self.nearby_interiors.extend(self.interiors.iter().filter(|interior| is_near(&interior.volume)));
        }

        let mut mix = AreaMix { inside: AreaIx::OUTSIDE, weights: ArrayVec::new(), indoors: self.indoors_at(point) };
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
