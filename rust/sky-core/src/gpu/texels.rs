//! A frame's sky as the row of texels that the shader reads. `frame_data.gdshaderinc` names them.

use glam::{Vec4, vec4};

use crate::view::frame::{Frame, Glow, MAX_DRAWN_MOONS};

const FIXED: usize = 24;
const PER_MOON: usize = 4;
pub const TEXELS: usize = FIXED + PER_MOON * MAX_DRAWN_MOONS;

/// The width of the cloud textures, in metres.
const CLOUD_TILE_METRES: f64 = 24_000.0;

impl Frame {
    /// All but the first texel, which is [`drift_texel`].
    pub fn write_texels(&self, texels: &mut [Vec4; TEXELS]) {
        let sky = &self.sky;
        let (clouds, stars) = (&sky.clouds, &sky.stars);
        let glow = |glow: Option<Glow>| match glow {
            Some(glow) => {
                [glow.direction.extend(glow.slice), (glow.gain * glow.mean).extend(0.0), glow.lobe.extend(0.0)]
            }
            None => [Vec4::ZERO; 3],
        };
        let ([sun_source, sun_gain, sun_lobe], [moon_source, moon_gain, moon_lobe]) =
            (glow(sky.glows[0]), glow(sky.glows[1]));
        let has_gradient = sky.zenith + sky.horizon != glam::Vec3::ZERO;
        let parts = [
            sky.glows[0].is_some(),
            sky.glows[1].is_some(),
            has_gradient,
            stars.brightness > 0.0,
            sky.aurora.is_some(),
            sky.rainbow > 0.0,
            sky.flash.brightness > 0.0,
        ];
        let parts: f32 =
            parts.into_iter().zip([1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0]).map(|(on, bit)| f32::from(on) * bit).sum();
        texels[1..FIXED].copy_from_slice(&[
            self.fog.color.extend(sky.haze),
            sky.grade.tint.extend(sky.grade.keep),
            vec4(parts + 128.0 * sky.moons.len() as f32, clouds.cover, clouds.cirrus, clouds.veil),
            sky.sun.direction.extend(sky.sun.radius),
            sky.sun_color.extend(sky.corona),
            sun_source,
            sun_gain,
            sun_lobe,
            moon_source,
            moon_gain,
            moon_lobe,
            sky.zenith.extend(0.0),
            sky.horizon.extend(0.0),
            stars.to_galactic.x_axis.extend(stars.magnitude_limit),
            stars.to_galactic.y_axis.extend(stars.brightness),
            stars.to_galactic.z_axis.extend(stars.milky_way),
            clouds.lit_from.extend(clouds.darkness),
            clouds.lit.extend(sky.rainbow),
            clouds.shade.extend(0.0),
            clouds.cirrus_color.extend(0.0),
            sky.flash.direction.extend(sky.flash.brightness),
            sky.aurora.map_or(Vec4::ZERO, |aurora| aurora.colors[0].extend(aurora.toward.x)),
            sky.aurora.map_or(Vec4::ZERO, |aurora| aurora.colors[1].extend(aurora.toward.z)),
        ]);
        for (texels, moon) in texels[FIXED..].chunks_exact_mut(PER_MOON).zip(&sky.moons) {
            texels.copy_from_slice(&[
                moon.disc.direction.extend(moon.disc.radius),
                moon.lit_from.extend(moon.earthshine),
                moon.north.extend(moon.variant),
                moon.color.extend(0.0),
            ]);
        }
    }

    /// Where the clouds are after drifting `metres`. It wraps here, while it still has all its digits.
    pub fn drift_texel(&self, metres: f64) -> Vec4 {
        let tiles = metres / CLOUD_TILE_METRES;
        // The shader's other layers move at whole multiples of a quarter of this, so they wrap with it.
        let downwind = self.sky.clouds.downwind;
        vec4(tiles.fract() as f32, (tiles / 4.0).fract() as f32, downwind.x, downwind.z)
    }
}
