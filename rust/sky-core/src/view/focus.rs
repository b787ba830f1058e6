//! What a camera looks at, and so where its area, its fog and its precipitation belong.
//!
//! For a camera near the ground that is the camera itself. As it rises, they move out to the ground in its picture.

use glam::{FloatExt, Mat3, Vec2, Vec3};

use crate::base::curve::smoothstep;

/// Up to this height above the ground a camera is its own focus.
pub const LOW_METRES: f32 = 5.0;
/// From this height on, the focus is on the ground.
const HIGH_METRES: f32 = 12.0;
const EYE_METRES: f32 = 1.6;
/// A high camera that looks less steeply than this (20° down) takes the ground at this angle for its focus.
const LEAST_PITCH_SINE: f32 = 0.34;
/// An orthographic camera that looks less steeply than this (10° down) sees its scene from the side.
const SIDE_VIEW_SINE: f32 = 0.17;

/// How a camera projects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// With the tangents of half its field of view, across and up.
    Perspective(Vec2),
    /// With half its picture's width and height, in metres.
    Orthographic(Vec2),
}

/// A camera.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    /// In the scene.
    pub position: Vec3,
    /// Its right, its up and its back.
    pub axes: Mat3,
    /// How it projects.
    pub lens: Lens,
}

impl Eye {
    /// The way that it looks.
    pub fn forward(&self) -> Vec3 {
        -self.axes.z_axis
    }

    /// Whether its rays are parallel.
    pub fn is_orthographic(&self) -> bool {
        matches!(self.lens, Lens::Orthographic(_))
    }

    /// The direction in which to look for the ground that is in its picture.
    pub fn toward_ground(&self) -> Vec3 {
        let forward = self.forward();
        if self.is_orthographic() || -forward.y >= LEAST_PITCH_SINE {
            return forward;
        }
        let heading = forward.with_y(0.0).normalize_or(Vec3::NEG_Z);
        (heading * (1.0 - LEAST_PITCH_SINE * LEAST_PITCH_SINE).sqrt()).with_y(-LEAST_PITCH_SINE)
    }

    /// The width and height of its picture, `metres` away.
    fn picture_at(&self, metres: f32) -> Vec2 {
        match self.lens {
            Lens::Perspective(tangents) => tangents * 2.0 * metres,
            Lens::Orthographic(half_size) => half_size * 2.0,
        }
    }
}

/// What is known of the scene around a camera. A part is `None` until something has been found there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terrain {
    /// The height of what is straight below it.
    pub beneath_y: Option<f32>,
    /// A point that it meets along [`Eye::toward_ground`].
    pub ahead: Option<Vec3>,
}

impl Terrain {
    /// Level ground through `point`.
    pub fn through(point: Vec3) -> Self {
        Self { beneath_y: Some(point.y), ahead: Some(point) }
    }

    /// Moves toward a new measurement, so that panning over a cliff or a tower makes no jump.
    pub fn ease_toward(&mut self, found: Self, real_seconds: f32) {
        const EASING_SECONDS: f32 = 0.4;
        const ARRIVED_METRES: f32 = 0.02;
        if *self == found {
            return;
        }
        let share = 1.0 - (-real_seconds / EASING_SECONDS).exp();
        let beneath = self.beneath_y.zip(found.beneath_y).filter(|(old, new)| (old - new).abs() > ARRIVED_METRES);
        self.beneath_y = beneath.map(|(old, new)| old.lerp(new, share)).or(found.beneath_y);
        // Until something was found ahead, the height beneath stood in for it.
        let old_ahead = self.ahead.or(found.ahead.zip(self.beneath_y).map(|(new, y)| new.with_y(y)));
        let ahead = old_ahead.zip(found.ahead).filter(|(old, new)| old.distance(*new) > ARRIVED_METRES);
        self.ahead = ahead.map(|(old, new)| old.lerp(new, share)).or(found.ahead);
    }
}

/// The place that a camera is looking at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    /// At about eye height.
    pub point: Vec3,
    /// From 0 while the camera is its own focus, to 1 once that is on the ground.
    pub lift: f32,
    /// From the camera to the ground in its picture.
    pub metres: f32,
    /// The width and height of the picture there.
    pub picture: Vec2,
}

impl Focus {
    /// That of a viewer who is near the ground.
    pub fn at(point: Vec3) -> Self {
        Self { point, lift: 0.0, metres: 0.0, picture: Vec2::ZERO }
    }

