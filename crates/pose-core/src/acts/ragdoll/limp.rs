//! The move of a character that has gone limp: it takes no input, and its capsule falls and slides to rest.

use glam::Vec3;
use player_fsm::{Motor, Move, MovePose, Outcome, Situation, Start};

/// How fast the ground slows it, in metres per second squared.
const BRAKING: f32 = 8.0;
/// How long it takes to get up, and the share of that in which the capsule goes to where it will stand.
const RISE_SECONDS: f32 = 1.4;
const SHIFT_SHARE: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limp {
    Down,
    /// It gets up once it is on the ground, this far from where its capsule is and with this heading.
    GettingUp {
        offset: Vec3,
        heading: Vec3,
    },
}

impl Limp {
    pub(crate) const NAME: &str = "limp";
}

impl Move for Limp {
    /// How long it has been getting up.
    type Memory = Option<f32>;

    fn check(&self, _: &Situation) -> Option<Start<Option<f32>>> {
        (*self == Self::Down).then(|| Start::new(None))
    }

    fn step(&self, risen: &mut Option<f32>, motor: &mut Motor) -> Outcome {
        let now = motor.now();
        let (velocity, dt, is_grounded) =
            (now.probes.horizontal(now.velocity), now.dt, now.is_grounded);
        let slowed = velocity.move_towards(Vec3::ZERO, BRAKING * dt * f32::from(is_grounded));
        let velocity = match *self {
            Self::GettingUp { offset, heading }
                if is_grounded && (risen.is_some() || velocity == Vec3::ZERO) =>
            {
                let progress = *risen.insert(risen.unwrap_or(0.0) + dt) / RISE_SECONDS;
                if progress > 1.0 {
                    return Outcome::Finished;
                }
                motor.face(heading);
                offset / (SHIFT_SHARE * RISE_SECONDS) * f32::from(progress <= SHIFT_SHARE)
            }
            _ => {
                *risen = None;
                slowed
            }
        };
        motor.crouch(risen.is_none_or(|seconds| seconds < RISE_SECONDS / 2.0));
        motor.walk(velocity);
        Outcome::Continued
    }

    fn pose(&self, risen: &Option<f32>, _: &Situation) -> MovePose {
        MovePose {
            ragdoll: true,
            progress: risen.map(|seconds| seconds / RISE_SECONDS),
            ..MovePose::default()
        }
    }
}
