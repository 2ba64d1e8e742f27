//! Lowering from a top into a hang.

use ledge_core::ClimbPath;

use super::contract::{BuiltIn, Move};
use crate::event::Event;
use crate::motor::path::Path;
use crate::motor::{Motor, Outcome, Situation, Start, Support, grip};
use crate::state::State;

pub(crate) struct Lower;

impl Move for Lower {
    type Memory = Path;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<Path>> {
        if !(now.pressed.release && now.settings.lower.enabled && grip::can_hang(now)) {
            return None;
        }
        let (ahead, left) = (now.heading, now.up.cross(now.heading));
        let start =
            [ahead, -ahead, left, -left].into_iter().find_map(|way| Path::down(now, way))?;
        Some(start.firing(Event::Lowering))
    }

    fn step(&self, path: &mut Path, motor: &mut Motor) -> Outcome {
        let seconds = path.stretched(motor.settings.lower.seconds, motor.probes.body().scale);
        path.advance_to_hold(motor, seconds, ClimbPath::along_legs)
    }
}

impl BuiltIn for Lower {
    fn state(_: &Path) -> State {
        State::Lower
    }

    fn support(path: &Path) -> Support {
        Support::Ledge((path.progress > 0.5).then_some(path.hold))
    }

    fn path(path: &Path) -> Option<&Path> {
        Some(path)
    }
}
