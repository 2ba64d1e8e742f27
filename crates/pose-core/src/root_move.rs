//! A move in which the body travels as a clip's root does.

use std::sync::Arc;

use glam::Vec3;
use player_fsm::{CustomState, Motor, Move, MovePose, MoveSet, Outcome, Situation, Start};

/// Root motion, as for a roll or a lunge. Add it to a character's moves with `is_wanted` set to play it, and add it
/// again without that after one tick.
#[derive(Clone, Debug)]
pub struct RootMove {
    /// The name of the clip to show.
    pub clip: Arc<str>,
    /// The root at even times from the clip's start to its end, in metres, with +Z ahead and +Y up.
    pub places: Arc<[Vec3]>,
    /// The length of the clip.
    pub seconds: f32,
    /// Its [number](Move::number).
    pub number: Option<CustomState>,
    /// Only horizontal motion counts, and the body follows the ground. It then begins only there.
    pub keeps_to_ground: bool,
    /// It begins as soon as it can.
    pub is_wanted: bool,
}

impl RootMove {
    fn place(&self, seconds: f32) -> Vec3 {
        let piece = (seconds / self.seconds.max(f32::EPSILON)).clamp(0.0, 1.0)
            * self.places.len().saturating_sub(1) as f32;
        let at = |piece: f32| self.places.get(piece as usize).copied().unwrap_or_default();
        at(piece).lerp(at(piece.ceil()), piece.fract())
    }
}

impl Move for RootMove {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        (self.is_wanted && (now.is_grounded || !self.keeps_to_ground)).then(|| Start::new(()))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        let (clock, dt) = (motor.seconds(), motor.now().dt);
        if clock + dt / 2.0 <= self.seconds {
            // The clip plays to its end, whatever the body meets.
            let velocity = motor.root_motion(self.place(clock + dt) - self.place(clock), 0.0);
            _ = if self.keeps_to_ground { motor.walk(velocity) } else { motor.fly(velocity) };
            return Outcome::Continued;
        }
        Outcome::Finished
    }

    /// Another move of the game's own, such as a dodge, cuts it short.
    fn yields_to(&self, name: &str) -> bool {
        *name != *self.clip && !MoveSet::BUILT_IN.contains(&name)
    }

    fn pose(&self, _: &(), now: &Situation) -> MovePose {
        MovePose { progress: Some((now.seconds() + now.dt) / self.seconds), ..MovePose::default() }
    }

    fn clip(&self) -> Option<&str> {
        Some(&self.clip)
    }

    fn number(&self) -> Option<CustomState> {
        self.number
    }
}
