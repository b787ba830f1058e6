//! Draws the lightning bolt, in one draw call.

use glam::{Vec3, Vec3Swizzles};
use godot::classes::mesh::PrimitiveType;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{ImmediateMesh, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;
use sky_core::shared::weather::Strike;
use sky_core::view::bolt;

use crate::engine::convert::{vec3, vector3};
use crate::engine::parts::unlit_instance;
use crate::engine::shaders;

/// A random bolt has no ground height, so it reaches this share of its height below the viewer.
const BELOW_VIEWER_SHARE: real = 0.12;

pub struct BoltDriver {
    node: Gd<MeshInstance3D>,
    mesh: Gd<ImmediateMesh>,
    material: Gd<ShaderMaterial>,
    drawn: Option<Strike>,
}

impl BoltDriver {
    pub fn new() -> Self {
        let (mut node, mesh, mut material) = (unlit_instance(1), ImmediateMesh::new_gd(), shaders::material("bolt"));
        material.set_render_priority(-2);
        node.set_name("Lightning");
        node.set_mesh(&mesh);
        node.set_material_override(&material);
        node.set_custom_aabb(Aabb::new(Vector3::splat(-200.0), Vector3::splat(400.0)));
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node.set_visible(false);
        Self { node, mesh, material, drawn: None }
    }

    pub fn node(&self) -> &Gd<MeshInstance3D> {
        &self.node
    }

    pub fn write(&mut self, bolt: Option<(Strike, f32)>, viewer: impl FnOnce() -> Option<Vector3>) {
        let strike = bolt.map(|(strike, _)| strike);
        if self.drawn != strike {
            self.drawn = strike;
            self.node.set_visible(strike.is_some());
            if let Some(strike) = strike {
                self.build(strike, viewer().unwrap_or_default());
            }
        }
        if let Some((_, brightness)) = bolt {
            self.material.set_shader_parameter("brightness", &brightness.sqrt().to_variant());
        }
    }

    fn build(&mut self, strike: Strike, viewer: Vector3) {
        let mut foot = vector3(strike.position);
        let height = bolt::height(vec3(foot - viewer).xz().length()) as real;
        if !strike.is_called {
            foot.y = viewer.y - height * BELOW_VIEWER_SHARE;
        }
        self.node.set_transform(Transform3D::new(
            Basis::from_scale(Vector3::splat(height * (1.0 + BELOW_VIEWER_SHARE))),
            foot,
        ));

        self.mesh.clear_surfaces();
        self.mesh.surface_begin(PrimitiveType::TRIANGLE_STRIP);
        for bolt::Limb { points } in bolt::limbs(strike.shape) {
            let last = points.len() - 1;
            for (index, &(point, brightness)) in points.iter().enumerate() {
                let along = (points[(index + 2).min(last)].0 - points[index.saturating_sub(2)].0).normalize_or(Vec3::Y);
                // A doubled corner at each end parts one ribbon from the next.
                let sides: &[real] = match index {
                    0 => &[-1.0, -1.0, 1.0],
                    _ if index == last => &[-1.0, 1.0, 1.0],
                    _ => &[-1.0, 1.0],
                };
                for &side in sides {
                    self.mesh.surface_set_normal(vector3(along));
                    self.mesh.surface_set_uv(Vector2::new(side, brightness as real));
                    self.mesh.surface_add_vertex(vector3(point));
                }
            }
        }
        self.mesh.surface_end();
    }
}
