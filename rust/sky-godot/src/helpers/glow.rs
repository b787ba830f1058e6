//! An emissive material that a lantern fades, by way of a copy.

use godot::classes::base_material_3d::Feature;
use godot::classes::{BaseMaterial3D, GeometryInstance3D, Material};
use godot::prelude::*;

use crate::engine::meshes::materials;
use crate::loans::{Loan, restore_copy, stand_ins};

const ENERGY: &str = "emission_energy_multiplier";

pub struct Glow {
    /// Of the copy's energy. First, so that a copy which the game keeps has been given back by then.
    energy: Loan<BaseMaterial3D>,
    /// Of the property that holds the copy.
    slot: Loan<GeometryInstance3D>,
}

impl Glow {
    /// One for each emissive material of the mesh that no other lantern has.
    pub fn all_of(instance: &Gd<GeometryInstance3D>) -> Vec<Self> {
        restore_copy(&mut instance.clone().upcast());
        let materials = materials(instance);
        let count = materials.len();
        materials.into_iter().enumerate().filter_map(|(surface, it)| Self::new(instance, surface, count, it?)).collect()
    }

    fn new(instance: &Gd<GeometryInstance3D>, surface: usize, surfaces: usize, material: Gd<Material>) -> Option<Self> {
        let material = material.try_cast::<BaseMaterial3D>().ok().filter(|it| it.get_feature(Feature::EMISSION))?;
        let property = match instance.get_material_override() {
            None if instance.is_class("MeshInstance3D") => format!("surface_material_override/{surface}"),
            None if instance.is_class("CSGShape3D") => "material".to_owned(),
            // A MultiMesh has no slot for one surface.
            None if surfaces > 1 => return None,
            _ => "material_override".to_owned(),
        };
        let mut slot = Loan::new(instance, &[&property], None)?;
        // The game may have made its material by duplicating an earlier copy.
        restore_copy(&mut material.clone().upcast());
        let copy = stand_ins::copy_material(&material);
        let energy = Loan::new(&copy, &[ENERGY], None)?;
        slot.write(|instance| instance.set(&property, &copy.to_variant()));
        Some(Self { energy, slot })
    }

    pub fn instance(&self) -> &Gd<GeometryInstance3D> {
        self.slot.object()
    }

    pub fn show(&mut self, level: f32) {
        let energy = dimmed(self.energy.games_value().to(), level);
        self.energy.write(|copy| copy.set_emission_energy_multiplier(energy));
    }

    pub fn follow_games_writes(&mut self, level: f32) {
        if self.energy.is_overwritten() {
            self.show(level);
        }
        // A material that the game puts in the slot may be a duplicate of the dimmed copy.
        if self.slot.is_overwritten()
            && let Ok(mut material) = self.slot.games_value().try_to()
        {
            restore_copy(&mut material);
        }
    }
}

/// Unlit is -0, so that a 0 which the game writes can be told from it.
pub fn dimmed(energy: f32, level: f32) -> f32 {
    if level > 0.0 { energy * level } else { -0.0 }
}
