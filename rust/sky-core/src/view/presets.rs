//! The times and the weather that photographers ask for, found from a world's own sun.

use crate::base::names::{Index, WeatherIx};
use crate::base::time::{Moment, TimeOfDay};
use crate::shared::conditions::Conditions;
use crate::world::World;

const SAMPLES: i64 = 24 * 60;

impl World {
    /// Those of `morning`, `noon`, `golden_hour` and `blue_hour` that the present day has.
    pub fn time_presets(&self, conditions: &Conditions) -> Vec<(&'static str, TimeOfDay)> {
        let day = conditions.moment().day;
        let with_altitude = |time| {
            let light =
                self.rules.light_state(conditions.state.site(), Moment { day, time }, conditions.day_length(), None);
            (time, light.sun_altitude)
        };
        let minutes: Vec<_> =
            (0..SAMPLES).map(|at| with_altitude(TimeOfDay::wrapping(at * (TimeOfDay::DAY / SAMPLES)))).collect();
        // An authored sun holds one place for each phase, so only the phases' middles are candidates.
        let stands_still = self.look.is_authored() && self.rules.sun_arc.is_none();
        let phases = self.rules.phases.iter().filter_map(|(phase, _)| conditions.middle_of(phase));
        let stops = if stands_still { phases.map(with_altitude).collect() } else { minutes.clone() };
        let Some(&(noon, highest)) = stops.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else {
            return Vec::new();
        };

        let nearest = |among: &[(TimeOfDay, f32)], is_evening: bool, altitude: f32, tolerance: f32| {
            let after_noon =
                |time: TimeOfDay| TimeOfDay::wrapping(time.nanos() - noon.nanos()).nanos() < TimeOfDay::DAY / 2;
            let side = among.iter().filter(|&&(time, _)| after_noon(time) == is_evening);
            let gaps = side.map(|&(time, at)| (time, (at - altitude).abs())).filter(|&(_, gap)| gap <= tolerance);
            gaps.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(time, _)| time)
        };
        let tolerance = if stands_still { 20.0 } else { 2.0 };
        let presets = [
            ("morning", nearest(&stops, false, (highest / 2.0).clamp(1.0, 20.0), tolerance)),
            ("noon", (highest > 0.0).then_some(noon)),
            ("golden_hour", nearest(&stops, true, 4.0, tolerance)),
            ("blue_hour", nearest(&minutes, true, -5.0, 2.0)),
        ];
        presets.into_iter().filter_map(|(name, time)| Some((name, time?))).collect()
    }

    /// The state that hides the sun with the least fog, and in which nothing falls.
    pub fn overcast(&self) -> Option<WeatherIx> {
        let states = self.look.weather.iter().enumerate();
        let grey = states
            .filter(|(_, it)| it.modulation.key_scale <= 0.6 && it.particles.is_none_or(|(_, share)| share == 0.0));
        let clearest = grey.min_by(|a, b| a.1.modulation.fog_density_add.total_cmp(&b.1.modulation.fog_density_add));
        clearest.map(|(index, _)| WeatherIx::new(index))
    }
}
