//! The measurement behind the review matrix.

use godot::classes::Image;
use godot::classes::image::Format;
use godot::prelude::*;
use sky_core::view::readability::{Outline, Picture};

/// Measures how well something stands out in rendered frames, as a WCAG contrast ratio.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct SkyContrast {
    outline: Outline,
}

#[godot_api]
impl SkyContrast {
    /// Finds a thing's outline from two pictures that differ only by it.
    #[func]
    fn outline(with: Gd<Image>, without: Gd<Image>) -> Option<Gd<Self>> {
        if with.get_size() != without.get_size() {
            godot_error!(
                "SkyContrast.outline: the pictures are {} and {}; give two of one size",
                with.get_size(),
                without.get_size()
            );
            return None;
        }
        let outline = read(&with, |with| read(&without, |without| Outline::new(with, without)));
        Some(Gd::from_object(Self { outline }))
    }

    /// The contrast with its background that `share` of the outline reaches in a picture from the same view.
    #[func]
    fn measure(&self, picture: Gd<Image>, share: f32) -> f32 {
        read(&picture, |picture| self.outline.contrast(picture, share))
    }

    /// The thing's height in pixels.
    #[func]
    fn get_height(&self) -> i64 {
        self.outline.height as i64
    }
}

fn read<T>(image: &Gd<Image>, reader: impl FnOnce(Picture) -> T) -> T {
    let mut image = image.duplicate_resource();
    image.clear_mipmaps();
    image.convert(Format::RGB8);
    reader(Picture { width: image.get_width() as usize, pixels: image.get_data().as_slice().as_chunks().0 })
}
