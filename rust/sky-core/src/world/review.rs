//! The states in which each area is captured for review.

#[cfg(feature = "display")]
use crate::base::names::{AreaIx, Index};
use crate::base::names::{PhaseIx, WeatherIx};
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
    /// The last state in the order of heaviness that the area's list has. `None` in a world without weather.
    pub fn heaviest_weather(&self, area: AreaIx) -> Option<WeatherIx> {
        self.allowed_by_heaviness(area).next_back()
    }

    /// The area's signature phase in its lightest weather, and then the matrix.
    pub fn review_states(&self, area: AreaIx) -> Vec<(PhaseIx, Option<WeatherIx>)> {
        let review = &self.look.review;
        let signature =
            review.signature_phases[area.index()].map(|phase| (phase, self.allowed_by_heaviness(area).next()));
        let matrix =
            review.matrix.iter().map(|&(phase, weather)| (phase, weather.or_else(|| self.heaviest_weather(area))));
        signature.into_iter().chain(matrix).collect()
    }

    fn allowed_by_heaviness(&self, area: AreaIx) -> impl DoubleEndedIterator<Item = WeatherIx> {
        let odds = self.rules.regime(area).odds(|| Index::new(0));
        self.look.review.heaviness.iter().copied().filter(|&state| odds.chances().any(|(allowed, _)| allowed == state))
    }
}
