//! A strike as one viewer meets it: the flash, and then the thunder.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::shared::weather::Strike;
use crate::view::frame::Flash;

const FLASH_SECONDS: f32 = 0.7;
/// A flash has two strokes, each of which brightens and darkens.
pub(super) const RUNS_IN_A_FLASH: usize = 4;
const SPEED_OF_SOUND: f32 = 343.0;
/// Thunder from further than this is not heard.
const AUDIBLE_METRES: f32 = 10_000.0;
/// Claps that would come closer together than this, in real seconds, are left out.
const BETWEEN_CLAPS: f32 = 1.2;
/// A clap that a stall has made later than this is dropped.
const LATEST_CLAP: f32 = 1.0;

#[derive(Debug, Default)]
pub(super) struct Storm {
    /// The strike that is showing, the light of its first stroke, and its age in real seconds.
    showing: Option<(Strike, Flash, f32)>,
    /// The seconds until each is heard, and its distance in metres.
    claps: ArrayVec<(f32, f32), 8>,
}

impl Storm {
    pub fn add(&mut self, strike: Strike, viewer: Vec3, may_flash: bool) {
        let offset = strike.position - viewer;
        let offset = if strike.is_called { offset } else { offset.with_y(0.0) };
        let (metres, wait) = (offset.length(), offset.length() / SPEED_OF_SOUND);
        if metres > AUDIBLE_METRES {
            return;
        }
        if self.claps.iter().all(|&(other, _)| (other - wait).abs() > BETWEEN_CLAPS) {
            self.claps.try_push((wait, metres)).ok();
        }
        if may_flash && self.showing.is_none() {
            let direction = (offset.with_y(0.0) + Vec3::Y * crate::view::bolt::height(metres)).normalize();
            self.showing = Some((strike, Flash { direction, brightness: 1.0 / (1.0 + metres / 1500.0) }, 0.0));
        }
    }

    /// Returns the distance of the thunder that is now due, if any.
    pub fn pass(&mut self, real_seconds: f32) -> Option<f32> {
        if let Some((.., age)) = &mut self.showing {
            *age += real_seconds;
        }
        self.showing.take_if(|&mut (.., age)| age > FLASH_SECONDS);
        let mut due = None;
        // One that has been heard stays for a while, to keep the next at a distance.
        self.claps.retain(|(wait, metres)| {
            let was_coming = *wait >= 0.0;
            *wait -= real_seconds;
            if was_coming && (-LATEST_CLAP..0.0).contains(wait) {
                due = Some(*metres);
            }
            *wait > -BETWEEN_CLAPS
        });
        due
    }

    pub fn stop_flashing(&mut self) {
        self.showing = None;
    }

    /// The bolt to draw, and its brightness from 0 to 1.
    pub fn bolt(&self) -> Option<(Strike, f32)> {
        let (strike, _, age) = self.showing?;
        let again = 0.14 + 0.01 * (strike.shape % 12) as f32;
        let strokes = (-age / 0.08).exp().max(if age < again { 0.0 } else { 0.8 * ((again - age) / 0.12).exp() });
        Some((strike, strokes * (1.0 - (age / FLASH_SECONDS).powi(4))))
    }

    pub fn flash(&self) -> Flash {
        let lit = self.showing.zip(self.bolt());
        lit.map_or(Flash::NONE, |((_, flash, _), (_, now))| Flash { brightness: flash.brightness * now, ..flash })
    }
}
