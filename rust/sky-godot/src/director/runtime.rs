//! What stands behind a `SkyDirector` node: its simulation, its display, and the order in which they work.
//!
//! It lives outside the node, behind locks of its own, so that any thread may call it and so that the
//! game's handlers run with nothing borrowed. They may then call back, or free the whole level.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use godot::prelude::*;
use sky_core::Nanos;
use sky_core::net::PeerId;

use super::signals::emit;
use crate::display::{Display, Settings};
use crate::engine::emission::KeptAlive;
use crate::engine::lock::{Guard, Lock};
use crate::engine::threads::{SharedNode, may_touch};
use crate::engine::{is_editor, is_editor_choosing_a_file};
use crate::registry::directors::{self, EngineFrame, Step};
use crate::registry::{followers, watcher};
use crate::simulation::Simulation;

/// How often, in real seconds, to look for changes that Godot does not announce.
const POLL_SECONDS: f32 = 0.25;

/// Every director that exists, in the tree or not.
static RUNTIMES: Lock<BTreeMap<InstanceId, Arc<Runtime>>> = Lock::new(BTreeMap::new());

pub struct Runtime {
    id: InstanceId,
    node: SharedNode,
    is_in_editor: bool,
    /// From `ready` on.
    is_started: AtomicBool,
    simulation: Lock<Simulation>,
    pub(super) display: Display,
    pacing: Lock<Pacing>,
}

struct Pacing {
    /// The frames in which it advances. `None` leaves that to the game.
    step: Option<Step>,
    /// [`EngineFrame::real_seconds`] when it last advanced by itself.
    last_real_seconds: Option<f64>,
    seconds_since_poll: f32,
}

/// A node's hold on its runtime.
pub(super) struct Registration(pub Arc<Runtime>);

impl Registration {
    pub fn new(node: Gd<Node>) -> Self {
        let runtime = Arc::new(Runtime {
            id: node.instance_id(),
            simulation: Lock::new(Simulation::new(node.clone())),
            node: SharedNode(node),
            is_in_editor: is_editor(),
            is_started: AtomicBool::new(false),
            display: Display::default(),
            pacing: Lock::new(Pacing { step: Some(Step::Idle), last_real_seconds: None, seconds_since_poll: 0.0 }),
        });
        RUNTIMES.lock().insert(runtime.id, runtime.clone());
        Self(runtime)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        RUNTIMES.lock().remove(&self.0.id);
        directors::remove(self.0.id);
        followers::director_left(self.0.id);
    }
}

impl Runtime {
    pub fn by_id(id: InstanceId) -> Option<Arc<Self>> {
        RUNTIMES.lock().get(&id).cloned()
    }

    pub fn all() -> Vec<Arc<Self>> {
        RUNTIMES.lock().values().cloned().collect()
    }

    pub fn id(&self) -> InstanceId {
        self.id
    }

    pub fn node(&self) -> &Gd<Node> {
        &self.node.0
    }

