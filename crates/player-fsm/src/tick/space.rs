//! Keeping the body's space: getting out of what came into it.

use ledge_core::{BodyKind, Hit, Probes};

use super::crowd;
use crate::event::Event;
use crate::machine::Machine;
use crate::motor::{Motor, Outcome};

/// Walls up to this fast, in metres per second for the default body, are seen before they touch.
const FASTEST_WALL: f32 = 8.0;
/// An overlap of this share of the radius, that no push mends, is a crush.
pub(super) const CRUSH_SHARE: f32 = 0.1;
/// The solver takes a body that is put this many radii further in one tick for a deep overlap.
pub(super) const LONGEST_UNSIMULATED_RADII: f32 = 0.5;
/// In an overlap of this share of the radius, the body is buried.
const BURIED_SHARE: f32 = 0.9;
pub(super) const FURTHER_PUSHES: u8 = 3;

/// The nearest thing that the body had to get free of.
pub(super) struct Intruder {
    pub hit: Hit,
    /// It cannot be a part of the character's vehicle, as it had none.
    pub is_stranger: bool,
}

/// How far around the capsule moving things are looked for.
#[inline]
pub(super) fn lookout(probes: &Probes, dt: f32) -> f32 {
    (FASTEST_WALL * probes.body().scale * dt).min(2.0 * probes.body().radius)
        + probes.body().margin()
}

/// Moves the body out of whatever has come too near, or what it `has_turned` into as its up changed.
#[inline]
pub(super) fn get_free(
    machine: &mut Machine,
    motor: &mut Motor,
    has_turned: bool,
) -> Option<Intruder> {
    let (probes, skin) = (&motor.probes, motor.margin());
    let probes = match motor.parent_is_glitching() {
        true => &probes.ignoring(motor.parent_body()),
        false => probes,
    };
    let mut contacts = probes.contacts(motor.feet, skin);
    // The solver settles light touches with loose bodies, by their masses.
    contacts.retain(|hit| hit.surface.body_kind != BodyKind::Dynamic || hit.distance < -2.0 * skin);
    let nearest = contacts.nearest();
    let Some(nearest) = nearest.filter(|hit| hit.distance < skin / 2.0) else {
        motor.memory.crushed &=
            motor.support.standing().is_some_and(|standing| standing.gap < -skin);
        return None;
    };

    let probes = *probes;
    let is_stranger = !motor.is_aboard() && motor.parent_body() != Some(nearest.surface.body);
    let radius = probes.body().radius;
    let was_buried = nearest.distance < -BURIED_SHARE * radius;
    let before = motor.feet;

    let aside =
        (was_buried && crowd::is_character(nearest)).then(|| crowd::place_aside(&probes, before));
    match aside.flatten() {
        Some(place) => motor.feet = place,
        None => drop(probes.slide(&mut motor.feet, probes.push_out(&contacts))),
    }
    let mut left = probes.contacts(motor.feet, 0.0);
    // A body that has turned over in a corner is pushed out of one wall into the next.
    for _ in 0..FURTHER_PUSHES * u8::from(has_turned) {
        probes.slide(&mut motor.feet, probes.push_out(&left));
        left = probes.contacts(motor.feet, 0.0);
    }
    let is_light = |hit: &Hit| {
        probes.collider_state(hit.surface.collider).is_some_and(|it| motor.tuning.outweighs(&it))
    };
    let is_crushed = left.iter().any(|hit| {
        !crowd::is_character(hit) && hit.distance < -CRUSH_SHARE * radius && !is_light(hit)
    });
    if was_buried {
        if !left.is_empty() {
            motor.feet = probes.escape(before).unwrap_or(before);
        }
        relocate(machine, motor);
    } else if is_crushed && !has_turned {
        motor.crush();
    }
    Some(Intruder { hit: *nearest, is_stranger })
}

fn relocate(machine: &mut Machine, motor: &mut Motor) {
    if motor.support.is_attached() {
        machine.react(motor, &Outcome::LostLedge);
    }
    motor.tick.command.relocate = true;
    motor.emit(Event::Freed);
}
