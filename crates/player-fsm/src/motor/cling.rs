//! Hands and feet on a ladder, a wall or a pole: taking hold, moving over it and leaving it.

use float_core::math;
use glam::Vec3;
use ledge_core::{Footing, Grasp, Handholds, Refusal, Touch};

use super::context::Motor;
use super::outcome::Outcome;
use super::start::Start;
use super::timers::{REMOUNT_SECONDS, Timer};
use super::{air, ground, path, posture, wall};
use crate::state::State;

/// On the ground the input must point within 45 degrees of straight at it.
const HEAD_ON_COSINE: f32 = 0.707;
/// How fast, per second, the body closes on the face and turns to it.
const SETTLE_RATE: f32 = 18.0;
/// The body changes its speed by this many times gravity.
const BRAKING: f32 = 1.5;
/// The hands need handholds this far beyond them, for the default body.
const LEAD: f32 = 0.3;
/// How fast soles that are behind a leaning face come out, for the default body.
const FASTEST_STEP_OUT: f32 = 7.0;

/// How fast the body should go.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    pub rising: f32,
    pub to_right: f32,
}

impl Pace {
    /// The pace for the input, at a top `speed` up and down and `across`. Run makes a descent a slide.
    pub(crate) fn wanted(motor: &Motor, speed: f32, slide_speed: f32, across: f32) -> Self {
        let stick = glam::vec2(motor.input.shimmy * f32::from(across > 0.0), motor.input.ascent());
        let stick = stick.clamp_length_max(1.0) * motor.speed_factor;
        let speed = if motor.input.run && stick.y < 0.0 { slide_speed } else { speed };
        Self { rising: stick.y * speed, to_right: stick.x * across }
    }
}

/// The hold on the wall that the body has run into, if it `is_wanted` and the game allows `state`.
/// The touch is in the parent's space.
#[inline(always)]
pub(crate) fn take_hold(
    motor: &Motor,
    state: State,
    is_wanted: fn(Handholds) -> bool,
) -> Option<Grasp> {
    let is_at_one = motor.memory.wall_has_handholds && motor.is_running(Timer::WallContact);
    is_at_one.then(|| take_hold_if_aimed(motor, state, is_wanted))?
}

fn take_hold_if_aimed(
    motor: &Motor,
    state: State,
    is_wanted: fn(Handholds) -> bool,
) -> Option<Grasp> {
    let (normal, is_held_up) = (motor.memory.wall, motor.support.is_firm());
    let is_aimed = match is_held_up {
        true => wall::pushes_at(motor, normal, HEAD_ON_COSINE) && motor.input.ascent() >= 0.0,
        // A jump gets its height first, and needs no push at the end.
        false => {
            motor.rising_speed() <= 0.0
                && motor.input.movement.dot(normal) <= 0.0
                && motor.memory.heading.dot(normal) < -wall::PUSH_COSINE
        }
    };
    if !is_aimed || motor.is_running(Timer::NoMounting) || motor.is_running(Timer::Stunned) {
        return None;
    }
    grasp(motor, normal, state, is_wanted)
}

/// The same for a face with the level `normal`, whatever the input.
pub(crate) fn grasp(
    motor: &Motor,
    normal: Vec3,
    state: State,
    is_wanted: fn(Handholds) -> bool,
) -> Option<Grasp> {
    let found = posture::upright(motor)?.grasp(motor.feet, normal, &motor.tuning.reach);
    let mut grasp =
        motor.accept(found).filter(|it| is_wanted(it.kind) && motor.tuning.climbs(it.kind))?;
    if motor.has_full_hands() {
        motor.refuse(Refusal::HandsFull);
        return None;
    }
    grasp.touch = grasp.touch.transformed(&motor.space_of(&grasp.surface));
    motor.may_enter(state).then_some(grasp)
}

/// Begins a move with this `memory`, at rest in a `grasp`.
pub(crate) fn mount<M>(memory: M, grasp: &Grasp) -> Start<M> {
    Start::new(memory).mounting(&grasp.surface).then(|_, motor| motor.memory.velocity = Vec3::ZERO)
}

/// Moves over the face at `pace`, as far as the handholds go on, and keeps `touch` on it.
pub(crate) fn travel(motor: &mut Motor, touch: &mut Touch, kind: Handholds, pace: Pace) -> Outcome {
    let (start, mut normal) = (motor.feet, normal_of(motor, touch));
    let most = BRAKING * motor.settings.air.gravity * motor.dt;
    let rising = motor.rising_speed() + (pace.rising - motor.rising_speed()).clamp(-most, most);
    if let Some(outcome) = step_off(motor, normal, rising) {
        return outcome;
    }
    let has_risen = rise(motor, normal, kind, rising * motor.dt);
    if rising < 0.0 && !has_risen && motor.input.run {
        return Outcome::LostLedge;
    }
    let turned = go_across(motor, normal, kind, pace.to_right * motor.dt);
    let found = hold(motor, motor.feet, turned.unwrap_or(normal), kind).or_else(|_| {
        motor.feet = start;
        hold(motor, start, normal, kind)
    });
    let Some(grasp) = motor.accept(found) else { return Outcome::LostLedge };
    normal = turned.unwrap_or(grasp.touch.normal);

    let (share, rose) =
        (1.0 - math::exp(-SETTLE_RATE * motor.dt), (motor.feet - start).dot(motor.up));
    close_in(motor, &Touch { normal, ..grasp.touch }, share);
    path::face_wall(motor, normal, share);
    // What it gains by sliding along a leaning face is no speed to go on with.
    motor.memory.velocity = motor.probes.horizontal(motor.feet - start) / motor.dt
        + motor.up * (rose / motor.dt).clamp(rising.min(0.0), rising.max(0.0));
    *touch = Touch { normal, ..grasp.touch }.transformed(&motor.attach(&grasp.surface).inverse());
    Outcome::Continued
}

