//! Godot's tonemappers, run backward.
//!
//! A frame's sky and fog are already as they should be on the screen. A tonemapper would compress them again,
//! so it is handed the light that it turns into those colours.

use glam::{Mat3, Vec2, Vec3, vec2, vec3};

use crate::base::color::Rgb;

/// The sky is never handed over brighter than this, or all of a white cloud would bloom as the sun does.
const BRIGHTEST_SKY: f32 = 3.0;
/// Where AgX's toe meets its shoulder.
const MID_GREY: f32 = 0.18;

/// A tonemapper as a curve between two matrices. Above `pivot`, each of Godot's is one quadratic over another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tonemapper {
    /// From the curve's input back to the scene's light.
    pub to_scene: Mat3,
    /// From the screen's colour back to the curve's output.
    pub from_screen: Mat3,
    /// The coefficients of the square, the first power and the constant.
    pub numerator: Vec3,
    /// In the same order.
    pub denominator: Vec3,
    /// Both sides of the quotient are counted from it. Below it lies the toe.
    pub pivot: f32,
    /// The `p` and `a` of the toe, `x^p / (x^p + a)`.
    pub toe: Vec2,
    /// The light that it shows as white.
    pub white: f32,
    /// What it shows for the brightest sky.
    pub ceiling: f32,
}

impl Tonemapper {
    fn new(numerator: Vec3, denominator: Vec3, white: f32) -> Self {
        let (to_scene, from_screen) = (Mat3::IDENTITY, Mat3::IDENTITY);
        Self { to_scene, from_screen, numerator, denominator, pivot: 0.0, toe: Vec2::ONE, white, ceiling: 1.0 }
    }

    /// Godot's `TONE_MAPPER_REINHARDT`, with the Environment's `tonemap_white`.
    pub fn reinhard(white: f32) -> Self {
        let white = white.max(1.0);
        Self::new(vec3(1.0 / (white * white), 1.0, 0.0), vec3(0.0, 1.0, 1.0), white).finished()
    }

    /// Hable's curve, as Godot has it.
    pub fn filmic(white: f32) -> Self {
        let denominator = vec3(0.88, 0.6, 0.06);
        Self::new(vec3(0.88, 0.06, 0.002) - denominator / 30.0, denominator, white.max(1.0)).finished()
    }

    /// Hill's fit of ACES, as Godot has it.
    pub fn aces(white: f32) -> Self {
        const BIAS: Vec3 = vec3(1.8 * 1.8, 1.8, 1.0);
        let inset = [[0.59719, 0.076, 0.0284], [0.35458, 0.90834, 0.13383], [0.04823, 0.01566, 0.83777]];
        let outset = [[1.60475, -0.10208, -0.00327], [-0.53108, 1.10813, -0.07276], [-0.07367, -0.00605, 1.07602]];
        let (numerator, denominator) = (vec3(1.0, 0.024_578_6, -0.000_090_537), vec3(0.983_729, 0.432_951, 0.238_081));
        Self::new(numerator * BIAS, denominator * BIAS, white.max(1.0)).between(inset, outset).finished()
    }

    /// AgX as Godot 4.6 has it, with `tonemap_agx_white` and `tonemap_agx_contrast`.
    pub fn agx(white: f32, contrast: f32) -> Self {
        let inset =
            [[0.544_815, 0.140_417, 0.088_810], [0.373_787, 0.754_138, 0.178_872], [0.081_398, 0.105_445, 0.732_318]];
        let outset = [
            [1.964_887, -0.299_313, -0.164_353],
            [-0.855_988, 1.326_398, -0.238_184],
            [-0.108_899, -0.027_085, 1.402_537],
        ];
        let (white, room) = (white.max(2.0), 1.0 - MID_GREY);
        let slope = contrast * room;
        let numerator = vec3(room / (white - MID_GREY).powi(2), slope, 0.0);
        let toe = vec2(contrast, room / MID_GREY * MID_GREY.powf(contrast));
        Self { pivot: MID_GREY, toe, ..Self::new(numerator, vec3(0.0, slope / room, 1.0), white) }
            .between(inset, outset)
            .finished()
    }

    fn between(self, inset: [[f32; 3]; 3], outset: [[f32; 3]; 3]) -> Self {
        let [to_scene, from_screen] = [inset, outset].map(|columns| Mat3::from_cols_array_2d(&columns).inverse());
        Self { to_scene, from_screen, ..self }
    }

    /// Scales the curve to reach 1 at white.
    fn finished(mut self) -> Self {
        self.numerator *= (1.0 - self.pivot) / (self.curve(self.white) - self.pivot);
        self.for_light_up_to(BRIGHTEST_SKY)
    }

    /// For a renderer whose buffer holds no more than `brightest`.
    pub fn for_light_up_to(self, brightest: f32) -> Self {
        Self { ceiling: self.curve(brightest).min(self.ceiling), ..self }
    }

    /// What it shows for a grey.
    pub fn curve(&self, light: f32) -> f32 {
        if light < self.pivot {
            let power = light.powf(self.toe.x);
            return power / (power + self.toe.y);
        }
        let powers = vec3((light - self.pivot).powi(2), light - self.pivot, 1.0);
        self.pivot + self.numerator.dot(powers) / self.denominator.dot(powers)
    }

    /// The grey that it shows as `shown`.
    pub fn uncurved(&self, shown: f32) -> f32 {
        if shown < self.pivot {
            return (shown * self.toe.y / (1.0 - shown)).powf(1.0 / self.toe.x);
        }
        let [a, b, c] = (self.numerator - self.denominator * (shown - self.pivot)).to_array();
        self.pivot - 2.0 * c / (b + (b * b - 4.0 * a * c).max(0.0).sqrt())
    }

    /// The light that it shows as `color`, or as near as it can. `tonemapper.gdshaderinc` does the same for the sky.
    pub fn light_for(&self, color: Rgb) -> Rgb {
        let within = color.clamp(Rgb::ZERO, Rgb::ONE);
        let shown = self.from_screen * (within - within * within * within * (1.0 - self.ceiling));
        (self.to_scene * shown.map(|channel| self.uncurved(channel))).max(Rgb::ZERO) + (color - within).max(Rgb::ZERO)
    }
}
