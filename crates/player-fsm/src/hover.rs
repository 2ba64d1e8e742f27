//! The lift alone, for a game with movement code of its own.

use float_core::LiftStep;
use glam::Vec3;
use ledge_core::{Footing, Ground, PlatformTracker, Probes};

use crate::settings::Tuning;

/// An upward speed this far above the lift's own, in metres per second, is a jump.
const JUMP_SPEED: f32 = 1.0;

/// Floats a dynamic body over steps and slopes. On the ground it owns the vertical velocity, and nothing else.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hover {
    support: Option<Support>,
}

#[derive(Clone, Copy, Debug)]
struct Support {
    ground: Ground,
    tracker: PlatformTracker,
    lift: LiftStep,
    /// The upward speed given to the body, and for how long.
    commanded: (f32, f32),
}

impl Hover {
    /// The velocity to give a body at `feet` that moves at `velocity`, for a step of `dt` seconds without gravity. It is `None`
    /// in the air, and once the game has added upward velocity for a jump. Gravity should then act.
    pub fn step(
        &mut self,
        probes: &Probes,
        tuning: &Tuning,
        feet: Vec3,
        velocity: Vec3,
        dt: f32,
    ) -> Option<Vec3> {
        self.support = self
            .find_support(probes, tuning, feet, velocity, dt)
            .filter(|it| it.commanded.0.is_finite());
        Some(velocity + probes.up() * (self.support?.commanded.0 - velocity.dot(probes.up())))
    }

    /// The ground that holds the body up.
    pub fn ground(&self) -> Option<Ground> {
        self.support.map(|support| support.ground)
    }

    fn find_support(
        &self,
        probes: &Probes,
        tuning: &Tuning,
        feet: Vec3,
        velocity: Vec3,
        dt: f32,
    ) -> Option<Support> {
        let before = self.support;
        let rising = velocity.dot(probes.up());
        let reach = match before {
            Some(before) if rising > before.commanded.0.max(0.0) + JUMP_SPEED => return None,
            Some(before) => {
                (probes.body().step_height + before.ground.gap.max(0.0)).min(tuning.ground_range())
            }
            None => (-rising * dt).max(0.0) + probes.body().margin(),
        };
        let Footing::Walkable(ground) = probes.ground(feet, reach) else { return None };
        let state = probes.collider_state(ground.surface.collider)?;
        let followed = before
            .filter(|before| before.tracker.collider() == ground.surface.collider)
            .and_then(|mut before| {
                before.tracker.observe(state.pose, before.commanded.1).then_some(before.tracker)
            });
        let tracker =
            followed.unwrap_or_else(|| PlatformTracker::new(&ground.surface, &state, Vec3::ZERO));
        let carried = tracker.velocity_at(feet);
        if before.is_none() && (velocity - carried).dot(ground.normal) > JUMP_SPEED {
            return None;
        }
        // Rising with the ground and along its slope leaves the law only steps to close.
        let slope = -probes.horizontal(velocity - carried).dot(ground.normal)
            / ground.normal.dot(probes.up());
        let lift =
            tuning.lift().step(-ground.gap, before.map_or(0.0, |before| before.lift.speed), dt);
        let rise = if before.is_none() { lift.rise.min(-ground.gap) } else { lift.rise };
        Some(Support {
            ground,
            tracker,
            lift,
            commanded: (carried.dot(probes.up()) + slope + rise / dt, dt),
        })
    }
}
