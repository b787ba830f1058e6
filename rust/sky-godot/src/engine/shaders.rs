//! The addon's shaders.

use godot::classes::{Shader, ShaderMaterial};
use godot::prelude::*;

pub fn material(name: &str) -> Gd<ShaderMaterial> {
    super::globals::register();
    let path = format!("res://addons/sky_director/shaders/{name}.gdshader");
    let mut material = ShaderMaterial::new_gd();
    match try_load::<Shader>(&path) {
        Ok(shader) => material.set_shader(&shader),
        Err(_) => godot_error!("{path} is missing; keep the whole addon in res://addons/sky_director, and export it"),
    }
    material
}
