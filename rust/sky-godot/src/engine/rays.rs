//! What the scene's colliders say of a point: whether it is under open sky, and what it stands on.

use std::sync::LazyLock;

use godot::builtin::RealConv;
use godot::classes::physics_server_3d::ShapeType;
use godot::classes::{
    CharacterBody3D, Engine, PhysicsDirectSpaceState3D, PhysicsPointQueryParameters3D, PhysicsRayQueryParameters3D,
    PhysicsServer3D,
};
use godot::prelude::*;
use sky_core::view::sound::Cover;

const REACH: real = 1000.0;
/// Straight up, and 8° to each side.
const LEANS: [[real; 2]; 5] = [[0.0, 0.0], [0.14, 0.0], [-0.14, 0.0], [0.0, 0.14], [0.0, -0.14]];
/// The height that a room is taken to have, if its ceiling has no collider.
const ROOM_METRES: real = 10.0;
const MOST_CHARACTERS_PASSED: usize = 8;
/// The metadata of a collider, or of one of its ancestors, that names its surface.
const SURFACE: &str = "surface";

pub struct Rays {
    space: Gd<PhysicsDirectSpaceState3D>,
    query: Gd<PhysicsRayQueryParameters3D>,
    from: Vector3,
}

impl Rays {
    /// They pass through characters, and through whatever holds the point itself. `None` in an engine without physics.
    pub fn new(node: &Node, position: Vector3, mask: u32) -> Option<Self> {
        static HAS_PHYSICS: LazyLock<bool> = LazyLock::new(|| Engine::singleton().has_singleton("PhysicsServer3D"));
        if !*HAS_PHYSICS {
            return None;
        }
        let mut space = node.get_viewport()?.find_world_3d()?.get_direct_space_state()?;
        let from = position + Vector3::UP * 0.1;
        let mut point = PhysicsPointQueryParameters3D::new_gd();
        point.set_position(from);
        let hits = space.intersect_point(&point);
        let holders = hits.iter_shared().filter(is_solid).map(|hit| hit.at("rid").to::<Rid>()).collect();
        let mut query = PhysicsRayQueryParameters3D::new_gd();
        query.set_collision_mask(mask);
        query.set_exclude(&holders);
        Some(Self { space, query, from })
    }

    pub fn cover(&mut self) -> Cover {
        let depths = LEANS.map(|[x, z]| {
            // Both ways, as a mesh's collider has only one side.
            let (ground, sky) = (self.from, self.from + Vector3::new(x, 1.0, z) * REACH);
            match (self.hit(ground, sky), self.hit(sky, ground)) {
                (None, None) => None,
                (Some(ceiling), Some(top)) => Some(top.point.y - ceiling.point.y),
                // Terrain over a cave that has no collider, or a thin roof that has one side.
                (None, Some(top)) => Some((top.point.y - ground.y - ROOM_METRES).max(0.0)),
                (Some(_), None) => Some(0.0),
            }
        });
        Cover {
            openness: depths.iter().filter(|depth| depth.is_none()).count() as f32 / LEANS.len() as f32,
            depth_metres: depths.iter().map(|depth| depth.unwrap_or(0.0).as_f32()).fold(f32::MAX, f32::min),
        }
    }

    /// The point straight below.
    pub fn floor(&mut self) -> Option<Vector3> {
        Some(self.below()?.point)
    }

    /// Empty if nothing below names one.
    pub fn surface(&mut self) -> String {
        let below = self.below().and_then(|hit| hit.collider.try_to::<Gd<Node>>().ok());
        let named = std::iter::successors(below, |node| node.get_parent()).find(|node| node.has_meta(SURFACE));
        named.map(|node| node.get_meta(SURFACE).to_string().trim().to_lowercase()).unwrap_or_default()
    }

    fn below(&mut self) -> Option<Hit> {
        self.hit(self.from, self.from + Vector3::DOWN * REACH)
    }

    fn hit(&mut self, from: Vector3, to: Vector3) -> Option<Hit> {
        self.query.set_from(from);
        self.query.set_to(to);
        for _ in 0..MOST_CHARACTERS_PASSED {
            let found = self.space.intersect_ray(&self.query);
            let collider = found.get("collider")?;
            let Ok(character) = collider.try_to::<Gd<CharacterBody3D>>() else {
                return Some(Hit { collider, point: found.at("position").to() });
            };
            let mut passed = self.query.get_exclude();
            passed.push(character.get_rid());
            self.query.set_exclude(&passed);
        }
        None
    }
}

struct Hit {
    /// Nil for a body that has no node.
    collider: Variant,
    point: Vector3,
}

/// A mesh's collider is only a surface, but Jolt counts a point as in it if there is a roof of it overhead.
fn is_solid(hit: &VarDictionary) -> bool {
    let server = PhysicsServer3D::singleton();
    let is_soft_body = hit.at("collider").try_to::<Gd<Object>>().is_ok_and(|body| body.is_class("SoftBody3D"));
    let shape_type = || server.shape_get_type(server.body_get_shape(hit.at("rid").to(), hit.at("shape").to()));
    !is_soft_body && ![ShapeType::CONCAVE_POLYGON, ShapeType::HEIGHTMAP].contains(&shape_type())
}
