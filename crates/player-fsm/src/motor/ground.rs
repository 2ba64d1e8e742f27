//! Moving over the ground: stride level, probe where that ends, then float to the ground there.

use glam::Vec3;
use ledge_core::{Footing, Ground};

use super::context::Motor;
use super::outcome::Outcome;
use super::support::{Gait, Standing};
use super::timers::Timer;
use super::wall;

/// A smaller error in height, as a share of the skin, is rounding.
const SETTLED_SHARE: f32 = 0.002;

/// Begins to stand on `ground`, which must be the parent.
pub(crate) fn stand(motor: &mut Motor, ground: Ground, lift_speed: f32) -> Standing {
    motor.command.ground = Some(ground);
    let gait = if motor.memory.velocity == Vec3::ZERO { Gait::Idle } else { Gait::Walk };
    Standing { gap: ground.gap, normal: ground.normal, lift_speed, gait }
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
    let stride = along_slope(motor, stride, standing.normal)
        + motor.probes.level(motor.frame.belt) * motor.dt;
    if motor.parent_is_glitching() {
        motor.probes.ignoring(motor.parent_body()).slide_level(&mut motor.feet, stride);
        return Some(standing);
    }
    let start = motor.feet;
    let Some((ground, headroom)) = stride_to_ground(motor, &standing, stride) else {
        motor.leave_parent();
        return None;
    };
    motor.attach(&ground.surface);
    motor.weigh_on(&ground);
    motor.command.ground = Some(ground);
    Some(float(motor, &standing, &ground, motor.feet - start, headroom))
}

/// Shortens a level stride so that the speed along a slope is the set speed.
#[inline]
fn along_slope(motor: &Motor, stride: Vec3, normal: Vec3) -> Vec3 {
    let rise = rise_over(motor, stride, normal);
    if rise == 0.0 { stride } else { stride / (1.0 + rise * rise / stride.length_squared()).sqrt() }
}

#[inline]
fn rise_over(motor: &Motor, stride: Vec3, normal: Vec3) -> f32 {
    if normal == motor.up {
        0.0
    } else {
        -motor.probes.level(normal).dot(stride) / normal.dot(motor.up).max(0.1)
    }
}

/// Strides, and finds the ground there and how far the body can rise over it. A steep slope, or
/// a step with no room above it, is a wall: the stride is taken again along it.
#[inline]
fn stride_to_ground(
    motor: &mut Motor,
    standing: &Standing,
    mut stride: Vec3,
) -> Option<(Ground, f32)> {
    let (start, skin) = (motor.feet, motor.skin());
    let downhill = (-rise_over(motor, stride, standing.normal)).max(0.0);
    let step = motor.probes.body().step_height.max(skin);
    let reach = (step + skin + standing.gap.max(0.0) + downhill).min(motor.tuning.ground_range());
    for tries_left in [2, 1, 0] {
        for hit in &motor.probes.slide_level(&mut motor.feet, stride) {
            // On steep stairs the capsule nudges the next edge until the lift has caught up.
            let is_next_stair = standing.gap < -skin
                && (hit.point - motor.feet).dot(motor.up) < step - standing.gap;
            if !is_next_stair {
                wall::meet(motor, hit);
            }
        }
        let wall = match motor.probes.ground(motor.feet, reach) {
            Footing::Walkable(ground) => {
                let room = headroom(motor, motor.feet, ground.gap);
                // A body that is already cramped may go wherever it is no worse off.
                let is_no_worse =
                    || ground.gap + room >= standing.gap + headroom(motor, start, standing.gap);
                if ground.gap + room >= -skin || tries_left == 0 || is_no_worse() {
                    return Some((ground, room));
                }
                motor.feet - ground.point
            }
            Footing::Steep(slope) if slope.gap < standing.gap + skin && tries_left > 0 => {
                foot_of_bank(motor, slope.normal, standing.normal)
            }
            Footing::Steep(_) | Footing::Air => return None,
        };
        let wall = motor.probes.level(wall).normalize_or(-stride.normalize_or_zero());
        motor.stop_against(wall);
        stride = if tries_left > 1 {
            stride - wall * stride.dot(wall).min(0.0) * 1.01
        } else {
            Vec3::ZERO
        };
        motor.feet = start;
    }
    None
}

/// The way out from the line where a `bank` meets the `ground`. On ground that slopes, that line is
/// not the bank's own contour.
fn foot_of_bank(motor: &Motor, bank: Vec3, ground: Vec3) -> Vec3 {
    bank * ground.dot(motor.up) - ground * bank.dot(motor.up)
}

/// How far soles that are `gap` above their ground can rise, if not all the way to it.
#[inline]
fn headroom(motor: &Motor, feet: Vec3, gap: f32) -> f32 {
    motor.probes.sweep(feet, motor.up, -gap).map_or(f32::INFINITY, |ceiling| ceiling.distance)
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
    let slope = rise_over(motor, moved, standing.normal)
        .min(ground_rose.max(0.0))
        .max(ground_rose.min(0.0));
    let lift = motor.tuning.lift.step(-ground.gap - slope, standing.lift_speed, motor.dt);
    let wanted = slope + lift.rise;
    let risen = if wanted.abs() < motor.skin() * SETTLED_SHARE {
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
        && headroom < motor.skin()
        && motor.is_among_movers()
    {
        motor.crush();
    }
    let lift_speed = if risen == wanted { lift.speed } else { 0.0 };
    Standing { gap, normal: ground.normal, lift_speed, ..*standing }
}
