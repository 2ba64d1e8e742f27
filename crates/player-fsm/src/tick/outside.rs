//! What the engine or the game did to the body since the last command.

use glam::Vec3;

use crate::character::Character;
use crate::command::Command;
use crate::game::MoveSet;
use crate::input::Moment;
use crate::machine::Machine;
use crate::motor::{FASTEST_LAUNCH, Motor, Outcome};
use crate::settings::Tuning;

/// A smaller difference, in metres per second, is rounding.
const FAINTEST_PUSH: f32 = 1e-3;
/// An upward push above this, in metres per second, lifts the character off the ground.
const LIFT_OFF_SPEED: f32 = 1.0;

/// A body that is far from where any velocity could have taken it has been teleported.
#[inline]
pub(super) fn notice_teleport(
    character: &mut Character,
    command: &mut Command,
    moment: &Moment,
    tuning: &Tuning,
    moves: &MoveSet,
) {
    let Some(last) = character.memory.last else { return };
    let (off, slack) = (last.feet.distance_squared(moment.feet), tuning.body().crown / 2.0);
    if off > slack * slack && off.sqrt() > slack + last.velocity.distance(moment.velocity) * last.dt
    {
        command.events.extend(character.mode.cut_off(moves));
        let launch = character.memory.launch;
        character.teleport(character.memory.heading);
        character.memory.launch = launch;
    }
}

/// Adds to the character's own velocity whatever the body did beyond its command.
#[inline]
pub(super) fn keep_push(machine: &mut Machine, motor: &mut Motor, moment: &Moment) {
    let last = motor.memory.last.filter(|last| !last.touching);
    let push = moment.push + last.map_or(Vec3::ZERO, |last| moment.velocity - last.velocity);
    // Hands hold on; only a knockback breaks their grip.
    if push.length_squared() < FAINTEST_PUSH * FAINTEST_PUSH
        || !push.is_finite()
        || motor.support.is_attached()
    {
        return;
    }
    let push = push.clamp_length_max(FASTEST_LAUNCH);
    if !motor.support.is_ground() {
        motor.memory.velocity += push;
    } else if push.dot(motor.up) > LIFT_OFF_SPEED {
        motor.leave_parent();
        motor.memory.velocity += push;
        machine.react(motor, &Outcome::LiftedOff);
    } else {
        motor.memory.velocity += motor.probes.horizontal(push);
    }
}
