//! Drives the sky shader.
//!
//! Writing any uniform makes Godot refilter the radiance map, which costs many times what the sky
//! does. So each frame's values go through a tiny texture, and a uniform is written only on purpose.

use glam::Vec4;
use godot::classes::image::Format;
use godot::classes::sky::{ProcessMode, RadianceSize};
use godot::classes::{Image, ImageTexture, RenderingServer, ShaderMaterial, Sky};
use godot::prelude::*;
use sky_core::look::{Frame, Quality};

use super::lease::Written;
use super::shaders;

const TEXELS: usize = 4;

pub struct SkyDriver {
    sky: Gd<Sky>,
    material: Gd<ShaderMaterial>,
    server: Gd<RenderingServer>,
    texture: Rid,
    image: Gd<Image>,
    bytes: PackedByteArray,
    texels: Written<[Vec4; TEXELS]>,
    refresh_name: StringName,
    refreshes: i32,
}

impl SkyDriver {
    pub fn new(quality: Quality) -> Self {
        let image = Image::create_empty(TEXELS as i32, 1, false, Format::RGBAF).expect("the size is valid");
        let texture = ImageTexture::create_from_image(&image).expect("the image is not empty");
        let mut material = shaders::material("sky");
        material.set_shader_parameter("frame_data", &texture.to_variant());
        let mut sky = Sky::new_gd();
        sky.set_material(&material);
        sky.set_process_mode(ProcessMode::INCREMENTAL);
        let mut driver = Self {
            sky,
            material,
            server: RenderingServer::singleton(),
            texture: texture.get_rid(),
            bytes: image.get_data(),
            image,
            texels: Written::default(),
            refresh_name: "refreshes".into(),
            refreshes: 0,
        };
        driver.set_quality(quality);
        driver
    }

    pub fn sky(&self) -> &Gd<Sky> {
        &self.sky
    }

    pub fn set_quality(&mut self, quality: Quality) {
        let size = match quality {
            Quality::Low => RadianceSize::SIZE_32,
            Quality::Mid | Quality::High => RadianceSize::SIZE_64,
            Quality::Ultra => RadianceSize::SIZE_128,
        };
        if self.sky.get_radiance_size() != size {
            self.sky.set_radiance_size(size);
        }
    }

    pub fn write(&mut self, frame: &Frame) {
        let texels = [
            frame.sky.color.extend(0.0),
            frame.fog.color.extend(frame.fog.density),
            frame.key.direction.extend(f32::from(frame.sky.moonlit)),
            frame.sky.disc.extend(0.0),
        ];
        if !self.texels.take(texels) {
            return;
        }
        let floats = texels.iter().flat_map(|texel| texel.to_array());
        for (bytes, float) in self.bytes.as_mut_slice().chunks_exact_mut(4).zip(floats) {
            bytes.copy_from_slice(&float.to_le_bytes());
        }
        self.image.set_data(TEXELS as i32, 1, false, Format::RGBAF, &self.bytes);
        self.server.texture_2d_update(self.texture, &self.image, 0);
    }

    pub fn refresh_radiance(&mut self) {
        self.refreshes = self.refreshes.wrapping_add(1);
        self.material.set_shader_parameter(&self.refresh_name, &self.refreshes.to_variant());
    }
}

impl Drop for SkyDriver {
    fn drop(&mut self) {
        crate::registry::retire(self.sky.clone());
    }
}
