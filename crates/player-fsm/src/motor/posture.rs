//! Crouching: a shorter capsule, kept for as long as there is no room to stand.

use ledge_core::{ClimbPath, Ledge, Probes, Refusal};

use super::context::Motor;
use super::support::Support;
use crate::event::Event;
use crate::state::State;

#[inline]
pub(crate) fn update(motor: &mut Motor) {
    let wanted = motor.settings.crouch.enabled
        && match motor.support {
            Support::Water => needs_to_tuck(motor),
            _ => motor.input.crouch && motor.support.is_ground(),
        };
    // A climb or a lowering keeps the shape that its way was checked for.
    let is_crawling = || matches!(motor.state, State::Climb | State::Lower);
    if wanted != motor.memory.crouched && (wanted || (!is_crawling() && has_room_to_stand(motor))) {
        set(motor, wanted);
    }
}

/// Whether a diver is at a gap that only a crouch fits. One at the surface climbs what it meets instead.
#[cold]
fn needs_to_tuck(motor: &Motor) -> bool {
    let way = motor.input.movement.normalize_or_zero();
    let room = |crouched: bool| {
        let probes = motor.probes.shaped(&motor.tuning.posture(crouched).body);
        let wanted = 2.0 * probes.body().radius;
        probes.sweep(motor.feet, way, wanted).map_or(wanted, |hit| hit.distance)
    };
    let is_diving = motor.medium.depth >= motor.tuning.body().crown || motor.input.ascent() < 0.0;
    is_diving && room(true) > room(false) + motor.probes.body().radius
}

/// Crouches, or stands up where there is known to be room.
pub(crate) fn set(motor: &mut Motor, crouched: bool) {
    if std::mem::replace(&mut motor.memory.crouched, crouched) != crouched {
        motor.probes = motor.probes.shaped(&motor.tuning.posture(crouched).body);
        motor.emit(if crouched { Event::Crouched } else { Event::StoodUp });
    }
}

/// The way onto `ledge`, and whether only a crouch fits it.
pub(crate) fn way_up(motor: &Motor, ledge: &Ledge) -> Result<(ClimbPath, bool), Refusal> {
    let climb = |probes: Probes| probes.climb(motor.feet, &ledge.hold, &ledge.surface);
    climb(motor.probes).map(|route| (route, false)).or_else(|refusal| {
        let crouched = motor.probes.shaped(motor.tuning.crawling_body().ok_or(refusal)?);
        climb(crouched).map(|route| (route, true))
    })
}

pub(crate) fn has_room_to_stand(motor: &Motor) -> bool {
    let growth = motor.tuning.body().crown - motor.probes.body().crown;
    motor.probes.clearance(motor.feet, motor.feet + motor.up * growth).is_ok()
}

/// The probes for a move that the body makes upright, if it has room to stand up for it.
pub(crate) fn upright<'a>(motor: &Motor<'a>) -> Option<Probes<'a>> {
    has_room_to_stand(motor).then(|| motor.probes.shaped(motor.tuning.body()))
}
