//! Drives the sky shader.
//!
//! Writing any uniform makes Godot refilter the radiance map, which costs many times what the sky
//! does. So each frame's values go through a tiny texture, and a uniform is written only on purpose.

use std::sync::Arc;

use glam::Vec4;
use godot::classes::image::Format;
use godot::classes::sky::{ProcessMode, RadianceSize};
use godot::classes::{Image, ImageTexture, RenderingServer, ShaderMaterial, Sky};
use godot::prelude::*;
use sky_core::World;
use sky_core::look::{Quality, TEXELS};
use sky_core::presenter::{Changes, Presenter};
use sky_core::stars::Star;

use super::lease::Written;
use super::{Plan, shaders, sky_textures};

pub struct SkyDriver {
    sky: Gd<Sky>,
    material: Gd<ShaderMaterial>,
    server: Gd<RenderingServer>,
    texture: Rid,
    image: Gd<Image>,
    bytes: PackedByteArray,
    texels: [Vec4; TEXELS],
    shoulder: Written<f32>,
    quality: Written<Quality>,
    /// What the material's textures were made for.
    world: Option<Arc<World>>,
    stars: Option<Arc<[Star]>>,
    refresh_name: StringName,
    refreshes: i32,
    is_drawn: bool,
}

impl SkyDriver {
    pub fn new() -> Self {
        let image = Image::create_empty(TEXELS as i32, 1, false, Format::RGBAF).expect("the size is valid");
        let texture = ImageTexture::create_from_image(&image).expect("the image is not empty");
        let mut material = shaders::material("sky");
        material.set_shader_parameter("frame_data", &texture.to_variant());
        let mut sky = Sky::new_gd();
        sky.set_material(&material);
        sky.set_process_mode(ProcessMode::INCREMENTAL);
        Self {
            sky,
            material,
            server: RenderingServer::singleton(),
            texture: texture.get_rid(),
            bytes: image.get_data(),
            image,
            texels: [Vec4::ZERO; TEXELS],
            shoulder: Written::default(),
            quality: Written::default(),
            world: None,
            stars: None,
            refresh_name: "refreshes".into(),
            refreshes: 0,
            is_drawn: super::has_display(),
        }
    }

    pub fn sky(&self) -> &Gd<Sky> {
        &self.sky
    }

    pub fn configure(&mut self, plan: &Plan) {
        if self.quality.take(plan.quality) {
            let (radiance_size, cloud_steps) = match plan.quality {
                Quality::Low => (RadianceSize::SIZE_32, 0.0),
                Quality::Mid => (RadianceSize::SIZE_64, 6.0),
                Quality::High => (RadianceSize::SIZE_64, 12.0),
                Quality::Ultra => (RadianceSize::SIZE_128, 28.0),
            };
            self.sky.set_radiance_size(radiance_size);
            self.material.set_shader_parameter("cloud_steps", &cloud_steps.to_variant());
        }
        let same_world = self.world.as_ref().is_some_and(|world| Arc::ptr_eq(world, &plan.world));
        let same_stars = self.stars.as_ref().map(Arc::as_ptr) == plan.stars.as_ref().map(Arc::as_ptr);
        if self.is_drawn && !(same_world && same_stars) {
            sky_textures::dress(&mut self.material, &plan.world, plan.stars.as_deref());
            (self.world, self.stars) = (Some(plan.world.clone()), plan.stars.clone());
        }
    }

    pub fn write(&mut self, presenter: &Presenter, changes: Changes) {
        if !self.is_drawn {
            return;
        }
        let frame = presenter.frame();
        if changes.frame {
            frame.write_texels(&mut self.texels);
            if self.shoulder.take(frame.sky.shoulder) {
                self.material.set_shader_parameter("shoulder", &frame.sky.shoulder.to_variant());
            }
        }
        if changes.frame || changes.drift {
            self.texels[0] = frame.drift_texel(presenter.drift_metres());
            self.bytes.as_mut_slice().copy_from_slice(bytemuck::cast_slice(&self.texels));
            self.image.set_data(TEXELS as i32, 1, false, Format::RGBAF, &self.bytes);
            self.server.texture_2d_update(self.texture, &self.image, 0);
        }
        if changes.radiance {
            self.refreshes = self.refreshes.wrapping_add(1);
            self.material.set_shader_parameter(&self.refresh_name, &self.refreshes.to_variant());
        }
    }
}

impl Drop for SkyDriver {
    fn drop(&mut self) {
        crate::registry::watcher::retire(self.sky.clone());
    }
}
