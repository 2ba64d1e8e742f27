//! How a move of the game's own wants to be shown.

use glam::Vec3;
use ledge_core::Pose;

use crate::state::State;

/// How a figure is posed in a move of the game's own. Places and directions are in world space, and whatever is `None`
/// is left to the pose or the clip.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MovePose {
    /// The built-in state whose pose to begin from, such as [`State::Run`], [`State::Ladder`] or [`State::Glide`].
    pub like: Option<State>,
    /// The direction from the hips to the head.
    pub spine: Option<Vec3>,
    /// Where the hips are.
    pub hips: Option<Vec3>,
    /// How far the back is rounded, in radians. Less than 0 arches it.
    pub bow: f32,
    /// An axis times an angle in radians. Last of all, the whole figure is turned by it about the hips, as in a somersault.
    pub turn: Vec3,
    /// What the hands hold.
    pub grip: Grip,
    /// Where the left and the right hand reach for.
    pub hands: [Option<Vec3>; 2],
    /// Where the left and the right ankle reach for.
    pub feet: [Option<Vec3>; 2],
    /// The share of the move's clip to show, from 0 to 1. Without it, the clip loops.
    pub progress: Option<f32>,
    /// The figure is a ragdoll. With a `progress`, it is that far through getting up from where that lies.
    pub ragdoll: bool,
    /// How to film it.
    pub camera: CameraHint,
}

/// What the hands do at the points that they are sent to. With any grip but the first, a figure whose arms are too short is drawn toward them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Grip {
    /// The wrists are there.
    #[default]
    Free,
    /// The fingers close round a bar or a rope that runs along this direction.
    Round(Vec3),
    /// The palms press on a surface that has this normal.
    Flat(Vec3),
}

/// What a move asks of a camera that is left to itself.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CameraHint {
    /// The way to look, in place of the way that the character goes.
    pub facing: Option<Vec3>,
    /// From the character to the point that the camera should be centred on, in metres.
    pub offset: Vec3,
}

impl MovePose {
    /// The same pose in another space, which `point` takes places to and `direction` takes directions to.
    #[must_use]
    pub fn mapped(self, point: impl Fn(Vec3) -> Vec3, direction: impl Fn(Vec3) -> Vec3) -> Self {
        let grip = match self.grip {
            Grip::Free => Grip::Free,
            Grip::Round(axis) => Grip::Round(direction(axis)),
            Grip::Flat(normal) => Grip::Flat(direction(normal)),
        };
        Self {
            spine: self.spine.map(&direction),
            hips: self.hips.map(&point),
            turn: direction(self.turn),
            grip,
            hands: self.hands.map(|it| it.map(&point)),
            feet: self.feet.map(|it| it.map(&point)),
            camera: CameraHint {
                facing: self.camera.facing.map(&direction),
                offset: direction(self.camera.offset),
            },
            ..self
        }
    }

    /// The pose with its places measured from the soles at `feet`, and without what is not finite.
    pub(crate) fn relative_to(self, feet: Vec3) -> Self {
        let is_real = |it: &Vec3| it.length_squared().is_finite();
        let pose = self.mapped(|it| it - feet, |it| Some(it).filter(is_real).unwrap_or_default());
        let real = |pair: [Option<Vec3>; 2]| pair.map(|it| it.filter(is_real));
        Self {
            spine: pose.spine.and_then(Vec3::try_normalize),
            hips: pose.hips.filter(is_real),
            bow: if pose.bow.is_finite() { pose.bow } else { 0.0 },
            hands: real(pose.hands),
            feet: real(pose.feet),
            progress: pose.progress.filter(|it| !it.is_nan()).map(|it| it.clamp(0.0, 1.0)),
            ..pose
        }
    }

    /// Takes such a pose to where the soles will be, and turns it as the platform turns.
    #[cold]
    pub(crate) fn place(&mut self, soles: &Pose) {
        *self = self.mapped(|it| soles.to_world(it), |it| soles.rotation * it);
    }
}
