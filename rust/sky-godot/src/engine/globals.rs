//! The global shader uniforms, through which any material learns of the weather.
//!
//! They are added at run time, which leaves the project's settings alone.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use glam::Vec4;
use godot::classes::RenderingServer;
use godot::classes::rendering_server::GlobalShaderParameterType as Type;
use godot::prelude::*;
use sky_core::gpu::globals::SHADER_GLOBALS;
use sky_core::gpu::table;
use sky_core::view::frame::Frame;

use super::convert::vector4;
use super::shipped::built_in_world;

pub const MOTION: &str = "sky_motion";
pub const VEER: &str = "sky_veer";
pub const NOISE: &str = "sky_noise";
pub const SHELTER: &str = "sky_shelter";
pub const SHELTER_PLACE: &str = "sky_shelter_place";
pub const VIEW_MATRICES: [&str; 3] = ["sky_view_foci", "sky_view_grounds", "sky_view_places"];
pub const MOVING_ROOFS: [&str; table::MOVING_ROOFS] = ["sky_roof_0", "sky_roof_1", "sky_roof_2", "sky_roof_3"];

/// A shader that names a global which is missing fails to compile, so call it before any may.
pub fn register() {
    static DONE: AtomicBool = AtomicBool::new(false);
    if DONE.swap(true, Relaxed) {
        return;
    }
    let mut server = RenderingServer::singleton();
    for name in SHADER_GLOBALS.into_iter().chain([MOTION, VEER, SHELTER_PLACE]) {
        server.global_shader_parameter_add(name, Type::VEC4, &Vector4::ZERO.to_variant());
    }
    for name in VIEW_MATRICES.into_iter().chain(MOVING_ROOFS) {
        server.global_shader_parameter_add(name, Type::MAT4, &Projection::ZERO.to_variant());
    }
    for name in [NOISE, SHELTER] {
        server.global_shader_parameter_add(name, Type::SAMPLER2D, &Variant::nil());
    }
    set_fair_weather(&mut server);
}

/// For scenes without a director.
pub fn set_fair_weather(server: &mut RenderingServer) {
    let values = SHADER_GLOBALS.into_iter().zip(Frame::resting_globals(&built_in_world().look));
    for (name, value) in values.chain([(SHELTER_PLACE, Vec4::ZERO)]) {
        server.global_shader_parameter_set(name, &vector4(value).to_variant());
    }
    for name in VIEW_MATRICES.into_iter().chain(MOVING_ROOFS) {
        server.global_shader_parameter_set(name, &Projection::ZERO.to_variant());
    }
    for name in [NOISE, SHELTER] {
        server.global_shader_parameter_set(name, &Rid::Invalid.to_variant());
    }
}
