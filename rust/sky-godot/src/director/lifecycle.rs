//! The director's life in the tree, and one frame of its work.

use godot::classes::Time;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use sky_core::command::{Refusal, span};
use sky_core::events::Watcher;
use sky_core::{Command, Nanos};

use super::SkyDirector;
use crate::network::Role;
use crate::registry::{Space, directors, watcher};

/// The real seconds that a frame counts for when the engine's own delta is 0.
const NOMINAL_FRAME: f32 = 1.0 / 60.0;
/// How often, in real seconds, to look for changes that Godot does not announce.
const LOOK_AROUND_SECONDS: f32 = 0.25;

/// The elapsed time that has run, as opposed to being skipped.
#[derive(Default)]
pub struct Simulated {
    pub last_frame: Nanos,
    this_frame: Nanos,
    /// `Engine.time_scale` in the last frame that the engine ran.
    pub time_scale: Option<f64>,
    /// What `speed_changed` last said, or the speed at the start.
    pub speed: Option<f64>,
}

#[godot_api]
impl INode for SkyDirector {
    fn on_notification(&mut self, what: NodeNotification) {
        // Internal processing, so that a script which extends the director keeps its own.
        match what {
            NodeNotification::INTERNAL_PROCESS => self.process_frame(self.base().get_process_delta_time()),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                self.process_frame(self.base().get_physics_process_delta_time())
            }
            NodeNotification::ENTER_TREE => self.enter(),
            NodeNotification::READY => self.start(),
            NodeNotification::EXIT_TREE => {
                directors::remove(self.base().instance_id());
                watcher::orphan(self.schedules.keys());
                self.network.detach();
                self.display.leave();
                self.run_through_pause(false);
            }
            NodeNotification::PAUSED | NodeNotification::UNPAUSED => self.update_processing(),
            NodeNotification::PREDELETE => watcher::orphan(self.schedules.keys()),
            NodeNotification::EDITOR_PRE_SAVE => self.display.release(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
        self.present_property(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_api(secondary)]
impl SkyDirector {
    /// Moves on by `delta` seconds and does all of one frame's work.
    #[func]
    fn advance(&mut self, delta: f64) {
        match span("advance", delta, 1.0) {
            Ok(passed) => self.tick(passed, delta as f32),
            Err(Refusal(message)) => godot_warn!("{message}"),
        }
    }

    /// The director that drives the sky over `node`, or null.
    #[func]
    pub(crate) fn find(node: Option<Gd<Node>>) -> Option<Gd<SkyDirector>> {
        let space = Space::of(&*node?)?;
        Gd::try_from_instance_id(directors::first(space)?).ok()
    }
}

impl SkyDirector {
    fn enter(&mut self) {
        let node = self.base().clone();
        self.display.viewer.attach(Some(&node));
        if let Some(space) = self.display.viewer.space() {
            directors::add(space, node.instance_id(), node.get_tree());
        }
        self.network.attach(&node);
        self.update_processing();
    }

    fn start(&mut self) {
        if self.is_started() {
            return;
        }
        if self.stored_pace.is_some() {
            // The preview holds still until it is told to run, so a scene is lit as it will start.
            self.authority.execute(self.now, &Command::Pause).ok();
        }
        if !self.start_weather.is_empty() {
            self.apply_start_weather();
        }
        self.authority.begin(self.now);
        self.watcher = Some(Watcher::new(&self.conditions()));
        // A scene that starts with a `SkyboxTime` starts at its time.
        self.follow_skybox_time(f32::INFINITY);
        self.tick(Nanos::ZERO, 0.0);
    }

    pub(super) fn update_processing(&mut self) {
        let callback = if self.stored_pace.is_some() { Self::PROCESS_IDLE } else { self.process_callback };
        self.base_mut().set_process_internal(callback == Self::PROCESS_IDLE);
        self.base_mut().set_physics_process_internal(callback == Self::PROCESS_PHYSICS);
        let held = self.base().is_inside_tree() && self.base().get_tree().is_paused() && !self.base().can_process();
        self.run_through_pause(held && callback != Self::PROCESS_MANUAL);
    }

    /// A paused tree stops an offline clock, but not a shared one, nor the display that a pause menu may change.
    fn run_through_pause(&mut self, on: bool) {
        if on == self.pause_runner.is_some() {
            return;
        }
        let mut tree = self.base().get_tree();
        match self.pause_runner.take() {
            Some(runner) => tree.disconnect("process_frame", &runner),
            None => {
                let mut this = self.to_gd();
                let runner = self
                    .to_gd()
                    .linked_callable("run_through_pause", move |_| this.bind_mut().tick(Nanos::ZERO, NOMINAL_FRAME));
                tree.connect("process_frame", &runner);
                self.pause_runner = Some(runner);
            }
        }
    }

    /// The engine's `delta` follows `Engine.time_scale`, as the clock does. Easing does not.
    fn process_frame(&mut self, delta: f64) {
        let scale = self.engine.get_time_scale();
        self.simulated.time_scale = Some(scale);
        let real_seconds = if scale > 0.0 { (delta / scale) as f32 } else { NOMINAL_FRAME };
        self.tick(Nanos::checked_from_seconds(delta).unwrap_or_default(), real_seconds);
    }

    fn tick(&mut self, passed: Nanos, real_seconds: f32) {
        self.seconds_unchecked += real_seconds;
        let look_around = self.seconds_unchecked >= LOOK_AROUND_SECONDS;
        if look_around {
            self.seconds_unchecked = 0.0;
            self.reload_changed_files();
            self.display.look_around();
        }
        self.update_role((!look_around).then(|| self.engine.get_process_frames()));
        let passed = self.read_clocks(passed);
        self.simulated.last_frame = std::mem::take(&mut self.simulated.this_frame);
        // After a long stall there is nothing to ease from.
        let stalled = self.is_on_real_time() && passed > Nanos::SECOND;
        self.settle(if stalled { passed.seconds() as f32 } else { real_seconds });
        if look_around {
            self.tend_effects();
        }
    }

    /// Brings the role and the clock up to this instant, before a command.
    pub(super) fn catch_up(&mut self) {
        self.update_role(None);
        self.read_clocks(Nanos::ZERO);
    }

    pub(super) fn is_on_real_time(&self) -> bool {
        self.network.role() != Role::Offline || self.authority.state().follows_unix()
    }

    /// Moves `now` on by `passed`, or by real time for a sky that others share. Returns by how much.
    pub(super) fn read_clocks(&mut self, mut passed: Nanos) -> Nanos {
        let last = std::mem::take(&mut self.local);
        if self.is_on_real_time() {
            self.local = monotonic(&self.time);
            passed = if last == Nanos::ZERO { Nanos::ZERO } else { self.local - last };
        }
        let clock = self.authority.state().clock();
        self.simulated.this_frame += clock.pace().scale(passed);
        self.now += passed;
        passed
    }

    /// Does all that follows from a change of time or state. Signals go last, when the scene
    /// already shows what they announce.
    pub(super) fn settle(&mut self, real_seconds: f32) {
        if self.authority.state().follows_unix() && self.network.client.is_none() {
            self.read_clocks(Nanos::ZERO);
            self.authority.follow_system_time(self.now, Nanos::from_seconds(self.time.get_unix_time_from_system()));
        }
        self.exchange();
        self.notice_changes();
        self.follow_skybox_time(real_seconds);
        self.show(real_seconds);
    }
}

/// Never 0.
pub(super) fn monotonic(time: &Time) -> Nanos {
    Nanos(i128::from(time.get_ticks_usec()) * 1000 + 1)
}
