//! What one view is shown.

use sky_core::shared::weather::{Lightning, Strike};
use sky_core::view::presenter::{Changes, Presenter, View};
use sky_core::{Conditions, World};

use super::viewer::Viewer;
use crate::engine::convert::vec3;
use crate::stage::{ShownView, Sight};

/// It serves one world.
pub struct PresentedView {
    pub presenter: Presenter,
    /// Those of the last update.
    changes: Changes,
    pub sight: Option<Sight>,
}

impl PresentedView {
    /// `view` has the player's options, which all of their views share.
    pub fn new(world: &World, conditions: &Conditions, viewer: &mut Viewer, sight: Option<Sight>, view: View) -> Self {
        let areas = viewer.areas_at(&world.rules, sight.as_ref());
        let presenter = Presenter::new(world, conditions, areas, adjusted(view, viewer, sight.as_ref()));
        Self { presenter, changes: Changes::default(), sight }
    }

    pub fn update(
        &mut self,
        (world, conditions): (&World, &Conditions),
        viewer: &mut Viewer,
        view: View,
        real_seconds: f32,
    ) {
        let areas = viewer.areas_if_moved(&world.rules, self.sight.as_ref());
        let view = adjusted(view, viewer, self.sight.as_ref());
        self.changes = self.presenter.update(world, conditions, areas, &view, real_seconds);
    }

    pub fn shown(&self) -> ShownView<'_> {
        ShownView { presenter: &self.presenter, changes: self.changes, sight: self.sight }
    }
}

fn adjusted(mut view: View, viewer: &Viewer, sight: Option<&Sight>) -> View {
    view.fog_reach = sight.and_then(|sight| Some(sight.focus.fog(&sight.eye?))).unwrap_or_default();
    if viewer.hides_weather {
        view.trims.fog_scale = 0.0;
    }
    view
}

/// Shows a strike to a view that sees it. Returns it if the game is to be told.
pub fn notice_lightning(
    lightning: &Lightning,
    conditions: &Conditions,
    (viewer, sight): (&mut Viewer, Option<Sight>),
    view: &View,
    presented: Option<&mut PresentedView>,
) -> Option<Strike> {
    let area = viewer.areas_at(conditions.rules, sight.as_ref()).inside;
    let place = sight.map(|sight| vec3(sight.place)).unwrap_or_default();
    let sighting = lightning.sighting(conditions, area, view.preview_weather, place);
    if let Some((presented, strike)) = presented.zip(sighting.shown) {
        presented.presenter.strike(strike, place);
    }
    sighting.shared
}
