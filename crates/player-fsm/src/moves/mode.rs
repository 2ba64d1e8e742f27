//! The current move, with what it remembers. Holds and routes are in the parent's frame.

use ledge_core::Hold;
use serde::{Deserialize, Serialize};

use super::corner::Corner;
use super::dash::Dash;
use super::path::Path;
use super::slide::Slope;
use super::vault::Vaulting;
use super::walk::{Gait, Standing};
use crate::{CustomState, State};

/// The names here are the snapshot format. Append variants; rename none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mode {
    Ground(Standing),
    Jump { can_cut: bool },
    Fall,
    Slide(Slope),
    WallSlide,
    Spin { seconds_left: f32 },
    Dash(Dash),
    Hang(Hold),
    Corner(Corner),
    Climb(Path),
    Lower(Path),
    Hop(Path),
    Vault(Vaulting),
    Custom(CustomState),
}

impl Mode {
    pub(crate) fn state(&self, crouched: bool) -> State {
        match self {
            Self::Ground(_) if crouched => State::Crouch,
            Self::Ground(standing) => match standing.gait {
                Gait::Idle => State::Idle,
                Gait::Walk => State::Walk,
                Gait::Run => State::Run,
            },
            Self::Jump { .. } => State::Jump,
            Self::Fall => State::Fall,
            Self::Slide(_) => State::Slide,
            Self::WallSlide => State::WallSlide,
            Self::Spin { .. } => State::Spin,
            Self::Dash(_) => State::Dash,
            Self::Hang(_) | Self::Corner(_) => State::Hang,
            Self::Climb(_) => State::Climb,
            Self::Lower(_) => State::Lower,
            Self::Hop(_) => State::Hop,
            Self::Vault(_) => State::Vault,
            Self::Custom(state) => State::Custom(*state),
        }
    }

    #[inline]
    pub(crate) fn standing(&self) -> Option<&Standing> {
        match self {
            Self::Ground(standing) => Some(standing),
            Self::Dash(dash) => dash.standing.as_ref(),
            _ => None,
        }
    }

    /// Whether its place is fixed by a ledge, rather than by its velocity.
    #[inline]
    pub(crate) fn is_on_ledge(&self) -> bool {
        matches!(
            self,
            Self::Hang(_)
                | Self::Corner(_)
                | Self::Climb(_)
                | Self::Lower(_)
                | Self::Hop(_)
                | Self::Vault(_)
        )
    }

    /// The hold that the hands are on.
    pub(crate) fn hold(&self) -> Option<Hold> {
        match self {
            Self::Hang(hold) => Some(*hold),
            Self::Corner(corner) => Some(corner.turn.hold_at(corner.progress)),
            Self::Climb(path) if path.progress < 0.5 => Some(path.hold),
            Self::Lower(path) if path.progress > 0.5 => Some(path.hold),
            _ => None,
        }
    }

    pub(crate) fn progress(&self) -> f32 {
        match self {
            Self::Climb(path) | Self::Lower(path) | Self::Hop(path) => path.progress,
            Self::Vault(vault) => vault.progress,
            _ => 0.0,
        }
    }
}
