//! The overlay's materials. Each knows the colour of what it lies on, so that it keeps to a cut-out's shape and lets roads show through snow.

use std::sync::Arc;

use godot::builtin::{ColorChannelOrder, RealConv};
use godot::classes::base_material_3d::{
    BillboardMode, BlendMode, Flags, ShadingMode, TextureFilter, TextureParam, Transparency,
};
use godot::classes::{BaseMaterial3D, Material, RenderingServer};
use godot::prelude::*;

use super::in_use::InUse;
use crate::engine::convert::{by_id, or_null};
use crate::engine::shaders;

/// Before the game's see-through things, which may be in front of it.
const PRIORITY: i32 = -3;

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
    /// A cut-out with a depth pre-pass. It is drawn among the see-through things, so it would cover the overlay.
    blended_material: Option<InstanceId>,
    takes_snow: bool,
}

impl Coat {
    const PLAIN: Self = Self {
        color: u32::MAX,
        texture: None,
        is_pixelated: false,
        has_vertex_color: false,
        uv: [1.0_f32.to_bits(), 1.0_f32.to_bits(), 0, 0],
        cut_out_below: 0,
        blended_material: None,
        takes_snow: true,
    };
    /// All of it is cut out.
    pub const UNSEEN: Self = Self { color: 0, cut_out_below: u8::MAX, ..Self::PLAIN };

    /// `None` if no overlay would fit the surface.
    pub fn over(material: Option<Gd<Material>>, takes_snow: bool) -> Option<Self> {
        let plain = Self { takes_snow, ..Self::PLAIN };
        match material {
            Some(material) => plain.over_standard(&material.try_cast().ok()?),
            None => Some(plain),
        }
    }

    /// One for all of these surfaces, which knows none of their colours.
    pub fn over_all(surfaces: &[Option<Self>]) -> Option<Self> {
        let takes_snow = surfaces.first()?.as_ref()?.takes_snow;
        let is_whole = |coat: &Option<Self>| coat.as_ref().is_some_and(|coat| coat.cut_out_below == 0);
        surfaces.iter().all(is_whole).then_some(Self { takes_snow, ..Self::PLAIN })
    }

    /// An overlay covers the mesh where it stands, so it would not fit one that turns to the camera or fades by its texture.
    fn over_standard(self, material: &Gd<BaseMaterial3D>) -> Option<Self> {
        let is_mapped = material.get_flag(Flags::UV1_USE_TRIPLANAR);
        let texture = material.get_texture(TextureParam::ALBEDO);
        let cut_out_below = match material.get_transparency() {
            Transparency::DISABLED => 0.0,
            _ if texture.is_none() => 0.0,
            Transparency::ALPHA_SCISSOR if !is_mapped => material.get_alpha_scissor_threshold(),
            // Nearly all of such a texture is either whole or a gap.
            Transparency::ALPHA_DEPTH_PRE_PASS | Transparency::ALPHA_HASH if !is_mapped => 0.5,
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
            blended_material: (material.get_transparency() == Transparency::ALPHA_DEPTH_PRE_PASS
                && cut_out_below > 0.0)
                .then(|| material.instance_id()),
            ..self
        })
    }

    fn material(&self) -> Gd<Material> {
        let mut material = shaders::material("surface_overlay");
        material.set_render_priority(PRIORITY);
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

/// A [`Coat`] that is in use.
pub struct Coating {
    pub material: Gd<Material>,
    _lowered: Option<Arc<Lowered>>,
}

/// A material of the game's that is drawn before the overlay meanwhile.
struct Lowered(Gd<Material>);

impl Lowered {
    fn new(material: Gd<Material>) -> Self {
        RenderingServer::singleton().material_set_render_priority(material.get_rid(), PRIORITY - 1);
        Self(material)
    }
}

impl Drop for Lowered {
    fn drop(&mut self) {
        RenderingServer::singleton().material_set_render_priority(self.0.get_rid(), self.0.get_render_priority());
    }
}

/// Whoever draws with a coating holds it.
pub struct Coats {
    coatings: InUse<Coat, Coating>,
    lowered: InUse<InstanceId, Lowered>,
}

impl Coats {
    pub const fn new() -> Self {
        Self { coatings: InUse::new(), lowered: InUse::new() }
    }

    pub fn coating(&mut self, coat: Coat) -> Arc<Coating> {
        self.coatings.get_or_make(coat.clone(), || {
            let blended = by_id::<Material>(coat.blended_material);
            let lowered = blended.map(|it| self.lowered.get_or_make(it.instance_id(), || Lowered::new(it)));
            Coating { material: coat.material(), _lowered: lowered }
        })
    }
}
