//! Kicking off a wall.

use super::contract::Entry;
use crate::event::JumpKind;
use crate::motor::{Motor, Timer, air};

pub(crate) fn start(motor: &mut Motor) -> Option<Entry<JumpKind>> {
    let (settings, normal) = (&motor.settings.wall_jump, motor.memory.wall);
    let is_wanted = settings.enabled && motor.is_running(Timer::WallContact) && motor.wants_jump();
    if !(is_wanted && motor.probes.wall(motor.feet, -normal).is_some()) {
        return None;
    }
    motor.memory.velocity =
        motor.memory.velocity.reject_from_normalized(normal) + normal * settings.push_speed;
    motor.rise_with(motor.wall_velocity());
    motor.memory.heading =
        motor.input.face.unwrap_or(motor.probes.level(normal).normalize_or(motor.memory.heading));
    air::take_off(motor, settings.height);
    Some(Entry::jump(JumpKind::Wall).starting(Timer::NoSteering, settings.lock_seconds))
}
