//! Turning where the character has got to into a command.

use glam::Vec3;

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

    let Some(parent) = tick.me.parent.as_ref().filter(|parent| parent.carries) else { return };
    let (now, next) = (parent.carrier.pose(), &parent.assumed);
    let mut point = tick.feet;
    if tick.me.mode.is_on_ledge() {
        command.progress = tick.me.mode.progress();
        if let Mode::Climb(climb) = &tick.me.mode {
            command.climb_start = Some(next.to_world(climb.route.start));
        }
        if let Some(hold) = tick.me.mode.hold() {
            command.hands = Some(hold.hands.map(|hand| hand.transformed(next)));
            point = next.to_world(hold.lip);
            if matches!(tick.me.mode, Mode::Hang(_) | Mode::Corner(_)) {
                let feet = tick.probes.braced_feet(&hold.transformed(now), &tick.tuning.reach);
                command.braced_feet = feet.map(|feet| {
                    feet.map(|foot| foot.transformed(&now.inverse()).transformed(next))
                });
            }
        }
    }
    command.anchor = Some(Anchor { frame: parent.carrier.frame(), point, pose: *next });
}

/// The last guard: absurd positions or a damaged snapshot can overflow any arithmetic.
#[inline]
pub(super) fn is_finite(command: &Command, me: &Memory) -> bool {
    let touches = command.hands.iter().chain(&command.braced_feet).flatten();
    let places = command.anchor.map_or(Vec3::ZERO, |anchor| anchor.pose.to_local(anchor.point))
        + command.climb_start.unwrap_or_default()
        + touches.map(|touch| touch.point + touch.normal).sum::<Vec3>();
    (command.feet
        + command.velocity
        + command.heading
        + command.up
        + me.velocity
        + me.drift
        + places)
        .is_finite()
}
