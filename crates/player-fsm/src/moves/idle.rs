//! Coming to stand: the one way onto the ground.

use std::f32::consts::TAU;

use float_core::Lift;
use glam::Vec3;
use ledge_core::{Footing, Ground};

use super::Mode;
use super::walk::{Gait, Standing};
use crate::Event;
use crate::character::Spent;
use crate::tick::Tick;

/// Lands from the air on `ground`.
pub(super) fn land(tick: &mut Tick, mut ground: Ground) -> Mode {
    ground.gap += tick.rise(-ground.gap.max(0.0));
    let in_world = tick.me.velocity + tick.me.drift;
    tick.attach(&ground.surface);
    let relative = in_world - tick.carried_velocity() - tick.frame.belt;
    let speed = (-relative.dot(tick.up)).max(0.0);
    tick.me.velocity = tick.probes.level(relative);
    tick.emit(Event::Landed { speed });
    // A spring takes up as much of the fall as it can without using up the gap under the capsule.
    let absorbed = match tick.tuning.lift {
        Lift::Spring { frequency, .. } => speed.min(tick.probes.body().underside * TAU * frequency),
        _ => 0.0,
    };
    stand(tick, ground, -absorbed)
}

/// Stands at the end of a climb or a vault, or falls if the ground has gone.
pub(super) fn step_off_path(tick: &mut Tick, velocity: Vec3) -> Mode {
    tick.me.velocity = velocity;
    match tick.probes.ground(tick.feet, tick.probes.body().step_height) {
        Footing::Walkable(ground) => {
            tick.attach(&ground.surface);
            stand(tick, ground, 0.0)
        }
        Footing::Steep(_) | Footing::Air => {
            tick.leave_parent();
            Mode::Fall
        }
    }
}

fn stand(tick: &mut Tick, ground: Ground, lift_speed: f32) -> Mode {
    tick.me.spent = Spent::default();
    tick.me.drop_before_grab = 0.0;
    tick.command.ground = Some(ground);
    let gait = if tick.me.velocity == Vec3::ZERO { Gait::Idle } else { Gait::Walk };
    Mode::Ground(Standing { gap: ground.gap, normal: ground.normal, lift_speed, gait })
}
