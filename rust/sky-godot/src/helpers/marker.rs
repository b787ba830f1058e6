//! The node that keeps a character readable in fog and at night.

use std::collections::BTreeMap;
use std::sync::Arc;

use godot::classes::notify::Node3DNotification;
use godot::classes::{GeometryInstance3D, INode3D, Material, ShaderMaterial};
use godot::prelude::*;

use super::subjects;
use crate::engine::convert::vector3;
use crate::engine::lock::Lock;
use crate::engine::meshes::{draw_overlay, materials};
use crate::engine::shaders;
use crate::engine::threads::is_main_thread;
use crate::loans::Loan;
use crate::registry::frame_tasks::{self, FrameTask};

/// Marks the player or an enemy, so that neither fog nor night hides it.
///
/// It acts on its children, or if it has none, on its parent and all below that. Their meshes get an
/// outline in the dark and a silhouette in fog, through [member GeometryInstance3D.material_overlay].
/// An overlay that they have, or that a script sets and clears, is still drawn.
#[derive(GodotClass)]
#[class(init, base = Node3D)]
pub struct SkyMarker {
    /// Of the outline. Keep it light.
    #[export(color_no_alpha)]
    #[var(set)]
    #[init(val = Color::from_rgb(0.8, 0.87, 1.0))]
    color: Color,

    meshes: Arc<Lock<Vec<MarkedMesh>>>,
    base: Base<Node3D>,
}

struct MarkedMesh {
    overlay: Loan<GeometryInstance3D>,
    outline: Gd<ShaderMaterial>,
    /// The outline's next pass. Its own is the game's overlay.
    fill: Gd<ShaderMaterial>,
    /// What `material_overlay` held in the last frame.
    last_seen: Option<Gd<Material>>,
}

#[godot_api]
impl INode3D for SkyMarker {
    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::READY => self.refresh(),
            Node3DNotification::ENTER_TREE if self.base().is_node_ready() => self.refresh(),
            Node3DNotification::EXIT_TREE => {
                frame_tasks::remove(self.base().instance_id());
                self.meshes.lock().clear();
            }
            _ => {}
        }
    }
}

#[godot_api]
impl SkyMarker {
    #[func]
    fn set_color(&mut self, color: Color) {
        self.color = color;
        let linear = vector3(sky_core::base::color::from_srgb([color.r, color.g, color.b])).to_variant();
        for mesh in self.meshes.lock().iter_mut() {
            mesh.outline.set_shader_parameter("color", &linear);
            mesh.fill.set_shader_parameter("color", &linear);
        }
    }

    /// Looks for meshes again, after you have added some.
    #[func]
    fn refresh(&mut self) {
        let mut node = self.base().clone().upcast::<Node>();
        if !node.is_inside_tree() {
            return;
        }
        // Loading a shader in a sub-thread process group can hang the engine.
        if !is_main_thread() {
            node.call_deferred("refresh", &[]);
            return;
        }
        // A mesh keeps its outline, since a script may be holding that to put it back.
        let by_instance = |mesh: MarkedMesh| (mesh.overlay.object().instance_id_unchecked(), mesh);
        let mut known: BTreeMap<_, _> = self.meshes.lock().drain(..).map(by_instance).collect();
        let instances = subjects::<GeometryInstance3D>(&node);
        let drawn = instances.iter().filter(|instance| !materials(instance).is_empty());
        let mut meshes: Vec<_> =
            drawn.filter_map(|it| known.remove(&it.instance_id()).or_else(|| MarkedMesh::new(it))).collect();
        meshes.iter_mut().for_each(MarkedMesh::centre_outline);
        *self.meshes.lock() = meshes;
        self.set_color(self.color);
        frame_tasks::add(node.instance_id(), self.meshes.clone());
    }
}

impl FrameTask for Vec<MarkedMesh> {
    fn run(&mut self) {
        self.retain(|mesh| mesh.overlay.object().is_instance_valid());
        self.iter_mut().for_each(MarkedMesh::follow_games_overlay);
    }
}

impl MarkedMesh {
    /// `None` if another marker has the mesh.
    fn new(instance: &Gd<GeometryInstance3D>) -> Option<Self> {
        let overlay = Loan::new(instance, &["material_overlay"], None)?;
        let [mut outline, fill] = ["marker_outline", "marker_fill"].map(shaders::material);
        outline.set_next_pass(&fill);
        let mut mesh = Self { overlay, outline, fill, last_seen: None };
        mesh.follow_games_overlay();
        Some(mesh)
    }

    fn centre_outline(&mut self) {
        self.outline.set_shader_parameter("centre", &self.overlay.object().get_aabb().center().to_variant());
    }

    /// The game's overlay, such as a hit flash, is left where a script can find and tween it.
    fn follow_games_overlay(&mut self) {
        let present = self.overlay.object().get_material_overlay();
        let outline = self.outline.clone().upcast::<Material>();
        if present.is_none() {
            self.fill.set_next_pass(Gd::null_arg());
            self.overlay.write(|instance| instance.set_material_overlay(&outline));
            self.last_seen = Some(outline);
            return;
        }
        // The script may have put back what it found there, or made that its own next pass.
        let holds_outline = std::iter::successors(present.clone(), |pass| pass.get_next_pass()).any(|it| it == outline);
        if present != self.last_seen {
            self.fill.set_next_pass(present.as_ref().filter(|_| !holds_outline));
            self.last_seen = present;
        }
        // Setting the property undoes this, even if it is to the same material.
        if !holds_outline {
            draw_overlay(self.overlay.object(), Some(&outline));
        }
    }
}

impl Drop for MarkedMesh {
    fn drop(&mut self) {
        let instance = self.overlay.object();
        if instance.is_instance_valid() {
            draw_overlay(instance, instance.get_material_overlay().as_ref());
        }
    }
}
