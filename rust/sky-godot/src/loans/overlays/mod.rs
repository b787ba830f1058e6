//! The overlay that makes the meshes under a `SkySurfaces` wet and snowy.
//!
//! It is drawn through the server, so there is no property to give back. A mesh finds out whether it
//! is covered from its own ancestors, so the number of other meshes and helpers does not matter.

mod coats;
mod grid_maps;
mod in_use;
mod twin;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;
use std::sync::Arc;

use coats::{Coat, Coating, Coats};
use godot::classes::{GeometryInstance3D, Material};
use godot::prelude::*;
use grid_maps::GridMaps;
use twin::Twin;

use crate::engine::convert::by_id;
use crate::engine::lock::Lock;
use crate::engine::meshes::{draw_overlay, is_grid_map, materials};
use crate::engine::node_and_ancestors;
use crate::engine::parts::{game_nodes_below, is_part};
use crate::engine::threads::Deferred;

/// By name, as a trimmed engine may lack them.
const MOVING_BODIES: [&str; 4] = ["CharacterBody3D", "RigidBody3D", "AnimatableBody3D", "PhysicalBone3D"];
const CHECKED_IN_A_FRAME: usize = 16;
/// A game can set and clear `material_overlay` between two checks, so ours is drawn again this often in any case.
const REDRAW_SECONDS: f64 = 10.0;

static OVERLAYS: Lock<Overlays> = Lock::new(Overlays {
    roots: BTreeMap::new(),
    waiting: BTreeSet::new(),
    covered: BTreeMap::new(),
    last_checked: None,
    coats: Coats::new(),
    grid_maps: GridMaps::new(),
    seconds: 0.0,
});
/// Meshes wait for it, as a script may yet give them their mesh or material.
static UPDATE: Deferred = Deferred::new(|| OVERLAYS.lock().update_waiting());

struct Overlays {
    /// The nodes at and below which meshes are weathered, each with the number of helpers that say so.
    roots: BTreeMap<InstanceId, usize>,
    waiting: BTreeSet<InstanceId>,
    covered: BTreeMap<InstanceId, Covered>,
    last_checked: Option<InstanceId>,
    coats: Coats,
    grid_maps: GridMaps,
    seconds: f64,
}

struct Covered {
    instance: Gd<GeometryInstance3D>,
    by: Cover,
}

enum Cover {
    Overlay {
        coating: Arc<Coating>,
        /// `None` while the game has an overlay of its own there.
        drawn_at_seconds: Option<f64>,
    },
    Twin(Twin),
    /// Its materials are a grid map's too, and have the overlay as a pass.
    Passes,
}

pub fn add_root(root: &Gd<Node>) {
    *OVERLAYS.lock().roots.entry(root.instance_id()).or_default() += 1;
    look_again_below(root);
}

pub fn remove_root(root: &Gd<Node>) {
    let mut overlays = OVERLAYS.lock();
    let id = root.instance_id_unchecked();
    if let Some(count) = overlays.roots.remove(&id).filter(|&count| count > 1) {
        overlays.roots.insert(id, count - 1);
    } else if overlays.roots.is_empty() {
        overlays.uncover_all();
    } else if root.is_instance_valid() {
        drop(overlays);
        look_again_below(root);
    }
}

pub fn look_again_below(root: &Gd<Node>) {
    let mut nodes = game_nodes_below::<Node3D>(root);
    nodes.retain(|node| node.clone().try_cast::<GeometryInstance3D>().is_ok() || is_grid_map(node));
    OVERLAYS.lock().waiting.extend(nodes.iter().map(Gd::instance_id));
    UPDATE.request();
}

/// For a mesh or a `GridMap` that has entered or left the tree.
pub fn look_again_at(instance: InstanceId) {
    let mut overlays = OVERLAYS.lock();
    if !overlays.roots.is_empty() {
        overlays.waiting.insert(instance);
        UPDATE.request();
    }
}

