//! Tells glass and water, which keep the rain off, from smoke and effects, which do not. Neither writes depth.

use std::collections::BTreeMap;

use godot::classes::base_material_3d::{
    BillboardMode, BlendMode, DepthDrawMode, DistanceFadeMode, Feature, ShadingMode, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, GeometryInstance3D, Material, ShaderMaterial};
use godot::prelude::*;

use crate::engine::meshes::{is_mesh, materials};
use crate::engine::parts::is_part;

/// Of a mesh's surfaces that are no effect, the one that is last here counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Substance {
    /// Opaque or cut out, so that it is in the depth buffer as it is.
    Solid,
    Glass,
    /// It hides the transparent things behind it, unless they are drawn first.
    GlassThatWritesDepth,
    Effect,
}

impl Substance {
    pub fn is_glass(self) -> bool {
        matches!(self, Self::Glass | Self::GlassThatWritesDepth)
    }
}

/// Remembers each material and shader that it has looked at.
#[derive(Default)]
pub struct Substances(BTreeMap<InstanceId, Substance>);

impl Substances {
    pub fn of(&mut self, instance: &Gd<GeometryInstance3D>) -> Substance {
        if !is_mesh(instance) {
            return Substance::Effect;
        }
        // A game fades a roof out to show the room below.
        let least = if instance.get_transparency() > 0.0 { Substance::Glass } else { Substance::Solid };
        let surfaces = materials(instance).into_iter().map(|it| it.map_or(Substance::Solid, |it| self.of_material(it)));
        // A headlight's glow does not make a bus an effect.
        let substance =
            surfaces.filter(|&it| it != Substance::Effect).max().map_or(Substance::Effect, |it| it.max(least));
        if substance.is_glass() && is_part(instance) { Substance::Effect } else { substance }
    }

    fn of_material(&mut self, material: Gd<Material>) -> Substance {
        match_class! { material,
            standard @ BaseMaterial3D => *self.0.entry(standard.instance_id()).or_insert_with(|| of_standard(&standard)),
            custom @ ShaderMaterial => custom.get_shader().map_or(Substance::Solid, |shader| {
                *self.0.entry(shader.instance_id()).or_insert_with(|| of_code(&shader.get_code().to_string()))
            }),
            _ => Substance::Solid,
        }
    }
}

fn of_standard(material: &BaseMaterial3D) -> Substance {
    let has_pre_pass = material.get_transparency() == Transparency::ALPHA_DEPTH_PRE_PASS;
    let has_alpha = has_pre_pass || material.get_transparency() == Transparency::ALPHA;
    let refracts = material.get_feature(Feature::REFRACTION);
    let fades = material.is_proximity_fade_enabled() || material.get_distance_fade() == DistanceFadeMode::PIXEL_ALPHA;
    // Dull, and see-through only by its texture: a puff of smoke, or leaves.
    let is_sprite = has_alpha
        && material.get_texture(TextureParam::ALBEDO).is_some()
        && material.get_albedo().a > 0.99
        && material.get_roughness() > 0.5;
    if material.get_blend_mode() != BlendMode::MIX {
        Substance::Effect
    } else if !(has_alpha || refracts || fades) || is_sprite && has_pre_pass {
        Substance::Solid
    } else if is_sprite
        || material.get_billboard_mode() != BillboardMode::DISABLED
        || material.get_shading_mode() == ShadingMode::UNSHADED
    {
        Substance::Effect
    } else if has_pre_pass || material.get_depth_draw_mode() == DepthDrawMode::ALWAYS {
        Substance::GlassThatWritesDepth
    } else {
        Substance::Glass
    }
}

fn of_code(code: &str) -> Substance {
    let lines = code.lines().map(|line| line.split("//").next().unwrap_or_default());
    let words: Vec<_> = lines.flat_map(|line| line.split(|it: char| !it.is_alphanumeric() && it != '_')).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
    let is_see_through = has(&["ALPHA", "hint_screen_texture", "hint_depth_texture"]);
    if has(&["blend_add", "blend_sub", "blend_mul"]) {
        Substance::Effect
    } else if !is_see_through || has(&["ALPHA_SCISSOR_THRESHOLD", "ALPHA_HASH_SCALE", "depth_prepass_alpha"]) {
        Substance::Solid
    } else if has(&["unshaded", "POSITION"]) || code.contains("MODELVIEW_MATRIX =") {
        Substance::Effect
    } else if has(&["depth_draw_always"]) {
        Substance::GlassThatWritesDepth
    } else {
        Substance::Glass
    }
}
