//! A display's presenters and its stage. Only a thread that may touch the director uses them.

use std::sync::Arc;

use arrayvec::ArrayVec;
use godot::prelude::*;
use sky_core::shared::weather::{Ground, LightningWatcher};
use sky_core::{Conditions, Nanos, World};

use super::view::{PresentedView, notice_lightning};
use super::viewer::Viewer;
use super::{Report, Sky, Viewpoint};
use crate::engine::convert::vector3;
use crate::engine::threads::is_main_thread;
use crate::engine::{has_display, is_editor};
use crate::registry::followers::{self, Shown};
use crate::sound::Sounds;
use crate::stage::{MOST_VIEWS, Plan, ShownView, Stage};

#[derive(Default)]
pub struct Output {
    pub stage: Stage,
    /// The one that the stage was set for.
    world: Option<Arc<World>>,
    /// Empty while nothing shows or follows this sky.
    views: Vec<PresentedView>,
    /// Those of the views after the first, whose own is in the viewpoint.
    other_viewers: Vec<Viewer>,
    views_show_weather: Vec<bool>,
    lightning: LightningWatcher,
    /// Whether it is the first director in its space. The areas there are that one's.
    leads: bool,
    /// Whether it leads, and there is a screen.
    draws: bool,
    viewer_area: String,
    /// What its followers were last told.
    told: Option<Shown>,
}

impl Output {
    /// Finds this frame's cameras, and returns whether the stage was set for others.
    pub fn have_views_changed(&self, viewpoint: &mut Viewpoint) -> bool {
        let mut found =
            || viewpoint.cameras.find().iter().map(|it| it.shows_weather).ne(self.views_show_weather.iter().copied());
        self.draws && is_main_thread() && found()
    }

    pub fn set_stage(&mut self, director: &Gd<Node>, plan: &Plan) {
        self.leads = plan.led_space.is_some();
        self.draws = self.leads && has_display();
        if !self.world.as_ref().is_some_and(|world| Arc::ptr_eq(world, &plan.world)) {
            self.world = Some(plan.world.clone());
            self.views.clear();
            self.other_viewers.clear();
        }
        self.views_show_weather.clone_from(&plan.views_show_weather);
        self.views.truncate(plan.views_show_weather.len());
        self.other_viewers.retain(|viewer| viewer.space() == plan.led_space);
        self.other_viewers.resize_with(plan.views_show_weather.len() - 1, || Viewer::in_space(plan.led_space));
        // What was told is forgotten when a director leaves the tree.
        self.told = self.told.filter(|_| followers::has_been_told(director.instance_id()));
        self.stage.set(&mut director.clone(), plan);
    }

    /// Returns false if nothing shows or follows this sky.
    pub fn present(
        &mut self,
        director: InstanceId,
        sky: &mut impl Sky,
        viewpoint: &mut Viewpoint,
        real_seconds: f32,
    ) -> bool {
        let mut reports = Vec::new();
        let (world, conditions) = (sky.authority().world(), sky.authority().conditions(sky.now()));
        viewpoint.follow_skybox_time(director, &conditions, real_seconds);
        self.notice_lightning(&conditions, sky.now(), viewpoint, &mut reports);

        let is_wanted = self.leads || !self.stage.is_empty() || followers::is_watched(director);
        let is_presented = is_wanted && viewpoint.is_stage_current();
        if is_presented {
            self.update_views(world, &conditions, viewpoint, real_seconds);
            let area = world.rules.areas.id(self.views[0].presenter.areas().inside);
            if area != self.viewer_area {
                area.clone_into(&mut self.viewer_area);
                reports.push(Report::ViewerArea(area.into()));
            }
        }
        if !is_wanted {
            self.views.clear();
        }
        // In the editor an id is unknown at each keystroke on the way to it.
        while let Some(area) = viewpoint.viewer.take_unknown_area() {
            if let Some(cause) = world.rules.areas.find(&area).err().filter(|_| self.leads && !is_editor()) {
                reports.push(Report::Warning(format!(
                    "AreaWeather.area: {cause}. Add it to \"areas\" in the world file."
                )));
            }
        }
        reports.into_iter().for_each(|report| sky.report(report));
        is_presented
    }

    fn update_views(&mut self, world: &World, conditions: &Conditions, viewpoint: &mut Viewpoint, real_seconds: f32) {
        let options = viewpoint.view();
        // Without a screen, finding the camera is wasted unless areas or particles depend on it.
        let is_falling = self.stage.effects.views.first().is_some_and(|view| view.is_falling());
        let needs_sight = self.draws || is_falling || !viewpoint.viewer.map(&world.rules).is_empty();
        let Viewpoint { cameras, viewer, .. } = viewpoint;
        if needs_sight && !self.draws && is_main_thread() {
            cameras.find();
        }
        for (index, viewer) in [viewer].into_iter().chain(&mut self.other_viewers).enumerate() {
            viewer.terrain = self.stage.effects.views.get(index).map(|view| view.terrain()).unwrap_or_default();
            let sight = match cameras.subjects().get(index).filter(|_| needs_sight) {
                Some(subject) if is_main_thread() => viewer.look(subject),
                Some(_) => viewer.last_sight(),
                None => None,
            };
            if index == self.views.len() {
                self.views.push(PresentedView::new(world, conditions, viewer, sight, options));
            }
            self.views[index].sight = sight;
            self.views[index].update((world, conditions), viewer, options, real_seconds);
        }
    }

    fn notice_lightning(
        &mut self,
        conditions: &Conditions,
        now: Nanos,
        viewpoint: &mut Viewpoint,
        reports: &mut Vec<Report>,
    ) {
        self.lightning.poll(conditions, now, |lightning| {
            let (options, sight) = (viewpoint.view(), viewpoint.sight());
            let mut views = self.views.iter_mut();
            let strike =
                notice_lightning(&lightning, conditions, (&mut viewpoint.viewer, sight), &options, views.next());
            reports.extend(strike.map(|strike| Report::Lightning(vector3(strike.position))));
            for (viewer, view) in self.other_viewers.iter_mut().zip(views) {
                notice_lightning(&lightning, conditions, (viewer, view.sight), &options, Some(view));
            }
        });
    }

    /// Call it after [`Output::present`] has returned true.
    pub fn write(&mut self, director: InstanceId, real_seconds: f32) {
        let Some(world) = &self.world else {
            return;
        };
        let mut views = shown(&self.views);
        self.stage.write(&mut views);
        self.stage.effects.write(world, &views, real_seconds);

        let is_dry = views.iter().all(|view| view.presenter.frame().surfaces.ground == Ground::DRY);
        let shown = Shown {
            lantern_level: views[0].presenter.lantern_level(),
            is_weathered: !is_dry || self.stage.effects.is_warming_up(),
            telegraph: world.look.telegraph,
        };
        if self.told != Some(shown) {
            self.told = Some(shown);
            followers::tell(director, shown);
        }
    }

    /// Returns whether the stage must be set again.
    pub fn poll_scene(&mut self, sounds: &Sounds, collision_mask: u32) -> bool {
        let Some(world) = self.world.as_ref().filter(|_| !self.views.is_empty()) else {
            return false;
        };
        let views = shown(&self.views);
        self.stage.effects.poll_scene(world, &views, sounds, collision_mask);
        self.stage.poll_scene(&views)
    }
}

fn shown(views: &[PresentedView]) -> ArrayVec<ShownView<'_>, MOST_VIEWS> {
    views.iter().map(PresentedView::shown).collect()
}
