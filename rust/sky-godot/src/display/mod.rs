//! One view of a sky: the viewer, the presenter and the stage, kept in step.
//!
//! Changing the scene may run the game's handlers, which may call the director back. So the stage has
//! a lock of its own, and the others are free while it works. Locks are taken in the order output, sky, viewpoint.

mod viewer;
mod viewpoint;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};

use godot::prelude::*;
use sky_core::model::stars::Star;
use sky_core::shared::weather::{Ground, LightningWatcher};
use sky_core::view::presenter::{Changes, Presenter};
use sky_core::{Authority, Conditions, Nanos, World};
use viewpoint::Staging;
pub use viewpoint::{Settings, Viewpoint};

use crate::engine::convert::{vec3, vector3};
use crate::engine::is_editor;
use crate::engine::lock::{Guard, Lock};
use crate::engine::threads::is_main_thread;
use crate::registry::followers::{self, Shown};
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
    shelter_refreshes: AtomicI64,
}

/// Only a thread that may touch the director uses it.
#[derive(Default)]
struct Output {
    stage: Stage,
    /// With the world that it is for. `None` while nothing shows or follows this sky.
    presenter: Option<(Arc<World>, Presenter)>,
    lightning: LightningWatcher,
    /// Whether it is the first director in its space. The areas there are that one's.
    leads: bool,
    viewer_area: String,
    /// What its followers were last told.
    told: Option<Shown>,
}

