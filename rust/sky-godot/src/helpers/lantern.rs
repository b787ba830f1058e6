//! The node that lights lamps at dusk.

use godot::classes::base_material_3d::Feature;
use godot::classes::light_3d::Param;
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    BaseMaterial3D, DirectionalLight3D, GeometryInstance3D, INode3D, Light3D, Material, RenderingServer,
};
use godot::prelude::*;

use super::{materials, meta, subjects};
use crate::convert::alive;
use crate::director::SkyDirector;
use crate::registry::followers::{self, Follower};
use crate::registry::lamps;

// A prop that is duplicated by day takes these along, and its own lantern finds the night's values in them.
const NIGHT_ENERGY: &str = "_sky_lantern_energy";
const COPIED: &str = "_sky_lantern_copy";

/// Fades lights and emissive materials in at dusk and out at dawn.
///
/// It acts on its children, or if it has none, on its parent and all below that. Set them up as they
/// should be at night. Materials are copied first, so other props that share one are left alone.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct SkyLantern {
    /// Empty finds the one that drives this node's world.
    #[export]
    #[var(get, set)]
    director: Option<Gd<SkyDirector>>,

    /// Each with its energy at night.
    lights: Vec<(Gd<Light3D>, f32)>,
    glows: Vec<Glow>,
    level: Option<f32>,
    base: Base<Node3D>,
}

struct Glow {
    instance: Gd<GeometryInstance3D>,
    /// The property that holds the copy, and what it held before.
    slot: (String, Variant),
    copy: Gd<BaseMaterial3D>,
    energy: f32,
}

#[godot_api]
impl INode3D for SkyLantern {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            // By `ready`, its children and a director further down the scene have entered the tree.
            Node3DNotification::READY => self.refresh(),
            Node3DNotification::ENTER_TREE if self.base().is_node_ready() => self.refresh(),
            Node3DNotification::EXIT_TREE => self.release(),
            _ => {}
        }
    }
}

#[godot_api]
impl SkyLantern {
    #[func]
    fn get_director(&self) -> Option<Gd<SkyDirector>> {
        alive(&self.director)
    }

    #[func]
    fn set_director(&mut self, director: Option<Gd<SkyDirector>>) {
        self.director = director;
        if self.base().is_inside_tree() {
            self.follow();
        }
    }

    /// From 0 by day to 1 when it is fully lit.
    #[func]
    fn get_level(&self) -> f32 {
        self.level.unwrap_or(1.0)
    }

    /// Looks for lights and materials again, after you have added some.
    #[func]
    fn refresh(&mut self) {
        self.release();
        let node = self.base().clone().upcast::<Node>();
        if !node.is_inside_tree() {
            return;
        }
        let lights = subjects::<Light3D>(&node).into_iter();
        for mut light in lights.filter(|light| light.clone().try_cast::<DirectionalLight3D>().is_err()) {
            // Another lantern may have dimmed it already.
            if lamps::claim(light.instance_id()) {
                let energy = meta(&light, NIGHT_ENERGY).unwrap_or_else(|| light.get_param(Param::ENERGY));
                light.set_meta(NIGHT_ENERGY, &energy.to_variant());
                self.lights.push((light, energy));
            }
        }
        for instance in subjects::<GeometryInstance3D>(&node) {
            self.glows.extend(materials(&instance).into_iter().enumerate().filter_map(|it| Glow::take(&instance, it)));
        }
        followers::set_following(node.instance_id(), true);
        self.follow();
    }
}

impl SkyLantern {
    fn show(&mut self, level: f32) {
        for (light, energy) in self.lights.iter_mut().filter(|(light, _)| light.is_instance_valid()) {
            light.set_param(Param::ENERGY, *energy * level);
            // An unlit lamp then costs nothing. Hiding the node would hide its children too.
            if light.is_inside_tree() {
                RenderingServer::singleton()
                    .instance_set_visible(light.get_instance(), level > 0.0 && light.is_visible_in_tree());
            }
        }
        self.glows.iter_mut().for_each(|glow| glow.copy.set_emission_energy_multiplier(glow.energy * level));
    }

    fn release(&mut self) {
        followers::set_following(self.base().instance_id(), false);
        self.show(1.0);
        self.level = None;
        for (light, _) in self.lights.drain(..) {
            lamps::release(light.instance_id_unchecked());
            alive(&light).iter_mut().for_each(|light| light.remove_meta(NIGHT_ENERGY));
        }
        for Glow { instance, slot: (property, before), .. } in self.glows.drain(..) {
            alive(&instance).iter_mut().for_each(|instance| instance.set(&property, &before));
        }
    }
}

#[godot_dyn]
impl Follower for SkyLantern {
    fn follow(&mut self) {
        let level = followers::cues_for(&self.base(), &self.director).map_or(1.0, |cues| cues.lantern_level);
        if self.level.replace(level) != Some(level) {
            self.show(level);
        }
    }
}

impl Glow {
    fn take(instance: &Gd<GeometryInstance3D>, (surface, material): (usize, Option<Gd<Material>>)) -> Option<Self> {
        let material = material?.try_cast::<BaseMaterial3D>().ok();
        let material = material.filter(|it| it.get_feature(Feature::EMISSION))?;
        let property = match instance.get_material_override() {
            None if instance.is_class("MeshInstance3D") => format!("surface_material_override/{surface}"),
            None if instance.is_class("CSGShape3D") => "material".to_owned(),
            // A MultiMesh has no slot for one surface.
            None if materials(instance).len() > 1 => return None,
            _ => "material_override".to_owned(),
        };
        let (energy, before) = match meta::<VarArray>(&material, COPIED) {
            Some(noted) if noted.at(0) == instance.instance_id().to_variant() => return None,
            Some(noted) => (noted.at(1).to(), noted.at(2)),
            None => (material.get_emission_energy_multiplier(), instance.get(&property)),
        };
        let (mut instance, mut copy) = (instance.clone(), material.duplicate_resource());
        copy.set_meta(COPIED, &varray![instance.instance_id(), energy, &before].to_variant());
        instance.set(&property, &copy.to_variant());
        Some(Self { instance, slot: (property, before), copy, energy })
    }
}
