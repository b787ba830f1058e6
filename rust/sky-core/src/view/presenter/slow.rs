//! What changes seldom or slowly and is dear to work out, kept until it is due again.

use super::View;
use super::per_area::PerArea;
use crate::base::color::Grade;
use crate::base::names::Index;
use crate::base::time::{Nanos, TimeOfDay};
use crate::shared::conditions::Conditions;
use crate::shared::weather::{Ground, GroundSpan, WeatherMix};
use crate::view::areas::AreaMix;
use crate::view::frame::{Flash, Hour, Surroundings, mean};
use crate::world::World;

/// Ground cover is worked out again after this share of a day.
const SEASON_STEPS_IN_A_DAY: i128 = 96;

#[derive(Debug, Default)]
pub(super) struct Slow {
    /// With the shown time that it was for, and the elapsed time until which it holds.
    hour: Option<(Hour, Option<TimeOfDay>, Nanos)>,
    ground_cover: Option<(Grade, Nanos)>,
    grounds: PerArea<GroundSpan>,
}

impl Slow {
    pub fn is_hour_over(&self, conditions: &Conditions) -> bool {
        self.hour.is_none_or(|(.., until)| conditions.elapsed >= until)
    }

    pub fn surroundings(
        &mut self,
        world: &World,
        conditions: &Conditions,
        areas: &AreaMix,
        view: &View,
        flash: Flash,
    ) -> Surroundings {
        Surroundings {
            hour: self.hour(world, conditions, view),
            ground: self.ground(conditions, areas, view),
            ground_cover: self.ground_cover(world, conditions),
            flash,
        }
    }

    fn hour(&mut self, world: &World, conditions: &Conditions, view: &View) -> Hour {
        match self.hour {
            Some((hour, time, _)) if time == view.time() && !self.is_hour_over(conditions) => hour,
            _ => {
                let (phase, until) = conditions.phase_until();
                let phase = view.time().map_or(phase, |time| conditions.phase_at(time).0);
                let hour =
                    Hour { is_night: world.rules.is_night(phase), has_lanterns: world.look.lanterns[phase.index()] };
                self.hour.insert((hour, view.time(), until)).0
            }
        }
    }

    fn ground_cover(&mut self, world: &World, conditions: &Conditions) -> Grade {
        self.ground_cover.take_if(|&mut (_, until)| conditions.elapsed >= until);
        let work_out = || {
            let blend = conditions.season_blend();
            let [from, to] = [blend.from, blend.to].map(|season| world.look.ground_cover[season.index()]);
            (from.lerp(to, blend.amount), conditions.elapsed + Nanos(conditions.day_length().0 / SEASON_STEPS_IN_A_DAY))
        };
        self.ground_cover.get_or_insert_with(work_out).0
    }

    fn ground(&mut self, conditions: &Conditions, areas: &AreaMix, view: &View) -> Ground {
        if view.preview_weather.is_some() {
            return Ground::settled(conditions.rules, &WeatherMix::pure(view.preview_weather));
        }
        self.grounds.keep(areas);
        let grounds = areas.weights.iter().map(|&(area, weight)| {
            (self.grounds.get_or(area, || GroundSpan::new(conditions, area)).ground(conditions, area), weight)
        });
        mean(Ground::DRY, grounds, Ground::lerp)
    }
}
