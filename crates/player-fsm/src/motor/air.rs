//! One step of flight, shared by every airborne move.

use glam::Vec3;
use ledge_core::{Footing, Ground, Hit};

use super::context::Motor;
use super::cornice::{self, Slip};
use super::outcome::Outcome;
use super::{astride, grip, medium, slope, steer, wall};

/// Further than 10 degrees from the wanted up, the body is turning over and does not steer.
const UPRIGHT_COSINE: f32 = 0.985;

const SLIP_TRIES: u8 = 4;

/// How a move bends the fall.
#[derive(Clone, Copy)]
pub(crate) struct Flight {
    pub gravity_factor: f32,
    pub fastest_fall: f32,
    /// The share of the top speed that steering aims for.
    pub pace: f32,
    /// Whether the hands catch a lip that they pass.
    pub catches: bool,
}

impl Flight {
    pub(crate) fn free(motor: &Motor) -> Self {
        Self {
            gravity_factor: motor.medium.gravity_factor,
            fastest_fall: motor.settings.air.terminal_speed,
            pace: 1.0,
            catches: true,
        }
    }
}

/// Leaves the parent with the speed that rises by `height`.
pub(crate) fn take_off(motor: &mut Motor, height: f32) {
    motor.leave_parent();
    motor.set_rising_speed(motor.tuning.speed_to_rise(height));
    motor.memory.drop_before_grab = 0.0;
    motor.notes.refusal.set(None);
}

/// Steers and falls. Returns what the body met, or `None` if it is still in open air.
pub(crate) fn steer_and_fly(motor: &mut Motor, flight: Flight) -> Option<Outcome> {
    let is_upright = motor.up.dot(motor.tick.gravity_up) > UPRIGHT_COSINE;
    let control = if is_upright { motor.settings.air.control } else { 0.0 };
    medium::blow(motor);
    let stride = steer::toward(motor, motor.input.movement * flight.pace, control);
    fly(motor, stride, flight)
}

/// Moves by a level `stride`, then falls.
pub(crate) fn fly(motor: &mut Motor, stride: Vec3, flight: Flight) -> Option<Outcome> {
    let slip = cornice::slip_out(motor, stride);
    if matches!(slip, Slip::Waiting) {
        return None;
    }
    let rise = pull(motor, flight);
    if matches!(slip, Slip::None) {
        let start = motor.feet;
        let walls = motor.probes.slide_horizontally(&mut motor.feet, stride);
        // The stride comes before the rise, and so may meet a stair that the two together clear.
        let end = start + stride + motor.up * rise;
        if !walls.is_empty() && rise > 0.0 && motor.probes.clearance(start, end).is_ok() {
            motor.feet = end;
            return None;
        }
        for hit in &walls {
            wall::meet(motor, hit);
        }
    }
    let top = motor.feet;
    let catch =
        |motor: &mut Motor, bottom| flight.catches.then(|| grip::catch(motor, top, bottom))?;
    let mut footing = motor.probes.ground(top, (-rise).max(0.0));
    if footing == Footing::Air && rise < 0.0 {
        // One sweep clears the fall, and finds a rim that the soles pass and the capsule would not.
        let body = motor.probes.body();
        let Some(rim) = motor.probes.sweep(top, -motor.up, body.underside + body.radius - rise)
        else {
            motor.feet += motor.up * rise;
            return catch(motor, motor.feet);
        };
        footing = astride::landing(motor, &rim, -rise).map_or(footing, Footing::Walkable);
    }
    let contact = match footing {
        Footing::Walkable(ground) if lands_on(motor, &ground, rise) => {
            take_back_overshoot(motor, flight, -(ground.gap.max(0.0) + rise));
            // A fast fall can pass a lip and reach the floor in one step.
            let bottom = top - motor.up * ground.gap.max(0.0);
            return catch(motor, bottom).or(Some(Outcome::Landed(ground)));
        }
        Footing::Steep(steep) if steep.gap + rise < 0.0 => {
            slope::fall_onto(motor, rise, Some(&steep))
        }
        _ if rise > 0.0 => {
            ascend(motor, rise);
            None
        }
        _ => slope::fall_onto(motor, rise, None),
    };
    catch(motor, motor.feet).or(contact)
}

