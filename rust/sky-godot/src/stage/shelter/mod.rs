//! Draws the scene from above into a view's shelter map, which tells particles and materials what is under a roof.
//!
//! A refresh costs a draw call for each mesh nearby, so it is done only in foul weather, and seldom.

mod atlas;
mod carrier;
mod survey;

use arrayvec::ArrayVec;
pub use atlas::ShelterAtlas;
use carrier::Carrier;
use godot::prelude::*;
use sky_core::gpu::table::{self, MOVING_ROOFS};
use sky_core::world::look::Quality;
use survey::Survey;

use super::depth::{DepthCamera, LOOKING_DOWN};
use super::layers::{CARRIED_LAYER, SHELTER_ONLY_LAYER};
use super::sight::Sight;
use crate::engine::convert::{by_id, vector3};
use crate::engine::parts::add_part;
use crate::registry::{self, Space, moving_interiors};

const TEXEL_METRES: real = 0.25;
/// A high camera's map is up to this many times as wide.
const MOST_ZOOM: real = 128.0;
/// The share of the map's depth that is above the viewer. That is beyond the usual reach of shadows.
const ABOVE_SHARE: real = 0.4;
const LEAST_DEPTH_METRES: real = table::SHELTER_DEPTH_METRES as real;
/// The real seconds between refreshes while meshes come and go, and while they do not.
const BUSY_REFRESH_SECONDS: f32 = 1.0;
const IDLE_REFRESH_SECONDS: f32 = 10.0;
/// A moving interior reaches this far below its box, to take in its floor.
const FLOOR_METRES: real = 0.3;

/// Each is as `shelter.gdshaderinc` describes a `roof`.
pub type MovingRoofs = ArrayVec<Projection, MOVING_ROOFS>;

pub fn texels(quality: Quality) -> i32 {
    [192, 256, 384, 512][quality as usize]
}

pub struct ShelterDriver {
    camera: DepthCamera,
    survey: Survey,
    carrier: Carrier,
    /// In the atlas.
    column: usize,
    layers: u32,
    space: Option<Space>,
    /// For a viewer near the ground.
    least_width: real,
    /// What the map was last drawn for. `None` if it is due.
    drawn: Option<Extent>,
    geometry_epoch: u64,
    seconds_since: f32,
    /// As `shelter.gdshaderinc` describes it.
    pub place: Vector4,
    pub moving_roofs: MovingRoofs,
    pub refreshes: i64,
}

#[derive(Clone, Copy)]
struct Extent {
    centre: Vector3,
    width: real,
}

impl ShelterDriver {
    pub fn new(atlas: &ShelterAtlas, column: usize) -> Self {
        let (camera, carrier) = (DepthCamera::new(), Carrier::new());
        for camera in [&camera, &carrier.camera] {
            add_part(&mut atlas.parent_of_maps(), &camera.node().clone().upcast());
        }
        Self {
            camera,
            survey: Survey::default(),
            carrier,
            column,
            layers: 0,
            space: None,
            least_width: 0.0,
            drawn: None,
            geometry_epoch: 0,
            seconds_since: 0.0,
            place: Vector4::ZERO,
            moving_roofs: MovingRoofs::new(),
            refreshes: 0,
        }
    }

    pub fn nodes(&self) -> [Gd<Node>; 2] {
        [&self.camera, &self.carrier.camera].map(|camera| camera.node().clone().upcast())
    }

    pub fn pictures(&self) -> [Rid; 2] {
        [self.camera.picture(), self.carrier.camera.picture()]
    }

    pub fn configure(&mut self, texels: i32, layers: u32, space: Option<Space>) {
        self.least_width = texels as real * TEXEL_METRES;
        self.layers = layers;
        self.space = space;
        self.camera.configure(texels, layers | SHELTER_ONLY_LAYER);
        self.carrier.camera.configure(texels, CARRIED_LAYER);
        self.invalidate();
    }

    pub fn invalidate(&mut self) {
        self.drawn = None;
        self.survey.forget();
        self.carrier.invalidate();
    }

    pub fn is_busy(&self) -> bool {
        self.camera.has_changed_scene() || self.carrier.camera.has_changed_scene()
    }

    pub fn pane_metres(&self, viewer: Vector3) -> real {
        self.survey.pane_metres(viewer)
    }

