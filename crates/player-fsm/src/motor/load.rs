//! Keeping a loose body before the chest. It stays dynamic, and its every move is swept.
//!
//! The two move as one: the load goes round its carrier and never through it, rises and dips to pass
//! what it can, and stops the carrier where it cannot.

use float_core::math;
use glam::{Mat3, Quat, Vec3};
use ledge_core::{Bulk, Footing, Hits, Touch};

use super::context::Motor;
use super::memory::Load;
use crate::command;

/// The height of the load's centre, as a share of the crown's.
const HEIGHT_SHARE: f32 = 0.58;
/// For the default body: the gap between the capsule and the load, how fast the load closes on its
/// place, and how far from there it is lost.
const GAP: f32 = 0.06;
const CLOSING_SPEED: f32 = 3.5;
const LONGEST_LAG: f32 = 1.5;
/// A carrier at rest takes this long to stoop to its load, and then this long to get it up to a share of that speed.
const STOOP_SECONDS: f32 = 0.22;
const HEAVE_SECONDS: f32 = 0.2;
const CALM_SHARE: f32 = 0.6;
/// One that goes this fast cannot wait.
const HURRIED_SPEED: f32 = 1.5;
/// How fast it is turned square to the carrier, in radians per second.
const SQUARING_SPEED: f32 = 9.0;
/// It can go round this many times as fast as its carrier turns, to catch up.
const CATCH_UP: f32 = 1.5;
/// How far a carrier can turn from a load that does not follow, in radians.
const SLACK: f32 = 0.1;
/// It makes ready for what it will meet in this many seconds, and within this distance for the default body.
const FORESIGHT_SECONDS: f32 = 0.12;
const FORESIGHT: f32 = 0.15;

/// How a load's step went.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Carried {
    Held,
    /// It was being put down, and has got as low as it goes.
    Down,
    Lost,
}

/// A carrier and its load as the moves began.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub feet: Vec3,
    pub heading: Vec3,
    pub bulk: Bulk,
    /// From the soles to the load's centre.
    pub offset: Vec3,
    /// How the carrier's up has turned since the last tick.
    pub tilt: Quat,
}

/// Where the two would get to.
struct Step {
    feet: Vec3,
    bulk: Bulk,
    blocked: Hits,
    /// The load has been stopped, and either it or the carrier could not give way.
    is_squeezed: bool,
    is_at_height: bool,
}

/// Moves the load after its carrier, in a tick of `dt`.
pub(crate) fn follow(motor: &mut Motor, start: &Pair, dt: f32) -> Carried {
    let Some(load) = &mut motor.memory.load else { return Carried::Lost };
    let own_dt = dt * motor.tick.time_scale;
    load.seconds = (load.seconds + own_dt).min(STOOP_SECONDS + HEAVE_SECONDS);
    let load = *load;
    let (body, up) = (motor.probes.body(), motor.up);
    let bearing = motor.probes.horizontal(start.offset).normalize_or(start.heading);
    let most = CATCH_UP * motor.settings.carry.turn_speed.to_radians() * own_dt;
    let swing = angle_about(up, bearing, motor.memory.heading).max(-most).min(most);
    let attempt = |[swung, squared]: [f32; 2]| {
        step(
            motor,
            start,
            bearing,
            [swing * swung, SQUARING_SPEED * squared * own_dt],
            load.is_being_put_down,
            dt,
        )
    };
    let turned =
        [[1.0, 1.0], [0.4, 0.4], [0.0, 0.4]].into_iter().map(attempt).find(|it| !it.is_squeezed);
    let taken = turned.or_else(|| Some(attempt([0.0; 2])).filter(|it| !is_cramped(motor, it)));
    let Step { feet, bulk, blocked, is_at_height, .. } = taken.unwrap_or_else(|| {
        // Only the place that the two came from is known to have room.
        let back = motor.probes.horizontal(start.feet - motor.feet);
        motor.probes.slide_horizontally(&mut motor.feet, back);
        motor.stop_against(back.normalize_or_zero());
        step(motor, start, bearing, [0.0; 2], load.is_being_put_down, dt)
    });

    let held_back = feet - std::mem::replace(&mut motor.feet, feet);
    motor.stop_against(motor.probes.horizontal(held_back).normalize_or_zero());
    let offset = bulk.pose.position - feet;
    let ahead = motor.probes.horizontal(offset).normalize_or(bearing);
    let slack = angle_about(up, bearing, start.heading).abs().max(SLACK);
    motor.turn_toward(ahead, angle_about(up, ahead, motor.memory.heading).abs() - slack);

    let place = ahead * distance(motor, &bulk, ahead) + up * usual_height(motor, &bulk);
    if offset.distance(place) > LONGEST_LAG * body.scale + motor.settings.carry.reach {
        return Carried::Lost;
    }
    motor.tick.command.load = Some(command::Load {
        collider: load.collider,
        velocity: (bulk.pose.position - start.bulk.pose.position) / dt,
        angular_velocity: start.bulk.pose.turn_to(&bulk.pose).to_scaled_axis() / dt,
        hands: Some(hands(&bulk, ahead, up)),
    });
    let rests = is_at_height || blocked.iter().any(|hit| hit.normal.dot(up) > body.slope_cosine);
    if load.is_being_put_down && rests { Carried::Down } else { Carried::Held }
}

