//! One level stride over the ground: along walls, under low roofs, and only to where the body fits.

use glam::Vec3;
use ledge_core::{Footing, Ground, Hit, Hits};

use super::context::Motor;
use super::support::Standing;
use super::{astride, bank, wall};

/// Where a stride ended.
pub(super) struct Arrival {
    pub ground: Ground,
    /// How far the body can rise there, if not all the way to that ground.
    pub headroom: f32,
}

/// Strides, and finds the ground there. A steep slope, or a step with no room above it, is a wall:
/// the stride is taken again along it.
#[inline]
pub(super) fn to_ground(
    motor: &mut Motor,
    standing: &Standing,
    mut stride: Vec3,
) -> Option<Arrival> {
    let (start, skin) = (motor.feet, motor.margin());
    let downhill = (-rise_over(motor, stride, standing.normal)).max(0.0);
    let step = motor.probes.body().step_height.max(skin);
    let reach = (step + skin + standing.gap.max(0.0) + downhill).min(motor.tuning.ground_range());
    for tries_left in [2, 1, 0] {
        let has_ducked = advance(motor, standing, stride);
        let wall = match motor.probes.ground(motor.feet, reach) {
            Footing::Walkable(ground) => {
                let arrival = arrive(motor, ground);
                if tries_left == 0 || has_ducked || fits(motor, standing, start, &arrival) {
                    return Some(arrival);
                }
                motor.feet - ground.point
            }
            Footing::Steep(slope)
                if slope.gap < standing.gap + downhill + skin && tries_left > 0 =>
            {
                wall::meet_bank(motor, &slope);
                // What a stride along it meets again may be the bevel of a bar.
                let is_suspect = tries_left == 1 || !bank::goes_on(motor, &slope);
                if let Some(ground) = is_suspect.then(|| astride::between(motor, reach)).flatten() {
                    return Some(arrive(motor, ground));
                }
                bank::way_out(motor, &slope, standing.normal, start)
            }
            Footing::Steep(_) | Footing::Air => {
                return Some(arrive(motor, astride::over_hole(motor, reach)?));
            }
        };
        let wall = motor.probes.horizontal(wall).normalize_or(-stride.normalize_or_zero());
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

#[inline]
fn arrive(motor: &Motor, ground: Ground) -> Arrival {
    Arrival { ground, headroom: headroom(motor, motor.feet, ground.gap) }
}

/// How much ground with this `normal` rises over a level `stride`.
#[inline]
pub(super) fn rise_over(motor: &Motor, stride: Vec3, normal: Vec3) -> f32 {
    if normal == motor.up {
        0.0
    } else {
        -motor.probes.horizontal(normal).dot(stride) / normal.dot(motor.up).max(0.1)
    }
}

/// Moves by `stride`, and answers each wall on the way. Returns whether it had to duck.
#[inline]
fn advance(motor: &mut Motor, standing: &Standing, stride: Vec3) -> bool {
    let (start, body) = (motor.feet, motor.probes.body());
    let mut walls = motor.probes.slide_horizontally(&mut motor.feet, stride);
    if walls.is_empty() {
        return false;
    }
    let roof = walls.iter().find(|hit| is_overhead(motor, start, hit));
    let ducked = roof.and_then(|roof| duck(motor, start, stride, roof));
    let has_ducked = ducked.is_some();
    if let Some(ducked) = ducked {
        (motor.feet, walls) = ducked;
    }
    for hit in &walls {
        // On steep stairs the capsule nudges the next edge until the lift has caught up.
        let is_next_stair = standing.gap < -body.margin()
            && (hit.point - motor.feet).dot(motor.up)
                < body.step_height.max(body.margin()) - standing.gap;
        if !is_next_stair {
            wall::meet(motor, hit);
        }
    }
    has_ducked
}

fn is_overhead(motor: &Motor, feet: Vec3, hit: &Hit) -> bool {
    let body = motor.probes.body();
    (hit.point - feet).dot(motor.up) > body.crown - body.radius + body.margin()
}

/// Going down stairs, the body trails above them, where a roof may be in its way. So it drops as far
/// as the floor ahead, strides, and rises again as far as it can. `None` if that is still too high.
#[cold]
fn duck(motor: &Motor, start: Vec3, stride: Vec3, roof: &Hit) -> Option<(Vec3, Hits)> {
    let (probes, up) = (&motor.probes, motor.up);
    let room =
        |feet, way, wanted| probes.sweep(feet, way, wanted).map_or(wanted, |hit| hit.distance);
    let drop = room(start, -up, drop_below(motor, start + stride).filter(|&drop| drop > 0.0)?);
    let low = start - up * drop;
    let mut feet = low;
    let walls = probes.slide_horizontally(&mut feet, stride);
    let is_through = !walls.iter().any(|hit| is_overhead(motor, low, hit));
    let end = is_through.then(|| feet + up * room(feet, up, drop))?;
    if (start - end).dot(up) > stride.length().max(fastest_lift(motor)) {
        return None;
    }
    // The soles may sink into an edge on their way off it, but not beside a wall that only leans.
    let sinks =
        matches!(probes.ground(end, 0.0), Footing::Walkable(it) if it.gap < -motor.margin());
    (!sinks || has_room_under(motor, motor.feet - up * drop, roof)).then_some((end, walls))
}

/// How far the lift goes in this step to take a whole stair.
pub(super) fn fastest_lift(motor: &Motor) -> f32 {
    motor.tuning.lift.step(motor.probes.body().step_height, 0.0, motor.dt).rise
}

/// Whether a body at `feet` can get as far under `roof` as its foot takes to leave an edge.
fn has_room_under(motor: &Motor, feet: Vec3, roof: &Hit) -> bool {
    let inward = -motor.probes.horizontal(roof.normal).normalize_or_zero();
    let met = motor.probes.sweep(feet, inward, motor.probes.foot_radius());
    met.is_none_or(|hit| !is_overhead(motor, feet, &hit))
}

/// How far the soles are above what is straight below their centre.
fn drop_below(motor: &Motor, feet: Vec3) -> Option<f32> {
    let body = motor.probes.body();
    let (origin, range) =
        (feet + motor.up * body.underside, body.underside + 2.0 * body.step_height);
    Some(motor.probes.solid_ray(origin, -motor.up, range)?.distance - body.underside)
}

/// Whether the body can stand where it has arrived. One that was already cramped at its `start`
/// may go wherever it is no worse off.
#[inline]
fn fits(motor: &Motor, standing: &Standing, start: Vec3, arrival: &Arrival) -> bool {
    let spare = arrival.ground.gap + arrival.headroom;
    spare >= -motor.margin() || spare >= standing.gap + headroom(motor, start, standing.gap)
}

/// How far soles that are `gap` above their ground can rise, if not all the way to it.
#[inline]
fn headroom(motor: &Motor, feet: Vec3, gap: f32) -> f32 {
    motor.probes.sweep(feet, motor.up, -gap).map_or(f32::INFINITY, |ceiling| ceiling.distance)
}
