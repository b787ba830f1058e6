//! Drives the one `GPUParticles3D` that shows every kind of weather particle.
//!
//! Changing `amount` would restart it, so that stays at the tier's cap. Each particle has a fixed
//! rank, and the shader gives the lowest ranks to the kinds by their shares and hides the rest.

use glam::{Vec3, Vec4, vec4};
use godot::builtin::RealConv;
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::viewport::Scaling3DMode;
use godot::classes::{GpuParticles3D, QuadMesh, ShaderMaterial, Texture2D, Viewport};
use godot::prelude::*;
use sky_core::base::color::Rgb;
use sky_core::gpu::table::MOVING_ROOFS;
use sky_core::view::frame::Frame;
use sky_core::view::particle_box::{CameraMotion, ParticleBox};
use sky_core::world::look::{Kind, MAX_KINDS, Matter};

use super::particle_lamps::ParticleLamps;
use super::plan::Plan;
use super::shelter::MovingRoofs;
use super::sight::Sight;
use crate::engine::LastWritten;
use crate::engine::convert::{basis, or_null, vec3, vector3, vector4};
use crate::engine::shaders;

pub struct ParticleDriver {
    node: Gd<GpuParticles3D>,
    motion: Gd<ShaderMaterial>,
    drawing: Gd<ShaderMaterial>,
    cap: u32,
    showing: bool,
    shares: LastWritten<[f32; MAX_KINDS]>,
    light: Rgb,
    written_light: LastWritten<Rgb>,
    wind: LastWritten<Vector4>,
    lamps: ParticleLamps,
    pose: LastWritten<Transform3D>,
    spawn_box: Vec3,
    fitted_box: ParticleBox,
    written_box: LastWritten<(ParticleBox, f32)>,
    camera_motion: CameraMotion,
    camera_velocity: LastWritten<Vec3>,
    /// The height of the ground toward which an orthographic camera's splashes are moved.
    splash_ground: LastWritten<Option<f32>>,
    shelter_place: LastWritten<Vector4>,
    moving_roofs: MovingRoofs,
    is_blended_over_time: LastWritten<bool>,
    shares_name: StringName,
    light_name: StringName,
}

impl ParticleDriver {
    pub fn new() -> Self {
        let (motion, drawing) = (shaders::material("particle_motion"), shaders::material("particle_drawing"));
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
        Self {
            node,
            motion,
            drawing,
            cap: 0,
            showing: false,
            shares: LastWritten::default(),
            light: Rgb::ONE,
            written_light: LastWritten::default(),
            wind: LastWritten::default(),
            lamps: ParticleLamps::default(),
            pose: LastWritten::default(),
            spawn_box: Vec3::ONE,
            fitted_box: ParticleBox::new(Vec3::ONE),
            written_box: LastWritten::default(),
            camera_motion: CameraMotion::default(),
            camera_velocity: LastWritten::default(),
            splash_ground: LastWritten::default(),
            shelter_place: LastWritten::default(),
            moving_roofs: MovingRoofs::new(),
            is_blended_over_time: LastWritten::default(),
            shares_name: "shares".into(),
            light_name: "scene_light".into(),
        }
    }

    pub fn node(&self) -> &Gd<GpuParticles3D> {
        &self.node
    }

    pub fn is_showing(&self) -> bool {
        self.showing
    }

    /// `view` is its column in the shelter atlas.
    pub fn configure(&mut self, plan: &Plan, layers: u32, view: usize, atlas: Option<Gd<Texture2D>>) {
        self.node.set_layer_mask(layers);
        self.set_in_both("shelter", &or_null(atlas));
        self.set_in_both("shelter_column", &(view as f32).to_variant());
        let particles = &plan.world.look.particles;
        self.cap = particles.cap(plan.settings.quality);
        let amount = self.cap.max(1) as i32;
        if self.node.get_amount() != amount {
            self.node.set_amount(amount);
        }
        self.spawn_box = particles.spawn_box;
        self.written_box = LastWritten::default();

        let each = |pack: fn(&Kind) -> Vec4| {
            particles.kinds.iter().map(pack).map(vector4).collect::<PackedVector4Array>().to_variant()
        };
        let motion = each(|kind| vec4(kind.wind_speed, kind.fall_speed, kind.gust_speed, kind.lifetime_seconds));
        self.motion.set_shader_parameter("kind_motion", &motion);
        self.motion.set_shader_parameter(
            "kind_shape",
            &each(|kind| vec4(kind.width, kind.stretch, kind.splashes, kind.veils)),
        );
        let drift =
            each(|kind| vec4(kind.carried, kind.matter.flutter_metres(), (kind.matter == Matter::Dust).into(), 0.0));
        self.motion.set_shader_parameter("kind_drift", &drift);
        let colors = each(|kind| kind.color.extend(kind.alpha));
        self.motion.set_shader_parameter("kind_color", &colors);
        self.motion.set_shader_parameter("faint_veils", &plan.settings.reduce_flashing.to_variant());
        self.motion.set_shader_parameter("count", &amount.to_variant());
        self.drawing.set_shader_parameter("near_fade", &particles.near_fade.to_variant());
        self.shares = LastWritten::default();
    }

