//! Drives an `Environment`'s ambient light, fog and background, and leaves the rest of it alone.

use std::collections::BTreeMap;

use godot::classes::{Environment, WorldEnvironment};
use godot::prelude::*;
use sky_core::view::presenter::Lighting;

use super::environment_loans::{AmbientLoans, BackgroundLoans, FogLoans, MistLoan};
use super::plan::{Plan, Switches};
use super::sky::SkyDriver;
use crate::engine::convert::alive;
use crate::engine::is_editor;
use crate::engine::lock::Lock;
use crate::loans::{Loan, restore_copy};

/// Each `Environment` that is being driven, and its node.
static DRIVEN: Lock<BTreeMap<InstanceId, InstanceId>> = Lock::new(BTreeMap::new());

pub struct EnvironmentDriver {
    node: Gd<WorldEnvironment>,
    environment: Gd<Environment>,
    ambient: Option<AmbientLoans>,
    fog: Option<FogLoans>,
    mist: Option<MistLoan>,
    background: Option<BackgroundLoans>,
    /// While the node has a copy, because a director in another world drives its own `Environment`.
    _copy: Option<Loan<WorldEnvironment>>,
}

impl EnvironmentDriver {
    pub fn new(mut node: Gd<WorldEnvironment>) -> Self {
        let mut environment = node.get_environment().unwrap_or_else(|| {
            let environment = Environment::new_gd();
            node.set_environment(&environment);
            environment
        });
        let holder = *DRIVEN.lock().entry(environment.instance_id()).or_insert(node.instance_id());
        let mut copy = (holder != node.instance_id()).then(|| Loan::new(&node, &["environment"], None)).flatten();
        if let Some(loan) = &mut copy {
            environment = environment.duplicate_resource();
            loan.write(|node| node.set_environment(&environment));
        }
        restore_copy(&mut environment.clone().upcast());
        Self { node, environment, ambient: None, fog: None, mist: None, background: None, _copy: copy }
    }

    /// The node for a scene that has none.
    pub fn make_node() -> Gd<WorldEnvironment> {
        let mut node = WorldEnvironment::new_alloc();
        node.set_name("Environment");
        node.set_environment(&Environment::new_gd());
        node
    }

    /// An empty node is given an `Environment` for good, which the editor would save.
    pub fn suits(node: &Gd<WorldEnvironment>) -> bool {
        node.get_environment().is_some() || !is_editor()
    }

    pub fn node(&self) -> &Gd<WorldEnvironment> {
        &self.node
    }

    pub fn drives(&self, node: &Gd<WorldEnvironment>) -> bool {
        self.node.instance_id_unchecked() == node.instance_id() && !self.is_replaced()
    }

    /// Whether the game has given the node another `Environment`.
    pub fn is_replaced(&self) -> bool {
        self.node.get_environment().as_ref() != Some(&self.environment)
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
        if self.background.is_none() {
            self.background = sky.and_then(|sky| BackgroundLoans::new(&self.environment, sky));
        }
    }

    pub fn give_back_unwanted(&mut self, switches: Switches) {
        if let Some(ambient) = self.ambient.take_if(|_| !switches.ambient) {
            ambient.switch_off();
        }
        if let Some(fog) = self.fog.take_if(|_| !switches.fog) {
            self.mist = None;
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
            | self.background.as_mut().is_some_and(BackgroundLoans::reclaim)
    }

    pub fn write(&mut self, lighting: &Lighting) {
        if let Some(ambient) = &mut self.ambient {
            ambient.write(lighting.ambient);
        }
        if let Some(fog) = &mut self.fog {
            fog.write(lighting.fog.color, lighting.fog.as_depth_fog());
        }
        if let Some(mist) = &mut self.mist {
            mist.write(lighting.fog.mist);
        }
    }
}

impl Drop for EnvironmentDriver {
    fn drop(&mut self) {
        DRIVEN.lock().remove(&self.environment.instance_id());
        // The game may have put a copy in the node, as Make Unique does.
        if let Some(present) = alive(&self.node).and_then(|node| node.get_environment()) {
            restore_copy(&mut present.upcast());
        }
    }
}
