//! A strike as one viewer meets it: the flash, and then the thunder.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::shared::weather::Strike;
use crate::view::frame::Flash;

const FLASH_SECONDS: f32 = 0.7;
/// A flash has two strokes, each of which brightens and darkens.
pub(super) const RUNS_IN_A_FLASH: usize = 4;
/// In metres a second.
const SPEED_OF_SOUND: f32 = 343.0;
/// Thunder from further than this is not heard.
const AUDIBLE_METRES: f32 = 10_000.0;
/// A flash from this far off is half as bright as one overhead.
const HALF_BRIGHT_METRES: f32 = 1500.0;
/// Claps that would come closer together than this are left out.
const CLAP_GAP_SECONDS: f32 = 1.2;
/// A clap that a stall has made later than this is dropped.
const LATEST_CLAP_SECONDS: f32 = 1.0;

/// Its times are real seconds.
#[derive(Debug, Default)]
pub(super) struct Storm {
    showing: Option<ShownStrike>,
    claps: ArrayVec<Clap, 8>,
}

#[derive(Clone, Copy, Debug)]
struct ShownStrike {
    strike: Strike,
    /// At the start of its first stroke.
    flash: Flash,
    age_seconds: f32,
}

impl ShownStrike {
    /// From 0 to 1: a first stroke that dies away, and a weaker one after a delay that the bolt's shape picks.
    fn brightness(&self) -> f32 {
        const FIRST_DECAY_SECONDS: f32 = 0.08;
        const SECOND_DECAY_SECONDS: f32 = 0.12;
        const SECOND_BRIGHTNESS: f32 = 0.8;
        let age = self.age_seconds;
        let second_at = 0.14 + 0.01 * (self.strike.shape % 12) as f32;
        let first = (-age / FIRST_DECAY_SECONDS).exp();
        let second =
            if age < second_at { 0.0 } else { SECOND_BRIGHTNESS * ((second_at - age) / SECOND_DECAY_SECONDS).exp() };
        first.max(second) * (1.0 - (age / FLASH_SECONDS).powi(4))
    }
}

#[derive(Debug)]
struct Clap {
    /// Negative once it has been heard.
    wait_seconds: f32,
    metres: f32,
}

impl Storm {
    pub fn add(&mut self, strike: Strike, viewer: Vec3, may_flash: bool) {
        let offset = strike.position - viewer;
        let offset = if strike.is_called { offset } else { offset.with_y(0.0) };
        let metres = offset.length();
        if metres > AUDIBLE_METRES {
            return;
        }
        let wait_seconds = metres / SPEED_OF_SOUND;
        if self.claps.iter().all(|other| (other.wait_seconds - wait_seconds).abs() > CLAP_GAP_SECONDS) {
            self.claps.try_push(Clap { wait_seconds, metres }).ok();
        }
        if may_flash && self.showing.is_none() {
            let direction = (offset.with_y(0.0) + Vec3::Y * crate::view::bolt::height(metres)).normalize();
            let flash = Flash { direction, brightness: 1.0 / (1.0 + metres / HALF_BRIGHT_METRES) };
            self.showing = Some(ShownStrike { strike, flash, age_seconds: 0.0 });
        }
    }

    /// Returns the distance in metres of the thunder that is now due, if any.
    pub fn advance(&mut self, real_seconds: f32) -> Option<f32> {
        if let Some(shown) = &mut self.showing {
            shown.age_seconds += real_seconds;
        }
        self.showing.take_if(|shown| shown.age_seconds > FLASH_SECONDS);
        let mut due = None;
        // A clap that has been heard stays in the list for a while, so that the next keeps its gap.
        self.claps.retain(|clap| {
            let was_coming = clap.wait_seconds >= 0.0;
            clap.wait_seconds -= real_seconds;
            if was_coming && (-LATEST_CLAP_SECONDS..0.0).contains(&clap.wait_seconds) {
                due = Some(clap.metres);
            }
            clap.wait_seconds > -CLAP_GAP_SECONDS
        });
        due
    }

    pub fn is_flashing(&self) -> bool {
        self.showing.is_some()
    }

    pub fn stop_flashing(&mut self) {
        self.showing = None;
    }

    /// The bolt to draw, and its brightness from 0 to 1.
    pub fn bolt(&self) -> Option<(Strike, f32)> {
        self.showing.map(|shown| (shown.strike, shown.brightness()))
    }

    pub fn flash(&self) -> Flash {
        self.showing.map_or(Flash::NONE, |shown| Flash {
            brightness: shown.flash.brightness * shown.brightness(),
            ..shown.flash
        })
    }
}
