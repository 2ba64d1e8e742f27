//! Kicking off a wall.

use crate::event::JumpKind;
use crate::motor::{Motor, Start, Timer, air};

pub(crate) fn check(motor: &Motor) -> Option<Start<JumpKind>> {
    let settings = &motor.settings.wall_jump;
    let is_wanted = settings.enabled && motor.is_running(Timer::WallContact) && motor.wants_jump();
    (is_wanted && motor.probes.wall(motor.feet, -motor.memory.wall).is_some()).then(|| {
        Start::jump(JumpKind::Wall)
            .starting(Timer::NoSteering, settings.lock_seconds)
            .then(kick_off)
    })
}

fn kick_off(_: &JumpKind, motor: &mut Motor) {
    let (settings, normal) = (&motor.settings.wall_jump, motor.memory.wall);
    motor.memory.velocity =
        motor.memory.velocity.reject_from_normalized(normal) + normal * settings.push_speed;
    motor.rise_with(motor.wall_velocity());
    motor.memory.heading = motor
        .input
        .face
        .unwrap_or(motor.probes.horizontal(normal).normalize_or(motor.memory.heading));
    air::take_off(motor, settings.height);
}
