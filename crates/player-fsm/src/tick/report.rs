//! Turning where the character has got to into a command.

use glam::Vec3;
use ledge_core::{Pose, Touch};

use crate::command::{Anchor, Command};
use crate::input::Moment;
use crate::machine::Mode;
use crate::motor::{Memory, Motor};

use crate::state::State;

#[inline]
pub(super) fn fill(mode: &Mode, motor: &mut Motor, moment: &Moment) {
    motor.memory.refusal = motor.notes.refusal.get();
    let command = &mut *motor.tick.command;
    command.feet = motor.feet;
    command.velocity =
        if command.relocate { Vec3::ZERO } else { (motor.feet - moment.feet) / moment.dt };
    command.heading = motor.memory.heading;
    command.up = motor.up;
    command.capsule = motor.tuning.posture(motor.memory.crouched).capsule;
    if !motor.support.is_ground() {
        command.ground = None;
    }
    let parent = motor.memory.parent.as_ref().filter(|_| motor.memory.is_carried);
    if let Some(pose) = &mut command.pose {
        let rotation =
            parent.map(|it| it.pose().turn_to(&it.predict(moment.dt))).unwrap_or_default();
        pose.place(&Pose { position: motor.feet, rotation });
    }
    let Some(parent) = parent else {
        return;
    };
    let (now, next) = (*parent.pose(), parent.predict(moment.dt));
    command.anchor = Some(Anchor { collider: parent.collider(), point: motor.feet, pose: next });
    if motor.support.is_attached() {
        fill_ledge(mode, motor, &now, &next);
    }
}

/// Limbs are probed with the parent where it is `now`, and reported with it where it is `next`.
fn fill_ledge(mode: &Mode, motor: &mut Motor, now: &Pose, next: &Pose) {
    let hold = mode.shown_hold(motor);
    let (command, reach) = (&mut *motor.tick.command, &motor.tuning.reach);
    command.progress = mode.progress();
    command.climb_start = mode.climb_start().map(|start| next.to_world(start));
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
    if motor.state == State::Hang {
        command.braced_feet = motor.probes.braced_feet(&hold, reach).map(carried);
    }
}

/// The last guard: absurd positions or a damaged snapshot can overflow any arithmetic.
#[inline]
pub(super) fn is_finite(command: &Command, memory: &Memory) -> bool {
    let sum = |vectors: &[Vec3]| vectors.iter().sum::<Vec3>();
    let Command { feet, velocity, heading, up, .. } = *command;
    let mut all =
        sum(&[feet, velocity, heading, up, memory.velocity, memory.drift, memory.own_drift]);
    if let Some(Anchor { point, pose, .. }) = command.anchor {
        all += sum(&[point, pose.position, pose.rotation.xyz() * pose.rotation.w]);
    }
    if let Some(start) = command.climb_start {
        all += sum(&[start]);
    }
    let mut add_pair = |pair: &Option<[Touch; 2]>| {
        if let Some([a, b]) = pair {
            all += sum(&[a.point, a.normal, b.point, b.normal]);
        }
    };
    add_pair(&command.hands);
    add_pair(&command.braced_feet);
    if let Some(load) = &command.load {
        add_pair(&load.hands);
        all += sum(&[load.velocity, load.angular_velocity]);
    }
    all.element_sum().is_finite()
}
