//! The states in which each area is captured for review.

#[cfg(feature = "display")]
use crate::base::names::{AreaIx, Index};
use crate::base::names::{PhaseIx, WeatherIx};
#[cfg(feature = "display")]
use crate::model::astronomy::Site;
#[cfg(feature = "display")]
use crate::world::World;

#[derive(Debug)]
#[cfg_attr(not(feature = "display"), expect(dead_code, reason = "a server checks it, but captures nothing"))]
pub(crate) struct Review {
    /// Every state, from lightest to heaviest.
    pub heaviness: Vec<WeatherIx>,
    /// One for each area.
    pub signature_phases: Vec<Option<PhaseIx>>,
    /// `None` is the heaviest state that the area allows.
    pub matrix: Vec<(PhaseIx, Option<WeatherIx>)>,
}

#[cfg(feature = "display")]
impl World {
    /// The last state in the order of heaviness that can happen in the area at this site. `None` in a world without weather.
    pub fn heaviest_weather(&self, site: &Site, area: AreaIx) -> Option<WeatherIx> {
        let mut likely = self.possible_by_heaviness(area).filter(|&state| self.suits(site, area, state));
        likely.next_back().or_else(|| self.possible_by_heaviness(area).next_back())
    }

    /// The area's signature phase in its lightest weather, and then the matrix.
    pub fn review_states(&self, site: &Site, area: AreaIx) -> Vec<(PhaseIx, Option<WeatherIx>)> {
        let review = &self.look.review;
        let signature =
            review.signature_phases[area.index()].map(|phase| (phase, self.possible_by_heaviness(area).next()));
        let heaviest = self.heaviest_weather(site, area);
        signature
            .into_iter()
            .chain(review.matrix.iter().map(|&(phase, weather)| (phase, weather.or(heaviest))))
            .collect()
    }

    fn possible_by_heaviness(&self, area: AreaIx) -> impl DoubleEndedIterator<Item = WeatherIx> {
        let possible = self.rules.regime(area).possible;
        self.look.review.heaviness.iter().copied().filter(move |&state| possible.contains(state))
    }

    /// Whether the latitude and the year's temperatures ever allow it.
    fn suits(&self, site: &Site, area: AreaIx, state: WeatherIx) -> bool {
        let rules = &self.rules;
        let offset = rules.effects[state.index()].temperature_offset;
        let [lowest, highest] = rules.year_temperatures(site, area).map(|celsius| celsius + offset);
        let has_odds = rules.latitudes.at(site.latitude_deg).is_none_or(|place| {
            rules.calendar.seasons.iter().any(|(season, _)| place.weight_scales(season)(state) > 0.0)
        });
        // It needs only one day that is warm enough, and one that is cold enough.
        let has_a_day =
            rules.requirements.get(state.index()).is_none_or(|it| it.allows_temperatures([highest, lowest]));
        rules.regime(area).is_a_climates || has_odds && has_a_day
    }
}
