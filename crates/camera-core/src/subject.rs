//! What a camera follows.

use glam::Vec3;
use ledge_core::{Body, Pose};
use player_fsm::{Controller, Lane, State};

/// What a camera needs to know about a character, or about anything else that it follows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subject {
    /// The centre of the soles.
    pub feet: Vec3,
    /// The axis of the body, of length 1.
    pub up: Vec3,
    /// Where it faces.
    pub heading: Vec3,
    /// The present height of the crown, which a crouch lowers.
    pub height: f32,
    /// Its size relative to a body 1.8 m tall. A camera's lengths grow with it.
    pub scale: f32,
    /// What it is doing.
    pub state: State,
    /// Whether its hands are on a lip.
    pub is_hanging: bool,
    /// Its velocity without that of what carries it.
    pub own_velocity: Vec3,
    /// The plane that it is held to.
    pub lane: Option<Lane>,
}

impl Subject {
    /// A character, [as it is drawn](Controller::visual) when a share `alpha` of its latest step has passed.
    pub fn of(controller: &Controller, alpha: f32) -> Self {
        let visual = controller.visual(alpha);
        Self {
            feet: visual.feet,
            up: visual.rotation * Vec3::Y,
            heading: visual.rotation * Vec3::Z,
            height: controller.capsule().crown(),
            scale: controller.tuning().body().scale,
            state: controller.state(),
            is_hanging: controller.command().is_some_and(|it| it.hands.is_some()),
            own_velocity: controller.character().own_velocity(),
            lane: controller.lane(),
        }
    }

    /// Something of a person's size that stands at `pose`, with +Y up.
    pub fn at(pose: &Pose) -> Self {
        let Body { crown, scale, .. } = Body::default();
        Self {
            feet: pose.position,
            up: Vec3::Y,
            heading: pose.rotation * Vec3::Z,
            height: crown,
            scale,
            state: State::Idle,
            is_hanging: false,
            own_velocity: Vec3::ZERO,
            lane: None,
        }
    }

    /// Whether a camera can be placed by it.
    pub(crate) fn is_sound(&self) -> bool {
        (self.feet + self.heading + self.own_velocity + self.height + self.scale).is_finite()
            && self.up.is_normalized()
    }
}
