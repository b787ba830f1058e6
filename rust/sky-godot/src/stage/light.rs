//! Drives a `DirectionalLight3D`.

use glam::Vec3;
use godot::classes::DirectionalLight3D;
use godot::classes::directional_light_3d::SkyMode;
use godot::classes::light_3d::Param;
use godot::prelude::*;
use sky_core::base::color::{Rgb, split_energy};
use sky_core::view::presenter::Lighting;

use crate::engine::convert::{srgb, vector3};
use crate::engine::parts::is_part;
use crate::engine::{LastWritten, has_physical_light_units, is_compatibility};
use crate::loans::{DrivenValue, Loan};

/// The temperature at which Godot leaves a light's colour as it is.
const WHITE_KELVIN: f32 = 6500.0;
const USUAL_SHADOW_METRES: f32 = 100.0;
const TURNING_REMEDY: &str = "To turn the sun, use the director's north, or switch off its drive_light.";
const LIGHT_REMEDY: &str = "To adjust the light, use the director's light_scale, or switch off its drive_light.";

pub struct LightDriver {
    direction: DrivenValue<DirectionalLight3D, Vec3>,
    color: DrivenValue<DirectionalLight3D, Rgb>,
    energy: DrivenValue<DirectionalLight3D, f32>,
    /// Its lux and its temperature, with physical light units.
    physical: Option<DrivenValue<DirectionalLight3D, f32>>,
    /// What the written values depend on: the way from global to local, and whether it casts shadows.
    parent_and_shadow: LastWritten<(Basis, bool)>,
    /// Whether this is the Compatibility renderer.
    adds_after_encoding: bool,
}

impl LightDriver {
    /// `None` if another director drives the light.
    pub fn new(light: Gd<DirectionalLight3D>) -> Option<Self> {
        Some(Self {
            direction: DrivenValue::new(Loan::new(&light, &["basis"], Some(TURNING_REMEDY))?),
            color: DrivenValue::new(Loan::new(&light, &["light_color"], Some(LIGHT_REMEDY))?),
            energy: DrivenValue::new(Loan::new(&light, &["light_energy"], Some(LIGHT_REMEDY))?),
            physical: has_physical_light_units()
                .then(|| Loan::new(&light, &["light_intensity_lux", "light_temperature"], Some(LIGHT_REMEDY)))
                .flatten()
                .map(DrivenValue::new),
            parent_and_shadow: LastWritten::default(),
            adds_after_encoding: is_compatibility(),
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

    /// Returns whether it must be written again, because its parent has turned or its shadow has been switched.
    pub fn poll_parent_and_shadow(&mut self) -> bool {
        let has_changed = self.parent_and_shadow.changes_to((to_local(self.node()), self.node().has_shadow()));
        if has_changed {
            self.direction.forget();
        }
        has_changed
    }

    /// Whether the renderer adds it to the picture after sRGB encoding.
    pub fn is_added_late(&self) -> bool {
        self.adds_after_encoding && self.node().has_shadow()
    }

    /// Returns whether the game has ever written what is driven.
    pub fn reclaim(&mut self) -> bool {
        self.direction.loan.reclaim()
            | self.color.loan.reclaim()
            | self.energy.loan.reclaim()
            | self.physical.as_mut().is_some_and(|physical| physical.loan.reclaim())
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
        let (color, gain) = split_energy(lighting.key.color);
        self.color.show(color, |light| light.set_color(srgb(color)));
        let energy = if self.physical.is_some() { 1.0 } else { lighting.key.energy * gain };
        self.energy.show(energy, |light| light.set_param(Param::ENERGY, energy as real));
        if let Some(physical) = &mut self.physical {
            let lux = lighting.key_lux() * gain;
            physical.show(lux, |light| {
                light.set_param(Param::INTENSITY, lux as real);
                light.set_temperature(WHITE_KELVIN);
            });
        }
    }

    /// Has the shadows of a light that the director made reach what a high camera sees.
    pub fn cast_shadows_to(&self, focus_metres: f32) {
        let metres = (focus_metres * 3.0).max(USUAL_SHADOW_METRES) as real;
        let mut light = self.node().clone();
        // In steps, since each change moves every shadow's edge.
        if is_part(&light) && !(0.75..1.33).contains(&(light.get_param(Param::SHADOW_MAX_DISTANCE) / metres)) {
            light.set_param(Param::SHADOW_MAX_DISTANCE, metres);
        }
    }
}

fn to_local(light: &DirectionalLight3D) -> Basis {
    let parent = light.get_parent_node_3d().map(|parent| parent.get_global_basis());
    parent.filter(|basis| basis.determinant() != 0.0).map_or(Basis::IDENTITY, |basis| basis.inverse())
}
