//! What a character is doing, as game code sees it.

use serde::{Deserialize, Serialize};

/// The number by which game code knows a [move](crate::Move) of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CustomState(pub u16);

impl CustomState {
    /// The number of the move that was added under this `name`, unless it has chosen one itself.
    pub const fn named(name: &str) -> Self {
        let hash = name_hash(name);
        Self((hash ^ hash >> 16) as u16)
    }
}

/// FNV-1a. Snapshots store it, so it never changes.
pub(crate) const fn name_hash(name: &str) -> u32 {
    let (mut hash, mut rest) = (0x811c_9dc5_u32, name.as_bytes());
    while let [byte, later @ ..] = rest {
        (hash, rest) = ((hash ^ *byte as u32).wrapping_mul(0x0100_0193), later);
    }
    hash
}

/// What a character is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum State {
    /// Standing still.
    Idle,
    /// Moving on the ground.
    Walk,
    /// Moving on the ground with run held.
    Run,
    /// Crouched on the ground, still or moving.
    Crouch,
    /// Slipping down something that cannot be stood on.
    Slide,
    /// Rising from a jump.
    Jump,
    /// In the air otherwise.
    #[default]
    Fall,
    /// Hanging from a lip, with shimmies and corners.
    Hang,
    /// Going from a hang to the top.
    Climb,
    /// Going from a top to a hang.
    Lower,
    /// Going from one ledge to another.
    Hop,
    /// Going onto or over an obstacle.
    Vault,
    /// Spinning in the air.
    Spin,
    /// Dashing.
    Dash,
    /// Sliding down a wall.
    WallSlide,
    /// In a move of the game's own.
    Custom(CustomState),
    /// Swimming, at the surface or under it.
    Swim,
    /// On a ladder or a climbable wall.
    Ladder,
    /// On a pole.
    Pole,
    /// Riding a rail on its feet.
    Rail,
    /// Riding a line by its hands.
    ZipLine,
    /// Gliding.
    Glide,
    /// Winding up for a ground pound, or plunging in one.
    Stomp,
}

impl State {
    /// The names of the states, in the order of [`State::index`]. Later versions only append.
    pub const NAMES: &[&str] = &[
        "idle",
        "walk",
        "run",
        "crouch",
        "slide",
        "jump",
        "fall",
        "hang",
        "climb",
        "lower",
        "hop",
        "vault",
        "spin",
        "dash",
        "wall_slide",
        "custom",
        "swim",
        "ladder",
        "pole",
        "rail",
        "zip_line",
        "glide",
        "stomp",
    ];

    /// The states that [`Rules::forbids`](crate::Rules::forbids) is asked about.
    pub const FORBIDDABLE: &[Self] = &[
        Self::Run,
        Self::Hang,
        Self::Dash,
        Self::WallSlide,
        Self::Swim,
        Self::Ladder,
        Self::Pole,
        Self::Rail,
        Self::ZipLine,
        Self::Glide,
    ];

    /// A number for the state that never changes, for animation. Custom states share one.
    pub fn index(self) -> usize {
        match self {
            Self::Idle => 0,
            Self::Walk => 1,
            Self::Run => 2,
            Self::Crouch => 3,
            Self::Slide => 4,
            Self::Jump => 5,
            Self::Fall => 6,
            Self::Hang => 7,
            Self::Climb => 8,
            Self::Lower => 9,
            Self::Hop => 10,
            Self::Vault => 11,
            Self::Spin => 12,
            Self::Dash => 13,
            Self::WallSlide => 14,
            Self::Custom(_) => 15,
            Self::Swim => 16,
            Self::Ladder => 17,
            Self::Pole => 18,
            Self::Rail => 19,
            Self::ZipLine => 20,
            Self::Glide => 21,
            Self::Stomp => 22,
        }
    }

    /// The state's name in lower case.
    pub fn name(self) -> &'static str {
        Self::NAMES[self.index()]
    }
}

impl std::fmt::Display for State {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.pad(self.name())
    }
}
