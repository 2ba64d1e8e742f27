//! Following a moving collider from its poses alone.

use glam::{Quat, Vec3, Vec3A};

use crate::{BodyId, Frame, FrameId, Surface};

/// A rotation this far from the prediction, in radians, is a glitch rather than motion...
const GLITCH_ANGLE: f32 = 0.008;
/// ...unless an angular acceleration up to this, in radians per second squared, explains it.
const HARDEST_SPIN_UP: f32 = 30.0;
/// A change of velocity above this, in metres per second, is a lurch...
const LURCH_SPEED: f32 = 8.0;
/// ...unless an acceleration up to this, in metres per second squared, explains it.
const HARDEST_SPEED_UP: f32 = 100.0;
/// A collider that outruns this, in metres per second, was teleported.
const FASTEST_CARRIER: f32 = 300.0;
/// One that suddenly turns faster than this, in radians per second, was too.
const FASTEST_SUDDEN_SPIN: f32 = 12.0;

/// A position and a rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pose {
    /// Where the origin is.
    pub position: Vec3,
    /// How the axes are turned.
    pub rotation: Quat,
}

impl Pose {
    /// From this pose's own space to the world.
    #[inline]
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    /// From the world to this pose's own space.
    #[inline]
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.rotation.conjugate() * (point - self.position)
    }

    /// The pose that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        Self { position: self.to_local(Vec3::ZERO), rotation: self.rotation.conjugate() }
    }

    /// A pose in this one's own space, in the world.
    #[must_use]
    pub fn place(&self, local: &Self) -> Self {
        Self { position: self.to_world(local.position), rotation: self.rotation * local.rotation }
    }

    /// Where a point fixed to this pose goes when the pose becomes `next`.
    #[inline]
    pub fn carry_to(&self, next: &Self, point: Vec3) -> Vec3 {
        if self.rotation == next.rotation {
            point + (next.position - self.position)
        } else {
            next.to_world(self.to_local(point))
        }
    }

    /// The rotation that takes this pose's axes to those of `next`.
    pub fn turn_to(&self, next: &Self) -> Quat {
        if self.rotation == next.rotation {
            return Quat::IDENTITY;
        }
        let turn = (next.rotation * self.rotation.conjugate()).normalize();
        if turn.w < 0.0 { -turn } else { turn }
    }
}

/// A collider whose motion is measured from tick to tick, however it is driven.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Carrier {
    frame: FrameId,
    body: BodyId,
    pose: Pose,
    velocity: Vec3,
    spin: Vec3,
    glitching: bool,
    lurched: bool,
}

impl Carrier {
    /// Starts to follow a collider. If physics knows no motion of it, `guess` is its velocity
    /// until there are two poses to compare.
    pub fn new(surface: &Surface, frame: &Frame, guess: Vec3) -> Self {
        let known = frame.velocity != Vec3::ZERO || frame.angular_velocity != Vec3::ZERO;
        Self {
            frame: surface.frame,
            body: surface.body,
            pose: frame.pose,
            velocity: if known { frame.velocity } else { guess },
            spin: frame.angular_velocity,
            glitching: false,
            // The first measurement replaces a guess, however far off that was.
            lurched: !known,
        }
    }

    /// The collider.
    pub fn frame(&self) -> FrameId {
        self.frame
    }

    /// The body that the collider belongs to.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The collider's pose now.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// Whether the last rotation seen was disbelieved. Queries still see that wrong rotation.
    pub fn is_glitching(&self) -> bool {
        self.glitching
    }

    /// Whether the collider stood still over the last tick.
    #[inline]
    pub fn is_still(&self) -> bool {
        Vec3A::from(self.velocity).abs() + Vec3A::from(self.spin).abs() == Vec3A::ZERO
    }

    /// The velocity of a point that is fixed to the collider.
    #[inline]
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(point - self.pose.position)
    }

    /// The pose expected after `dt` more seconds.
    #[inline]
    pub fn predict(&self, dt: f32) -> Pose {
        let rotation = if self.spin == Vec3::ZERO {
            self.pose.rotation
        } else {
            (Quat::from_scaled_axis(self.spin * dt) * self.pose.rotation).normalize()
        };
        Pose { position: self.pose.position + self.velocity * dt, rotation }
    }

    /// Takes up a collider that has gone unwatched, so that it is expected at `frame` after `dt` more seconds.
    pub fn resume(&mut self, frame: &Frame, dt: f32) {
        let (velocity, spin) = (frame.velocity, frame.angular_velocity);
        *self = Self { pose: frame.pose, velocity, spin, glitching: false, lurched: true, ..*self };
        self.pose = self.predict(-dt);
    }

    /// Takes `frame` as it is, and goes on with its origin alone.
    pub fn follow_without_spin(&mut self, frame: &Frame) {
        *self = Self {
            pose: frame.pose,
            velocity: frame.velocity,
            spin: Vec3::ZERO,
            glitching: false,
            lurched: false,
            ..*self
        };
    }

    /// Takes in the pose seen `dt` seconds after the last one. Returns `false` if the collider
    /// was teleported, which is no motion to follow.
    ///
    /// A sudden jump in rotation is disbelieved for one tick, because engines garble rotations
    /// now and then. If it is still there on the next tick, it is accepted.
    #[inline]
    pub fn observe(&mut self, seen: Pose, dt: f32) -> bool {
        if self.is_still() && seen == self.pose {
            (self.glitching, self.lurched) = (false, false);
            return true;
        }
        self.observe_motion(seen, dt)
    }

    fn observe_motion(&mut self, seen: Pose, dt: f32) -> bool {
        let predicted = self.predict(dt);
        let surprise = 2.0 * predicted.turn_to(&seen).xyz().length();
        let jumped = surprise > GLITCH_ANGLE + HARDEST_SPIN_UP * dt * dt;
        if jumped && !self.glitching {
            (self.pose, self.glitching) = (predicted, true);
            return true;
        }
        // A disbelieved tick went unmeasured, so a late change of speed is spread over two.
        let turned = self.pose.turn_to(&seen).to_scaled_axis();
        self.spin = match (self.pose.rotation == seen.rotation, self.glitching) {
            (true, _) => Vec3::ZERO,
            (false, true) => (self.spin + turned / dt) / 2.0,
            (false, false) => turned / dt,
        };
        let velocity = (seen.position - self.pose.position) / dt;
        // A lurch is followed, but only expected to go on once it has lasted for two ticks.
        self.lurched =
            !self.lurched && velocity.distance(self.velocity) > LURCH_SPEED + HARDEST_SPEED_UP * dt;
        if !self.lurched {
            self.velocity = velocity;
        }
        (self.pose, self.glitching) = (seen, false);
        let fastest_spin = if jumped { FASTEST_SUDDEN_SPIN } else { f32::MAX };
        velocity.length() < FASTEST_CARRIER && self.spin.length() < fastest_spin
    }
}
