//! The nodes that each view has to itself: its particles, its lightning, its shelter map and what finds its ground.

use godot::classes::GpuParticles3D;
use godot::prelude::*;
use sky_core::shared::weather::{Ground, Strike};
use sky_core::view::focus::Terrain;
use sky_core::view::presenter::Lighting;

use super::bolt::BoltDriver;
use super::layers::ViewLayer;
use super::particles::ParticleDriver;
use super::plan::Plan;
use super::shelter::{self, ShelterAtlas, ShelterDriver};
use super::sight::{ShownView, Sight};
use super::terrain::TerrainFinder;
use crate::engine::convert::alive;
use crate::engine::has_display;
use crate::engine::parts::{keep_if_wanted, remove_part};

#[derive(Default)]
pub struct ViewEffects {
    particles: Option<ParticleDriver>,
    pub shelter: Option<ShelterDriver>,
    bolt: Option<BoltDriver>,
    terrain: Option<TerrainFinder>,
    /// `None` while it is the only view. Every camera then sees its effects, a mirror's too.
    layer: Option<ViewLayer>,
    needs_shelter: bool,
}

impl ViewEffects {
    /// For a view that the plan lacks, it removes every node.
    pub fn set(&mut self, director: &mut Gd<Node>, plan: &Plan, view: usize, atlas: Option<&ShelterAtlas>) {
        let shows_weather = plan.led_space.is_some() && plan.views_show_weather.get(view) == Some(&true);
        let draws = shows_weather && has_display();
        self.layer = self.layer.take().filter(|_| plan.views_show_weather.len() > 1);
        if self.layer.is_none() && plan.views_show_weather.len() > 1 {
            self.layer = Some(ViewLayer::new(view));
        }
        let layers = self.layer.as_ref().map_or(1, |layer| layer.mask);

        let has_particles = shows_weather && plan.settings.switches.particles;
        if let Some(particles) =
            keep_if_wanted(&mut self.particles, has_particles, director, ParticleDriver::new, ParticleDriver::node)
        {
            particles.configure(plan, layers, view, atlas.and_then(ShelterAtlas::texture));
        }
        let has_bolts = draws && plan.world.look.has_bolts;
        if let Some(bolt) = keep_if_wanted(&mut self.bolt, has_bolts, director, BoltDriver::new, BoltDriver::node) {
            bolt.node().clone().set_layer_mask(layers);
        }
        if let Some(terrain) =
            keep_if_wanted(&mut self.terrain, draws, director, TerrainFinder::new, TerrainFinder::node)
        {
            terrain.configure(plan.settings.shelter_layers);
        }
        match atlas.filter(|atlas| draws && atlas.node().is_instance_valid()) {
            Some(atlas) => {
                let shelter = self.shelter.get_or_insert_with(|| ShelterDriver::new(atlas, view));
                shelter.configure(shelter::texels(plan.settings.quality), plan.settings.shelter_layers, plan.led_space);
            }
            None => self.shelter.take().iter().flat_map(ShelterDriver::nodes).for_each(remove_part),
        }
    }

    pub fn particles(&self) -> Option<Gd<GpuParticles3D>> {
        alive(self.particles.as_ref().map(ParticleDriver::node))
    }

    pub fn is_falling(&self) -> bool {
        self.particles.as_ref().is_some_and(ParticleDriver::is_showing)
    }

    pub fn terrain(&self) -> Terrain {
        self.terrain.as_ref().map(TerrainFinder::terrain).unwrap_or_default()
    }

    /// Whether it needs another update to finish what it has begun.
    pub fn is_busy(&self) -> bool {
        self.terrain.as_ref().is_some_and(TerrainFinder::is_busy)
            || self.shelter.as_ref().is_some_and(ShelterDriver::is_busy)
    }

    pub fn run_particles(&mut self, is_warming_up: bool) {
        self.particles.iter_mut().for_each(|particles| particles.run(is_warming_up));
    }

    pub fn light_particles(&mut self, lighting: &Lighting) {
        self.particles.iter_mut().for_each(|particles| particles.set_light(lighting.on_particles));
    }

    /// Returns whether a shelter map is to be drawn in this frame.
    pub fn write(&mut self, view: &ShownView, real_seconds: f32, is_warming_up: bool) -> bool {
        let (frame, sight) = (view.presenter.frame(), view.sight.as_ref());
        if let Some(layer) = &mut self.layer {
            layer.show_to(view.camera().as_ref());
        }
        if let Some(terrain) = &mut self.terrain {
            terrain.update(sight.filter(|sight| !sight.has_named_focus).and_then(|sight| sight.eye), real_seconds);
        }
        if let Some(bolt) = &mut self.bolt {
            let unseen = (Strike { position: Default::default(), is_called: false, shape: 0 }, 0.0);
            bolt.write(view.presenter.bolt().or(is_warming_up.then_some(unseen)), || Some(sight?.place));
        }
        if let Some(particles) = self.particles.as_mut().filter(|_| view.changes.frame) {
            particles.write(frame);
        }

        let shows_particles = self.is_falling() || is_warming_up;
        self.needs_shelter = shows_particles || frame.surfaces.ground != Ground::DRY;
        let sheltered = sight.filter(|_| self.needs_shelter);
        let is_drawn = self.shelter.as_mut().is_some_and(|shelter| shelter.update(sheltered, real_seconds));
        if let Some((particles, sight)) = self.particles.as_mut().zip(sight).filter(|_| shows_particles) {
            particles.follow(sight, real_seconds);
            if let Some(shelter) = &self.shelter {
                particles.set_shelter(shelter.place, &shelter.moving_roofs);
            }
        }
        is_drawn
    }

    /// What needs doing only a few times a second.
    pub fn poll_scene(&mut self, sight: &Sight, are_lanterns_lit: bool) {
        if let Some(shelter) = self.shelter.as_mut().filter(|_| self.needs_shelter) {
            shelter.poll_roofs(sight.pose.origin);
        }
        if let Some(particles) = self.particles.as_mut().filter(|particles| particles.is_showing()) {
            particles.find_lamps(sight.pose.origin, are_lanterns_lit);
            particles.draw_before(self.shelter.as_ref().map_or(0.0, |shelter| shelter.pane_metres(sight.pose.origin)));
            particles.suit_antialiasing(sight.camera().and_then(|camera| camera.get_viewport()));
        }
    }
}
