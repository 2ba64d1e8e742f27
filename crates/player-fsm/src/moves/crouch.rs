//! Crouching: a shorter capsule, kept for as long as there is no room to stand.

use ledge_core::Probes;

use crate::Event;
use crate::tick::Tick;

#[inline]
pub(super) fn update(tick: &mut Tick) {
    let wanted =
        tick.input.crouch && tick.settings.crouch.enabled && tick.me.mode.standing().is_some();
    if wanted == tick.me.crouched || (!wanted && !has_room_to_stand(tick)) {
        return;
    }
    tick.me.crouched = wanted;
    tick.probes = Probes::new(tick.world, &tick.tuning.posture(wanted).body, tick.up);
    tick.emit(if wanted { Event::Crouched } else { Event::StoodUp });
}

pub(super) fn has_room_to_stand(tick: &Tick) -> bool {
    let growth = tick.tuning.body().crown - tick.probes.body().crown;
    tick.probes.clearance(tick.feet, tick.feet + tick.up * growth).is_ok()
}

#[inline]
pub(super) fn speed_factor(tick: &Tick) -> f32 {
    if tick.me.crouched { tick.settings.crouch.speed_factor } else { 1.0 }
}