/// Gives the overlay back to a few of the meshes from which the game's own, such as a hit flash, has taken it.
pub fn check_some(real_seconds: f32) {
    let Overlays { covered, last_checked, seconds, waiting, .. } = &mut *OVERLAYS.lock();
    *seconds += f64::from(real_seconds);
    let after = last_checked.take().map_or(Bound::Unbounded, Bound::Excluded);
    for (count, (&id, mesh)) in (1..=CHECKED_IN_A_FRAME).zip(covered.range_mut((after, Bound::Unbounded))) {
        *last_checked = Some(id).filter(|_| count == CHECKED_IN_A_FRAME);
        let Covered { instance, by } = mesh;
        match by {
            _ if !instance.is_instance_valid() => {}
            Cover::Overlay { drawn_at_seconds, .. } if instance.get_material_overlay().is_some() => {
                *drawn_at_seconds = None
            }
            Cover::Overlay { coating, drawn_at_seconds } => {
                if drawn_at_seconds.is_none_or(|drawn_at| *seconds - drawn_at > REDRAW_SECONDS) {
                    draw_overlay(instance, Some(&coating.material));
                    *drawn_at_seconds = Some(*seconds);
                }
            }
            Cover::Passes => {}
            Cover::Twin(twin) => {
                if twin.is_outdated(instance) {
                    waiting.insert(id);
                    UPDATE.request();
                }
            }
        }
    }
}

impl Overlays {
    fn update_waiting(&mut self) {
        let waiting = std::mem::take(&mut self.waiting);
        let in_scene = |id| by_id::<Node>(Some(id)).filter(|node| node.is_inside_tree() && !is_part(node));
        let (mut meshes, mut have_passes_changed) = (BTreeSet::new(), false);
        for id in waiting {
            match in_scene(id).filter(|node| is_grid_map(node)).and_then(|map| Some((self.takes_snow(&map)?, map))) {
                Some((takes_snow, map)) => {
                    have_passes_changed |= self.grid_maps.cover(&map, takes_snow, &mut self.coats)
                }
                None if self.grid_maps.uncover(id) => have_passes_changed = true,
                None => _ = meshes.insert(id),
            }
        }
        // A mesh may share a material with a grid map, and must not be weathered twice.
        if have_passes_changed {
            meshes.extend(self.covered.keys());
        }
        for id in meshes {
            self.covered.remove(&id).into_iter().for_each(Covered::uncover);
            let instance = in_scene(id).and_then(|node| node.try_cast::<GeometryInstance3D>().ok());
            if let Some((instance, by)) = instance.and_then(|it| Some((it.clone(), self.cover(&it)?))) {
                self.covered.insert(id, Covered { instance, by });
            }
        }
    }

    /// `None` if it is under no root. A moving body between it and the nearest root keeps the snow off it.
    fn takes_snow(&self, node: &Gd<Node>) -> Option<bool> {
        let steps_to_root = node_and_ancestors(node).position(|it| self.roots.contains_key(&it.instance_id()))?;
        let is_moving_body = |node: Gd<Node>| MOVING_BODIES.iter().any(|&class| node.is_class(class));
        Some(!node_and_ancestors(node).take(steps_to_root).skip(1).any(is_moving_body))
    }

    /// `None` if it is not to be covered.
    fn cover(&mut self, instance: &Gd<GeometryInstance3D>) -> Option<Cover> {
        let takes_snow = self.takes_snow(&instance.clone().upcast())?;
        let has_pass =
            |material: &Option<Gd<Material>>| material.as_ref().is_some_and(|it| self.grid_maps.has_pass_on(it));
        let materials = materials(instance);
        if !materials.is_empty() && materials.iter().all(has_pass) {
            return Some(Cover::Passes);
        }
        let coat_over = |material| if has_pass(&material) { None } else { Coat::over(material, takes_snow) };
        let surfaces: Vec<_> = materials.into_iter().map(coat_over).collect();
        let first = surfaces.first()?;
        let coat = if surfaces.iter().all(|coat| coat == first) {
            first.clone()?
        } else if let Some(twin) = Twin::of(instance, &surfaces, &mut self.coats) {
            return Some(Cover::Twin(twin));
        } else {
            Coat::over_all(&surfaces)?
        };
        let (coating, is_free) = (self.coats.coating(coat), instance.get_material_overlay().is_none());
        if is_free {
            draw_overlay(instance, Some(&coating.material));
        }
        Some(Cover::Overlay { coating, drawn_at_seconds: is_free.then_some(self.seconds) })
    }

    fn uncover_all(&mut self) {
        self.waiting.clear();
        std::mem::take(&mut self.covered).into_values().for_each(Covered::uncover);
        self.grid_maps.uncover_all();
    }
}

impl Covered {
    fn uncover(self) {
        if matches!(self.by, Cover::Overlay { .. })
            && self.instance.is_instance_valid()
            && self.instance.get_material_overlay().is_none()
        {
            draw_overlay(&self.instance, None);
        }
    }
}
