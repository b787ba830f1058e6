//! Resources that the addon puts in the place of the game's: a lantern's copy of a material, and the director's `Sky`.
//!
//! A script that edits the resource which it finds there edits ours, and those edits are the game's to keep.

use godot::classes::{BaseMaterial3D, ClassDb, Sky};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::marks::{self, is_same};
use crate::engine::lock::Lock;
use crate::engine::retired;

/// The key of the metadata in which a copied material has the digest of its original.
const ORIGINAL: &str = "_sky_original";

/// The names of a material's stored properties. Empty until they are first needed.
static STORED_PROPERTIES: Lock<Vec<StringName>> = Lock::new(Vec::new());

pub fn copy_material(material: &Gd<BaseMaterial3D>) -> Gd<BaseMaterial3D> {
    let mut copy = material.duplicate_resource();
    super::restore_copy(&mut copy.clone().upcast());
    let digest = digest(&copy);
    copy.set_meta(ORIGINAL, &digest.to_variant());
    copy
}

/// Makes an ordinary resource of one that stood in for another.
pub(super) fn remove_digest(object: &mut Object) {
    object.remove_meta(ORIGINAL);
}

/// What the game gets back for a property that still holds what was `driven`.
pub(super) fn with_games_edits(games: &Variant, driven: &Variant) -> Variant {
    if let Ok(copy) = driven.try_to::<Gd<BaseMaterial3D>>()
        // One without a digest has been left to the game already.
        && (!copy.has_meta(ORIGINAL) || copy.get_meta(ORIGINAL) != digest(&copy).to_variant())
    {
        // A copy that is still marked is being dimmed, so a duplicate or a packed scene gets its own.
        let mut edited = if marks::is_marked(&copy) { copy.duplicate_resource() } else { copy }.upcast();
        super::restore_copy(&mut edited);
        remove_digest(&mut edited);
        return edited.to_variant();
    }
    if let Ok(ours) = driven.try_to::<Gd<Sky>>()
        && let edits = games_edits(&ours)
        && !edits.is_empty()
    {
        let mut sky = games.try_to::<Gd<Sky>>().map_or_else(|_| Sky::new_gd(), |own| own.duplicate_resource());
        edits.iter().for_each(|(property, value)| sky.set(property, value));
        retired::retire(sky.clone());
        return sky.to_variant();
    }
    games.clone()
}

/// Each property of the director's `Sky` that the game has written, and its last write.
fn games_edits(ours: &Gd<Sky>) -> Vec<(StringName, Variant)> {
    let edit = |mark: marks::Mark| {
        let present = ours.upcast_ref::<Object>().get(&mark.property);
        // The material is the one that is taken back, and before the loan there was none.
        let taken_back = Some(mark.games).filter(|games| games.get_type() == VariantType::OBJECT && games.booleanize());
        let value = if is_same(&present, &mark.driven) { taken_back? } else { present };
        Some((mark.property, value))
    };
    marks::read_all(ours).into_iter().filter_map(edit).collect()
}

/// Of the game's values.
fn digest(material: &Gd<BaseMaterial3D>) -> u32 {
    let mut names = STORED_PROPERTIES.lock();
    if names.is_empty() {
        let properties = ClassDb::singleton().class_get_property_list("BaseMaterial3D");
        let is_stored = |it: &VarDictionary| it.at("usage").to::<i64>() as u64 & PropertyUsageFlags::STORAGE.ord() != 0;
        names.extend(properties.iter_shared().filter(is_stored).map(|it| StringName::from(&it.at("name").to_string())));
    }
    let object = material.upcast_ref::<Object>();
    let marks = marks::read_all(object);
    let value = |name: &StringName| match marks.iter().find(|mark| mark.property == *name) {
        Some(mark) => mark.last_write(object),
        None => object.get(name),
    };
    names.iter().map(value).collect::<VarArray>().hash_u32()
}

/// A static outlives the engine, and Godot's strings may not.
pub fn forget_material_properties() {
    STORED_PROPERTIES.lock().clear();
}
