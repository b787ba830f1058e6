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
use sky_core::gpu::table::TEXELS;
use sky_core::model::stars::Star;
use sky_core::view::presenter::{Changes, Presenter};
use sky_core::view::tonemapper::Tonemapper;
use sky_core::world::look::Quality;

use super::made_textures;
use super::plan::Plan;
use super::sky_textures::SkyTextures;
use crate::engine::convert::{basis, vector3};
use crate::engine::{LastWritten, has_display, retired, shaders};
use crate::loans::Loan;

pub struct SkyDriver {
    sky: Gd<Sky>,
    /// On loan so that a game's write to either can be told, and passed on to its own `Sky`.
    process_mode_and_size: Loan<Sky>,
    material: Gd<ShaderMaterial>,
    textures: SkyTextures,
    server: Gd<RenderingServer>,
    texture: Rid,
    image: Gd<Image>,
    format: Format,
    width: i32,
    bytes: PackedByteArray,
    texels: [Vec4; TEXELS],
    shoulder: LastWritten<f32>,
    tonemapper: LastWritten<Option<Tonemapper>>,
    quality: LastWritten<Quality>,
    /// What the material's textures were made for.
    world: Option<Arc<World>>,
    stars: Option<Arc<[Star]>>,
    refresh_name: StringName,
    refreshes: i32,
    is_drawn: bool,
}

impl SkyDriver {
    pub fn new() -> Self {
        let (format, width) = made_textures::float_layout(TEXELS);
        let image = Image::create_empty(width as i32, 1, false, format).expect("the size is valid");
        let texture = ImageTexture::create_from_image(&image).expect("the image is not empty");
        let material = shaders::material("sky");
        let textures = SkyTextures::new(&material, texture.clone());
        let sky = Sky::new_gd();
        Self {
            process_mode_and_size: Loan::new(&sky, &["process_mode", "radiance_size"], None).expect("the sky is new"),
            sky,
            material,
            textures,
            server: RenderingServer::singleton(),
            texture: texture.get_rid(),
            bytes: image.get_data(),
            image,
            format,
            width: width as i32,
            texels: [Vec4::ZERO; TEXELS],
            shoulder: LastWritten::default(),
            tonemapper: LastWritten::default(),
            quality: LastWritten::default(),
            world: None,
            stars: None,
            refresh_name: "refreshes".into(),
            refreshes: 0,
            is_drawn: has_display(),
        }
    }

    pub fn sky(&self) -> &Gd<Sky> {
        &self.sky
    }

    pub fn material(&self) -> &Gd<ShaderMaterial> {
        &self.material
    }

    pub fn configure(&mut self, plan: &Plan) {
        if self.quality.changes_to(plan.settings.quality) {
            let (radiance_size, cloud_steps) = match plan.settings.quality {
                Quality::Low => (RadianceSize::SIZE_32, 0.0),
                Quality::Mid => (RadianceSize::SIZE_64, 6.0),
                Quality::High => (RadianceSize::SIZE_64, 12.0),
                Quality::Ultra => (RadianceSize::SIZE_128, 28.0),
            };
            self.process_mode_and_size.write(|sky| {
                sky.set_process_mode(ProcessMode::INCREMENTAL);
                sky.set_radiance_size(radiance_size);
            });
            self.material.set_shader_parameter("cloud_steps", &cloud_steps.to_variant());
        }
        let same_world = self.world.as_ref().is_some_and(|world| Arc::ptr_eq(world, &plan.world));
        let same_stars = self.stars.as_ref().map(Arc::as_ptr) == plan.stars.as_ref().map(Arc::as_ptr);
        if self.is_drawn && !(same_world && same_stars) {
            self.textures.show(&plan.world, plan.stars.clone());
            self.world = Some(plan.world.clone());
            self.stars.clone_from(&plan.stars);
        }
    }

    pub fn write(&mut self, presenter: &Presenter, changes: Changes, tonemapper: Option<&Tonemapper>) {
        if !self.is_drawn {
            return;
        }
        if self.tonemapper.changes_to(tonemapper.copied()) {
            self.set_tonemapper(tonemapper);
        }
        let frame = presenter.frame();
        if changes.frame {
            frame.write_texels(&mut self.texels);
            if self.shoulder.changes_to(frame.sky.shoulder) {
                self.material.set_shader_parameter("shoulder", &frame.sky.shoulder.to_variant());
            }
        }
        if changes.frame || changes.drift {
            let metres = glam::dvec2(presenter.drift_metres(), presenter.meander().across_metres);
            frame.write_drift_texels(&mut self.texels, metres);
            self.bytes.as_mut_slice().copy_from_slice(bytemuck::cast_slice(&self.texels));
            self.image.set_data(self.width, 1, false, self.format, &self.bytes);
            self.server.texture_2d_update(self.texture, &self.image, 0);
        }
        if changes.radiance {
            self.refreshes = self.refreshes.wrapping_add(1);
            self.material.set_shader_parameter(&self.refresh_name, &self.refreshes.to_variant());
        }
    }

    fn set_tonemapper(&mut self, tonemapper: Option<&Tonemapper>) {
        self.material.set_shader_parameter("is_tonemapped", &tonemapper.is_some().to_variant());
        self.material.set_shader_parameter("tone_white", &tonemapper.map_or(1.0, |it| it.white).to_variant());
        let Some(it) = tonemapper else {
            return;
        };
        let uniforms = [
            ("tone_to_scene", basis(it.to_scene).to_variant()),
            ("tone_from_screen", basis(it.from_screen).to_variant()),
            ("tone_numerator", vector3(it.numerator).to_variant()),
            ("tone_denominator", vector3(it.denominator).to_variant()),
            ("tone_toe", vector3(it.toe.extend(it.pivot)).to_variant()),
            ("tone_ceiling", it.ceiling.to_variant()),
        ];
        uniforms.iter().for_each(|(name, value)| self.material.set_shader_parameter(*name, value));
    }
}

impl Drop for SkyDriver {
    fn drop(&mut self) {
        retired::retire(self.sky.clone());
    }
}
