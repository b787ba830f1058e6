//! Draws the scene from above into the shelter map, which tells particles and materials what is under a roof.
//!
//! A refresh costs a draw call for each mesh nearby, so it is done only in foul weather, and seldom.

use godot::classes::camera_3d::ProjectionType;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::viewport::DebugDraw;
use godot::classes::{
    Camera3D, CameraAttributesPractical, ClassDb, Engine, Environment, QuadMesh, RenderingServer, SubViewport,
    Texture2D, VisibleOnScreenNotifier3D,
};
use godot::prelude::*;
use sky_core::gpu::table;
use sky_core::world::look::Quality;

use super::plan::SHELTER_ONLY_LAYER;
use crate::engine::parts::{add_part, unlit_instance};
use crate::engine::shaders;
use crate::registry;

const TEXEL_METRES: real = 0.25;
/// The camera is this far above the viewer, which is beyond the usual reach of shadows.
const ABOVE_METRES: real = 120.0;
const NEAR_METRES: real = 0.05;
const DEPTH_METRES: real = table::SHELTER_DEPTH_METRES as real;
/// The real seconds between refreshes while meshes come and go, and while they do not.
const BUSY_REFRESH_SECONDS: f32 = 1.0;
const IDLE_REFRESH_SECONDS: f32 = 10.0;

pub struct ShelterDriver {
    viewport: Gd<SubViewport>,
    /// What materials read. They are drawn into `viewport` too, and WebGL will not draw into a texture that is being read.
    map: Gd<SubViewport>,
    /// Copies the one to the other. A node would hold a `ViewportTexture`, which a game could pack by mistake.
    canvas_item: Rid,
    camera: Gd<Camera3D>,
    width: real,
    /// Where the map was last drawn for. `None` if it is due.
    centre: Option<Vector3>,
    geometry_epoch: u64,
    seconds_since: f32,
    pub refreshes: i64,
    hidden_notifiers: Vec<Gd<VisibleOnScreenNotifier3D>>,
    hidden_for_frame: i32,
}

impl ShelterDriver {
    pub fn new() -> Self {
        let mut copy = shaders::material("shelter_copy");
        copy.set_render_priority(127);
        let mut quad = unlit_instance(SHELTER_ONLY_LAYER);
        quad.set_mesh(&QuadMesh::new_gd());
        quad.set_material_override(&copy);
        quad.set_position(Vector3::FORWARD);

        let mut camera = Camera3D::new_alloc();
        camera.set_projection(ProjectionType::ORTHOGONAL);
        camera.set_near(NEAR_METRES);
        camera.set_far(DEPTH_METRES + NEAR_METRES);
        // Empty ones, so that the scene's tonemapping and effects leave the map alone.
        camera.set_environment(&Environment::new_gd());
        camera.set_attributes(&CameraAttributesPractical::new_gd());
        camera.set("compositor", &ClassDb::singleton().instantiate("Compositor"));
        add_part(&mut camera, &quad.upcast());

        let mut viewport = resting_viewport();
        viewport.set_debug_draw(DebugDraw::UNSHADED);
        viewport.set_positional_shadow_atlas_size(0);
        add_part(&mut viewport, &camera.clone().upcast());

        // A child is drawn before its parent, so the copy is made in the same frame.
        let mut map = resting_viewport();
        map.set_name("ShelterMap");
        map.set_disable_3d(true);
        add_part(&mut map, &viewport.clone().upcast());
        let mut server = RenderingServer::singleton();
        let canvas_item = server.canvas_item_create();
        server.canvas_item_set_parent(canvas_item, map.get_world_2d().expect("it is made with one").get_canvas());
        Self {
            map,
            canvas_item,
            viewport,
            camera,
            width: 0.0,
            centre: None,
            geometry_epoch: 0,
            seconds_since: 0.0,
            refreshes: 0,
            hidden_notifiers: Vec::new(),
            hidden_for_frame: 0,
        }
    }

    pub fn node(&self) -> &Gd<SubViewport> {
        &self.map
    }

