//! Cameras that follow a character, or any other node.

pub(crate) mod cursor;
mod fade;
mod first_person;
mod look;
mod orbit;
mod side;
mod split;
mod zone;

pub use first_person::FirstPersonCamera;
pub use look::Look;
pub use orbit::OrbitCamera;
pub use side::SideCamera;
pub use split::SplitScreen;
pub use zone::{CameraZone, ZoneView};

use camera_core::Subject;

use crate::input::Gamepad;
use crate::prelude::*;
use crate::{Character, Missing, PlayerInput, SetupError, engine};

/// The node that a camera follows.
struct Target {
    node: Handle<Node>,
    subject: Subject,
    /// It has just been loaded, so its camera stays as it was saved.
    is_resuming: bool,
    /// Queries do not see the walls round it yet.
    is_blind: bool,
    /// Its player's own gamepad, if it has one.
    pad: Option<Gamepad>,
    /// The mouse is not another player's.
    has_mouse: bool,
    /// How far its player has dragged a finger, in lengths of the screen.
    drag: glam::Vec2,
}

impl Target {
    /// The `chosen` node, or else the parent of the camera of `context`.
    fn find(context: &ScriptContext, chosen: Handle<Node>) -> Result<Self, SetupError> {
        let (graph, own) = (&context.scene.graph, context.handle);
        let handle = if chosen.is_some() { chosen } else { graph[own].parent() };
        let node =
            graph.try_get_node(handle).ok().filter(|_| handle != graph.get_root() && handle != own);
        let node = node.ok_or_else(|| SetupError::new(graph, own, Missing::Target))?;
        let (pose, character) =
            (engine::world_pose(graph, handle), node.try_get_script::<Character>());
        let mut subject = character.map_or(Subject::at(&pose), |character| {
            let mut subject = Subject::of(character.controller(), 1.0);
            // The node is where the next picture has the body, and it holds the heading until the character starts.
            if character.core().is_none() {
                subject.heading = pose.rotation * Vec3::Z;
            }
            subject.feet = match character.is_suspended() {
                true => character.controller().visual(0.0).feet,
                false => character.drawn_feet(graph, handle, context.elapsed_time),
            };
            subject
        });
        subject.is_paused = engine::step_seconds(graph, context.dt) == 0.0;
        Ok(Self {
            node: handle,
            subject,
            is_resuming: character.is_some_and(|it| it.is_resuming(context.elapsed_time)),
            is_blind: character.is_some_and(|it| it.is_warming_up(context.elapsed_time)),
            pad: node.try_get_script().and_then(PlayerInput::own_gamepad),
            has_mouse: node.try_get_script().is_none_or(|it: &PlayerInput| *it.uses_keys),
            drag: node.try_get_script().map(PlayerInput::dragged).unwrap_or_default(),
        })
    }
}
