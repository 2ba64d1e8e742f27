//! Turning and offsetting the model, since the body never turns.

use ledge_core::Pose;

use crate::engine;
use crate::prelude::*;
use crate::saved::Saved;

/// The fastest that the model turns, in radians per second. It only smooths an about-face.
const FASTEST_TURN: f32 = 22.0;
/// How fast, per second, an offset comes on.
const OFFSET_RATE: f32 = 20.0;

/// A model's pose as it was authored, and what has been added to it.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct SkinPose {
    node: Handle<Node>,
    rest_position: Vector3<f32>,
    rest_rotation: fyrox::core::algebra::UnitQuaternion<f32>,
    turn: Saved<Option<Quat>>,
    offset: Saved<Vec3>,
    shift: Saved<Vec3>,
}

/// Where the model should be, in the body's space.
pub(super) struct SkinGoal {
    pub turn: Quat,
    /// In the model's own turned space. It eases on, and comes off at once.
    pub offset: Option<Vec3>,
    /// Unturned. With none, as just after a load, it stays as it was.
    pub shift: Option<Vec3>,
}

impl SkinPose {
    /// Makes the next pose jump to its goal.
    pub(super) fn forget_motion(&mut self) {
        (self.turn, self.offset) = Default::default();
    }

    /// Whether `skin` is the node that it has been posing, if any.
    pub(super) fn is_of(&self, skin: Handle<Node>) -> bool {
        self.node.is_none() || self.node == skin
    }

    /// Where in the body's space `skin` now stands, and how it is turned from its authored pose.
    pub(super) fn as_left(&mut self, skin: &Node) -> Pose {
        self.adopt(skin);
        let now = engine::local_pose(skin);
        let rotation = now.rotation * Quat::from(self.rest_rotation).conjugate();
        let position = now.position - rotation * Vec3::from(self.rest_position);
        Pose { position, rotation }
    }

    /// Takes the present pose of a `skin` that is new to it for the authored one.
    fn adopt(&mut self, skin: &Node) {
        let transform = skin.local_transform();
        if self.node != skin.handle() {
            (self.node, self.rest_position, self.rest_rotation) =
                (skin.handle(), **transform.position(), **transform.rotation());
        }
    }

    /// Goes on with a `copy` of its node, which is already turned from the authored pose.
    pub(super) fn pass_to(&mut self, copy: Handle<Node>) {
        if self.node.is_some() {
            self.node = copy;
        }
    }

    /// Moves the `skin` from where it has just been posed, until the next pose.
    pub(super) fn shift_by(&mut self, skin: &mut Node, shift: Vec3) {
        if shift.is_finite() {
            *self.shift += shift;
            skin.local_transform_mut().offset(shift.into());
        }
    }

    pub(super) fn apply(&mut self, skin: &mut Node, goal: &SkinGoal, dt: f32) {
        self.adopt(skin);
        let turn = self.turn.filter(|&turn| turn != goal.turn).map_or(goal.turn, |turn| {
            turn.rotate_towards(goal.turn, FASTEST_TURN * dt).normalize()
        });
        let offset = goal.offset.filter(|offset| offset.is_finite());
        *self.offset = offset
            .map_or(Vec3::ZERO, |offset| self.offset.lerp(offset, 1.0 - (-OFFSET_RATE * dt).exp()));
        (*self.turn, *self.shift) = (Some(turn), goal.shift.unwrap_or(*self.shift));

        let position = turn * (Vec3::from(self.rest_position) + *self.offset) + *self.shift;
        let rotation = turn * Quat::from(self.rest_rotation);
        engine::set_local_pose(skin, &Pose { position, rotation });
    }
}
