//! The flash limit, which every frame must pass, whatever made it change.
//!
//! WCAG calls a pair of opposing changes of 0.1 in luminance a flash, and allows three in a second.
//! It allows as few pairs of opposing changes to or from a saturated red, whatever the luminance does.
//! This watches both in the sky, the fog and a white surface that faces each way, and refuses a frame that
//! would reverse any of them too often.
//! A steady change is never refused, however fast it is.

use glam::{Vec2, Vec3};

use crate::base::color::{Rgb, luminance};
use crate::view::frame::Frame;

/// Under WCAG's 0.1, as a scene can have more contrast than the surfaces that are watched.
const CHANGE: f32 = 0.05;
/// How many runs of brightening or darkening may touch a window of this many real seconds.
const NORMAL: (usize, f64) = (5, 1.0);
const REDUCED: (usize, f64) = (1, 2.0);
const COLORS: usize = 7;
/// The luminance and the redness of each colour, then the lanterns and the clouds.
const WATCHED: usize = 2 * COLORS + 2;

/// The red primary, in the CIE 1976 UCS chromaticity diagram.
const RED: Vec2 = Vec2::new(0.4507, 0.5229);
/// A colour that is further than this from [`RED`] has no redness.
const REDNESS_RADIUS: f32 = 0.22;

/// Rises from 0 as a colour nears pure red.
///
/// WCAG 2.2 counts a change of over 0.2 in the diagram, to or from a colour whose R / (R + G + B) is
/// 0.8 or more. Such a colour is within 0.145 of [`RED`], and the other one is then at least 0.2 from it.
/// So the change moves this by over 0.1, and can be watched like one of luminance.
fn redness(color: Rgb) -> f32 {
    if color.x <= color.y.max(color.z) {
        return 0.0;
    }
    // Black has no hue, so light that is too faint for a screen counts as grey.
    let color = color + 1e-4;
    let (x, y) = (color.dot(Vec3::new(0.4124, 0.3576, 0.1805)), luminance(color));
    let z = color.dot(Vec3::new(0.0193, 0.1192, 0.9505));
    let chromaticity = Vec2::new(4.0 * x, 9.0 * y) / (x + 15.0 * y + 3.0 * z);
    2.0 * (REDNESS_RADIUS - chromaticity.distance(RED)).max(0.0)
}

#[derive(Clone, Copy, Debug)]
struct Track {
    /// Its value at its last change that counted, or the furthest that it has gone since.
    anchor: f32,
    /// Where it was when the time of its run was last noted.
    noted: f32,
    /// 1 or -1, and 0 before any change.
    heading: f32,
    /// When each run last moved, latest first.
    runs: [f64; NORMAL.0],
}

impl Track {
    fn turns_at(&self, value: f32) -> bool {
        (value - self.anchor).abs() >= CHANGE && (value - self.anchor) * self.heading <= 0.0
    }

    fn follow(&mut self, value: f32, now: f64) {
        if self.turns_at(value) {
            self.heading = (value - self.anchor).signum();
            self.runs.rotate_right(1);
            (self.anchor, self.noted, self.runs[0]) = (value, value, now);
        } else if (value - self.anchor) * self.heading > 0.0 {
            self.anchor = value;
            if (value - self.noted).abs() >= CHANGE {
                (self.noted, self.runs[0]) = (value, now);
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct FlashLimiter {
    tracks: [Track; WATCHED],
    /// The latest frame, until it is committed: one that is replaced before then was never drawn.
    undrawn: Option<[f32; WATCHED]>,
    now: f64,
    pub is_reduced: bool,
}

impl FlashLimiter {
    pub fn new() -> Self {
        let track = Track { anchor: f32::NAN, noted: 0.0, heading: 0.0, runs: [f64::NEG_INFINITY; NORMAL.0] };
        Self { tracks: [track; WATCHED], undrawn: None, now: 0.0, is_reduced: false }
    }

    pub fn pass(&mut self, real_seconds: f32) {
        self.now += f64::from(real_seconds);
    }

    /// The latest frame that was admitted has been drawn, or is about to be.
    pub fn commit(&mut self) {
        for (track, value) in self.tracks.iter_mut().zip(self.undrawn.take().into_iter().flatten()) {
            if track.anchor.is_nan() {
                track.anchor = value;
            }
            track.follow(value, self.now);
        }
    }

    /// Whether the frame may be shown. It `is_jolt` if its clouds or its shadows are far from where they were.
    pub fn admit(&mut self, frame: &Frame, is_jolt: bool) -> bool {
        let key = frame.key.color * frame.key.energy;
        let lit = |normal: Vec3| frame.ambient + key * normal.dot(frame.key.direction).max(0.0);
        let clouds = self.tracks[WATCHED - 1].anchor;
        let clouds = match self.undrawn {
            _ if clouds.is_nan() => 0.0,
            _ if is_jolt => 1.0 - clouds,
            Some([.., pending]) => pending,
            None => clouds,
        };
        let colors: [Rgb; COLORS] = [
            lit(Vec3::Y),
            lit(Vec3::X),
            lit(Vec3::NEG_X),
            lit(Vec3::Z),
            lit(Vec3::NEG_Z),
            frame.sky.mean(),
            frame.fog.color,
        ];
        let mut values = [0.0; WATCHED];
        for (index, color) in colors.into_iter().enumerate() {
            values[index] = luminance(color).min(1.0);
            values[COLORS + index] = redness(color);
        }
        values[WATCHED - 2] = f32::from(frame.hour.has_lanterns);
        values[WATCHED - 1] = clouds;
        let admitted =
            self.tracks.iter().zip(values).all(|(track, value)| !track.turns_at(value) || self.room(track) > 0);
        if admitted {
            self.undrawn = Some(values);
        }
        admitted
    }

    /// Whether something that takes this many runs could be shown whole.
    pub fn has_room_for(&self, runs: usize) -> bool {
        self.tracks.iter().all(|track| self.room(track) >= runs)
    }

    fn room(&self, track: &Track) -> usize {
        let (most, window) = if self.is_reduced { REDUCED } else { NORMAL };
        track.runs[..most].iter().filter(|&&moved| self.now - moved > window).count()
    }
}
