//! Keeping the body's space: getting out of what came into it, and ahead of what is coming.

use glam::Vec3;
use ledge_core::{Hit, Hits, Mobility, Probes};

use crate::event::Event;
use crate::machine::Mode;
use crate::motor::{FASTEST_WALL, Motor, Neighbour, Outcome};

/// An overlap of this share of the radius, that no push mends, is a crush.
const CRUSH_SHARE: f32 = 0.1;
/// In an overlap of this share of the radius, the body is buried.
const BURIED_SHARE: f32 = 0.9;

/// How far around the capsule moving things are looked for.
#[inline]
pub(super) fn lookout(probes: &Probes, dt: f32) -> f32 {
    (FASTEST_WALL * probes.body().scale * dt).min(2.0 * probes.body().radius) + probes.body().skin()
}

/// Moves the body out of whatever has come too near. Returns whether anything had.
#[inline]
pub(super) fn get_free(mode: &mut Mode, motor: &mut Motor) -> bool {
    let probes = motor.probes.ignoring(motor.parent_body().filter(|_| motor.parent_is_glitching()));
    let skin = motor.skin();
    let mut contacts = probes.contacts(motor.feet, skin);
    // The solver settles light touches with loose bodies, by their masses.
    contacts.retain(|hit| hit.surface.mobility != Mobility::Loose || hit.distance < -2.0 * skin);
    let nearest = contacts.iter().min_by(|a, b| a.distance.total_cmp(&b.distance));
    let Some(nearest) = nearest.filter(|hit| hit.distance < skin / 2.0) else {
        motor.memory.crushed &=
            motor.support.standing().is_some_and(|standing| standing.gap < -skin);
        return motor.parent_is_glitching();
    };
    if motor.memory.neighbour.is_none() && Some(nearest.surface.body) != motor.parent_body() {
        motor.memory.neighbour = Neighbour::watch(&probes, nearest);
    }

    let radius = probes.body().radius;
    let was_buried = nearest.distance < -BURIED_SHARE * radius;
    let before = motor.feet;
    probes.slide(&mut motor.feet, probes.push_out(&contacts));
    let left = probes.overlap(motor.feet);
    if was_buried {
        if left > 0.0 {
            motor.feet = probes.escape(before).unwrap_or(before);
        }
        relocate(mode, motor);
    } else if left > CRUSH_SHARE * radius {
        motor.crush();
    }
    true
}

fn relocate(mode: &mut Mode, motor: &mut Motor) {
    if motor.support.is_ledge() {
        mode.react(motor, Outcome::LostLedge);
    }
    motor.command.relocate = true;
    motor.emit(Event::Freed);
}

/// Ends the move clear of where moving walls and other characters will be after the step.
#[inline]
pub(super) fn give_way(motor: &mut Motor, start: Vec3, dt: f32) {
    let probes = motor.probes.ignoring(motor.parent_body());
    let last_dt = motor.memory.last.map_or(dt, |last| last.dt);
    let watched = motor.memory.neighbour.take();
    let measured =
        watched.and_then(|watched| Some((watched.frame, watched.velocity(&probes, last_dt)?)));
    let margin = lookout(&probes, dt);
    // Fixed colliders are only suspected of moving once one has been seen to.
    let mut near = match measured {
        Some(_) => probes.contacts(motor.feet, margin),
        None => probes.movers(motor.feet, margin),
    };
    let is_measured = |hit: &Hit| measured.is_some_and(|(frame, _)| frame == hit.surface.frame);
    let walls =
        near.iter().filter(|hit| hit.surface.mobility == Mobility::Driven || is_measured(hit));
    motor.memory.neighbour = match walls.min_by(|a, b| a.distance.total_cmp(&b.distance)) {
        Some(nearest) => Neighbour::watch(&probes, nearest),
        None => watched.filter(|_| measured.is_none() && touched_just_now(motor, start)),
    };
    if near.is_empty() {
        return;
    }

    let own_motion = motor.feet - start;
    for hit in near.iter_mut() {
        hit.distance -= match (hit.surface.mobility, measured) {
            (_, Some((frame, velocity))) if frame == hit.surface.frame => {
                velocity.dot(hit.normal) * dt
            }
            (Mobility::Driven, _) => known_velocity(&probes, hit).dot(hit.normal) * dt,
            // Each of two characters may close only half of the gap between them.
            (Mobility::Character, _) => {
                let closed = (-own_motion.dot(hit.normal)).max(0.0);
                ((hit.distance - motor.skin() + closed) / 2.0).min(closed).max(0.0)
            }
            _ => 0.0,
        };
    }
    make_room(motor, &probes, near);
}

/// Whether the body began this tick against something, which is then worth watching for a tick.
fn touched_just_now(motor: &Motor, start: Vec3) -> bool {
    !motor.probes.contacts(start, 1.5 * motor.skin()).is_empty()
}

fn known_velocity(probes: &Probes, hit: &Hit) -> Vec3 {
    probes.frame(hit.surface.frame).map_or(Vec3::ZERO, |frame| frame.velocity_at(hit.point))
}

fn make_room(motor: &mut Motor, probes: &Probes, mut coming: Hits) {
    coming.retain(|hit| hit.surface.mobility != Mobility::Loose);
    if coming.iter().all(|hit| hit.distance >= motor.skin() * 0.99) {
        return;
    }
    let before = motor.feet;
    motor.probes.slide(&mut motor.feet, probes.push_out(&coming));
    let moved = motor.feet - before;
    let crushing = -CRUSH_SHARE * probes.body().radius;
    if coming.iter().any(|hit| hit.distance + moved.dot(hit.normal) < crushing) {
        motor.crush();
    }
}
