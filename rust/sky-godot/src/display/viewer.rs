//! Where one view is, and which areas that puts it in.

use std::collections::BTreeSet;

use glam::Vec3;
use godot::classes::Camera3D;
use godot::classes::camera_3d::ProjectionType;
use godot::prelude::*;
use sky_core::base::names::AreaIx;
use sky_core::view::areas::{AreaMap, AreaMix, Content, Volume};
use sky_core::view::focus::{Eye, Focus, Lens, Terrain};
use sky_core::world::Rules;

use super::cameras::Subject;
use crate::engine::convert::{affine, by_id, vec3, vector3};
use crate::registry::{Space, boxes};
use crate::stage::Sight;

/// Without a viewer it counts as here, where only a box that has no bounds can apply.
const NOWHERE: Vec3 = Vec3::splat(1e12);

#[derive(Default)]
pub struct Viewer {
    space: Option<Space>,
    /// What the stage has found around its camera.
    pub terrain: Terrain,
    pub hides_weather: bool,
    last_sight: Option<Sight>,
    map: AreaMap,
    /// The boxes' epoch that the map is of. `None` if it must be read again whole.
    map_epoch: Option<u64>,
    /// The place and the camera's position that the areas were last mixed for.
    mixed_at: Option<Option<[Vector3; 2]>>,
    unknown_areas: UnknownAreas,
}

/// The ids on boxes that the world lacks.
#[derive(Default)]
struct UnknownAreas {
    seen: BTreeSet<String>,
    unreported: Vec<String>,
}

impl Viewer {
    pub fn in_space(space: Option<Space>) -> Self {
        Self { space, ..Self::default() }
    }

    /// `None` once the director has left the tree.
    pub fn move_to(&mut self, space: Option<Space>) {
        self.space = space;
        self.forget_areas();
    }

    /// `None` out of the tree.
    pub fn space(&self) -> Option<Space> {
        self.space
    }

    /// Call it when area ids may stand for other indices.
    pub fn forget_areas(&mut self) {
        self.map_epoch = None;
    }

    /// What [`Viewer::look`] last found.
    pub fn last_sight(&self) -> Option<Sight> {
        self.last_sight
    }

    /// Only for the main thread.
    pub fn look(&mut self, subject: &Subject) -> Option<Sight> {
        self.hides_weather = !subject.shows_weather;
        let was_low = self.last_sight.is_some_and(|it| it.focus.lift == 0.0);
        self.last_sight = self.read_sight(subject);
        // It has just risen, and was read with the lens that it last had.
        if was_low && self.last_sight.is_some_and(|it| it.focus.lift > 0.0) {
            self.last_sight = self.read_sight(subject);
        }
        self.last_sight
    }

    fn read_sight(&self, subject: &Subject) -> Option<Sight> {
        let position =
            |node: &Gd<Node3D>| node.is_inside_tree().then(|| node.get_global_position()).filter(|it| it.is_finite());
        let viewer = subject.viewer.as_ref().and_then(position);
        let named = by_id(subject.focus).as_ref().and_then(position).or(viewer);
        // Near the ground the width of a lens makes no difference.
        let low_lens = self.last_sight.filter(|it| it.focus.lift == 0.0).and_then(|it| it.eye).map(|eye| eye.lens);
        let camera = subject.camera.as_ref().and_then(|camera| read_camera(camera, low_lens));
        let focus = match camera {
            Some((_, eye)) => Focus::of(&eye, named.map_or(self.terrain, |point| Terrain::through(vec3(point)))),
            None => Focus::at(vec3(named?)),
        };
        let around_viewer = viewer.filter(|_| focus.lift == 0.0).map(|it| Transform3D::new(Basis::IDENTITY, it));
        let pose = around_viewer.or(camera.map(|(pose, _)| pose))?;
        Some(Sight {
            pose,
            place: named.unwrap_or(if focus.lift == 0.0 { pose.origin } else { vector3(focus.point) }),
            camera: subject.camera.as_ref().map(Gd::instance_id_unchecked),
            eye: camera.map(|(_, eye)| eye),
            focus,
            has_named_focus: named.is_some(),
        })
    }

