//! Finds the ground below a camera and the ground in its picture, with or without colliders.
//!
//! Each is a tiny drawing of a narrow column of the scene, made when the camera has moved. A camera that is
//! just above a collider needs neither.

use glam::Vec3;
use godot::classes::{GeometryInstance3D, ProjectSettings, SubViewport};
use godot::prelude::*;
use sky_core::gpu::depth;
use sky_core::view::focus::{Eye, Focus, LOW_METRES, Terrain};

use super::depth::{DepthCamera, LOOKING_DOWN, Readback, Substances, resting_viewport};
use super::layers::SHELTER_ONLY_LAYER;
use crate::engine::convert::{vec3, vector3};
use crate::engine::parts::add_part;
use crate::engine::rays::Rays;
use crate::registry;

const TEXELS: i32 = 16;
const REACH_METRES: f32 = 8000.0;
const LEAST_WIDTH_METRES: f32 = 4.0;
/// The ground is looked for again once the camera has moved this share of its distance from it, or this far.
const MOVED_SHARE: f32 = 0.3;
const MOVED_METRES: f32 = 3.0;
/// The least real seconds between drawings for a camera that moves, and while meshes come and go.
const MOVING_SECONDS: f32 = 0.25;
const BUSY_SECONDS: f32 = 2.0;

pub struct TerrainFinder {
    node: Gd<SubViewport>,
    beneath: Probe,
    ahead: Probe,
    found: Terrain,
    shown: Terrain,
    last_eye: Option<Eye>,
    /// Only the physics frame may ask the colliders if physics has its own thread.
    may_cast_rays: bool,
}

impl TerrainFinder {
    pub fn new() -> Self {
        let (mut node, beneath, ahead) = (resting_viewport(), Probe::new(), Probe::new());
        node.set_name("GroundProbes");
        for probe in [&beneath, &ahead] {
            add_part(&mut node, &probe.camera.node().clone().upcast());
        }
        let is_threaded = ProjectSettings::singleton().get_setting("physics/3d/run_on_separate_thread").booleanize();
        let (found, shown) = Default::default();
        Self { node, beneath, ahead, found, shown, last_eye: None, may_cast_rays: !is_threaded }
    }

    pub fn node(&self) -> &Gd<SubViewport> {
        &self.node
    }

    pub fn configure(&mut self, layers: u32) {
        for probe in [&mut self.beneath, &mut self.ahead] {
            probe.camera.configure(TEXELS, layers | SHELTER_ONLY_LAYER);
        }
    }

    pub fn terrain(&self) -> Terrain {
        self.shown
    }

    /// Whether it needs another update to finish what it has begun.
    pub fn is_busy(&self) -> bool {
        self.beneath.request.is_some() || self.ahead.request.is_some()
    }

    /// `eye` is `None` while the ground is not wanted.
    pub fn update(&mut self, eye: Option<Eye>, real_seconds: f32) {
        // The highest quarter, so that the edge of a cliff counts as its top. Ahead, the middle.
        if let Some((point, is_cut)) = self.beneath.collect(0.25, real_seconds) {
            self.set_beneath(point.map(|point| point.y), is_cut);
        }
        if let Some((point, is_cut)) = self.ahead.collect(0.5, real_seconds) {
            // Past the edge of the world, the last ground stands.
            self.found.ahead = point.or(self.found.ahead.filter(|_| !is_cut));
            if is_cut {
                self.shown.ahead = self.found.ahead;
            }
        }
        self.shown.ease_toward(self.found, real_seconds);
        if let Some(eye) = eye {
            self.search(&eye);
        }
    }

    fn set_beneath(&mut self, y: Option<f32>, is_cut: bool) {
        self.found.beneath_y = y;
        if is_cut {
            self.shown.beneath_y = y;
        }
    }

    fn search(&mut self, eye: &Eye) {
        let height = self.found.beneath_y.map(|y| eye.position.y - y);
        let stride = MOVED_METRES.max(height.unwrap_or(0.0) * MOVED_SHARE);
        let is_cut = self.last_eye.replace(*eye).is_none_or(|last| {
            last.position.distance(eye.position) > stride
                || last.forward().dot(eye.forward()) < 0.8
                || last.is_orthographic() != eye.is_orthographic()
        });
        if self.beneath.is_due(eye.position, Vec3::NEG_Y, stride, is_cut) {
            self.search_beneath(eye, is_cut);
        }

        let is_low = self.found.beneath_y.is_some_and(|y| eye.position.y - y <= LOW_METRES);
        if is_low && !eye.is_orthographic() {
            (self.found.ahead, self.ahead.last) = (None, None);
            return;
        }
        let (toward, focus) = (eye.toward_ground(), Focus::of(eye, self.found));
        let scale = if eye.is_orthographic() { focus.picture.y } else { focus.metres };
        if self.ahead.is_due(eye.position, toward, MOVED_METRES.max(scale * MOVED_SHARE), is_cut) {
            let right = toward.cross(Vec3::Y).normalize_or(Vec3::X);
            let axes = Basis::from_cols(vector3(right), vector3(right.cross(toward)), vector3(-toward));
            let width = LEAST_WIDTH_METRES.max(focus.picture.y.min(scale) / 2.0);
            self.ahead.draw(Transform3D::new(axes, vector3(eye.position)), width, is_cut);
        }
    }

