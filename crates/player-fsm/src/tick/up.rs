//! Following a changing "up".

use float_core::math;
use glam::{Quat, Vec3};
use ledge_core::{BodyKind, Probes, World};

use super::space::{FURTHER_PUSHES, LONGEST_UNSIMULATED_RADII};
use crate::input::Moment;
use crate::motor::{Memory, Motor};
use crate::settings::Tuning;

/// A turn about the soles by more radians than this would bury the head in a wall beside it.
const LONGEST_LEAN: f32 = 0.16;
/// One by more radians than this in a second would whip the head round.
const FASTEST_LEAN: f32 = 5.0;

/// The up of the volume that it is in, or else that of `moment`.
#[inline]
fn asked(memory: &Memory, moment: &Moment) -> Vec3 {
    if memory.local_up == Vec3::ZERO { moment.up } else { memory.local_up }
}

/// Keeps the up of the volume that it is in, for where the next tick begins.
#[cold]
pub(super) fn note_gravity(motor: &mut Motor) {
    let height = motor.tuning.posture(motor.memory.crouched).capsule.centre;
    let centre = || motor.feet + motor.up * height;
    let local_up = motor.medium.gravity.and_then(|it| it.up_at(centre())).unwrap_or_default();
    // A body that holds on turns about its hands, which would swing it in and out of a volume's edge.
    let crosses_edge = (local_up == Vec3::ZERO) != (motor.memory.local_up == Vec3::ZERO);
    if !(crosses_edge && motor.support.is_attached()) {
        motor.memory.local_up = local_up;
    }
}

/// The engine turns the collider at once, about soles that have yet to move. Where that swings it
/// deep into something, the body must be put in its next place at once too.
#[cold]
pub(super) fn outrun_swing(motor: &mut Motor, moment: &Moment) {
    motor.tick.command.relocate |=
        motor.probes.overlap(moment.feet) > LONGEST_UNSIMULATED_RADII * motor.probes.body().radius;
}

/// A character that appears in a volume stands its way from the start.
#[inline]
pub(super) fn begin_in_gravity(
    memory: &mut Memory,
    moment: &Moment,
    tuning: &Tuning,
    world: &dyn World,
) {
    if memory.last.is_none() {
        let gravity = Probes::new(world, tuning.body(), wanted(memory, moment))
            .medium(moment.feet)
            .and_then(|it| it.gravity);
        memory.local_up = gravity.and_then(|it| it.up_at(moment.feet)).unwrap_or_default();
    }
}

/// The body's up. One that has yet to tick begins as it is asked to.
#[inline]
pub(super) fn present(memory: &Memory, moment: &Moment) -> Vec3 {
    if memory.last.is_some() { memory.up } else { wanted(memory, moment) }
}

/// The up that is asked for. One that is no direction keeps the last.
#[inline]
fn wanted(memory: &Memory, moment: &Moment) -> Vec3 {
    asked(memory, moment)
        .try_normalize()
        .or_else(|| memory.up.try_normalize())
        .unwrap_or(memory.heading.any_orthonormal_vector())
}

/// Turns the body toward the wanted up, unless it has no room to. Returns where that leaves the soles, and that up.
#[inline]
pub(super) fn turn(
    memory: &mut Memory,
    is_grounded: bool,
    moment: &Moment,
    tuning: &Tuning,
    world: &dyn World,
) -> (Vec3, Vec3) {
    if memory.last.is_some() && asked(memory, moment) == memory.up {
        return (moment.feet, memory.up);
    }
    let before = (memory.up, memory.heading, memory.velocity);
    let (feet, goal) = swing(memory, is_grounded, moment, tuning);
    let body = &tuning.posture(memory.crouched).body;
    let depth = |up, feet| jammed_depth(&Probes::new(world, body, up), feet);
    let jam = depth(memory.up, feet);
    if memory.last.is_some()
        && before.0.is_normalized()
        && jam > 0.0
        && jam > depth(before.0, moment.feet)
    {
        (memory.up, memory.heading, memory.velocity) = before;
        return (moment.feet, goal);
    }
    (feet, goal)
}

/// How deep in the scenery a body at `feet` is left once it has been pushed out.
fn jammed_depth(probes: &Probes, mut feet: Vec3) -> f32 {
    for _ in 0..=FURTHER_PUSHES {
        let mut contacts = probes.contacts(feet, 0.0);
        contacts
            .retain(|hit| matches!(hit.surface.body_kind, BodyKind::Fixed | BodyKind::Kinematic));
        if contacts.is_empty() {
            return 0.0;
        }
        probes.slide(&mut feet, probes.push_out(&contacts));
    }
    probes.overlap(feet)
}

fn swing(memory: &mut Memory, is_grounded: bool, moment: &Moment, tuning: &Tuning) -> (Vec3, Vec3) {
    let goal = wanted(memory, moment);
    let mut feet = moment.feet;
    if memory.last.is_none() || !memory.up.is_normalized() {
        memory.up = goal;
    } else if goal != memory.up {
        let (axis, sine) = memory.up.cross(goal).normalize_and_length();
        let angle = math::atan2(sine, memory.up.dot(goal));
        let most = tuning.settings.body.up_turn_speed.to_radians() * moment.own_dt();
        // Straight over, it rolls about its heading, so that it still faces the same way.
        let turn =
            Quat::from_axis_angle(if sine > 1e-6 { axis } else { memory.heading }, angle.min(most));
        let up = if angle <= most { goal } else { (turn * memory.up).normalize_or(goal) };
        if is_grounded && angle <= most.min(LONGEST_LEAN) {
            // Walking round a planet: the soles stay put and the speed follows the ground.
            memory.velocity = turn * memory.velocity;
        }
        if !is_grounded || angle > most.min(LONGEST_LEAN).min(FASTEST_LEAN * moment.dt) {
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
