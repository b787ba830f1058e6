//! The sky's radiance for every view and every height of the source.
//!
//! A slice holds one height. Its texels are divided by the slice's mean, which falls a millionfold
//! through twilight, so that they interpolate well and fit half floats. The bright lobe around the
//! source is too narrow for a table, so a texel holds its strength in `w` and the rest in `xyz`:
//!
//! ```text
//! radiance = mean * (xyz + w * lobe * mie_phase(angle to the source))
//! ```
//!
//! `atmosphere.gdshaderinc` reads the same texels by the same mapping.

use std::f32::consts::{FRAC_PI_2, PI};
use std::fmt;

use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles, Vec4};

use super::multiple::Multiple;
use super::sunlight::{SHELLS, Sunlight, shell_height, shell_share};
use super::{Air, Ray, integrate_step, rayleigh_phase};
use crate::base::color::{Rgb, luminance};
use crate::base::curve::smoothstep;
use crate::base::gradual::{complete, pause};
use crate::base::portable::Portable;

const AZIMUTHS: usize = 24;
const ELEVATIONS: usize = 32;
const SLICES: usize = 80;

/// Slices are even in `e / (|e| + SPREAD)`, for an elevation `e` in radians from `DARK_ELEVATION_RAD` to overhead.
const SPREAD: f32 = 0.3;
const DARK_ELEVATION_RAD: f32 = -0.35;
const FIRST: f32 = DARK_ELEVATION_RAD / (SPREAD - DARK_ELEVATION_RAD);
const LAST: f32 = FRAC_PI_2 / (FRAC_PI_2 + SPREAD);
/// The row that stands for the horizon's colour, about 2° up.
const HORIZON_ROW: usize = 6;
const GLARE_COSINE: f32 = 0.966;

/// The sky as a whole, under a source at one height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Daylight {
    /// Where to read the table, from 0 to 1.
    pub slice: f32,
    /// The luminance of [`Daylight::sky`], by which the texels are divided.
    pub mean: f32,
    /// The colour of the lobe around the source.
    pub lobe: Rgb,
    /// The sky's mean radiance as level ground feels it: its illuminance over π.
    pub sky: Rgb,
    /// The typical radiance around the horizon.
    pub horizon: Rgb,
    /// The most radiance at 15° or more from the source.
    pub glare: Rgb,
}

/// One atmosphere's radiance and transmittance, for every view and every height of a sun or a moon.
pub struct SkyTable {
    air: Air,
    texels: Vec<Vec4>,
    /// With `mean` as its logarithm, and the colours divided by the mean.
    slices: Vec<Daylight>,
    sunlight: Vec<Sunlight>,
}

impl fmt::Debug for SkyTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("SkyTable")
    }
}

/// What one view ray gathers: single scattering without its phase functions, and all the rest.
#[derive(Clone, Copy, Default)]
struct Gathered {
    rayleigh: Vec3A,
    mie: Vec3A,
    multiple: Vec3A,
}

impl SkyTable {
    /// Azimuths, elevations and slices.
    #[cfg(feature = "display")]
    pub const SIZE: [usize; 3] = [AZIMUTHS, ELEVATIONS, SLICES];

    /// Works the whole table out. [`Atmosphere::table`](super::Atmosphere::table) does so once and keeps it.
    pub fn new(air: &Air) -> Self {
        complete(Self::work_out(air.clone()))
    }

    pub(super) async fn work_out(air: Air) -> Self {
        let mut sunlight = Vec::with_capacity(SHELLS);
        for shell in 0..SHELLS {
            sunlight.push(Sunlight::new(&air, shell_height(&air, (shell as f32 + 0.5) / SHELLS as f32)));
            pause().await;
        }
        let multiple = Multiple::for_shells(&air, &sunlight).await;

        let sources: [Vec2; SLICES] = std::array::from_fn(|slice| Vec2::from_angle(slice_elevation(slice)));
        let mut rows = Vec::with_capacity(ELEVATIONS);
        for row in 0..ELEVATIONS {
            rows.push(gather_row(&air, &sunlight, &multiple, &sources, row));
            pause().await;
        }

        let mut table = Self { air, texels: Vec::new(), slices: Vec::new(), sunlight };
        for (slice, source) in sources.into_iter().enumerate() {
            table.add_slice(std::array::from_fn(|row| &rows[row][slice]), source);
            pause().await;
        }
        table
    }

