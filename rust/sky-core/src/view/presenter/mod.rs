//! The only local memory: it eases what is shown, and decides when a renderer has work to do.

mod easing;
mod flashes;
mod gusts;
mod lighting;
mod per_area;
mod radiance;
mod slow;
mod storm;
mod view;

use arrayvec::ArrayVec;
use easing::ShownWeather;
use flashes::FlashLimiter;
use glam::Vec3;
use gusts::ShownGust;
pub use lighting::Lighting;
use radiance::Radiance;
use slow::Slow;
use storm::Storm;
pub use view::View;

use crate::base::time::Nanos;
use crate::shared::conditions::Conditions;
use crate::shared::weather::{Drift, Gust, Strike};
use crate::view::areas::AreaMix;
use crate::view::frame::{Flash, Frame};
use crate::world::World;

/// The frame is worked out again after this share of a day, in which the sun moves 0.008°: a
/// tenth of a pixel at 1080p.
const STEPS_IN_A_DAY: i128 = 43_200;
/// And after this many real seconds of a running clock, for very long days.
const LONGEST_STEP: f32 = 0.1;
/// The clouds move in steps of this many metres, which is as small for a cloud overhead.
const DRIFT_STEP: f64 = 0.2;

/// Clouds that raced faster than this on screen would flicker, in metres each real second.
const FASTEST_DRIFT: f64 = 1500.0;
const FASTEST_DRIFT_REDUCED: f64 = 150.0;
/// Clouds that move this far at once have jumped.
const DRIFT_JUMP: f64 = 200.0;
/// With reduced flashing, a day shorter than this is shown as stills, as its sun and shadows would flicker past.
const RACING_DAY: Nanos = Nanos::from_millis(20_000);
const LANTERN_SECONDS: f32 = 1.5;

/// What a renderer has to do after an update.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    /// [`Presenter::frame`] or [`Presenter::lighting`] differs from the last one.
    pub frame: bool,
    /// [`Presenter::drift_metres`] does.
    pub drift: bool,
    /// The sky has changed enough to show in reflections.
    pub radiance: bool,
    /// Thunder is due, from this many metres away.
    pub thunder: Option<f32>,
}

#[derive(Debug)]
pub struct Presenter {
    frame: Frame,
    lighting: Lighting,
    /// `None` in a world where nothing drifts.
    drift: Option<Drift>,
    drift_metres: f64,
    view: View,
    areas: AreaMix,
    weather: ShownWeather,
    gust: ShownGust,
    radiance: Radiance,
    slow: Slow,
    storm: Storm,
    struck: ArrayVec<(Strike, Vec3), 4>,
    limiter: FlashLimiter,
    /// Whether the flash limit is holding a frame back, and whether that is a cut.
    held: Option<bool>,
    lantern_level: f32,
    revision: u64,
    sudden_changes: crate::shared::conditions::ChangeCount,
    shown_elapsed: Nanos,
    step: Nanos,
    seconds_since_step: f32,
}

