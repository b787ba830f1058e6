//! Where the areas are: boxes in the scene, and how much of each shows at a point.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use glam::{Affine3A, DMat3, DVec3, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, Envelope, RTree, RTreeObject};

use crate::base::curve::smoothstep;
use crate::base::names::AreaIx;

/// The most areas that blend at one point. Past it, those of lowest priority are left out.
pub const MAX_BLENDED: usize = 8;

/// How far a viewer moves, in metres, before the volumes around it are looked for again.
const NEARBY_METRES: f32 = 32.0;
/// Room is made for this many volumes around the viewer, so that a walk allocates nothing.
const USUALLY_NEARBY: usize = 64;
/// How far a volume moves, in metres, before its entry in the tree is replaced.
const SLACK_METRES: f64 = 8.0;
/// Bounds are cut off here, so that their volumes stay finite.
const FARTHEST: DVec3 = DVec3::splat(1e13);

/// What a [`Volume`] does to the space inside it.
#[derive(Clone, Copy, Debug)]
pub enum Content {
    /// Its weather and mood show in the box.
    Area {
        /// The area that the box belongs to.
        area: AreaIx,
        /// Where boxes overlap, the higher one wins.
        priority: i64,
    },
    /// It keeps weather and fog out, and takes away this share of the ambient light.
    Interior {
        /// From 0 for none to 1 for all.
        darkness: f32,
    },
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
        let axes = [transform.x_axis, transform.y_axis, transform.z_axis].map(|axis| axis.normalize_or_zero().into());
        Self { content, blend_distance, centre: transform.translation.into(), axes, half_size }
    }

    fn is_near(&self, point: Vec3) -> bool {
        self.distance(point) <= self.blend_distance + NEARBY_METRES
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

    /// 1 inside the box, falling to 0 at its blend distance.
    fn amount_at(&self, point: Vec3) -> f32 {
        match self.distance(point) {
            0.0 => 1.0,
            metres if metres >= self.blend_distance => 0.0,
            metres => smoothstep(self.blend_distance, 0.0, metres),
        }
    }

    /// Whether one reaches into the other by more than boxes do that were meant to touch.
    fn overlaps(&self, other: &Self) -> bool {
        const TOUCHING_METRES: f32 = 0.5;
        let reach = |volume: &Self, along: Vec3| {
            // A box without bounds reaches along an axis that is not its own only if it is really turned.
            let slants = volume.axes.map(|axis| Some(axis.dot(along).abs()).filter(|&it| it > 1e-4).unwrap_or(0.0));
            Vec3::from_array(slants).dot(volume.half_size.min(Vec3::splat(1e13)))
        };
        let slack = TOUCHING_METRES.min(self.half_size.min(other.half_size).min_element());
        let is_parting = |&along: &Vec3| {
            (self.centre - other.centre).dot(along).abs() > reach(self, along) + reach(other, along) - slack
        };
        !self.axes.iter().chain(&other.axes).any(is_parting)
    }

    /// Metres from the centre along each of the box's axes.
    fn offsets(&self, point: Vec3) -> Vec3 {
        Vec3::from_array(self.axes.map(|axis| axis.dot(point - self.centre))).abs()
    }

    /// Among boxes of one priority, the unbounded ones come last.
    fn rank(&self, key: i64) -> Rank {
        let volume = self.half_size.min(Vec3::splat(1e9)).as_dvec3().element_product();
        Rank { priority: self.area().map(|(_, priority)| Reverse(priority)), volume_bits: volume.to_bits(), key }
    }

    /// With `slack` metres to spare.
    fn bounds(&self, key: i64, slack: f64) -> Bounds {
        // A point's offsets are measured along the axes, which a skewed node leaves far from square.
        let to_offsets = DMat3::from_cols_array_2d(&self.axes.map(|axis| axis.as_dvec3().to_array())).transpose();
        let offsets = (self.half_size + self.blend_distance).as_dvec3().min(FARTHEST * 4.0);
        let reach = to_offsets.inverse().abs() * offsets + slack;
        let reach = if reach.is_finite() { reach } else { DVec3::MAX };
        let corner = |side: f64| (self.centre.as_dvec3() + reach * side).clamp(-FARTHEST, FARTHEST).to_array();
        Bounds::new(Rectangle::from_corners(corner(-1.0), corner(1.0)), key)
    }
}

