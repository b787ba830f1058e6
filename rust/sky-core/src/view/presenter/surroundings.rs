//! Caches the phase, the ground and the season's colour, which change slowly and are costly to work out.

use super::View;
use super::per_area::PerArea;
use crate::base::color::Grade;
use crate::base::names::Index;
use crate::base::time::{Nanos, TimeOfDay};
use crate::shared::conditions::Conditions;
use crate::shared::weather::{Ground, GroundSpan, WeatherMix};
use crate::view::areas::AreaMix;
use crate::view::frame::{Flash, PhaseFlags, Surroundings, mean};
use crate::world::World;

/// Ground cover is worked out again after this share of a day.
const SEASON_STEPS_IN_A_DAY: i128 = 96;

#[derive(Debug, Default)]
pub(super) struct SurroundingsCache {
    phase: Option<CachedPhase>,
    ground_cover: Option<CachedGroundCover>,
    grounds: PerArea<GroundSpan>,
}

#[derive(Clone, Copy, Debug)]
struct CachedPhase {
    flags: PhaseFlags,
    /// The view's own time that it was found for, if the view had one.
    view_time: Option<TimeOfDay>,
    until_elapsed: Nanos,
}

#[derive(Clone, Copy, Debug)]
struct CachedGroundCover {
    grade: Grade,
    until_elapsed: Nanos,
}

impl SurroundingsCache {
    pub fn is_phase_over(&self, conditions: &Conditions) -> bool {
        self.phase.is_none_or(|cached| conditions.elapsed >= cached.until_elapsed)
    }

    pub fn get(
        &mut self,
        world: &World,
        conditions: &Conditions,
        areas: &AreaMix,
        view: &View,
        flash: Flash,
    ) -> Surroundings {
        Surroundings {
            phase: self.phase(world, conditions, view),
            ground: self.ground(conditions, areas, view),
            ground_cover: self.ground_cover(world, conditions),
            flash,
        }
    }

    fn phase(&mut self, world: &World, conditions: &Conditions, view: &View) -> PhaseFlags {
        if let Some(cached) = self.phase
            && cached.view_time == view.time()
            && conditions.elapsed < cached.until_elapsed
        {
            return cached.flags;
        }
        let (phase, until_elapsed) = conditions.phase_until();
        let phase = view.time().map_or(phase, |time| conditions.phase_at(time).0);
        let flags =
            PhaseFlags { is_night: world.rules.is_night(phase), has_lanterns: world.look.lanterns[phase.index()] };
        self.phase = Some(CachedPhase { flags, view_time: view.time(), until_elapsed });
        flags
    }

    fn ground_cover(&mut self, world: &World, conditions: &Conditions) -> Grade {
        if let Some(cached) = self.ground_cover
            && conditions.elapsed < cached.until_elapsed
        {
            return cached.grade;
        }
        let blend = conditions.season_blend();
        let seasonality = world.rules.seasonality(conditions.state.site());
        let [from, to] = [blend.from, blend.to].map(|season| {
            let cover = world.look.ground_cover[season.index()];
            if cover.is_authored { cover.grade } else { Grade::NONE.lerp(cover.grade, seasonality) }
        });
        let grade = from.lerp(to, blend.amount);
        let until_elapsed = conditions.elapsed + Nanos(conditions.day_length().0 / SEASON_STEPS_IN_A_DAY);
        self.ground_cover = Some(CachedGroundCover { grade, until_elapsed });
        grade
    }

    fn ground(&mut self, conditions: &Conditions, areas: &AreaMix, view: &View) -> Ground {
        if view.preview_weather.is_some() {
            return Ground::settled(conditions.rules, &WeatherMix::pure(view.preview_weather));
        }
        self.grounds.retain(areas);
        let grounds = areas.weights.iter().map(|&(area, weight)| {
            (self.grounds.get_or(area, || GroundSpan::new(conditions, area)).ground(conditions, area), weight)
        });
        mean(Ground::DRY, grounds, Ground::lerp)
    }
}
