//! Every value that a frame sends to the sky shader, and every constant that Rust and the shaders share.
//!
//! A row `name: Type = value;` becomes `frame_name()` in the shader. Its type is `f32`, `Vec2`, `Vec3`, `Vec4`, `bool`,
//! or `u8` for a count under 16. Rows are packed in order, so put one next to those that are read with it: a shader
//! fetches a texel once, however many of its rows it reads. After a change, rewrite the includes:
//!
//! ```sh
//! cargo run --package sky-core --example write_shader_includes
//! ```

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles, Vec4};

use super::layout::Literal::{Float, Int, Vector};
use super::layout::{Block, Constant, Cursor, Row, Value, block, constants};
use super::{globals, textures};
use crate::base::color::luminance;
use crate::view::frame::{self, Frame, Glow, MAX_DRAWN_MOONS, MoonDisc, Sky};
use crate::world::look::MAX_KINDS;

block! {
    const DRIFT = 1, from 0;
    fn write_drift(sky: &Sky, tiles: DVec2);

    /// How far the clouds have drifted along the prevailing wind and to the right of it, in units of four tiles of
    /// their texture. It wraps at 1, so a layer that moves at a whole multiple of it has no jump.
    drift: Vec2 = (tiles / 4.0).fract().as_vec2();
    /// The x and z of the direction in which the prevailing wind blows.
    downwind: Vec2 = sky.clouds.downwind.xz();
}

block! {
    const SKY = 1, from DRIFT.end();
    fn write_sky(frame: &Frame, sky: &Sky);

    /// The fog's colour, already graded.
    fog_color: Vec3 = frame.fog.color;
    /// The sine of the elevation up to which the fog hides most of the sky.
    haze: f32 = sky.haze;
    /// A tint to add at a colour's luminance, and the share of the colour to keep.
    grade: Vec4 = sky.grade.tint.extend(sky.grade.keep);

    /// Whether the sun lights the air.
    has_sun_glow: bool = sky.glows[SUN_GLOW].is_some();
    /// Whether a moon lights the air.
    has_moon_glow: bool = sky.glows[MOON_GLOW].is_some();
    /// Whether the gradient from horizon to zenith has any light.
    has_gradient: bool = sky.zenith + sky.horizon != Vec3::ZERO;
    /// Whether stars show.
    has_stars: bool = sky.stars.brightness > 0.0;
    /// Whether an aurora shows.
    has_aurora: bool = sky.aurora.is_some();
    /// Whether a rainbow shows.
    has_rainbow: bool = sky.rainbow > 0.0;
    /// Whether lightning lights the clouds.
    has_flash: bool = sky.flash.brightness > 0.0;
    /// How many moons are drawn.
    moon_count: u8 = sky.moons.len() as u8;
    /// The share of the sky under cumulus.
    cumulus_cover: f32 = sky.clouds.cover;
    /// The share of the sky under cirrus.
    cirrus_cover: f32 = sky.clouds.cirrus;
    /// How far the clouds have closed into a deck, from 0 to 1.
    veil: f32 = sky.clouds.veil;

    /// Toward the sun.
    sun_direction: Vec3 = sky.sun.direction;
    /// The sun's radius as drawn, in radians.
    sun_radius: f32 = sky.sun.radius;
    /// The colour at the middle of the sun's disc.
    sun_color: Vec3 = sky.sun_color;
    /// The brightness of the ring around an eclipsed sun.
    corona: f32 = sky.corona;

    /// The gradient's colour overhead.
    zenith: Vec3 = sky.zenith;
    /// The gradient's colour at the horizon.
    horizon: Vec3 = sky.horizon;

    /// The scene's X axis in galactic coordinates.
    galactic_x: Vec3 = sky.stars.to_galactic.x_axis;
    /// Stars fade out as they near this magnitude.
    magnitude_limit: f32 = sky.stars.magnitude_limit;
    /// The scene's Y axis in galactic coordinates.
    galactic_y: Vec3 = sky.stars.to_galactic.y_axis;
    /// Multiplies the light of the stars and the Milky Way.
    star_brightness: f32 = sky.stars.brightness;
    /// The scene's Z axis in galactic coordinates.
    galactic_z: Vec3 = sky.stars.to_galactic.z_axis;
    /// Multiplies the light of the Milky Way.
    milky_way: f32 = sky.stars.milky_way;

    /// Toward the sun or moon that lights the clouds.
    cloud_light_direction: Vec3 = sky.clouds.lit_from;
    /// How dark the clouds' undersides are, from 0 to 1.
    cloud_darkness: f32 = sky.clouds.darkness;
    /// The direct light on cumulus.
    cloud_lit: Vec3 = sky.clouds.lit;
    /// The rainbow's brightness.
    rainbow: f32 = sky.rainbow;
    /// The colour of cumulus in shade.
    cloud_shade: Vec3 = sky.clouds.shade;
    /// The colour of cirrus.
    cirrus_color: Vec3 = sky.clouds.cirrus_color;

    /// Toward where a bolt leaves the cloud.
    flash_direction: Vec3 = sky.flash.direction;
    /// The brightness of its flash, from 0 to 1.
    flash_brightness: f32 = sky.flash.brightness;

    /// The colour of an aurora's lower edge.
    aurora_low_color: Vec3 = sky.aurora.map_or(Vec3::ZERO, |aurora| aurora.colors[0]);
    /// The x of the direction in which it hangs.
    aurora_x: f32 = sky.aurora.map_or(0.0, |aurora| aurora.toward.x);
    /// The colour of its top.
    aurora_high_color: Vec3 = sky.aurora.map_or(Vec3::ZERO, |aurora| aurora.colors[1]);
    /// The z of the direction in which it hangs.
    aurora_z: f32 = sky.aurora.map_or(0.0, |aurora| aurora.toward.z);
}

