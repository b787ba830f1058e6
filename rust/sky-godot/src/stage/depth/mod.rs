//! An orthographic camera that draws how far off the scene is, one frame at a time. It needs no colliders.

mod readback;
mod substance;

use godot::classes::camera_3d::ProjectionType;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::rendering_server::ViewportUpdateMode;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::viewport::{DebugDraw, Scaling3DMode};
use godot::classes::{
    Camera3D, CameraAttributesPractical, ClassDb, Engine, Environment, GeometryInstance3D, QuadMesh, RenderingServer,
    ShaderMaterial, SubViewport, VisibleOnScreenNotifier3D, VisualInstance3D,
};
use godot::prelude::*;
pub use readback::Readback;
pub use substance::{Substance, Substances};

use super::layers::{CARRIED_LAYER, CameraMasks, SHELTER_ONLY_LAYER};
use crate::engine::convert::by_id;
use crate::engine::parts::{add_part, unlit_instance};
use crate::engine::shaders;
use crate::registry::Space;

const NEAR_METRES: real = 0.05;
/// The top of its picture is toward -Z.
pub const LOOKING_DOWN: Basis = Basis::from_cols(Vector3::RIGHT, Vector3::FORWARD, Vector3::UP);

pub struct DepthCamera {
    viewport: Gd<SubViewport>,
    camera: Gd<Camera3D>,
    opaque: Gd<ShaderMaterial>,
    /// What has been changed in the scene for one drawing.
    hidden: Vec<Gd<VisualInstance3D>>,
    stand_ins: Vec<Rid>,
    camera_masks: Option<CameraMasks>,
    /// The frames that had been drawn when that was asked for.
    asked_after_frames: i32,
}

impl DepthCamera {
    pub fn new() -> Self {
        let mut copy = shaders::material("shelter_copy");
        copy.set_render_priority(127);
        let mut quad = unlit_instance(SHELTER_ONLY_LAYER | CARRIED_LAYER);
        quad.set_mesh(&QuadMesh::new_gd());
        quad.set_material_override(&copy);
        quad.set_position(Vector3::FORWARD);

        let mut camera = Camera3D::new_alloc();
        camera.set_projection(ProjectionType::ORTHOGONAL);
        camera.set_near(NEAR_METRES);
        // Empty ones, so that the scene's tonemapping and effects leave the picture alone.
        camera.set_environment(&Environment::new_gd());
        camera.set_attributes(&CameraAttributesPractical::new_gd());
        camera.set("compositor", &ClassDb::singleton().instantiate("Compositor"));
        add_part(&mut camera, &quad.upcast());

        let mut viewport = resting_viewport();
        viewport.set_debug_draw(DebugDraw::UNSHADED);
        viewport.set_positional_shadow_atlas_size(0);
        add_part(&mut viewport, &camera.clone().upcast());
        let opaque = shaders::material("shelter_stand_in");
        Self {
            viewport,
            camera,
            opaque,
            hidden: Vec::new(),
            stand_ins: Vec::new(),
            camera_masks: None,
            asked_after_frames: 0,
        }
    }

    pub fn node(&self) -> &Gd<SubViewport> {
        &self.viewport
    }

    pub fn picture(&self) -> Rid {
        RenderingServer::singleton().viewport_get_texture(self.viewport.get_viewport_rid())
    }

    pub fn configure(&mut self, texels: i32, layers: u32) {
        self.viewport.set_size(Vector2i::splat(texels));
        self.camera.set_cull_mask(layers);
    }

    /// Has the next frame draw a box `depth` metres along the -Z of `from`. Returns the meshes in it.
    pub fn draw(&mut self, from: Transform3D, width: real, depth: real) -> Vec<Gd<GeometryInstance3D>> {
        self.put_scene_back();
        self.camera_masks = None;
        self.asked_after_frames = Engine::singleton().get_frames_drawn();
        self.camera.set_size(width);
        self.camera.set_far(depth + NEAR_METRES);
        self.camera.set_transform(from.translated_local(Vector3::BACK * NEAR_METRES));
        self.viewport.set_update_mode(UpdateMode::ONCE);

        let (frustum, layers) = (self.camera.get_frustum(), self.camera.get_cull_mask());
        let found = RenderingServer::singleton().instances_cull_convex_ex(&frustum).scenario(self.scenario()).done();
        let mut meshes = Vec::new();
        for instance in instances(&found).filter(|instance| instance.get_layer_mask() & layers != 0) {
            match_class! { instance,
                mesh @ GeometryInstance3D => meshes.push(mesh),
                // This camera would set it off.
                notifier @ VisibleOnScreenNotifier3D => self.hide(notifier.upcast()),
                _ => {},
            }
        }
        meshes
    }

