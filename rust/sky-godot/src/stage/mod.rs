//! Shows a director's sky in the scene, writing only what has changed.

mod bolt;
mod casting;
mod effects;
mod environment;
mod globals;
mod lease;
mod light;
mod particles;
pub mod shaders;
mod shelter;
mod sky;
mod sky_textures;
mod viewer;

use std::sync::Arc;

use casting::{Part, Wish};
pub use casting::{adopt, below, is_ours};
use effects::Effects;
use environment::EnvironmentDriver;
pub use globals::register as register_globals;
use godot::classes::{DirectionalLight3D, WorldEnvironment};
use godot::prelude::*;
use light::LightDriver;
pub use shelter::{SHELTER_ONLY, USUAL_LAYERS, unlit_instance};
use sky::SkyDriver;
use sky_core::World;
use sky_core::look::Quality;
use sky_core::presenter::{Changes, Presenter};
use sky_core::stars::Star;
pub use sky_textures::{prepare as prepare_textures, wait as wait_for_textures};
pub use viewer::Viewer;

use crate::convert::alive;

pub fn has_display() -> bool {
    godot::classes::DisplayServer::singleton().get_name() != "headless"
}

/// Which drivers are on.
#[derive(Clone, Copy, PartialEq)]
pub struct Switches {
    pub light: bool,
    pub sky: bool,
    pub fog: bool,
    pub ambient: bool,
    pub particles: bool,
    pub sound: bool,
}

/// What the stage is set up for.
pub struct Plan {
    pub world: Arc<World>,
    /// The game's own catalogue.
    pub stars: Option<Arc<[Star]>>,
    pub quality: Quality,
    pub reduce_flashing: bool,
    pub switches: Switches,
    pub key_light: Option<Gd<DirectionalLight3D>>,
    pub world_environment: Option<Gd<WorldEnvironment>>,
    /// Whether this is the first director in its space.
    pub leads: bool,
    /// Whether it is the one that has the process's shader globals and speakers.
    pub is_main: bool,
    pub shelter_layers: u32,
}

#[derive(Default)]
pub struct Stage {
    light_part: Part<DirectionalLight3D>,
    environment_part: Part<WorldEnvironment>,
    light: Option<LightDriver>,
    environment: Option<EnvironmentDriver>,
    sky: Option<SkyDriver>,
    pub effects: Effects,
    /// Whether a driver has yet to be given a frame.
    fresh: bool,
}

impl Stage {
    /// Finds or makes the nodes to drive. It changes the tree, so the game's code may run meanwhile.
    pub fn set(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        let Switches { light, sky, fog, ambient, .. } = plan.switches;
        let light = self.light_part.cast(
            director,
            Wish {
                wanted: light,
                named: plan.key_light.clone(),
                leads: plan.leads,
                suits: LightDriver::suits,
                stays: true,
                make: LightDriver::make_node,
            },
        );
        if self.light.as_ref().map(|driver| driver.node().instance_id_unchecked())
            != light.as_ref().map(Gd::instance_id)
        {
            self.light = None;
            self.light = light.map(LightDriver::new);
        }
        if let Some(light) = &mut self.light {
            light.keeps_color = plan.world.look.is_authored();
        }

        let environment = self.environment_part.cast(
            director,
            Wish {
                wanted: sky || fog || ambient,
                named: plan.world_environment.clone().filter(EnvironmentDriver::suits),
                leads: plan.leads,
                suits: EnvironmentDriver::suits,
                stays: false,
                make: EnvironmentDriver::make_node,
            },
        );
        self.set_environment(environment, plan);
        self.effects.set(director, plan);
        self.fresh = true;
    }

    fn set_environment(&mut self, node: Option<Gd<WorldEnvironment>>, plan: &Plan) {
        if node.is_some() && plan.switches.sky {
            self.sky.get_or_insert_with(SkyDriver::new).configure(plan);
        } else {
            self.sky = None;
        }
        let has_mist = plan.switches.fog && plan.world.look.has_mist();
        let same = self.environment.as_ref().zip(node.as_ref()).is_some_and(|(driver, node)| {
            driver.node().instance_id_unchecked() == node.instance_id()
                && driver.switches() == plan.switches
                && driver.has_mist() == has_mist
                && !driver.is_replaced()
        });
        if !same {
            // The old leases go back before the new ones note what to restore.
            self.environment = None;
            let sky = self.sky.as_ref().map(SkyDriver::sky);
            self.environment = node.map(|node| EnvironmentDriver::new(node, plan.switches, has_mist, sky));
        }
    }

    /// Gives the scene's light and environment their own values back, until the next [`Stage::set`].
    pub fn release(&mut self) {
        (self.light, self.environment) = (None, None);
        self.effects.release();
    }

    pub fn is_empty(&self) -> bool {
        self.light.is_none() && self.environment.is_none()
    }

    /// Whether it must be set again, for a reason that the tree does not announce.
    pub fn is_outdated(&self) -> bool {
        self.environment.as_ref().is_some_and(EnvironmentDriver::is_replaced)
            || self.light_part.has_better(LightDriver::suits)
            || self.environment_part.has_better(EnvironmentDriver::suits)
    }

    pub fn refresh_light(&mut self, presenter: &Presenter) {
        if let Some(light) = &mut self.light {
            light.refresh(presenter.lighting());
        }
    }

    pub fn light(&self) -> Option<Gd<DirectionalLight3D>> {
        alive(self.light.as_ref().map(LightDriver::node))
    }

    pub fn environment(&self) -> Option<Gd<WorldEnvironment>> {
        alive(self.environment.as_ref().map(EnvironmentDriver::node))
    }

    /// Adds to `changes` what a driver that is new must be given.
    pub fn write(&mut self, presenter: &Presenter, changes: &mut Changes) {
        if std::mem::take(&mut self.fresh) {
            *changes = Changes { frame: true, drift: true, radiance: true, ..*changes };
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
