//! Drives an `Environment`'s ambient light, fog and background, and leaves the rest of it alone.

use std::collections::BTreeMap;

use godot::classes::environment::{AmbientSource, BgMode, FogMode};
use godot::classes::{Engine, Environment, Sky, WorldEnvironment};
use godot::prelude::*;
use sky_core::color::Rgb;
use sky_core::look::{DepthFog, Mist};
use sky_core::presenter::Lighting;

use super::Switches;
use super::lease::{Lease, Written};
use crate::convert::{alive, srgb};
use crate::registry::Shared;

const AMBIENT: &[&str] = &["ambient_light_source", "ambient_light_color", "ambient_light_energy"];
const BACKGROUND: &[&str] = &["background_mode", "sky", "sky_rotation"];
// Setting `fog_mode` overwrites `fog_density`, so it comes first.
const FOG: &[&str] = &[
    "fog_mode",
    "fog_density",
    "fog_enabled",
    "fog_light_color",
    "fog_light_energy",
    "fog_sky_affect",
    "fog_depth_begin",
    "fog_depth_end",
    "fog_depth_curve",
];

const MIST: &[&str] = &["fog_height", "fog_height_density"];

/// Each `Environment` that is being driven, and its node.
static DRIVEN: Shared<BTreeMap<InstanceId, InstanceId>> = Shared::new(BTreeMap::new());

pub struct EnvironmentDriver {
    node: Gd<WorldEnvironment>,
    environment: Gd<Environment>,
    /// The node's own, while it has a copy because another director drives that one.
    shared: Option<Gd<Environment>>,
    switches: Switches,
    ambient: Written<Rgb>,
    fog_color: Written<Rgb>,
    fog_span: Written<DepthFog>,
    /// `None` leaves height fog to the game.
    mist: Option<Written<Mist>>,
    leases: Vec<Lease>,
}

impl EnvironmentDriver {
    pub fn new(mut node: Gd<WorldEnvironment>, switches: Switches, has_mist: bool, sky: Option<&Gd<Sky>>) -> Self {
        let mut leases = Vec::new();
        let mut environment = node.get_environment().unwrap_or_else(|| {
            let environment = Environment::new_gd();
            node.set_environment(&environment);
            environment
        });
        let holder = *DRIVEN.lock().entry(environment.instance_id()).or_insert(node.instance_id());
        let shared = (holder != node.instance_id()).then(|| {
            let copy = environment.duplicate_resource();
            node.set_environment(&copy);
            std::mem::replace(&mut environment, copy)
        });
        if switches.ambient {
            leases.push(Lease::new(&environment, AMBIENT));
            environment.set_ambient_source(AmbientSource::COLOR);
            environment.set_ambient_light_energy(1.0);
        }
        if let Some(sky) = sky {
            leases.push(Lease::new(&environment, BACKGROUND));
            environment.set_background(BgMode::SKY);
            environment.set_sky(sky);
            environment.set_sky_rotation(Vector3::ZERO);
        }
        if switches.fog {
            leases.push(Lease::new(&environment, FOG));
            environment.set_fog_mode(FogMode::DEPTH);
            environment.set_fog_density(1.0);
            environment.set_fog_enabled(true);
            environment.set_fog_light_energy(1.0);

            environment.set_fog_depth_curve(DepthFog::CURVE);
            // The sky shader fogs itself, by how much air each ray passes through.
            environment.set_fog_sky_affect(0.0);
        }
        leases.extend(has_mist.then(|| Lease::new(&environment, MIST)));
        let (ambient, fog_color, fog_span) = Default::default();
        Self {
            node,
            environment,
            shared,
            switches,
            ambient,
            fog_color,
            fog_span,
            mist: has_mist.then(Written::default),
            leases,
        }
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
        node.get_environment().is_some() || !Engine::singleton().is_editor_hint()
    }

    pub fn node(&self) -> &Gd<WorldEnvironment> {
        &self.node
    }

    pub fn switches(&self) -> Switches {
        self.switches
    }

    pub fn has_mist(&self) -> bool {
        self.mist.is_some()
    }

    /// Whether the game has given the node another `Environment`.
    pub fn is_replaced(&self) -> bool {
        self.node.get_environment().as_ref() != Some(&self.environment)
    }

    pub fn write(&mut self, lighting: &Lighting) {
        // Godot decodes a colour above 1 by the same curve, so the energies can stay at 1.
        if self.switches.ambient && self.ambient.take(lighting.ambient) {
            self.environment.set_ambient_light_color(srgb(lighting.ambient));
        }
        if self.switches.fog && self.fog_color.take(lighting.fog.color) {
            self.environment.set_fog_light_color(srgb(lighting.fog.color));
        }
        let (span, mist) = (lighting.fog.as_depth_fog(), lighting.fog.mist);
        if self.switches.fog && self.fog_span.take(span) {
            self.environment.set_fog_depth_begin(span.begin);
            self.environment.set_fog_depth_end(span.end);
        }
        if self.mist.as_mut().is_some_and(|written| written.take(mist)) {
            self.environment.set_fog_height(mist.top);
            self.environment.set_fog_height_density(mist.density);
        }
    }
}

impl Drop for EnvironmentDriver {
    fn drop(&mut self) {
        DRIVEN.lock().remove(&self.environment.instance_id());
        if let Some((mut node, shared)) = alive(&self.node).zip(self.shared.take()) {
            if !self.is_replaced() {
                node.set_environment(&shared);
            }
            return;
        }
        // A copy, as from Make Unique, is known by the driven sky in it, and gets the scene's own values too.
        let sky = self.environment.get_sky().filter(|_| self.switches.sky);
        let present = alive(Some(&self.node)).and_then(|node| node.get_environment());
        if let Some(copy) = present.filter(|it| *it != self.environment && sky.is_some() && it.get_sky() == sky) {
            self.leases.iter().for_each(|lease| lease.give_to(&mut copy.clone().upcast()));
        }
    }
}