block! {
    const GLOWS = 2, from SKY.end();
    fn write_glow(glow: &Glow);

    /// Toward the source that lights the air. The index is SKY_SUN_GLOW or SKY_MOON_GLOW.
    glow_direction: Vec3 = glow.direction;
    /// The depth in the atmosphere's table for that source's height, from 0 to 1.
    glow_slice: f32 = glow.slice;
    /// Multiplies the table's texels.
    glow_gain: Vec3 = glow.gain * glow.mean;
    /// The colour of the haze's forward scattering.
    glow_lobe: Vec3 = glow.lobe;
}

block! {
    const MOONS = MAX_DRAWN_MOONS, from GLOWS.end();
    fn write_moon(moon: &MoonDisc);

    /// Toward a moon.
    moon_direction: Vec3 = moon.disc.direction;
    /// Its radius as drawn, in radians.
    moon_radius: f32 = moon.disc.radius;
    /// Toward the sun that lights it.
    moon_lit_from: Vec3 = moon.lit_from;
    /// The brightness of its night side, as a share of its colour.
    moon_earthshine: f32 = moon.earthshine;
    /// Toward its north pole.
    moon_north: Vec3 = moon.north;
    /// Shifts its surface texture, so that moons differ.
    moon_variant: f32 = moon.variant;
    /// The colour of its brightest highlands when it is full.
    moon_color: Vec3 = moon.color;
}

