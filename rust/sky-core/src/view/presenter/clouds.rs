//! How far the clouds on screen have drifted. They follow the shared drift, but never so fast that they flicker.

use super::Update;
use crate::shared::conditions::Conditions;
use crate::shared::weather::{Drift, Meander};
use crate::world::World;

/// The clouds move in steps of this size, which is a tenth of a pixel at 1080p for a cloud overhead.
const STEP_METRES: f64 = 0.2;
/// In metres each real second, normally and with reduced flashing.
const FASTEST_SPEED: f64 = 1500.0;
const FASTEST_SPEED_REDUCED: f64 = 150.0;
/// Clouds that a command moves further than this have jumped, which the flash limit counts.
const JUMP_METRES: f64 = 200.0;

#[derive(Debug)]
pub(super) struct ShownDrift {
    /// `None` in a world where nothing drifts.
    shared: Option<Drift>,
    metres: f64,
    target_metres: f64,
    /// Where `metres` lies on the wind's track.
    meander: Meander,
}

impl ShownDrift {
    pub fn new(world: &World, conditions: &Conditions) -> Self {
        let shared = (world.look.drifts() || world.rules.steepest_meander > 0.0).then(|| conditions.cloud_drift());
        let metres = shared.map_or(0.0, |drift| drift.metres_at(conditions.elapsed));
        Self {
            shared,
            metres,
            target_metres: metres,
            meander: Meander::new(&world.rules, conditions.state.seed, metres),
        }
    }

    pub fn metres(&self) -> f64 {
        self.metres
    }

    pub fn meander(&self) -> Meander {
        self.meander
    }

    /// Finds where the clouds should be. Those that have fallen behind a racing clock catch up at the next command.
    pub fn find_target(&mut self, update: &Update) {
        let Some(shared) = &mut self.shared else {
            return;
        };
        if update.is_revised || update.conditions.elapsed >= shared.until {
            *shared = update.conditions.cloud_drift();
        }
        self.target_metres = shared.metres_at(update.conditions.elapsed);
        if !update.is_revised && !update.is_cut {
            let fastest = if update.view.reduce_flashing { FASTEST_SPEED_REDUCED } else { FASTEST_SPEED };
            let most = fastest * f64::from(update.real_seconds);
            self.target_metres = self.target_metres.clamp(self.metres - most, self.metres + most);
        }
    }

    pub fn would_jump(&self, update: &Update) -> bool {
        (update.is_cut || update.is_revised) && self.gap_metres() > JUMP_METRES
    }

    /// Returns whether they moved. After a command they are placed exactly, so that all players' clouds agree.
    pub fn move_to_target(&mut self, update: &Update) -> bool {
        let moves = self.gap_metres() > if update.is_revised { 0.0 } else { STEP_METRES };
        if !moves && !update.is_revised {
            return false;
        }
        self.metres = self.target_metres;
        let meander = Meander::new(update.conditions.rules, update.conditions.state.seed, self.metres);
        let has_turned = meander != self.meander;
        self.meander = meander;
        moves || has_turned
    }

    fn gap_metres(&self) -> f64 {
        (self.target_metres - self.metres).abs()
    }
}
