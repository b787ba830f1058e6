//! Hears of changes to the tree, and has directors, schedules and followers catch up with them.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use godot::classes::{DirectionalLight3D, Engine, GeometryInstance3D, Sky, WorldEnvironment};
use godot::prelude::*;

use super::{GEOMETRY, SCENE, Shared, Space, directors, followers};
use crate::director::SkyDirector;
use crate::editor::remote;
use crate::schedule::SkySchedule;
use crate::stage::is_ours;

/// Schedules without a director.
static WAITING: Shared<BTreeSet<InstanceId>> = Shared::new(BTreeSet::new());
static IS_QUEUED: AtomicBool = AtomicBool::new(false);

/// Watches for lights and environments, once for all directors. It is an object that the tree
/// keeps, since gdext warns in the editor about any closure that was connected to a signal.
#[derive(GodotClass)]
#[class(tool, init, internal, rename = SkyDirectorTreeWatcher)]
struct TreeWatcher {
    /// Each with the number of the frame in which it was given up.
    retired: Vec<(u64, Gd<Sky>)>,
}

#[godot_api]
impl TreeWatcher {
    const META: &str = "_sky_director_watcher";

    #[func]
    fn on_editor_message(_name: GString, data: VarArray) -> bool {
        let tree = Engine::singleton().get_main_loop().and_then(|tree| tree.try_cast::<SceneTree>().ok());
        remote::answer(tree.and_then(|tree| Space::of(&*tree.get_root()?)), &data);
        true
    }

    #[func]
    fn on_node(node: Gd<Node>) {
        let is_a_directors =
            || is_ours(&node) && node.get_parent().is_some_and(|parent| parent.is_class("SkyDirector"));
        let matters = match_class! { node.clone(),
            _ @ DirectionalLight3D => true,
            _ @ WorldEnvironment => true,
            _ @ GeometryInstance3D => { GEOMETRY.bump(); is_a_directors() },
            _ => is_a_directors(),
        };
        if matters {
            scene_changed();
        }
    }
}

pub(super) fn watch(mut tree: Gd<SceneTree>) {
    if !tree.has_meta(TreeWatcher::META) {
        let watcher = TreeWatcher::new_gd();
        tree.set_meta(TreeWatcher::META, &watcher.to_variant());
        tree.connect("node_added", &watcher.callable("on_node"));
        tree.connect("node_removed", &watcher.callable("on_node"));
        remote::listen(&watcher.callable("on_editor_message"));
    }
}

/// Keeps a sky alive until a frame has been drawn. Godot 4.6 leaves a sky that was changed and
/// freed within one frame on its list of skies to update, and then writes to the freed memory.
pub fn retire(sky: Gd<Sky>) {
    let engine = Engine::singleton();
    let Some(tree) = engine.get_main_loop().filter(|tree| tree.has_meta(TreeWatcher::META)) else {
        return;
    };
    let frame = engine.get_process_frames();
    let mut watcher = tree.get_meta(TreeWatcher::META).to::<Gd<TreeWatcher>>();
    let retired = &mut watcher.bind_mut().retired;
    retired.retain(|&(since, _)| frame < since + 3);
    retired.push((frame, sky));
}

/// A scene change comes after the frame's processing and also happens while the tree is paused,
/// so the directors are called again before the frame is drawn with two suns or none.
pub(super) fn scene_changed() {
    SCENE.bump();
    if !IS_QUEUED.swap(true, Relaxed) {
        Callable::from_fn("sky_director_restage", |_| {
            IS_QUEUED.store(false, Relaxed);
            let waiting = WAITING.lock().clone();
            for mut schedule in waiting.into_iter().flat_map(Gd::<SkySchedule>::try_from_instance_id) {
                schedule.bind_mut().join();
            }
            for mut director in directors::leading().into_iter().flat_map(Gd::<SkyDirector>::try_from_instance_id) {
                director.bind_mut().show(0.0);
            }
            followers::tell();
        })
        .call_deferred(&[]);
    }
}

pub fn set_waiting(schedule: InstanceId, waiting: bool) {
    if waiting {
        WAITING.lock().insert(schedule);
    } else {
        WAITING.lock().remove(&schedule);
    }
}

/// Has these schedules look for another director.
pub fn orphan(schedules: impl Iterator<Item = InstanceId>) {
    let schedules: Vec<_> = schedules.collect();
    if !schedules.is_empty() {
        WAITING.lock().extend(schedules);
        scene_changed();
    }
}
