//! Letting physics pass over a character that is at rest.

use rapier3d::prelude::RigidBody;

/// Slower than this, in metres or radians per second, is no motion at all.
const STILL: f32 = 1e-9;
/// A body that only turns back is not worth putting to sleep.
const SECONDS_TO_SLEEP: f32 = 0.1;

/// Makes a character's body sleep soon after it stops dead, and never while it moves.
///
/// Rapier's own rule stops any body that has crept along for two seconds. One that never sleeps is
/// tested against each triangle beside it on every step, which costs more than its tick. Wake the
/// body whenever you give it a velocity, an impulse or a force.
///
/// If its rotation is locked too, other characters know it for one of them.
pub fn sleep_only_at_rest(body: &mut RigidBody) {
    let activation = body.activation_mut();
    activation.normalized_linear_threshold = STILL;
    activation.angular_threshold = STILL;
    activation.time_until_sleep = SECONDS_TO_SLEEP;
}

/// Whether a body is set up as a character's. Its `user_data` is the game's, so it carries no other mark.
#[inline]
pub(super) fn is_a_characters(body: &RigidBody) -> bool {
    body.activation().normalized_linear_threshold == STILL && body.is_rotation_locked() == [true; 3]
}
