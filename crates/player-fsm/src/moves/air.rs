//! One step of flight, shared by every airborne move.

use glam::Vec3;
use ledge_core::{Footing, Ground, Hit};

use super::cornice::{self, Slip};
use super::{Mode, hang, idle, slide, steer};
use crate::tick::Tick;

/// Further than 10 degrees from the wanted up, the body is turning over and does not steer.
const UPRIGHT_COSINE: f32 = 0.985;

const SLIP_TRIES: u8 = 4;

/// How a move bends the fall.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub gravity_factor: f32,
    pub fastest_fall: f32,
}

impl Flight {
    pub(super) fn free(tick: &Tick) -> Self {
        Self { gravity_factor: 1.0, fastest_fall: tick.settings.air.terminal_speed }
    }
}

/// Steers and falls. Returns the mode that this ends in, or `None` if still in open air.
pub(super) fn steer_and_fly(tick: &mut Tick, flight: Flight) -> Option<Mode> {
    let is_upright = tick.up.dot(tick.gravity_up) > UPRIGHT_COSINE;
    let stride =
        steer::toward_input(tick, if is_upright { tick.settings.air.control } else { 0.0 });
    fly(tick, stride, flight)
}

/// Moves by a level `stride`, then falls.
pub(super) fn fly(tick: &mut Tick, stride: Vec3, flight: Flight) -> Option<Mode> {
    match cornice::slip_out(tick, stride) {
        Slip::None => steer::stride_in_air(tick, stride),
        Slip::Rising => {}
        Slip::Waiting => return None,
    }
    let rise = pull(tick, flight);
    let top = tick.feet;
    let footing = tick.probes.ground(top, (-rise).max(0.0));
    let contact = match footing {
        Footing::Walkable(ground) if lands_on(tick, &ground, rise) => {
            take_back_overshoot(tick, flight, -(ground.gap.max(0.0) + rise));
            // A fast fall can pass a lip and reach the floor in one step.
            let bottom = top - tick.up * ground.gap.max(0.0);
            return hang::catch(tick, top, bottom).or_else(|| Some(idle::land(tick, ground)));
        }
        Footing::Steep(slope) if slope.gap + rise < 0.0 => {
            slide::fall_onto(tick, rise, Some(&slope))
        }
        _ if rise > 0.0 => {
            ascend(tick, rise);
            None
        }
        _ => slide::fall_onto(tick, rise, None),
    };
    hang::catch(tick, top, tick.feet).or(contact)
}

/// Applies gravity, and returns the exact height gained meanwhile.
fn pull(tick: &mut Tick, flight: Flight) -> f32 {
    let gravity = tick.settings.air.gravity * flight.gravity_factor;
    let before = tick.rising_speed();
    if tick.gravity_up != tick.up {
        tick.me.velocity -= tick.gravity_up * gravity * tick.dt;
        return (before + tick.rising_speed()) / 2.0 * tick.dt;
    }
    let before = before.max(-flight.fastest_fall);
    let speeding_up = ((before + flight.fastest_fall) / gravity).min(tick.dt);
    let after = before - gravity * speeding_up;
    tick.set_rising_speed(after);
    (before + after) / 2.0 * speeding_up + after * (tick.dt - speeding_up)
}

/// Undoes the speed gained over a height that is never fallen, so that the speed of a landing
/// does not depend on the tick rate.
fn take_back_overshoot(tick: &mut Tick, flight: Flight, height: f32) {
    let falling = -tick.rising_speed();
    if height > 0.0 && (0.0..flight.fastest_fall * 0.9999).contains(&falling) {
        let gained = 2.0 * tick.settings.air.gravity * flight.gravity_factor * height;
        tick.set_rising_speed(-(falling * falling - gained).max(0.0).sqrt());
    }
}

/// Soles that pass an edge on the way up do not land, or the jump would be cut short.
fn lands_on(tick: &Tick, ground: &Ground, rise: f32) -> bool {
    ground.gap + rise <= 0.0 && tick.me.velocity.dot(ground.normal) <= 0.0
}

fn ascend(tick: &mut Tick, rise: f32) {
    let (before, mut left) = (tick.feet, rise);
    // Sliding round a corner loses height, which further tries make up.
    for _ in 0..SLIP_TRIES {
        let blocked = tick.probes.slide(&mut tick.feet, tick.up * left);
        if !blocked.iter().all(|corner| slips_past(tick, before, corner)) {
            return blocked.iter().for_each(|ceiling| tick.stop_against(ceiling.normal));
        }
        left = rise - (tick.feet - before).dot(tick.up);
        if blocked.is_empty() {
            break;
        }
    }
}

/// Whether the head only clipped a corner: a small move aside would clear it.
fn slips_past(tick: &Tick, feet: Vec3, corner: &Hit) -> bool {
    let body = tick.probes.body();
    let (away, off_axis) = tick.probes.level(feet - corner.point).normalize_and_length();
    let clipped = body.radius + body.skin() - off_axis;
    let aside = feet + away * (clipped + body.skin());
    clipped <= tick.settings.jump.corner_slip
        && tick.probes.clearance(feet, aside).is_ok()
        && tick.probes.clearance(aside, aside + tick.up * 2.0 * body.radius).is_ok()
}
