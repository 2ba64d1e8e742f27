//! Vaulting onto or over what is too high for a step and too low for a hang.

use glam::Vec3;
use ledge_core::{Footing, Route};

use super::contract::{Entry, Move};
use crate::event::Event;
use crate::motor::{Motor, Outcome, Support, Timer, ground, path, posture, wall};
use crate::state::State;

/// The input must point within 45 degrees of straight at the obstacle.
const HEAD_ON_COSINE: f32 = 0.707;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vault {
    pub route: Route,
    pub progress: f32,
}

#[inline]
pub(crate) fn start(motor: &mut Motor) -> Option<Entry<Vault>> {
    let settings = &motor.settings.vault;
    if !settings.enabled || motor.has_full_hands() {
        return None;
    }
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
    if !motor.is_allowed(|rules, now| rules.allows_vault(&vault, now)) {
        return None;
    }

    let route = vault.route.transformed(&motor.attach(&vault.lip.surface).inverse());
    let entry = Entry::new(Vault { route, progress: 0.0 }).firing(Event::Vaulting);
    Some(entry.stopping(&[Timer::JumpBuffer, Timer::WallContact, Timer::Coyote]))
}

impl Move for Vault {
    fn state(&self) -> State {
        State::Vault
    }

    fn support(&self) -> Support {
        Support::Ledge(None)
    }

    fn step(&mut self, motor: &mut Motor) -> Outcome {
        self.progress = path::advanced(self.progress, motor.dt, motor.settings.vault.seconds);
        let forward = motor.parent_pose().rotation * (self.route.end - self.route.bend);
        let forward = motor.probes.level(forward).normalize_or(motor.memory.heading);
        path::face_wall(motor, -forward, 1.0);
        if path::follow(motor, self.route.along_legs(self.progress)) && self.progress < 1.0 {
            return Outcome::Continued;
        }
        let pace = motor.input.movement.dot(forward).max(0.0) * motor.settings.walk.speed;
        ground::step_off_path(motor, forward * pace)
    }

    fn progress(&self) -> f32 {
        self.progress
    }

    fn route(&self) -> Option<Route> {
        Some(self.route)
    }
}
