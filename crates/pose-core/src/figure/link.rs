//! Between a bone's own transform and its change from the bind pose, in the figure's axes.

use glam::{Affine3A, Mat3A, Quat, Vec3};
use ledge_core::Pose;

use super::survey::Survey;
use crate::skeleton::Transform;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Drive {
    /// It keeps its change from the bind pose, which only a clip makes.
    Follows,
    /// The posture places it, whatever its parent is.
    Solved,
    /// It is a finger or a toe of the limb with this index, and turns by this for each radian of curl.
    Curled(usize, Vec3),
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
    offset: Vec3,
    /// The parent's axes in the bind pose. A mirror is taken out, which changes no turn.
    axes: Quat,
    /// Its own, on the same terms.
    own_axes: Quat,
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
            Self {
                drive: Drive::Follows,
                region: Region::Legs,
                rest: bone.rest,
                bears_solved: false,
                own_axes: axes * bone.rest.rotation,
                parent: bone.parent,
                offset: place - bone.parent.map_or(Vec3::ZERO, |parent| survey.places[parent]),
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
    pub(super) fn follow(&self, bones: &[Pose], change: &Pose) -> Pose {
        let above = self.above(bones);
        Pose {
            position: above.to_world(self.offset + change.position),
            rotation: above.rotation * change.rotation,
        }
    }

    /// The change that [follows](Self::follow) into `pose`.
    #[inline]
    pub(super) fn change_to(&self, bones: &[Pose], pose: &Pose) -> Pose {
        let above = self.above(bones);
        let rotation = (above.rotation.conjugate() * pose.rotation).normalize();
        Pose { position: above.to_local(pose.position) - self.offset, rotation }
    }

    #[inline]
    pub(super) fn transform(&self, change: &Pose) -> Transform {
        Transform {
            translation: self.rest.translation + self.to_parent * change.position,
            rotation: self.axes.conjugate() * change.rotation * self.own_axes,
            scale: self.rest.scale,
        }
    }

    /// The change that has the [transform](Self::transform) `local`. A damaged one is no change.
    pub(super) fn change_of(&self, local: &Transform) -> Pose {
        let turn =
            self.axes * local.rotation * self.rest.rotation.conjugate() * self.axes.conjugate();
        let position = self.from_parent * (local.translation - self.rest.translation);
        let rotation = glam::Vec4::from(turn).try_normalize().map(Quat::from_vec4);
        rotation
            .filter(|_| position.is_finite())
            .map_or(Pose::default(), |rotation| Pose { position, rotation })
    }
}
