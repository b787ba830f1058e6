//! The only state that is local to a player: it eases what is shown, and decides when a renderer has work to do.

mod clouds;
mod easing;
mod flashes;
mod gusts;
mod lighting;
mod per_area;
mod radiance;
mod storm;
mod surroundings;
mod view;

use arrayvec::ArrayVec;
use clouds::ShownDrift;
use easing::ShownWeather;
use flashes::FlashLimiter;
use glam::Vec3;
use gusts::ShownGust;
pub use lighting::Lighting;
use radiance::Radiance;
use storm::Storm;
use surroundings::SurroundingsCache;
pub use view::View;

use crate::base::time::Nanos;
use crate::shared::conditions::{ChangeCount, Conditions};
use crate::shared::weather::{Gust, Meander, Strike, WeatherMix};
use crate::view::areas::AreaMix;
use crate::view::frame::{Flash, Frame};
use crate::world::World;

/// The frame is worked out again after this share of a day, in which the sun moves 0.008°: a
/// tenth of a pixel at 1080p.
const STEPS_IN_A_DAY: i128 = 43_200;
/// And after this many real seconds of a running clock, for very long days.
const LONGEST_STEP_SECONDS: f32 = 0.1;
/// With reduced flashing, a day shorter than this is shown as stills, as its sun and shadows would flicker past.
const RACING_DAY: Nanos = Nanos::from_millis(20_000);
const LANTERN_FADE_SECONDS: f32 = 1.5;
/// A fade starts by at least this much, so that it has begun when the phase's signal arrives.
const LANTERN_FIRST_STEP: f32 = 0.01;

/// What a renderer has to do after an update.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Changes {
    /// [`Presenter::frame`] or [`Presenter::lighting`] differs from the last one.
    pub frame: bool,
    /// [`Presenter::drift_metres`] has changed.
    pub drift: bool,
    /// The sky has changed enough to show in reflections.
    pub radiance: bool,
    /// Thunder is due, from this many metres away.
    pub thunder: Option<f32>,
}

/// Turns the shared [`Conditions`] into what one viewer is shown, frame after frame.
#[derive(Debug)]
pub struct Presenter {
    frame: Frame,
    lighting: Lighting,
    lantern_level: f32,
    drift: ShownDrift,
    weather: ShownWeather,
    gust: ShownGust,
    radiance: Radiance,
    surroundings: SurroundingsCache,
    storm: Storm,
    pending_strikes: ArrayVec<PendingStrike, 4>,
    limiter: FlashLimiter,
    withheld: Withheld,

    // The inputs as they last were.
    view: View,
    areas: AreaMix,
    revision: u64,
    sudden_changes: ChangeCount,

    /// The elapsed time for which a frame was last composed.
    composed_at: Nanos,
    /// The elapsed time after that at which the next is due.
    step: Nanos,
    real_seconds_since_composed: f32,
}

/// What the flash limit is holding back.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Withheld {
    Nothing,
    /// A frame that time or weather brought.
    GradualChange,
    /// A frame that a command or a new view asked for, which is still a cut when it is let through.
    Cut,
}

#[derive(Debug)]
struct PendingStrike {
    strike: Strike,
    viewer: Vec3,
}

/// The inputs of one update, and how they differ from the last one's.
struct Update<'a> {
    conditions: &'a Conditions<'a>,
    view: &'a View,
    real_seconds: f32,
    /// The shared state has changed, other than by time passing.
    is_revised: bool,
    /// The change is to be shown at once, without easing.
    is_cut: bool,
}

impl Update<'_> {
    fn is_day_racing(&self) -> bool {
        self.view.reduce_flashing
            && self.view.time().is_none()
            && self.conditions.state.clock.pace().scale(RACING_DAY) > self.conditions.day().length_at_quickest()
    }
}

