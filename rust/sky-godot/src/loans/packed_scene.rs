//! Gives a packed scene the game's own values, in place of those that were on loan when it was packed.
//!
//! Godot tells no one of a `pack()`, and has no way to edit the result but through `_bundled`, the form
//! in which binary scenes store it. There, each node is a run of numbers that index `names` and `variants`.

use godot::classes::{ClassDb, Environment, PackedScene};
use godot::prelude::*;

use super::marks::{self, DRIVEN, GAMES, is_same};
use super::restore_copy;

const BUNDLE: &str = "_bundled";
/// The version of the bundle that this reads. A scene in another keeps its marks, which restore it as it enters the tree.
const VERSION: i32 = 3;
/// A node starts with its parent, owner, class, name and instance.
const HEADER: usize = 5;
const CLASS: usize = 2;
const METADATA: &str = "metadata/";

/// The indices of a name and of a value.
type Property = [i32; 2];

struct Tables {
    names: Vec<String>,
    variants: VarArray,
}

pub fn restore(scene: &mut Gd<PackedScene>) -> Option<()> {
    let mut bundle: VarDictionary = scene.get(BUNDLE).try_to().ok()?;
    if bundle.get("version")? != VERSION.to_variant() {
        return None;
    }
    let names: PackedStringArray = bundle.get("names")?.try_to().ok()?;
    let names = names.as_slice().iter().map(GString::to_string).collect();
    let mut tables = Tables { names, variants: bundle.get("variants")?.try_to().ok()? };
    if !tables.restore_environments() && !tables.names.iter().any(|name| is_mark(name)) {
        return None;
    }
    let nodes = tables.restore_nodes(bundle.get("nodes")?.try_to::<PackedInt32Array>().ok()?.as_slice())?;
    let names = tables.names.iter().map(|name| GString::from(if is_mark(name) { "" } else { name }));
    bundle.set("names", &names.collect::<PackedStringArray>());
    bundle.set("variants", &tables.variants);
    bundle.set("nodes", &PackedInt32Array::from(nodes));
    scene.set(BUNDLE, &bundle.to_variant());
    Some(())
}

fn is_mark(name: &str) -> bool {
    name.strip_prefix(METADATA).is_some_and(|key| key.starts_with(DRIVEN) || key.starts_with(GAMES))
}

impl Tables {
    /// The scene holds the very `Environment` that is being driven, so it is given a copy. Returns whether it had one.
    fn restore_environments(&mut self) -> bool {
        let mut has_any = false;
        for index in 0..self.variants.len() {
            if let Ok(environment) = self.variants.at(index).try_to::<Gd<Environment>>()
                && environment.is_built_in()
                && marks::is_marked(&environment)
            {
                let mut copy = environment.duplicate_resource().upcast();
                restore_copy(&mut copy);
                self.variants.set(index, &copy.to_variant());
                has_any = true;
            }
        }
        has_any
    }

    fn restore_nodes(&mut self, mut rest: &[i32]) -> Option<Vec<i32>> {
        let mut restored = Vec::with_capacity(rest.len());
        let (mut used_before, mut used_after) = (Vec::new(), std::collections::BTreeSet::new());
        while !rest.is_empty() {
            let header = rest.split_off(..HEADER)?;
            let count = *rest.split_off_first()? as usize;
            let mut properties: Vec<Property> = rest.split_off(..count * 2)?.as_chunks().0.to_vec();
            let groups = rest.split_off(..=*rest.first()? as usize)?;

            used_before.extend(properties.iter().map(|&[_, value]| value));
            // An instance of another scene has no class of its own.
            let class = self.names.get(header[CLASS] as usize).cloned();
            self.restore_node(&mut properties, class.as_deref());
            used_after.extend(properties.iter().map(|&[_, value]| value));
            restored.extend([header, &[properties.len() as i32], properties.as_flattened(), groups].concat());
        }
        // A resource in the table is saved even if no node uses it.
        for index in used_before.into_iter().filter(|index| !used_after.contains(index)) {
            if self.variants.get(index as usize)?.get_type() == VariantType::OBJECT {
                self.variants.set(index as usize, &Variant::nil());
            }
        }
        Some(restored)
    }

    fn restore_node(&mut self, properties: &mut Vec<Property>, class: Option<&str>) {
        let keys = properties.iter().filter_map(|&[name, _]| self.name(name).strip_prefix(METADATA));
        let marked: Vec<_> = keys.filter_map(|key| Some((key.to_owned(), marks::driven_property(key)?))).collect();
        for (key, property) in marked {
            let driven = self.take(properties, &format!("{METADATA}{key}")).unwrap_or_default();
            let games = self.take(properties, &format!("{METADATA}{}", key.replacen(DRIVEN, GAMES, 1)));
            let games = games.unwrap_or_default();

            let stored_as = if property == "basis" { "transform" } else { &property };
            let default = class.map(|class| ClassDb::singleton().class_get_property_default_value(class, stored_as));
            let place = self.position(properties, stored_as);
            let Some(stored) = self.take(properties, stored_as).or_else(|| default.clone()) else {
                continue;
            };
            let last_write = match (stored.try_to::<Transform3D>(), games.try_to::<Basis>()) {
                (Ok(transform), Ok(basis)) if is_same(&transform.basis.to_variant(), &driven) => {
                    Transform3D { basis, ..transform }.to_variant()
                }
                _ if is_same(&stored, &driven) => games,
                _ => stored,
            };
            if default.is_none_or(|default| !is_same(&default, &last_write)) {
                let entry = [self.names.len() as i32, self.variants.len() as i32];
                self.names.push(stored_as.to_owned());
                self.variants.push(&last_write);
                properties.insert(place.unwrap_or(properties.len()), entry);
            }
        }
    }

    /// Empty for a property that refers to a node, whose index carries a flag.
    fn name(&self, index: i32) -> &str {
        self.names.get(index as usize).map_or("", String::as_str)
    }

    fn position(&self, properties: &[Property], name: &str) -> Option<usize> {
        properties.iter().position(|&[index, _]| self.name(index) == name)
    }

    fn take(&self, properties: &mut Vec<Property>, name: &str) -> Option<Variant> {
        let [_, value] = properties.remove(self.position(properties, name)?);
        self.variants.get(value as usize)
    }
}
