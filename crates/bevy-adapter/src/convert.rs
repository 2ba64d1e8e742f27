//! Between Bevy's types and the cores'.

use player_fsm::glam;
use player_fsm::ledge_core::{BodyId, ColliderId};

use crate::prelude::*;

/// Converts one of Bevy's vectors or rotations for the cores.
pub trait ToCore {
    /// The cores' type.
    type Core;

    /// The same value as that.
    fn to_core(self) -> Self::Core;
}

/// Converts one of the cores' for Bevy.
pub trait ToBevy {
    /// Bevy's type.
    type Bevy;

    /// The same value as that.
    fn to_bevy(self) -> Self::Bevy;
}

macro_rules! convert {
    ($($name:ident),*) => {$(
        impl ToCore for $name {
            type Core = glam::$name;

            #[inline]
            fn to_core(self) -> glam::$name {
                glam::$name::from_array(self.to_array())
            }
        }

        impl ToBevy for glam::$name {
            type Bevy = $name;

            #[inline]
            fn to_bevy(self) -> $name {
                $name::from_array(self.to_array())
            }
        }
    )*};
}

convert!(Vec2, Vec3, Quat);

/// The id by which hits name a `collider`.
#[inline]
pub fn collider_id(collider: Entity) -> ColliderId {
    ColliderId(collider.to_bits())
}

/// The entity of a `collider` that a hit or an event names.
#[inline]
pub fn entity_of(collider: ColliderId) -> Entity {
    Entity::try_from_bits(collider.0).unwrap_or(Entity::PLACEHOLDER)
}

#[inline]
pub(crate) fn body_id(body: Entity) -> BodyId {
    BodyId(body.to_bits())
}

pub(crate) fn body_of(body: BodyId) -> Entity {
    entity_of(ColliderId(body.0))
}

#[inline]
pub(crate) fn pose_of(position: &Position, rotation: &Rotation) -> Pose {
    Pose { position: position.0.to_core(), rotation: rotation.0.to_core() }
}

/// Forward is +Z in the cores and -Z in Bevy. This turns either into the other.
pub(crate) fn turned(rotation: glam::Quat) -> glam::Quat {
    rotation * glam::Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)
}

/// A place to stand or to look from, with its forward as the cores have that.
pub(crate) fn outlook(transform: &GlobalTransform) -> Pose {
    Pose {
        position: transform.translation().to_core(),
        rotation: turned(transform.rotation().to_core()),
    }
}
