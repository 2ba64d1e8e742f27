//! The steps of the tour, as nodes of the level.

use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;

/// What the bot does to get to a waypoint.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Reflect,
    Visit,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "8c53f1a7-e0b4-4d96-a27c-5f9e3d61b82f")]
pub enum Deed {
    /// Walks or swims there.
    #[default]
    Walk,
    /// Runs there.
    Run,
    /// Goes there crouched.
    Crawl,
    /// Jumps at once, toward it, until it lands or hangs.
    Jump,
    /// The same, with an air jump.
    DoubleJump,
    /// The same at a run, with an air jump, a spin and a dash.
    LongJump,
    /// Shimmies to its right until it is there.
    ShimmyRight,
    /// Hops straight up.
    HopUp,
    /// Hops to its right.
    HopRight,
    /// Hops backward, and steers toward it if there is no ledge to catch.
    HopBack,
    /// Climbs.
    Climb,
    /// Kicks from wall to wall, starting with the one toward it, until it hangs.
    Chimney,
    /// Waits until the waypoint, which may be on a platform, is beside it.
    Await,
    /// Goes at the ladder, wall or pole that is toward it, and climbs to its height.
    Scale,
    /// Goes toward it, and picks up what is there.
    PickUp,
    /// Puts that down.
    PutDown,
    /// Jumps at once, and glides there.
    Glide,
}

/// One step of the tour.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "19d6b4e8-4a72-4c0f-9b53-c8e07a2f6d30")]
#[visit(optional)]
pub struct Waypoint {
    /// Steps are taken from the lowest number to the highest.
    pub order: u32,
    /// What the bot does.
    pub deed: Deed,
}

impl ScriptTrait for Waypoint {}
