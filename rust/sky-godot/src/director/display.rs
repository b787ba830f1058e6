//! What this machine shows: the viewer, the presenter and the stage, kept in step.

use std::sync::Arc;

use godot::classes::{DirectionalLight3D, GpuParticles3D, WorldEnvironment};
use godot::prelude::*;
use sky_core::TimeOfDay;
use sky_core::areas::AreaMix;
use sky_core::look::{Quality, Trims};
use sky_core::presenter::{Presenter, View};
use sky_core::skybox_time::Transition;
use sky_core::stars::Star;
use sky_core::weather::Ground;

use super::SkyDirector;
use super::signals::Announcement;
use crate::convert::alive;
use crate::registry::followers::{self, Cues};
use crate::registry::{self, Space, directors, skybox_times};
use crate::stage::{Plan, Stage, Switches, Viewer};

#[derive(Default)]
pub struct Display {
    pub view: View,
    pub viewer: Viewer,
    pub key_light: Option<Gd<DirectionalLight3D>>,
    pub world_environment: Option<Gd<WorldEnvironment>>,
    pub stars: Option<Arc<[Star]>>,
    transition: Transition,
    skybox_epoch: u64,
    pub presenter: Option<Presenter>,
    pub stage: Stage,
    /// What its followers were last told.
    cues: Option<Cues>,
    /// The scene epoch that the stage was set for; 0 when it must be set again.
    staged_epoch: u64,
    staging: bool,
    /// Whether it is the first director in its space. The areas there are that one's.
    leads: bool,
    viewer_area: String,
}

impl Display {
    pub fn release(&mut self) {
        self.stage.release();
        self.staged_epoch = 0;
    }

    pub fn look_around(&mut self) {
        if self.staged_epoch == registry::SCENE.get() {
            if let Some(presenter) = &self.presenter {
                self.stage.refresh_light(presenter);
            }
            if self.stage.is_outdated() {
                self.staged_epoch = 0;
            }
        }
    }

    pub fn leave(&mut self) {
        self.release();
        self.viewer.attach(None);
        self.cues = None;
    }
}

#[godot_api(secondary)]
impl SkyDirector {
    /// Hours from 0 to 24, after this machine's overrides.
    #[func]
    fn get_shown_time_of_day(&self) -> f64 {
        self.display.view.shown_moment(&self.conditions()).time.hours()
    }

    /// Why players may not change the time on this machine, in words for them. Empty if they may.
    #[func]
    fn get_time_lock(&mut self) -> GString {
        self.follow_skybox_time(0.0);
        match (self.display.transition.target(), self.fixed_time) {
            (Some(_), _) => "the scene is directing the time of day".into(),
            (_, 0..) => "the scene has a fixed time of day".into(),
            _ => GString::new(),
        }
    }

    /// The weather where the viewer is, after this machine's overrides.
    #[func]
    fn get_shown_weather(&mut self) -> StringName {
        let area = self.viewer_areas().inside;
        self.weather_name(self.display.view.preview_weather.or_else(|| self.conditions().weather(area)))
    }

    /// The area that the viewer is in. Empty outside them all.
    #[func]
    fn get_viewer_area(&mut self) -> StringName {
        let area = self.viewer_areas().inside;
        self.conditions().rules.areas.id(area).into()
    }

    /// Those of `morning`, `noon`, `golden_hour`, `blue_hour` and `overcast` that this world has today, each
    /// with a `time` in hours for [member preview_time] or a `weather` for [member preview_weather].
    #[func]
    fn get_photo_presets(&self) -> VarDictionary {
        let world = self.authority.world();
        let times = world
            .time_presets(&self.conditions())
            .into_iter()
            .map(|(name, time)| (name, vdict! { "time" => time.hours() }));
        let overcast =
            world.overcast().map(|state| ("overcast", vdict! { "weather" => &self.weather_name(Some(state)) }));
        times
            .chain(overcast)
            .map(|(name, preset): (_, VarDictionary)| (name.to_variant(), preset.to_variant()))
            .collect()
    }

    /// The light that is being driven, whether it was named, found or made. Null if none is.
    #[func]
    fn get_driven_light(&self) -> Option<Gd<DirectionalLight3D>> {
        self.display.stage.light()
    }

    /// The environment that is being driven, whether it was named, found or made. Null if none is.
    #[func]
    fn get_driven_environment(&self) -> Option<Gd<WorldEnvironment>> {
        self.display.stage.environment()
    }

    /// The weather's particle system. Null if none is driven.
    #[func]
    fn get_driven_particles(&self) -> Option<Gd<GpuParticles3D>> {
        self.display.stage.effects.particles()
    }
}

impl SkyDirector {
    /// Brings the scene up to date, and then emits the signals that are waiting.
    pub(crate) fn show(&mut self, real_seconds: f32) {
        if self.stored_pace.is_some() && crate::editor::is_choosing_a_file() {
            self.display.release();
        } else if self.is_started() && self.display.viewer.space().is_some() && !self.display.staging {
            if self.display.staged_epoch != registry::SCENE.get() {
                self.set_stage();
            }
            if self.display.leads || !self.display.stage.is_empty() {
                self.present(real_seconds);
            } else {
                self.display.presenter = None;
            }
        }
        self.announce();
    }

    /// Takes the preview out of the scene until the next frame.
    pub(crate) fn release_scene(&mut self) {
        self.display.release();
    }

