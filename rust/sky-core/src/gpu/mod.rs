//! Frames and textures, laid out as the addon's shaders read them.

pub mod globals;
pub mod texels;
pub mod textures;