    /// The focus of `eye`, as far as the terrain is known.
    pub fn of(eye: &Eye, terrain: Terrain) -> Self {
        if eye.is_orthographic() { Self::of_orthographic(eye, terrain) } else { Self::of_perspective(eye, terrain) }
    }

    fn of_perspective(eye: &Eye, terrain: Terrain) -> Self {
        let Some(ground_y) = terrain.ahead.map(|ahead| ahead.y).or(terrain.beneath_y) else {
            return Self::at(eye.position);
        };
        // Someone on the edge of a cliff is still at eye level.
        let height = eye.position.y - ground_y.max(terrain.beneath_y.unwrap_or(ground_y));
        if height <= LOW_METRES {
            return Self::at(eye.position);
        }
        let (lift, toward) = (smoothstep(LOW_METRES, HIGH_METRES, height), eye.toward_ground());
        let metres = (eye.position.y - ground_y) / -toward.y;
        // A pilot who looks at the horizon is in the area below.
        let out = smoothstep(0.0, LEAST_PITCH_SINE, -eye.forward().y);
        let on_ground = (eye.position + toward * metres * out).with_y(ground_y + EYE_METRES);
        Self { point: eye.position.lerp(on_ground, lift), lift, metres, picture: eye.picture_at(metres) }
    }

    fn of_orthographic(eye: &Eye, terrain: Terrain) -> Self {
        let (forward, picture) = (eye.forward(), eye.picture_at(0.0));
        let metres = if -forward.y < SIDE_VIEW_SINE {
            terrain.ahead.map(|ahead| (ahead - eye.position).dot(forward))
        } else {
            terrain.ahead.map(|ahead| ahead.y).or(terrain.beneath_y).map(|y| (y - eye.position.y) / forward.y)
        };
        let point = metres.map_or(eye.position, |metres| eye.position + forward * metres + Vec3::Y * EYE_METRES);
        Self { point, lift: 1.0, metres: metres.unwrap_or(picture.y).max(0.0), picture }
    }

    /// From 0 for a picture of a street to 1 for one of a town, in steps too small to see.
    pub fn overview(&self) -> f32 {
        if self.lift == 0.0 {
            return 0.0;
        }
        (self.lift * smoothstep(10.0, 50.0, self.picture.y) * 64.0).round() / 64.0
    }

    /// The width of a square around the focus that holds most of the ground in the picture.
    pub fn ground_width(&self, eye: &Eye) -> f32 {
        let depth = self.picture.y / (-eye.toward_ground().y).max(LEAST_PITCH_SINE);
        self.lift * self.picture.x.max(depth) * 1.5
    }

    /// How this camera's fog differs from that of one at eye level.
    pub fn fog(&self, eye: &Eye) -> FogReach {
        const LEAST_ORTHOGRAPHIC_METRES: f32 = 20.0;
        if self.lift == 0.0 {
            return FogReach::default();
        }
        let metres = match eye.lens {
            Lens::Perspective(_) => self.metres / 2.0,
            Lens::Orthographic(_) => (self.picture.y * 0.8).max(LEAST_ORTHOGRAPHIC_METRES),
        };
        // In steps too small to see, so that a camera that drifts does not have every frame worked out again.
        let step = (metres.log2().floor() - 7.0).exp2();
        let stepped = |value: f32, step: f32| (value / step).round() * step;
        FogReach {
            begin: stepped((self.metres - metres).max(0.0) * self.lift, step),
            metres: stepped(metres, step),
            lift: stepped(self.lift, 1.0 / 128.0),
        }
    }
}

/// The stretch of air before a high camera's focus that stands for what a viewer on the ground looks through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FogReach {
    /// The metres from the camera at which it starts.
    pub begin: f32,
    metres: f32,
    lift: f32,
}

impl FogReach {
    /// The density at which the focus shows that there is fog, and how thick, and can still be seen.
    pub fn thinned(&self, density: f32) -> f32 {
        /// The focus looks as a place this far off does from the ground.
        const STANDS_FOR_METRES: f32 = 55.0;
        // Density times metres. The first hides under a third of the focus, and the second leaves some haze on the horizon.
        const THICKEST: f32 = 0.6;
        const THINNEST: f32 = 0.12;
        let whole = density * self.metres;
        if self.lift == 0.0 || whole <= 0.0 {
            return density;
        }
        let shown = THICKEST * (1.0 - (-density * self.metres.min(STANDS_FOR_METRES) / THICKEST).exp());
        density * (shown.max(whole.min(THINNEST)) / whole).powf(self.lift)
    }
}
