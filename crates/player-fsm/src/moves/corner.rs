//! Shimmying round a corner. Once begun, a turn finishes whatever the sideways input does.

use ledge_core::{Hold, Ledge, Refusal, Turn};
use serde::{Deserialize, Serialize};

use super::{Mode, hang};
use crate::tick::Tick;
use crate::{Event, ReleaseCause};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Corner {
    pub turn: Turn,
    pub progress: f32,
}

/// The corner that stopped a shimmy of `distance` from `hold`, if the ledge goes on round it.
pub(super) fn start(tick: &mut Tick, hold: &Hold, distance: f32) -> Option<Corner> {
    if !tick.settings.corners.enabled || distance == 0.0 {
        return None;
    }
    let found = tick.probes.corner(hold, distance, distance.abs(), &tick.tuning.reach);
    // What stopped the shimmy is the reason worth keeping, unless that was the corner itself.
    if let (Err(refusal), Some(Refusal::TurnTooSharp { .. })) = (found, tick.me.refusal) {
        tick.me.refusal = Some(refusal);
    }
    let (turn, surface) = found.ok()?;
    hang::permitted(tick, Ok(Ledge::new(turn.to, surface)))?;
    let pose = tick.attach(&surface);
    tick.me.refusal = None;
    tick.emit(Event::Cornering);
    Some(Corner { turn: turn.transformed(&pose.inverse()), progress: 0.0 })
}

pub(super) fn step(tick: &mut Tick, corner: Corner) -> Mode {
    let turn = corner.turn.transformed(&tick.parent_pose());
    if tick.accept(tick.probes.still_holds(&turn.to, &tick.tuning.reach)).is_none() {
        return hang::let_go(tick, ReleaseCause::Lost);
    }
    let travelling = turn.length() / tick.settings.hang.shimmy_speed.max(tick.skin());
    let turning = turn.angle() / tick.settings.corners.turn_speed.to_radians();
    let progress = corner.progress + tick.dt / travelling.max(turning);
    let next = if progress < 1.0 {
        Mode::Corner(Corner { progress, ..corner })
    } else {
        Mode::Hang(corner.turn.to)
    };
    hang::settle(tick, &turn.hold_at(progress), next)
}
