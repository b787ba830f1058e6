//! Drives a `DirectionalLight3D`.

use glam::Vec3;
use godot::classes::DirectionalLight3D;
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::Param;
use godot::prelude::*;
use sky_core::base::color::{Rgb, split_energy};
use sky_core::view::presenter::Lighting;

use crate::engine::convert::{srgb, vector3};
use crate::engine::{LastWritten, is_compatibility};
use crate::loans::{DrivenValue, Loan};

const TURNING_REMEDY: &str = "To turn the sun, use the director's north, or switch off its drive_light.";
const LIGHT_REMEDY: &str = "To adjust the light, use the director's light_scale, or switch off its drive_light.";

pub struct LightDriver {
    direction: DrivenValue<DirectionalLight3D, Vec3>,
    color: DrivenValue<DirectionalLight3D, Rgb>,
    energy: DrivenValue<DirectionalLight3D, f32>,
    /// What the written values depend on: the way from global to local, and whether it casts shadows.
    parent_and_shadow: LastWritten<(Basis, bool)>,
    /// Whether this is the Compatibility renderer.
    adds_after_encoding: bool,
    /// An author's colour is left as written, and the correction made to the energy alone.
    pub keeps_color: bool,
}

impl LightDriver {
    /// `None` if another director drives the light.
    pub fn new(light: Gd<DirectionalLight3D>) -> Option<Self> {
        Some(Self {
            direction: DrivenValue::new(Loan::new(&light, &["basis"], Some(TURNING_REMEDY))?),
            color: DrivenValue::new(Loan::new(&light, &["light_color"], Some(LIGHT_REMEDY))?),
            energy: DrivenValue::new(Loan::new(&light, &["light_energy"], Some(LIGHT_REMEDY))?),
            parent_and_shadow: LastWritten::default(),
            adds_after_encoding: is_compatibility(),
            keeps_color: false,
        })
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

    pub fn node(&self) -> &Gd<DirectionalLight3D> {
        self.direction.loan.object()
    }

    /// Writes it again if its parent has turned or its shadow has been switched.
    pub fn follow_parent_and_shadow(&mut self, lighting: &Lighting) {
        if self.parent_and_shadow.changes_to((to_local(self.node()), self.node().has_shadow())) {
            self.direction.forget();
            self.write(lighting);
        }
    }

    /// Returns whether the game has ever written what is driven.
    pub fn reclaim(&mut self) -> bool {
        self.direction.loan.reclaim() | self.color.loan.reclaim() | self.energy.loan.reclaim()
    }

    pub fn write(&mut self, lighting: &Lighting) {
        let direction = lighting.key.direction;
        self.direction.show(direction, |light| {
            // A light shines along its -Z. Keeping X level stops the shadow map's grid from rolling.
            let x = Vec3::Y.cross(direction).normalize_or(Vec3::X);
            let facing = Basis::from_cols(vector3(x), vector3(direction.cross(x)), vector3(direction));
            // `set_global_basis` would let rounding move the light a little with every turn.
            let basis = to_local(light) * facing;
            light.set_basis(basis);
        });
        let shadowed_after_encoding = self.adds_after_encoding && self.node().has_shadow();
        let key =
            if shadowed_after_encoding { lighting.key_added_after_encoding(self.keeps_color) } else { lighting.key };
        let (color, gain) = split_energy(key.color);
        self.color.show(color, |light| light.set_color(srgb(color)));
        self.energy.show(key.energy * gain, |light| light.set_param(Param::ENERGY, (key.energy * gain) as real));
    }
}

fn to_local(light: &DirectionalLight3D) -> Basis {
    let parent = light.get_parent_node_3d().map(|parent| parent.get_global_basis());
    parent.filter(|basis| basis.determinant() != 0.0).map_or(Basis::IDENTITY, |basis| basis.inverse())
}
