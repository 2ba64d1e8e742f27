//! Which shot is shown, when the game, a lock-on and zones each ask for one.

use glam::Vec3;
use ledge_core::Pose;
use player_fsm::Controller;

use super::Shot;

/// A lock-on looks at this share of a character's height.
const CHEST: f32 = 0.7;

/// What a camera zone shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ZoneView {
    /// The character, from the viewpoint.
    Tracking,
    /// What lies ahead of the viewpoint.
    Fixed,
    /// The character, as seen along the viewpoint's +Z from this distance.
    Angle(f32),
    /// The usual view, from this distance.
    Distance(f32),
}

impl ZoneView {
    /// Its shot, unless it lacks a `viewpoint` that it needs.
    pub fn shot(self, viewpoint: Option<Pose>) -> Option<Shot> {
        Some(match self {
            Self::Tracking => Shot::Fixed { pose: viewpoint?, tracks: true },
            Self::Fixed => Shot::Fixed { pose: viewpoint?, tracks: false },
            Self::Angle(distance) => {
                Shot::Angle { forward: viewpoint?.rotation * Vec3::Z, distance }
            }
            Self::Distance(distance) => Shot::Distance(distance),
        })
    }
}

impl Shot {
    /// A lock-on to whatever is at a `place`. If that is a `character`, it is to the chest.
    pub fn lock_on(place: Vec3, character: Option<&Controller>) -> Self {
        let chest = character.map(|it| it.body_up() * it.capsule().crown() * CHEST);
        Self::LockOn(place + chest.unwrap_or_default())
    }

    /// The game's `own` shot, or else its `lock_on`, or else that of the highest priority among the `zones` that the character is in.
    pub fn choose(
        own: Option<Self>,
        lock_on: Option<Self>,
        zones: impl IntoIterator<Item = (i32, Self)>,
    ) -> Self {
        let foremost = || zones.into_iter().max_by_key(|it| it.0).map(|it| it.1);
        own.or(lock_on).or_else(foremost).unwrap_or_default()
    }
}
