//! Vaulting onto or over what is too high for a step and too low for a hang.

use glam::Vec3;
use ledge_core::{Footing, Route};
use serde::{Deserialize, Serialize};

use super::{Mode, idle, jump, path, steer};
use crate::Event;
use crate::tick::Tick;

/// The input must point within 45 degrees of straight at the obstacle.
const HEAD_ON_COSINE: f32 = 0.707;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vaulting {
    route: Route,
    pub progress: f32,
}

#[inline]
pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    let settings = &tick.settings.vault;
    if !settings.enabled
        || tick.input.holding
        || tick.me.crouched
        || tick.me.timers.no_steering > 0.0
    {
        return None;
    }
    let bumped = steer::pushed_wall(tick, HEAD_ON_COSINE).filter(|_| settings.automatic);
    let asked = tick.input.climb || (jump::is_wanted(tick) && tick.input.movement != Vec3::ZERO);
    let facing = bumped.map(|wall| -wall).or(asked.then_some(tick.me.heading))?;

    // In the air, the obstacle is still measured from the floor: a higher one is for hanging.
    let highest = settings.max_height.min(tick.probes.lowest_hang());
    let Footing::Walkable(floor) = tick.probes.ground(tick.feet, highest) else { return None };
    let vault = tick.probes.vault(tick.feet, facing, highest - floor.gap, &tick.tuning.reach);
    let vault =
        tick.accept(vault).filter(|vault| -vault.lip.normal.dot(facing) > HEAD_ON_COSINE)?;
    if !tick.is_allowed(|rules, now| rules.allows_vault(&vault, now)) {
        return None;
    }

    let to_local = tick.attach(&vault.lip.surface).inverse();
    let me = &mut *tick.me;
    (me.timers.jump_buffer, me.timers.wall, me.timers.coyote, me.refusal) = (0.0, 0.0, 0.0, None);
    tick.emit(Event::Vaulting);
    Some(Mode::Vault(Vaulting { route: vault.route.transformed(&to_local), progress: 0.0 }))
}

pub(super) fn step(tick: &mut Tick, vault: Vaulting) -> Mode {
    let progress = path::advanced(vault.progress, tick.dt, tick.settings.vault.seconds);
    let forward = tick.parent_pose().rotation * (vault.route.end - vault.route.bend);
    let forward = tick.probes.level(forward).normalize_or(tick.me.heading);
    path::face_wall(tick, -forward, 1.0);
    if path::follow(tick, vault.route.along_legs(progress)) && progress < 1.0 {
        return Mode::Vault(Vaulting { progress, ..vault });
    }
    let pace = tick.input.movement.dot(forward).max(0.0) * tick.settings.walk.speed;
    idle::step_off_path(tick, forward * pace)
}
