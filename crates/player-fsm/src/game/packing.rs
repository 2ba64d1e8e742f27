//! Any move of the game's own, as one whose memory is bytes.

use ledge_core::Objection;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::event::{Event, ReleaseCause};
use crate::input::Input;
use crate::motor::{Motor, Outcome, Packed, Situation, Start};
use crate::move_pose::MovePose;
use crate::moves::{Move, Routing};
use crate::state::CustomState;

fn packed<M: Serialize>(start: Start<M>) -> Option<Start<Packed>> {
    Packed::new(&start.memory).map(|packed| start.remembering(packed))
}

/// A move whose memory is packed between its steps.
pub(super) struct Packing<M>(pub M);

impl<M: Move<Memory: Serialize + DeserializeOwned>> Move for Packing<M> {
    type Memory = Packed;

    fn check(&self, now: &Situation) -> Option<Start<Packed>> {
        packed(self.0.check(now)?)
    }

    fn is_remembered(&self) -> bool {
        self.0.is_remembered()
    }

    fn check_again(&self, last: &Packed, seconds: f32, now: &Situation) -> Option<Start<Packed>> {
        let Some(last) = last.unpack() else { return self.check(now) };
        packed(self.0.check_again(&last, seconds, now)?)
    }

    fn step(&self, packed: &mut Packed, motor: &mut Motor) -> Outcome {
        // A snapshot may have been taken before the move had this memory, or any.
        let memory = packed.unpack().or_else(|| Some(self.0.check(&motor.now())?.memory));
        let Some(mut memory) = memory else {
            tracing::warn!("a move's saved memory does not fit it, so the move ends");
            return Outcome::Finished;
        };
        let outcome = self.0.step(&mut memory, motor);
        let Some(changed) = Packed::new(&memory) else { return Outcome::Finished };
        *packed = changed;
        outcome
    }

    fn end_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        self.0.end_event(cause)
    }

    fn yields_to(&self, name: &str) -> bool {
        self.0.yields_to(name)
    }

    fn pose(&self, packed: &Packed, now: &Situation) -> MovePose {
        packed.unpack().map(|memory| self.0.pose(&memory, now)).unwrap_or_default()
    }

    fn clip(&self) -> Option<&str> {
        self.0.clip()
    }

    fn objections(&self) -> &[Objection] {
        self.0.objections()
    }

    fn buttons(&self, is_under_way: bool, buttons: &mut Input) {
        self.0.buttons(is_under_way, buttons);
    }

    fn routing(&self) -> Option<&dyn Routing> {
        self.0.routing()
    }

    fn number(&self) -> Option<CustomState> {
        self.0.number()
    }
}
