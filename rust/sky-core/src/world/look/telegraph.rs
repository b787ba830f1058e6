//! The colours of the marks that must always be readable.

use crate::base::color::Rgb;

/// The linear colours of a mark on the ground, such as the area of an attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Telegraph {
    /// Inside the mark.
    pub fill: Rgb,
    /// Its inner edge, which shows against dark ground.
    pub edge_light: Rgb,
    /// Its outer rim, which shows against light ground.
    pub edge_dark: Rgb,
    /// The WCAG contrast ratio that the review asks for, from 1 to 21.
    pub min_contrast: f32,
}
