//! Between a bone's own transform and its change from the bind pose, in the figure's axes.

use glam::{Affine3A, Mat3A, Mat4, Quat, Vec3, Vec3A, Vec4};
use ledge_core::Pose;

use super::survey::Survey;
use crate::skeleton::Transform;

/// How a bone differs from the bind pose, in the figure's axes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Change {
    pub shift: Vec3A,
    pub turn: Quat,
}

impl Change {
    #[inline]
    pub(crate) fn lerp(&self, other: &Self, share: f32) -> Self {
        Self { shift: self.shift.lerp(other.shift, share), turn: self.turn.lerp(other.turn, share) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Drive {
    /// It keeps its change from the bind pose, which only a clip makes.
    Follows,
    /// The posture places it, whatever its parent is.
    Solved,
    /// It is a finger or a toe of the limb with this index, and turns by this for each radian of curl.
    Curled(usize, Vec3A),
    /// It is an eye.
    Gazes,
}

/// A part of the body that a clip can be played on by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Region {
    LeftArm,
    RightArm,
    Head,
    Back,
    /// The hips too, and whatever else the model has.
    Legs,
}

impl Region {
    pub(crate) const ALL: [Self; 5] =
        [Self::LeftArm, Self::RightArm, Self::Head, Self::Back, Self::Legs];
}

#[derive(Clone, Debug)]
pub(super) struct Link {
    pub drive: Drive,
    pub region: Region,
    pub rest: Transform,
    /// A bone that is placed by the posture hangs from it, so its own place must be known.
    pub bears_solved: bool,
    pub parent: Option<usize>,
    /// From the parent's place, in the bind pose.
    offset: Vec3A,
    /// The parent's axes in the bind pose. A mirror is taken out, which changes no turn.
    axes: Quat,
    /// From the turn of a change to the bone's own rotation. That is two products of quaternions, and so is linear.
    to_own: Mat4,
    /// From the figure's axes and units to the parent's, and back.
    to_parent: Mat3A,
    from_parent: Mat3A,
}

impl Link {
    pub(super) fn all(survey: &Survey) -> Vec<Self> {
        let (skeleton, placement) = (survey.skeleton, Affine3A::from(survey.placement));
        let link = |(bone, &place): (&crate::Bone, &Vec3)| {
            let above =
                bone.parent.map_or(placement, |parent| placement * *skeleton.matrix(parent));
            // Under a node of no size, as hides a prop, nothing is seen and nothing is changed.
            let to_parent = Some(above.matrix3.inverse()).filter(Mat3A::is_finite);
            let unmirrored = above.matrix3 * above.matrix3.determinant().signum();
            let axes = crate::math::aimed(unmirrored.z_axis.into(), unmirrored.y_axis.into());
            let [x, y, z, w] = Vec4::AXES.map(|it| {
                (axes.conjugate() * Quat::from_vec4(it) * axes * bone.rest.rotation).into()
            });
            Self {
                drive: Drive::Follows,
                region: Region::Legs,
                rest: bone.rest,
                bears_solved: false,
                to_own: Mat4::from_cols(x, y, z, w),
                parent: bone.parent,
                offset: (place - bone.parent.map_or(Vec3::ZERO, |parent| survey.places[parent]))
                    .into(),
                axes,
                to_parent: to_parent.unwrap_or(Mat3A::ZERO),
                from_parent: above.matrix3,
            }
        };
        skeleton.bones().iter().zip(&survey.places).map(link).collect()
    }

    #[inline]
    fn above(&self, bones: &[Pose]) -> Pose {
        self.parent.map_or(Pose::default(), |parent| bones[parent])
    }

    /// Where the bone is after `change`, with its parent among `bones`.
    #[inline]
    pub(super) fn follow(&self, bones: &[Pose], change: &Change) -> Pose {
        let above = self.above(bones);
        let position = Vec3A::from(above.position) + above.rotation * (self.offset + change.shift);
        Pose { position: position.into(), rotation: above.rotation * change.turn }
    }

    /// The change that [follows](Self::follow) into `pose`.
    #[inline]
    pub(super) fn change_to(&self, bones: &[Pose], pose: &Pose) -> Change {
        let above = self.above(bones);
        let (back, way) =
            (above.rotation.conjugate(), Vec3A::from(pose.position) - Vec3A::from(above.position));
        Change { shift: back * way - self.offset, turn: (back * pose.rotation).normalize() }
    }

    #[inline]
    pub(super) fn transform(&self, change: &Change) -> Transform {
        Transform {
            translation: (Vec3A::from(self.rest.translation) + self.to_parent * change.shift)
                .into(),
            rotation: Quat::from_vec4(self.to_own * Vec4::from(change.turn)),
            scale: self.rest.scale,
        }
    }

    /// The change that has the [transform](Self::transform) `local`. A damaged one is no change.
    pub(super) fn change_of(&self, local: &Transform) -> Change {
        let turn = Vec4::from(
            self.axes * local.rotation * self.rest.rotation.conjugate() * self.axes.conjugate(),
        );
        let shift = self.from_parent * Vec3A::from(local.translation - self.rest.translation);
        let turn = turn.try_normalize().filter(|_| shift.is_finite());
        turn.map_or(Change::default(), |turn| Change { shift, turn: Quat::from_vec4(turn) })
    }
}
