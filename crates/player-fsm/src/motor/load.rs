//! Keeping a loose body before the chest. It stays dynamic, and its every move is swept.

use glam::{Mat3, Quat, Vec3};
use ledge_core::{Bulk, Hit, Touch};

use super::context::Motor;
use crate::command;

/// The height of the load's centre, as a share of the crown's.
const HEIGHT_SHARE: f32 = 0.58;
/// For the default body: the gap between the capsule and the load, how fast the load closes on its
/// place, and how far from there it is lost.
const GAP: f32 = 0.06;
const CLOSING_SPEED: f32 = 3.5;
const LONGEST_LAG: f32 = 1.5;
/// How fast it is turned square to the carrier, in radians per second.
const SQUARING_SPEED: f32 = 9.0;
/// A wall that is met at less than about 6 degrees only moves the load aside.
const GRAZING_COSINE: f32 = 0.1;

/// How a load's step went.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Carried {
    Held,
    /// It was being put down, and has got as low as it goes.
    Down,
    Lost,
}

/// Moves the load after a carrier that began this tick of `dt` at `start`, facing along `heading`.
/// A wall that stops the load stops the carrier too.
pub(crate) fn follow(
    motor: &mut Motor,
    bulk: &Bulk,
    (start, heading): (Vec3, Vec3),
    dt: f32,
) -> Carried {
    let Some(load) = motor.memory.load else { return Carried::Lost };
    let (body, ahead, centre) = (motor.probes.body(), motor.memory.heading, bulk.pose.position);
    let turn = Quat::from_axis_angle(
        motor.up,
        heading.cross(ahead).dot(motor.up).atan2(heading.dot(ahead)),
    );
    let distance = body.radius + GAP * body.scale + bulk.extent(heading);
    let lowest = bulk.extent(motor.up);
    let height = if load.is_being_put_down {
        lowest - body.step_height
    } else {
        (HEIGHT_SHARE * body.crown).max(lowest + body.step_height)
    };
    let goal = motor.feet + ahead * distance + motor.up * height;

    let kept_up = motor.feet + turn * (centre - start);
    let wanted = kept_up.move_towards(goal, CLOSING_SPEED * body.scale * dt);
    let rotation = turn * bulk.pose.rotation;
    let mut next = *bulk;
    next.pose.rotation = rotation
        .rotate_towards(squared(rotation, ahead, motor.up), SQUARING_SPEED * dt)
        .normalize();
    let (moved, blocked) = motor.probes.slide_bulk(&next, wanted - centre);
    next.pose.position += moved;
    let most = motor.feet.distance(start) + CLOSING_SPEED * body.scale * dt;
    stop_with_load(motor, &blocked, (next.pose.position - wanted).clamp_length_max(most));
    make_room(motor, &next, most);
    if next.pose.position.distance(goal) > LONGEST_LAG * body.scale + motor.settings.carry.reach {
        return Carried::Lost;
    }
    motor.command.load = Some(command::Load {
        frame: load.frame,
        velocity: moved / dt,
        angular_velocity: bulk.pose.turn_to(&next.pose).to_scaled_axis() / dt,
        hands: Some(hands(&next, ahead, motor.up)),
    });
    let rests = blocked.iter().any(|hit| hit.normal.dot(motor.up) > 0.0) || wanted == goal;
    if load.is_being_put_down && rests { Carried::Down } else { Carried::Held }
}

/// Keeps the carrier as far `short` of a wall ahead as that has kept the load, so that the two slide
/// along it as one.
fn stop_with_load(motor: &mut Motor, blocked: &[Hit], mut short: Vec3) {
    for hit in blocked {
        let normal = motor.probes.level(hit.normal).normalize_or_zero();
        let back = normal * short.dot(normal).max(0.0);
        if hit.normal.dot(motor.memory.heading) < -GRAZING_COSINE && back != Vec3::ZERO {
            motor.probes.slide_level(&mut motor.feet, back);
            motor.stop_against(normal);
            short -= back;
        }
    }
}

/// Backs the carrier away from a load that has been stopped, by no more than `most`.
fn make_room(motor: &mut Motor, bulk: &Bulk, most: f32) {
    let (body, place) = (motor.probes.body(), bulk.pose.position);
    let (toward, far) = motor.probes.level(place - motor.feet).normalize_and_length();
    let depth = body.radius + GAP * body.scale / 2.0 + bulk.extent(toward) - far;
    let height = (place - motor.feet).dot(motor.up);
    let is_beside = height + bulk.extent(motor.up) > body.underside
        && height - bulk.extent(motor.up) < body.crown;
    if depth > 0.0 && is_beside {
        motor.probes.slide_level(&mut motor.feet, -toward * depth.min(most));
        motor.stop_against(-toward);
    }
}

/// The nearest rotation that has the box's axes along the carrier's.
fn squared(rotation: Quat, ahead: Vec3, up: Vec3) -> Quat {
    let carrier = Quat::from_mat3(&Mat3::from_cols(up.cross(ahead), up, ahead));
    let axes = Mat3::from_quat(carrier.conjugate() * rotation);
    let snapped = |axis: Vec3| {
        let nearest = Vec3::AXES[axis.abs().max_position()];
        nearest * nearest.dot(axis).signum()
    };
    let x = snapped(axes.x_axis);
    let y = snapped(axes.y_axis.reject_from_normalized(x));
    (carrier * Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y)))).normalize()
}

/// On its sides, toward the near end.
fn hands(bulk: &Bulk, ahead: Vec3, up: Vec3) -> [Touch; 2] {
    let middle = bulk.pose.position - ahead * bulk.extent(ahead) * 0.6;
    [up.cross(ahead), ahead.cross(up)]
        .map(|normal| Touch { point: middle + normal * bulk.extent(normal), normal })
}
