//! What happened in a tick.

use ledge_core::{ColliderId, MaterialId};

use crate::state::CustomState;

/// Something that a game may want to play a sound or a clip for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It jumped.
    Jumped(JumpKind),
    /// It came to stand after being in the air.
    #[non_exhaustive]
    Landed {
        /// How fast it met the ground, in metres per second.
        speed: f32,
        /// What the ground is made of.
        material: MaterialId,
    },
    /// It began to hang. [`Command::caught_speed`](crate::Command::caught_speed) tells how fast it was falling.
    Grabbed,
    /// It let go of a ledge that it had grabbed, other than by a finished climb, a jump or a hop.
    Released(ReleaseCause),
    /// A climb began, from a hang or as a mantle.
    Climbing,
    /// A climb ended on the top.
    Climbed,
    /// It began to go round a corner.
    Cornering,
    /// It began to lower into a hang.
    Lowering,
    /// It hopped toward another ledge.
    Hopped,
    /// A vault began.
    Vaulting,
    /// It broke into a run.
    Running,
    /// It crouched.
    Crouched,
    /// It stood up from a crouch.
    StoodUp,
    /// It spun.
    Spun,
    /// It dashed.
    Dashed,
    /// It began to slide down a wall.
    WallSliding,
    /// A launch pad or the game threw it.
    Launched,
    /// The game knocked it back.
    KnockedBack,
    /// It is squeezed with no way out. This fires again only after it has been free.
    Crushed,
    /// It was deep inside a solid and has been moved out.
    Freed,
    /// A move of the game's own began.
    Entered(CustomState),
    /// Some part of it, from the soles to the crown, came into this sensor. [`Triggers`](crate::Triggers)
    /// fires this and the next.
    TriggerEntered(ColliderId),
    /// It is no longer in this sensor, which may have gone.
    TriggerLeft(ColliderId),
    /// Its feet came into water.
    #[non_exhaustive]
    EnteredWater {
        /// How fast it came down, in metres per second.
        speed: f32,
    },
    /// It is out of the water altogether.
    LeftWater,
    /// It began to swim.
    Swimming,
    /// Its head went under water.
    Submerged,
    /// Its head came out again.
    Surfaced,
    /// It got onto a ladder, a climbable wall, a pole, a rail or a zip line.
    Mounted,
    /// It got off that again, in any way.
    Dismounted,
    /// It began to glide.
    Gliding,
    /// It began to wind up for a stomp.
    Stomping,
    /// A stomp hit this collider.
    Stomped(ColliderId),
    /// It bounced off this collider.
    Bounced(ColliderId),
    /// It picked up the body of this collider.
    PickedUp(ColliderId),
    /// It put that down.
    PutDown(ColliderId),
    /// It threw that.
    Threw(ColliderId),
    /// It lost that: the body has gone, or caught on something, or the hands were needed, or the
    /// character was teleported.
    Dropped(ColliderId),
    /// A move of the game's own fired an event with this name.
    Custom(&'static str),
}

/// What a jump pushed off from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JumpKind {
    /// The ground, or a ground or ledge that has only just gone.
    Ground,
    /// A hang.
    Ledge,
    /// Nothing.
    Air,
    /// A wall.
    Wall,
    /// The surface of water.
    Water,
    /// A ladder or a climbable wall.
    Ladder,
    /// A pole.
    Pole,
    /// A rail or a zip line.
    Rail,
    /// Something that is marked to be bounced off. It fires [`Event::Bounced`] first.
    Bounce,
}

/// Why the hands let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReleaseCause {
    /// The input asked.
    Input,
    /// The hands were filled.
    HandsFull,
    /// The ledge went, or something came between it and the body.
    Lost,
    /// The game took over: a knockback, a launch, a teleport, a cutscene or a move of its own.
    Interrupted,
}

impl Event {
    /// The names of the built-in events. Later versions only append.
    pub const NAMES: &[&str] = &[
        "jumped",
        "landed",
        "grabbed",
        "released",
        "climbing",
        "climbed",
        "cornering",
        "lowering",
        "hopped",
        "vaulting",
        "running",
        "crouched",
        "stood_up",
        "spun",
        "dashed",
        "wall_sliding",
        "launched",
        "knocked_back",
        "crushed",
        "freed",
        "entered",
        "trigger_entered",
        "trigger_left",
        "entered_water",
        "left_water",
        "swimming",
        "submerged",
        "surfaced",
        "mounted",
        "dismounted",
        "gliding",
        "stomping",
        "stomped",
        "bounced",
        "picked_up",
        "put_down",
        "threw",
        "dropped",
    ];

    /// The event's name in lower case, without its details.
    pub fn name(self) -> &'static str {
        Self::NAMES[match self {
            Self::Jumped(_) => 0,
            Self::Landed { .. } => 1,
            Self::Grabbed => 2,
            Self::Released(_) => 3,
            Self::Climbing => 4,
            Self::Climbed => 5,
            Self::Cornering => 6,
            Self::Lowering => 7,
            Self::Hopped => 8,
            Self::Vaulting => 9,
            Self::Running => 10,
            Self::Crouched => 11,
            Self::StoodUp => 12,
            Self::Spun => 13,
            Self::Dashed => 14,
            Self::WallSliding => 15,
            Self::Launched => 16,
            Self::KnockedBack => 17,
            Self::Crushed => 18,
            Self::Freed => 19,
            Self::Entered(_) => 20,
            Self::TriggerEntered(_) => 21,
            Self::TriggerLeft(_) => 22,
            Self::EnteredWater { .. } => 23,
            Self::LeftWater => 24,
            Self::Swimming => 25,
            Self::Submerged => 26,
            Self::Surfaced => 27,
            Self::Mounted => 28,
            Self::Dismounted => 29,
            Self::Gliding => 30,
            Self::Stomping => 31,
            Self::Stomped(_) => 32,
            Self::Bounced(_) => 33,
            Self::PickedUp(_) => 34,
            Self::PutDown(_) => 35,
            Self::Threw(_) => 36,
            Self::Dropped(_) => 37,
            Self::Custom(name) => return name,
        }]
    }
}
