//! Which of our nodes are in the tree, and whether that or the scene's lighting has changed.
//!
//! Directors compare a counter each frame instead of searching the tree. Only plain data and ids
//! are kept, since a static outlives the engine.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::{Affine3A, Vec3};
use godot::classes::{DirectionalLight3D, Engine, GeometryInstance3D, Sky, WorldEnvironment};
use godot::prelude::*;
use sky_core::skybox_time::SkyboxTime;

use crate::convert::{affine, vec3};
use crate::director::SkyDirector;
use crate::editor::remote;
use crate::schedule::SkySchedule;
use crate::stage::is_ours;
use godot::classes::notify::Node3DNotification;

/// Counts changes to one kind of thing.
pub struct Epoch(AtomicU64);

impl Epoch {
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    fn bump(&self) {
        self.0.fetch_add(1, Relaxed);
    }
}

/// A director, directional light or world environment entered or left the tree.
pub static SCENE: Epoch = Epoch(AtomicU64::new(1));
/// An area entered or left the tree, moved or was edited.
pub static AREAS: Epoch = Epoch(AtomicU64::new(1));

/// A mesh entered or left the tree.
pub static GEOMETRY: Epoch = Epoch(AtomicU64::new(1));
/// A `SkyboxTime` entered or left the tree, or was written.
pub static SKYBOX_TIMES: Epoch = Epoch(AtomicU64::new(1));

/// Stands for the `World3D` that a node is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Space(InstanceId);

impl Space {
    pub fn of(node: &Node) -> Option<Self> {
        Some(Self(node.get_viewport()?.find_world_3d()?.instance_id()))
    }
}

/// An `AreaWeather` or a `SkyInterior`.
pub struct Placed {
    space: Space,
    pub transform: Affine3A,
    pub size: Vec3,
    pub blend_distance: f32,
    pub content: Content,
}

pub enum Content {
    Area { id: String, priority: i64 },
    Interior { darkness: f32 },
}

impl Placed {
    pub fn put(node: &Gd<Node3D>, size: Vector3, blend_distance: f32, content: Content) {
        if let Some(space) = node.is_inside_tree().then(|| Space::of(node)).flatten() {
            let placed = Self {
                space,
                transform: affine(node.get_global_transform()),
                size: vec3(size),
                blend_distance,
                content,
            };
            place(node.instance_id(), Some(placed).filter(|placed| placed.transform.is_finite()));
        }
    }
}

/// Whom a `SkyboxTime` is for: one director, or the first in a space.
#[derive(Clone, Copy, PartialEq)]
pub enum Audience {
    Director(InstanceId),
    Space(Space),
}

struct Registry {
    /// The last written is last.
    skybox_times: Vec<(InstanceId, Audience, SkyboxTime)>,
    /// Schedules without a director.
    waiting: BTreeSet<InstanceId>,
    /// In the order in which they entered the tree.
    directors: BTreeMap<Space, Vec<InstanceId>>,
    areas: BTreeMap<InstanceId, Placed>,
    restage_queued: bool,
}

fn registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
        skybox_times: Vec::new(),
        waiting: BTreeSet::new(),
        directors: BTreeMap::new(),
        areas: BTreeMap::new(),
        restage_queued: false,
    });
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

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
            _ @ GeometryInstance3D => { GEOMETRY.bump(); is_a_directors() }, _ => is_a_directors(),
        };
        if matters {
            scene_changed();
        }
    }
}

