//! Finds a roof that moves with the viewer, and keeps a shelter map of it that moves along.

use godot::classes::{GeometryInstance3D, RenderingServer};
use godot::prelude::*;

use super::survey::holds;
use crate::engine::convert::alive;
use crate::engine::parts::is_part;
use crate::stage::depth::{self, DepthCamera, LOOKING_DOWN, Substance, Substances};

/// Where a roof is looked for, from the viewer.
const OVERHEAD: Aabb = Aabb::new(Vector3::new(-1.0, 0.0, -1.0), Vector3::new(2.0, 12.0, 2.0));
/// A narrower mesh is no roof, and a wider one is a backdrop.
const ROOF_METRES: std::ops::Range<real> = 1.0..500.0;
const MOST_POLLS_AT_REST: u32 = 20;
const MOST_WATCHED: usize = 8;
/// The map reaches this far above the viewer, and is this deep.
const ABOVE_METRES: real = 24.0;
pub const DEPTH_METRES: real = 32.0;
/// The map is drawn again once the carrier has tilted by 20°.
const LEVEL_COSINE: real = 0.94;

pub struct Carrier {
    pub camera: DepthCamera,
    /// The meshes that were over the viewer at the last poll, the widest first.
    watched: Vec<Watched>,
    /// The topmost node that moves with the roof.
    root: Option<Gd<Node3D>>,
    polls_at_rest: u32,
    /// From the root's space to the map's unit cube. `None` if the map is due.
    to_cube: Option<Transform3D>,
}

struct Watched {
    mesh: Gd<GeometryInstance3D>,
    /// It and its ancestors, with where each was.
    chain: Vec<(Gd<Node3D>, Transform3D)>,
}

impl Watched {
    fn new(mesh: Gd<GeometryInstance3D>) -> Self {
        let nodes = std::iter::successors(Some(mesh.clone().upcast::<Node3D>()), |node| node.get_parent_node_3d());
        Self { mesh, chain: nodes.map(|node| (node.clone(), node.get_global_transform())).collect() }
    }

    fn moving_root(&self) -> Option<Gd<Node3D>> {
        let has_moved = |(node, was): &&(Gd<Node3D>, Transform3D)| in_tree(node) && node.get_global_transform() != *was;
        Some(self.chain.iter().take_while(has_moved).last()?.0.clone())
    }
}

fn in_tree<T: Inherits<Node>>(node: &Gd<T>) -> bool {
    node.is_instance_valid() && node.upcast_ref().is_inside_tree()
}

impl Carrier {
    pub fn new() -> Self {
        Self { camera: DepthCamera::new(), watched: Vec::new(), root: None, polls_at_rest: 0, to_cube: None }
    }

    pub fn root(&self) -> Option<Gd<Node3D>> {
        alive(&self.root).filter(in_tree)
    }

    pub fn invalidate(&mut self) {
        self.to_cube = None;
    }

    /// The meshes over the viewer that have stood still since the last poll, and that it does not carry.
    pub fn resting_roofs(&self) -> impl Iterator<Item = InstanceId> {
        let root = self.root();
        let resting = self.watched.iter().filter(|it| in_tree(&it.mesh) && it.moving_root().is_none());
        resting
            .filter(move |it| root.as_ref().is_none_or(|root| !holds(root, &it.mesh)))
            .map(|it| it.mesh.instance_id())
    }

    fn meshes_in(&self, bounds: Aabb, layers: u32) -> Vec<Gd<GeometryInstance3D>> {
        let found = RenderingServer::singleton().instances_cull_aabb_ex(bounds).scenario(self.camera.scenario()).done();
        let meshes = depth::instances(&found).flat_map(Gd::try_cast::<GeometryInstance3D>);
        meshes.filter(|mesh| mesh.get_layer_mask() & layers != 0 && !is_part(mesh)).collect()
    }

    /// Call it at each poll. In the end a parked cart is scenery again, and so is a level that was shifted once.
    pub fn count_rest(&mut self) {
        let is_moving = self.watched.iter().any(|it| it.moving_root().is_some());
        self.polls_at_rest = if is_moving { 0 } else { self.polls_at_rest.saturating_add(1) };
    }

    /// Notes which meshes are over the viewer, and where.
    pub fn watch(&mut self, viewer: Vector3, layers: u32) {
        let column = Aabb::new(viewer + OVERHEAD.position, OVERHEAD.size);
        let mut roofs: Vec<(real, Gd<GeometryInstance3D>)> = Vec::new();
        for mesh in self.meshes_in(column, layers) {
            let size = (mesh.get_global_transform() * mesh.get_aabb()).size;
            let width = size.x.min(size.z);
            if ROOF_METRES.contains(&width) {
                roofs.insert(roofs.partition_point(|&(other, _)| other >= width), (width, mesh));
            }
        }
        self.watched = roofs.into_iter().take(MOST_WATCHED).map(|(_, mesh)| Watched::new(mesh)).collect();
    }

    /// Returns whether the carrier has changed. One that has stopped is kept for a while, if the viewer is under it.
    pub fn choose(&mut self) -> bool {
        let kept = self.root().filter(|_| self.polls_at_rest < MOST_POLLS_AT_REST);
        let mut roofs = self.watched.iter().filter(|it| in_tree(&it.mesh));
        let root = roofs.find_map(|it| kept.clone().filter(|root| holds(root, &it.mesh)).or_else(|| it.moving_root()));
        let has_changed = root.as_ref().map(Gd::instance_id) != self.root.as_ref().map(Gd::instance_id_unchecked);
        if has_changed {
            self.root = root;
            self.polls_at_rest = 0;
            self.invalidate();
        }
        has_changed
    }

    /// Returns whether the map is to be drawn in this frame.
    pub fn draw_if_due(&mut self, viewer: Vector3, width: real, layers: u32) -> bool {
        let Some(root) = self.root() else {
            return false;
        };
        let is_fit = self.to_cube().is_some_and(|to_cube| {
            let off_centre = to_cube * viewer - Vector3::new(0.5, 1.0 - ABOVE_METRES / DEPTH_METRES, 0.5);
            off_centre.length() < 1.0 / 6.0 && to_cube.basis.rows[1].y * DEPTH_METRES > LEVEL_COSINE
        });
        if is_fit || root.get_global_basis().determinant() == 0.0 {
            return false;
        }
        let top = viewer + Vector3::UP * ABOVE_METRES;
        self.camera.draw(Transform3D::new(LOOKING_DOWN, top), width, DEPTH_METRES);
        let mut substances = Substances::default();
        let size = Vector3::new(width, DEPTH_METRES, width);
        let bounds = Aabb::new(top - size * Vector3::new(0.5, 1.0, 0.5), size);
        for mesh in self.meshes_in(bounds, layers) {
            if holds(&root, &mesh) && substances.of(&mesh) != Substance::Effect {
                self.camera.add_stand_in(&mesh);
            }
        }
        let cube = Transform3D::new(Basis::from_scale(size), bounds.position);
        self.to_cube = Some(cube.affine_inverse() * root.get_global_transform());
        true
    }

    /// From the scene to the map's unit cube, where the carrier is drawn in this frame.
    pub fn to_cube(&self) -> Option<Transform3D> {
        let pose = self.root()?.get_global_transform_interpolated();
        self.to_cube.filter(|_| pose.basis.determinant() != 0.0).map(|to_cube| to_cube * pose.affine_inverse())
    }
}