/// Takes the load round from its `bearing` by `swing` and squares it by up to `squaring`, and takes the
/// carrier back by as much as that falls short.
fn step(
    motor: &Motor,
    start: &Pair,
    bearing: Vec3,
    [swing, squaring]: [f32; 2],
    goes_down: bool,
    dt: f32,
) -> Step {
    let (probes, body, up) = (&motor.probes, motor.probes.body(), motor.up);
    let closing = CLOSING_SPEED * body.scale * dt * pace(motor);
    let turn = Quat::from_axis_angle(up, swing);
    let (ahead, rotation) = (turn * bearing, turn * start.tilt * start.bulk.pose.rotation);
    let mut bulk = start.bulk;
    bulk.pose.rotation =
        rotation.rotate_towards(squared(rotation, ahead, up), squaring).normalize();

    // It gets out of its carrier's way faster than it comes near.
    let far = start.offset.dot(bearing);
    let far = far + (distance(motor, &bulk, ahead) - far).clamp(-closing, 3.0 * closing);
    let way = probes.horizontal(motor.feet + ahead * far - bulk.pose.position);
    let soles = (motor.feet - bulk.pose.position).dot(up);
    let kept = soles + start.offset.dot(up);
    let wanted = match goes_down {
        true => soles + bulk.extent(up) - body.step_height,
        false => rise_to_pass(motor, &bulk, way, soles, dt)
            .unwrap_or(kept.max(soles + usual_height(motor, &bulk))),
    };
    let lifting = closing * lifting_share(motor);
    let rise = kept + (wanted - kept).clamp(-lifting, lifting);
    let motion = way + up * rise;
    let (moved, blocked) = probes.slide_bulk(&bulk, motion);
    // What has got deep into something comes out a little at a time.
    let moved = motion.move_towards(moved, motion.length() + 2.0 * closing);

    let (short, mut feet) = (probes.horizontal(moved) - way, motor.feet);
    probes.slide_horizontally(
        &mut feet,
        short.clamp_length_max(motor.feet.distance(start.feet) + closing),
    );
    let is_pushed_off = motor.support.is_ground()
        && feet != motor.feet
        && !matches!(probes.ground(feet, body.step_height), Footing::Walkable(_));
    let is_futile = || swing != 0.0 && feet != motor.feet && !has_room_to_turn(motor, &bulk, ahead);
    feet = if is_pushed_off || is_futile() { motor.feet } else { feet };
    let bulk = bulk.moved(moved);
    let is_wedged =
        || probes.bulk_overlap(&bulk) > probes.bulk_overlap(&start.bulk).max(-body.margin() / 2.0);
    let is_squeezed = probes.horizontal(feet - motor.feet).distance(short) > body.margin() / 4.0
        || (!blocked.is_empty() && is_wedged());
    Step { feet, bulk, blocked, is_squeezed, is_at_height: rise == wanted }
}

