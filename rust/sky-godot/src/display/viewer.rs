//! Where the viewer is, and which areas that puts them in.

use std::collections::BTreeSet;

use glam::Vec3;
use godot::classes::{Camera3D, EditorInterface, Viewport};
use godot::prelude::*;
use sky_core::base::names::AreaIx;
use sky_core::view::areas::{AreaMap, AreaMix, Content, Volume};
use sky_core::world::Rules;

use crate::engine::convert::{alive, vec3};
use crate::engine::is_editor;
use crate::engine::threads::is_main_thread;
use crate::registry::{Space, boxes};

/// Without a viewer it counts as here, where only a box that has no bounds can apply.
const NOWHERE: Vec3 = Vec3::splat(1e12);

/// Follows the chosen node, or else the active camera.
#[derive(Default)]
pub struct Viewer {
    pub chosen: Option<Gd<Node3D>>,
    viewport: Option<Gd<Viewport>>,
    space: Option<Space>,
    last_pose: Option<Transform3D>,
    map: AreaMap,
    /// The boxes' epoch that the map is of. `None` if it must be read again whole.
    map_epoch: Option<u64>,
    mixed_at: Option<Option<Vector3>>,
    unknown_areas: UnknownAreas,
}

/// The ids on boxes that the world lacks.
#[derive(Default)]
struct UnknownAreas {
    seen: BTreeSet<String>,
    unreported: Vec<String>,
}

impl Viewer {
    /// `director` is `None` once it has left the tree.
    pub fn attach(&mut self, director: Option<&Gd<Node>>) {
        self.space = director.and_then(|node| Space::of(node));
        self.viewport = match director {
            Some(_) if is_editor() => EditorInterface::singleton().get_editor_viewport_3d().map(Gd::upcast),
            director => director.and_then(|node| node.get_viewport()),
        };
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

    /// Where the viewer is, and for a camera which way it looks. Another thread gets what the main one last found.
    pub fn pose(&mut self) -> Option<Transform3D> {
        if is_main_thread() {
            self.last_pose = self.read_pose().filter(Transform3D::is_finite);
        }
        self.last_pose
    }

    fn read_pose(&self) -> Option<Transform3D> {
        Some(match alive(&self.chosen).filter(|node| node.is_inside_tree()).map(Gd::try_cast::<Camera3D>) {
            Some(Ok(camera)) => camera.get_global_transform(),
            Some(Err(node)) => Transform3D::new(Basis::IDENTITY, node.get_global_position()),
            None => self.viewport.as_ref()?.get_camera_3d()?.get_global_transform(),
        })
    }

    /// The viewer's pose, if the scene has areas for it to matter to.
    pub fn pose_among_areas(&mut self, rules: &Rules) -> Option<Transform3D> {
        (!self.map(rules).is_empty()).then(|| self.pose()).flatten()
    }

    pub fn areas_now(&mut self, rules: &Rules) -> AreaMix {
        let pose = self.pose_among_areas(rules);
        self.mix_at(pose)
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

    /// The areas at `pose`, or `None` if neither it nor they have moved since the last call.
    pub fn areas_if_moved(&mut self, pose: Option<Transform3D>) -> Option<AreaMix> {
        let position = pose.map(|pose| pose.origin);
        (self.mixed_at.replace(position) != Some(position)).then(|| self.mix_at(pose))
    }

    pub fn mix_at(&mut self, pose: Option<Transform3D>) -> AreaMix {
        self.map.mix_at(pose.map_or(NOWHERE, |pose| vec3(pose.origin)))
    }

    /// An id on a box that the world lacks. Each is given once.
    pub fn take_unknown_area(&mut self) -> Option<String> {
        self.unknown_areas.unreported.pop()
    }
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
