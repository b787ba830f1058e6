//! Shows a director's sky in the scene, writing only what has changed.

mod casting;
mod environment;
mod lease;
mod light;
mod particles;
mod shaders;
mod sky;
mod sky_textures;
mod viewer;

use std::sync::Arc;

use godot::classes::{DirectionalLight3D, GpuParticles3D, WorldEnvironment};
use godot::prelude::*;
use sky_core::World;
use sky_core::look::Quality;
use sky_core::presenter::{Changes, Presenter};
use sky_core::stars::Star;

use crate::convert::alive;
use casting::{Part, Wish};
use environment::EnvironmentDriver;
use light::LightDriver;
use particles::ParticleDriver;
use sky::SkyDriver;
pub use viewer::Viewer;

/// Which drivers are on.
#[derive(Clone, Copy, PartialEq)]
pub struct Switches {
    pub light: bool,
    pub sky: bool,
    pub fog: bool,
    pub ambient: bool,
    pub particles: bool,
}

/// What the stage is set up for.
pub struct Plan {
    pub world: Arc<World>,
    /// The game's own catalogue.
    pub stars: Option<Arc<[Star]>>,
    pub quality: Quality,
    pub switches: Switches,
    pub key_light: Option<Gd<DirectionalLight3D>>,
    pub world_environment: Option<Gd<WorldEnvironment>>,
    /// Whether this is the first director in its space.
    pub leads: bool,
}

#[derive(Default)]
pub struct Stage {
    light_part: Part<DirectionalLight3D>,
    environment_part: Part<WorldEnvironment>,
    light: Option<LightDriver>,
    environment: Option<EnvironmentDriver>,
    sky: Option<SkyDriver>,
    particles: Option<ParticleDriver>,
    /// Whether a driver has yet to be given a frame.
    fresh: bool,
}

impl Stage {
    /// Finds or makes the nodes to drive. It changes the tree, so the game's code may run meanwhile.
    pub fn set(&mut self, director: &mut Gd<Node>, plan: &Plan) {
        let Switches { light, sky, fog, ambient, particles } = plan.switches;
        let light = self.light_part.cast(
            director,
            Wish {
                wanted: light,
                named: plan.key_light.clone(),
                leads: plan.leads,
                suits: LightDriver::suits,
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
                make: EnvironmentDriver::make_node,
            },
        );
        self.set_environment(environment, plan);
        self.set_particles(director, particles && plan.leads, plan);
        self.fresh = true;
    }

    fn set_environment(&mut self, node: Option<Gd<WorldEnvironment>>, plan: &Plan) {
        if node.is_some() && plan.switches.sky {
            self.sky.get_or_insert_with(SkyDriver::new).configure(plan);
        } else {
            self.sky = None;
        }
        let same = self.environment.as_ref().zip(node.as_ref()).is_some_and(|(driver, node)| {
            driver.node().instance_id_unchecked() == node.instance_id()
                && driver.switches() == plan.switches
                && !driver.is_replaced()
        });
        if !same {
            // The old leases go back before the new ones note what to restore.
            self.environment = None;
            let sky = self.sky.as_ref().map(SkyDriver::sky);
            self.environment = node.map(|node| EnvironmentDriver::new(node, plan.switches, sky));
        }
    }

    fn set_particles(&mut self, director: &mut Gd<Node>, wanted: bool, plan: &Plan) {
        self.particles.take_if(|driver| !driver.node().is_instance_valid());
        if wanted {
            let driver = self.particles.get_or_insert_with(|| {
                let driver = ParticleDriver::new();
                casting::adopt(director, &driver.node().clone().upcast());
                driver
            });
            driver.configure(&plan.world.look.particles, plan.quality);
        } else if let Some(driver) = self.particles.take() {
            casting::dismiss(driver.node().clone().upcast());
        }
    }

    /// Gives the scene's light and environment their own values back, until the next [`Stage::set`].
    pub fn release(&mut self) {
        (self.light, self.environment) = (None, None);
    }

    pub fn is_empty(&self) -> bool {
        self.light.is_none() && self.environment.is_none() && self.particles.is_none()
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

    pub fn follows_viewer(&self) -> bool {
        self.particles.as_ref().is_some_and(ParticleDriver::is_showing)
    }

    pub fn light(&self) -> Option<Gd<DirectionalLight3D>> {
        alive(self.light.as_ref().map(LightDriver::node))
    }

    pub fn environment(&self) -> Option<Gd<WorldEnvironment>> {
        alive(self.environment.as_ref().map(EnvironmentDriver::node))
    }

    pub fn particles(&self) -> Option<Gd<GpuParticles3D>> {
        alive(self.particles.as_ref().map(ParticleDriver::node))
    }

    pub fn write(&mut self, presenter: &Presenter, mut changes: Changes) {
        if std::mem::take(&mut self.fresh) {
            changes = Changes { frame: true, drift: true, radiance: true };
        }
        if changes.frame {
            if let Some(light) = &mut self.light {
                light.write(presenter.lighting());
            }
            if let Some(environment) = &mut self.environment {
                environment.write(presenter.lighting());
            }
            if let Some(particles) = &mut self.particles {
                particles.write(presenter.frame());
            }
        }
        if let Some(sky) = &mut self.sky {
            sky.write(presenter, changes);
        }
    }

    pub fn follow(&mut self, viewer: Transform3D) {
        if let Some(particles) = &mut self.particles {
            particles.follow(viewer);
        }
    }
}