impl Presenter {
    /// A presenter serves one world; make another when the world is replaced.
    pub fn new(world: &World, conditions: &Conditions, areas: AreaMix, view: View) -> Self {
        let mut weather = ShownWeather::default();
        weather.update(conditions, &areas, &view, 0.0);
        let mut surroundings = SurroundingsCache::default();
        let around = surroundings.get(world, conditions, &areas, &view, Flash::NONE);
        let frame = Frame::new(world, &view.scene(conditions, weather.mix(), &areas, around));
        let mut limiter = FlashLimiter::new();
        limiter.admit(&frame, false);
        let drift = ShownDrift::new(world, conditions);
        Self {
            lighting: Lighting::of(&frame),
            radiance: Radiance::new(&frame, drift.metres()),
            lantern_level: frame.phase.has_lanterns.into(),
            frame,
            drift,
            weather,
            gust: ShownGust::new(conditions),
            surroundings,
            storm: Storm::default(),
            pending_strikes: ArrayVec::new(),
            limiter,
            withheld: Withheld::Nothing,
            view,
            areas,
            revision: conditions.revision,
            sudden_changes: conditions.sudden_changes,
            composed_at: conditions.elapsed,
            step: Nanos::ZERO,
            real_seconds_since_composed: 0.0,
        }
    }

    /// The frame to draw: the latest that the flash limit has let through.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// The frame's light and fog, held between steps too small to see.
    pub fn lighting(&self) -> &Lighting {
        &self.lighting
    }

    /// How far the clouds have drifted along the prevailing wind.
    pub fn drift_metres(&self) -> f64 {
        self.drift.metres()
    }

    /// How far they have drifted across it, and how far the wind has turned to carry them there.
    pub fn meander(&self) -> Meander {
        self.drift.meander()
    }

    /// The weather that is shown.
    pub(crate) fn weather(&self) -> &WeatherMix {
        self.weather.mix()
    }

    /// The gust to show. Up to twice normal speed it is the one in [`Conditions::wind`], and it never jumps.
    pub(crate) fn gust(&self) -> Gust {
        self.gust.gust()
    }

    /// The wind that is seen and heard, in metres a second along the scene's axes. Up to twice normal speed it has
    /// the gusts of [`Conditions::wind`].
    pub fn wind(&self) -> Vec3 {
        let (gust, surfaces) = (self.gust(), &self.frame.surfaces);
        surfaces.wind.rotate_y(-self.veer_deg().to_radians()) * gust.speed_factor(surfaces.gustiness)
    }

    /// How far the wind's wander and its gust have turned it from the prevailing one, clockwise from above.
    pub(crate) fn veer_deg(&self) -> f32 {
        self.meander().turn_deg + self.gust().veer_deg(self.frame.surfaces.gustiness)
    }

    /// The areas around the viewer, as last given.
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
        self.pending_strikes.try_push(PendingStrike { strike, viewer }).ok();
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
        let update = self.begin_update(conditions, view, real_seconds);
        let has_new_areas = self.set_areas(areas);
        self.commit_if_drawn(&update);
        self.limiter.advance(real_seconds, view.reduce_flashing);
        let was_flashing = self.storm.is_flashing();
        let thunder = self.follow_storm(&update);
        self.drift.find_target(&update);

        let is_due = has_new_areas || was_flashing || self.is_frame_due(&update);
        let frame = is_due && self.compose(world, &update);
        self.commit_if_drawn(&update);