    /// For reading. A change goes through [`Runtime::change`].
    pub fn simulation(&self) -> Guard<'_, Simulation> {
        self.simulation.lock()
    }

    /// Makes a change, and then shows it and emits its signals.
    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Simulation) -> T) -> T {
        let result = change(&mut self.simulation.lock());
        self.publish(0.0);
        result
    }

    /// Like [`Runtime::change`], for a setter that returns whether there was anything to do.
    pub(super) fn set(&self, set: impl FnOnce(&mut Simulation) -> bool) {
        if set(&mut self.simulation.lock()) {
            self.publish(0.0);
        }
    }

    /// It shows with the next frame, so that a tween of several trims costs one update.
    pub(super) fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        if self.display.change_settings(change) {
            directors::catch_up_soon(self.id);
            self.refresh_inspector();
        }
    }

    /// Call it after a file has been loaded.
    pub(super) fn show_new_files(&self) {
        self.display.viewpoint().restage();
        self.refresh_inspector();
        self.publish(0.0);
    }

    /// Has the inspector hide and show properties again.
    pub(super) fn refresh_inspector(&self) {
        if self.is_in_editor && self.is_started.load(Relaxed) {
            self.node().clone().call_deferred("notify_property_list_changed", &[]);
        }
    }

    pub(super) fn step(&self) -> Option<Step> {
        self.pacing.lock().step
    }

    pub(super) fn set_step(&self, step: Option<Step>) {
        let mut pacing = self.pacing.lock();
        if step != pacing.step {
            pacing.step = step;
            pacing.last_real_seconds = None;
        }
    }

    pub(super) fn enter_tree(self: &Arc<Self>) {
        watcher::install();
        let node = self.node();
        self.simulation.lock().network.attach(node);
        self.pacing.lock().last_real_seconds = None;
        if let Some(space) = self.display.enter(node) {
            directors::add(node, space, self.clone());
            followers::director_entered(space);
        }
    }

    pub(super) fn exit_tree(&self) {
        directors::remove(self.id);
        followers::director_left(self.id);
        self.simulation.lock().network.detach();
        self.display.leave();
    }

    pub(super) fn start(&self) {
        if self.is_started.load(Relaxed) {
            return;
        }
        self.is_started.store(true, Relaxed);
        let mut simulation = self.simulation.lock();
        simulation.start();
        // A scene that starts with a `SkyboxTime` starts at its time.
        self.display.viewpoint_in(simulation.world()).follow_skybox_time(
            self.id,
            &simulation.conditions(),
            f32::INFINITY,
        );
        // What a save owes waits for the first frame, by when the rest of the scene is listening.
        simulation.catch_up();
        simulation.settle();
        drop(simulation);
        self.publish(0.0);
    }

    /// One frame's work.
    pub(super) fn advance(&self, game_delta: Nanos, real_seconds: f32, engine_frame: Option<&EngineFrame>) {
        let is_poll_due = self.pacing.lock().count(real_seconds);
        if is_poll_due && !self.poll() {
            return;
        }
        let mut simulation = self.simulation.lock();
        if let Some(frame) = engine_frame {
            simulation.signals.set_time_scale(frame.time_scale);
        }
        let shown_seconds = simulation.run_frame(game_delta, real_seconds, (!is_poll_due).then(watcher::frame_number));
        drop(simulation);
        self.publish(shown_seconds);
    }

    /// Looks for changes that Godot does not announce. Returns false if a handler has freed the director.
    fn poll(&self) -> bool {
        let kept_alive = KeptAlive::new(self.id);
        directors::Director::reload_changed_files(self);
        if may_touch(self.node()) {
            self.display.poll_scene();
        }
        !kept_alive.is_freed()
    }

    /// Brings the scene up to date and then emits the signals, so that it already shows what they announce.
    /// Another thread leaves both to the main one.
    fn publish(&self, real_seconds: f32) {
        let node = self.node();
        if !may_touch(node) {
            return directors::catch_up_soon(self.id);
        }
        let kept_alive = KeptAlive::new(self.id);
        if self.is_started.load(Relaxed) {
            if self.is_in_editor && is_editor_choosing_a_file() {
                self.display.release();
            } else {
                self.display.update(node, &self.simulation, real_seconds);
            }
        }
        // A handler's own commands add to the same queue, so signals always come in order.
        while !kept_alive.is_freed() {
            let Some(announcement) = self.simulation.lock().signals.take_next() else {
                break;
            };
            emit(node, announcement);
        }
    }
}

impl Pacing {
    /// Returns whether it is time to poll.
    fn count(&mut self, real_seconds: f32) -> bool {
        self.seconds_since_poll += real_seconds;
        let is_due = self.seconds_since_poll >= POLL_SECONDS;
        if is_due {
            self.seconds_since_poll = 0.0;
        }
        is_due
    }

    /// The real seconds since it last advanced by itself. `None` unless it does so in this kind of frame.
    fn real_seconds_to(&mut self, frame: &EngineFrame, is_in_editor: bool) -> Option<f32> {
        let step = if is_in_editor { Some(Step::Idle) } else { self.step };
        (step == Some(frame.step)).then(|| {
            let last = self.last_real_seconds.replace(frame.real_seconds);
            last.map_or(frame.last_real_seconds, |last| (frame.real_seconds - last) as f32)
        })
    }
}

impl directors::Director for Runtime {
    fn run_frame(&self, frame: &EngineFrame) {
        if frame.step == Step::Physics {
            self.display.mix_sound();
        }
        let Some(real_seconds) = self.pacing.lock().real_seconds_to(frame, self.is_in_editor) else {
            // A game that advances the sky by hand may not do so again for a long time.
            if frame.step == Step::Idle && self.display.is_busy() && self.step().is_none() {
                directors::catch_up_soon(self.id);
            }
            return;
        };
        // An earlier director's handler may have freed this one.
        let node = self.node();
        if !node.is_instance_valid() || !node.is_inside_tree() {
            return;
        }
        let is_running = node.can_process();
        // A paused tree stops an offline clock, but not a shared one, nor the display that a pause menu may change.
        if is_running || frame.is_tree_paused {
            // `ready` is not heard while the game blocks the node's signals.
            if !self.is_started.load(Relaxed) {
                return self.start();
            }
            self.advance(if is_running { frame.delta } else { Nanos::ZERO }, real_seconds, Some(frame));
        }
    }

    fn catch_up(&self) {
        self.change(Simulation::settle);
    }

    fn release_scene(&self) {
        self.display.release();
        if !self.is_in_editor {
            directors::catch_up_soon(self.id);
        }
    }

    fn receive_packet(&self, peer: PeerId, bytes: &[u8]) {
        self.change(|simulation| simulation.receive_packet(peer, bytes));
    }

    fn forget_peer(&self, peer: PeerId) {
        self.simulation.lock().forget_peer(peer);
    }

    fn reload_changed_files(&self) {
        if self.simulation.lock().reload_changed_files() {
            self.show_new_files();
        }
    }
}
