//! Clamber's character controller as a Bevy plugin, on Avian physics.
//!
//! Add [`ClamberPlugin`] after Avian's `PhysicsPlugins`. A [`Character`] then walks, jumps, hangs and climbs among any colliders.
//!
//! | component | job |
//! |---|---|
//! | [`Character`], [`CharacterInput`] | every move, and what drives it |
//! | [`PlayerInput`] | keyboard, mouse and gamepad, relative to a camera |
//! | [`OrbitCamera`], [`SideCamera`], [`CameraZone`] | cameras |
//! | [`Solid`], [`Humanoid`] | a glTF scene as a level, and one as a hero |
//! | [`SurfaceMarker`], [`Volume`], [`Rail`], [`Rope`] | ladders, ice and belts; water, wind and gravity; lines to ride and to swing on |
//! | [`PlatformMover`], [`FallingPlatform`], [`Checkpoint`], [`Hazard`], [`Spring`], [`Teleporter`] | platforms and props |
//! | [`Follower`], [`RouteLink`] | a character that finds its own way |
//! | [`UsePreset`] | settings from a file that reloads |
//! | [`DebugOverlay`] | probes and numbers on screen |
//!
//! The cores have another version of glam than Bevy, so [`ToCore`] and [`ToBevy`] convert their vectors.

mod camera;
mod character;
mod clock;
mod convert;
mod follower;
#[cfg(feature = "gizmos")]
mod gizmos;
#[cfg(feature = "models")]
mod humanoid;
mod input;
mod level;
mod media;
mod plugin;
mod preset;
mod props;
mod sets;
#[cfg(feature = "models")]
mod solid;
mod start;

pub use camera::{CameraZone, OrbitCamera, SideCamera, ZoneView};
pub use character::{Character, CharacterEvent, CharacterInput, Encounter};
pub use convert::{ToBevy, ToCore, collider_id, entity_of};
pub use follower::{Follower, FollowerNews, RouteLink, Routes};
#[cfg(feature = "gizmos")]
pub use gizmos::{DebugOverlay, LineGizmos, OverlayGizmos};
#[cfg(feature = "models")]
pub use humanoid::{ClipEvent, Footstep, Humanoid};
pub use input::{Binding, PlayerInput};
pub use level::{AvianScene, Carrying, Climbing, Level, Pull, Rail, Rope, SurfaceMarker, Volume};
pub use plugin::ClamberPlugin;
#[cfg(feature = "models")]
pub use pose_core;
pub use preset::{Preset, UsePreset};
pub use props::{
    Checkpoint, FallingPlatform, Hazard, Hurt, PathMode, PlatformMover, Spring, Teleporter,
    velocities_to,
};
pub use sets::ClamberSystems;
#[cfg(feature = "models")]
pub use solid::Solid;
pub use start::FindStart;
pub use {camera_core, gameplay_core, nav_core, parkour_moves, player_fsm, player_fsm::ledge_core};

/// What nearly every file here needs.
mod prelude {
    pub(crate) use avian3d::prelude::*;
    pub(crate) use bevy::prelude::*;
    pub(crate) use player_fsm::ledge_core::{self, Pose};

    pub(crate) use crate::clock::Clock;
    pub(crate) use crate::convert::*;
}
