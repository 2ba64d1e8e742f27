//! Clamber's character controller as Fyrox scripts.
//!
//! Call [`register`] from your plugin's `register`, and likewise [`register_property_editors`] and
//! [`update`]. Then attach the scripts in the editor, or make a whole player with
//! [`PlayerBuilder`]. [`make_solid`] turns any model into a level, and [`make_playable`] turns one
//! into a player.
//!
//! | script | job |
//! |---|---|
//! | [`Character`] | every move, driven by an [`Input`] |
//! | [`FloatingBody`] | the lift alone, under your own movement code |
//! | [`PlayerInput`] | keyboard and gamepad, relative to a camera |
//! | [`OrbitCamera`], [`FirstPersonCamera`], [`SideCamera`] | cameras |
//! | [`SideScroller`] | holds a character to a plane or a path |
//! | [`Solid`] | keeps a level solid as its file changes |
//! | [`PlatformMover`], [`SurfaceMarker`] | moving platforms, and what one surface is: a ladder, ice, a belt |
//! | [`Volume`], [`Rail`], [`Rope`] | water, wind and gravity; rails and zip lines; ropes |
//! | [`RouteLink`] | a way for followers that is placed by hand |
//! | [`Checkpoint`], [`Hazard`], [`Spring`], [`FallingPlatform`], [`Teleporter`], [`Trigger`] | props |
//! | [`Follower`] | finds its own way to a node or a point, or round a patrol |
//! | [`Footsteps`] | a sound for each step, by material |
//! | [`RootMotion`] | a move in which the body travels as a clip does |
//! | [`Humanoid`] | poses any humanoid model, with its own clips or none |
//! | [`Animator`], [`LimbIk`] | parameters, and hands and feet, for your own state machine |
//! | [`DebugOverlay`] | probes and numbers on screen, with pause and slow motion |

mod animation;
mod builder;
mod camera;
mod character;
mod debug;
mod encounter;
pub mod engine;

mod floating_body;
mod follower;
mod footsteps;
mod hot_reload;
mod humanoid;
mod import;
pub mod input;
mod legs;
mod line;
mod marker;
mod move_fields;
#[cfg(feature = "net")]
mod network;
mod piece;
mod platform;
mod preset;
mod profiles;
mod props;
mod rail;
mod registration;
mod report;
mod rig;
mod rope;
mod route_link;
mod saved;
pub mod settings;
mod setup_error;
mod side_scroller;
mod solid;
mod stand_in;
mod sun;

mod upkeep;
mod volume;
mod world;

pub use animation::{Animator, LimbIk, RootMotion};
pub use builder::{Player, PlayerBuilder, make_playable};
pub use camera::{
    CameraZone, FirstPersonCamera, Look, OrbitCamera, SideCamera, SplitScreen, ZoneView,
};
pub use camera_core::Shot;
pub use character::Character;
pub use debug::DebugOverlay;
pub use encounter::Encounter;
pub use floating_body::FloatingBody;
pub use follower::{Follower, FollowerNews, SceneMap};
pub use footsteps::{Footstep, Footsteps, StepSounds};
pub use gameplay_core::files::FileError;
pub use gameplay_core::props::EncounterKind;
pub use hot_reload::{LibraryError, add_reloading_plugin};
pub use humanoid::{
    BodyPart, Bones, ClipAction, ClipChoice, ClipEvent, ClipStyle, Clips, Fit, Humanoid, Manner,
};
pub use import::MODEL_EXTENSIONS;
pub use input::PlayerInput;
pub use ledge_core::{Ground, MaterialId, Objection, Pose, Refusal, Tag, Touch};
pub use marker::{Carrying, Climbing, LedgeRule, Permission, PickUp, SurfaceMarker};
pub use move_fields::{MoveFields, register_move, registered_moves};
pub use platform::{PathMode, PlatformMover};
pub use player_fsm::settings::{Modifier, ModifierId, MoveKind};
pub use player_fsm::{
    self, CameraHint, Command, CustomState, Edge, Event, GameButton, Grip, Input, JumpKind, Motor,
    Move, MovePose, MoveSet, Order, Outcome, Passage, ReleaseCause, Routing, Rules, Settings,
    Situation, Snapshot, SnapshotError, Start, State, Suggestion, Tuning, UnknownMove, glam,
    ledge_core, move_settings,
};
pub use pose_core::{self, ActionEvent, Joint, Plant, Side};
pub use preset::{Preset, PresetResource};
pub use props::{
    Checkpoint, FallingPlatform, Hazard, Hurt, Signal, Spring, Teleporter, Trigger, TriggerEffect,
};
pub use rail::Rail;
pub use registration::{register, register_property_editors, update};
pub use rope::Rope;
pub use route_link::RouteLink;
pub use setup_error::{Missing, SetupError};
pub use side_scroller::SideScroller;
pub use solid::{Solid, SolidError, follow_files, make_solid};
pub use upkeep::set_interpolation;
pub use volume::{Pull, Volume};
pub use world::{
    FyroxScene, FyroxWorld, bake_again, body_id, collider_id, collider_of, scenery_of, world_of,
};
pub use {camera_core, gameplay_core};
pub use {nav_core, parkour_moves};
#[cfg(feature = "net")]
pub use {net_core, network::Network};
// What a level tool needs, such as the editor plugin.
pub use {
    debug::Sketch,
    rig::fit_collider,
    solid::{SolidPlan, follow_edits},
    stand_in::fit_stand_in,
    stand_in::painted,
    sun::sun_if_unlit,
    world::{Triangles, mesh_to_collider, shape_of, sources_of, triangles_of},
};

/// What declaring a script needs in scope, since Fyrox's derives use unqualified names.
mod prelude {
    pub(crate) use fyrox::core::algebra::Vector3;
    pub(crate) use fyrox::core::pool::Handle;
    pub(crate) use fyrox::core::reflect::prelude::*;
    pub(crate) use fyrox::core::type_traits::prelude::*;
    pub(crate) use fyrox::core::variable::InheritableVariable;
    pub(crate) use fyrox::core::visitor::prelude::*;
    pub(crate) use fyrox::graph::SceneGraphNode;
    pub(crate) use fyrox::graph::prelude::*;
    pub(crate) use fyrox::plugin::error::GameResult;
    pub(crate) use fyrox::scene::collider::Collider;
    pub(crate) use fyrox::scene::graph::Graph;
    pub(crate) use fyrox::scene::node::Node;
    pub(crate) use fyrox::scene::rigidbody::RigidBody;
    pub(crate) use fyrox::script::{ScriptContext, ScriptTrait};
    pub(crate) use glam::{Quat, Vec3};
}
