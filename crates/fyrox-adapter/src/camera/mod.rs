//! Cameras that follow a character, or any other node.

pub(crate) mod cursor;
mod first_person;
mod look;
mod orbit;
mod side;

pub use first_person::FirstPersonCamera;
pub use look::Look;
pub use orbit::OrbitCamera;
pub use side::SideCamera;

use crate::input::Gamepad;
use crate::prelude::*;
use crate::{Character, Missing, PlayerInput, SetupError, engine};

/// What a camera needs to know about the node that it follows.
struct Subject {
    node: Handle<Node>,
    feet: Vec3,
    up: Vec3,
    heading: Vec3,
    /// The present height of the crown, which a crouch lowers.
    height: f32,
    /// The size relative to the default body.
    scale: f32,
    /// It has just been loaded, so its camera stays as it was saved.
    is_resuming: bool,
    is_hanging: bool,
    is_on_zip_line: bool,
    own_velocity: Vec3,
    lane: Option<player_fsm::Lane>,
    /// Its player's own gamepad, if it has one.
    pad: Option<Gamepad>,
}

impl Subject {
    /// The `chosen` node, or else the parent of the camera of `context`.
    fn find(context: &ScriptContext, chosen: Handle<Node>) -> Result<Self, SetupError> {
        let (graph, own) = (&context.scene.graph, context.handle);
        let handle = if chosen.is_some() { chosen } else { graph[own].parent() };
        let node =
            graph.try_get_node(handle).ok().filter(|_| handle != graph.get_root() && handle != own);
        let node = node.ok_or_else(|| SetupError::new(graph, own, Missing::Target))?;
        let (pose, character) =
            (engine::world_pose(graph, handle), node.try_get_script::<Character>());
        let body = character.map(|character| *character.live_tuning().body()).unwrap_or_default();

        Ok(Self {
            node: handle,
            feet: pose.position,
            up: character.map_or(Vec3::Y, Character::present_up),
            heading: pose.rotation * character.map_or(Vec3::Z, Character::heading),
            height: character.map_or(body.crown, Character::present_crown),
            scale: body.scale,
            is_resuming: character.is_some_and(|it| it.is_resuming(context.elapsed_time)),
            is_hanging: character.is_some_and(|character| character.hands().is_some()),
            is_on_zip_line: character
                .is_some_and(|character| character.state() == player_fsm::State::ZipLine),
            own_velocity: character.map_or(Vec3::ZERO, Character::own_velocity),
            lane: character.and_then(Character::lane),
            pad: node.try_get_script().and_then(PlayerInput::fed_gamepad),
        })
    }
}

/// The share of a gap that closes in `dt`, when it closes with a time constant of `seconds`.
fn eased_share(seconds: f32, dt: f32) -> f32 {
    if seconds > 0.0 { 1.0 - (-dt / seconds).exp() } else { 1.0 }
}

/// A setting within its range. One that is not a number takes the least value.
fn within(value: f32, least: f32, most: f32) -> f32 {
    value.max(least).min(most)
}
