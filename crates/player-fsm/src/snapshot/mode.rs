//! A move, as it is stored.

use glam::Vec3;
use ledge_core::{ClimbPath, Hold, Touch, Turn};
use serde::{Deserialize, Serialize};

use crate::game::Running;
use crate::machine::Mode;
use crate::motor::Packed;
use crate::motor::{self, path};
use crate::moves::*;
use crate::state::CustomState;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Mode")]
pub(crate) enum Stored {
    Ground(Standing),
    Jump {
        can_cut: bool,
        #[serde(default = "full_pace")]
        pace: f32,
    },
    Fall,
    Slide(Slope),
    WallSlide,
    Spin {
        seconds_left: f32,
    },
    Dash(Dash),
    Hang(Hold),
    Corner(Corner),
    Climb(Path),
    Lower(Path),
    Hop(Path),
    Vault(Vaulting),
    Custom(CustomState),
    Mantle(Path),
    CustomOnGround(CustomState, Standing),
    Swim,
    Ladder {
        touch: Touch,
        is_wall: bool,
    },
    Pole(Touch),
    Rail {
        place: f32,
        speed: f32,
        touch: Touch,
        offset: Vec3,
        by_hands: bool,
    },
    Glide,
    Stomp {
        wind_up_left: f32,
    },
    /// A move of the game's own, which has a name. `Custom` and `CustomOnGround` know theirs by number alone.
    Move {
        id: u32,
        state: CustomState,
        memory: Packed,
        seconds: f32,
        standing: Option<Standing>,
        holds_on: bool,
        crouches: bool,
    },
}

fn full_pace() -> f32 {
    1.0
}

impl From<Mode> for Stored {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::Walk(standing) => Self::Ground(standing.into()),
            Mode::Jump(jump::JumpMemory { can_cut, pace }) => Self::Jump { can_cut, pace },
            Mode::Fall(fall::Nothing) => Self::Fall,
            Mode::Slide(downhill) => Self::Slide(Slope { downhill }),
            Mode::WallSlide(()) => Self::WallSlide,
            Mode::Spin(seconds_left) => Self::Spin { seconds_left },
            Mode::Dash(dash::DashMemory { seconds_left, standing }) => {
                Self::Dash(Dash { seconds_left, standing: standing.map(Into::into) })
            }
            Mode::Hang(hold) => Self::Hang(hold),
            Mode::Corner(corner::CornerMemory { turn, progress }) => {
                Self::Corner(Corner { turn, progress })
            }
            Mode::Climb(path) => Self::Climb(path.into()),
            Mode::Mantle(path) => Self::Mantle(path.into()),
            Mode::Lower(path) => Self::Lower(path.into()),
            Mode::Hop(path) => Self::Hop(path.into()),
            Mode::Vault(vault::VaultMemory { route, progress }) => {
                Self::Vault(Vaulting { route, progress })
            }
            Mode::Custom(Running { id: None, state, standing, .. }) => {
                standing.map_or(Self::Custom(state), |it| Self::CustomOnGround(state, it.into()))
            }
            Mode::Custom(Running {
                id: Some(id),
                state,
                memory,
                seconds,
                standing,
                holds_on,
                crouches,
            }) => Self::Move {
                id,
                state,
                memory,
                seconds,
                standing: standing.map(Into::into),
                holds_on,
                crouches,
            },
            Mode::Swim(()) => Self::Swim,
            Mode::Ladder(ladder::LadderMemory { touch, is_wall }) => {
                Self::Ladder { touch, is_wall }
            }
            Mode::Pole(touch) => Self::Pole(touch),
            Mode::Rail(rail::RailMemory { place, speed, touch, offset, by_hands }) => {
                Self::Rail { place, speed, touch, offset, by_hands }
            }
            Mode::Glide(()) => Self::Glide,
            Mode::Stomp(wind_up_left) => Self::Stomp { wind_up_left },
        }
    }
}