pub fn add_director(space: Space, director: InstanceId, mut tree: Gd<SceneTree>) {
    registry().directors.entry(space).or_default().push(director);
    if !tree.has_meta(TreeWatcher::META) {
        let watcher = TreeWatcher::new_gd();
        tree.set_meta(TreeWatcher::META, &watcher.to_variant());
        tree.connect("node_added", &watcher.callable("on_node"));
        tree.connect("node_removed", &watcher.callable("on_node"));
        remote::listen(&watcher.callable("on_editor_message"));
    }
    scene_changed();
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

pub fn remove_director(director: InstanceId) {
    registry().directors.retain(|_, directors| {
        directors.retain(|&other| other != director);
        !directors.is_empty()
    });
    crate::followers::post(director, None);
    SCENE.bump();
}

/// The director that drives a space's light and environment: the one that has been there longest.
pub fn first_director(space: Space) -> Option<InstanceId> {
    registry().directors.get(&space)?.first().copied()
}

/// The director whose weather materials and speakers get: the first in the root's space, or else in any.
pub fn main_director(root: Option<Space>) -> Option<InstanceId> {
    root.and_then(first_director).or_else(|| Some(registry().directors.values().next()?[0]))
}

pub fn all_directors() -> Vec<Gd<SkyDirector>> {
    registry().directors.values().flatten().copied().flat_map(Gd::try_from_instance_id).collect()
}

/// A scene change comes after the frame's processing and also happens while the tree is paused,
/// so the directors are called again before the frame is drawn with two suns or none.
fn scene_changed() {
    SCENE.bump();
    if !std::mem::replace(&mut registry().restage_queued, true) {
        Callable::from_fn("sky_director_restage", |_| {
            registry().restage_queued = false;
            let waiting = registry().waiting.clone();
            for mut schedule in waiting.into_iter().flat_map(Gd::<SkySchedule>::try_from_instance_id) {
                schedule.bind_mut().join();
            }
            let leading: Vec<_> = registry().directors.values().map(|directors| directors[0]).collect();
            for mut director in leading.into_iter().flat_map(Gd::<SkyDirector>::try_from_instance_id) {
                director.bind_mut().show(0.0);
            }
            crate::followers::tell();
        })
        .call_deferred(&[]);
    }
}

pub fn set_waiting(schedule: InstanceId, waiting: bool) {
    if waiting {
        registry().waiting.insert(schedule);
    } else {
        registry().waiting.remove(&schedule);
    }
}

/// Has these schedules look for another director.
pub fn orphan(schedules: impl Iterator<Item = InstanceId>) {
    let schedules: Vec<_> = schedules.collect();
    if !schedules.is_empty() {
        registry().waiting.extend(schedules);
        scene_changed();
    }
}

pub fn set_skybox_time(node: InstanceId, setting: Option<(Audience, SkyboxTime)>) {
    let times = &mut registry().skybox_times;
    times.retain(|&(other, ..)| other != node);
    times.extend(setting.map(|(audience, time)| (node, audience, time)));
    SKYBOX_TIMES.bump();
}

pub fn skybox_time_for(director: InstanceId, space: Option<Space>) -> Option<SkyboxTime> {
    let led = space.filter(|&space| first_director(space) == Some(director)).map(Audience::Space);
    let is_for_it = |audience: Audience| audience == Audience::Director(director) || Some(audience) == led;
    registry().skybox_times.iter().rfind(|&&(_, audience, _)| is_for_it(audience)).map(|&(.., time)| time)
}

/// Handles a box's notification, and says whether it must be put in its place again. `node` may not be
/// asked for while it is being made.
pub fn follow_box(node: impl Fn() -> Gd<Node3D>, what: Node3DNotification) -> bool {
    match what {
        Node3DNotification::ENTER_TREE => {
            node().set_notify_transform(true);
            node().set_notify_local_transform(true);
        }
        Node3DNotification::EXIT_TREE => place(node().instance_id(), None),
        _ => {}
    }
    use Node3DNotification as On;
    matches!(what, On::ENTER_TREE | On::TRANSFORM_CHANGED | On::LOCAL_TRANSFORM_CHANGED)
}

fn place(node: InstanceId, area: Option<Placed>) {
    match area {
        Some(area) => registry().areas.insert(node, area),
        None => registry().areas.remove(&node),
    };
    AREAS.bump();
}

/// `read` must not call into the engine or other nodes, as the registry is locked meanwhile.
pub fn with_areas(space: Option<Space>, read: impl FnOnce(&mut dyn Iterator<Item = &Placed>)) {
    read(&mut registry().areas.values().filter(|area| Some(area.space) == space));
}
