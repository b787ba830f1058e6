//! Gives the sky's material the textures that its world needs.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex};
use std::thread::JoinHandle;

use godot::classes::{Image, ImageTexture, ImageTexture3D, RenderingServer, ShaderMaterial, image};
use godot::prelude::*;
use sky_core::World;
use sky_core::gpu::textures::{self, Format, Texture};
use sky_core::model::atmosphere::SkyTable;
use sky_core::model::stars::{self, Star};

use crate::engine::convert::vector3;
use crate::engine::has_display;
use crate::engine::shipped::built_in_world;

// The same for every world, so each is made once, when the first one needs it.
static CLOUDS: LazyLock<[Texture; 2]> = LazyLock::new(|| [textures::cloud_shapes(), textures::cloud_billows()]);
static STARS: LazyLock<[Texture; 2]> = LazyLock::new(|| star_map(&stars::generate()));
static MILKY_WAY: LazyLock<Texture> = LazyLock::new(textures::milky_way);
static MOON: LazyLock<Texture> = LazyLock::new(textures::moon_surface);

static NOISE: LazyLock<Texture> = LazyLock::new(textures::surface_noise);
static PREPARING: Mutex<Option<JoinHandle<()>>> = Mutex::new(None);

/// Starts a thread that makes them and the built-in world's atmosphere. Without threads, each is made on first use.
pub fn prepare() {
    let make_all = || {
        // This is the reverse of the order in which a director asks, so the two threads share the work.
        built_in_world().rules.planet.atmosphere.iter().for_each(|atmosphere| _ = atmosphere.table());
        _ = (&*MILKY_WAY, &*STARS, &*CLOUDS, &*MOON, &*NOISE);
    };
    if let Ok(mut preparing) = PREPARING.lock()
        && has_display()
    {
        *preparing = std::thread::Builder::new().spawn(make_all).ok();
    }
}

/// Joins that thread, which must not outlive the library's code.
pub fn wait() {
    PREPARING.lock().ok().and_then(|mut preparing| preparing.take()).map(JoinHandle::join);
}

fn star_map(stars: &[Star]) -> [Texture; 2] {
    [textures::star_cells(stars), textures::star_list(stars)]
}

/// A material's textures. They are given to it through the server, so that no save or copy of it holds them.
pub struct Bindings {
    material: Gd<ShaderMaterial>,
    textures: BTreeMap<&'static str, Gd<godot::classes::Texture>>,
}

impl Bindings {
    pub fn new(material: &Gd<ShaderMaterial>) -> Self {
        Self { material: material.clone(), textures: BTreeMap::new() }
    }

    pub fn bind(&mut self, uniform: &'static str, texture: Gd<godot::classes::Texture>) {
        RenderingServer::singleton().material_set_param(
            self.material.get_rid(),
            uniform,
            &texture.get_rid().to_variant(),
        );
        self.textures.insert(uniform, texture);
    }
}

pub fn bind_textures(bindings: &mut Bindings, world: &World, catalogue: Option<&[Star]>) {
    let mut set = |name: &'static str, texture: &Texture| {
        let mut image = image(texture);
        if name == "moon_surface" {
            image.generate_mipmaps();
        }
        bindings.bind(name, ImageTexture::create_from_image(&image).expect("the image is not empty").upcast());
    };
    set("moon_surface", &MOON);
    if world.look.drifts() {
        set("cloud_shapes", &CLOUDS[0]);
        set("cloud_billows", &CLOUDS[1]);
    }
    if world.look.backdrop.star_brightness > 0.0 {
        let own = catalogue.map(star_map);
        let [cells, list] = own.as_ref().unwrap_or_else(|| &STARS);
        set("star_cells", cells);
        set("star_list", list);
        set("milky_way", &MILKY_WAY);
    }

    if let Some(atmosphere) = world.rules.planet.atmosphere.as_ref().filter(|_| !world.look.is_authored()) {
        let slices: Array<Gd<Image>> =
            textures::atmosphere_slices(atmosphere.table()).map(|slice| image(&slice)).collect();
        let [width, height, depth] = SkyTable::SIZE.map(|size| size as i32);
        let mut table = ImageTexture3D::new_gd();
        table.create(image::Format::RGBAH, width, height, depth, false, &slices);
        bindings.bind("atmosphere", table.upcast());
        let material = &mut bindings.material;
        material
            .set_shader_parameter("atmosphere_size", &Vector3i::new(width, height, depth).to_vector3().to_variant());
        material.set_shader_parameter("mie_anisotropy", &vector3(atmosphere.air.mie_anisotropy).to_variant());
    }
}

pub fn surface_noise() -> Option<Gd<ImageTexture>> {
    let mut image = image(&NOISE);
    image.generate_mipmaps();
    ImageTexture::create_from_image(&image)
}

fn image(texture: &Texture) -> Gd<Image> {
    let format = match texture.format {
        Format::Rg8 => image::Format::RG8,
        Format::Rgba8 => image::Format::RGBA8,
        Format::RgbaHalf => image::Format::RGBAH,
        Format::RgbaFloat => image::Format::RGBAF,
    };
    let bytes = PackedByteArray::from(texture.bytes.as_slice());
    Image::create_from_data(texture.width as i32, texture.height as i32, false, format, &bytes)
        .expect("the bytes fit the size")
}
