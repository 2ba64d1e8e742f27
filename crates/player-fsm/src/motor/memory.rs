//! What a character remembers between ticks, whatever its move.

use glam::Vec3;
use ledge_core::{ColliderId, PlatformTracker, Refusal};

use super::neighbour::{Neighbour, WATCHED};
use super::recall::Recall;
use super::timers::{Counts, Timers};
use crate::input::Buttons;
use crate::state::State;

/// The fastest that anything throws a character, in metres per second.
pub(crate) const FASTEST_LAUNCH: f32 = 1000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Memory {
    /// Its own, relative to the parent or the drift.
    pub velocity: Vec3,
    /// The velocity inherited from the last parent or a launch. Steering does not wear it down.
    pub drift: Vec3,
    /// The level part of that which no vehicle gave it, and which goes by its own time.
    pub own_drift: Vec3,
    pub heading: Vec3,
    pub up: Vec3,
    pub crouched: bool,
    pub crushed: bool,
    /// On the last step it was pushing at a lip that a press of climb would have mantled.
    pub can_mantle: bool,
    /// The collider that the character stands on or hangs from.
    pub parent: Option<PlatformTracker>,
    /// Whether the parent takes the character along. One that does not is still measured.
    pub is_carried: bool,
    /// `drift` came from a parent that moved.
    pub drifts_aboard: bool,
    /// The parent, or the last one, is fixed as far as physics knows. If it moves, so may any body.
    pub carrier_is_fixed: bool,
    pub neighbours: [Option<Neighbour>; WATCHED],
    pub last: Option<LastTick>,
    pub buttons: Buttons,
    pub timers: Timers,
    pub spent: Counts,
    /// The level normal of the wall last pushed against, while it counts as touched.
    pub wall: Vec3,
    /// How far to fall before a lip can be caught, so that one let go of is not caught again.
    pub drop_before_grab: f32,
    /// What the game has asked for since the last tick.
    pub launch: Option<Launch>,
    pub refusal: Option<Refusal>,
    /// Whether the wall last pushed against is a ladder, a climbable wall or a pole.
    pub wall_has_handholds: bool,
    /// The up of the volume that it is in, or else zero.
    pub local_up: Vec3,
    pub water_depth: f32,
    pub is_submerged: bool,
    pub load: Option<Load>,
    pub recall: Recall,
}

impl Memory {
    /// What game code sees of a move in `state`.
    #[inline]
    pub(crate) fn shown(&self, state: State) -> State {
        let is_walking = matches!(state, State::Idle | State::Walk | State::Run);
        if self.crouched && is_walking { State::Crouch } else { state }
    }
}

/// What the last command should have led to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LastTick {
    pub feet: Vec3,
    pub velocity: Vec3,
    pub dt: f32,
    /// The body was touching something, so a change in its velocity may be the solver's doing.
    pub touching: bool,
}

/// The loose body that it carries. It is packed to keep a character small.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(4))]
pub(crate) struct Load {
    pub collider: ColliderId,
    pub is_being_put_down: bool,
    /// A teleport has left it behind, and the next tick tells of that.
    pub is_lost: bool,
    /// How long ago it was picked up, for as long as that matters.
    pub seconds: f32,
}

/// A launch or a knockback. It is packed too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed)]
pub(crate) struct Launch {
    pub velocity: Vec3,
    pub is_knockback: bool,
}

impl Launch {
    pub(crate) fn new(velocity: Vec3, is_knockback: bool) -> Option<Self> {
        if !velocity.is_finite() {
            tracing::warn!(%velocity, "a launch or a knockback must be finite; this one is ignored");
            return None;
        }
        Some(Self { velocity: velocity.clamp_length_max(FASTEST_LAUNCH), is_knockback })
    }
}
