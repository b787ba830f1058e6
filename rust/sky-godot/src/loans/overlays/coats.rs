//! The overlay's materials. Each knows the colour of what it lies on, so that it keeps to a cut-out's shape and lets roads show through snow.

use std::collections::BTreeMap;

use godot::builtin::{ColorChannelOrder, RealConv};
use godot::classes::base_material_3d::{
    BillboardMode, BlendMode, Flags, ShadingMode, TextureFilter, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, Material};
use godot::prelude::*;

use crate::engine::convert::{by_id, or_null};
use crate::engine::shaders;

/// What an overlay is made from. Meshes that are alike in it share one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Coat {
    /// As RGBA8.
    color: u32,
    texture: Option<InstanceId>,
    is_pixelated: bool,
    has_vertex_color: bool,
    /// The bits of the texture's scale and offset.
    uv: [u32; 4],
    /// Of 255.
    cut_out_below: u8,
    takes_snow: bool,
}

impl Coat {
    /// For a mesh with these surfaces. `None` if no overlay would fit it.
    pub fn over(materials: Vec<Option<Gd<Material>>>, takes_snow: bool) -> Option<Self> {
        let plain = Self {
            color: u32::MAX,
            texture: None,
            is_pixelated: false,
            has_vertex_color: false,
            uv: [1.0, 1.0, 0.0, 0.0].map(f32::to_bits),
            cut_out_below: 0,
            takes_snow,
        };
        let of_surface = |material: Option<Gd<Material>>| match material {
            Some(material) => plain.clone().over_standard(&material.try_cast().ok()?),
            None => Some(plain.clone()),
        };
        let coats: Vec<_> = materials.into_iter().map(of_surface).collect::<Option<_>>()?;
        // One overlay covers all of a mesh's surfaces.
        if coats.iter().all(|coat| *coat == coats[0]) {
            coats.into_iter().next()
        } else {
            coats.iter().all(|coat| coat.cut_out_below == 0).then_some(plain)
        }
    }

    /// An overlay covers the mesh where it stands, so it would not fit one that turns to the camera or fades by its texture.
    fn over_standard(self, material: &Gd<BaseMaterial3D>) -> Option<Self> {
        let is_mapped = material.get_flag(Flags::UV1_USE_TRIPLANAR);
        let texture = material.get_texture(TextureParam::ALBEDO);
        let cut_out_below = match material.get_transparency() {
            Transparency::DISABLED => 0.0,
            _ if texture.is_none() => 0.0,
            Transparency::ALPHA_SCISSOR if !is_mapped => material.get_alpha_scissor_threshold(),
            _ => return None,
        };
        let is_lit =
            material.get_shading_mode() != ShadingMode::UNSHADED && material.get_blend_mode() == BlendMode::MIX;
        let (scale, offset) = (material.get_uv1_scale(), material.get_uv1_offset());
        let pixelated = [
            TextureFilter::NEAREST,
            TextureFilter::NEAREST_WITH_MIPMAPS,
            TextureFilter::NEAREST_WITH_MIPMAPS_ANISOTROPIC,
        ];
        (is_lit && material.get_billboard_mode() == BillboardMode::DISABLED).then(|| Self {
            color: material.get_albedo().clamp(Color::TRANSPARENT_BLACK, Color::WHITE).to_u32(ColorChannelOrder::RGBA),
            texture: texture.filter(|_| !is_mapped).map(|texture| texture.instance_id()),
            is_pixelated: pixelated.contains(&material.get_texture_filter()),
            has_vertex_color: material.get_flag(Flags::ALBEDO_FROM_VERTEX_COLOR),
            uv: [scale.x, scale.y, offset.x, offset.y].map(|it| it.as_f32().to_bits()),
            cut_out_below: (cut_out_below * 255.0) as u8,
            ..self
        })
    }

    fn material(&self) -> Gd<Material> {
        let mut material = shaders::material("surface_overlay");
        material.set_render_priority(-3);
        let uniforms = [
            ("albedo", Color::from_u32_rgba(self.color, ColorChannelOrder::RGBA).to_variant()),
            ("albedo_texture", or_null(by_id::<Resource>(self.texture))),
            ("is_pixelated", self.is_pixelated.to_variant()),
            ("has_vertex_color", self.has_vertex_color.to_variant()),
            ("uv_scale_and_offset", Vector4::from_array(self.uv.map(|bits| f32::from_bits(bits) as real)).to_variant()),
            ("cut_out_below", (f32::from(self.cut_out_below) / 255.0).to_variant()),
            ("takes_snow", self.takes_snow.to_variant()),
        ];
        uniforms.iter().for_each(|(name, value)| material.set_shader_parameter(*name, value));
        material.upcast()
    }
}

/// The materials that are in use. Whoever draws with one holds it.
pub struct Coats {
    made: BTreeMap<Coat, InstanceId>,
    /// How many there were when those that had been freed were last forgotten.
    count_when_swept: usize,
}

impl Coats {
    pub const fn new() -> Self {
        Self { made: BTreeMap::new(), count_when_swept: 0 }
    }

    pub fn material(&mut self, coat: Coat) -> Gd<Material> {
        by_id(self.made.get(&coat).copied()).unwrap_or_else(|| {
            if self.made.len() > self.count_when_swept * 2 {
                self.made.retain(|_, id| id.lookup_validity());
                self.count_when_swept = self.made.len();
            }
            let material = coat.material();
            self.made.insert(coat, material.instance_id());
            material
        })
    }
}
