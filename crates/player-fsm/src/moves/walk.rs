//! Moving over the ground: stride level, probe where that ends, then float to the ground there.

use glam::Vec3;
use ledge_core::{Footing, Ground};
use serde::{Deserialize, Serialize};

use super::{Mode, blow, run, steer};
use crate::tick::Tick;

/// Slower than this, in metres per second, is standing still.
const STILL_SPEED: f32 = 0.01;
/// A smaller error in height, as a share of the skin, is rounding.
const SETTLED_SHARE: f32 = 0.002;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Gait {
    Idle,
    Walk,
    Run,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    /// How far the soles are above the ground, which the lift has yet to close.
    pub gap: f32,
    pub normal: Vec3,
    pub lift_speed: f32,
    pub gait: Gait,
}

#[inline]
pub(super) fn step(tick: &mut Tick, standing: Standing) -> Mode {
    let stride = steer::toward_input(tick, 1.0);
    let Some(next) = travel(tick, standing, stride) else { return Mode::Fall };
    let is_still = tick.me.velocity.length_squared() < STILL_SPEED * STILL_SPEED;
    let gait = if is_still { Gait::Idle } else { run::gait(tick, standing.gait) };
    blow::launch_from_pad(tick).unwrap_or(Mode::Ground(Standing { gait, ..next }))
}

/// Moves `stride` along the ground. Returns `None`, having left the parent, if the ground ends.
#[inline]
pub(super) fn travel(tick: &mut Tick, standing: Standing, stride: Vec3) -> Option<Standing> {
    tick.me.timers.coyote = tick.settings.jump.coyote_seconds + tick.dt;
    let stride =
        along_slope(tick, stride, standing.normal) + tick.probes.level(tick.frame.belt) * tick.dt;
    if tick.parent_is_glitching() {
        tick.probes.ignoring(tick.parent_body()).slide_level(&mut tick.feet, stride);
        return Some(standing);
    }
    let start = tick.feet;
    let Some((ground, headroom)) = stride_to_ground(tick, &standing, stride) else {
        tick.leave_parent();
        return None;
    };
    tick.attach(&ground.surface);
    tick.weigh_on(&ground);
    tick.command.ground = Some(ground);
    Some(float(tick, &standing, &ground, tick.feet - start, headroom))
}

/// Shortens a level stride so that the speed along a slope is the set speed.
#[inline]
fn along_slope(tick: &Tick, stride: Vec3, normal: Vec3) -> Vec3 {
    let rise = rise_over(tick, stride, normal);
    if rise == 0.0 { stride } else { stride / (1.0 + rise * rise / stride.length_squared()).sqrt() }
}

#[inline]
fn rise_over(tick: &Tick, stride: Vec3, normal: Vec3) -> f32 {
    if normal == tick.up {
        0.0
    } else {
        -tick.probes.level(normal).dot(stride) / normal.dot(tick.up).max(0.1)
    }
}

/// Strides, and finds the ground there and how far the body can rise over it. A steep slope, or
/// a step with no room above it, is a wall: the stride is taken again along it.
#[inline]
fn stride_to_ground(
    tick: &mut Tick,
    standing: &Standing,
    mut stride: Vec3,
) -> Option<(Ground, f32)> {
    let (start, skin) = (tick.feet, tick.skin());
    let downhill = (-rise_over(tick, stride, standing.normal)).max(0.0);
    let step = tick.probes.body().step_height.max(skin);
    let reach = (step + skin + standing.gap.max(0.0) + downhill).min(tick.tuning.ground_range());
    for tries_left in [2, 1, 0] {
        for wall in &tick.probes.slide_level(&mut tick.feet, stride) {
            // On steep stairs the capsule nudges the next edge until the lift has caught up.
            let is_next_stair =
                standing.gap < -skin && (wall.point - tick.feet).dot(tick.up) < step - standing.gap;
            if !is_next_stair {
                steer::meet_wall(tick, wall);
            }
        }
        let wall = match tick.probes.ground(tick.feet, reach) {
            Footing::Walkable(ground) => {
                let room = headroom(tick, tick.feet, ground.gap);
                // A body that is already cramped may go wherever it is no worse off.
                let is_no_worse =
                    || ground.gap + room >= standing.gap + headroom(tick, start, standing.gap);
                if ground.gap + room >= -skin || tries_left == 0 || is_no_worse() {
                    return Some((ground, room));
                }
                tick.feet - ground.point
            }
            Footing::Steep(slope) if slope.gap < standing.gap + skin && tries_left > 0 => {
                foot_of_bank(tick, slope.normal, standing.normal)
            }
            Footing::Steep(_) | Footing::Air => return None,
        };
        let wall = tick.probes.level(wall).normalize_or(-stride.normalize_or_zero());
        tick.stop_against(wall);
        stride = if tries_left > 1 {
            stride - wall * stride.dot(wall).min(0.0) * 1.01
        } else {
            Vec3::ZERO
        };
        tick.feet = start;
    }
    None
}

/// The way out from the line where a `bank` meets the `ground`. On ground that slopes, that line is
/// not the bank's own contour.
fn foot_of_bank(tick: &Tick, bank: Vec3, ground: Vec3) -> Vec3 {
    bank * ground.dot(tick.up) - ground * bank.dot(tick.up)
}

/// How far soles that are `gap` above their ground can rise, if not all the way to it.
#[inline]
fn headroom(tick: &Tick, feet: Vec3, gap: f32) -> f32 {
    tick.probes.sweep(feet, tick.up, -gap).map_or(f32::INFINITY, |ceiling| ceiling.distance)
}

/// Follows a slope at once, and leaves steps to the lift.
#[inline]
fn float(
    tick: &mut Tick,
    standing: &Standing,
    ground: &Ground,
    moved: Vec3,
    headroom: f32,
) -> Standing {
    let ground_rose = standing.gap - ground.gap;
    let slope =
        rise_over(tick, moved, standing.normal).min(ground_rose.max(0.0)).max(ground_rose.min(0.0));
    let lift = tick.tuning.lift.step(-ground.gap - slope, standing.lift_speed, tick.dt);
    let wanted = slope + lift.rise;
    let risen = if wanted.abs() < tick.skin() * SETTLED_SHARE {
        0.0
    } else if (0.0..=-ground.gap).contains(&wanted) {
        // The sweep for headroom has already covered this much.
        let risen = wanted.min(headroom);
        tick.feet += tick.up * risen;
        risen
    } else {
        tick.rise(wanted)
    };
    let gap = ground.gap + risen;
    if gap < -tick.probes.body().step_height / 2.0
        && headroom < tick.skin()
        && tick.is_among_movers()
    {
        tick.crush();
    }
    let lift_speed = if risen == wanted { lift.speed } else { 0.0 };
    Standing { gap, normal: ground.normal, lift_speed, ..*standing }
}
