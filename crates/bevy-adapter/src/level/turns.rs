//! Avian ignores a turn of a `Transform` by under a tenth of a degree. A platform that is turned slowly would stand and jump by turns, and shake its rider.

use avian3d::schedule::LastPhysicsTick;
use bevy::ecs::system::SystemChangeTick;

use super::CharacterBody;
use crate::prelude::*;

/// Less than this is the rounding of a matrix.
const LEAST_TURN: f32 = 1e-6;

/// Passes each turn of a body that physics does not turn on to that, unless the game has set the `Rotation` itself.
pub(crate) fn take_small_turns(
    mut bodies: Query<
        (&RigidBody, &GlobalTransform, &AngularVelocity, &mut Rotation),
        (Changed<GlobalTransform>, Without<CharacterBody>),
    >,
    last_step: Res<LastPhysicsTick>,
    now: SystemChangeTick,
) {
    for (kind, transform, spin, mut rotation) in &mut bodies {
        let is_free = !kind.is_dynamic()
            && spin.0 == Vec3::ZERO
            && !rotation.last_changed().is_newer_than(last_step.0, now.this_run());
        if is_free && (transform.rotation() * rotation.0.conjugate()).xyz().length() > LEAST_TURN {
            rotation.0 = transform.rotation();
        }
    }
}
