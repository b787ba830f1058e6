//! The colours of the marks that must always be readable.

use crate::base::color::Rgb;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Telegraph {
    pub fill: Rgb,
    pub edge_light: Rgb,
    pub edge_dark: Rgb,
    pub min_contrast: f32,
}