/// Moves by a level `stride` without falling, and returns the ground that the soles ran into.
/// A steep slope is a wall.
pub(crate) fn skim(motor: &mut Motor, stride: Vec3) -> Option<Ground> {
    let start = motor.feet;
    wall::stride_in_air(motor, stride);
    match motor.probes.ground(motor.feet, 0.0) {
        Footing::Walkable(ground) => Some(ground).filter(|ground| ground.gap < -motor.margin()),
        Footing::Steep(bank) => {
            let out = motor.probes.horizontal(bank.normal).normalize_or_zero();
            motor.stop_against(out);
            motor.feet = start;
            wall::stride_in_air(motor, stride - out * stride.dot(out).min(0.0));
            None
        }
        Footing::Air => None,
    }
}

/// Applies gravity, and returns the exact height gained meanwhile.
fn pull(motor: &mut Motor, flight: Flight) -> f32 {
    let gravity = motor.settings.air.gravity * flight.gravity_factor;
    let before = motor.rising_speed();
    if motor.tick.gravity_up != motor.up {
        motor.memory.velocity -= motor.tick.gravity_up * gravity * motor.dt;
        return (before + motor.rising_speed()) / 2.0 * motor.dt;
    }
    let before = before.max(-flight.fastest_fall);
    let speeding_up = ((before + flight.fastest_fall) / gravity).min(motor.dt);
    let after = before - gravity * speeding_up;
    motor.set_rising_speed(after);
    (before + after) / 2.0 * speeding_up + after * (motor.dt - speeding_up)
}

/// Undoes the speed gained over a height that is never fallen, so that the speed of a landing
/// does not depend on the tick rate.
fn take_back_overshoot(motor: &mut Motor, flight: Flight, height: f32) {
    let falling = -motor.rising_speed();
    if height > 0.0 && (0.0..flight.fastest_fall * 0.9999).contains(&falling) {
        let gained = 2.0 * motor.settings.air.gravity * flight.gravity_factor * height;
        motor.set_rising_speed(-(falling * falling - gained).max(0.0).sqrt());
    }
}

/// Soles that pass an edge on the way up do not land if the jump will clear it.
fn lands_on(motor: &Motor, ground: &Ground, rise: f32) -> bool {
    let depth = -(ground.gap + rise);
    let falls_short = || motor.rising_speed() < motor.tuning.speed_to_rise(depth);
    depth >= 0.0 && (motor.memory.velocity.dot(ground.normal) <= 0.0 || falls_short())
}

fn ascend(motor: &mut Motor, rise: f32) {
    let (before, mut left) = (motor.feet, rise);
    // Sliding round a corner loses height, which further tries make up.
    for _ in 0..SLIP_TRIES {
        let blocked = motor.probes.slide(&mut motor.feet, motor.up * left);
        if !blocked.iter().all(|corner| slips_past(motor, before, corner)) {
            return blocked.iter().for_each(|ceiling| motor.stop_against(ceiling.normal));
        }
        left = rise - (motor.feet - before).dot(motor.up);
        if blocked.is_empty() {
            break;
        }
    }
}

/// Whether the head only clipped a corner: a small move aside would clear it.
fn slips_past(motor: &Motor, feet: Vec3, corner: &Hit) -> bool {
    let body = motor.probes.body();
    let (away, off_axis) = motor.probes.horizontal(feet - corner.point).normalize_and_length();
    let clipped = body.radius + body.margin() - off_axis;
    let aside = feet + away * (clipped + body.margin());
    clipped <= motor.settings.jump.corner_slip
        && motor.probes.clearance(feet, aside).is_ok()
        && motor.probes.clearance(aside, aside + motor.up * 2.0 * body.radius).is_ok()
}
