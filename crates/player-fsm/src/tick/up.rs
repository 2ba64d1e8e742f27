//! Following a changing "up".

use glam::{Quat, Vec3};

use crate::input::Moment;
use crate::motor::Memory;
use crate::settings::Tuning;

/// The up that `moment` asks for. One that is no direction keeps the last.
#[inline]
pub(super) fn wanted(memory: &Memory, moment: &Moment) -> Vec3 {
    moment
        .up
        .try_normalize()
        .or_else(|| memory.up.try_normalize())
        .unwrap_or(memory.heading.any_orthonormal_vector())
}

/// Turns the body toward the wanted up. Returns where that leaves the soles, and that up.
#[inline]
pub(super) fn turn(
    memory: &mut Memory,
    is_grounded: bool,
    moment: &Moment,
    tuning: &Tuning,
) -> (Vec3, Vec3) {
    if memory.last.is_some() && moment.up == memory.up {
        return (moment.feet, memory.up);
    }
    let goal = wanted(memory, moment);
    let mut feet = moment.feet;
    if memory.last.is_none() || !memory.up.is_normalized() {
        memory.up = goal;
    } else if goal != memory.up {
        let (axis, sine) = memory.up.cross(goal).normalize_and_length();
        let angle = sine.atan2(memory.up.dot(goal));
        let most = tuning.settings.body.up_turn_speed.to_radians() * moment.dt;
        // Straight over, it rolls about its heading, so that it still faces the same way.
        let turn =
            Quat::from_axis_angle(if sine > 1e-6 { axis } else { memory.heading }, angle.min(most));
        let up = if angle <= most { goal } else { (turn * memory.up).normalize_or(goal) };
        if is_grounded && angle <= most {
            // Walking round a planet: the soles stay put and the speed follows the ground.
            memory.velocity = turn * memory.velocity;
        } else {
            // Turning about the capsule's centre keeps it from swinging into things.
            feet += (memory.up - up) * tuning.posture(memory.crouched).capsule.centre;
        }
        (memory.up, memory.heading) = (up, turn * memory.heading);
    }
    memory.heading = memory
        .heading
        .reject_from_normalized(memory.up)
        .normalize_or(memory.up.any_orthonormal_vector());
    (feet, goal)
}
