//! Keeps what the addon has written out of the files that a game saves.
//!
//! `ResourceSaver` asks each of its savers whether it knows a resource before any writes it. This one
//! takes that moment to put the game's values back, and answers no.

use std::collections::BTreeSet;

use godot::classes::{IResourceFormatSaver, PackedScene, ResourceSaver};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use super::directors;
use crate::engine::lock::Lock;
use crate::engine::threads::is_main_thread;
use crate::loans::{self, packed_scene};

static INSTALLED: Lock<Option<Gd<Saver>>> = Lock::new(None);

#[derive(GodotClass)]
#[class(tool, init, internal, base = ResourceFormatSaver, rename = SkyDirectorSaver)]
struct Saver;

#[godot_api]
impl IResourceFormatSaver for Saver {
    #[func(gd_self)]
    fn recognize(_this: Gd<Self>, resource: Option<Gd<Resource>>) -> bool {
        restore_all_in(resource.to_variant());
        false
    }
}

pub fn install() {
    INSTALLED.lock().get_or_insert_with(|| {
        let saver = Saver::new_gd();
        ResourceSaver::singleton().add_resource_format_saver_ex(&saver).at_front(true).done();
        saver
    });
}

pub fn uninstall() {
    if let Some(saver) = INSTALLED.lock().take() {
        ResourceSaver::singleton().remove_resource_format_saver(&saver);
    }
}

/// Follows the variables of the game's own resources, such as a save that holds a packed level.
fn restore_all_in(saved: Variant) {
    /// An array can hold itself. Godot does not save past this depth either.
    const DEEPEST: usize = 100;
    let mut seen = BTreeSet::new();
    let mut waiting = vec![(saved, 0)];
    while let Some((value, depth)) = waiting.pop() {
        let inside: Vec<Variant> = if let Ok(array) = value.try_to::<AnyArray>() {
            array.iter_shared().collect()
        } else if let Ok(dictionary) = value.try_to::<AnyDictionary>() {
            dictionary.values_shared().collect()
        } else {
            let resource = value.try_to::<Gd<Resource>>().ok();
            // One that has a file of its own is only referred to.
            let is_stored = |it: &Gd<Resource>| (depth == 0 || it.is_built_in()) && seen.insert(it.instance_id());
            resource.filter(is_stored).map(restore).unwrap_or_default()
        };
        let may_hold_more = |it: &Variant| {
            depth < DEEPEST
                && matches!(it.get_type(), VariantType::OBJECT | VariantType::ARRAY | VariantType::DICTIONARY)
        };
        waiting.extend(inside.into_iter().filter(may_hold_more).map(|it| (it, depth + 1)));
    }
}

/// Returns the values of its script's stored variables.
fn restore(resource: Gd<Resource>) -> Vec<Variant> {
    let mut stored = vec![resource.clone()];
    if let Ok(mut scene) = resource.clone().try_cast::<PackedScene>() {
        packed_scene::restore(&mut scene);
        // `FLAG_BUNDLE_RESOURCES` stores these too.
        stored = packed_scene::external_resources(&scene);
    }
    // Off the main thread it is saved with its marks, which restore it when it is next used.
    if is_main_thread() && stored.iter().any(|it| it.is_class("Environment") && loans::is_marked(it)) {
        directors::all().iter().for_each(|director| director.release_scene());
    }
    if resource.get_script().is_none() {
        return Vec::new();
    }
    let stored = (PropertyUsageFlags::STORAGE | PropertyUsageFlags::SCRIPT_VARIABLE).ord();
    let properties = resource.get_property_list();
    let variables = properties.iter_shared().filter(|it| it.at("usage").to::<i64>() as u64 & stored == stored);
    variables.map(|it| resource.get(&it.at("name").to_string())).collect()
}
