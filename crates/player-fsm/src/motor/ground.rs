//! Moving over the ground: stride level, probe where that ends, then float to the ground there.

use std::f32::consts::TAU;

use float_core::Lift;
use glam::Vec3;
use ledge_core::{Footing, Ground};

use super::context::Motor;
use super::outcome::Outcome;
use super::stride::{self, Arrival, rise_over};
use super::support::{Gait, Standing};
use super::timers::Timer;
use super::{medium, steer, wall};
use crate::event::Event;

/// A smaller error in height, as a share of the skin, is rounding.
const SETTLED_SHARE: f32 = 0.002;

/// Begins to stand on `ground`, which must be the parent.
fn stand(motor: &mut Motor, ground: Ground, lift_speed: f32) -> Standing {
    motor.tick.command.ground = Some(ground);
    let gait = if motor.memory.velocity == Vec3::ZERO { Gait::Idle } else { Gait::Walk };
    Standing { gap: ground.gap, normal: ground.normal, lift_speed, gait }
}

/// Comes to stand on `ground` from the air. Also returns the event of that.
pub(crate) fn touch_down(motor: &mut Motor, mut ground: Ground) -> (Standing, Event) {
    let in_world = motor.memory.velocity + motor.memory.drift + motor.carried_velocity();
    motor.attach(&ground.surface);
    let relative = in_world - motor.carried_velocity() - motor.parent_state.belt;
    let (level, falling) = (motor.probes.horizontal(relative), (-relative.dot(motor.up)).max(0.0));
    // A slope is followed at once, and the lift begins on a step in this very tick.
    let slope = rise_over(motor, level * motor.dt, ground.normal).max(0.0);
    let is_a_step = -ground.gap > slope + 2.0 * motor.margin();
    let lifted = || motor.tuning.lift.step(-ground.gap, 0.0, motor.dt).rise;
    let rise = if is_a_step { lifted() } else { (-ground.gap).min(slope) };
    ground.gap += motor.rise(rise);
    let to_top_speed = (steer::top_speed(motor) / level.length()).max(1.0);
    motor.memory.velocity =
        level * level_share(motor, level, ground.normal).recip().min(to_top_speed);
    // A spring takes up as much of the fall as it can without using up the gap under the capsule.
    let absorbed = match motor.tuning.lift {
        Lift::Spring { frequency, .. } => {
            falling.min(motor.probes.body().underside * TAU * frequency)
        }
        _ => 0.0,
    };
    (
        stand(motor, ground, -absorbed),
        Event::Landed { speed: falling, material: motor.parent_state.material },
    )
}

/// On the ground the velocity is measured along the slope. This leaves only its level share, for the air.
pub(crate) fn level_off(motor: &mut Motor, standing: &Standing) {
    motor.memory.velocity *= level_share(motor, motor.memory.velocity, standing.normal);
}

/// That share if the way is uphill, or else 1.
pub(crate) fn uphill_share(motor: &Motor, standing: &Standing) -> f32 {
    let (velocity, normal) = (motor.memory.velocity, standing.normal);
    if rise_over(motor, velocity, normal) > 0.0 {
        level_share(motor, velocity, normal)
    } else {
        1.0
    }
}

/// Stands at the end of a path, or leaves the parent if the ground has gone.
pub(crate) fn step_off_path(motor: &mut Motor, velocity: Vec3) -> Outcome {
    motor.memory.velocity = velocity;
    match motor.probes.ground(motor.feet, motor.probes.body().step_height) {
        Footing::Walkable(ground) => {
            motor.attach(&ground.surface);
            Outcome::Stood(stand(motor, ground, 0.0))
        }
        Footing::Steep(_) | Footing::Air => {
            motor.leave_parent();
            Outcome::Airborne
        }
    }
}

/// Moves `stride` along the ground. Returns `None`, having left the parent, if the ground ends.
#[inline]
pub(crate) fn travel(motor: &mut Motor, standing: Standing, stride: Vec3) -> Option<Standing> {
    motor.memory.timers[Timer::Coyote] = motor.settings.jump.coyote_seconds + motor.dt;
    let stride = stride * level_share(motor, stride, standing.normal)
        + motor.probes.horizontal(motor.parent_state.belt + medium::push_on_ground(motor))
            * motor.dt;
    if motor.parent_is_glitching() {
        motor.probes.ignoring(motor.parent_body()).slide_horizontally(&mut motor.feet, stride);
        return Some(standing);
    }
    let start = motor.feet;
    let Some(Arrival { ground, headroom }) = stride::to_ground(motor, &standing, stride) else {
        motor.leave_parent();
        return None;
    };
    motor.attach(&ground.surface);
    motor.weigh_on(&ground, motor.dt / motor.tick.time_scale);
    if wall::is_a_rung(motor, &ground) {
        wall::meet_rung(motor, &ground);
    }
    motor.tick.command.ground = Some(ground);
    Some(float(motor, &standing, &ground, motor.feet - start, headroom))
}

/// The level share of a speed along a slope, for one that heads along the level `way`.
#[inline]
fn level_share(motor: &Motor, way: Vec3, normal: Vec3) -> f32 {
    if rise_over(motor, way, normal) == 0.0 {
        return 1.0;
    }
    let grade = rise_over(motor, way.normalize_or_zero(), normal);
    (1.0 + grade * grade).sqrt().recip()
}

/// Follows a slope at once, and leaves steps to the lift.
#[inline]
fn float(
    motor: &mut Motor,
    standing: &Standing,
    ground: &Ground,
    moved: Vec3,
    headroom: f32,
) -> Standing {
    let ground_rose = standing.gap - ground.gap;
    let (before, after) =
        (rise_over(motor, moved, standing.normal), rise_over(motor, moved, ground.normal));
    // Ground that fell further than either face does is a step, whatever bevel it has.
    let is_step_down = ground_rose < before.min(after) - 2.0 * motor.margin();
    let fall = if is_step_down { 0.0 } else { before.min(0.0) };
    let slope = ground_rose.min(before.max(after).max(0.0)).max(fall);
    let lift = motor.tuning.lift.step(-ground.gap - slope, standing.lift_speed, motor.dt);
    let mut wanted = slope + lift.rise;
    let (ducked, level) = (moved.dot(motor.up).min(0.0), motor.probes.horizontal(moved));
    if (wanted + ducked).powi(2) > level.length_squared() {
        // A slope, a duck and a step together, or steps that have piled up, jolt no more than one of them.
        let most =
            [stride::fastest_lift(motor), slope, level.length(), standing.lift_speed * motor.dt];
        let most = most.into_iter().map(f32::abs).fold(0.0, f32::max);
        wanted = wanted.max((-most - ducked).min(0.0)).min(most);
    }
    let risen = if wanted.abs() < motor.margin() * SETTLED_SHARE {
        0.0
    } else if (0.0..=-ground.gap).contains(&wanted) {
        // The sweep for headroom has already covered this much.
        let risen = wanted.min(headroom);
        motor.feet += motor.up * risen;
        risen
    } else {
        motor.rise(wanted)
    };
    let gap = ground.gap + risen;
    if gap < -motor.probes.body().step_height / 2.0
        && headroom < motor.margin()
        && motor.is_among_movers()
    {
        motor.crush();
    }
    let lift_speed = if risen == wanted { lift.speed } else { 0.0 };
    Standing { gap, normal: ground.normal, lift_speed, ..*standing }
}