    pub fn configure(&mut self, quality: Quality, layers: u32) {
        let texels = [192, 256, 384, 512][quality as usize];
        self.width = texels as real * TEXEL_METRES;
        self.viewport.set_size(Vector2i::splat(texels));
        self.map.set_size(Vector2i::splat(texels));
        let mut server = RenderingServer::singleton();
        let picture = server.viewport_get_texture(self.viewport.get_viewport_rid());
        server.canvas_item_clear(self.canvas_item);
        server.canvas_item_add_texture_rect(self.canvas_item, self.map.get_visible_rect(), picture);
        self.camera.set_size(self.width);
        self.camera.set_cull_mask(layers | SHELTER_ONLY_LAYER);
        self.invalidate();
    }

    pub fn invalidate(&mut self) {
        self.centre = None;
    }

    /// `viewer` is `None` while nothing needs the map. Returns the map and its place if it is to be drawn again.
    pub fn update(&mut self, viewer: Option<Vector3>, real_seconds: f32) -> Option<(Gd<Texture2D>, Vector4)> {
        self.seconds_since += real_seconds;
        if !self.hidden_notifiers.is_empty() && Engine::singleton().get_frames_drawn() > self.hidden_for_frame {
            self.show_notifiers();
        }
        let viewer = viewer?;
        let wait =
            if self.geometry_epoch == registry::GEOMETRY.get() { IDLE_REFRESH_SECONDS } else { BUSY_REFRESH_SECONDS };
        if self.seconds_since < wait && self.centre.is_some_and(|centre| centre.distance_to(viewer) < self.width / 6.0)
        {
            return None;
        }
        self.centre = Some(viewer);
        self.geometry_epoch = registry::GEOMETRY.get();
        self.seconds_since = 0.0;
        self.refreshes += 1;

        // Whole metres are whole texels, so edges stay where they were.
        let top = viewer.round() + Vector3::UP * ABOVE_METRES;
        let looking_down = Basis::from_cols(Vector3::RIGHT, Vector3::FORWARD, Vector3::UP);
        self.camera.set_transform(Transform3D::new(looking_down, top + Vector3::UP * NEAR_METRES));
        self.viewport.set_update_mode(UpdateMode::ONCE);
        self.map.set_update_mode(UpdateMode::ONCE);
        let size = Vector3::new(self.width, DEPTH_METRES, self.width);
        self.hide_notifiers(Aabb::new(top - size * Vector3::new(0.5, 1.0, 0.5), size));
        Some((self.map.get_texture()?.upcast(), Vector4::new(top.x, top.z, 1.0 / self.width, top.y - DEPTH_METRES)))
    }

    /// The shelter camera would trigger on-screen notifiers, so for one frame they move to a layer that only the game's camera sees.
    fn hide_notifiers(&mut self, seen: Aabb) -> Option<()> {
        let own = self.map.get_parent()?.get_viewport()?.get_camera_3d()?.get_cull_mask();
        let spare = Some(own & !self.camera.get_cull_mask()).filter(|&spare| spare != 0)?;
        let mut server = RenderingServer::singleton();
        let found = server.instances_cull_aabb_ex(seen).scenario(self.camera.get_world_3d()?.get_scenario()).done();
        let found = found.as_slice().iter().filter_map(|&id| InstanceId::try_from_i64(id));
        for notifier in found.flat_map(Gd::<VisibleOnScreenNotifier3D>::try_from_instance_id) {
            server.instance_set_layer_mask(
                notifier.get_instance(),
                if notifier.get_layer_mask() & own == 0 { 0 } else { spare },
            );
            self.hidden_notifiers.push(notifier);
        }
        self.hidden_for_frame = Engine::singleton().get_frames_drawn();
        Some(())
    }

    fn show_notifiers(&mut self) {
        for notifier in self.hidden_notifiers.drain(..).filter(Gd::is_instance_valid) {
            RenderingServer::singleton().instance_set_layer_mask(notifier.get_instance(), notifier.get_layer_mask());
        }
    }
}

fn resting_viewport() -> Gd<SubViewport> {
    let mut viewport = SubViewport::new_alloc();
    viewport.set_update_mode(UpdateMode::DISABLED);
    viewport.set_disable_input(true);
    viewport.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    viewport
}

impl Drop for ShelterDriver {
    fn drop(&mut self) {
        self.show_notifiers();
        RenderingServer::singleton().free_rid(self.canvas_item);
    }
}