/// What an update has for the stage.
struct Presented {
    changes: Changes,
    /// The viewer's pose, if it had to be read.
    pose: Option<Transform3D>,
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
        viewpoint.viewer.attach(Some(director));
        viewpoint.staging = Staging::Due;
        viewpoint.viewer.space()
    }

    pub fn leave(&self) {
        let mut viewpoint = self.viewpoint.lock();
        viewpoint.viewer.attach(None);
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
            if let Some(plan) = plan_if_due(director, &*sky, &mut viewpoint) {
                drop((sky, viewpoint));
                output.set_stage(director, &plan);
                self.viewpoint.lock().driven = output.stage.driven_nodes();
                continue;
            }
            let presented = output.present(id, &mut *sky, &mut viewpoint, real_seconds);
            drop((sky, viewpoint));
            if let Some(presented) = presented {
                self.write(&mut output, id, presented, real_seconds);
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
        let Output { stage, presenter: Some((world, presenter)), .. } = &mut *output else {
            return;
        };
        if stage.poll_scene(presenter) {
            self.viewpoint.lock().restage();
        }
        let viewpoint = self.viewpoint.lock();
        let (sounds, mask) = (viewpoint.sounds.clone(), viewpoint.settings.shelter_collision_mask);
        drop(viewpoint);
        stage.effects.poll_scene((world, presenter), || self.viewpoint.lock().viewer.pose(), &sounds, mask);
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

    fn write(&self, output: &mut Output, director: InstanceId, presented: Presented, real_seconds: f32) {
        let Output { stage, presenter: Some((world, presenter)), told, .. } = output else {
            return;
        };
        if self.is_shelter_due.load(Relaxed) {
            self.is_shelter_due.store(false, Relaxed);
            stage.effects.refresh_shelter();
        }
        let Presented { mut changes, pose } = presented;
        stage.write(presenter, &mut changes);
        let pose = || pose.or_else(|| self.viewpoint.lock().viewer.pose());
        stage.effects.write((world, presenter), changes, real_seconds, pose);
        self.shelter_refreshes.store(stage.effects.shelter_refreshes(), Relaxed);

        let shown = Shown {
            lantern_level: presenter.lantern_level(),
            is_weathered: presenter.frame().surfaces.ground != Ground::DRY || stage.effects.is_warming_up(),
            telegraph: world.look.telegraph,
        };
        if *told != Some(shown) {
            *told = Some(shown);
            followers::tell(director, shown);
        }
    }
}

/// From here on the stage counts as set, so that a change made while it is being set is not missed.
fn plan_if_due(director: &Gd<Node>, sky: &impl Sky, viewpoint: &mut Viewpoint) -> Option<Plan> {
    let space = viewpoint.viewer.space().filter(|_| !viewpoint.is_stage_current())?;
    viewpoint.staging = Staging::SetFor { scene_epoch: registry::SCENE.get() };
    let root_space = director.get_tree().get_root().and_then(|root| Space::of(&root));
    Some(Plan {
        settings: viewpoint.settings.stage,
        world: sky.authority().world().clone(),
        stars: sky.stars(),
        led_space: Some(space).filter(|&space| directors::first(space) == Some(director.instance_id())),
        is_main: directors::main(root_space) == Some(director.instance_id()),
    })
}

impl Output {
    fn set_stage(&mut self, director: &Gd<Node>, plan: &Plan) {
        self.leads = plan.led_space.is_some();
        self.presenter.take_if(|(world, _)| !Arc::ptr_eq(world, &plan.world));
        // What was told is forgotten when a director leaves the tree.
        self.told = self.told.filter(|_| followers::has_been_told(director.instance_id()));
        self.stage.set(&mut director.clone(), plan);
    }

    /// `None` if nothing shows or follows this sky.
    fn present(
        &mut self,
        director: InstanceId,
        sky: &mut impl Sky,
        viewpoint: &mut Viewpoint,
        real_seconds: f32,
    ) -> Option<Presented> {
        let mut reports = Vec::new();
        let (world, conditions) = (sky.authority().world(), sky.authority().conditions(sky.now()));
        viewpoint.follow_skybox_time(director, &conditions, real_seconds);
        self.notice_lightning(&conditions, sky.now(), viewpoint, &mut reports);

        let is_wanted = self.leads || !self.stage.is_empty() || followers::is_watched(director);
        let presented = (is_wanted && viewpoint.is_stage_current()).then(|| {
            let pose = viewpoint.viewer.pose_among_areas(&world.rules);
            let areas = viewpoint.viewer.areas_if_moved(pose);
            if let Some(area) = areas.as_ref().map(|areas| world.rules.areas.id(areas.inside))
                && area != self.viewer_area
            {
                area.clone_into(&mut self.viewer_area);
                reports.push(Report::ViewerArea(area.into()));
            }
            let view = viewpoint.view();
            let (_, presenter) = self.presenter.get_or_insert_with(|| {
                (world.clone(), Presenter::new(world, &conditions, viewpoint.viewer.mix_at(pose), view))
            });
            Presented { changes: presenter.update(world, &conditions, areas, &view, real_seconds), pose }
        });
        if !is_wanted {
            self.presenter = None;
        }
        // In the editor an id is unknown at each keystroke on the way to it.
        while let Some(area) = viewpoint.viewer.take_unknown_area() {
            if let Some(cause) = world.rules.areas.find(&area).err().filter(|_| self.leads && !is_editor()) {
                reports.push(Report::Warning(format!(
                    "AreaWeather.area: {cause}. Add it to \"areas\" in the world file."
                )));
            }
        }
        reports.into_iter().for_each(|report| sky.report(report));
        presented
    }

    fn notice_lightning(
        &mut self,
        conditions: &Conditions,
        now: Nanos,
        viewpoint: &mut Viewpoint,
        reports: &mut Vec<Report>,
    ) {
        self.lightning.poll(conditions, now, |lightning| {
            let area = viewpoint.viewer.areas_now(conditions.rules).inside;
            let viewer = viewpoint.viewer.pose().map(|pose| vec3(pose.origin)).unwrap_or_default();
            let sighting = lightning.sighting(conditions, area, viewpoint.view().preview_weather, viewer);
            reports.extend(sighting.shared.map(|strike| Report::Lightning(vector3(strike.position))));
            if let Some(((_, presenter), strike)) = self.presenter.as_mut().zip(sighting.shown) {
                presenter.strike(strike, viewer);
            }
        });
    }
}
