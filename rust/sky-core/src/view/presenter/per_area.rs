//! A value for each area that shows.

use arrayvec::ArrayVec;

use crate::base::names::AreaIx;
use crate::view::areas::{AreaMix, MAX_BLENDED};

#[derive(Debug)]
pub(super) struct PerArea<T>(ArrayVec<(AreaIx, T), MAX_BLENDED>);

impl<T> Default for PerArea<T> {
    fn default() -> Self {
        Self(ArrayVec::new())
    }
}

impl<T> PerArea<T> {
    /// Forgets the areas that no longer show, which makes room for those that do.
    pub fn retain(&mut self, areas: &AreaMix) {
        self.0.retain(|(area, _)| areas.weights.iter().any(|(shown, _)| shown == area));
    }

    pub fn get_or(&mut self, area: AreaIx, make: impl FnOnce() -> T) -> &mut T {
        let index = self.0.iter().position(|(known, _)| *known == area).unwrap_or_else(|| {
            self.0.push((area, make()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }
}
