//! Slipping off what cannot be stood on: steep ground, rims and other characters.

use glam::Vec3;
use ledge_core::{Ground, Mobility};
use serde::{Deserialize, Serialize};

use super::air::{self, Flight};
use super::{Mode, steer};
use crate::tick::Tick;

/// A surface whose normal points up by less than this is a wall, and holds nothing back.
const WALL_SINE: f32 = 0.1;
/// A fall that makes less than this share of its way is propped up.
const PROPPED_SHARE: f32 = 0.05;
/// How fast, per second, soles that have sunk into a slope are eased out.
const EASE_OUT_RATE: f32 = 20.0;
/// The least speed, in radii per second, off another character's head.
const SLIP_SPEED: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slope {
    /// The level way down. It is zero when the body is propped up and there is none.
    downhill: Vec3,
}

pub(super) fn step(tick: &mut Tick, slope: Slope) -> Mode {
    // Steering works across the slope alone, so it can neither climb nor brake the slide.
    let slipping = slope.downhill * tick.me.velocity.dot(slope.downhill).max(0.0);
    let across = tick.input.movement.reject_from_normalized(slope.downhill);
    tick.me.velocity -= slipping;
    let stride = steer::toward(tick, across, tick.settings.air.control);
    tick.me.velocity += slipping;
    air::fly(tick, stride + slipping * tick.dt, Flight::free(tick)).unwrap_or(Mode::Fall)
}

/// Moves by `rise`, along the steep ground `under` the soles and whatever the capsule meets.
/// Returns the slide that this amounts to, if any.
pub(super) fn fall_onto(tick: &mut Tick, rise: f32, under: Option<&Ground>) -> Option<Mode> {
    let before = tick.feet;
    let mut motion = tick.up * rise;
    let mut support = under.map(|slope| slope.normal);
    if let Some(slope) = under {
        let (downhill, sine) = tick.probes.level(slope.normal).normalize_and_length();
        let cosine = slope.normal.dot(tick.up);
        let sunk = (-slope.gap).max(0.0) * (EASE_OUT_RATE * tick.dt).min(1.0);
        motion += slope.normal * (-rise - slope.gap.max(0.0)).max(0.0) * cosine;
        motion += downhill * sunk * cosine / sine.max(WALL_SINE);
        slip_along(tick, slope.normal);
    }
    for hit in &tick.probes.slide(&mut tick.feet, motion) {
        slip_along(tick, hit.normal);
        if hit.normal.dot(tick.up) > WALL_SINE {
            support = Some(hit.normal);
        }
        if hit.surface.mobility == Mobility::Character {
            let off = tick.probes.level(hit.normal).normalize_or(tick.me.heading);
            let least = SLIP_SPEED * tick.probes.body().radius;
            tick.me.velocity += off * (least - tick.me.velocity.dot(off)).max(0.0);
            return Some(Mode::Slide(Slope { downhill: off }));
        }
    }

    let mut downhill = tick.probes.level(support?).normalize_or_zero();
    if rise < 0.0 && (tick.feet - before).dot(tick.up) > rise * PROPPED_SHARE {
        // Wedged, or resting on something that is not ground: it can steer and jump its way out.
        tick.me.timers.coyote = tick.settings.jump.coyote_seconds + 2.0 * tick.dt;
        tick.set_rising_speed(0.0);
        downhill = Vec3::ZERO;
    }
    Some(Mode::Slide(Slope { downhill }))
}

/// Turns the velocity along a surface. Level speed is stopped first, so none becomes height.
fn slip_along(tick: &mut Tick, normal: Vec3) {
    tick.stop_against(tick.probes.level(normal).normalize_or_zero());
    tick.stop_against(normal);
}