/// How fast time runs for the way of a load to its place. Gravity pulls by the world's time, so one that is there is kept there by that.
fn pace(motor: &Motor) -> f32 {
    let is_up = |it: Load| !it.is_being_put_down && it.seconds >= STOOP_SECONDS + HEAVE_SECONDS;
    motor.tick.time_scale.max(f32::from(motor.memory.load.is_some_and(is_up)))
}

/// The share of its full speed at which the load is raised or lowered. A carrier that stands still takes its time.
fn lifting_share(motor: &Motor) -> f32 {
    let seconds = motor.memory.load.map_or(0.0, |load| load.seconds);
    let own = (seconds - STOOP_SECONDS).clamp(0.0, HEAVE_SECONDS) / HEAVE_SECONDS * CALM_SHARE;
    let speed = motor.memory.velocity.length() / (HURRIED_SPEED * motor.probes.body().scale);
    own.max(speed).min(1.0)
}

/// Whether the load can go all the way round, if its carrier gives way.
fn has_room_to_turn(motor: &Motor, bulk: &Bulk, ahead: Vec3) -> bool {
    let needed = distance(motor, bulk, ahead) + bulk.extent(ahead) - motor.probes.body().radius;
    let walls = [1.0, -1.0]
        .map(|side| motor.probes.sweep(motor.feet, motor.up.cross(ahead) * side, needed));
    walls.iter().map(|wall| wall.map_or(needed, |it| it.distance)).sum::<f32>() >= needed
}

/// Whether a load that has been stopped has come half of the way to its carrier's skin.
fn is_cramped(motor: &Motor, step: &Step) -> bool {
    let (ahead, far) =
        motor.probes.horizontal(step.bulk.pose.position - step.feet).normalize_and_length();
    step.is_squeezed
        && far < distance(motor, &step.bulk, ahead) - GAP * motor.probes.body().scale / 2.0
}

/// The rise that takes the load over or under what lies along its `way`. The `soles` are that far above it.
fn rise_to_pass(motor: &Motor, bulk: &Bulk, way: Vec3, soles: f32, dt: f32) -> Option<f32> {
    let (body, ahead) = (motor.probes.body(), motor.memory.heading);
    // It goes no higher than the steepest stairs need.
    let grade = (body.slope_cosine.max(0.5).powi(-2) - 1.0).max(0.0).sqrt();
    let front = distance(motor, bulk, ahead) + bulk.extent(ahead);
    let usual = usual_height(motor, bulk);
    let highest = (front * grade + body.step_height + bulk.extent(motor.up)).max(usual);
    let (direction, far) = way.normalize_and_length();
    let foresight = far * FORESIGHT_SECONDS / dt + FORESIGHT * body.scale;
    let is_moving = far > 0.05 * body.scale * dt;
    [way + direction * foresight * f32::from(is_moving), way]
        .into_iter()
        .find_map(|way| motor.probes.rise_to_pass(bulk, way, soles + usual, soles + highest))
}

/// From the carrier's axis to the centre of a load that is `ahead`.
fn distance(motor: &Motor, bulk: &Bulk, ahead: Vec3) -> f32 {
    let body = motor.probes.body();
    body.radius + GAP * body.scale + bulk.extent(ahead)
}

fn usual_height(motor: &Motor, bulk: &Bulk) -> f32 {
    let body = motor.probes.body();
    (HEIGHT_SHARE * body.crown).max(bulk.extent(motor.up) + body.step_height)
}

fn angle_about(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    math::atan2(from.cross(to).dot(axis), from.dot(to))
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
