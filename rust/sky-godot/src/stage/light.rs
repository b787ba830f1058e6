//! Drives a `DirectionalLight3D`.

use glam::Vec3;
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::Param;
use godot::classes::{DirectionalLight3D, RenderingServer};
use godot::prelude::*;
use sky_core::color::{Rgb, split_energy};
use sky_core::presenter::Lighting;

use super::lease::{Lease, Written};
use crate::convert::{srgb, vector3};

pub struct LightDriver {
    light: Gd<DirectionalLight3D>,
    direction: Written<Vec3>,
    color: Written<Rgb>,
    energy: Written<f32>,
    /// What the written values depend on: the way from global to local, and whether it casts shadows.
    setting: Written<(Basis, bool)>,
    /// Whether this is the Compatibility renderer.
    adds_after_encoding: bool,
    /// An author's colour is left as written, and the correction made to the energy alone.
    pub keeps_color: bool,
    _lease: Lease,
}

impl LightDriver {
    pub fn new(light: Gd<DirectionalLight3D>) -> Self {
        Self {
            _lease: Lease::new(&light, &["basis", "light_color", "light_energy"]),
            setting: Written::default(),
            light,
            direction: Written::default(),
            color: Written::default(),
            energy: Written::default(),
            adds_after_encoding: RenderingServer::singleton()
                .get_current_rendering_driver_name()
                .begins_with("opengl3"),
            keeps_color: false,
        }
    }

    /// The light for a scene that has none.
    pub fn make_node() -> Gd<DirectionalLight3D> {
        let mut light = DirectionalLight3D::new_alloc();
        light.set_name("KeyLight");
        light.set_shadow(true);
        light
    }

    pub fn suits(light: &Gd<DirectionalLight3D>) -> bool {
        light.is_visible_in_tree() && light.get_sky_mode() != SkyMode::SKY_ONLY
    }

    /// Writes it again if its parent has turned or its shadow has been switched.
    pub fn refresh(&mut self, lighting: &Lighting) {
        if self.setting.take((to_local(&self.light), self.light.has_shadow())) {
            self.direction = Written::default();
            self.write(lighting);
        }
    }

    pub fn node(&self) -> &Gd<DirectionalLight3D> {
        &self.light
    }

    pub fn write(&mut self, lighting: &Lighting) {
        let direction = lighting.key.direction;
        if self.direction.take(direction) {
            // A light shines along its -Z. Keeping X level stops the shadow map's grid from rolling.
            let x = Vec3::Y.cross(direction).normalize_or(Vec3::X);
            let facing = Basis::from_cols(vector3(x), vector3(direction.cross(x)), vector3(direction));
            // `set_global_basis` would let rounding move the light a little with every turn.
            let basis = to_local(&self.light) * facing;
            self.light.set_basis(basis);
        }
        let shadowed_after_encoding = self.adds_after_encoding && self.light.has_shadow();
        let key =
            if shadowed_after_encoding { lighting.key_added_after_encoding(self.keeps_color) } else { lighting.key };
        let (color, gain) = split_energy(key.color);
        if self.color.take(color) {
            self.light.set_color(srgb(color));
        }
        if self.energy.take(key.energy * gain) {
            self.light.set_param(Param::ENERGY, key.energy * gain);
        }
    }
}

fn to_local(light: &DirectionalLight3D) -> Basis {
    let parent = light.get_parent_node_3d().map(|parent| parent.get_global_basis());
    parent.filter(|basis| basis.determinant() != 0.0).map_or(Basis::IDENTITY, |basis| basis.inverse())
}
