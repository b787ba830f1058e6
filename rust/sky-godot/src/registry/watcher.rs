//! The one node that hears of changes to the tree, and runs every director's frame.
//!
//! It is an internal child of the root, and is processed last. So directors work on the main thread
//! whatever process group they are in, after the game has moved its camera, and while the tree is paused.

use godot::classes::node::{InternalMode, ProcessMode};
use godot::classes::{
    Camera3D, DirectionalLight3D, Engine, GeometryInstance3D, Light3D, ReflectionProbe, WorldEnvironment,
};
use godot::prelude::*;
use sky_core::Nanos;
use sky_core::shared::timekeeper::FrameTimer;

use super::directors::{self, EngineFrame, Step};
use super::scene_nodes::{self, Kind};
use super::{CAMERAS, Epoch, GEOMETRY, SCENE, frame_tasks, occasional_tasks};
use crate::engine::lock::Lock;
use crate::engine::meshes::is_grid_map;
use crate::engine::parts::{game_nodes_below, is_copy_of_part, is_part};
use crate::engine::retired;
use crate::engine::{monotonic, scene_tree};
use crate::loans::{self, overlays};

const LAST: i32 = i32::MAX;

/// `Some` while there is a watcher.
static FRAMES: Lock<Option<Frames>> = Lock::new(None);

static IDLE_FRAME: Epoch = Epoch::new();

struct Frames {
    tree: Gd<SceneTree>,
    engine: Gd<Engine>,
    timer: FrameTimer,
    real_seconds: f64,
    last_real_seconds: f32,
}

/// It is a node, and not closures, since gdext warns in the editor about any closure that was connected to a signal.
#[derive(GodotClass)]
#[class(tool, init, internal, base = Node, rename = SkyDirectorTreeWatcher)]
struct TreeWatcher;

#[godot_api]
impl INode for TreeWatcher {
    #[func(gd_self)]
    fn process(_this: Gd<Self>, delta: f64) {
        IDLE_FRAME.bump();
        let real_seconds = count_idle_frame(delta);
        run_directors(Step::Idle, delta);
        frame_tasks::run_all();
        occasional_tasks::run_some(real_seconds);
        overlays::check_some(real_seconds);
        retired::count_frame();
    }

    #[func(gd_self)]
    fn physics_process(_this: Gd<Self>, delta: f64) {
        run_directors(Step::Physics, delta);
    }
}

#[godot_api]
impl TreeWatcher {
    #[func]
    fn on_node_added(mut node: Gd<Node>) {
        if is_copy_of_part(&node) {
            return node.queue_free();
        }
        match_class! { node.clone(),
            _ @ GeometryInstance3D => {
                loans::restore_copy(&mut node.clone().upcast());
                mesh_came_or_went(&node);
            },
            _ @ Light3D => {
                loans::restore_copy(&mut node.clone().upcast());
                if node.clone().try_cast::<DirectionalLight3D>().is_ok() && !is_part(&node) {
                    directors::scene_changed(scene_nodes::add(&node, Kind::Light));
                }
            },
            holder @ WorldEnvironment => {
                loans::restore_copy(&mut node.clone().upcast());
                holder.get_environment().into_iter().for_each(|it| loans::restore_copy(&mut it.upcast()));
                if !is_part(&node) {
                    directors::scene_changed(scene_nodes::add(&node, Kind::Environment));
                }
            },
            _ @ Camera3D => {
                if !is_part(&node) {
                    scene_nodes::add(&node, Kind::Camera);
                    CAMERAS.bump();
                }
            },
            _ @ ReflectionProbe => {
                loans::restore_copy(&mut node.clone().upcast());
                scene_nodes::add(&node, Kind::Probe);
            },
            _ => {
                if is_grid_map(&node) {
                    mesh_came_or_went(&node);
                }
            },
        }
    }

    #[func]
    fn on_node_removed(node: Gd<Node>) {
        match scene_nodes::remove(node.instance_id()) {
            Some((space, Kind::Light | Kind::Environment)) => directors::scene_changed(Some(space)),
            Some((_, Kind::Camera)) => CAMERAS.bump(),
            Some((_, Kind::Probe)) | None => {}
        }
        if node.clone().try_cast::<GeometryInstance3D>().is_ok() || is_grid_map(&node) {
            mesh_came_or_went(&node);
        }
        // The game may free a node that a director made.
        if let Some(parent) = node.get_parent().map(|it| it.instance_id()).filter(|&it| directors::get(it).is_some())
            && is_part(&node)
        {
            SCENE.bump();
            directors::catch_up_soon(parent);
        }
    }
}

impl Drop for TreeWatcher {
    fn drop(&mut self) {
        *FRAMES.lock() = None;
        retired::stop();
    }
}

/// Adds the watcher, unless there is one. Where the tree is running already, this is the one search of it.
pub fn install() {
    if FRAMES.lock().is_some() {
        return;
    }
    let Some((mut tree, root)) = scene_tree().and_then(|tree| Some((tree.clone(), tree.get_root()?))) else {
        return;
    };
    let mut root = root.upcast::<Node>();
    let (timer, engine) = (FrameTimer::default(), Engine::singleton());
    *FRAMES.lock() = Some(Frames { tree: tree.clone(), engine, timer, real_seconds: 0.0, last_real_seconds: 0.0 });
    retired::start();

    let mut watcher = TreeWatcher::new_alloc();
    watcher.set_name("SkyDirectorTreeWatcher");
    watcher.set_process_mode(ProcessMode::ALWAYS);
    watcher.set_process_priority(LAST);
    watcher.set_physics_process_priority(LAST);
    tree.connect("node_added", &watcher.callable("on_node_added"));
    tree.connect("node_removed", &watcher.callable("on_node_removed"));
    if root.is_inside_tree() {
        game_nodes_below::<Node>(&root)
            .into_iter()
            .filter(|it| it.is_inside_tree())
            .for_each(TreeWatcher::on_node_added);
        // The root may be busy adding a scene.
        root.call_deferred("add_child", vslice![watcher, false, InternalMode::BACK]);
    } else {
        root.add_child_ex(&watcher).internal(InternalMode::BACK).done();
    }
}

/// Counts idle frames.
pub fn frame_number() -> u64 {
    IDLE_FRAME.get()
}

fn mesh_came_or_went(instance: &Gd<Node>) {
    GEOMETRY.bump();
    overlays::look_again_at(instance.instance_id());
}

/// Returns its real seconds.
fn count_idle_frame(delta: f64) -> f32 {
    let Some(frames) = &mut *FRAMES.lock() else {
        return 0.0;
    };
    let real_seconds = frames.timer.real_seconds(delta, frames.engine.get_time_scale(), monotonic());
    frames.real_seconds += f64::from(real_seconds);
    frames.last_real_seconds = real_seconds;
    real_seconds
}

fn run_directors(step: Step, delta: f64) {
    let frame = FRAMES.lock().as_ref().map(|frames| EngineFrame {
        step,
        delta: Nanos::checked_from_seconds(delta).unwrap_or_default(),
        time_scale: frames.engine.get_time_scale(),
        real_seconds: frames.real_seconds,
        last_real_seconds: frames.last_real_seconds,
        is_tree_paused: frames.tree.is_paused(),
    });
    if let Some(frame) = frame {
        directors::all().iter().for_each(|director| director.run_frame(&frame));
    }
}