    /// Takes effect with the next frame, so that a tween of several trims costs one update.
    pub(super) fn update_view(&mut self) {
        let preview_weather = Some(&self.preview_weather).filter(|weather| !weather.is_empty());
        self.display.view = View {
            directed_time: self.display.view.directed_time,
            fixed_time: TimeOfDay::from_hours(self.fixed_time as f64 / 3600.0),
            preview_time: TimeOfDay::from_hours(self.preview_time),
            preview_weather: preview_weather.and_then(|id| self.conditions().rules.weather.get(&id.to_string())),
            north_deg: self.north,
            reduce_flashing: self.reduce_flashing,
            trims: Trims {
                light_scale: self.light_scale,
                ambient_scale: self.ambient_scale,
                fog_scale: self.fog_scale,
                cloud_cover_offset: self.cloud_cover_offset,
                exposure: self.exposure,
            },
        };
    }

    pub(super) fn follow_skybox_time(&mut self, real_seconds: f32) {
        let epoch = skybox_times::EPOCH.get() + registry::SCENE.get();
        let changed = std::mem::replace(&mut self.display.skybox_epoch, epoch) != epoch;
        if !changed && !self.display.transition.is_active() {
            return;
        }
        let beneath = View { directed_time: None, ..self.display.view }.shown_moment(&self.conditions()).time;
        let id = self.base().instance_id();
        let Display { transition, viewer, view, .. } = &mut self.display;
        if changed {
            transition.aim(skybox_times::for_director(id, viewer.space()), beneath);
        }
        transition.advance(real_seconds.into());
        view.directed_time = transition.is_active().then(|| transition.shown(beneath));
    }

    /// Has the stage set again before the next frame is shown.
    pub(super) fn restage(&mut self) {
        self.display.staged_epoch = 0;
    }

    /// Drops all that holds the last world's indices.
    pub(super) fn forget_world(&mut self) {
        self.display.presenter = None;
        self.display.viewer.forget_areas();
        self.update_view();
        self.restage();
    }

    pub(super) fn viewer_areas(&mut self) -> AreaMix {
        self.display.viewer.areas_now(&self.authority.world().rules)
    }

    fn set_stage(&mut self) {
        let mut node = self.base().clone();
        let plan = Plan {
            world: self.authority.world().clone(),
            stars: self.display.stars.clone(),
            quality: Quality::ALL[self.quality as usize],
            reduce_flashing: self.reduce_flashing,
            switches: Switches {
                light: self.drive_light,
                sky: self.drive_sky,
                fog: self.drive_fog,
                ambient: self.drive_ambient,
                particles: self.drive_particles,
                sound: self.drive_sound,
            },
            key_light: alive(&self.display.key_light),
            world_environment: alive(&self.display.world_environment),
            leads: self.display.viewer.space().and_then(directors::first) == Some(node.instance_id()),
            is_main: directors::main(node.get_tree().get_root().and_then(|root| Space::of(&root)))
                == Some(node.instance_id()),
            shelter_layers: self.shelter_layers,
        };
        self.display.leads = plan.leads;
        // Adding a node runs the game's handlers, which may call back, so the stage works unborrowed.
        let mut stage = std::mem::take(&mut self.display.stage);
        (self.display.staging, self.display.staged_epoch) = (true, u64::MAX);
        {
            let _unborrowed = self.base_mut();
            stage.set(&mut node, &plan);
        }
        (self.display.stage, self.display.staging) = (stage, false);
        if self.display.staged_epoch != 0 {
            self.display.staged_epoch = registry::SCENE.get();
        }
    }

    fn present(&mut self, real_seconds: f32) {
        let Display { view, viewer, presenter, stage, viewer_area, .. } = &mut self.display;
        let world = self.authority.world();
        let placed = viewer.pose_among_areas(&world.rules);
        let areas = viewer.areas(placed);
        if let Some(area) = areas.as_ref().map(|areas| world.rules.areas.id(areas.inside))
            && area != viewer_area
        {
            area.clone_into(viewer_area);
            self.announcements.push_back(Announcement::ViewerArea(area.into()));
        }

        let conditions = self.authority.conditions(self.now);
        let presenter =
            presenter.get_or_insert_with(|| Presenter::new(world, &conditions, viewer.mix_at(placed), *view));
        let mut changes = presenter.update(world, &conditions, areas, view, real_seconds);
        stage.write(presenter, &mut changes);
        stage.effects.write((world, presenter), changes, real_seconds, || placed.or_else(|| viewer.pose()));

        let cues = Some(Cues {
            lantern_level: presenter.lantern_level(),
            is_weathered: presenter.frame().surfaces.ground != Ground::DRY || stage.effects.is_rehearsing(),
            telegraph: world.look.telegraph,
        });
        if std::mem::replace(&mut self.display.cues, cues) != cues {
            followers::post(self.base().instance_id(), cues);
            let _unborrowed = self.base_mut();
            followers::tell();
        }
    }

    pub(super) fn tend_effects(&mut self) {
        let Display { presenter, stage, viewer, staged_epoch, .. } = &mut self.display;
        if let Some(presenter) = presenter.as_ref().filter(|_| *staged_epoch == registry::SCENE.get()) {
            stage.effects.look_around(
                (self.authority.world(), presenter),
                viewer,
                &self.sounds,
                self.shelter_collision_mask,
            );
        }
    }
}
