//! What a director shows: its viewers, their presenters and the stage, kept in step.
//!
//! Changing the scene may run the game's handlers, which may call the director back. So the stage has
//! a lock of its own, and the others are free while it works. Locks are taken in the order output, sky, viewpoint.

mod cameras;
mod output;
mod view;
mod viewer;
mod viewpoint;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};

use godot::prelude::*;
use output::Output;
use sky_core::model::stars::Star;
use sky_core::{Authority, Nanos, World};
use viewpoint::Staging;
pub use viewpoint::{Settings, Viewpoint};

use crate::engine::has_display;
use crate::engine::lock::{Guard, Lock};
use crate::engine::threads::is_main_thread;
use crate::registry::{self, Space, directors};
use crate::stage::{Plan, Stage};

/// A handler may undo a setting of the stage. After this many, the rest waits for the next frame.
const MOST_SETTINGS_IN_AN_UPDATE: usize = 4;

/// The sky that a display shows.
pub trait Sky {
    fn authority(&self) -> &Authority;
    fn now(&self) -> Nanos;
    /// The game's own catalogue.
    fn stars(&self) -> Option<Arc<[Star]>>;
    fn report(&mut self, report: Report);
}

/// What a display has found, for the director to tell the game.
pub enum Report {
    ViewerArea(StringName),
    Lightning(Vector3),
    Warning(String),
}

#[derive(Default)]
pub struct Display {
    viewpoint: Lock<Viewpoint>,
    output: Lock<Output>,
    /// Whether a handler has asked for a release while the stage was at work.
    is_release_due: AtomicBool,
    is_shelter_due: AtomicBool,
    is_busy: AtomicBool,
    shelter_refreshes: AtomicI64,
}

impl Display {
    /// For what does not depend on the world.
    pub fn viewpoint(&self) -> Guard<'_, Viewpoint> {
        self.viewpoint.lock()
    }

    pub fn viewpoint_in(&self, world: &Arc<World>) -> Guard<'_, Viewpoint> {
        let mut viewpoint = self.viewpoint.lock();
        viewpoint.follow_world(world);
        viewpoint
    }

    /// Takes effect with the next update, but what is no longer driven is given back at once.
    /// Returns whether the stage is affected.
    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> bool {
        let mut viewpoint = self.viewpoint.lock();
        let old = viewpoint.settings.stage;
        change(&mut viewpoint.settings);
        let new = viewpoint.settings.stage;
        if new == old {
            return false;
        }
        viewpoint.restage();
        drop(viewpoint);
        if is_main_thread() {
            self.with_stage(|stage| stage.give_back_unwanted(&old, &new));
        }
        true
    }

    /// Returns the director's space.
    pub fn enter(&self, director: &Gd<Node>) -> Option<Space> {
        let mut viewpoint = self.viewpoint.lock();
        viewpoint.cameras.attach(Some(director));
        viewpoint.viewer.move_to(Space::of(director));
        viewpoint.staging = Staging::Due;
        viewpoint.viewer.space()
    }

    pub fn leave(&self) {
        let mut viewpoint = self.viewpoint.lock();
        viewpoint.cameras.attach(None);
        viewpoint.viewer.move_to(None);
        viewpoint.staging = Staging::OutOfTree;
        drop(viewpoint);
        self.release();
    }

    /// Gives the scene its own values back, until the next update.
    pub fn release(&self) {
        self.viewpoint.lock().restage();
        let is_released = self.with_stage(Stage::release);
        self.is_release_due.store(!is_released, Relaxed);
    }

    pub fn refresh_shelter(&self) {
        self.is_shelter_due.store(true, Relaxed);
    }

    pub fn shelter_refreshes(&self) -> i64 {
        self.shelter_refreshes.load(Relaxed)
    }

    /// Whether it needs another update to finish what the last one began.
    pub fn is_busy(&self) -> bool {
        self.is_busy.load(Relaxed)
    }

    pub fn mix_sound(&self) {
        if let Some(mut output) = self.output.lock_unless_held() {
            output.stage.effects.mix_sound();
        }
    }

    /// Brings the scene up to date. Called back from that very work, it does nothing.
    pub fn update(&self, director: &Gd<Node>, sky: &Lock<impl Sky>, real_seconds: f32) {
        let Some(mut output) = self.output.lock_unless_held() else {
            return;
        };
        let id = director.instance_id_unchecked();
        for _ in 0..MOST_SETTINGS_IN_AN_UPDATE {
            let mut sky = sky.lock();
            let mut viewpoint = self.viewpoint_in(sky.authority().world());
            if output.have_views_changed(&mut viewpoint) {
                viewpoint.restage();
            }
            if let Some(plan) = plan_if_due(director, &*sky, &mut viewpoint) {
                drop((sky, viewpoint));
                output.set_stage(director, &plan);
                self.viewpoint.lock().driven = output.stage.driven_nodes();
                continue;
            }
            let is_presented = output.present(id, &mut *sky, &mut viewpoint, real_seconds);
            drop((sky, viewpoint));
            if is_presented {
                self.write(&mut output, id, real_seconds);
            }
            break;
        }
        drop(output);
        if self.is_release_due.load(Relaxed) {
            self.release();
        }
    }

    /// Looks for changes that Godot does not announce. Call it a few times a second.
    pub fn poll_scene(&self) {
        let Some(mut output) = self.output.lock_unless_held().filter(|_| self.viewpoint.lock().is_stage_current())
        else {
            return;
        };
        let mut viewpoint = self.viewpoint.lock();
        viewpoint.cameras.poll();
        let (sounds, mask) = (viewpoint.sounds.clone(), viewpoint.settings.shelter_collision_mask);
        drop(viewpoint);
        if output.poll_scene(&sounds, mask) {
            self.viewpoint.lock().restage();
        }
    }

    /// Returns false, having done nothing, if it is called back from the stage's own work.
    fn with_stage(&self, work: impl FnOnce(&mut Stage)) -> bool {
        let Some(mut output) = self.output.lock_unless_held() else {
            return false;
        };
        work(&mut output.stage);
        self.viewpoint.lock().driven = output.stage.driven_nodes();
        true
    }

    fn write(&self, output: &mut Output, director: InstanceId, real_seconds: f32) {
        if self.is_shelter_due.load(Relaxed) {
            self.is_shelter_due.store(false, Relaxed);
            output.stage.effects.refresh_shelter();
        }
        output.write(director, real_seconds);
        self.shelter_refreshes.store(output.stage.effects.shelter_refreshes(), Relaxed);
        self.is_busy.store(output.stage.effects.views.iter().any(|view| view.is_busy()), Relaxed);
    }
}

/// From here on the stage counts as set, so that a change made while it is being set is not missed.
fn plan_if_due(director: &Gd<Node>, sky: &impl Sky, viewpoint: &mut Viewpoint) -> Option<Plan> {
    let space = viewpoint.viewer.space().filter(|_| !viewpoint.is_stage_current())?;
    viewpoint.staging = Staging::SetFor { scene_epoch: registry::SCENE.get() };
    let root_space = director.get_tree().get_root().and_then(|root| Space::of(&root));
    let led_space = Some(space).filter(|&space| directors::first(space) == Some(director.instance_id()));
    let has_views = led_space.is_some() && has_display();
    Some(Plan {
        settings: viewpoint.settings.stage,
        world: sky.authority().world().clone(),
        stars: sky.stars(),
        views_show_weather: if has_views {
            viewpoint.cameras.find().iter().map(|it| it.shows_weather).collect()
        } else {
            vec![true]
        },
        led_space,
        is_main: directors::main(root_space) == Some(director.instance_id()),
    })
}