constants! {
    /// The index of the sun's glow.
    SKY_SUN_GLOW = Int(SUN_GLOW);
    /// The index of the brightest moon's glow.
    SKY_MOON_GLOW = Int(MOON_GLOW);
    /// The luminance of each linear primary.
    SKY_LUMINANCE = Vector(Vec3::from_array(Vec3::AXES.map(luminance)));
    /// How far the shoulder eases a colour's channels together rather than each alone.
    SKY_SHOULDER_HUE_SHARE = Float(frame::SHOULDER_HUE_SHARE);

    /// The width of the cloud textures.
    SKY_CLOUD_TILE_KM = Float((CLOUD_TILE_METRES / 1000.0) as f32);
    /// The height of the bottom of the cumulus.
    SKY_CUMULUS_BASE_KM = Float(frame::CUMULUS_BASE_KM);
    /// From the bottom of the cumulus to its top.
    SKY_CUMULUS_THICKNESS_KM = Float(frame::CUMULUS_THICKNESS_KM);
    /// The height of the cirrus.
    SKY_CIRRUS_KM = Float(frame::CIRRUS_KM);
    /// A closed deck's brightness over that of a cloud in shade.
    SKY_DECK_GAIN = Float(frame::DECK_GAIN);

    /// The cells along each side of the star map.
    SKY_STAR_CELLS = Int(textures::STAR_CELLS);
    /// How far from a star it may be drawn, in radians.
    SKY_STAR_REACH = Float(textures::STAR_REACH_RAD);
    /// The star list counts magnitudes in steps of this.
    SKY_MAGNITUDE_STEP = Float(1.0 / textures::STEPS_IN_A_MAGNITUDE);
    /// The sine of the galactic latitude at the top and the bottom of the Milky Way's texture.
    SKY_MILKY_WAY_REACH = Float(textures::MILKY_WAY_REACH);

    /// The width of the pattern of cloud shadows, in metres.
    SKY_SHADOW_TILE = Float(globals::SHADOW_TILE_METRES as f32);
    /// `sky_fog.x` is the fog's density times this.
    SKY_FOG_DENSITY_SCALE = Float(globals::FOG_DENSITY_SCALE);
    /// `sky_motion.x` wraps at this many real seconds.
    SKY_CLOCK_WRAP = Float(CLOCK_WRAP_SECONDS);
    /// The range of heights in a shelter map, in metres, unless its width is more.
    SKY_SHELTER_DEPTH = Float(SHELTER_DEPTH_METRES);
    /// The most moving roofs and interiors that shelter at once.
    SKY_MOVING_ROOFS = Int(MOVING_ROOFS);
    /// The most particle kinds that a world may have.
    SKY_PARTICLE_KINDS = Int(MAX_KINDS);
    /// The most lanterns that light the particles.
    SKY_PARTICLE_LAMPS = Int(PARTICLE_LAMPS);

    /// A telegraph's shape: a circle.
    SKY_TELEGRAPH_CIRCLE = Int(TelegraphShape::Circle as usize);
    /// A telegraph's shape: a cone.
    SKY_TELEGRAPH_CONE = Int(TelegraphShape::Cone as usize);
    /// A telegraph's shape: a line.
    SKY_TELEGRAPH_LINE = Int(TelegraphShape::Line as usize);
}

pub(super) const BLOCKS: [Block; 4] = [DRIFT, SKY, GLOWS, MOONS];
/// The width of the frame texture, which is one row of RGBA floats.
pub const TEXELS: usize = MOONS.end();

/// The real seconds after which the shaders' clock starts again from 0.
pub const CLOCK_WRAP_SECONDS: f32 = 100.0;
/// The range of heights in a shelter map, unless its width is more.
pub const SHELTER_DEPTH_METRES: f32 = 300.0;
/// The most moving roofs and interiors that shelter at once.
pub const MOVING_ROOFS: usize = 4;
/// The most lanterns that light the particles.
pub const PARTICLE_LAMPS: usize = 4;
const CLOUD_TILE_METRES: f64 = 24_000.0;
const SUN_GLOW: usize = 0;
const MOON_GLOW: usize = 1;

/// The values of the telegraph shader's `shape`. Scenes store them, so they must not change.
#[derive(Clone, Copy, Debug)]
pub enum TelegraphShape {
    /// Around its origin.
    Circle = 0,
    /// A sector that opens along -Z.
    Cone = 1,
    /// A strip along -Z.
    Line = 2,
}

impl Frame {
    /// Writes all but the clouds' drift. A glow or a moon that is absent keeps its old texels, which go unread.
    pub fn write_texels(&self, texels: &mut [Vec4; TEXELS]) {
        write_sky(texels, 0, self, &self.sky);
        for (index, glow) in self.sky.glows.iter().enumerate() {
            if let Some(glow) = glow {
                write_glow(texels, index, glow);
            }
        }
        for (index, moon) in self.sky.moons.iter().enumerate() {
            write_moon(texels, index, moon);
        }
    }

    /// Writes where the clouds are after drifting `metres` along the prevailing wind and across it. It wraps here, while it still has all its digits.
    pub fn write_drift_texels(&self, texels: &mut [Vec4; TEXELS], metres: DVec2) {
        write_drift(texels, 0, &self.sky, metres / CLOUD_TILE_METRES);
    }
}
