//! Drives the one `GPUParticles3D` that shows every kind of weather particle.
//!
//! Changing `amount` would restart it, so that stays at the tier's cap. Each particle has a fixed
//! rank, and the shader gives the lowest ranks to the kinds by their shares and hides the rest.

use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{GpuParticles3D, QuadMesh, ShaderMaterial};
use godot::prelude::*;
use sky_core::color::Rgb;
use sky_core::look::{Frame, Kind, MAX_KINDS, Particles, Quality};

use super::lease::Written;
use super::shaders;
use crate::convert::vector3;

pub struct ParticleDriver {
    node: Gd<GpuParticles3D>,
    motion: Gd<ShaderMaterial>,
    drawing: Gd<ShaderMaterial>,
    cap: u32,
    showing: bool,
    shares: Written<[f32; MAX_KINDS]>,
    light: Written<Rgb>,
    downwind: Written<glam::Vec3>,
    pose: Written<Transform3D>,
    shares_name: StringName,
    light_name: StringName,
}

impl ParticleDriver {
    pub fn new() -> Self {
        let (motion, mut drawing) = (shaders::material("particle_motion"), shaders::material("particle_drawing"));
        // Before other transparent things, so that a game's markers are drawn over the weather.
        drawing.set_render_priority(-1);
        let mut quad = QuadMesh::new_gd();
        quad.set_material(&drawing);

        let mut node = GpuParticles3D::new_alloc();
        node.set_name("WeatherParticles");
        node.set_process_material(&motion);
        node.set_draw_pass_mesh(0, &quad);
        node.set_explosiveness_ratio(1.0);
        node.set_fixed_fps(0);
        node.set_interpolate(false);
        node.set_fractional_delta(false);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.set_gi_mode(GiMode::DISABLED);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node.set_amount_ratio(0.0);
        node.set_emitting(false);
        node.set_visible(false);
        let (shares, light, downwind, pose) = Default::default();
        let (shares_name, light_name) = ("shares".into(), "scene_light".into());
        Self { node, motion, drawing, cap: 0, showing: false, shares, light, downwind, pose, shares_name, light_name }
    }

    pub fn node(&self) -> &Gd<GpuParticles3D> {
        &self.node
    }

    pub fn is_showing(&self) -> bool {
        self.showing
    }

    pub fn configure(&mut self, particles: &Particles, quality: Quality) {
        self.cap = particles.cap(quality);
        let amount = self.cap.max(1) as i32;
        if self.node.get_amount() != amount {
            self.node.set_amount(amount);
        }
        let size = vector3(particles.spawn_box);
        let reach = Vector3::splat(size.length());
        self.node.set_visibility_aabb(Aabb::new(-reach, reach * 2.0));

        let each =
            |pack: fn(&Kind) -> Vector4| particles.kinds.iter().map(pack).collect::<PackedVector4Array>().to_variant();
        let motion =
            each(|kind| Vector4::new(kind.wind_speed, kind.fall_speed, kind.gust_speed, kind.lifetime_seconds));
        self.motion.set_shader_parameter("kind_motion", &motion);
        self.motion.set_shader_parameter("kind_shape", &each(|kind| Vector4::new(kind.width, kind.stretch, 0.0, 0.0)));
        let colors = each(|kind| Vector4::from_array(kind.color.extend(kind.alpha).to_array()));
        self.motion.set_shader_parameter("kind_color", &colors);
        self.motion.set_shader_parameter("spawn_box", &size.to_variant());
        self.motion.set_shader_parameter("count", &amount.to_variant());
        self.drawing.set_shader_parameter("near_fade", &particles.near_fade.to_variant());
        self.shares = Written::default();
    }

    pub fn write(&mut self, frame: &Frame) {
        let (precipitation, downwind) = (&frame.precipitation, frame.sky.clouds.downwind);
        if self.downwind.take(downwind) {
            self.motion.set_shader_parameter("downwind", &vector3(downwind).to_variant());
        }
        if self.shares.take(precipitation.shares) {
            let total = if self.cap == 0 { 0.0 } else { precipitation.total_share() };
            self.node.set_amount_ratio(total);
            let shares = PackedFloat32Array::from(&precipitation.shares);
            self.motion.set_shader_parameter(&self.shares_name, &shares.to_variant());
            if std::mem::replace(&mut self.showing, total > 0.0) != self.showing {
                self.node.set_visible(self.showing);
                self.node.set_emitting(self.showing);
            }
        }
        if self.showing && self.light.take(precipitation.light) {
            self.drawing.set_shader_parameter(&self.light_name, &vector3(precipitation.light).to_variant());
        }
    }

    pub fn follow(&mut self, viewer: Transform3D) {
        if self.showing && self.pose.take(viewer) {
            self.node.set_transform(viewer);
        }
    }
}
