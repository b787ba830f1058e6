//! The node that makes ordinary materials wet and snowy.

use godot::classes::base_material_3d::{BillboardMode, ShadingMode, TextureParam, Transparency};
use godot::classes::notify::Node3DNotification;
use godot::classes::{BaseMaterial3D, GeometryInstance3D, INode3D, Material, RenderingServer, ShaderMaterial};
use godot::prelude::*;

use super::{materials, scope, subjects};
use crate::convert::alive;
use crate::director::SkyDirector;
use crate::registry::followers::{self, Follower};
use crate::stage::{is_ours, shaders};

/// Makes meshes with a [StandardMaterial3D] or an [ORMMaterial3D] get wet and snowy, without changing them.
///
/// It acts on its children, or if it has none, on its parent and all below that. While there is water
/// or snow on the ground, each mesh is drawn once more. It passes over cut-out, billboard and unshaded
/// materials, your own shaders, and meshes that have an overlay.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct SkySurfaces {
    /// Empty finds the one that drives this node's world.
    #[export]
    #[var(get, set)]
    director: Option<Gd<SkyDirector>>,

    overlay: Option<Gd<ShaderMaterial>>,
    /// `Some` while the overlay is on.
    dressed: Option<Vec<Gd<GeometryInstance3D>>>,
    /// Meshes wait here until the end of the frame, as a script may yet give them their mesh or material.
    waiting: Vec<Gd<GeometryInstance3D>>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SkySurfaces {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                followers::set_following(self.base().instance_id(), true);
                self.follow();
            }
            Node3DNotification::EXIT_TREE => {
                followers::set_following(self.base().instance_id(), false);
                self.switch(false);
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SkySurfaces {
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

    /// Looks at its meshes again, after you have changed their materials.
    #[func]
    fn refresh(&mut self) {
        if self.dressed.is_some() {
            self.switch(false);
            self.switch(true);
        }
    }

    #[func]
    fn _dress_waiting(&mut self) {
        std::mem::take(&mut self.waiting).iter().filter_map(alive).for_each(|instance| self.dress(instance));
    }

    #[func]
    fn _on_node_added(&mut self, node: Gd<Node>) {
        if let Ok(instance) = node.clone().try_cast::<GeometryInstance3D>()
            && !is_ours(&node)
            && scope(&self.base().clone().upcast()).is_ancestor_of(&node)
        {
            self.queue([instance]);
        }
    }
}

impl SkySurfaces {
    fn switch(&mut self, on: bool) {
        if on == self.dressed.is_some() {
            return;
        }
        let (mut tree, on_added) = (self.base().get_tree(), self.base().callable("_on_node_added"));
        if let Some(dressed) = self.dressed.take() {
            tree.disconnect("node_added", &on_added);
            for instance in dressed.iter().filter(|instance| instance.is_instance_valid()) {
                set_overlay(instance, instance.get_material_overlay());
            }
        } else {
            tree.connect("node_added", &on_added);
            self.dressed = Some(Vec::new());
            let instances = subjects(&self.base().clone().upcast());
            self.queue(instances);
        }
    }

    fn queue(&mut self, instances: impl IntoIterator<Item = Gd<GeometryInstance3D>>) {
        if self.waiting.is_empty() {
            self.base().clone().call_deferred("_dress_waiting", &[]);
        }
        self.waiting.extend(instances);
    }

    fn dress(&mut self, instance: Gd<GeometryInstance3D>) {
        let (materials, Some(dressed)) = (materials(&instance), &mut self.dressed) else {
            return;
        };
        if instance.get_material_overlay().is_none()
            && !materials.is_empty()
            && materials.into_iter().all(takes_weather)
        {
            let overlay = self.overlay.get_or_insert_with(|| {
                let mut overlay = shaders::material("surface_overlay");
                overlay.set_render_priority(-3);
                overlay
            });
            set_overlay(&instance, Some(overlay.clone().upcast()));
            if dressed.len() == dressed.capacity() {
                dressed.retain(Gd::is_instance_valid);
            }
            dressed.push(instance);
        }
    }
}

#[godot_dyn]
impl Follower for SkySurfaces {
    fn follow(&mut self) {
        let cues = followers::cues_for(&self.base(), &self.director);
        self.switch(cues.is_some_and(|cues| cues.is_weathered));
    }
}

/// Through the server, so that the node and its scene file stay as they are.
fn set_overlay(instance: &Gd<GeometryInstance3D>, overlay: Option<Gd<Material>>) {
    let overlay = overlay.map_or(Rid::Invalid, |overlay| overlay.get_rid());
    RenderingServer::singleton().instance_geometry_set_material_overlay(instance.get_instance(), overlay);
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
