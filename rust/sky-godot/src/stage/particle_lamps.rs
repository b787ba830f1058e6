//! Finds the lanterns that light a view's particles.

use glam::vec4;
use godot::classes::light_3d::Param;
use godot::classes::{OmniLight3D, ShaderMaterial, World3D};
use godot::prelude::*;
use sky_core::gpu::table::PARTICLE_LAMPS;

use crate::engine::LastWritten;
use crate::engine::convert::vector4;
use crate::registry::lamps;

const LAMPS_PER_POLL: usize = 128;

#[derive(Clone, Copy, Default, PartialEq)]
struct LampUniforms {
    /// Position and range.
    places: [Vector4; PARTICLE_LAMPS],
    /// Colour times energy.
    lights: [Vector4; PARTICLE_LAMPS],
}

#[derive(Default)]
pub struct ParticleLamps {
    written: LastWritten<LampUniforms>,
    nearest: Vec<InstanceId>,
    last_polled: Option<InstanceId>,
}

impl ParticleLamps {
    /// Has the nearest lanterns light the particles. Each call compares the present ones with the next
    /// [`LAMPS_PER_POLL`] of the scene's.
    pub fn poll(
        &mut self,
        drawing: &mut Gd<ShaderMaterial>,
        world: Option<Gd<World3D>>,
        viewer: Vector3,
        are_lit: bool,
    ) {
        let mut lights = lamps::after(self.last_polled, if are_lit { LAMPS_PER_POLL } else { 0 });
        self.last_polled = lights.last().copied();
        self.nearest.retain(|light| !lights.contains(light));
        lights.append(&mut self.nearest);
        let lights = lights.into_iter().flat_map(Gd::<OmniLight3D>::try_from_instance_id);
        let lit = lights.filter(|it| it.get_param(Param::ENERGY) > 0.0 && it.is_inside_tree());
        let mut lit: Vec<_> = lit.map(|light| (light.get_global_position(), light)).collect();
        lit.sort_by(|a, b| a.0.distance_squared_to(viewer).total_cmp(&b.0.distance_squared_to(viewer)));
        let lit = lit.into_iter().filter(|(_, light)| light.is_visible_in_tree() && light.get_world_3d() == world);
        let mut lamps = LampUniforms::default();
        for (index, (at, light)) in lit.take(PARTICLE_LAMPS).enumerate() {
            self.nearest.push(light.instance_id());
            let color = light.get_color().srgb_to_linear();
            lamps.places[index] = Vector4::new(at.x, at.y, at.z, light.get_param(Param::RANGE));
            lamps.lights[index] = vector4(vec4(color.r, color.g, color.b, 0.0)) * light.get_param(Param::ENERGY);
        }
        if self.written.changes_to(lamps) {
            for (name, values) in [("lamp_places", lamps.places), ("lamp_lights", lamps.lights)] {
                drawing.set_shader_parameter(name, &PackedVector4Array::from(values).to_variant());
            }
        }
    }
}
