//! When to refilter the sky for reflections, which costs far more than drawing it.

use crate::color::Rgb;
use crate::look::Frame;

/// The engine spreads a refresh over several frames; this leaves it idle most of the time.
const LEAST_SECONDS_APART: f32 = 0.5;
/// A change of colour that shows in a reflection, as a share of its brightest channel.
const VISIBLE_CHANGE: f32 = 0.03;
/// About one texel of the radiance map, in radians.
const VISIBLE_TURN: f32 = 0.02;

#[derive(Debug)]
pub(super) struct Radiance {
    filtered: Frame,
    outdated: bool,
    seconds_since: f32,
}

impl Radiance {
    pub fn new(frame: &Frame) -> Self {
        Self { filtered: *frame, outdated: false, seconds_since: LEAST_SECONDS_APART }
    }

    /// Whether to refresh now.
    pub fn update(&mut self, frame: &Frame, changed: bool, cut: bool, real_seconds: f32) -> bool {
        self.seconds_since += real_seconds;
        if changed {
            let old = &self.filtered;
            self.outdated = differs(old.sky.color, frame.sky.color)
                || differs(old.fog.color, frame.fog.color)
                || differs(old.sky.disc, frame.sky.disc)
                || old.key.direction.distance(frame.key.direction) > VISIBLE_TURN;
        }
        let refresh = self.outdated && (cut || self.seconds_since >= LEAST_SECONDS_APART);
        if refresh {
            *self = Self { seconds_since: 0.0, ..Self::new(frame) };
        }
        refresh
    }
}

fn differs(old: Rgb, new: Rgb) -> bool {
    (new - old).abs().max_element() > VISIBLE_CHANGE * old.max(new).max_element().max(0.01)
}
