//! Being thrown: knockbacks, launches and launch pads.

use glam::Vec3;

use crate::event::{Event, ReleaseCause};
use crate::motor::{Launch, Motor, Standing, Start, Timer, grip};

/// A knockback that does not lift the body off the ground.
#[inline]
pub(crate) fn skid(motor: &Motor) -> Option<Start<Standing>> {
    let launch =
        motor.memory.launch.filter(|it| it.is_knockback && it.velocity.dot(motor.up) <= 0.0)?;
    Some(start(motor, &launch, motor.support.standing()?).then(|_, motor| {
        let velocity = motor.memory.launch.take().map_or(Vec3::ZERO, |it| it.velocity);
        motor.memory.velocity = motor.probes.horizontal(velocity);
    }))
}

/// Any other launch or knockback that the game has asked for.
#[inline]
pub(crate) fn by_game(motor: &Motor) -> Option<Start<Launch>> {
    let launch = motor.memory.launch?;
    Some(start(motor, &launch, launch).then(throw))
}

#[inline]
pub(crate) fn by_pad(motor: &Motor) -> Option<Start<Launch>> {
    if motor.parent_state.launch == Vec3::ZERO || !motor.support.is_ground() {
        return None;
    }
    let launch = Launch::new(motor.parent_state.launch, false)?;
    // A press that was meant for the pad must not become an air jump, which would end the throw.
    Some(start(motor, &launch, launch).then(throw).stopping(&[Timer::Coyote, Timer::JumpBuffer]))
}

fn throw(launch: &Launch, motor: &mut Motor) {
    motor.memory.launch = None;
    grip::let_go(motor, ReleaseCause::Interrupted);
    motor.leave_parent();
    if launch.is_knockback {
        motor.memory.velocity = launch.velocity;
    } else {
        // As drift, the throw keeps its aim: steering adds to it and cannot wear it down.
        let level = motor.probes.horizontal(launch.velocity);
        if !(motor.support.is_ground() || motor.support.is_attached()) {
            motor.drift_with(motor.deck_velocity());
        }
        motor.add_drift(level);
        motor.memory.velocity = motor.up * launch.velocity.dot(motor.up);
    }
}

fn start<T>(motor: &Motor, launch: &Launch, memory: T) -> Start<T> {
    let start = Start::new(memory).releasing(ReleaseCause::Interrupted).stopping(&[Timer::Coyote]);
    if launch.is_knockback {
        let seconds = motor.settings.contact.knockback_seconds;
        start.firing(Event::KnockedBack).starting(Timer::Stunned, seconds)
    } else {
        start.firing(Event::Launched)
    }
}
