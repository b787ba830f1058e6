//! The global shader uniforms, through which any material learns of the weather.
//!
//! They are process-wide, so just one director writes them. They are added at run time, which
//! leaves the project's settings alone.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use glam::Vec4;
use godot::classes::rendering_server::GlobalShaderParameterType as Type;
use godot::classes::{ImageTexture, RenderingServer, Texture2D};
use godot::prelude::*;
use sky_core::look::{self, Frame, Look, SHADER_GLOBALS};
use sky_core::presenter::Presenter;

use super::lease::Written;
use super::sky_textures;
use crate::files;

const MOTION: &str = "sky_motion";
const NOISE: &str = "sky_noise";
const SHELTER: &str = "sky_shelter";
const SHELTER_PLACE: &str = "sky_shelter_place";
/// `globals.gdshaderinc` counts on it.
const CLOCK_WRAP: f32 = 100.0;

/// Counts drivers, so that one which has been succeeded leaves the values alone.
static LATEST: AtomicU64 = AtomicU64::new(0);

/// A shader that names a global which is missing fails to compile, so call it before any may.
pub fn register() {
    static DONE: AtomicBool = AtomicBool::new(false);
    if DONE.swap(true, Relaxed) {
        return;
    }
    let mut server = RenderingServer::singleton();
    for name in SHADER_GLOBALS.into_iter().chain([MOTION, SHELTER_PLACE]) {
        server.global_shader_parameter_add(name, Type::VEC4, &Vector4::ZERO.to_variant());
    }
    for name in [NOISE, SHELTER] {
        server.global_shader_parameter_add(name, Type::SAMPLER2D, &Variant::nil());
    }
    rest(&mut server);
}

/// Fair weather, for scenes without a director.
fn rest(server: &mut RenderingServer) {
    let values = SHADER_GLOBALS.into_iter().zip(Frame::resting_globals(&files::built_in_world().look));
    for (name, value) in values.chain([(SHELTER_PLACE, Vec4::ZERO)]) {
        server.global_shader_parameter_set(name, &Vector4::from_array(value.to_array()).to_variant());
    }
    for name in [NOISE, SHELTER] {
        server.global_shader_parameter_set(name, &Rid::Invalid.to_variant());
    }
}

pub struct GlobalsDriver {
    number: u64,
    server: Gd<RenderingServer>,
    values: [(StringName, Written<Vec4>); SHADER_GLOBALS.len()],
    motion: (StringName, Written<Vec4>),
    clock: f32,
    _noise: Option<Gd<ImageTexture>>,
}

impl GlobalsDriver {
    pub fn new() -> Self {
        register();
        let (mut server, noise) = (RenderingServer::singleton(), sky_textures::surface_noise());
        if let Some(noise) = &noise {
            server.global_shader_parameter_set(NOISE, &noise.get_rid().to_variant());
        }
        Self {
            number: LATEST.fetch_add(1, Relaxed) + 1,
            server,
            values: SHADER_GLOBALS.map(|name| (name.into(), Written::default())),
            motion: (MOTION.into(), Written::default()),
            clock: 0.0,
            _noise: noise,
        }
    }

    pub fn write(&mut self, frame: &Frame, look: &Look) {
        for (global, value) in self.values.iter_mut().zip(frame.shader_globals(look)) {
            set(&mut self.server, global, value);
        }
    }

    pub fn animate(&mut self, presenter: &Presenter, real_seconds: f32) {
        self.clock = (self.clock + real_seconds) % CLOCK_WRAP;
        let motion =
            glam::vec4(self.clock, look::shadow_drift(presenter.drift_metres()), presenter.lantern_level(), 0.0);
        set(&mut self.server, &mut self.motion, motion);
    }

    pub fn set_shelter(&mut self, map: &Gd<Texture2D>, place: Vector4) {
        self.server.global_shader_parameter_set(SHELTER, &map.get_rid().to_variant());
        self.server.global_shader_parameter_set(SHELTER_PLACE, &place.to_variant());
    }
}

fn set(server: &mut RenderingServer, (name, written): &mut (StringName, Written<Vec4>), value: Vec4) {
    if written.take(value) {
        server.global_shader_parameter_set(&*name, &Vector4::from_array(value.to_array()).to_variant());
    }
}

impl Drop for GlobalsDriver {
    fn drop(&mut self) {
        if LATEST.load(Relaxed) == self.number {
            rest(&mut self.server);
        }
    }
}
