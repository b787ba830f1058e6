//! The overlay that makes the meshes under a `SkySurfaces` wet and snowy.
//!
//! It is drawn through the server, so there is no property to give back. A mesh finds out whether it
//! is covered from its own ancestors, so the number of other meshes and helpers does not matter.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use godot::classes::base_material_3d::{BillboardMode, ShadingMode, TextureParam, Transparency};
use godot::classes::{BaseMaterial3D, GeometryInstance3D, Material};
use godot::prelude::*;

use crate::engine::lock::Lock;
use crate::engine::meshes::{draw_overlay, materials};
use crate::engine::parts::{game_nodes_below, is_part};
use crate::engine::threads::Deferred;
use crate::engine::{node_and_ancestors, shaders};

const CHECKED_IN_A_FRAME: usize = 16;
/// A game can set and clear `material_overlay` between two checks, so ours is drawn again this often in any case.
const REDRAW_SECONDS: f64 = 10.0;

static OVERLAYS: Lock<Overlays> = Lock::new(Overlays {
    roots: BTreeMap::new(),
    waiting: BTreeSet::new(),
    covered: BTreeMap::new(),
    last_checked: None,
    material: None,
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
    /// Kept only while there are roots, as a static outlives the engine.
    material: Option<Gd<Material>>,
    seconds: f64,
}

struct Covered {
    instance: Gd<GeometryInstance3D>,
    /// `None` while the game has an overlay of its own there.
    drawn_at_seconds: Option<f64>,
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
    let instances = game_nodes_below::<GeometryInstance3D>(root);
    OVERLAYS.lock().waiting.extend(instances.iter().map(Gd::instance_id));
    UPDATE.request();
}

/// For a mesh that has entered or left the tree.
pub fn look_again_at(instance: InstanceId) {
    let mut overlays = OVERLAYS.lock();
    if !overlays.roots.is_empty() {
        overlays.waiting.insert(instance);
        UPDATE.request();
    }
}

/// Gives the overlay back to a few of the meshes from which the game's own, such as a hit flash, has taken it.
pub fn check_some(real_seconds: f32) {
    let Overlays { covered, last_checked, material, seconds, .. } = &mut *OVERLAYS.lock();
    *seconds += f64::from(real_seconds);
    let after = last_checked.take().map_or(Bound::Unbounded, Bound::Excluded);
    for (count, (&id, mesh)) in (1..=CHECKED_IN_A_FRAME).zip(covered.range_mut((after, Bound::Unbounded))) {
        *last_checked = Some(id).filter(|_| count == CHECKED_IN_A_FRAME);
        if !mesh.instance.is_instance_valid() || mesh.instance.get_material_overlay().is_some() {
            mesh.drawn_at_seconds = None;
        } else if mesh.drawn_at_seconds.is_none_or(|drawn_at| *seconds - drawn_at > REDRAW_SECONDS) {
            draw_overlay(&mesh.instance, material.as_ref());
            mesh.drawn_at_seconds = Some(*seconds);
        }
    }
}

impl Overlays {
    fn update_waiting(&mut self) {
        for id in std::mem::take(&mut self.waiting) {
            let instance = Gd::<GeometryInstance3D>::try_from_instance_id(id).ok();
            match instance.filter(|instance| self.should_cover(instance)) {
                Some(instance) => self.cover(instance),
                None => self.covered.remove(&id).into_iter().for_each(Covered::uncover),
            }
        }
    }

    fn should_cover(&self, instance: &Gd<GeometryInstance3D>) -> bool {
        let is_root = |node: Gd<Node>| self.roots.contains_key(&node.instance_id());
        if !instance.is_inside_tree() || !node_and_ancestors(&instance.clone().upcast()).any(is_root) {
            return false;
        }
        let materials = materials(instance);
        !is_part(instance) && !materials.is_empty() && materials.into_iter().all(takes_weather)
    }

    fn cover(&mut self, instance: Gd<GeometryInstance3D>) {
        let material = self.material.get_or_insert_with(|| {
            let mut material = shaders::material("surface_overlay");
            material.set_render_priority(-3);
            material.upcast()
        });
        let is_free = instance.get_material_overlay().is_none();
        if is_free {
            draw_overlay(&instance, Some(material));
        }
        self.covered
            .insert(instance.instance_id(), Covered { instance, drawn_at_seconds: is_free.then_some(self.seconds) });
    }

    fn uncover_all(&mut self) {
        self.waiting.clear();
        std::mem::take(&mut self.covered).into_values().for_each(Covered::uncover);
        self.material = None;
    }
}

impl Covered {
    fn uncover(self) {
        if self.instance.is_instance_valid() && self.instance.get_material_overlay().is_none() {
            draw_overlay(&self.instance, None);
        }
    }
}

/// An overlay covers the whole mesh where it stands, so it would not fit one that is cut out or moved.
fn takes_weather(material: Option<Gd<Material>>) -> bool {
    material.is_none_or(|material| {
        material.try_cast::<BaseMaterial3D>().is_ok_and(|it| {
            (it.get_transparency() == Transparency::DISABLED || it.get_texture(TextureParam::ALBEDO).is_none())
                && it.get_billboard_mode() == BillboardMode::DISABLED
                && it.get_shading_mode() != ShadingMode::UNSHADED
        })
    })
}
