//! Drives a `DirectionalLight3D`.

use glam::Vec3;
use godot::classes::DirectionalLight3D;
use godot::prelude::*;
use sky_core::color::{Rgb, split_energy};
use sky_core::look::Frame;

use super::lease::{Lease, Written};
use crate::convert::{srgb, vector3};

pub struct LightDriver {
    light: Gd<DirectionalLight3D>,
    direction: Written<Vec3>,
    color: Written<Rgb>,
    energy: Written<f32>,
    _lease: Lease,
}

impl LightDriver {
    pub fn new(light: Gd<DirectionalLight3D>) -> Self {
        Self {
            _lease: Lease::new(&light, &["basis", "light_color", "light_energy"]),
            light,
            direction: Written::default(),
            color: Written::default(),
            energy: Written::default(),
        }
    }

    /// The light for a scene that has none.
    pub fn make_node() -> Gd<DirectionalLight3D> {
        let mut light = DirectionalLight3D::new_alloc();
        light.set_name("KeyLight");
        light.set_shadow(true);
        light
    }

    pub fn node(&self) -> &Gd<DirectionalLight3D> {
        &self.light
    }

    pub fn write(&mut self, frame: &Frame, direction: Vec3) {
        if self.direction.take(direction) {
            // A light shines along its -Z. Keeping X level stops the shadow map's grid from rolling.
            let x = Vec3::Y.cross(direction).normalize_or(Vec3::X);
            let facing = Basis::from_cols(vector3(x), vector3(direction.cross(x)), vector3(direction));
            // `set_global_basis` would let rounding move the light a little with every turn.
            let parent = self.light.get_parent_node_3d().map(|parent| parent.get_global_basis());
            let to_local =
                parent.filter(|basis| basis.determinant() != 0.0).map_or(Basis::IDENTITY, |basis| basis.inverse());
            self.light.set_basis(to_local * facing);
        }
        let (color, gain) = split_energy(frame.key.color);
        if self.color.take(color) {
            self.light.set_color(srgb(color));
        }
        let energy = frame.key.energy * gain;
        if self.energy.take(energy) {
            self.light.set_param(godot::classes::light_3d::Param::ENERGY, energy);
        }
    }
}
