//! The box in which a view's particles fall, and how fast its camera moves through them.
//!
//! For a high camera the box, the particles and their speeds all grow together, so that they look as they do from the ground.

use glam::{FloatExt, Mat3, Vec3};

use super::focus::{Eye, Focus, Lens};

/// The box is this share of its size ahead of a camera near the ground, so that most of the particles are in view.
const LEAD_SHARE: f32 = 0.3;
/// An orthographic picture of this height shows particles at their real size.
const LIFE_SIZE_METRES: f32 = 9.0;

/// Particles hold still in the scene and wrap around it, so it can move at any speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ParticleBox {
    /// Its three edges.
    pub edges: Mat3,
    /// Multiplies the camera's forward direction, axis by axis, to give the way from the camera to its centre.
    pub lead: Vec3,
    /// Multiplies the particles' sizes and speeds.
    pub scale: f32,
    /// Added to where particles are, in boxes, so that those near its centre stay put as it grows or turns.
    pub shift: Vec3,
    /// Added to a particle's velocity for each metre a second that it falls. Seen from straight above, rain would be dots.
    pub slant: Vec3,
}

impl ParticleBox {
    /// For a viewer near the ground, with the world's own box.
    pub fn new(size: Vec3) -> Self {
        let edges = Mat3::from_diagonal(size);
        Self { edges, lead: size * LEAD_SHARE, scale: 1.0, shift: Vec3::ZERO, slant: Vec3::ZERO }
    }

    /// Fits it to a camera's picture. `size` is that of the world's own box.
    pub fn fit(&mut self, size: Vec3, eye: &Eye, focus: &Focus) {
        let mut new = match eye.lens {
            Lens::Perspective(_) if focus.lift == 0.0 => Self::new(size),
            Lens::Perspective(tangents) => Self::in_frustum(size, tangents.max_element(), focus),
            Lens::Orthographic(_) => Self::before_picture(eye, focus),
        };
        let steepness = (-eye.forward().y).max(0.0).powi(4);
        new.slant = eye.axes.y_axis * (-0.6 * steepness * focus.lift);
        new.shift = self.shift;
        if new.edges != self.edges {
            let centre = eye.position + eye.forward() * new.lead;
            // A veil's box is twice the size.
            new.shift = (self.shift + (new.edges.inverse() - self.edges.inverse()) * centre) % 2.0;
        }
        new.shift = if new.shift.is_finite() { new.shift } else { Vec3::ZERO };
        *self = new;
    }

    /// A cube between the camera and the ground, as wide as the picture is there.
    fn in_frustum(size: Vec3, tangent: f32, focus: &Focus) -> Self {
        let own = Self::new(size);
        let side = (focus.metres * (1.5 * tangent).min(0.8)).max(size.max_element());
        let lead = (side * LEAD_SHARE / tangent.min(1.0)).min(focus.metres / 2.0).max(side * LEAD_SHARE);
        Self {
            edges: Mat3::from_diagonal(size.lerp(Vec3::splat(side), focus.lift)),
            lead: own.lead.lerp(Vec3::splat(lead), focus.lift),
            scale: 1.0.lerp(side / size.max_element(), focus.lift),
            ..own
        }
    }

    /// A slab that is a little larger than the picture, in front of the nearest ground in it.
    fn before_picture(eye: &Eye, focus: &Focus) -> Self {
        let (size, down) = (focus.picture * 1.2, -eye.forward().y);
        // It falls back to 0 for a view from the side, which has no nearest ground.
        let cotangent = (1.0 - down * down).max(0.0).sqrt() * down.max(0.0) / down.max(0.4).powi(2);
        let nearer = focus.picture.y / 2.0 * cotangent;
        let lead = (focus.metres - nearer - size.y / 2.0).max(size.y / 2.0);
        Self {
            edges: eye.axes * Mat3::from_diagonal(size.extend(size.y)),
            lead: Vec3::splat(lead),
            scale: (focus.picture.y / LIFE_SIZE_METRES).max(1.0),
            shift: Vec3::ZERO,
            slant: Vec3::ZERO,
        }
    }
}

/// A camera's velocity, from where it is frame after frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct CameraMotion {
    position: Option<Vec3>,
    velocity: Vec3,
}

impl CameraMotion {
    /// Long enough to even out a camera that is moved in physics frames.
    const EASING_SECONDS: f32 = 0.12;
    /// A step at over this many metres a second is a cut.
    const FASTEST: f32 = 400.0;
    const SLOWEST: f32 = 0.05;

    /// Returns metres a second.
    pub fn follow(&mut self, position: Vec3, real_seconds: f32) -> Vec3 {
        if real_seconds > 0.0 {
            let step = position - self.position.replace(position).unwrap_or(position);
            let is_cut = step.length() > Self::FASTEST * real_seconds.clamp(1.0 / 60.0, 0.1);
            let found = if is_cut { self.velocity } else { step / real_seconds };
            self.velocity = self.velocity.lerp(found, 1.0 - (-real_seconds / Self::EASING_SECONDS).exp());
        }
        if self.velocity.length() < Self::SLOWEST { Vec3::ZERO } else { self.velocity }
    }
}
