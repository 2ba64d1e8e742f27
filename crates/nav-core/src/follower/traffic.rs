//! Getting out of the way of another character, which no map shows.

use glam::Vec3;

use crate::input_plan::InputPlan;
use crate::link_kind::LinkKind;
use crate::rehearsal::{Ending, Stage};

/// It waits for up to this many seconds for each failure, and for this many at most.
const PAUSE_SECONDS: [f32; 2] = [0.4, 4.0];
/// The least and the most cells that it steps back.
const RETREAT_CELLS: [f32; 2] = [1.5, 5.0];

/// A follower at `feet` that could not go on with `plan`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jam {
    pub input_plan: InputPlan,
    pub feet: Vec3,
}

impl Jam {
    /// Whether the way on is clear in a world without characters.
    pub(crate) fn is_of_characters(&self, stage: &mut Stage) -> bool {
        let ahead = self.feet.move_towards(self.input_plan.aim, 2.0 * stage.agent.cell());
        self.input_plan.link_kind.is_stride()
            && stage.stride(self.input_plan.link_kind, self.feet, ahead).1.ending == Ending::Done
    }

    /// The end of a safe walk back and to its right.
    pub(crate) fn retreat(&self, stage: &mut Stage) -> Option<Vec3> {
        let (agent, back) = (stage.agent, -self.input_plan.way);
        let far = agent.cell()
            * (RETREAT_CELLS[0] + (RETREAT_CELLS[1] - RETREAT_CELLS[0]) * self.chance());
        let right = agent.up.cross(back);
        [back + right, back, right, back - right].into_iter().find_map(|way| {
            let (_, outcome) =
                stage.stride(LinkKind::Walk, self.feet, self.feet + way.normalize() * far);
            (outcome.ending == Ending::Done).then_some(outcome.actor.feet)
        })
    }

    pub(crate) fn pause(&self, failures: usize) -> f32 {
        self.chance() * (PAUSE_SECONDS[0] * failures.saturating_sub(1) as f32).min(PAUSE_SECONDS[1])
    }

    /// From 0 to 1. Two that meet must not act alike, so it comes from where each is.
    fn chance(&self) -> f32 {
        (self.feet.element_sum() * 37.0).rem_euclid(1.0)
    }
}
