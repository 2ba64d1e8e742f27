//! Turning where the character has got to into a command.

use glam::Vec3;
use ledge_core::{Hold, Pose, Touch};

use super::Tick;
use crate::character::Memory;
use crate::moves::Mode;
use crate::{Anchor, Command, Moment};

#[inline]
pub(super) fn fill(tick: &mut Tick, moment: &Moment) {
    let command = &mut *tick.command;
    command.feet = tick.feet;
    command.velocity =
        if command.relocate { Vec3::ZERO } else { (tick.feet - moment.feet) / moment.dt };
    command.heading = tick.me.heading;
    command.up = tick.up;
    command.capsule = tick.tuning.posture(tick.me.crouched).capsule;
    if tick.me.mode.standing().is_none() {
        command.ground = None;
    }
    let Some(parent) = tick.me.parent.as_ref().filter(|_| tick.me.is_carried) else { return };
    command.anchor =
        Some(Anchor { frame: parent.carrier.frame(), point: tick.feet, pose: parent.assumed });
    if tick.me.mode.is_on_ledge() {
        let (now, next) = (*parent.carrier.pose(), parent.assumed);
        fill_ledge(tick, &now, &next);
    }
}

/// Limbs are probed with the parent where it is `now`, and reported with it where it is `next`.
fn fill_ledge(tick: &mut Tick, now: &Pose, next: &Pose) {
    let (command, reach) = (&mut *tick.command, &tick.tuning.reach);
    command.progress = tick.me.mode.progress();
    if let Mode::Climb(climb) = &tick.me.mode {
        command.climb_start = Some(next.to_world(climb.route.start + climb.lead_in));
    }
    let hold: Option<Hold> = match &tick.me.mode {
        Mode::Corner(corner) => {
            Some(tick.probes.hold_in_turn(&corner.turn.transformed(now), corner.progress, reach))
        }
        other => other.hold().map(|hold| hold.transformed(now)),
    };
    let Some(hold) = hold else { return };
    let turn = now.turn_to(next);
    let carried = |touch: Touch| Touch {
        point: now.carry_to(next, touch.point),
        normal: turn * touch.normal,
    };
    let carried = |pair: [Touch; 2]| if now == next { pair } else { pair.map(carried) };
    command.hands = Some(carried(hold.hands));
    command.anchor =
        command.anchor.map(|anchor| Anchor { point: now.carry_to(next, hold.lip), ..anchor });
    if matches!(tick.me.mode, Mode::Hang(_) | Mode::Corner(_)) {
        command.braced_feet = tick.probes.braced_feet(&hold, reach).map(carried);
    }
}

/// The last guard: absurd positions or a damaged snapshot can overflow any arithmetic.
#[inline]
pub(super) fn is_finite(command: &Command, me: &Memory) -> bool {
    let pair = |touches: &Option<[Touch; 2]>| {
        touches.as_ref().map_or(Vec3::ZERO, |[a, b]| a.point + a.normal + b.point + b.normal)
    };
    let anchor = command.anchor.as_ref().map_or(Vec3::ZERO, |Anchor { point, pose, .. }| {
        point + pose.position + pose.rotation.xyz() * pose.rotation.w
    });
    let places = anchor
        + command.climb_start.unwrap_or_default()
        + pair(&command.hands)
        + pair(&command.braced_feet);
    let motion = command.feet + command.velocity + me.velocity + me.drift;
    (motion + command.heading + command.up + places).element_sum().is_finite()
}
