//! An emissive material that a lantern fades, by way of a copy.

use godot::classes::base_material_3d::Feature;
use godot::classes::{BaseMaterial3D, ClassDb, GeometryInstance3D, Material};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use crate::engine::lock::Lock;
use crate::engine::meshes::materials;
use crate::loans::{Loan, restore_copy};

const ENERGY: &str = "emission_energy_multiplier";

/// The names of a material's stored properties. Empty until they are first needed.
static STORED_PROPERTIES: Lock<Vec<StringName>> = Lock::new(Vec::new());

pub struct Glow {
    /// Of the property that holds the copy.
    slot: Loan<GeometryInstance3D>,
    /// Of the copy's energy.
    energy: Loan<BaseMaterial3D>,
    /// Of the copy as it was made.
    digest: u32,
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
        let copy = material.duplicate_resource();
        let energy = Loan::new(&copy, &[ENERGY], None)?;
        slot.write(|instance| instance.set(&property, &copy.to_variant()));
        Some(Self { slot, energy, digest: digest(&copy) })
    }

    pub fn show(&mut self, level: f32) {
        let energy = dimmed(self.energy.games_value().to(), level);
        self.energy.write(|copy| copy.set_emission_energy_multiplier(energy));
    }

    /// A game that has edited the material which it found on its mesh has edited the copy, and so keeps that.
    pub fn release(self) {
        let copy = self.energy.object().clone();
        drop(self.energy);
        if digest(&copy) != self.digest {
            self.slot.leave_as_it_is();
        }
    }
}

/// Unlit is -0, so that a 0 which the game writes can be told from it.
pub fn dimmed(energy: f32, level: f32) -> f32 {
    if level > 0.0 { energy * level } else { -0.0 }
}

fn digest(material: &Gd<BaseMaterial3D>) -> u32 {
    let mut names = STORED_PROPERTIES.lock();
    if names.is_empty() {
        let properties = ClassDb::singleton().class_get_property_list("BaseMaterial3D");
        let is_stored = |it: &VarDictionary| it.at("usage").to::<i64>() as u64 & PropertyUsageFlags::STORAGE.ord() != 0;
        names.extend(properties.iter_shared().filter(is_stored).map(|it| StringName::from(&it.at("name").to_string())));
    }
    let object = material.upcast_ref::<Object>();
    names.iter().map(|name| object.get(name)).collect::<VarArray>().hash_u32()
}

/// A static outlives the engine, and Godot's strings may not.
pub fn forget_material_properties() {
    STORED_PROPERTIES.lock().clear();
}