        let drift = self.withheld == Withheld::Nothing && self.drift.move_to_target(&update);
        self.gust.update(conditions, real_seconds);
        self.fade_lanterns(real_seconds);
        Changes { frame, drift, radiance: self.refresh_radiance(&update), thunder }
    }

    /// Compares the inputs with the last ones, and drops whatever was cached for those.
    fn begin_update<'a>(&mut self, conditions: &'a Conditions, view: &'a View, real_seconds: f32) -> Update<'a> {
        let is_revised = self.revision != conditions.revision;
        let is_sudden = self.sudden_changes != conditions.sudden_changes;
        self.revision = conditions.revision;
        self.sudden_changes = conditions.sudden_changes;
        self.real_seconds_since_composed += real_seconds;

        if is_revised {
            self.weather.invalidate();
            self.surroundings = SurroundingsCache::default();
        }
        if is_sudden || self.view.preview_weather != view.preview_weather {
            self.weather.skip_easing();
        }
        Update { conditions, view, real_seconds, is_revised, is_cut: is_sudden || self.withheld == Withheld::Cut }
    }

    /// Returns whether they differ from the last ones.
    fn set_areas(&mut self, areas: Option<AreaMix>) -> bool {
        let Some(areas) = areas.filter(|areas| *areas != self.areas) else {
            return false;
        };
        self.areas = areas;
        self.weather.invalidate();
        true
    }

    /// Commands update with no time passing, and of several in one frame only the last is drawn.
    fn commit_if_drawn(&mut self, update: &Update) {
        if update.real_seconds > 0.0 {
            self.limiter.commit();
        }
    }

    /// Returns the distance in metres of the thunder that is now due, if any.
    fn follow_storm(&mut self, update: &Update) -> Option<f32> {
        let thunder = self.storm.advance(update.real_seconds);
        if update.view.reduce_flashing {
            self.storm.stop_flashing();
        }
        for PendingStrike { strike, viewer } in self.pending_strikes.drain(..) {
            self.storm.add(strike, viewer, self.limiter.has_room_for(storm::RUNS_IN_A_FLASH));
        }
        thunder
    }

    fn is_frame_due(&self, update: &Update) -> bool {
        let passed = update.conditions.elapsed - self.composed_at;
        let is_step_over =
            passed != Nanos::ZERO && (passed >= self.step || self.real_seconds_since_composed >= LONGEST_STEP_SECONDS);
        is_step_over
            || update.is_revised
            || self.view != *update.view
            || self.withheld != Withheld::Nothing
            || self.storm.is_flashing()
            || self.weather.is_easing()
            || self.surroundings.is_phase_over(update.conditions)
    }

    /// Works out a new frame, and shows it if the flash limit allows. Returns whether anything shown differs.
    fn compose(&mut self, world: &World, update: &Update) -> bool {
        let Update { conditions, view, real_seconds, .. } = *update;
        let eased_seconds = self.real_seconds_since_composed.min(real_seconds.max(LONGEST_STEP_SECONDS));
        self.weather.update(conditions, &self.areas, view, eased_seconds);
        let surroundings = self.surroundings.get(world, conditions, &self.areas, view, self.storm.flash());
        let frame = Frame::new(world, &view.scene(conditions, self.weather.mix(), &self.areas, surroundings));

        let is_asked_for = update.is_cut || self.view != *view;
        self.view = *view;
        self.composed_at = conditions.elapsed;
        self.step = Nanos(conditions.day().length_at_quickest().0 / STEPS_IN_A_DAY);
        self.real_seconds_since_composed = 0.0;

        if !self.limiter.admit(&frame, update.is_day_racing() || self.drift.would_jump(update)) {
            self.withheld = if is_asked_for { Withheld::Cut } else { Withheld::GradualChange };
            return false;
        }
        self.withheld = Withheld::Nothing;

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

    fn fade_lanterns(&mut self, real_seconds: f32) {
        let gap = f32::from(self.frame.phase.has_lanterns) - self.lantern_level;
        let least = if gap.abs() == 1.0 { LANTERN_FIRST_STEP } else { 0.0 };
        let most = (real_seconds / LANTERN_FADE_SECONDS).max(least);
        self.lantern_level += gap.clamp(-most, most);
    }

    /// Returns whether reflections are to be refreshed now. A flash that reached them would stay in them.
    fn refresh_radiance(&mut self, update: &Update) -> bool {
        !self.storm.is_flashing()
            && self.radiance.update(&self.frame, self.drift.metres(), update.is_cut, update.real_seconds)
    }
}