impl From<Stored> for Mode {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Ground(standing) => Self::Walk(standing.into()),
            Stored::Jump { can_cut, pace } => Self::Jump(jump::JumpMemory { can_cut, pace }),
            Stored::Fall => Self::Fall(fall::Nothing),
            Stored::Slide(Slope { downhill }) => Self::Slide(downhill),
            Stored::WallSlide => Self::WallSlide(()),
            Stored::Spin { seconds_left } => Self::Spin(seconds_left),
            Stored::Dash(Dash { seconds_left, standing }) => {
                Self::Dash(dash::DashMemory { seconds_left, standing: standing.map(Into::into) })
            }
            Stored::Hang(hold) => Self::Hang(hold),
            Stored::Corner(Corner { turn, progress }) => {
                Self::Corner(corner::CornerMemory { turn, progress })
            }
            Stored::Climb(path) => Self::Climb(path.into()),
            Stored::Mantle(path) => Self::Mantle(path.into()),
            Stored::Lower(path) => Self::Lower(path.into()),
            Stored::Hop(path) => Self::Hop(path.into()),
            Stored::Vault(Vaulting { route, progress }) => {
                Self::Vault(vault::VaultMemory { route, progress })
            }
            Stored::Custom(state) => Self::Custom(Running::new(None, state)),
            Stored::CustomOnGround(state, standing) => Self::Custom(Running {
                standing: Some(standing.into()),
                ..Running::new(None, state)
            }),
            Stored::Move { id, state, memory, seconds, standing, holds_on, crouches } => {
                Self::Custom(Running {
                    id: Some(id),
                    state,
                    memory,
                    seconds,
                    standing: standing.map(Into::into),
                    holds_on,
                    crouches,
                })
            }
            Stored::Swim => Self::Swim(()),
            Stored::Ladder { touch, is_wall } => {
                Self::Ladder(ladder::LadderMemory { touch, is_wall })
            }
            Stored::Pole(touch) => Self::Pole(touch),
            Stored::Rail { place, speed, touch, offset, by_hands } => {
                Self::Rail(rail::RailMemory { place, speed, touch, offset, by_hands })
            }
            Stored::Glide => Self::Glide(()),
            Stored::Stomp { wind_up_left } => Self::Stomp(wind_up_left),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slope {
    downhill: Vec3,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dash {
    seconds_left: f32,
    standing: Option<Standing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Corner {
    turn: Turn,
    progress: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Vaulting {
    route: ClimbPath,
    progress: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    gap: f32,
    normal: Vec3,
    lift_speed: f32,
    gait: Gait,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Gait {
    Idle,
    Walk,
    Run,
}

impl From<motor::Standing> for Standing {
    fn from(motor::Standing { gap, normal, lift_speed, gait }: motor::Standing) -> Self {
        let gait = match gait {
            motor::Gait::Idle => Gait::Idle,
            motor::Gait::Walk => Gait::Walk,
            motor::Gait::Run => Gait::Run,
        };
        Self { gap, normal, lift_speed, gait }
    }
}

impl From<Standing> for motor::Standing {
    fn from(Standing { gap, normal, lift_speed, gait }: Standing) -> Self {
        let gait = match gait {
            Gait::Idle => motor::Gait::Idle,
            Gait::Walk => motor::Gait::Walk,
            Gait::Run => motor::Gait::Run,
        };
        Self { gap, normal, lift_speed, gait }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Path {
    route: ClimbPath,
    hold: Hold,
    progress: f32,
    #[serde(default)]
    lead_in: Vec3,
    #[serde(default)]
    hurdle: Vec3,
}

impl From<path::Path> for Path {
    fn from(path::Path { route, hold, progress, lead_in, hurdle }: path::Path) -> Self {
        Self { route, hold, progress, lead_in, hurdle }
    }
}

impl From<Path> for path::Path {
    fn from(Path { route, hold, progress, lead_in, hurdle }: Path) -> Self {
        Self { route, hold, progress, lead_in, hurdle }
    }
}
