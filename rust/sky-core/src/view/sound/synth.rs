//! Adds noise and tones into a stereo buffer. Whatever runs past its end wraps to its start, so it loops
//! without a seam.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fastrand::Rng;
use glam::{FloatExt, Vec2, vec2};

use crate::base::curve::smoothstep;
use crate::base::gradual::pause;

/// Of every default sound, in hertz.
pub const SAMPLE_RATE: u32 = 32_000;
const RATE: f32 = SAMPLE_RATE as f32;
const PEAK: f32 = 0.9;
/// A filter is tuned again after this many samples.
const BLOCK: usize = 64;
/// Enough for a filter to forget how it started.
const WARM_UP_BLOCKS: usize = 200;
const FRAMES_IN_A_STEP: usize = 1000 * BLOCK;

/// Stereo samples, left and then right.
#[derive(Debug)]
pub struct Sound {
    /// At [`SAMPLE_RATE`].
    pub frames: Vec<[i16; 2]>,
    /// Whether it is to be repeated, rather than played once.
    pub loops: bool,
}

/// The setting of a band-pass filter at one moment.
pub(super) struct Band {
    pub hertz: f32,
    /// About 0.5 for a broad rush, and 10 or more for a whistle.
    pub resonance: f32,
    pub gain: f32,
}

/// A state-variable filter, which stays stable as it is retuned.
#[derive(Clone, Copy, Default)]
struct Filter {
    first: Vec2,
    second: Vec2,
    gain: f32,
}

impl Filter {
    fn add_noise(&mut self, block: &mut [Vec2], band: &Band, mut random: Rng) {
        let Self { mut first, mut second, mut gain } = *self;
        let tuning = (PI * band.hertz / RATE).tan();
        let feedback = 1.0 / (1.0 + tuning * (tuning + 1.0 / band.resonance));
        let slope = (band.gain / (tuning * band.resonance).sqrt() - gain) / BLOCK as f32;
        for frame in block {
            let bits = random.u64(..);
            let white = vec2(bits as i32 as f32, (bits >> 32) as i32 as f32) / i32::MAX as f32;
            let passed = (first + (white - second) * tuning) * feedback;
            first = passed * 2.0 - first;
            second += passed * tuning * 2.0;
            gain += slope;
            *frame += passed * gain;
        }
        *self = Self { first, second, gain };
    }
}

pub(super) struct Synth {
    frames: Vec<Vec2>,
    pub seconds: f32,
    pub random: Rng,
}

impl Synth {
    pub fn new(seconds: usize, seed: u64) -> Self {
        let frames = vec![Vec2::ZERO; seconds * SAMPLE_RATE as usize];
        Self { frames, seconds: seconds as f32, random: Rng::with_seed(seed) }
    }

    /// Evenly spread in its logarithm, as pitch and loudness are heard.
    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least * (most / least).powf(self.random.f32())
    }

    pub fn any_time(&mut self) -> f32 {
        self.random.f32() * self.seconds
    }

    /// A curve from 0 to 1 through this many random knots, as a function of seconds.
    pub fn wander(&mut self, knots: usize) -> impl Fn(f32) -> f32 + use<> {
        let (values, rate): (Vec<f32>, _) =
            ((0..knots).map(|_| self.random.f32()).collect(), knots as f32 / self.seconds);
        move |time| {
            let (knot, part) = ((time * rate) as usize, (time * rate).fract());
            values[knot % knots].lerp(values[(knot + 1) % knots], smoothstep(0.0, 1.0, part))
        }
    }

    /// Adds filtered noise, which differs between the ears.
    pub async fn noise(&mut self, band_at: impl Fn(f32) -> Band) {
        let seed = self.random.u64(..);
        let mut filter = Filter::default();
        let mut add_block = |block: usize, frames: &mut [Vec2]| {
            let random = Rng::with_seed(seed ^ (block as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15));
            filter.add_noise(frames, &band_at((block * BLOCK) as f32 / RATE), random);
        };
        // The end is run through first, unheard, so that the filter starts as it will finish.
        let blocks = self.frames.len() / BLOCK;
        (blocks - WARM_UP_BLOCKS..blocks).for_each(|block| add_block(block, &mut [Vec2::ZERO; BLOCK]));
        for (block, frames) in self.frames.chunks_exact_mut(BLOCK).enumerate() {
            add_block(block, frames);
            if (block * BLOCK).is_multiple_of(FRAMES_IN_A_STEP) {
                pause().await;
            }
        }
    }

    /// Adds a tone whose pitch and gain are given for each share of its length. `pan` is from 0 to 1.
    pub fn tone(&mut self, at: f32, seconds: f32, pan: f32, pitch_and_gain: impl Fn(f32) -> (f32, f32)) {
        let (start, count) = ((at * RATE) as usize, (seconds * RATE) as usize);
        let (ears, length) = (Vec2::from_angle(pan * FRAC_PI_2), self.frames.len());
        let mut phase = 0.0;
        for step in 0..count {
            let (hertz, gain) = pitch_and_gain(step as f32 / count as f32);
            phase = (phase + hertz / RATE).fract();
            self.frames[(start + step) % length] += ears * (phase * TAU).sin() * gain;
        }
    }

    /// Adds the ring of something struck, somewhere between the ears.
    pub fn tap(&mut self, at: f32, hertz: f32, seconds: f32, gain: f32) {
        let (ears, length) = (Vec2::from_angle(self.random.f32() * FRAC_PI_2), self.frames.len());
        let turn = Vec2::from_angle(TAU * hertz / RATE) * (-5.0 / (seconds * RATE)).exp();
        let mut ring = Vec2::X * gain;
        for step in 0..(seconds * RATE) as usize {
            self.frames[((at * RATE) as usize + step) % length] += ears * ring.y;
            ring = turn.rotate(ring);
        }
    }

    /// Adds the sound so far again, later, fainter and from the other side, as trees and hills would.
    pub async fn echo(&mut self, gain: f32) {
        for seconds in [0.043, 0.097, 0.173, 0.281] {
            let mut earlier = self.frames.clone();
            earlier.rotate_right((seconds * RATE) as usize);
            pause().await;
            self.frames.iter_mut().zip(earlier).for_each(|(frame, echo)| *frame += vec2(echo.y, echo.x) * gain);
            pause().await;
        }
    }

    /// `drive` above 1 rounds off the peaks, which makes the rest louder.
    pub async fn finish(self, drive: f32, loops: bool) -> Sound {
        let peak = self.frames.iter().map(|frame| frame.abs().max_element()).fold(1e-9, f32::max);
        let rounded = |level: f32| level * drive / (1.0 + (drive * drive - 1.0) * level * level).sqrt();
        let sample = |value: f32| (rounded(value / peak) * PEAK * f32::from(i16::MAX)) as i16;
        let mut frames = Vec::with_capacity(self.frames.len());
        for part in self.frames.chunks(FRAMES_IN_A_STEP) {
            pause().await;
            frames.extend(part.iter().map(|frame| frame.to_array().map(sample)));
        }
        Sound { frames, loops }
    }
}
