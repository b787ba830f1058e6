//! Shows a director's sky in the scene, writing only what has changed.

mod backdrop;
mod bolt;
mod camera_environment;
mod choice;
mod depth;
mod effects;
mod environment;
mod environment_loans;
mod exposure;
mod globals;
mod layers;
mod light;
mod made_textures;
mod particle_lamps;
mod particles;
mod plan;
mod reflection_probes;
mod shelter;
mod sight;
mod sky;
mod sky_textures;
mod terrain;
mod view_effects;

use backdrop::Backdrop;
use camera_environment::CameraEnvironment;
use choice::{NodeChoice, NodeRequest};
use effects::Effects;
use environment::EnvironmentDriver;
use godot::classes::{DirectionalLight3D, GpuParticles3D, WorldEnvironment};
use godot::prelude::*;
pub use layers::SHELTER_ONLY_LAYER;
use light::LightDriver;
pub use made_textures::{forget as forget_textures, prepare as prepare_textures};
pub use plan::{MOST_VIEWS, MOST_WEATHER_VIEWS, Plan, StageSettings};
use reflection_probes::ReflectionProbes;
pub use sight::{ShownView, Sight};
use sky_core::view::presenter::Changes;
use sky_core::view::screen::LateKey;

use crate::engine::convert::{alive, by_id};
use crate::engine::has_display;
use crate::registry::scene_nodes::Kind;

/// The nodes that are being driven. Any may have been freed since.
#[derive(Clone, Default)]
pub struct DrivenNodes {
    pub light: Option<Gd<DirectionalLight3D>>,
    pub environment: Option<Gd<WorldEnvironment>>,
    pub particles: Option<Gd<GpuParticles3D>>,
}

#[derive(Default)]
pub struct Stage {
    light_choice: NodeChoice<DirectionalLight3D>,
    environment_choice: NodeChoice<WorldEnvironment>,
    light: Option<LightDriver>,
    environment: Option<EnvironmentDriver>,
    /// The first view's, which is shown in the scene's own environment.
    backdrop: Backdrop,
    other_views: Vec<OtherView>,
    probes: ReflectionProbes,
    /// How the key light is corrected, if the renderer adds it late.
    late_key: Option<LateKey>,
    is_key_late: bool,
    is_light_due: bool,
    pub effects: Effects,
    /// Whether a driver has yet to be given a frame.
    has_new_driver: bool,
    /// Whether the game writes something that is driven, so that each frame must take it back.
    is_contested: bool,
}

/// What a view after the first shows its sky and fog in.
#[derive(Default)]
struct OtherView {
    // First, as it holds the backdrop's sky.
    environment: Option<CameraEnvironment>,
    backdrop: Backdrop,
    shows_weather: bool,
}

impl Stage {
    /// Finds or makes the nodes to drive. It changes the tree, so the game's code may run meanwhile.
    pub fn set(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        self.set_light(director, plan);
        self.set_environment(director, plan);
        self.set_other_views(plan);
        let probed_space = plan.led_space.filter(|_| !self.is_empty() && has_display());
        self.probes.configure(probed_space, plan.settings.switches.ambient);
        self.effects.set(director, plan);
        self.has_new_driver = true;
    }

    fn set_light(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        let request = NodeRequest {
            is_wanted: plan.settings.switches.light,
            named: by_id(plan.settings.key_light),
            searched_space: plan.led_space,
            kind: Kind::Light,
            suits: LightDriver::suits,
            keeps_unsuitable: true,
            make: LightDriver::make_node,
        };
        let node = self.light_choice.find_or_create(director, request);
        self.light.take_if(|driver| Some(driver.node().instance_id_unchecked()) != node.as_ref().map(Gd::instance_id));
        if self.light.is_none() {
            self.light = node.and_then(LightDriver::new);
        }
        let (keeps_color, may_scatter) =
            (plan.world.look.is_authored(), plan.settings.switches.ambient && plan.settings.switches.fog);
        self.late_key = Some(LateKey { is_tonemapped: false, keeps_color, may_scatter });
    }

    fn set_environment(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        let switches = plan.settings.switches;
        let request = NodeRequest {
            is_wanted: switches.sky || switches.fog || switches.ambient,
            named: by_id(plan.settings.world_environment).filter(EnvironmentDriver::suits),
            searched_space: plan.led_space,
            kind: Kind::Environment,
            suits: EnvironmentDriver::suits,
            keeps_unsuitable: false,
            make: EnvironmentDriver::make_node,
        };
        let node = self.environment_choice.find_or_create(director, request);
        self.backdrop.configure(plan, node.is_some());
        self.environment.take_if(|driver| node.as_ref().is_none_or(|node| !driver.drives(node)));
        if let Some(node) = node {
            let environment = self.environment.get_or_insert_with(|| EnvironmentDriver::new(node));
            environment.loans.configure(plan, self.backdrop.sky.as_ref());
        }
    }

