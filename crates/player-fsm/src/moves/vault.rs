//! Vaulting onto or over what is too high for a step and too low for a hang.

use glam::Vec3;
use ledge_core::{ClimbPath, Footing};

use super::contract::{BuiltIn, Move};
use crate::event::Event;
use crate::motor::{
    Motor, Outcome, Request, Situation, Start, Support, Timer, ground, path, posture, wall,
};
use crate::state::State;

/// The input must point within 45 degrees of straight at the obstacle.
const HEAD_ON_COSINE: f32 = 0.707;

pub(crate) struct Vault;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct VaultMemory {
    pub route: ClimbPath,
    pub progress: f32,
}

fn find(motor: &Motor) -> Option<Start<VaultMemory>> {
    let settings = &motor.settings.vault;
    let bumped = wall::pushed(motor, HEAD_ON_COSINE).filter(|_| settings.automatic);
    let asked = motor.input.climb || (motor.wants_jump() && motor.input.movement != Vec3::ZERO);
    let facing = bumped.map(|normal| -normal).or(asked.then_some(motor.memory.heading))?;

    // In the air, the obstacle is still measured from the floor: a higher one is for hanging.
    let probes = posture::upright(motor)?;
    let highest = settings.max_height.min(probes.lowest_hang());
    let Footing::Walkable(floor) = probes.ground(motor.feet, highest) else { return None };
    let vault = probes.vault(motor.feet, facing, highest - floor.gap, &motor.tuning.reach);
    let vault =
        motor.accept(vault).filter(|vault| -vault.lip.normal.dot(facing) > HEAD_ON_COSINE)?;
    if !motor.allows(Request::Vault(&vault)) {
        return None;
    }

    let route = vault.route.transformed(&motor.space_of(&vault.lip.surface));
    let start = Start::new(VaultMemory { route, progress: 0.0 })
        .holding(&vault.lip.surface)
        .firing(Event::Vaulting);
    Some(start.stopping(&[Timer::JumpBuffer, Timer::WallContact, Timer::Coyote]))
}

impl Move for Vault {
    type Memory = VaultMemory;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<VaultMemory>> {
        (now.settings.vault.enabled && !now.has_full_hands()).then(|| find(now))?
    }

    fn step(&self, vault: &mut VaultMemory, motor: &mut Motor) -> Outcome {
        vault.progress = path::advanced(vault.progress, motor.dt, motor.settings.vault.seconds);
        let forward = motor.parent_pose().rotation * (vault.route.end - vault.route.bend);
        let forward = motor.probes.horizontal(forward).normalize_or(motor.memory.heading);
        path::face_wall(motor, -forward, 1.0);
        if path::follow(motor, vault.route.along_legs(vault.progress)) && vault.progress < 1.0 {
            return Outcome::Continued;
        }
        let pace = motor.input.movement.dot(forward).max(0.0) * motor.settings.walk.speed;
        ground::step_off_path(motor, forward * pace)
    }
}

impl BuiltIn for Vault {
    fn state(_: &VaultMemory) -> State {
        State::Vault
    }

    fn support(_: &VaultMemory) -> Support {
        Support::Ledge(None)
    }

    fn progress(vault: &VaultMemory) -> f32 {
        vault.progress
    }

    fn route(vault: &VaultMemory) -> Option<ClimbPath> {
        Some(vault.route)
    }
}
