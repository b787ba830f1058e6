//! What is drawn behind the weather.

use glam::Vec3;

use crate::base::color::Rgb;

/// How the things behind the weather are drawn.
#[derive(Clone, Copy, Debug)]
pub struct Backdrop {
    /// At their true half degree, a sun and a moon would be a few pixels wide.
    pub disc_scale: f32,
    /// Multiplies the stars' light. 0 draws none.
    pub star_brightness: f32,
    /// Multiplies the Milky Way's light.
    pub milky_way: f32,
}

/// Curtains of light that show on dark nights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aurora {
    /// Of a curtain's lower edge and of its top, times its brightness.
    pub colors: [Rgb; 2],
    /// The level direction in which it hangs.
    pub toward: Vec3,
}
