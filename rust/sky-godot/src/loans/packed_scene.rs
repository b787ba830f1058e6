//! Gives a packed scene the game's own values, in place of those that were on loan when it was packed.
//!
//! Godot tells no one of a `pack()`, and has no way to edit the result but through `_bundled`, the form
//! in which binary scenes store it. There, each node is a run of numbers that index `names` and `variants`.

use std::collections::BTreeSet;

use godot::classes::{ClassDb, PackedScene};
use godot::prelude::*;

use super::marks::{self, DRIVEN, GAMES, SOURCE, is_same};
use super::{restore_copy, stand_ins};
use crate::engine::parts::PART;

const BUNDLE: &str = "_bundled";
/// The version of the bundle that this reads. A scene in another keeps its marks, which restore it as it enters the tree.
const VERSION: i32 = 3;
/// A node starts with its parent, owner, class, name and instance.
const HEADER: usize = 5;
const PARENT: usize = 0;
const OWNER: usize = 1;
const CLASS: usize = 2;
/// A connection starts with its source, target, signal, method and flags. Its binds and its count of unbinds follow.
const CONNECTION_HEADER: usize = 5;
const METADATA: &str = "metadata/";

/// The indices of a name and of a value.
type Property = [i32; 2];

/// Each node's place among those that are kept, by its old one.
struct Renumbering(Vec<Option<i32>>);

impl Renumbering {
    /// `None` for a node that is left out. A number that stands for a path, or for no node, stays as it is.
    fn of(&self, node: i32) -> Option<i32> {
        self.0.get(node as usize).copied().unwrap_or(Some(node))
    }
}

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
    if !tables.names.iter().any(|name| is_mark(name)) && tables.marked_resources().is_empty() {
        return None;
    }
    let numbers = |key: &str| bundle.get(key)?.try_to::<PackedInt32Array>().ok();
    let (nodes, renumbering) = tables.restore_nodes(numbers("nodes")?.as_slice())?;
    tables.restore_resources();
    let connections = renumber_connections(numbers("conns")?.as_slice(), &renumbering)?;
    if let Some(ids) = numbers("node_ids") {
        let kept = ids.as_slice().iter().zip(&renumbering.0).filter_map(|(&id, place)| place.map(|_| id));
        bundle.set("node_ids", &kept.collect::<PackedInt32Array>());
    }
    bundle.set("node_count", renumbering.0.iter().flatten().count() as i32);
    bundle.set("conn_count", connections.len() as i32);
    bundle.set("conns", &PackedInt32Array::from(connections.concat()));
    let names = tables.names.iter().map(|name| GString::from(if is_mark(name) { "" } else { name }));
    bundle.set("names", &names.collect::<PackedStringArray>());
    bundle.set("variants", &tables.variants);
    bundle.set("nodes", &PackedInt32Array::from(nodes));
    scene.set(BUNDLE, &bundle.to_variant());
    Some(())
}

/// The resources of the scene's nodes that have files of their own.
pub fn external_resources(scene: &Gd<PackedScene>) -> Vec<Gd<Resource>> {
    let bundle = scene.get(BUNDLE).try_to::<VarDictionary>().unwrap_or_default();
    let variants = bundle.get("variants").and_then(|it| it.try_to::<VarArray>().ok()).unwrap_or_default();
    variants.iter_shared().filter_map(|it| it.try_to::<Gd<Resource>>().ok()).filter(|it| !it.is_built_in()).collect()
}

fn is_mark(name: &str) -> bool {
    name.strip_prefix(METADATA)
        .is_some_and(|key| key.starts_with(DRIVEN) || key.starts_with(GAMES) || [PART, SOURCE].contains(&key))
}

fn renumber_connections(mut rest: &[i32], renumbering: &Renumbering) -> Option<Vec<Vec<i32>>> {
    let mut kept = Vec::new();
    while !rest.is_empty() {
        let binds = *rest.get(CONNECTION_HEADER)? as usize;
        let connection = rest.split_off(..CONNECTION_HEADER + binds + 2)?;
        if let Some((source, target)) = renumbering.of(connection[0]).zip(renumbering.of(connection[1])) {
            kept.push([&[source, target], &connection[2..]].concat());
        }
    }
    Some(kept)
}

impl Tables {
    /// Each with its index: the very `Environment` that is being driven, or the game's duplicate of a dimmed material.
    fn marked_resources(&self) -> Vec<(usize, Gd<Resource>)> {
        let resources =
            self.variants.iter_shared().enumerate().filter_map(|(index, it)| Some((index, it.try_to().ok()?)));
        resources.filter(|(_, it): &(_, Gd<Resource>)| it.is_built_in() && marks::is_marked(it)).collect()
    }

    fn restore_resources(&mut self) {
        for (index, resource) in self.marked_resources() {
            let mut copy = resource.duplicate_resource().upcast();
            restore_copy(&mut copy);
            self.variants.set(index, &copy.to_variant());
        }
    }

    /// Leaves out the addon's own nodes, which a game packs if it makes every node that it finds its own.
    fn restore_nodes(&mut self, mut rest: &[i32]) -> Option<(Vec<i32>, Renumbering)> {
        let mut renumbering = Renumbering(Vec::new());
        let mut kept = 0;
        let mut restored = Vec::with_capacity(rest.len());
        let (mut used_before, mut used_after) = (Vec::new(), BTreeSet::new());
        while !rest.is_empty() {
            let mut header = rest.split_off(..HEADER)?.to_vec();
            let count = *rest.split_off_first()? as usize;
            let mut properties: Vec<Property> = rest.split_off(..count * 2)?.as_chunks().0.to_vec();
            let groups = rest.split_off(..=*rest.first()? as usize)?;

            used_before.extend(properties.iter().map(|&[_, value]| value));
            let is_part = self.position(&properties, &format!("{METADATA}{PART}")).is_some();
            let Some(parent) = renumbering.of(header[PARENT]).filter(|_| !is_part) else {
                renumbering.0.push(None);
                continue;
            };
            renumbering.0.push(Some(kept));
            kept += 1;
            header[PARENT] = parent;
            header[OWNER] = renumbering.of(header[OWNER])?;
            // An instance of another scene has no class of its own.
            let class = self.names.get(header[CLASS] as usize).cloned();
            self.restore_node(&mut properties, class.as_deref());
            used_after.extend(properties.iter().map(|&[_, value]| value));
            restored.extend([&header[..], &[properties.len() as i32], properties.as_flattened(), groups].concat());
        }
        // A resource in the table is saved even if no node uses it.
        for index in used_before.into_iter().filter(|index| !used_after.contains(index)) {
            if self.variants.get(index as usize)?.get_type() == VariantType::OBJECT {
                self.variants.set(index as usize, &Variant::nil());
            }
        }
        Some((restored, renumbering))
    }

    fn restore_node(&mut self, properties: &mut Vec<Property>, class: Option<&str>) {
        let keys = properties.iter().filter_map(|&[name, _]| self.name(name).strip_prefix(METADATA));
        let marked: Vec<_> = keys.filter_map(|key| Some((key.to_owned(), marks::driven_property(key)?))).collect();
        let source = self.take(properties, &format!("{METADATA}{SOURCE}")).unwrap_or_default();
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
                _ if stored == 0.0.to_variant() && marks::has_game_written_zero(&source, &property) => 0.0.to_variant(),
                _ if is_same(&stored, &driven) => stand_ins::with_games_edits(&games, &driven),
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
