//! Shows a director's sky in the scene, writing only what has changed.

mod bolt;
mod choice;
mod effects;
mod environment;
mod environment_loans;
mod globals;
mod light;
mod made_textures;
mod particles;
mod plan;
mod shelter;
mod sky;
mod sky_textures;

use choice::{NodeChoice, NodeRequest};
use effects::Effects;
use environment::EnvironmentDriver;
use godot::classes::{DirectionalLight3D, GpuParticles3D, WorldEnvironment};
use godot::prelude::*;
use light::LightDriver;
pub use made_textures::{forget as forget_textures, prepare as prepare_textures};
pub use plan::{Plan, SHELTER_ONLY_LAYER, StageSettings};
use sky::SkyDriver;
use sky_core::view::presenter::{Changes, Presenter};

use crate::engine::convert::{alive, by_id};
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
    sky: Option<SkyDriver>,
    pub effects: Effects,
    /// Whether a driver has yet to be given a frame.
    has_new_driver: bool,
    /// Whether the game writes something that is driven, so that each frame must take it back.
    is_contested: bool,
}

impl Stage {
    /// Finds or makes the nodes to drive. It changes the tree, so the game's code may run meanwhile.
    pub fn set(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        self.set_light(director, plan);
        self.set_environment(director, plan);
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
        if let Some(light) = &mut self.light {
            light.keeps_color = plan.world.look.is_authored();
        }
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
        if node.is_some() && switches.sky {
            self.sky.get_or_insert_with(SkyDriver::new).configure(plan);
        } else {
            self.sky = None;
        }
        self.environment.take_if(|driver| node.as_ref().is_none_or(|node| !driver.drives(node)));
        if let Some(node) = node {
            self.environment.get_or_insert_with(|| EnvironmentDriver::new(node)).configure(plan, self.sky.as_ref());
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
            environment.give_back_unwanted(new.switches);
        }
    }

    /// Gives the scene's light and environment their own values back, until the next [`Stage::set`].
    pub fn release(&mut self) {
        self.light = None;
        self.environment = None;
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
    pub fn poll_scene(&mut self, presenter: &Presenter) -> bool {
        self.reclaim();
        if let Some(light) = &mut self.light {
            light.follow_parent_and_shadow(presenter.lighting());
        }
        self.environment.as_ref().is_some_and(EnvironmentDriver::is_replaced)
            || self.light_choice.has_better(LightDriver::suits)
            || self.environment_choice.has_better(EnvironmentDriver::suits)
    }

    fn reclaim(&mut self) {
        let is_light_contested = self.light.as_mut().is_some_and(LightDriver::reclaim);
        let is_environment_contested = self.environment.as_mut().is_some_and(EnvironmentDriver::reclaim);
        self.is_contested = is_light_contested || is_environment_contested;
    }

    /// Adds to `changes` what a driver that is new must be given.
    pub fn write(&mut self, presenter: &Presenter, changes: &mut Changes) {
        if self.has_new_driver {
            self.has_new_driver = false;
            *changes = Changes { frame: true, drift: true, radiance: true, ..*changes };
        }
        if self.is_contested {
            self.reclaim();
        }
        if changes.frame {
            if let Some(light) = &mut self.light {
                light.write(presenter.lighting());
            }
            if let Some(environment) = &mut self.environment {
                environment.write(presenter.lighting());
            }
        }
        if let Some(sky) = &mut self.sky {
            sky.write(presenter, *changes);
        }
    }
}