    /// `source` is the direction to the source: its level part, then its vertical part.
    fn add_slice(&mut self, gathered: [&[Gathered; AZIMUTHS]; ELEVATIONS], source: Vec2) {
        let source_row = (row_of(source.y.max(0.0), source.x.max(0.0)) * (ELEVATIONS - 1) as f32).round() as usize;
        let lobe = gathered[source_row][0].mie + 1e-30;
        let lobe = lobe / lobe.element_sum();

        let first = self.texels.len();
        let mut glare = Vec3A::ZERO;
        let (mut sky, mut horizon) = (Vec3A::splat(1e-20), Vec3A::ZERO);
        for (row, gathered) in gathered.iter().enumerate() {
            let view = row_direction(row);
            let ring = span_around(row, ELEVATIONS, |row| row_direction(row).y.powi(2));
            for (column, light) in gathered.iter().enumerate() {
                let cos_angle = view.y * source.y + view.x * source.x * column_cosine(column);
                let mie_phase = self.air.mie_phase(cos_angle);
                let radiance = light.rayleigh * rayleigh_phase(cos_angle) + light.mie * mie_phase + light.multiple;
                let strength = light.mie.element_sum();
                self.texels.push((radiance - lobe * strength * mie_phase).extend(strength));

                let sector = span_around(column, AZIMUTHS, |column| column_cosine(column).portable_acos()) / PI;
                if cos_angle < GLARE_COSINE {
                    glare = glare.max(radiance);
                }
                sky += radiance * ring * sector;
                if row == HORIZON_ROW {
                    // The geometric mean, which the glare on the sun's side does not swamp.
                    horizon += (radiance + 1e-25).ln() * sector;
                }
            }
        }
        let mean = luminance(sky.into());
        self.texels[first..].iter_mut().for_each(|texel| *texel /= mean);
        let (sky, horizon) = ((sky / mean).into(), (horizon.exp() / mean).into());
        self.slices.push(Daylight {
            slice: 0.0,
            mean: mean.portable_ln(),
            lobe: lobe.into(),
            sky,
            horizon,
            glare: (glare / mean).into(),
        });
    }

    /// Slice after slice, each row after row.
    #[cfg(feature = "display")]
    pub fn texels(&self) -> &[Vec4] {
        &self.texels
    }

    /// The sky under a source of one lux. `up` is the sine of the source's elevation.
    pub fn daylight(&self, up: f32) -> Daylight {
        let elevation = up.clamp(-1.0, 1.0).portable_asin();
        if elevation <= DARK_ELEVATION_RAD {
            return Daylight::default();
        }
        let slice = ((elevation / (elevation.abs() + SPREAD) - FIRST) / (LAST - FIRST)).clamp(0.0, 1.0);
        let (index, t) = split(slice, SLICES);
        let (low, high) = (&self.slices[index], &self.slices[index + 1]);
        let mean = (low.mean + (high.mean - low.mean) * t).portable_exp()
            * smoothstep(DARK_ELEVATION_RAD, DARK_ELEVATION_RAD + 0.03, elevation);
        let (sky, horizon) = (low.sky.lerp(high.sky, t) * mean, low.horizon.lerp(high.horizon, t) * mean);
        Daylight {
            slice,
            mean,
            lobe: low.lobe.lerp(high.lobe, t),
            sky,
            horizon,
            glare: low.glare.lerp(high.glare, t) * mean,
        }
    }