    fn search_beneath(&mut self, eye: &Eye, is_cut: bool) {
        let from = Transform3D::new(LOOKING_DOWN, vector3(eye.position));
        let rays = self.may_cast_rays.then(|| Rays::new(&self.node, from.origin, u32::MAX)).flatten();
        let collider_y = rays.and_then(|mut rays| rays.floor()).map(|floor| vec3(floor).y);
        if collider_y.is_some_and(|y| eye.position.y - y <= LOW_METRES) {
            self.beneath.note_search(from);
            self.beneath.request = None;
            return self.set_beneath(collider_y, is_cut);
        }
        // It will do until the drawing arrives.
        if is_cut && collider_y.is_some() {
            self.set_beneath(collider_y, true);
        }
        let mut substances = Substances::default();
        for mesh in self.beneath.draw(from, LEAST_WIDTH_METRES, is_cut) {
            // A boat is near the water, however deep that is.
            if substances.of(&mesh).is_glass() {
                self.beneath.camera.add_stand_in(&mesh);
            }
        }
    }
}

/// One line of sight.
struct Probe {
    camera: DepthCamera,
    /// Where it last looked from, and which way.
    last: Option<(Vec3, Vec3)>,
    geometry_epoch: u64,
    seconds_since: f32,
    request: Option<Request>,
}

struct Request {
    from: Vec3,
    toward: Vec3,
    /// The camera has jumped, so the answer is shown at once.
    is_cut: bool,
    readback: Option<Readback>,
}

impl Probe {
    fn new() -> Self {
        Self { camera: DepthCamera::new(), last: None, geometry_epoch: 0, seconds_since: 0.0, request: None }
    }

    fn is_due(&self, from: Vec3, toward: Vec3, stride: f32, is_cut: bool) -> bool {
        // An answer that is on its way is not given up, or a camera that jumps in every frame would never get one.
        if self.request.is_some() && !is_cut {
            return false;
        }
        self.last.is_none_or(|(last_from, last_toward)| {
            let has_moved = last_from.distance(from) > stride || last_toward.distance(toward) > MOVED_SHARE;
            let is_scene_new = self.geometry_epoch != registry::GEOMETRY.get();
            has_moved && (is_cut || self.seconds_since >= MOVING_SECONDS)
                || is_scene_new && self.seconds_since >= BUSY_SECONDS
        })
    }

    fn note_search(&mut self, from: Transform3D) {
        self.last = Some((vec3(from.origin), -vec3(from.basis.col_c())));
        self.geometry_epoch = registry::GEOMETRY.get();
        self.seconds_since = 0.0;
    }

    fn draw(&mut self, from: Transform3D, width: f32, is_cut: bool) -> Vec<Gd<GeometryInstance3D>> {
        if self.request.as_ref().is_some_and(|request| request.is_cut) && self.camera.has_drawn() {
            return Vec::new();
        }
        let is_cut = is_cut || self.last.is_none();
        self.note_search(from);
        self.request = self.last.map(|(from, toward)| Request { from, toward, is_cut, readback: None });
        self.camera.draw(from, width as real, REACH_METRES as real)
    }

    /// Once a drawing has arrived: the point at which `share` of what it saw is nearer, and whether it followed a cut.
    fn collect(&mut self, share: f32, real_seconds: f32) -> Option<(Option<Vec3>, bool)> {
        self.seconds_since += real_seconds;
        self.camera.tidy();
        let request = self.request.as_mut().filter(|_| self.camera.has_drawn())?;
        let pixels = request.readback.get_or_insert_with(|| Readback::start(self.camera.picture())).pixels()?;
        let Request { from, toward, is_cut, .. } = self.request.take()?;
        let distances = depth::distances(pixels.as_slice());
        let distance = distances.get((distances.len() as f32 * share) as usize);
        Some((distance.map(|distance| from + toward * (distance * REACH_METRES)), is_cut))
    }
}
