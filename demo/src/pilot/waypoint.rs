//! The goals of the tour, as nodes of the level.

use strum_macros::{AsRefStr, EnumString, VariantNames};

use crate::prelude::*;

/// What the bot does at a waypoint. It finds its own moves, so it passes over the waypoints that only name
/// one. Those are here for the levels that were saved with them.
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
    /// Goes there.
    #[default]
    Walk,
    /// The same.
    Run,
    /// The same.
    Crawl,
    /// Passed over.
    Jump,
    /// Passed over.
    DoubleJump,
    /// Passed over.
    LongJump,
    /// Passed over.
    ShimmyRight,
    /// Passed over.
    HopUp,
    /// Passed over.
    HopRight,
    /// Passed over.
    HopBack,
    /// Passed over.
    Climb,
    /// Passed over.
    Chimney,
    /// Passed over.
    Await,
    /// Goes straight toward it, and picks up what is there.
    PickUp,
    /// Puts that down.
    PutDown,
    /// Takes hold of the block ahead, and pushes until it stands there itself.
    Push,
}

impl Deed {
    pub(super) fn is_goal(self) -> bool {
        matches!(
            self,
            Self::Walk | Self::Run | Self::Crawl | Self::PickUp | Self::PutDown | Self::Push
        )
    }
}

/// One goal of the tour.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "19d6b4e8-4a72-4c0f-9b53-c8e07a2f6d30")]
#[visit(optional)]
pub struct Waypoint {
    /// Goals are taken from the lowest number to the highest.
    pub order: u32,
    /// What the bot does.
    pub deed: Deed,
}

impl ScriptTrait for Waypoint {}
