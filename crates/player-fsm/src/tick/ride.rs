//! Moving with whatever the character stands on or hangs from.
//!
//! The moves run in the world as it is before the step. [`ride`] then adds the parent's predicted
//! motion, and on the next tick [`catch_up`] makes good the error of that prediction.

use glam::Vec3;
use ledge_core::{Carry, Pose};

use crate::machine::Mode;
use crate::motor::{Motor, Outcome};

/// Measures the parent, and moves the character by the error in its predicted pose.
#[inline]
pub(super) fn catch_up(mode: &mut Mode, motor: &mut Motor) {
    let (Some(parent), Some(last)) = (&mut motor.memory.parent, motor.memory.last) else { return };
    match motor.probes.frame(parent.carrier.frame()) {
        Some(frame) if parent.carrier.observe(frame.pose, last.dt) => {
            motor.frame = frame;
            let now = *parent.carrier.pose();
            if parent.assumed != now {
                let assumed = parent.assumed;
                carry(motor, &assumed, &now);
            }
        }
        _ => {
            motor.memory.parent = None;
            if motor.support.is_ledge() {
                mode.react(motor, Outcome::LostLedge);
            }
        }
    }
}

/// Adds the motion that is not the character's own: its parent's, or else its drift.
#[inline]
pub(super) fn ride(motor: &mut Motor, dt: f32) {
    if let Some(parent) = &mut motor.memory.parent {
        motor.memory.is_carried = motor.frame.carry != Carry::Never || motor.support.is_ledge();
        parent.assumed = parent.carrier.predict(dt);
        if !parent.carrier.is_still() {
            let (now, next) = (*parent.carrier.pose(), parent.assumed);
            carry(motor, &now, &next);
        }
    } else if motor.memory.drift != Vec3::ZERO {
        let probes = motor.probes.ignoring(motor.memory.drifts_with);
        for hit in &probes.slide(&mut motor.feet, motor.memory.drift * dt) {
            let into = motor.memory.drift.dot(hit.normal).min(0.0);
            // Against a floor or a ceiling, the drift must become its own for a landing to see it.
            let kept = if hit.normal.dot(motor.up) > 0.0 {
                motor.up * motor.memory.drift.dot(motor.up)
            } else {
                hit.normal * into
            };
            motor.memory.drift -= kept;
            motor.memory.velocity += motor.up * kept.dot(motor.up).min(0.0);
        }
    }
}

/// Moves the character as its parent moves between two poses. Nothing is swept against the
/// parent, since relative to it nothing moves.
fn carry(motor: &mut Motor, from: &Pose, to: &Pose) {
    if !motor.memory.is_carried {
        return;
    }
    let motion = from.carry_to(to, motor.feet) - motor.feet;
    motor.probes.ignoring(motor.parent_body()).slide(&mut motor.feet, motion);
    let turns = motor.frame.carry == Carry::Fully || motor.support.is_ledge();
    if turns && from.rotation != to.rotation {
        let heading = motor.probes.level(from.turn_to(to) * motor.memory.heading);
        motor.memory.heading = heading.normalize_or(motor.memory.heading);
    }
}
