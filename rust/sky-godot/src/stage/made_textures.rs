//! The textures that the addon makes for itself. What is the same for every world is made once, and all skies share it.

use std::sync::{Arc, LazyLock};

use godot::classes::{Image, ImageTexture, ImageTexture3D, image};
use godot::prelude::*;
use sky_core::base::gradual::Gradual;
use sky_core::gpu::textures::{self, Format, Texture};
use sky_core::model::atmosphere::{Air, Atmosphere, SkyTable};
use sky_core::model::stars::{self, Star};

use crate::engine::globals::NOISE as NOISE_UNIFORM;
use crate::engine::lock::Lock;
use crate::engine::shipped::built_in_world;
use crate::engine::{background, has_display, is_compatibility};

/// Each with the name of its uniform.
type Named<T> = Vec<(&'static str, T)>;
pub type EngineTexture = Gd<godot::classes::Texture>;

/// Textures that make sense only together.
pub struct Set {
    texels: Gradual<Named<Texture>>,
    uploaded: Lock<Option<Named<EngineTexture>>>,
}

pub static CLOUDS: LazyLock<Arc<Set>> = LazyLock::new(|| {
    Set::new(async {
        vec![("cloud_shapes", textures::cloud_shapes().await), ("cloud_billows", textures::cloud_billows().await)]
    })
});
pub static MOON: LazyLock<Arc<Set>> =
    LazyLock::new(|| Set::new(async { vec![("moon_surface", textures::moon_surface().await)] }));
pub static STARS: LazyLock<Arc<Set>> = LazyLock::new(|| Set::new(async { star_map(&stars::generate()).await }));
pub static MILKY_WAY: LazyLock<Arc<Set>> =
    LazyLock::new(|| Set::new(async { vec![("milky_way", textures::milky_way().await)] }));
pub static NOISE: LazyLock<Arc<Set>> =
    LazyLock::new(|| Set::new(async { vec![(NOISE_UNIFORM, textures::surface_noise().await)] }));

/// In the order in which they are made.
static SHARED: [&LazyLock<Arc<Set>>; 5] = [&NOISE, &CLOUDS, &MOON, &STARS, &MILKY_WAY];
static LAST_ATMOSPHERE: Lock<Option<(Air, EngineTexture)>> = Lock::new(None);

impl Set {
    fn new(work: impl Future<Output = Named<Texture>> + Send + 'static) -> Arc<Self> {
        Arc::new(Self { texels: Gradual::new(Box::pin(work)), uploaded: Lock::new(None) })
    }

    /// Starts to make the map of a game's own stars.
    pub fn of_stars(catalogue: Arc<[Star]>) -> Arc<Self> {
        let set = Self::new(async move { star_map(&catalogue).await });
        set.clone().make_in_background();
        set
    }

    /// Without threads that is on the main thread, which then also gives them to the engine.
    fn make_in_background(self: Arc<Self>) {
        background::run(move || {
            let is_made = self.texels.step().is_some();
            if is_made && !background::has_threads() {
                self.finish();
            }
            is_made
        });
    }

    pub fn is_ready(&self) -> bool {
        self.uploaded.lock().is_some()
    }

    /// Does what is left of the work now.
    pub fn finish(&self) -> Named<EngineTexture> {
        let upload = |(uniform, texture): &(&'static str, Texture)| {
            let mut image = image(texture);
            if ["moon_surface", NOISE_UNIFORM].contains(uniform) {
                image.generate_mipmaps();
            }
            (*uniform, ImageTexture::create_from_image(&image).expect("the image is not empty").upcast())
        };
        self.uploaded.lock().get_or_insert_with(|| self.texels.finish().iter().map(upload).collect()).clone()
    }
}

async fn star_map(stars: &[Star]) -> Named<Texture> {
    vec![("star_cells", textures::star_cells(stars).await), ("star_list", textures::star_list(stars))]
}

/// The last one is kept, for the next level or the next edit of the world.
pub fn atmosphere(atmosphere: &Atmosphere) -> EngineTexture {
    let upload = || {
        let slices: Array<Gd<Image>> =
            textures::atmosphere_slices(atmosphere.table()).map(|slice| image(&slice)).collect();
        let [width, height, depth] = SkyTable::SIZE.map(|size| size as i32);
        let mut table = ImageTexture3D::new_gd();
        table.create(image::Format::RGBAH, width, height, depth, false, &slices);
        (atmosphere.air.clone(), table.upcast())
    };
    let mut last = LAST_ATMOSPHERE.lock();
    last.take_if(|(air, _)| *air != atmosphere.air);
    last.get_or_insert_with(upload).1.clone()
}

/// Call it as the game loads.
pub fn prepare() {
    if !has_display() {
        return;
    }
    let world = built_in_world();
    if background::has_threads() {
        background::run(move || {
            world.rules.planet.atmosphere.iter().all(|air| air.gradual_table().step().is_some())
                && SHARED.iter().all(|set| set.texels.step().is_some())
        });
    } else {
        // No sky can be shown without these two, and a wait is less noticed before the first frame than in play.
        world.rules.planet.atmosphere.iter().for_each(|air| _ = atmosphere(air));
        NOISE.finish();
        SHARED.iter().for_each(|set| Arc::clone(set).make_in_background());
    }
}

/// A static outlives the engine, and its textures may not.
pub fn forget() {
    SHARED.iter().for_each(|set| *set.uploaded.lock() = None);
    *LAST_ATMOSPHERE.lock() = None;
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