    pub fn map(&mut self, rules: &Rules) -> &mut AreaMap {
        if self.map_epoch == Some(boxes::EPOCH.get()) {
            return &mut self.map;
        }
        self.mixed_at = None;
        let mut volume = |placed: &boxes::Placed| self.unknown_areas.volume(rules, placed);
        let take_change = |node: InstanceId, placed: Option<&_>| self.map.set(node.to_i64(), placed.map(&mut volume));
        self.map_epoch = self.map_epoch.and_then(|epoch| boxes::read_changes(epoch, self.space, take_change));
        if self.map_epoch.is_none() {
            let (epoch, volumes) = boxes::read_all(self.space, |node, placed| (node.to_i64(), volume(placed)));
            self.map = AreaMap::new(volumes);
            self.map_epoch = Some(epoch);
        }
        &mut self.map
    }

    /// The areas that `sight` shows, or `None` if neither it nor they have moved since the last call.
    pub fn areas_if_moved(&mut self, rules: &Rules, sight: Option<&Sight>) -> Option<AreaMix> {
        let sight = if self.map(rules).is_empty() { None } else { sight };
        let positions = sight.map(|sight| [sight.place, sight.pose.origin]);
        (self.mixed_at.replace(positions) != Some(positions)).then(|| self.areas_at(rules, sight))
    }

    pub fn areas_at(&mut self, rules: &Rules, sight: Option<&Sight>) -> AreaMix {
        let map = self.map(rules);
        let mut areas = map.mix_at(sight.map_or(NOWHERE, |sight| vec3(sight.place)));
        // Panning over a house is not going into it.
        if let Some(sight) = sight.filter(|sight| sight.focus.lift > 0.0 && !sight.has_named_focus) {
            areas.indoors = map.indoors_at(vec3(sight.pose.origin));
        }
        areas
    }

    /// An id on a box that the world lacks. Each is given once.
    pub fn take_unknown_area(&mut self) -> Option<String> {
        self.unknown_areas.unreported.pop()
    }
}

fn read_camera(camera: &Gd<Camera3D>, known_lens: Option<Lens>) -> Option<(Transform3D, Eye)> {
    let pose = Some(camera.get_camera_transform()).filter(Transform3D::is_finite)?;
    let known_lens = known_lens.filter(|_| camera.get_projection() != ProjectionType::ORTHOGONAL);
    let lens = known_lens.or_else(|| read_lens(camera))?;
    Some((pose, Eye { position: vec3(pose.origin), axes: affine(pose).matrix3.into(), lens }))
}

fn read_lens(camera: &Gd<Camera3D>) -> Option<Lens> {
    let projection = camera.get_camera_projection();
    let half_size = vec3(Vector3::new(1.0 / projection.cols[0].x, 1.0 / projection.cols[1].y, 0.0)).truncate();
    let lens = if projection.is_orthogonal() { Lens::Orthographic(half_size) } else { Lens::Perspective(half_size) };
    half_size.is_finite().then_some(lens)
}

impl UnknownAreas {
    fn volume(&mut self, rules: &Rules, placed: &boxes::Placed) -> Volume {
        let content = match placed.content {
            boxes::Content::Area { ref id, priority } => {
                let area = rules.areas.get(id);
                if area.is_none() && self.seen.insert(id.clone()) {
                    self.unreported.push(id.clone());
                }
                Content::Area { area: area.unwrap_or(AreaIx::OUTSIDE), priority }
            }
            boxes::Content::Interior { darkness } => Content::Interior { darkness },
        };
        Volume::new(content, placed.transform, placed.size, placed.blend_distance)
    }
}
