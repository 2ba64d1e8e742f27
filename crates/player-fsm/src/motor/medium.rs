//! Feeling water, wind and local gravity, whatever the move.

use float_core::math;
use glam::Vec3;
use ledge_core::Medium;

use super::context::Motor;
use crate::event::Event;

/// The feet are wet from this share of the body's height, and dry again only at none.
const WET_SHARE: f32 = 0.02;
/// The head goes under at the second share, and is out again at the first.
const HEAD_SHARES: [f32; 2] = [0.9, 0.97];

#[inline]
pub(crate) fn sense(motor: &mut Motor) {
    let medium = motor.probes.medium(motor.feet);
    if medium.is_some()
        || motor.tick.has_felt_anything
        || motor.memory.water_depth > 0.0
        || motor.memory.load.is_some()
        || motor.memory.local_up != Vec3::ZERO
    {
        take_in(motor, medium.unwrap_or(Medium::STILL_AIR));
    }
}

#[cold]
fn take_in(motor: &mut Motor, medium: Medium) {
    (motor.medium, motor.speed_factor, motor.tick.has_felt_anything) =
        (medium, medium.speed_factor, true);
    if motor.medium.depth > 0.0 || motor.memory.water_depth > 0.0 {
        feel_water(motor);
    }
    if motor.memory.load.is_some() {
        motor.speed_factor *= motor.settings.carry.speed_factor;
    }
}

fn feel_water(motor: &mut Motor) {
    let (crown, upright) = (motor.probes.body().crown, motor.tuning.body());
    if motor.memory.crouched {
        // A crouch must not hide that the water is deep enough to swim in.
        motor.medium.depth =
            motor.probes.shaped(upright).medium(motor.feet).map_or(0.0, |it| it.depth);
    }
    let (depth, was_wet) = (motor.medium.depth, motor.memory.water_depth > 0.0);
    let is_wet = depth > if was_wet { 0.0 } else { WET_SHARE * upright.crown };
    let is_submerged = depth >= crown * HEAD_SHARES[usize::from(!motor.memory.is_submerged)];
    if is_wet && !was_wet {
        let speed = -(motor.memory.velocity + motor.memory.drift).dot(motor.up);
        motor.emit(Event::EnteredWater { speed: speed.max(0.0) });
    }
    if is_submerged != motor.memory.is_submerged {
        motor.emit(if is_submerged { Event::Submerged } else { Event::Surfaced });
    }
    if was_wet && !is_wet {
        motor.emit(Event::LeftWater);
    }
    (motor.memory.water_depth, motor.memory.is_submerged) =
        (if is_wet { depth } else { 0.0 }, is_submerged);
    if motor.settings.swim.enabled && motor.support.is_ground() {
        motor.speed_factor *= 1.0 - (1.0 - motor.settings.swim.wade_factor) * immersion(motor);
    }
}

/// From 0 on dry land to 1 where the body floats.
fn immersion(motor: &Motor) -> f32 {
    (motor.medium.depth / motor.tuning.floating_depth()).min(1.0)
}

/// The level velocity at which wind and current push a body over the ground.
#[inline]
pub(super) fn push_on_ground(motor: &Motor) -> Vec3 {
    let Medium { wind, current, .. } = motor.medium;
    if !motor.tick.has_felt_anything {
        return Vec3::ZERO;
    }
    let wading = f32::from(motor.settings.swim.enabled) * immersion(motor).powi(2);
    wind * motor.settings.wind.ground_factor + current * wading
}

/// Lets the wind speed up a body in the air, until that goes as fast its way. The level part becomes
/// drift, which steering adds to.
#[inline]
pub(super) fn blow(motor: &mut Motor) {
    if !motor.tick.has_felt_anything || motor.medium.wind == Vec3::ZERO {
        return;
    }
    let (drag, wind) = (motor.settings.wind.drag * motor.dt, motor.medium.wind);
    let (way, speed) = motor.probes.horizontal(wind).normalize_and_length();
    if speed > 0.0 {
        let short = (speed - motor.memory.drift.dot(way)).max(0.0);
        motor.add_drift(way * short * (1.0 - math::exp(-drag)));
    }
    // An updraught pushes alike however fast the fall, or the faintest one would be a parachute.
    let lift = wind.dot(motor.up);
    let short = ((lift - motor.rising_speed()) * lift.signum()).max(0.0);
    motor.memory.velocity += motor.up * (lift.abs() * drag).min(short).copysign(lift);
}