impl Presenter {
    /// A presenter serves one world; make another when the world is replaced.
    pub fn new(world: &World, conditions: &Conditions, areas: AreaMix, view: View) -> Self {
        let mut weather = ShownWeather::default();
        weather.update(conditions, &areas, &view, 0.0);
        let mut slow = Slow::default();
        let surroundings = slow.surroundings(world, conditions, &areas, &view, Flash::NONE);
        let frame = Frame::new(world, &view.scene(conditions, weather.mix(), &areas, surroundings));
        let mut limiter = FlashLimiter::new();
        limiter.admit(&frame, false);
        let drift = world.look.drifts().then(|| conditions.cloud_drift());
        let drift_metres = drift.map_or(0.0, |drift| drift.metres_at(conditions.elapsed));
        Self {
            lighting: Lighting::of(&frame),
            radiance: Radiance::new(&frame, drift_metres),
            lantern_level: frame.hour.has_lanterns.into(),
            gust: ShownGust::new(conditions),
            slow,
            storm: Storm::default(),
            struck: ArrayVec::new(),
            limiter,
            held: None,
            frame,
            drift,
            drift_metres,
            view,
            areas,
            weather,
            revision: conditions.revision,
            sudden_changes: conditions.sudden_changes,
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

    /// The gust to show. Up to twice normal speed it is the one in [`Conditions::wind`], and it never jumps.
    pub fn gust(&self) -> Gust {
        self.gust.gust()
    }

    /// The wind that is seen and heard, with that gust, in metres a second along the scene's axes.
    pub fn wind(&self) -> Vec3 {
        let (gust, surfaces) = (self.gust(), &self.frame.surfaces);
        surfaces.wind.rotate_y(-gust.veer_deg(surfaces.gustiness).to_radians()) * gust.speed_factor(surfaces.gustiness)
    }

    pub fn areas(&self) -> &AreaMix {
        &self.areas
    }

    /// From 0 by day to 1 when the lanterns are fully lit.
    pub fn lantern_level(&self) -> f32 {
        self.lantern_level
    }

    /// The bolt to draw, and its brightness from 0 to 1.
    pub fn bolt(&self) -> Option<(Strike, f32)> {
        self.storm.bolt()
    }

    /// Shows a strike if the flash limit allows, and sounds it in any case. It starts with the next update.
    pub fn strike(&mut self, strike: Strike, viewer: Vec3) {
        self.struck.try_push((strike, viewer)).ok();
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
        let cut = std::mem::replace(&mut self.sudden_changes, conditions.sudden_changes) != conditions.sudden_changes;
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

        if revised {
            self.slow = Slow::default();
        }
        // Commands update with no time passing, and of several in one frame only the last is drawn.
        let is_frame = real_seconds > 0.0;
        if is_frame {
            self.limiter.commit();
        }
        self.limiter.pass(real_seconds);
        self.limiter.is_reduced = view.reduce_flashing;
        let was_flashing = self.storm.bolt().is_some();
        let thunder = self.follow_storm(view, real_seconds);
        let is_flashing = self.storm.bolt().is_some();

        self.seconds_since_step += real_seconds;
        let passed = conditions.elapsed - self.shown_elapsed;
        stale |= passed != Nanos::ZERO && (passed >= self.step || self.seconds_since_step >= LONGEST_STEP);
        stale |= was_flashing || is_flashing || self.held.is_some() || self.slow.is_hour_over(conditions);
        let cut = cut || self.held == Some(true);
        let metres = self.drift_target(conditions, revised, cut, real_seconds);
        let races = view.reduce_flashing
            && view.time().is_none()
            && conditions.state.clock.pace().scale(RACING_DAY) > conditions.day_length();
        let is_jolt = races || (cut || revised) && (metres - self.drift_metres).abs() > DRIFT_JUMP;
        let frame =
            (stale || self.weather.is_easing()) && self.compose(world, conditions, view, cut, is_jolt, real_seconds);
        if is_frame {
            self.limiter.commit();
        }
        let drift = self.held.is_none() && (metres - self.drift_metres).abs() > if revised { 0.0 } else { DRIFT_STEP };
        if drift {
            self.drift_metres = metres;
        }
        self.gust.update(conditions, real_seconds);
        let gap = f32::from(self.frame.hour.has_lanterns) - self.lantern_level;
        // A fade starts in the frame of the phase's signal, even if no time has passed.
        let most = (real_seconds / LANTERN_SECONDS).max(if gap.abs() == 1.0 { 0.01 } else { 0.0 });
        self.lantern_level += gap.clamp(-most, most);
        // A flash that reached the reflections would stay in them.
        let radiance = !is_flashing && self.radiance.update(&self.frame, self.drift_metres, cut, real_seconds);
        Changes { frame, drift, radiance, thunder }
    }

    fn follow_storm(&mut self, view: &View, real_seconds: f32) -> Option<f32> {
        let thunder = self.storm.pass(real_seconds);
        if view.reduce_flashing {
            self.storm.stop_flashing();
        }
        for (strike, viewer) in self.struck.drain(..) {
            self.storm.add(strike, viewer, self.limiter.has_room_for(storm::RUNS_IN_A_FLASH));
        }
        thunder
    }

    /// Returns whether anything differs.
    fn compose(
        &mut self,
        world: &World,
        conditions: &Conditions,
        view: &View,
        cut: bool,
        is_jolt: bool,
        real_seconds: f32,
    ) -> bool {
        self.weather.update(conditions, &self.areas, view, self.seconds_since_step.min(real_seconds.max(LONGEST_STEP)));
        let surroundings = self.slow.surroundings(world, conditions, &self.areas, view, self.storm.flash());
        let frame = Frame::new(world, &view.scene(conditions, self.weather.mix(), &self.areas, surroundings));
        let is_asked_for = cut || self.view != *view;
        (self.view, self.shown_elapsed, self.seconds_since_step) = (*view, conditions.elapsed, 0.0);
        self.step = Nanos(conditions.day_length().0 / STEPS_IN_A_DAY);
        self.held = (!self.limiter.admit(&frame, is_jolt)).then_some(is_asked_for);
        if self.held.is_some() {
            return false;
        }

        let (before, new) = (self.lighting, Lighting::of(&frame));
        // What the game has just asked for is shown exactly.
        let last = if is_asked_for { new } else { Lighting::of(&self.frame) };
        self.lighting.follow(&last, &new);
        let differs = frame != self.frame;
        if differs {
            self.radiance.notice(&frame);
            self.frame = frame;
        }
        differs || before != self.lighting
    }

    /// Where the clouds are to be. Those that have fallen behind a racing clock catch up at the next command.
    fn drift_target(&mut self, conditions: &Conditions, revised: bool, cut: bool, real_seconds: f32) -> f64 {
        let Some(drift) = &mut self.drift else {
            return 0.0;
        };
        if revised || conditions.elapsed >= drift.until {
            *drift = conditions.cloud_drift();
        }
        let fastest = if self.limiter.is_reduced { FASTEST_DRIFT_REDUCED } else { FASTEST_DRIFT };
        let (metres, most) = (drift.metres_at(conditions.elapsed), fastest * f64::from(real_seconds));
        if revised || cut { metres } else { metres.clamp(self.drift_metres - most, self.drift_metres + most) }
    }
}
