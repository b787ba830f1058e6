//! Drives an `Environment`'s ambient light, fog and background, and leaves the rest of it alone.

mod parts;

use godot::classes::{Environment, RenderingServer};
use godot::prelude::*;
use parts::{AmbientLoans, BackgroundLoans, FogLoans, MistLoan, VolumetricLoans};
use sky_core::view::presenter::Lighting;

use super::plan::{Plan, Switches};
use super::sky::SkyDriver;

pub struct EnvironmentLoans {
    environment: Gd<Environment>,
    ambient: Option<AmbientLoans>,
    fog: Option<FogLoans>,
    mist: Option<MistLoan>,
    volumetric: Option<VolumetricLoans>,
    background: Option<BackgroundLoans>,
}

impl EnvironmentLoans {
    pub fn new(environment: Gd<Environment>) -> Self {
        Self { environment, ambient: None, fog: None, mist: None, volumetric: None, background: None }
    }

    pub fn environment(&self) -> &Gd<Environment> {
        &self.environment
    }

    /// Borrows what the plan drives, and gives back the rest.
    pub fn configure(&mut self, plan: &Plan, sky: Option<&SkyDriver>) {
        let switches = plan.settings.switches;
        self.give_back_unwanted(switches);
        if switches.ambient && self.ambient.is_none() {
            self.ambient = AmbientLoans::new(&self.environment);
        }
        if switches.fog && self.fog.is_none() {
            self.fog = FogLoans::new(&self.environment);
        }
        if !(switches.fog && plan.world.look.has_mist()) {
            self.mist = None;
        } else if self.mist.is_none() {
            self.mist = MistLoan::new(&self.environment);
        }
        if !self.wants_volumetric() {
            self.volumetric = None;
        } else if self.volumetric.is_none() {
            self.volumetric = VolumetricLoans::new(&self.environment);
        }
        if self.background.is_none() {
            self.background = sky.and_then(|sky| BackgroundLoans::new(&self.environment, sky));
        }
    }

    /// Whether the game has switched its volumetric fog since this was configured.
    pub fn is_outdated(&self) -> bool {
        self.wants_volumetric() != self.volumetric.is_some()
    }

    fn wants_volumetric(&self) -> bool {
        // The other renderers ignore the switch.
        self.fog.is_some()
            && self.environment.is_volumetric_fog_enabled()
            && RenderingServer::singleton().get_current_rendering_method() == "forward_plus"
    }

    pub fn give_back_unwanted(&mut self, switches: Switches) {
        if let Some(ambient) = self.ambient.take_if(|_| !switches.ambient) {
            ambient.switch_off();
        }
        if let Some(fog) = self.fog.take_if(|_| !switches.fog) {
            self.mist = None;
            self.volumetric = None;
            fog.switch_off();
        }
        if let Some(background) = self.background.take_if(|_| !switches.sky) {
            background.switch_off();
        }
    }

    /// Returns whether the game has ever written what is driven.
    pub fn reclaim(&mut self) -> bool {
        self.ambient.as_mut().is_some_and(AmbientLoans::reclaim)
            | self.fog.as_mut().is_some_and(FogLoans::reclaim)
            | self.mist.as_mut().is_some_and(MistLoan::reclaim)
            | self.volumetric.as_mut().is_some_and(VolumetricLoans::reclaim)
            | self.background.as_mut().is_some_and(BackgroundLoans::reclaim)
    }

    pub fn suit_projection(&mut self, is_orthographic: bool) {
        self.background.iter_mut().for_each(|background| background.suit_projection(is_orthographic));
    }

    pub fn write(&mut self, lighting: &Lighting, sky_nits: f32) {
        if let Some(ambient) = &mut self.ambient {
            ambient.write(lighting.ambient);
        }
        let mut depth_fog = lighting.fog;
        if let Some(volumetric) = &mut self.volumetric {
            let (rest, density) = lighting.fog.split_with_volumetric();
            volumetric.write(density);
            depth_fog = rest;
        }
        if let Some(fog) = &mut self.fog {
            fog.write(depth_fog.color, depth_fog.as_depth_fog());
        }
        if let Some(mist) = &mut self.mist {
            mist.write(lighting.fog.mist);
        }
        if let Some(background) = &mut self.background {
            background.write_nits(sky_nits);
        }
    }
}
