//! What a game can ask the camera to show.

use glam::Vec3;
use ledge_core::Pose;
use serde::{Deserialize, Serialize};

/// What the camera shows. It blends from any shot to any other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shot {
    /// The character, from wherever is best.
    #[default]
    Follow,
    /// A close view over the shoulder, for aiming. Only the player turns it.
    Shoulder,
    /// The character and this point in the world together. Set it again as the point moves.
    LockOn(Vec3),
    /// The view from the character's eyes.
    FirstPerson,
    /// As `Follow`, from this distance.
    Distance(f32),
    /// The character, as seen along this direction in the world. It goes back there after the player has turned it.
    Angle {
        /// The way that it looks.
        forward: Vec3,
        /// How far away it is.
        distance: f32,
    },
    /// The view from one place.
    Fixed {
        /// It looks along the +Z of this.
        pose: Pose,
        /// It turns to the character instead.
        tracks: bool,
    },
}

impl Shot {
    /// No shot is further from its subject than this.
    pub(super) const FURTHEST: f32 = 100.0;
    /// A fixed view that moves further than this in one update, or turns by more radians, is another one.
    const NEW_VIEW: f32 = 0.5;

    /// Whether the camera blends to it from the `last`. Among the shots that orbit, the eye flies.
    pub(super) fn blends_from(&self, last: &Self) -> bool {
        match (self, last) {
            (Self::Fixed { pose, tracks }, Self::Fixed { pose: before, tracks: tracked }) => {
                tracks != tracked
                    || pose
                        .position
                        .distance(before.position)
                        .max(pose.rotation.angle_between(before.rotation))
                        > Self::NEW_VIEW
            }
            _ => self != last && !(self.orbits() && last.orbits()),
        }
    }
    /// Whether the character should face where the camera looks.
    pub fn is_aimed(&self) -> bool {
        matches!(self, Self::Shoulder | Self::FirstPerson)
    }

    /// Whether the eye flies round the character, and finds its own way.
    pub(super) fn orbits(&self) -> bool {
        !self.is_aimed() && !matches!(self, Self::Fixed { .. })
    }

    pub(super) fn is_sound(&self) -> bool {
        match *self {
            Self::LockOn(point) => point.length_squared().is_finite(),
            Self::Distance(distance) => distance.is_finite(),
            Self::Angle { forward, distance } => {
                forward.try_normalize().is_some() && distance.is_finite()
            }
            Self::Fixed { pose, .. } => {
                pose.position.length_squared().is_finite() && pose.rotation.is_normalized()
            }
            Self::Follow | Self::Shoulder | Self::FirstPerson => true,
        }
    }
}
