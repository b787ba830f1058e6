//! Gives the sky's material the textures that its world needs.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use godot::classes::{Image, ImageTexture, ImageTexture3D, RenderingServer, ShaderMaterial, image};
use godot::prelude::*;
use sky_core::World;
use sky_core::base::gradual::{Gradual, complete};
use sky_core::gpu::textures::{self, Format, Texture};
use sky_core::model::atmosphere::{Atmosphere, SkyTable};
use sky_core::model::stars::{self, Star};

use crate::engine::convert::vector3;
use crate::engine::lock::Lock;
use crate::engine::shipped::built_in_world;
use crate::engine::{background, has_display, is_compatibility};
use crate::registry::frame_tasks::{self, FrameTask};

/// Textures that make sense only together, each with the name of its uniform.
type Set = Vec<(&'static str, Texture)>;
/// What is the same for every world is made once.
type Shared<T> = LazyLock<Gradual<T>>;

static CLOUDS: Shared<Set> = LazyLock::new(|| {
    gradual(async {
        vec![("cloud_shapes", textures::cloud_shapes().await), ("cloud_billows", textures::cloud_billows().await)]
    })
});
static MOON: Shared<Set> = LazyLock::new(|| gradual(async { vec![("moon_surface", textures::moon_surface().await)] }));
static STARS: Shared<Set> = LazyLock::new(|| gradual(async { star_map(&stars::generate()).await }));
static MILKY_WAY: Shared<Set> = LazyLock::new(|| gradual(async { vec![("milky_way", textures::milky_way().await)] }));
static NOISE: Shared<Texture> = LazyLock::new(|| gradual(textures::surface_noise()));

fn gradual<T>(work: impl Future<Output = T> + Send + 'static) -> Gradual<T> {
    Gradual::new(Box::pin(work))
}

async fn star_map(stars: &[Star]) -> Set {
    vec![("star_cells", textures::star_cells(stars).await), ("star_list", textures::star_list(stars))]
}

/// Starts to make them and the built-in world's atmosphere. What no sky can be shown without comes first.
pub fn prepare() {
    if has_display() {
        background::run(|| {
            built_in_world().rules.planet.atmosphere.iter().all(|air| air.gradual_table().step().is_some())
                && NOISE.step().is_some()
                && [&CLOUDS, &MOON, &STARS, &MILKY_WAY].iter().all(|set| set.step().is_some())
        });
    }
}

/// A material's textures. They are given to it through the server, so that no save or copy of it holds them.
pub struct SkyTextures(Arc<Lock<Bindings>>);

impl SkyTextures {
    pub fn new(material: &Gd<ShaderMaterial>, frame_data: Gd<ImageTexture>) -> Self {
        let mut bindings = Bindings { material: material.clone(), textures: BTreeMap::new(), awaited: Vec::new() };
        bindings.bind("frame_data", frame_data.upcast());
        Self(Arc::new(Lock::new(bindings)))
    }

    pub fn show(&self, world: &World, catalogue: Option<&[Star]>) {
        let mut bindings = self.0.lock();
        bindings.bind_world(world, catalogue);
        // A director that the game advances by hand may not be called again for a long time.
        if !bindings.awaited.is_empty() {
            frame_tasks::add(bindings.material.instance_id(), self.0.clone());
        }
    }
}

impl Drop for SkyTextures {
    fn drop(&mut self) {
        frame_tasks::remove(self.0.lock().material.instance_id());
    }
}

struct Bindings {
    material: Gd<ShaderMaterial>,
    textures: BTreeMap<&'static str, Gd<godot::classes::Texture>>,
    /// Without threads, the sky is drawn without these until they are made.
    awaited: Vec<&'static Gradual<Set>>,
}

impl FrameTask for Bindings {
    fn run(&mut self) {
        // One in each frame, from the clouds back, as a browser is slow to take a texture.
        if let Some(index) = self.awaited.iter().rposition(|set| set.get().is_some()) {
            let set = self.awaited.remove(index);
            self.bind_set(set.finish());
        }
        if self.awaited.is_empty() {
            frame_tasks::remove(self.material.instance_id());
        }
    }
}

impl Bindings {
    fn bind(&mut self, uniform: &'static str, texture: Gd<godot::classes::Texture>) {
        RenderingServer::singleton().material_set_param(
            self.material.get_rid(),
            uniform,
            &texture.get_rid().to_variant(),
        );
        self.textures.insert(uniform, texture);
    }

    fn bind_world(&mut self, world: &World, catalogue: Option<&[Star]>) {
        // The reverse of the order in which `prepare` makes them, so that two threads share the work.
        self.awaited.clear();
        if world.look.backdrop.star_brightness > 0.0 {
            self.awaited.push(&MILKY_WAY);
            match catalogue {
                Some(stars) => self.bind_set(&complete(star_map(stars))),
                None => self.awaited.push(&STARS),
            }
        }
        self.awaited.push(&MOON);
        if world.look.drifts() {
            self.awaited.push(&CLOUDS);
        }
        if background::has_threads() {
            std::mem::take(&mut self.awaited).iter().for_each(|set| self.bind_set(set.finish()));
        }

        if let Some(atmosphere) = world.rules.planet.atmosphere.as_ref().filter(|_| !world.look.is_authored()) {
            self.bind_atmosphere(atmosphere);
        }
    }

    fn bind_set(&mut self, set: &Set) {
        for (uniform, texture) in set {
            let mut image = image(texture);
            if *uniform == "moon_surface" {
                image.generate_mipmaps();
            }
            self.bind(uniform, ImageTexture::create_from_image(&image).expect("the image is not empty").upcast());
        }
    }

    fn bind_atmosphere(&mut self, atmosphere: &Atmosphere) {
        let slices: Array<Gd<Image>> =
            textures::atmosphere_slices(atmosphere.table()).map(|slice| image(&slice)).collect();
        let [width, height, depth] = SkyTable::SIZE.map(|size| size as i32);
        let mut table = ImageTexture3D::new_gd();
        table.create(image::Format::RGBAH, width, height, depth, false, &slices);
        self.bind("atmosphere", table.upcast());
        let size = Vector3i::new(width, height, depth).to_vector3();
        self.material.set_shader_parameter("atmosphere_size", &size.to_variant());
        self.material.set_shader_parameter("mie_anisotropy", &vector3(atmosphere.air.mie_anisotropy).to_variant());
    }
}

pub fn surface_noise() -> Option<Gd<ImageTexture>> {
    let mut image = image(NOISE.finish());
    image.generate_mipmaps();
    ImageTexture::create_from_image(&image)
}

/// The format and the width of an image that is this many groups of four floats wide. See `floats.gdshaderinc`.
pub fn float_layout(groups: usize) -> (image::Format, usize) {
    if is_compatibility() { (image::Format::RGBA8, groups * 4) } else { (image::Format::RGBAF, groups) }
}

fn image(texture: &Texture) -> Gd<Image> {
    let (format, width) = match texture.format {
        Format::Rg8 => (image::Format::RG8, texture.width),
        Format::Rgba8 => (image::Format::RGBA8, texture.width),
        Format::RgbaHalf => (image::Format::RGBAH, texture.width),
        Format::RgbaFloat => float_layout(texture.width),
    };
    let bytes = PackedByteArray::from(texture.bytes.as_slice());
    Image::create_from_data(width as i32, texture.height as i32, false, format, &bytes).expect("the bytes fit the size")
}
