//! The node that keeps a character readable in fog and at night.

use godot::classes::notify::Node3DNotification;
use godot::classes::{GeometryInstance3D, INode3D, ShaderMaterial};
use godot::prelude::*;

use super::{materials, meta, subjects};
use crate::convert::vector3;
use crate::stage::shaders;

/// On an outline: the mesh that it was made for.
const MARKS: &str = "_sky_marker_mesh";

/// Marks the player or an enemy, so that neither fog nor night hides it.
///
/// It acts on its children, or if it has none, on its parent and all below that. Their meshes get an
/// outline in the dark and a silhouette in fog, through [member GeometryInstance3D.material_overlay].
/// An overlay that they already have is still drawn.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct SkyMarker {
    /// Of the outline. Keep it light.
    #[export(color_no_alpha)]
    #[var(set)]
    #[init(val = Color::from_rgb(0.8, 0.87, 1.0))]
    color: Color,

    marked: Vec<(Gd<GeometryInstance3D>, [Gd<ShaderMaterial>; 2])>,
    base: Base<Node3D>,
}

#[godot_api]
impl INode3D for SkyMarker {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.refresh(),
            Node3DNotification::ENTER_TREE if self.base().is_node_ready() => self.refresh(),
            Node3DNotification::EXIT_TREE => self.release(),
            _ => {}
        }
    }
}

#[godot_api]
impl SkyMarker {
    #[func]
    fn set_color(&mut self, color: Color) {
        self.color = color;
        let linear = vector3(sky_core::color::from_srgb([color.r, color.g, color.b])).to_variant();
        self.marked
            .iter_mut()
            .flat_map(|(_, passes)| passes)
            .for_each(|pass| pass.set_shader_parameter("color", &linear));
    }

    /// Looks for meshes again, after you have added some.
    #[func]
    fn refresh(&mut self) {
        self.release();
        if !self.base().is_inside_tree() {
            return;
        }
        let instances = subjects::<GeometryInstance3D>(&self.base().clone().upcast());
        for mut instance in instances.into_iter().filter(|instance| !materials(instance).is_empty()) {
            let mut own = instance.get_material_overlay();
            match own.as_ref().and_then(|overlay| meta::<InstanceId>(overlay, MARKS)) {
                Some(marked) if marked == instance.instance_id() => continue,
                // It is a duplicate of a marked mesh.
                Some(_) => own = own.and_then(|outline| outline.get_next_pass()?.get_next_pass()),
                None => {}
            }
            let [mut outline, mut fill] = ["marker_outline", "marker_fill"].map(shaders::material);
            outline.set_shader_parameter("centre", &instance.get_aabb().center().to_variant());
            outline.set_meta(MARKS, &instance.instance_id().to_variant());
            outline.set_next_pass(&fill);
            fill.set_next_pass(own.as_ref());
            instance.set_material_overlay(&outline);
            self.marked.push((instance, [outline, fill]));
        }
        self.set_color(self.color);
    }
}

impl SkyMarker {
    fn release(&mut self) {
        for (mut instance, [outline, fill]) in
            self.marked.drain(..).filter(|(instance, _)| instance.is_instance_valid())
        {
            if instance.get_material_overlay() == Some(outline.upcast()) {
                instance.set_material_overlay(fill.get_next_pass().as_ref());
            }
        }
    }
}