    pub fn write(&mut self, frame: &Frame) {
        let (precipitation, downwind) = (&frame.precipitation, frame.sky.clouds.downwind);

        if self.shares.changes_to(precipitation.shares) {
            // With no budget the system still has one particle, which the shader warm-up would show.
            let (shares, total) =
                if self.cap == 0 { Default::default() } else { (precipitation.shares, precipitation.total_share()) };
            self.node.set_amount_ratio(total);
            let shares = PackedFloat32Array::from(&shares);
            self.motion.set_shader_parameter(&self.shares_name, &shares.to_variant());
            if self.showing != (total > 0.0) {
                self.showing = total > 0.0;
                self.run(false);
            }
            // A paused system starts no particles, and weather can be chosen in a pause menu.
            if self.showing && self.node.is_inside_tree() && !self.node.can_process() {
                let cycle = self.node.get_lifetime() as real;
                self.node.request_particles_process(cycle);
            }
        }
        let wind = vector4(vec4(downwind.x, downwind.z, frame.surfaces.wind.length(), frame.surfaces.gustiness));
        if self.showing && self.wind.changes_to(wind) {
            self.motion.set_shader_parameter("wind", &wind.to_variant());
        }
        self.set_light(self.light);
    }

    pub fn set_light(&mut self, light: Rgb) {
        self.light = light;
        if self.showing && self.written_light.changes_to(light) {
            self.drawing.set_shader_parameter(&self.light_name, &vector3(light).to_variant());
        }
    }

    /// Runs the system while something falls or its shaders are warming up, and stops it otherwise.
    pub fn run(&mut self, is_warming_up: bool) {
        self.node.set_visible(self.showing || is_warming_up);
        self.node.set_emitting(self.showing || is_warming_up);
    }

    fn set_in_both(&mut self, uniform: &str, value: &Variant) {
        self.motion.set_shader_parameter(uniform, value);
        self.drawing.set_shader_parameter(uniform, value);
    }

    pub fn set_shelter(&mut self, place: Vector4, moving_roofs: &MovingRoofs) {
        if self.shelter_place.changes_to(place) {
            self.set_in_both("shelter_place", &place.to_variant());
        }
        if self.moving_roofs != *moving_roofs {
            self.moving_roofs.clone_from(moving_roofs);
            let roofs = moving_roofs.iter().copied().chain(std::iter::repeat(Projection::ZERO)).take(MOVING_ROOFS);
            self.set_in_both("moving_roofs", &roofs.map(|roof| roof.to_variant()).collect::<VarArray>().to_variant());
        }
    }

    /// Particles are drawn over everything see-through, except what is within `metres` of the camera.
    pub fn draw_before(&mut self, metres: real) {
        const MARGIN_METRES: real = 1.0;
        let offset = if metres > 0.0 { -(metres + MARGIN_METRES).as_f32() } else { 0.0 };
        if self.node.get_sorting_offset() != offset {
            self.node.set_sorting_offset(offset);
        }
    }

    /// TAA and FSR2 take a thin streak that is there for one frame for noise.
    pub fn suit_antialiasing(&mut self, viewport: Option<Gd<Viewport>>) {
        let upscalers = [Scaling3DMode::FSR2, Scaling3DMode::METALFX_TEMPORAL];
        let is_blended = viewport.is_some_and(|it| it.is_using_taa() || upscalers.contains(&it.get_scaling_3d_mode()));
        if self.is_blended_over_time.changes_to(is_blended) {
            self.drawing.set_shader_parameter("is_blended_over_time", &is_blended.to_variant());
        }
    }

    pub fn find_lamps(&mut self, viewer: Vector3, are_lit: bool) {
        self.lamps.poll(&mut self.drawing, self.node.get_world_3d(), viewer, are_lit);
    }

    pub fn follow(&mut self, sight: &Sight, real_seconds: f32) {
        if self.pose.changes_to(sight.pose) {
            self.node.set_transform(sight.pose);
        }
        let lift = sight.focus.lift;
        match &sight.eye {
            Some(_) if lift == 0.0 && self.written_box.get().is_some_and(|(_, lift)| lift == 0.0) => {}
            Some(eye) => self.fitted_box.fit(self.spawn_box, eye, &sight.focus),
            None => self.fitted_box = ParticleBox::new(self.spawn_box),
        }
        if self.written_box.changes_to((self.fitted_box, lift)) {
            self.write_box(lift);
        }
        let ground = sight.eye.filter(|eye| eye.is_orthographic()).map(|_| vec3(sight.place).y);
        if self.splash_ground.changes_to(ground) {
            let value = ground.map_or(Vector2::ZERO, |y| Vector2::new(y as real, 1.0));
            self.motion.set_shader_parameter("splash_ground", &value.to_variant());
        }
        // Panning over a map is not a journey through the rain.
        let position = sight.eye.map_or(vec3(sight.pose.origin), |eye| eye.position);
        let velocity = self.camera_motion.follow(position, real_seconds) * (1.0 - lift);
        if self.camera_velocity.changes_to(velocity) {
            self.motion.set_shader_parameter("camera_velocity", &vector3(velocity).to_variant());
        }
    }

    fn write_box(&mut self, lift: f32) {
        let ParticleBox { edges, lead, scale, shift, slant } = self.fitted_box;
        self.motion.set_shader_parameter("box_edges", &basis(edges).to_variant());
        for (uniform, value) in [("box_lead", lead), ("box_shift", shift), ("slant", slant)] {
            self.motion.set_shader_parameter(uniform, &vector3(value).to_variant());
        }
        self.set_in_both("zoom", &Vector2::new(scale as real, lift as real).to_variant());
        // It is centred on the camera, so the particles are sorted as the nearest thing.
        let reach = Vector3::splat(((edges * Vec3::ONE).length() * 2.0 + lead.max_element()) as real);
        self.node.set_visibility_aabb(Aabb::new(-reach, reach * 2.0));
    }
}