    /// Leaves something out of this drawing, by moving it to a layer that only the game's cameras see.
    pub fn hide(&mut self, instance: Gd<VisualInstance3D>) {
        let masks = self.camera_masks.get_or_insert_with(|| CameraMasks::in_space(Space::of(&self.camera)));
        if let Some(layers) = masks.stand_in_for(instance.get_layer_mask(), self.camera.get_cull_mask()) {
            move_to_layers(&instance, layers);
            self.hidden.push(instance);
        }
    }

    /// Adds an opaque copy of a mesh to this drawing.
    pub fn add_stand_in(&mut self, mesh: &Gd<GeometryInstance3D>) {
        let mut server = RenderingServer::singleton();
        let instance = server.instance_create2(mesh.get_base(), self.scenario());
        server.instance_set_transform(instance, mesh.get_global_transform());
        server.instance_set_layer_mask(instance, self.camera.get_cull_mask() & (SHELTER_ONLY_LAYER | CARRIED_LAYER));
        server.instance_geometry_set_material_override(instance, self.opaque.get_rid());
        self.stand_ins.push(instance);
    }

    pub fn scenario(&self) -> Rid {
        self.camera.get_world_3d().map_or(Rid::Invalid, |world| world.get_scenario())
    }

    /// Whether the last drawing that was asked for has been made.
    pub fn has_drawn(&self) -> bool {
        // The count alone is a frame early if it was asked for in `frame_post_draw`. The server is asked second, as that may wait for its thread.
        Engine::singleton().get_frames_drawn() > self.asked_after_frames
            && RenderingServer::singleton().viewport_get_update_mode(self.viewport.get_viewport_rid())
                != ViewportUpdateMode::ONCE
    }

    /// Whether [`DepthCamera::tidy`] has yet to do something.
    pub fn has_changed_scene(&self) -> bool {
        !(self.hidden.is_empty() && self.stand_ins.is_empty())
    }

    /// Call it in every frame.
    pub fn tidy(&mut self) {
        if self.has_changed_scene() && self.has_drawn() {
            self.put_scene_back();
        }
    }

    fn put_scene_back(&mut self) {
        let mut server = RenderingServer::singleton();
        for instance in self.hidden.drain(..).filter(Gd::is_instance_valid) {
            move_to_layers(&instance, instance.get_layer_mask());
        }
        self.stand_ins.drain(..).for_each(|instance| server.free_rid(instance));
    }
}

impl Drop for DepthCamera {
    fn drop(&mut self) {
        self.put_scene_back();
    }
}

/// The engine loses track of which lights reach a mesh whose layers change while it is shown, and later reads freed memory.
fn move_to_layers(instance: &Gd<VisualInstance3D>, layers: u32) {
    let (mut server, rid) = (RenderingServer::singleton(), instance.get_instance());
    let is_shown_mesh =
        instance.is_inside_tree() && instance.is_visible_in_tree() && instance.is_class("GeometryInstance3D");
    if is_shown_mesh {
        server.instance_set_visible(rid, false);
    }
    server.instance_set_layer_mask(rid, layers);
    if is_shown_mesh {
        server.instance_set_visible(rid, true);
    }
}

/// The nodes among what the server's culling has found.
pub fn instances(ids: &PackedInt64Array) -> impl Iterator<Item = Gd<VisualInstance3D>> {
    ids.as_slice().iter().filter_map(|&id| by_id(InstanceId::try_from_i64(id)))
}

pub fn resting_viewport() -> Gd<SubViewport> {
    let mut viewport = SubViewport::new_alloc();
    viewport.set_size(Vector2i::splat(2));
    viewport.set_update_mode(UpdateMode::DISABLED);
    // A new viewport takes the project's scaling, which would blur the code that heights are stored in.
    viewport.set_scaling_3d_mode(Scaling3DMode::BILINEAR);
    viewport.set_scaling_3d_scale(1.0);
    viewport.set_disable_input(true);
    viewport.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
    viewport
}
