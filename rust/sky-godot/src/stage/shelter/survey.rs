//! Sorts the meshes in a shelter map: glass must be added to it, and what moves must be left out, or it would leave a dry patch behind.

use std::collections::BTreeMap;

use godot::classes::GeometryInstance3D;
use godot::prelude::*;

use crate::engine::convert::by_id;
use crate::stage::depth::{DepthCamera, Substance, Substances};
use crate::stage::layers::SHELTER_ONLY_LAYER;

/// A mesh that is this far from where the last drawing saw it is moving. A boat at its mooring is not.
const MOVED_METRES: real = 0.5;
/// With up to this many meshes, every drawing looks at their materials again.
const FEW_MESHES: usize = 1000;
const NEAR_PANE_METRES: real = 6.0;

#[derive(Default)]
pub struct Survey {
    meshes: BTreeMap<InstanceId, Surveyed>,
    /// The glass that would hide the rain behind it.
    panes: Vec<InstanceId>,
}

#[derive(Clone, Copy)]
struct Surveyed {
    position: Vector3,
    substance: Substance,
    is_left_out: bool,
}

impl Survey {
    /// Corrects the drawing that `camera` has been asked for. What `carrier` holds is drawn elsewhere.
    pub fn take(
        &mut self,
        meshes: Vec<Gd<GeometryInstance3D>>,
        camera: &mut DepthCamera,
        carrier: Option<&Gd<Node3D>>,
    ) {
        let (before, is_small) = (std::mem::take(&mut self.meshes), meshes.len() <= FEW_MESHES);
        let mut substances = Substances::default();
        self.panes.clear();
        for mesh in meshes {
            let (id, position) = (mesh.instance_id(), mesh.get_global_position());
            let known = before.get(&id).map(|it| it.substance).filter(|_| !is_small);
            let substance = known.unwrap_or_else(|| substances.of(&mesh));
            let has_moved = before.get(&id).is_some_and(|it| it.position.distance_to(position) > MOVED_METRES);
            let is_left_out = substance != Substance::Effect
                && (has_moved || carrier.is_some_and(|it| holds(it, &mesh)))
                && can_leave_out(&mesh);
            self.meshes.insert(id, Surveyed { position, substance, is_left_out });
            if substance == Substance::GlassThatWritesDepth {
                self.panes.push(id);
            }
            if is_left_out {
                camera.hide(mesh.upcast());
            } else if substance.is_glass() {
                camera.add_stand_in(&mesh);
            }
        }
    }

    /// The next drawing takes every mesh as it then is.
    pub fn forget(&mut self) {
        self.meshes.clear();
    }

    pub fn has_left_out(&self, mesh: InstanceId) -> bool {
        self.meshes.get(&mesh).is_some_and(|mesh| mesh.is_left_out)
    }

    /// The metres to the farthest of the upright panes beside the viewer, or 0.
    pub fn pane_metres(&self, viewer: Vector3) -> real {
        let panes = self.panes.iter().filter_map(|&id| by_id::<GeometryInstance3D>(Some(id)));
        let bounds =
            panes.filter(|pane| pane.is_inside_tree()).map(|pane| pane.get_global_transform() * pane.get_aabb());
        let upright = bounds.filter(|it| it.size.y > it.size.x.min(it.size.z) / 4.0);
        upright
            .map(|it| it.center().distance_to(viewer))
            .filter(|&metres| metres < NEAR_PANE_METRES)
            .fold(0.0, real::max)
    }
}

/// A narrow mesh is left out of the map in any case. One on layers of the game's choosing stays on them, as lights and decals may depend on that.
fn can_leave_out(mesh: &Gd<GeometryInstance3D>) -> bool {
    let size = (mesh.get_global_transform() * mesh.get_aabb()).size;
    size.x.min(size.z) > 1.0 && mesh.get_layer_mask() & (1 | SHELTER_ONLY_LAYER) != 0
}

pub fn holds(root: &Gd<Node3D>, mesh: &Gd<GeometryInstance3D>) -> bool {
    root.instance_id() == mesh.instance_id() || root.is_ancestor_of(mesh)
}
