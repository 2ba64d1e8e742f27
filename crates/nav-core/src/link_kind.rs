//! What a character does to get from one place to the next.

use player_fsm::CustomState;

/// What a character does on one leg of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkKind {
    /// Walks or swims straight there.
    Walk,
    /// Goes there crouched.
    Crouch,
    /// Walks off an edge.
    Drop,
    /// Goes onto or over something low.
    Vault,
    /// Jumps, and pulls itself over a lip without a hang.
    Mantle,
    /// Goes up or down a ladder or a climbable wall.
    Ladder,
    /// Climbs a pole, and jumps off it.
    Pole,
    /// Rides a rail or a zip line to its end.
    Rail,
    /// Is thrown by a launch pad or a spring.
    Launch,
    /// Jumps, with whatever moves in the air it needs.
    Jump,
    /// The same at a run.
    RunningJump,
    /// Jumps, and glides.
    Glide,
    /// Kicks from wall to wall.
    WallJump,
    /// Lowers into a hang.
    Lower,
    /// Goes along a lip, round corners too.
    Shimmy,
    /// Climbs from a hang.
    Climb,
    /// Hops or jumps from a hang.
    Hop,
    /// Lets go of a lip.
    Release,
    /// Makes a move of the game's own. [`Agent::name_of`](crate::Agent::name_of) tells its name.
    Custom(CustomState),
}

impl LinkKind {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Crouch => "crouch",
            Self::Drop => "drop",
            Self::Vault => "vault",
            Self::Mantle => "mantle",
            Self::Ladder => "ladder",
            Self::Pole => "pole",
            Self::Rail => "rail",
            Self::Launch => "launch",
            Self::Jump => "jump",
            Self::RunningJump => "running jump",
            Self::Glide => "glide",
            Self::WallJump => "wall jump",
            Self::Lower => "lower",
            Self::Shimmy => "shimmy",
            Self::Climb => "climb",
            Self::Hop => "hop",
            Self::Release => "release",
            Self::Custom(_) => "custom",
        }
    }

    /// Whether it is made at a run.
    pub(crate) fn runs(self) -> bool {
        matches!(self, Self::RunningJump | Self::Glide | Self::Custom(_))
    }

    pub(crate) fn is_stride(self) -> bool {
        matches!(self, Self::Walk | Self::Crouch)
    }
}

impl std::fmt::Display for LinkKind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(self.name())
    }
}
