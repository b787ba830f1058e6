//! The only local memory: it eases what is shown, and decides when a renderer has work to do.

mod easing;
mod lighting;
mod radiance;
mod view;

use crate::areas::AreaMix;
use crate::conditions::Conditions;
use crate::look::Frame;
use crate::time::Nanos;
use crate::weather::Drift;
use crate::world::World;
use easing::ShownWeather;
pub use lighting::Lighting;
use radiance::Radiance;
pub use view::View;

/// The frame is worked out again after this share of a day, in which the sun moves 0.008°: a
/// tenth of a pixel at 1080p.
const STEPS_IN_A_DAY: i128 = 43_200;
/// And after this many real seconds of a running clock, for very long days.
const LONGEST_STEP: f32 = 0.1;
/// The clouds move in steps of this many metres, which is as small for a cloud overhead.
const DRIFT_STEP: f64 = 0.2;

/// What a renderer has to do after an update.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    /// [`Presenter::frame`] or [`Presenter::lighting`] differs from the last one.
    pub frame: bool,
    /// [`Presenter::drift_metres`] does.
    pub drift: bool,
    /// The sky has changed enough to show in reflections.
    pub radiance: bool,
}

#[derive(Debug)]
pub struct Presenter {
    frame: Frame,
    lighting: Lighting,
    /// `None` in a world without clouds.
    drift: Option<Drift>,
    drift_metres: f64,
    view: View,
    areas: AreaMix,
    weather: ShownWeather,
    radiance: Radiance,
    revision: u64,
    cuts: [u32; 2],
    shown_elapsed: Nanos,
    step: Nanos,
    seconds_since_step: f32,
}

impl Presenter {
    /// A presenter serves one world; make another when the world is replaced.
    pub fn new(world: &World, conditions: &Conditions, areas: AreaMix, view: View) -> Self {
        let mut weather = ShownWeather::default();
        weather.update(conditions, &areas, &view, 0.0);
        let frame = Frame::new(world, &view.scene(conditions, weather.mix(), &areas));
        let drift = world.look.has_clouds.then(|| conditions.cloud_drift());
        let drift_metres = drift.map_or(0.0, |drift| drift.metres_at(conditions.elapsed));
        Self {
            lighting: Lighting::of(&frame),
            radiance: Radiance::new(&frame, drift_metres),
            frame,
            drift,
            drift_metres,
            view,
            areas,
            weather,
            revision: conditions.revision,
            cuts: conditions.cuts,
            shown_elapsed: conditions.elapsed,
            step: Nanos::ZERO,
            seconds_since_step: 0.0,
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The frame's light and fog, held between steps too small to see.
    pub fn lighting(&self) -> &Lighting {
        &self.lighting
    }

    /// How far the clouds have drifted.
    pub fn drift_metres(&self) -> f64 {
        self.drift_metres
    }

    /// Moves on by `real_seconds`. `areas` is `None` while the viewer's areas are as they were.
    pub fn update(
        &mut self,
        world: &World,
        conditions: &Conditions,
        areas: Option<AreaMix>,
        view: &View,
        real_seconds: f32,
    ) -> Changes {
        let cut = std::mem::replace(&mut self.cuts, conditions.cuts) != conditions.cuts;
        let revised = std::mem::replace(&mut self.revision, conditions.revision) != conditions.revision;
        let mut stale = revised || self.view != *view;
        let at_once = cut || self.view.preview_weather != view.preview_weather;
        if revised || at_once {
            self.weather.invalidate(at_once);
        }
        if let Some(areas) = areas.filter(|areas| *areas != self.areas) {
            self.weather.invalidate(false);
            (self.areas, stale) = (areas, true);
        }

        self.seconds_since_step += real_seconds;
        let passed = conditions.elapsed - self.shown_elapsed;
        stale |= passed != Nanos::ZERO && (passed >= self.step || self.seconds_since_step >= LONGEST_STEP);
        let frame = (stale || self.weather.is_easing()) && self.compose(world, conditions, view, cut, real_seconds);
        let drift = self.move_clouds(conditions, revised);
        Changes { frame, drift, radiance: self.radiance.update(&self.frame, self.drift_metres, cut, real_seconds) }
    }

    /// Returns whether anything differs.
    fn compose(&mut self, world: &World, conditions: &Conditions, view: &View, cut: bool, real_seconds: f32) -> bool {
        self.weather.update(conditions, &self.areas, view, self.seconds_since_step.min(real_seconds.max(LONGEST_STEP)));
        let frame = Frame::new(world, &view.scene(conditions, self.weather.mix(), &self.areas));
        let (held, new) = (self.lighting, Lighting::of(&frame));
        // What the game has just asked for is shown exactly.
        let last = if cut || self.view != *view { new } else { Lighting::of(&self.frame) };
        self.lighting.follow(&last, &new);

        let differs = frame != self.frame;
        if differs {
            self.radiance.notice(&frame);
            self.frame = frame;
        }
        (self.view, self.shown_elapsed, self.seconds_since_step) = (*view, conditions.elapsed, 0.0);
        self.step = Nanos(conditions.day_length().0 / STEPS_IN_A_DAY);
        differs || held != self.lighting
    }

    /// Returns whether they moved.
    fn move_clouds(&mut self, conditions: &Conditions, revised: bool) -> bool {
        let Some(drift) = &mut self.drift else {
            return false;
        };
        if revised || conditions.elapsed >= drift.until {
            *drift = conditions.cloud_drift();
        }
        let metres = drift.metres_at(conditions.elapsed);
        let moved = (metres - self.drift_metres).abs() > if revised { 0.0 } else { DRIFT_STEP };
        if moved {
            self.drift_metres = metres;
        }
        moved
    }
}
