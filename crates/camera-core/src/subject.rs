//! What a camera follows.

use glam::Vec3;
use ledge_core::{Body, PlatformTracker, Pose};
use player_fsm::{Arrival, CameraHint, Controller, Lane, State};

/// No subject is further from the origin, or larger, than this, and none is smaller than its inverse.
const LARGEST: f32 = 1e9;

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
    /// What it is doing. For a move of the game's own, this is the state that it is posed like, if any.
    pub state: State,
    /// It neither stands, holds on nor swims.
    pub is_airborne: bool,
    /// Its head is under water.
    pub is_submerged: bool,
    /// The game is paused. The camera then waits too, until it is turned or given another shot.
    pub is_paused: bool,
    /// What a move of the game's own asks of the camera.
    pub hint: CameraHint,
    /// What carries it.
    pub platform: Option<PlatformTracker>,
    /// How fast that turns it to the left, in radians per second.
    pub carried_spin: f32,
    /// Its latest teleport. A view from its eyes takes the heading of each.
    pub arrival: Arrival,
    /// The plane that it is held to.
    pub lane: Option<Lane>,
}

impl Subject {
    /// A character, [as it is drawn](Controller::visual) when a share `alpha` of its latest step has passed.
    pub fn of(controller: &Controller, alpha: f32) -> Self {
        let (visual, character) = (controller.visual(alpha), controller.character());
        let pose = controller.command().and_then(|it| it.pose).unwrap_or_default();
        Self {
            feet: visual.feet,
            up: visual.rotation * Vec3::Y,
            heading: visual.rotation * Vec3::Z,
            height: controller.capsule().crown(),
            scale: controller.tuning().body().scale,
            state: pose.like.unwrap_or(controller.state()),
            hint: pose.camera,
            is_airborne: controller.command().is_some()
                && !(character.is_grounded()
                    || character.is_holding_on()
                    || controller.state() == State::Swim),
            is_submerged: character.is_submerged(),
            is_paused: false,
            platform: character.platform().copied(),
            carried_spin: controller.command().map_or(0.0, |it| it.carried_spin),
            arrival: controller.arrival(),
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
            hint: CameraHint::default(),
            is_airborne: false,
            is_submerged: false,
            is_paused: false,
            platform: None,
            carried_spin: 0.0,
            arrival: Arrival::default(),
            lane: None,
        }
    }

    /// Whether a camera can be placed by it.
    pub(crate) fn is_sound(&self) -> bool {
        (self.feet.abs() + self.heading.abs() + self.hint.offset.abs()).element_sum() < LARGEST
            && [self.height, self.scale].iter().all(|it| (LARGEST.recip()..LARGEST).contains(it))
            && self.up.is_normalized()
    }

    /// The point at a `share` of its height.
    pub(crate) fn point_at(&self, share: f32) -> Vec3 {
        self.feet + self.up * self.height * share
    }
}