    /// The sky's radiance along `view`, which is taken as level if it points down.
    pub fn radiance(&self, view: Vec3, source: Vec3) -> Rgb {
        let daylight = self.daylight(source.y);
        let cos_azimuth = view.xz().normalize_or_zero().dot(source.xz().normalize_or_zero());
        let (column, u) = split((0.5 - 0.5 * cos_azimuth).max(0.0).sqrt(), AZIMUTHS);
        let (row, v) = split(row_of(view.y.max(0.0), view.xz().length()), ELEVATIONS);
        let (slice, w) = split(daylight.slice, SLICES);
        let along_row = |slice: usize, row: usize| {
            let index = (slice * ELEVATIONS + row) * AZIMUTHS + column;
            self.texels[index].lerp(self.texels[index + 1], u)
        };
        let in_slice = |slice| along_row(slice, row).lerp(along_row(slice, row + 1), v);
        let texel = in_slice(slice).lerp(in_slice(slice + 1), w);
        let lobe = daylight.lobe * Vec3::from(self.air.mie_phase(view.dot(source)));
        (texel.truncate() + lobe * texel.w).max(Vec3::ZERO) * daylight.mean
    }

    /// The share of a source's light that reaches `height_km`; none once it has set there.
    pub fn transmittance(&self, height_km: f32, up: f32) -> Rgb {
        let shell = ((shell_share(&self.air, height_km) * SHELLS as f32) as usize).min(SHELLS - 1);
        self.sunlight[shell].toward(up).into()
    }
}

/// One row of every slice.
fn gather_row(
    air: &Air,
    sunlight: &[Sunlight],
    multiple: &[Multiple],
    sources: &[Vec2; SLICES],
    row: usize,
) -> Vec<[Gathered; AZIMUTHS]> {
    let height = |shell: f32| shell_height(air, shell / SHELLS as f32);
    let azimuths: [f32; AZIMUTHS] = std::array::from_fn(column_cosine);
    let mut gathered = vec![[Gathered::default(); AZIMUTHS]; SLICES];
    let ray = Ray::new(air, 0.0, row_direction(row).y);
    let mut transmittance = Vec3A::ONE;
    for (shell, (sunlight, multiple)) in sunlight.iter().zip(multiple).enumerate() {
        let [enters, middle, leaves] = [0.0, 0.5, 1.0].map(|part| ray.distance_up_to(height(shell as f32 + part)));
        let (height, [level, vertical]) = ray.point(middle);
        let medium = air.at(height);
        let length = integrate_step(&medium, leaves - enters, &mut transmittance);
        let (rayleigh, mie) = (medium.rayleigh * length, medium.mie * length);
        for (slice, source) in gathered.iter_mut().zip(sources) {
            for (sum, azimuth) in slice.iter_mut().zip(azimuths) {
                let up = source.y * vertical + source.x * azimuth * level;
                let direct = sunlight.toward(up);
                sum.rayleigh += rayleigh * direct;
                sum.mie += mie * direct;
                sum.multiple += (rayleigh + mie) * multiple.toward(up);
            }
        }
    }
    gathered
}

fn slice_elevation(slice: usize) -> f32 {
    let t = FIRST + (LAST - FIRST) * slice as f32 / (SLICES - 1) as f32;
    SPREAD * t / (1.0 - t.abs())
}

/// Columns are even in the sine of half the azimuth from the source.
fn column_cosine(column: usize) -> f32 {
    1.0 - 2.0 * (column as f32 / (AZIMUTHS - 1) as f32).powi(2)
}

/// Rows crowd toward the horizon. This is a view's place among them, from 0 to 1.
fn row_of(vertical: f32, level: f32) -> f32 {
    (vertical / (vertical + level).max(1e-9)).sqrt()
}

/// A row's level and vertical parts.
fn row_direction(row: usize) -> Vec2 {
    let vertical = (row as f32 / (ELEVATIONS - 1) as f32).powi(2);
    Vec2::new(1.0 - vertical, vertical).normalize()
}

/// The trapezoid rule's weight for one of `count` samples, which stand at `position`.
fn span_around(index: usize, count: usize, position: impl Fn(usize) -> f32) -> f32 {
    (position((index + 1).min(count - 1)) - position(index.saturating_sub(1))) / 2.0
}

/// The entry before `share` of the way through `count`, and how far it is from there to the next.
fn split(share: f32, count: usize) -> (usize, f32) {
    let place = share * (count - 1) as f32;
    let index = (place as usize).min(count - 2);
    (index, place - index as f32)
}
