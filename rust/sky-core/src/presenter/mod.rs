//! The only local memory: it eases what is shown, and decides when a renderer has work to do.

mod easing;
mod radiance;

use glam::Vec3;

use crate::areas::AreaMix;
use crate::conditions::Conditions;
use crate::look::{Frame, Scene, Trims};
use crate::names::WeatherIx;
use crate::time::{Moment, Nanos, TimeOfDay};
use crate::world::World;
use easing::ShownWeather;
use radiance::Radiance;

/// The frame is worked out again after this share of a day, in which the sun moves 0.008°: a
/// tenth of a pixel at 1080p.
const STEPS_IN_A_DAY: i128 = 43_200;
/// And after this many real seconds of a running clock, for very long days.
const LONGEST_STEP: f32 = 0.1;
/// The key light turns in steps of this many radians (0.1°, well inside the sun's disc). Each turn
/// redraws the shadow map on another grid, so a light that turned every frame would shimmer.
const LIGHT_STEP: f32 = 0.001_745;

/// What one player has chosen to see. None of it reaches the [`Conditions`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    /// The scene's time, which outranks the player's.
    pub fixed_time: Option<TimeOfDay>,
    pub preview_time: Option<TimeOfDay>,
    pub preview_weather: Option<WeatherIx>,
    pub trims: Trims,
}

impl View {
    /// The time to show instead of the shared clock's.
    pub fn time(&self) -> Option<TimeOfDay> {
        self.fixed_time.or(self.preview_time)
    }

    pub fn shown_moment(&self, conditions: &Conditions) -> Moment {
        let shared = conditions.moment();
        Moment { time: self.time().unwrap_or(shared.time), ..shared }
    }
}

/// What a renderer has to do after an update.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    /// [`Presenter::frame`] differs from the last one.
    pub frame: bool,
    /// The sky has changed enough to show in reflections.
    pub radiance: bool,
}

#[derive(Debug)]
pub struct Presenter {
    frame: Frame,
    light_direction: Vec3,
    view: View,
    areas: AreaMix,
    weather: ShownWeather,
    radiance: Radiance,
    revision: u64,
    cuts: u32,
    shown_elapsed: Nanos,
    step: Nanos,
    seconds_since_step: f32,
}

impl Presenter {
    /// A presenter serves one world; make another when the world is replaced.
    pub fn new(world: &World, conditions: &Conditions, areas: AreaMix, view: View) -> Self {
        let mut weather = ShownWeather::default();
        weather.update(conditions, &areas, view.preview_weather, 0.0);
        let frame = compose(world, conditions, &weather, &areas, &view);
        Self {
            frame,
            light_direction: frame.key.direction,
            view,
            areas,
            weather,
            radiance: Radiance::new(&frame),
            revision: conditions.revision,
            cuts: conditions.state.cuts,
            shown_elapsed: conditions.elapsed,
            step: Nanos::ZERO,
            seconds_since_step: 0.0,
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Where the engine's light should point from: the key light's direction, held between steps.
    pub fn light_direction(&self) -> Vec3 {
        self.light_direction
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
        let cut = std::mem::replace(&mut self.cuts, conditions.state.cuts) != conditions.state.cuts;
        let mut stale = cut || self.view != *view;
        if stale || self.revision != conditions.revision {
            self.weather.invalidate(cut || self.view.preview_weather != view.preview_weather);
            (self.view, self.revision, stale) = (*view, conditions.revision, true);
        }
        if let Some(areas) = areas.filter(|areas| *areas != self.areas) {
            self.weather.invalidate(false);
            (self.areas, stale) = (areas, true);
        }

        self.seconds_since_step += real_seconds;
        let passed = conditions.elapsed - self.shown_elapsed;
        stale |= passed != Nanos::ZERO && (passed >= self.step || self.seconds_since_step >= LONGEST_STEP);
        let mut changed = false;
        if stale || self.weather.is_easing() {
            self.weather.update(
                conditions,
                &self.areas,
                view.preview_weather,
                self.seconds_since_step.min(real_seconds.max(LONGEST_STEP)),
            );
            let frame = compose(world, conditions, &self.weather, &self.areas, view);
            let direction = frame.key.direction;
            let settled = cut || direction == self.frame.key.direction;
            if settled || direction.distance_squared(self.light_direction) >= LIGHT_STEP * LIGHT_STEP {
                changed = std::mem::replace(&mut self.light_direction, direction) != direction;
            }
            changed |= frame != self.frame;
            (self.frame, self.shown_elapsed, self.seconds_since_step) = (frame, conditions.elapsed, 0.0);
            self.step = Nanos(conditions.day_length().0 / STEPS_IN_A_DAY);
        }
        Changes { frame: changed, radiance: self.radiance.update(&self.frame, changed, cut, real_seconds) }
    }
}

fn compose(world: &World, conditions: &Conditions, weather: &ShownWeather, areas: &AreaMix, view: &View) -> Frame {
    let moment = view.shown_moment(conditions);
    Frame::new(
        world,
        &Scene { moment, day_length: conditions.day_length(), weather: weather.mix(), areas, trims: view.trims },
    )
}
