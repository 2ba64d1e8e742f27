//! Crouching: a shorter capsule, kept for as long as there is no room to stand.

use ledge_core::Probes;

use super::context::Motor;
use crate::event::Event;

#[inline]
pub(crate) fn update(motor: &mut Motor) {
    let wanted = motor.input.crouch && motor.settings.crouch.enabled && motor.support.is_ground();
    if wanted == motor.memory.crouched || (!wanted && !has_room_to_stand(motor)) {
        return;
    }
    motor.memory.crouched = wanted;
    motor.probes = Probes::new(motor.world, &motor.tuning.posture(wanted).body, motor.up);
    motor.emit(if wanted { Event::Crouched } else { Event::StoodUp });
}

pub(crate) fn has_room_to_stand(motor: &Motor) -> bool {
    let growth = motor.tuning.body().crown - motor.probes.body().crown;
    motor.probes.clearance(motor.feet, motor.feet + motor.up * growth).is_ok()
}

/// The probes for a move that the body makes upright, if it has room to stand up for it.
pub(crate) fn upright<'a>(motor: &Motor<'a>) -> Option<Probes<'a>> {
    has_room_to_stand(motor).then(|| Probes::new(motor.world, motor.tuning.body(), motor.up))
}