fn scale_of(transform: Affine3A) -> Vec3 {
    Vec3::from_array([transform.x_axis, transform.y_axis, transform.z_axis].map(|axis| axis.length()))
}

/// What the interiors do at one point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Indoors {
    /// From 0 outside to 1 well inside.
    pub amount: f32,
    /// The share of the ambient light that is taken away.
    pub darkness: f32,
    /// How far from the viewer the fog starts.
    pub clear_metres: f32,
}

impl Indoors {
    /// Takes in a volume that shows by `amount` at `point`, if it is an interior.
    fn add(&mut self, volume: &Volume, point: Vec3, amount: f32) {
        if let Content::Interior { darkness } = volume.content
            && amount > 0.0
        {
            let farthest_corner = (volume.offsets(point) + volume.half_size).length().min(1e5);
            self.amount = self.amount.max(amount);
            self.darkness = self.darkness.max(darkness * amount);
            self.clear_metres = self.clear_metres.max(farthest_corner * amount);
        }
    }
}

/// The areas that show at one point.
#[derive(Clone, Debug, PartialEq)]
pub struct AreaMix {
    /// The area that the point is in.
    pub inside: AreaIx,
    /// Each area once, with weights that add up to 1.
    pub weights: ArrayVec<(AreaIx, f32), MAX_BLENDED>,
    /// What the interiors around the point do.
    pub indoors: Indoors,
}

impl AreaMix {
    /// One area at full weight, outdoors.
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

/// Interiors come first, and then areas from the one that wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    priority: Option<Reverse<i64>>,
    /// The box's volume. The bits of a float that is not negative sort as the float does.
    volume_bits: u64,
    key: i64,
}

/// A box along the scene's axes that holds all that a volume reaches, with the volume's key.
type Bounds = GeomWithData<Rectangle<[f64; 3]>, i64>;

/// A scene's volumes. Where they overlap, the higher priority wins, and then the smaller box.
///
/// No change and no query costs in proportion to the volumes that are elsewhere.
#[derive(Debug, Default)]
pub struct AreaMap {
    volumes: BTreeMap<i64, (Volume, Bounds)>,
    tree: RTree<Bounds>,
    /// The volumes that matter within [`NEARBY_METRES`] of `nearby_of`, in order.
    nearby: Vec<(Rank, Volume)>,
    nearby_of: Option<Vec3>,
}

impl AreaMap {
    /// Each volume comes with a key, for [`AreaMap::set`].
    pub fn new(volumes: impl IntoIterator<Item = (i64, Volume)>) -> Self {
        let volumes: BTreeMap<_, _> =
            volumes.into_iter().map(|(key, volume)| (key, (volume, volume.bounds(key, SLACK_METRES)))).collect();
        let tree = RTree::bulk_load(volumes.values().map(|&(_, bounds)| bounds).collect());
        Self { nearby: Vec::with_capacity(volumes.len().min(USUALLY_NEARBY)), nearby_of: None, volumes, tree }
    }

    /// Adds or replaces one volume, or with `None` removes it.
    pub fn set(&mut self, key: i64, volume: Option<Volume>) {
        let mut kept_bounds = None;
        if let Some((old, bounds)) = self.volumes.remove(&key) {
            if let Ok(place) = self.nearby.binary_search_by_key(&old.rank(key), |&(rank, _)| rank) {
                self.nearby.remove(place);
            }
            if volume.is_some_and(|new| bounds.envelope().contains_envelope(&new.bounds(key, 0.0).envelope())) {
                kept_bounds = Some(bounds);
            } else {
                self.tree.remove(&bounds);
            }
        }
        let Some(volume) = volume else {
            return;
        };
        let bounds = kept_bounds.unwrap_or_else(|| volume.bounds(key, SLACK_METRES));
        if kept_bounds.is_none() {
            self.tree.insert(bounds);
        }
        self.volumes.insert(key, (volume, bounds));
        if self.nearby_of.is_some_and(|centre| volume.is_near(centre)) {
            let rank = volume.rank(key);
            self.nearby.insert(self.nearby.partition_point(|&(other, _)| other < rank), (rank, volume));
        }
    }

