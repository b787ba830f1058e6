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
const COUNTED_CHANGE: f32 = 0.05;
const NORMAL: Limit = Limit { runs: 5, window_seconds: 1.0 };
const REDUCED: Limit = Limit { runs: 1, window_seconds: 2.0 };
const COLORS: usize = 7;
/// The tracks are the luminance and the redness of each colour, and then these two.
const LANTERN_TRACK: usize = 2 * COLORS;
/// It flips between 0 and 1 whenever the clouds or the shadows jump.
const JUMP_TRACK: usize = LANTERN_TRACK + 1;
const TRACKS: usize = JUMP_TRACK + 1;

/// How many runs may touch a window of real time. A run is a stretch of brightening, or of darkening.
#[derive(Clone, Copy, Debug)]
struct Limit {
    runs: usize,
    window_seconds: f64,
}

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

/// The history of one watched value.
#[derive(Clone, Copy, Debug)]
struct Track {
    /// Its value at its last change that counted, or the furthest that it has gone since.
    anchor: f32,
    /// Its value when `runs[0]` was last set.
    value_at_last_move: f32,
    /// 1 or -1, and 0 before any change.
    heading: f32,
    /// When each run last moved, latest first.
    runs: [f64; NORMAL.runs],
}

impl Track {
    fn turns_at(&self, value: f32) -> bool {
        (value - self.anchor).abs() >= COUNTED_CHANGE && (value - self.anchor) * self.heading <= 0.0
    }

    fn record_move(&mut self, value: f32, now: f64) {
        self.value_at_last_move = value;
        self.runs[0] = now;
    }

    fn follow(&mut self, value: f32, now: f64) {
        if self.turns_at(value) {
            self.heading = (value - self.anchor).signum();
            self.runs.rotate_right(1);
            self.anchor = value;
            self.record_move(value, now);
        } else if (value - self.anchor) * self.heading > 0.0 {
            self.anchor = value;
            if (value - self.value_at_last_move).abs() >= COUNTED_CHANGE {
                self.record_move(value, now);
            }
        }
    }
}

#[derive(Debug)]
pub(super) struct FlashLimiter {
    tracks: [Track; TRACKS],
    /// The latest frame, until it is committed: one that is replaced before then was never drawn.
    undrawn: Option<[f32; TRACKS]>,
    now: f64,
    limit: Limit,
}

impl FlashLimiter {
    pub fn new() -> Self {
        let track =
            Track { anchor: f32::NAN, value_at_last_move: 0.0, heading: 0.0, runs: [f64::NEG_INFINITY; NORMAL.runs] };
        Self { tracks: [track; TRACKS], undrawn: None, now: 0.0, limit: NORMAL }
    }

    pub fn advance(&mut self, real_seconds: f32, reduce_flashing: bool) {
        self.limit = if reduce_flashing { REDUCED } else { NORMAL };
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

    /// Whether the frame may be shown. `is_jump` says that its clouds or its shadows are far from where they were.
    pub fn admit(&mut self, frame: &Frame, is_jump: bool) -> bool {
        let key = frame.key.color * frame.key.energy;
        let lit = |normal: Vec3| frame.ambient + key * normal.dot(frame.key.direction).max(0.0);
        let last_jump = self.tracks[JUMP_TRACK].anchor;
        let jump = match self.undrawn {
            _ if last_jump.is_nan() => 0.0,
            _ if is_jump => 1.0 - last_jump,
            Some([.., pending]) => pending,
            None => last_jump,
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
        let mut values = [0.0; TRACKS];
        for (index, color) in colors.into_iter().enumerate() {
            values[index] = luminance(color).min(1.0);
            values[COLORS + index] = redness(color);
        }
        values[LANTERN_TRACK] = f32::from(frame.phase.has_lanterns);
        values[JUMP_TRACK] = jump;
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

    /// How many more runs it may start now.
    fn room(&self, track: &Track) -> usize {
        let Limit { runs, window_seconds } = self.limit;
        track.runs[..runs].iter().filter(|&&moved| self.now - moved > window_seconds).count()
    }
}
