//! Sharing space with other characters.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use ledge_core::{BodyKind, Footing, Hit, Hits, Probes};

use crate::motor::Motor;

/// A place aside is sought on this many rings, a body's width apart, in this many directions.
const RINGS: u8 = 6;
const DIRECTIONS: u8 = 8;
/// Two bodies that are this near, in metres, were put on one spot.
const SAME_SPOT: f32 = 1e-4;
/// Multiples of this, which is 2^64 over the golden ratio, spread evenly.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
pub(super) fn is_character(hit: &Hit) -> bool {
    hit.surface.body_kind == BodyKind::Character
}

/// Each of two characters may close only half of the gap between them. This one came from `start`.
#[inline]
pub(super) fn give_way(motor: &mut Motor, start: Vec3, movers: &Hits) {
    if !movers.iter().any(is_character) {
        return;
    }
    let mut others = movers.clone();
    others.retain(|hit| is_character(hit) && Some(hit.surface.body) != motor.parent_body());
    for hit in others.iter_mut() {
        let closed = (start - motor.feet).dot(hit.normal).max(0.0);
        hit.distance -= ((hit.distance - motor.margin() + closed) / 2.0).min(closed).max(0.0);
    }
    if others.iter().any(|hit| hit.distance < motor.margin() * 0.99) {
        motor.probes.slide(&mut motor.feet, motor.probes.push_out(&others));
    }
}

/// The nearest free place on the level of a body that is inside other characters, with ground under
/// it if any has. Going up would leave it on their heads.
pub(super) fn place_aside(probes: &Probes, feet: Vec3) -> Option<Vec3> {
    // All of a crowd choose at once. Those on one very spot differ only in whom they see there: all but themselves.
    let mut seen = feet
        .to_array()
        .iter()
        .fold(0, |all: u64, it| all.rotate_left(21) ^ u64::from(it.to_bits()));
    probes.each_contact(feet, 0.0, |Hit { surface, .. }| {
        if probes
            .collider_state(surface.collider)
            .is_some_and(|it| it.pose.position.distance(feet) < SAME_SPOT)
        {
            seen = seen.wrapping_add(surface.body.0);
        }
    });
    let first = f32::from((seen.wrapping_mul(SCATTER) >> 48) as u16) / f32::from(u16::MAX);
    let (body, up) = (probes.body(), probes.up());
    let way = |step: u8| {
        let share = first + f32::from(step) / f32::from(DIRECTIONS);
        Quat::from_axis_angle(up, TAU * share) * up.any_orthonormal_vector()
    };
    let width = 2.0 * (body.radius + body.margin());
    let places = (1..=RINGS)
        .flat_map(|ring| (0..DIRECTIONS).map(move |step| (way(step), f32::from(ring) * width)))
        .filter(|&(way, far)| {
            probes.overlap(feet + way * far) == 0.0
                && probes.ignoring_characters().sweep(feet, way, far).is_none()
        })
        .map(|(way, far)| feet + way * far);
    let has_ground =
        |&place: &Vec3| matches!(probes.ground(place, body.crown), Footing::Walkable(_));
    places.clone().find(has_ground).or_else(|| places.clone().next())
}