    /// Whether it has no volumes at all.
    pub fn is_empty(&self) -> bool {
        self.volumes.is_empty()
    }

    /// Whether an interior contains the point. Blend distances do not count.
    pub fn is_indoors(&self, point: Vec3) -> bool {
        self.containing(point).any(|(_, volume)| volume.area().is_none())
    }

    /// The area of the winning box that contains the point, or else the outside.
    pub fn area_at(&self, point: Vec3) -> AreaIx {
        let areas = self.containing(point).filter_map(|(rank, volume)| Some((rank, volume.area()?.0)));
        areas.min().map_or(AreaIx::OUTSIDE, |(_, area)| area)
    }

    fn containing(&self, point: Vec3) -> impl Iterator<Item = (Rank, Volume)> {
        self.around(point, 0.0).filter(move |(_, volume)| point.is_finite() && volume.distance(point) == 0.0)
    }

    /// At least those that reach within `metres` of `point`, in no order.
    fn around(&self, point: Vec3, metres: f32) -> impl Iterator<Item = (Rank, Volume)> {
        let (point, metres) = (point.as_dvec3().clamp(-FARTHEST, FARTHEST), f64::from(metres));
        let around = AABB::from_corners((point - metres).to_array(), (point + metres).to_array());
        self.tree.locate_in_envelope_intersecting(around).map(|bounds| {
            let (volume, _) = self.volumes[&bounds.data];
            (volume.rank(bounds.data), volume)
        })
    }

    /// A volume shows in full inside its box, and fades over its blend distance outside it. It hides the lesser boxes
    /// that it overlaps, and shares with those that it only touches, so that their blend is centred on the border.
    pub fn mix_at(&mut self, point: Vec3) -> AreaMix {
        if !point.is_finite() {
            return AreaMix::only(AreaIx::OUTSIDE);
        }
        if self.nearby_of.is_none_or(|centre| centre.distance_squared(point) > NEARBY_METRES * NEARBY_METRES) {
            self.nearby_of = Some(point);
            let mut nearby = std::mem::take(&mut self.nearby);
            nearby.clear();
            nearby.extend(self.around(point, NEARBY_METRES).filter(|(_, volume)| volume.is_near(point)));
            nearby.sort_unstable_by_key(|&(rank, _)| rank);
            self.nearby = nearby;
        }

        let mut mix = AreaMix { inside: AreaIx::OUTSIDE, weights: ArrayVec::new(), indoors: Indoors::default() };
        let mut inside = None;
        let mut reaching = ArrayVec::<(&Volume, f32), MAX_BLENDED>::new();
        let mut total = 0.0;
        for (_, volume) in &self.nearby {
            let amount = volume.amount_at(point);
            let Some((area, _)) = volume.area().filter(|_| amount > 0.0) else {
                mix.indoors.add(volume, point, amount);
                continue;
            };
            if inside.is_none() && amount == 1.0 && volume.distance(point) == 0.0 {
                inside = Some(area);
            }
            let over = reaching.iter().filter(|(winner, _)| winner.overlaps(volume));
            let weight = amount * over.map(|(_, amount)| 1.0 - amount).product::<f32>();
            // Room is left for the area that the point is in.
            if weight > 0.0 && (reaching.len() < MAX_BLENDED - 1 || !reaching.is_full() && inside == Some(area)) {
                reaching.push((volume, amount));
                mix.add(area, weight);
                total += weight;
            }
        }
        mix.inside = inside.unwrap_or(AreaIx::OUTSIDE);
        if total < 1.0 {
            mix.add(mix.inside, 1.0 - total);
        } else {
            mix.weights.iter_mut().for_each(|(_, weight)| *weight /= total);
        }
        mix
    }

    /// What the interiors do at a point that may be far from the last [`AreaMap::mix_at`].
    pub fn indoors_at(&self, point: Vec3) -> Indoors {
        let mut indoors = Indoors::default();
        self.around(point, 0.0).for_each(|(_, volume)| indoors.add(&volume, point, volume.amount_at(point)));
        indoors
    }
}
