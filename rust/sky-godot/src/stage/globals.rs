//! Writes the global shader uniforms. They are process-wide, so just one director does.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec4;
use godot::classes::{RenderingServer, Texture2D};
use godot::prelude::*;
use sky_core::gpu::globals::SHADER_GLOBALS;
use sky_core::gpu::table::CLOCK_WRAP_SECONDS;
use sky_core::view::frame::Frame;
use sky_core::view::presenter::Presenter;
use sky_core::world::look::Look;

use super::made_textures;
use crate::engine::LastWritten;
use crate::engine::convert::vector4;
use crate::engine::globals::{MOTION, SHELTER, SHELTER_PLACE, VEER, register, set_fair_weather};

/// Counts drivers, so that dropping one does not reset the values that a newer one has written.
static LATEST: AtomicU64 = AtomicU64::new(0);

pub struct GlobalsDriver {
    number: u64,
    server: Gd<RenderingServer>,
    values: [(StringName, LastWritten<Vec4>); SHADER_GLOBALS.len()],
    motion: (StringName, LastWritten<Vec4>),
    veer: (StringName, LastWritten<Vec4>),
    clock: f32,
}

impl GlobalsDriver {
    pub fn new() -> Self {
        register();
        let mut server = RenderingServer::singleton();
        for (name, noise) in made_textures::NOISE.finish() {
            server.global_shader_parameter_set(name, &noise.get_rid().to_variant());
        }
        Self {
            number: LATEST.fetch_add(1, Relaxed) + 1,
            server,
            values: SHADER_GLOBALS.map(|name| (name.into(), LastWritten::default())),
            motion: (MOTION.into(), LastWritten::default()),
            veer: (VEER.into(), LastWritten::default()),
            clock: 0.0,
        }
    }

    pub fn write(&mut self, frame: &Frame, look: &Look) {
        for (global, value) in self.values.iter_mut().zip(frame.shader_globals(look)) {
            set(&mut self.server, global, value);
        }
    }

    pub fn animate(&mut self, presenter: &Presenter, real_seconds: f32) {
        self.clock = (self.clock + real_seconds) % CLOCK_WRAP_SECONDS;
        set(&mut self.server, &mut self.motion, presenter.motion_global(self.clock));
        set(&mut self.server, &mut self.veer, presenter.veer_global());
    }

    pub fn set_shelter(&mut self, map: &Gd<Texture2D>, place: Vector4) {
        self.server.global_shader_parameter_set(SHELTER, &map.get_rid().to_variant());
        self.server.global_shader_parameter_set(SHELTER_PLACE, &place.to_variant());
    }
}

fn set(server: &mut RenderingServer, (name, written): &mut (StringName, LastWritten<Vec4>), value: Vec4) {
    if written.changes_to(value) {
        server.global_shader_parameter_set(&*name, &vector4(value).to_variant());
    }
}

impl Drop for GlobalsDriver {
    fn drop(&mut self) {
        if LATEST.load(Relaxed) == self.number {
            set_fair_weather(&mut self.server);
        }
    }
}
