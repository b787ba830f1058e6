//! The flash limit, which every frame must pass, whatever made it change.
//!
//! WCAG calls a pair of opposing changes of 0.1 in luminance a flash, and allows three in a second.
//! This watches the sky and a white surface that faces each way, and refuses a frame that would turn
//! any of them round too often. A steady change is never refused, however fast it is.

use glam::Vec3;

use crate::color::luminance;
use crate::look::Frame;

/// Under WCAG's 0.1, as a scene can have more contrast than the surfaces that are watched.
const CHANGE: f32 = 0.05;
/// How many runs of brightening or darkening may touch a window of this many real seconds.
const NORMAL: (usize, f64) = (5, 1.0);
const REDUCED: (usize, f64) = (1, 2.0);
const WATCHED: usize = 9;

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
        let (key, ambient) = (luminance(frame.key.color) * frame.key.energy, luminance(frame.ambient));
        let lit = |normal: Vec3| (ambient + key * normal.dot(frame.key.direction).max(0.0)).min(1.0);
        let clouds = self.tracks[WATCHED - 1].anchor;
        let clouds = match self.undrawn {
            _ if clouds.is_nan() => 0.0,
            _ if is_jolt => 1.0 - clouds,
            Some([.., pending]) => pending,
            None => clouds,
        };
        let values = [
            lit(Vec3::Y),
            lit(Vec3::X),
            lit(Vec3::NEG_X),
            lit(Vec3::Z),
            lit(Vec3::NEG_Z),
            luminance(frame.sky.mean()).min(1.0),
            luminance(frame.fog.color).min(1.0),
            f32::from(frame.hour.has_lanterns),
            clouds,
        ];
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
