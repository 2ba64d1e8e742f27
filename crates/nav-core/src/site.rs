//! A place as a map keeps it.

use glam::Vec3;
use ledge_core::ColliderId;

use crate::platform::{Deck, Fleet, PlatformId};

/// What bears a character.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Base {
    /// Scenery or water.
    Firm,
    /// Something that was at rest, and may not stay so.
    Movable,
    /// With the seconds that it holds for.
    Frail(ColliderId, f32),
    Platform(PlatformId),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    /// On a platform, this and the facing are those at home.
    pub feet: Vec3,
    /// The heading of a hang.
    pub facing: Option<Vec3>,
    pub base: Base,
    /// How much of the usual grip the ground there lacks.
    pub slip: f32,
}

impl Site {
    pub(crate) fn firm(feet: Vec3) -> Self {
        Self { feet, facing: None, base: Base::Firm, slip: 0.0 }
    }

    pub(crate) fn deck(&self) -> Deck {
        match self.base {
            Base::Platform(id) => Some(id),
            _ => None,
        }
    }

    /// Where the soles are in the world, by the platforms' clocks.
    pub(crate) fn feet_now(&self, fleet: &Fleet) -> Vec3 {
        fleet.motion_now(self.deck()).shift.to_world(self.feet)
    }

    pub(crate) fn is_frail(&self) -> bool {
        matches!(self.base, Base::Frail(..))
    }
}
