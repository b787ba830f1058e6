//! What a display has been asked to show, and where it is. Any thread may use it.

use std::sync::Arc;

use godot::prelude::*;
use sky_core::base::names::WeatherIx;
use sky_core::view::areas::AreaMix;
use sky_core::view::frame::Trims;
use sky_core::view::presenter::View;
use sky_core::view::skybox_time::Transition;
use sky_core::world::Rules;
use sky_core::{Conditions, TimeOfDay, World};

use super::cameras::Cameras;
use super::viewer::Viewer;
use crate::engine::threads::is_main_thread;
use crate::registry::{self, skybox_times};
use crate::sound::Sounds;
use crate::stage::{DrivenNodes, Sight, StageSettings};

/// The director's local properties that are plain values.
#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    pub stage: StageSettings,
    pub trims: Trims,
    pub north_deg: f32,
    /// -1 is none.
    pub fixed_second: i64,
    /// Below 0 is none.
    pub preview_hour: f64,
    pub shelter_collision_mask: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            stage: StageSettings::default(),
            trims: Trims::default(),
            north_deg: 0.0,
            fixed_second: -1,
            preview_hour: -1.0,
            shelter_collision_mask: u32::MAX,
        }
    }
}

/// Whether the stage fits the scene.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Staging {
    #[default]
    OutOfTree,
    /// It must be set before the next frame is shown.
    Due,
    SetFor {
        scene_epoch: u64,
    },
}

#[derive(Default)]
pub struct Viewpoint {
    pub(super) settings: Settings,
    pub sounds: Sounds,
    pub cameras: Cameras,
    /// The first view's.
    pub viewer: Viewer,
    pub(super) staging: Staging,
    pub(super) driven: DrivenNodes,
    /// The world that its indices are of.
    world: Option<Arc<World>>,
    preview_weather_id: StringName,
    preview_weather: Option<WeatherIx>,
    transition: Transition,
    /// The sum of the epochs in which the transition was last aimed.
    aimed_in_epoch: Option<u64>,
    directed_time: Option<TimeOfDay>,
}

impl Viewpoint {
    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn driven(&self) -> &DrivenNodes {
        &self.driven
    }

    pub fn preview_weather_id(&self) -> StringName {
        self.preview_weather_id.clone()
    }

    pub fn set_preview_weather(&mut self, id: StringName) {
        self.preview_weather = self.world.as_ref().and_then(|world| world.rules.weather.get(&id.to_string()));
        self.preview_weather_id = id;
    }

    pub fn view(&self) -> View {
        View {
            directed_time: self.directed_time,
            fixed_time: TimeOfDay::from_hours(self.settings.fixed_second as f64 / 3600.0),
            preview_time: TimeOfDay::from_hours(self.settings.preview_hour),
            preview_weather: self.preview_weather,
            north_deg: self.settings.north_deg,
            reduce_flashing: self.settings.stage.reduce_flashing,
            trims: self.settings.trims,
            fog_reach: Default::default(),
        }
    }

    /// Where the first view is. Another thread gets what the main one last found.
    pub fn sight(&mut self) -> Option<Sight> {
        if is_main_thread() { self.viewer.look(&self.cameras.find()[0]) } else { self.viewer.last_sight() }
    }

    /// Those of the first view.
    pub fn areas_now(&mut self, rules: &Rules) -> AreaMix {
        let sight = if self.viewer.map(rules).is_empty() { None } else { self.sight() };
        self.viewer.areas_at(rules, sight.as_ref())
    }

    /// Whether a `SkyboxTime` holds the time.
    pub fn is_time_directed(&self) -> bool {
        self.transition.target().is_some()
    }

    pub fn follow_skybox_time(&mut self, director: InstanceId, conditions: &Conditions, real_seconds: f32) {
        let epoch = Some(skybox_times::EPOCH.get() + registry::SCENE.get());
        let may_have_changed = self.aimed_in_epoch != epoch;
        if !may_have_changed && !self.transition.is_active() {
            return;
        }
        let beneath = View { directed_time: None, ..self.view() }.shown_moment(conditions).time;
        if may_have_changed {
            self.aimed_in_epoch = epoch;
            self.transition.aim(skybox_times::for_director(director, self.viewer.space()), beneath);
        }
        self.transition.advance(real_seconds.into());
        self.directed_time = self.transition.is_active().then(|| self.transition.shown(beneath));
    }

    /// Drops all that holds another world's indices.
    pub(super) fn follow_world(&mut self, world: &Arc<World>) {
        if !self.world.as_ref().is_some_and(|known| Arc::ptr_eq(known, world)) {
            self.world = Some(world.clone());
            self.viewer.forget_areas();
            self.set_preview_weather(self.preview_weather_id.clone());
            self.restage();
        }
    }

    /// Has the stage set again before the next frame is shown.
    pub fn restage(&mut self) {
        if self.staging != Staging::OutOfTree {
            self.staging = Staging::Due;
        }
    }

    pub(super) fn is_stage_current(&self) -> bool {
        self.staging == Staging::SetFor { scene_epoch: registry::SCENE.get() }
    }
}
