//! Following a moving collider from its poses alone.

use glam::{Quat, Vec3, Vec3A};

use crate::{BodyId, ColliderId, ColliderState, Pose, Surface};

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

/// A collider whose motion is measured from tick to tick, however it is driven.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Carrier"))]
pub struct PlatformTracker {
    #[cfg_attr(feature = "serde", serde(rename = "frame"))]
    collider: ColliderId,
    body: BodyId,
    pose: Pose,
    velocity: Vec3,
    spin: Vec3,
    glitching: bool,
    lurched: bool,
}

impl PlatformTracker {
    /// Starts to follow a collider. If physics knows no motion of it, `guess` is its velocity
    /// until there are two poses to compare.
    pub fn new(surface: &Surface, state: &ColliderState, guess: Vec3) -> Self {
        let known = state.velocity != Vec3::ZERO || state.angular_velocity != Vec3::ZERO;
        Self {
            collider: surface.collider,
            body: surface.body,
            pose: state.pose,
            velocity: if known { state.velocity } else { guess },
            spin: state.angular_velocity,
            glitching: false,
            // The first measurement replaces a guess, however far off that was.
            lurched: !known,
        }
    }

    /// The collider.
    pub fn collider(&self) -> ColliderId {
        self.collider
    }

    /// The body that the collider belongs to.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// The same, with other ids for its collider and its body.
    #[must_use]
    pub fn renamed(self, renaming: crate::Renaming) -> Self {
        Self { collider: renaming.collider(self.collider), body: renaming.body(self.body), ..self }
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

    /// Its angular velocity, in radians per second.
    pub fn spin(&self) -> Vec3 {
        self.spin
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

    /// Takes up a collider that has gone unwatched, so that it is expected at `state` after `dt` more seconds.
    pub fn resume(&mut self, state: &ColliderState, dt: f32) {
        let (velocity, spin) = (state.velocity, state.angular_velocity);
        *self = Self { pose: state.pose, velocity, spin, glitching: false, lurched: true, ..*self };
        self.pose = self.predict(-dt);
    }

    /// `state` with the motion that has taken the collider there in `dt` seconds, unless it has stayed or was teleported.
    pub fn measured(&self, state: &ColliderState, dt: f32) -> Option<ColliderState> {
        let velocity = (state.pose.position - self.pose.position) / dt;
        let angular_velocity = self.pose.turn_to(&state.pose).to_scaled_axis() / dt;
        let is_motion =
            velocity.length() < FASTEST_CARRIER && angular_velocity.length() < FASTEST_SUDDEN_SPIN;
        (is_motion && state.pose != self.pose).then_some(ColliderState {
            velocity,
            angular_velocity,
            ..*state
        })
    }

    /// Takes `state` as it is, and goes on with its origin alone.
    pub fn follow_without_spin(&mut self, state: &ColliderState) {
        *self = Self {
            pose: state.pose,
            velocity: state.velocity,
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