    /// Looks for a roof that has started or stopped moving. Call it a few times a second while the map is needed.
    pub fn poll_roofs(&mut self, viewer: Vector3) {
        self.carrier.count_rest();
        let has_changed = self.carrier.choose();
        // What it has let go of would otherwise be left out of the map once more, for having moved.
        if has_changed && self.carrier.root().is_none() {
            self.survey.forget();
        }
        if has_changed || self.carrier.resting_roofs().any(|mesh| self.survey.has_left_out(mesh)) {
            self.drawn = None;
        }
        self.carrier.watch(viewer, self.layers);
    }

    /// `sight` is `None` while nothing needs the map. Returns whether a map is to be drawn in this frame.
    pub fn update(&mut self, sight: Option<&Sight>, real_seconds: f32) -> bool {
        self.seconds_since += real_seconds;
        self.camera.tidy();
        self.carrier.camera.tidy();
        let Some(sight) = sight else {
            return false;
        };
        let viewer = sight.pose.origin;
        if self.carrier.root().is_none() && self.carrier.choose() {
            self.drawn = None;
        }
        let extent = self.extent_if_due(sight);
        if let Some(extent) = extent {
            if self.seconds_since >= IDLE_REFRESH_SECONDS || self.geometry_epoch != registry::GEOMETRY.get() {
                self.carrier.invalidate();
            }
            self.draw(extent);
            self.carrier.watch(viewer, self.layers);
        }
        let is_carrier_drawn = self.carrier.draw_if_due(viewer, self.least_width, self.layers);
        self.follow_moving_roofs(sight.place);
        extent.is_some() || is_carrier_drawn
    }

    fn extent_if_due(&self, sight: &Sight) -> Option<Extent> {
        let seen_width = sight.eye.map_or(0.0, |eye| sight.focus.ground_width(&eye)) as real;
        let wanted = seen_width.clamp(self.least_width, self.least_width * MOST_ZOOM);
        let centre = if sight.focus.lift > 0.0 { vector3(sight.focus.point) } else { sight.pose.origin };
        let is_busy = self.geometry_epoch != registry::GEOMETRY.get();
        let wait = if is_busy { BUSY_REFRESH_SECONDS } else { IDLE_REFRESH_SECONDS };
        let is_fit = self.drawn.is_some_and(|drawn| {
            let is_wide_enough = drawn.width >= wanted && drawn.width < wanted * 2.5;
            let is_too_coarse = wanted == self.least_width && seen_width < wanted * 0.8 && drawn.width > wanted;
            is_wide_enough && !is_too_coarse && drawn.centre.distance_to(centre) < drawn.width / 6.0
        });
        let width = || self.least_width * (wanted / self.least_width).log2().ceil().exp2();
        (!is_fit || self.seconds_since >= wait).then(|| Extent { centre, width: width() })
    }

    fn draw(&mut self, extent: Extent) {
        self.drawn = Some(extent);
        self.geometry_epoch = registry::GEOMETRY.get();
        self.seconds_since = 0.0;
        self.refreshes += 1;

        // It moves by whole texels, so edges stay where they were.
        let (Extent { centre, width }, step) = (extent, extent.width / self.least_width);
        let depth = width.max(LEAST_DEPTH_METRES);
        let top = (centre / step).round() * step + Vector3::UP * depth * ABOVE_SHARE;
        let meshes = self.camera.draw(Transform3D::new(LOOKING_DOWN, top), width, depth);
        self.survey.take(meshes, &mut self.camera, self.carrier.root().as_ref());
        self.place = Vector4::new(top.x, top.z, 1.0 / width, top.y - depth);
    }

    /// The nearest interior comes first, as views that share the roofs may get only one each.
    fn follow_moving_roofs(&mut self, viewer: Vector3) {
        let carried = self.carrier.to_cube().map(|it| roof(it, 2 + self.column, carrier::DEPTH_METRES));
        let room = MOVING_ROOFS - usize::from(carried.is_some());
        let interiors = self.space.map(|space| moving_interiors::nearest(space, viewer, room)).unwrap_or_default();
        let mut interiors = interiors.into_iter().filter_map(|interior| {
            let pose = by_id::<Node3D>(Some(interior.node))?.get_global_transform_interpolated();
            let size = interior.size + Vector3::UP * FLOOR_METRES;
            let cube = pose * Transform3D::new(Basis::from_scale(size), interior.size / 2.0 - size);
            (cube.basis.determinant() != 0.0).then(|| roof(cube.affine_inverse(), 1, cube.basis.col_b().length()))
        });
        self.moving_roofs = interiors.next().into_iter().chain(carried).chain(interiors).collect();
    }
}

fn roof(to_cube: Transform3D, kind: usize, height: real) -> Projection {
    let mut roof = Projection::from(to_cube);
    roof.cols[0].w = kind as real;
    roof.cols[1].w = height;
    roof
}
