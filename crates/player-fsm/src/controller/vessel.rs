//! Keeping track of the vehicle that a character is aboard while it does not touch it, as in a jump or a swim. A saved
//! game and a cutscene go by that. The moves do not.

use glam::Vec3;
use ledge_core::{BodyKind, Carry, PlatformTracker, Probes};

use crate::motor::Memory;

/// A vehicle counts for up to this many of the character's heights below it.
const HIGHEST: f32 = 4.0;

/// Brings the `vessel` up to date after a step that began at `feet`. The step before that took `last_dt` seconds.
#[inline]
pub(super) fn follow(
    vessel: &mut Option<PlatformTracker>,
    memory: &Memory,
    probes: &Probes,
    feet: Vec3,
    last_dt: f32,
) {
    match &memory.parent {
        Some(it) if memory.is_carried && !(memory.carrier_is_fixed && it.is_still()) => {
            *vessel = Some(*it)
        }
        None if vessel.is_some() || memory.drifts_aboard => {
            *vessel = below(*vessel, probes, feet, last_dt)
        }
        _ => *vessel = None,
    }
}

#[cold]
fn below(
    last: Option<PlatformTracker>,
    probes: &Probes,
    feet: Vec3,
    dt: f32,
) -> Option<PlatformTracker> {
    let ground = probes.ground(feet, HIGHEST * probes.body().crown).walkable()?.surface;
    let state = probes.collider_state(ground.collider).filter(|it| it.carry != Carry::Never)?;
    match last.filter(|it| it.body() == ground.body) {
        Some(mut it) if it.collider() == ground.collider => {
            it.observe(state.pose, dt).then_some(it)
        }
        Some(it) => {
            Some(PlatformTracker::new(&ground, &state, it.velocity_at(state.pose.position)))
        }
        // Scenery stays where it is, and a loose body that it only passes over may go anywhere.
        None => (ground.body_kind == BodyKind::Kinematic)
            .then(|| PlatformTracker::new(&ground, &state, Vec3::ZERO)),
    }
}