    fn set_other_views(&mut self, plan: &Plan) {
        let original = self.environment.as_ref().map(|it| it.loans.environment());
        self.other_views.resize_with(plan.views_show_weather.len() - 1, OtherView::default);
        for (view, &shows_weather) in self.other_views.iter_mut().zip(&plan.views_show_weather[1..]) {
            view.shows_weather = shows_weather;
            view.backdrop.configure(plan, original.is_some());
            view.environment.take_if(|copy| original.is_none_or(|original| !copy.is_of(original)));
            if let Some(original) = original {
                let copy = view.environment.get_or_insert_with(|| CameraEnvironment::new(original.clone()));
                copy.loans.give_back_unwanted(plan.settings.switches);
                copy.poll_original();
                copy.loans.configure(plan, view.backdrop.sky.as_ref());
            }
        }
    }

    /// Gives back at once what a change of settings has ended. The next [`Stage::set`] does the rest.
    pub fn give_back_unwanted(&mut self, old: &StageSettings, new: &StageSettings) {
        if !new.switches.light || new.key_light != old.key_light {
            self.light = None;
        }
        if new.world_environment != old.world_environment {
            self.environment = None;
        }
        if let Some(environment) = &mut self.environment {
            environment.loans.give_back_unwanted(new.switches);
        }
        if !new.switches.ambient {
            self.probes.release();
        }
        if !new.switches.exposure {
            self.backdrop.release_exposure();
        }
    }

    /// Gives the scene's light and environment their own values back, until the next [`Stage::set`].
    pub fn release(&mut self) {
        self.light = None;
        self.environment = None;
        self.backdrop.release_exposure();
        self.other_views.clear();
        self.probes.release();
        self.effects.release();
    }

    pub fn is_empty(&self) -> bool {
        self.light.is_none() && self.environment.is_none()
    }

    pub fn driven_nodes(&self) -> DrivenNodes {
        DrivenNodes {
            light: self.light.as_ref().and_then(|driver| alive(driver.node())),
            environment: self.environment.as_ref().and_then(|driver| alive(driver.node())),
            particles: self.effects.particles(),
        }
    }

    /// Looks for changes that the tree does not announce. Returns whether it must be set again.
    pub fn poll_scene(&mut self, views: &[ShownView]) -> bool {
        self.reclaim();
        self.backdrop.read_settings(self.environment.as_ref().map(|it| it.loans.environment()), views[0].camera());
        for (other, view) in self.other_views.iter_mut().zip(&views[1..]) {
            other.environment.iter_mut().for_each(CameraEnvironment::poll_original);
            other.backdrop.read_settings(other.environment.as_ref().map(|it| it.loans.environment()), view.camera());
        }
        // A flash would stay in them.
        if views[0].presenter.frame().sky.flash.brightness == 0.0 {
            self.probes.poll(views[0].presenter.lighting());
        }
        if let Some(light) = &mut self.light {
            self.is_light_due |= light.poll_parent_and_shadow();
            let foci = views.iter().filter_map(|view| view.sight).map(|sight| sight.focus.metres * sight.focus.lift);
            light.cast_shadows_to(
                foci.take(1 + self.other_views.iter().filter(|it| it.shows_weather).count()).fold(0.0, f32::max),
            );
        }
        self.environment.as_ref().is_some_and(|it| it.is_replaced() || it.loans.is_outdated())
            || self.light_choice.has_better(LightDriver::suits)
            || self.environment_choice.has_better(EnvironmentDriver::suits)
    }

    fn reclaim(&mut self) {
        let is_light_contested = self.light.as_mut().is_some_and(LightDriver::reclaim);
        let is_environment_contested = self.environment.as_mut().is_some_and(|it| it.loans.reclaim());
        self.is_contested = is_light_contested || is_environment_contested;
    }

    /// Adds to the views' changes what a driver that is new must be given.
    pub fn write(&mut self, views: &mut [ShownView]) {
        if self.has_new_driver {
            self.has_new_driver = false;
            views
                .iter_mut()
                .for_each(|view| view.changes = Changes { frame: true, drift: true, radiance: true, ..view.changes });
        }
        if self.is_contested {
            self.reclaim();
        }
        let mut lighting = *views[0].presenter.lighting();
        if self.is_light_due || views.iter().any(|view| view.changes.frame) {
            self.is_light_due = false;
            self.is_key_late = self.light.as_ref().is_some_and(LightDriver::is_added_late);
            views[0].changes.frame = true;
        }
        let others = self.other_views.iter().zip(&views[1..]).filter(|(other, _)| other.shows_weather);
        lighting.share_key(others.map(|(_, view)| view.presenter.lighting().key));

        let late_key = self.late_key.filter(|_| self.is_key_late);
        let loans = self.environment.as_mut().map(|it| &mut it.loans);
        if let Some(fitted) = self.backdrop.write(&views[0], &lighting, loans, late_key) {
            self.light.iter_mut().for_each(|light| light.write(&fitted));
            self.effects.views[0].light_particles(&fitted);
        }
        for ((other, view), effects) in self.other_views.iter_mut().zip(&views[1..]).zip(&mut self.effects.views[1..]) {
            other.environment.iter_mut().for_each(|environment| environment.show_to(view.camera()));
            let loans = other.environment.as_mut().map(|it| &mut it.loans);
            if let Some(fitted) = other.backdrop.write(view, view.presenter.lighting(), loans, late_key) {
                effects.light_particles(&fitted);
            }
        }
    }
}
