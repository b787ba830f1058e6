//! Gives the sky's material the textures that its world needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use godot::classes::{ImageTexture, RenderingServer, ShaderMaterial};
use godot::prelude::*;
use sky_core::World;
use sky_core::model::atmosphere::SkyTable;
use sky_core::model::stars::Star;

use super::made_textures::{self, CLOUDS, EngineTexture, MILKY_WAY, MOON, STARS, Set};
use crate::engine::background;
use crate::engine::convert::vector3;
use crate::engine::lock::Lock;
use crate::registry::frame_tasks::{self, FrameTask};

/// A material's textures. They are given to it through the server, so that no save or copy of it holds them.
pub struct SkyTextures(Arc<Lock<Bindings>>);

impl SkyTextures {
    pub fn new(material: &Gd<ShaderMaterial>, frame_data: Gd<ImageTexture>) -> Self {
        let mut bindings = Bindings { material: material.clone(), textures: BTreeMap::new(), awaited: Vec::new() };
        bindings.bind("frame_data", frame_data.upcast());
        Self(Arc::new(Lock::new(bindings)))
    }

    pub fn show(&self, world: &World, catalogue: Option<Arc<[Star]>>) {
        let mut bindings = self.0.lock();
        bindings.bind_world(world, catalogue);
        // A director that the game advances by hand may not be called again for a long time.
        if !bindings.awaited.is_empty() {
            frame_tasks::add(bindings.material.instance_id(), self.0.clone());
        }
    }
}

impl Drop for SkyTextures {
    fn drop(&mut self) {
        frame_tasks::remove(self.0.lock().material.instance_id());
    }
}

struct Bindings {
    material: Gd<ShaderMaterial>,
    textures: BTreeMap<&'static str, EngineTexture>,
    /// Without threads, the sky is drawn without these until they are made.
    awaited: Vec<Arc<Set>>,
}

impl FrameTask for Bindings {
    fn run(&mut self) {
        self.bind_what_is_ready();
        if self.awaited.is_empty() {
            frame_tasks::remove(self.material.instance_id());
        }
    }
}

impl Bindings {
    fn bind(&mut self, uniform: &'static str, texture: EngineTexture) {
        RenderingServer::singleton().material_set_param(
            self.material.get_rid(),
            uniform,
            &texture.get_rid().to_variant(),
        );
        self.textures.insert(uniform, texture);
    }

    fn bind_world(&mut self, world: &World, catalogue: Option<Arc<[Star]>>) {
        // The reverse of the order in which they are made, so that two threads share the work.
        self.awaited.clear();
        if world.look.backdrop.star_brightness > 0.0 {
            self.awaited.push(MILKY_WAY.clone());
            self.awaited.push(catalogue.map_or_else(|| STARS.clone(), Set::of_stars));
        }
        self.awaited.push(MOON.clone());
        if world.look.drifts() {
            self.awaited.push(CLOUDS.clone());
        }
        if background::has_threads() {
            self.awaited.iter().for_each(|set| _ = set.finish());
        }
        self.bind_what_is_ready();

        if let Some(atmosphere) = world.rules.planet.atmosphere.as_ref().filter(|_| !world.look.is_authored()) {
            self.bind("atmosphere", made_textures::atmosphere(atmosphere));
            let size = Vector3::from_array(SkyTable::SIZE.map(|size| size as real));
            self.material.set_shader_parameter("atmosphere_size", &size.to_variant());
            self.material.set_shader_parameter("mie_anisotropy", &vector3(atmosphere.air.mie_anisotropy).to_variant());
        }
    }

    fn bind_what_is_ready(&mut self) {
        let ready: Vec<_> = self.awaited.extract_if(.., |set| set.is_ready()).flat_map(|set| set.finish()).collect();
        ready.into_iter().for_each(|(uniform, texture)| self.bind(uniform, texture));
    }
}
