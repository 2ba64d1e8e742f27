//! Being thrown: knockbacks, launches and launch pads.

use glam::Vec3;

use super::contract::Entry;
use crate::event::{Event, ReleaseCause};
use crate::motor::{Launch, Motor, Standing, Timer, grip};

/// A knockback that does not lift the body off the ground.
#[inline]
pub(crate) fn skid(motor: &mut Motor) -> Option<Entry<Standing>> {
    let (standing, up) = (motor.support.standing()?, motor.up);
    let launch = motor.memory.launch.take_if(|it| it.is_knockback && it.velocity.dot(up) <= 0.0)?;
    motor.memory.velocity = motor.probes.level(launch.velocity);
    Some(entry(motor, &launch, standing))
}

/// Any other launch or knockback that the game has asked for.
#[inline]
pub(crate) fn by_game(motor: &mut Motor) -> Option<Entry<()>> {
    motor.memory.launch.take().map(|launch| throw(motor, &launch))
}

#[inline]
pub(crate) fn by_pad(motor: &mut Motor) -> Option<Entry<()>> {
    if motor.frame.launch == Vec3::ZERO || !motor.support.is_ground() {
        return None;
    }
    let launch = Launch::new(motor.frame.launch, false)?;
    // A press that was meant for the pad must not become an air jump, which would end the throw.
    Some(throw(motor, &launch).stopping(&[Timer::Coyote, Timer::JumpBuffer]))
}

fn throw(motor: &mut Motor, launch: &Launch) -> Entry<()> {
    grip::let_go(motor, ReleaseCause::Interrupted);
    motor.leave_parent();
    if launch.is_knockback {
        motor.memory.velocity = launch.velocity;
    } else {
        // As drift, the throw keeps its aim: steering adds to it and cannot wear it down.
        let level = motor.probes.level(launch.velocity);
        let is_in_flight = !(motor.support.is_ground() || motor.support.is_attached());
        motor.memory.drift =
            level + if is_in_flight { motor.deck_velocity() } else { motor.memory.drift };
        motor.memory.velocity = motor.up * launch.velocity.dot(motor.up);
    }
    entry(motor, launch, ())
}

fn entry<T>(motor: &Motor, launch: &Launch, value: T) -> Entry<T> {
    let entry = Entry::new(value).releasing(ReleaseCause::Interrupted).stopping(&[Timer::Coyote]);
    if launch.is_knockback {
        let seconds = motor.settings.contact.knockback_seconds;
        entry.firing(Event::KnockedBack).starting(Timer::Stunned, seconds)
    } else {
        entry.firing(Event::Launched)
    }
}