/// Closes `share` of the gap to the face. The soles stay out of one that leans.
fn close_in(motor: &mut Motor, touch: &Touch, share: f32) {
    let (normal, sunk) =
        (touch.normal, motor.probes.depth_in_lean(motor.feet, touch).unwrap_or(f32::MIN));
    let range = 2.0 * motor.tuning.reach.distance + motor.probes.body().radius;
    if sunk > 0.0 {
        motor.probes.slide_horizontally(
            &mut motor.feet,
            normal * sunk.min(FASTEST_STEP_OUT * motor.probes.body().scale * motor.dt),
        );
    } else if let Some(face) = motor.probes.sweep(motor.feet, -normal, range) {
        motor.feet -= normal * (face.distance * share).min(-sunk);
    }
}

/// Whether the handholds go on far enough for the body to rise at all.
pub(crate) fn has_lead(motor: &Motor, normal: Vec3, kind: Handholds) -> bool {
    let stride = motor.settings.ladder.speed.max(motor.settings.ladder.wall_speed) * motor.dt;
    goes_on(motor, normal, kind, LEAD * motor.probes.body().scale + 2.0 * stride)
}

/// The level way out from `touch`, in the world.
pub(crate) fn normal_of(motor: &Motor, touch: &Touch) -> Vec3 {
    let normal = motor.probes.horizontal(motor.parent_pose().rotation * touch.normal);
    normal.normalize_or(-motor.memory.heading)
}

/// Whether there are handholds of this `kind` for a body that is `height` further up.
pub(crate) fn goes_on(motor: &Motor, normal: Vec3, kind: Handholds, height: f32) -> bool {
    hold(motor, motor.feet + motor.up * height, normal, kind).is_ok_and(|it| {
        // Past its top, the nearest point is an edge below the hands, or a side rail.
        let hit = motor.probes.feel_face(
            motor.feet + motor.up * height,
            if it.kind == Handholds::Ladder { normal } else { it.touch.normal },
            0.0,
            &motor.tuning.reach,
        );
        hit.is_some_and(|hit| motor.probes.handholds(&hit).is_some())
    })
}

/// Jumps off along `wish`, or else straight back.
pub(crate) fn push_off(motor: &mut Motor, normal: Vec3, wish: Vec3, speed: f32) {
    let way = wish.normalize_or(normal);
    (motor.memory.velocity, motor.memory.heading) = (way * speed, motor.input.face.unwrap_or(way));
    air::take_off(motor, motor.settings.jump.height);
    motor.memory.timers[Timer::NoSteering] = REMOUNT_SECONDS / 2.0;
}

fn hold(motor: &Motor, feet: Vec3, normal: Vec3, kind: Handholds) -> Result<Grasp, Refusal> {
    let grasp = motor.probes.grasp(feet, normal, &motor.tuning.reach)?;
    let is_alike = (grasp.kind == Handholds::Pole) == (kind == Handholds::Pole);
    if is_alike { Ok(grasp) } else { Err(Refusal::NoHandholds) }
}

/// Stands on the ground that the body has come down to, or walks away from. Otherwise it only keeps
/// the soles out of it.
fn step_off(motor: &mut Motor, normal: Vec3, rising: f32) -> Option<Outcome> {
    let range = (-rising * motor.dt).max(2.0 * motor.margin());
    let Footing::Walkable(floor) = motor.probes.ground(motor.feet, range) else { return None };
    if wall::is_a_rung(motor, &floor) {
        return None;
    }
    if -rising > motor.tuning.speed_to_rise(motor.probes.body().step_height) {
        return Some(Outcome::Landed(floor));
    }
    if rising < 0.0 || (rising == 0.0 && wall::pushes_at(motor, -normal, wall::PUSH_COSINE)) {
        // One that leans would hold the capsule up.
        motor.probes.slide(&mut motor.feet, -motor.up * floor.gap.max(0.0));
        return Some(ground::step_off_path(motor, Vec3::ZERO));
    }
    motor.rise(motor.tuning.lift.step((-floor.gap).max(0.0), 0.0, motor.dt).rise);
    None
}

/// Returns `false` if the handholds end that way.
fn rise(motor: &mut Motor, normal: Vec3, kind: Handholds, height: f32) -> bool {
    let lead = if height > 0.0 { LEAD * motor.probes.body().scale } else { 0.0 };
    let is_held = height == 0.0 || goes_on(motor, normal, kind, height + lead);
    if is_held {
        motor.probes.slide(&mut motor.feet, motor.up * height);
    }
    is_held
}

/// Moves `distance` to the right. Returns the normal of the next face, at an inner corner.
fn go_across(motor: &mut Motor, normal: Vec3, kind: Handholds, distance: f32) -> Option<Vec3> {
    let (probes, reach, right) = (motor.probes, &motor.tuning.reach, motor.up.cross(normal));
    let leading = || {
        probes.feel_face(motor.feet, normal, (reach.hand_spread / 2.0).copysign(distance), reach)
    };
    // Open air beside a wall is a corner to go round. A bare face is where it ends.
    if distance == 0.0
        || (kind == Handholds::Wall
            && leading().is_some_and(|hit| probes.handholds(&hit).is_none()))
    {
        return None;
    }
    let blocked = probes.slide_horizontally(&mut motor.feet, right * distance);
    let is_next_face = |hit: &&ledge_core::Hit| {
        hit.normal.dot(right) * distance.signum() < -wall::PUSH_COSINE
            && probes.handholds(hit) == Some(Handholds::Wall)
    };
    probes
        .horizontal(blocked.iter().find(is_next_face).filter(|_| kind == Handholds::Wall)?.normal)
        .try_normalize()
}
