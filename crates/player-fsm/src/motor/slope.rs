//! Falling onto what cannot be stood on: steep ground, rims and other characters.

use glam::Vec3;
use ledge_core::{BodyKind, Ground, Hit, Hits};

use super::context::Motor;
use super::outcome::Outcome;
use super::timers::Timer;
use super::wall;

/// A surface whose normal points up by less than this is a wall, and holds nothing back.
const WALL_SINE: f32 = 0.1;
/// A fall that makes less than this share of its way is propped up.
const PROPPED_SHARE: f32 = 0.05;
/// How fast, per second, soles that have sunk into a slope are eased out.
const EASE_OUT_RATE: f32 = 20.0;
/// The least speed, in radii per second, off another character's head.
const SLIP_SPEED: f32 = 4.0;
/// The longest part of a fall past a rim, in radii.
const PART_RADII: f32 = 0.5;
const MOST_PARTS: f32 = 32.0;
const PACE_TRIES: u8 = 4;

/// Moves by `rise`, along the steep ground `under` the soles and whatever the capsule meets.
/// Returns `None` if nothing held it back.
pub(crate) fn fall_onto(motor: &mut Motor, rise: f32, under: Option<&Ground>) -> Option<Outcome> {
    let (before, velocity) = (motor.feet, motor.memory.velocity);
    let mut motion = motor.up * rise;
    let mut support = under.map(|slope| slope.normal);
    if let Some(slope) = under {
        let (downhill, sine) = motor.probes.horizontal(slope.normal).normalize_and_length();
        let cosine = slope.normal.dot(motor.up);
        let sunk = (-slope.gap).max(0.0) * (EASE_OUT_RATE * motor.dt).min(1.0);
        motion += slope.normal * (-rise - slope.gap.max(0.0)).max(0.0) * cosine;
        motion += downhill * sunk * cosine / sine.max(WALL_SINE);
        slip_along(motor, slope.normal);
        wall::meet_bank(motor, slope);
    }
    for hit in &slide(motor, motion) {
        slip_along(motor, hit.normal);
        if hit.normal.dot(motor.up) > WALL_SINE {
            support = Some(hit.normal);
        }
        if hit.surface.body_kind == BodyKind::Character {
            let off = motor.probes.horizontal(hit.normal).normalize_or(motor.memory.heading);
            let least = SLIP_SPEED * motor.probes.body().radius;
            motor.memory.velocity += off * (least - motor.memory.velocity.dot(off)).max(0.0);
            return Some(Outcome::Slipped(off));
        }
    }

    let mut downhill = motor.probes.horizontal(support?).normalize_or_zero();
    let kept = soften_glance(motor, velocity, downhill);
    if under.is_none() && kept > 0.0 {
        let travelled = motor.feet.distance(before);
        keep_pace(motor, before, travelled + kept * (-rise - travelled));
    }
    motor.tick.command.relocate |= is_cornered(motor, before);
    if rise < 0.0 && (motor.feet - before).dot(motor.up) > rise * PROPPED_SHARE {
        // Wedged, or resting on something that is not ground: it can steer and jump its way out.
        motor.memory.timers[Timer::Coyote] = motor.settings.jump.coyote_seconds + 2.0 * motor.dt;
        motor.set_rising_speed(0.0);
        downhill = Vec3::ZERO;
    }
    Some(Outcome::Slipped(downhill))
}

/// A long move that meets something is made in parts, or it would go on along the tangent of a rim.
fn slide(motor: &mut Motor, motion: Vec3) -> Hits {
    let start = motor.feet;
    let hits = motor.probes.slide(&mut motor.feet, motion);
    if hits.is_empty() {
        return hits;
    }
    let parts =
        (motion.length() / (PART_RADII * motor.probes.body().radius)).ceil().min(MOST_PARTS);
    if parts > 1.0 {
        motor.feet = start;
        for _ in 0..parts as u8 {
            motor.probes.slide(&mut motor.feet, motion / parts);
        }
    }
    hits
}

/// A surface turns a fall `downhill` no faster than gravity could, so a glancing blow flings nobody.
/// Returns the share of the fall that is left unturned.
fn soften_glance(motor: &mut Motor, before: Vec3, downhill: Vec3) -> f32 {
    let unturned = before - downhill * before.dot(downhill).min(0.0);
    let gain = (motor.memory.velocity - unturned).dot(downhill);
    let most = motor.settings.air.gravity * motor.medium.gravity_factor.max(1.0) * motor.dt;
    if gain <= most {
        return 0.0;
    }
    motor.memory.velocity = unturned.lerp(motor.memory.velocity, most / gain);
    1.0 - most / gain
}

/// Falls on until it is `far` from the `start`. A body that keeps its speed past a rim must not be seen to falter.
fn keep_pace(motor: &mut Motor, start: Vec3, far: f32) {
    for _ in 0..PACE_TRIES {
        let left = far - motor.feet.distance(start);
        slide(motor, -motor.up * left.max(0.0));
    }
}

/// Whether physics, which goes straight from the `start`, would be turned by a rim into a wall beside it.
fn is_cornered(motor: &Motor, start: Vec3) -> bool {
    let radius = motor.probes.body().radius;
    motor.feet.distance(start) > radius
        && motor.probes.contacts(motor.feet, radius / 2.0).len() > 1
        && motor.probes.clearance(start, motor.feet).is_err()
}

/// What a body that has slipped came down on.
pub(crate) fn underfoot(motor: &Motor) -> Option<Hit> {
    let body = motor.probes.body();
    motor.probes.sweep(motor.feet, -motor.up, body.underside + body.radius)
}

/// Turns the velocity along a surface. Level speed is stopped first, so none becomes height.
fn slip_along(motor: &mut Motor, normal: Vec3) {
    motor.stop_against(motor.probes.horizontal(normal).normalize_or_zero());
    motor.stop_against(normal);
}
