//! Where the viewer is, and which areas that puts them in.

use std::collections::BTreeSet;

use glam::Vec3;
use godot::classes::{Camera3D, EditorInterface, Engine, Viewport};
use godot::prelude::*;
use sky_core::areas::{AreaMap, AreaMix, Content, Volume};
use sky_core::names::AreaIx;
use sky_core::world::Rules;

use crate::convert::{alive, vec3};
use crate::registry::{Space, boxes, directors};

/// Follows the chosen node, or else the active camera.
#[derive(Default)]
pub struct Viewer {
    pub chosen: Option<Gd<Node3D>>,
    director: Option<InstanceId>,
    viewport: Option<Gd<Viewport>>,
    space: Option<Space>,
    map: AreaMap,
    map_epoch: u64,
    mixed_at: Option<Option<Vector3>>,
    warned_of: BTreeSet<String>,
}

impl Viewer {
    /// `director` is `None` once it has left the tree.
    pub fn attach(&mut self, director: Option<&Gd<Node>>) {
        self.director = director.map(Gd::instance_id);
        self.space = director.and_then(|node| Space::of(node));
        self.viewport = match director {
            Some(_) if Engine::singleton().is_editor_hint() => {
                EditorInterface::singleton().get_editor_viewport_3d().map(Gd::upcast)
            }
            director => director.and_then(|node| node.get_viewport()),
        };
        self.forget_areas();
    }

    /// `None` out of the tree.
    pub fn director(&self) -> Option<InstanceId> {
        self.director
    }

    pub fn space(&self) -> Option<Space> {
        self.space
    }

    /// Call it when area ids may stand for other indices.
    pub fn forget_areas(&mut self) {
        self.map_epoch = 0;
    }

    /// Where the viewer is, and for a camera which way it looks.
    pub fn pose(&self) -> Option<Transform3D> {
        let pose = match alive(&self.chosen).filter(|node| node.is_inside_tree()).map(Gd::try_cast::<Camera3D>) {
            Some(Ok(camera)) => camera.get_global_transform(),
            Some(Err(node)) => Transform3D::new(Basis::IDENTITY, node.get_global_position()),
            None => self.viewport.as_ref()?.get_camera_3d()?.get_global_transform(),
        };
        Some(pose).filter(Transform3D::is_finite)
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
        let epoch = boxes::EPOCH.get();
        let seen = std::mem::replace(&mut self.map_epoch, epoch);
        if seen != epoch {
            self.mixed_at = None;
            if !boxes::replay_moves(seen, |node, transform| self.map.shift(node.to_i64(), transform)) {
                self.read_areas(rules);
            }
        }
        &mut self.map
    }

    /// The areas at `pose`, or `None` if neither it nor they have moved since the last call.
    pub fn areas(&mut self, pose: Option<Transform3D>) -> Option<AreaMix> {
        let position = pose.map(|pose| pose.origin);
        (self.mixed_at.replace(position) != Some(position)).then(|| self.mix_at(pose))
    }

    /// Without a viewer, only a box that has no bounds can apply.
    pub fn mix_at(&mut self, pose: Option<Transform3D>) -> AreaMix {
        self.map.mix_at(pose.map_or(Vec3::splat(1e12), |pose| vec3(pose.origin)))
    }

    fn read_areas(&mut self, rules: &Rules) {
        // The areas are the first director's. In the editor an id is unknown at each keystroke on the way to it.
        let warns = self.space.and_then(directors::first) == self.director && !Engine::singleton().is_editor_hint();
        let mut unknown = Vec::new();
        self.map = AreaMap::new(boxes::map(self.space, |node, it| {
            let content = match it.content {
                boxes::Content::Area { ref id, priority } => {
                    let area = rules.areas.get(id).unwrap_or_else(|| {
                        unknown.extend((warns && self.warned_of.insert(id.clone())).then(|| id.clone()));
                        AreaIx::OUTSIDE
                    });
                    Content::Area { area, priority }
                }
                boxes::Content::Interior { darkness } => Content::Interior { darkness },
            };
            (node.to_i64(), Volume::new(content, it.transform, it.size, it.blend_distance))
        }));
        for cause in unknown.iter().filter_map(|area| rules.areas.find(area).err()) {
            godot_warn!("AreaWeather.area: {cause}. Add it to \"areas\" in the world file.");
        }
    }
}
