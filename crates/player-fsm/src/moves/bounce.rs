//! Bouncing off what is marked for it, such as an enemy's head.

use glam::Vec3;
use ledge_core::{Ground, Surface};

use crate::event::{Event, JumpKind};
use crate::motor::{Motor, Start, air, slope};
use crate::state::State;

#[inline]
pub(crate) fn on_landing(motor: &mut Motor, ground: Ground) -> Option<Start<JumpKind>> {
    let entry = off(motor, &ground.surface)?;
    motor.rise(-ground.gap.max(0.0));
    Some(entry)
}

/// The top of a ball or of another character is no ground.
pub(crate) fn on_slipping(motor: &mut Motor, _: Vec3) -> Option<Start<JumpKind>> {
    // Whatever slides on has been asked already.
    if motor.state == State::Slide {
        return None;
    }
    off(motor, &slope::underfoot(motor)?.surface)
}

#[inline]
fn off(motor: &mut Motor, surface: &Surface) -> Option<Start<JumpKind>> {
    let settings = &motor.settings.bounce;
    (surface.marks.bounce == Some(true) && settings.enabled).then(|| {
        let is_full = motor.input.jump || motor.state == State::Stomp;
        motor.rise_with(motor.velocity_of(surface, motor.feet));
        air::take_off(motor, if is_full { settings.full_height } else { settings.height });
        motor.emit(Event::Bounced(surface.collider));
        Start::jump(JumpKind::Bounce).refilling()
    })
}
