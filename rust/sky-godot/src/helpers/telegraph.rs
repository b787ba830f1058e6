//! The mark on the ground that warns of an attack, or shows where one is aimed.

use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::classes::{BoxMesh, INode3D, MeshInstance3D, ShaderMaterial};
use godot::prelude::*;
use sky_core::gpu::table::TelegraphShape;

use crate::engine::convert::{store, vector3};
use crate::engine::parts::{add_part, unlit_instance};
use crate::engine::shaders;

const METRES: std::ops::RangeInclusive<f32> = 0.01..=10_000.0;

/// A circle, cone or line on the ground that no light, fog or weather can hide.
///
/// It is projected on whatever lies within [member reach] above or below it, in the world's telegraph
/// colours. A cone or a line points along -Z.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct SkyTelegraph {
    /// A circle is centred on the node. A cone or a line starts there.
    #[export(enum = (Circle = 0, Cone = 1, Line = 2))]
    #[var(set)]
    shape: i64,
    /// Draws it pale and nearly empty, for the player's own aim.
    #[export]
    #[var(set)]
    preview: bool,
    /// The radius of a circle, or the length of a cone or a line.
    #[export(range = (0.1, 50.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 2.0)]
    length: f32,
    /// Of a cone.
    #[export(range = (1.0, 180.0, 0.1, degrees))]
    #[var(set)]
    #[init(val = 60.0)]
    angle: f32,
    /// Of a line.
    #[export(range = (0.1, 20.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 1.0)]
    width: f32,
    /// How far it has filled. Tween it to 1 as the attack winds up.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    progress: f32,
    /// How far above and below the node the ground may be.
    #[export(range = (0.05, 10.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = 2.0)]
    reach: f32,

    drawn: Option<(Gd<MeshInstance3D>, Gd<ShaderMaterial>)>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SkyTelegraph {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::ENTER_TREE && self.drawn.is_none() {
            let (mut instance, mut material) = (unlit_instance(1), shaders::material("telegraph"));
            // After the weather, and after glass and water.
            material.set_render_priority(10);
            instance.set_mesh(&BoxMesh::new_gd());
            instance.set_material_override(&material);
            self.drawn = Some((instance.clone(), material));
            self.draw();
            add_part(&mut self.base_mut(), &instance.upcast());
        }
    }

    fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
        let needs = [("angle", Self::SHAPE_CONE), ("width", Self::SHAPE_LINE)];
        crate::engine::convert::hide_if(property, |name| {
            needs.iter().any(|&(own, shape)| name == own && self.shape != shape)
        });
    }
}

#[godot_api]
impl SkyTelegraph {
    /// A disc around the node.
    #[constant]
    const SHAPE_CIRCLE: i64 = 0;
    /// A sector of [member angle] degrees.
    #[constant]
    const SHAPE_CONE: i64 = 1;
    /// A strip of [member width] metres.
    #[constant]
    const SHAPE_LINE: i64 = 2;

    #[func]
    fn set_shape(&mut self, shape: i64) {
        store("shape", &mut self.shape, shape, Self::SHAPE_CIRCLE..=Self::SHAPE_LINE);
        self.draw();
        self.base_mut().notify_property_list_changed();
    }

    #[func]
    fn set_preview(&mut self, preview: bool) {
        self.preview = preview;
        self.draw();
    }

    #[func]
    fn set_length(&mut self, metres: f32) {
        store("length", &mut self.length, metres, METRES);
        self.draw();
    }

    #[func]
    fn set_angle(&mut self, degrees: f32) {
        store("angle", &mut self.angle, degrees, 1.0..=180.0);
        self.draw();
    }

    #[func]
    fn set_width(&mut self, metres: f32) {
        store("width", &mut self.width, metres, METRES);
        self.draw();
    }

    #[func]
    fn set_progress(&mut self, progress: f32) {
        // An easing tween may overshoot.
        store("progress", &mut self.progress, progress.clamp(0.0, 1.0), 0.0..=1.0);
        self.draw();
    }

    #[func]
    fn set_reach(&mut self, metres: f32) {
        store("reach", &mut self.reach, metres, METRES);
        self.draw();
    }
}

impl SkyTelegraph {
    fn draw(&mut self) {
        let Some((instance, material)) = &mut self.drawn else {
            return;
        };
        let is_line = self.shape == Self::SHAPE_LINE;
        let spread = if is_line { self.width / 2.0 } else { self.angle.to_radians() / 2.0 };
        let across = if is_line { self.width } else { self.length * 2.0 };
        let along = if self.shape == Self::SHAPE_CIRCLE { self.length * 2.0 } else { self.length };
        // With room for the rim, which lies partly outside.
        let size = vector3(Vec3::new(across + 1.0, self.reach * 2.0, along + 1.0));
        let centre = vector3(Vec3::Z * (along / 2.0 - self.length));
        instance.set_custom_aabb(Aabb::new(centre - size / 2.0, size));
        material.set_shader_parameter("box_centre", &centre.to_variant());
        material.set_shader_parameter("box_size", &size.to_variant());
        material.set_shader_parameter("shape", &self.shape.to_variant());
        material.set_shader_parameter("size", &vector3(Vec3::new(self.length, spread, self.reach)).to_variant());
        material.set_shader_parameter("progress", &self.progress.to_variant());
        material.set_shader_parameter("is_preview", &self.preview.to_variant());
    }
}

// The constants are written as numbers, since F1 help shows their source.
const _: () = assert!(
    SkyTelegraph::SHAPE_CIRCLE == TelegraphShape::Circle as i64
        && SkyTelegraph::SHAPE_CONE == TelegraphShape::Cone as i64
        && SkyTelegraph::SHAPE_LINE == TelegraphShape::Line as i64
);
