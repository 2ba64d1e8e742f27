//! What the engine or the game did to the body since the last command.

use super::Tick;
use crate::character::Memory;
use crate::moves::{self, Mode};
use crate::{Character, Moment, Tuning};

/// A smaller difference, in metres per second, is rounding.
const FAINTEST_PUSH: f32 = 1e-3;
/// An upward push above this, in metres per second, lifts the character off the ground.
const LIFT_OFF_SPEED: f32 = 1.0;

/// A body that is far from where any velocity could have taken it has been teleported.
#[inline]
pub(super) fn notice_teleport(me: &mut Memory, moment: &Moment, tuning: &Tuning) {
    let Some(last) = me.last else { return };
    let (off, slack) = (last.feet.distance_squared(moment.feet), tuning.body().crown / 2.0);
    if off > slack * slack && off.sqrt() > slack + last.velocity.distance(moment.velocity) * last.dt
    {
        let mut character = Character(*me);
        character.teleport(me.heading);
        *me = Memory { blow: me.blow, ..character.0 };
    }
}

/// Adds to the character's own velocity whatever the body did beyond its command.
#[inline]
pub(super) fn keep_push(tick: &mut Tick, moment: &Moment) {
    let Some(last) = tick.me.last.filter(|last| !last.touching) else { return };
    let push = moment.velocity - last.velocity;
    // Hands hold on; only a knockback breaks their grip.
    if !push.is_finite()
        || push.length_squared() < FAINTEST_PUSH * FAINTEST_PUSH
        || tick.me.mode.is_on_ledge()
    {
        return;
    }
    let push = push.clamp_length_max(moves::HARDEST_BLOW);
    if tick.me.mode.standing().is_none() {
        tick.me.velocity += push;
    } else if push.dot(tick.up) > LIFT_OFF_SPEED {
        tick.leave_parent();
        tick.me.velocity += push;
        (tick.me.mode, tick.me.timers.coyote) = (Mode::Fall, 0.0);
    } else {
        tick.me.velocity += tick.probes.level(push);
    }
}
