//! A Fyrox transform as a plain scale, turn and move. One from FBX has pivots and two more turns.

use fyrox::scene::transform::Transform;

use crate::prelude::*;

pub(super) fn whole_rotation(transform: &Transform) -> Quat {
    (**transform.pre_rotation() * **transform.rotation() * transform.post_rotation().inverse())
        .into()
}

/// What the pivots and offsets add to the position.
fn pivot_shift(transform: &Transform) -> Vec3 {
    let parts = [
        transform.rotation_pivot(),
        transform.rotation_offset(),
        transform.scaling_pivot(),
        transform.scaling_offset(),
    ];
    if parts.iter().all(|part| ***part == Vector3::zeros()) {
        return Vec3::ZERO;
    }
    (transform.matrix().column(3).xyz() - **transform.position()).into()
}

pub(crate) fn plain_transform(transform: &Transform) -> pose_core::Transform {
    pose_core::Transform {
        translation: Vec3::from(**transform.position()) + pivot_shift(transform),
        rotation: whole_rotation(transform),
        scale: (**transform.scale()).into(),
    }
}

pub(crate) fn write_plain(transform: &mut Transform, plain: &pose_core::Transform) {
    let (before, after) =
        (Quat::from(**transform.pre_rotation()), Quat::from(**transform.post_rotation()));
    transform
        .set_rotation((before.conjugate() * plain.rotation * after).into())
        .set_scale(plain.scale.into());
    transform.set_position((plain.translation - pivot_shift(transform)).into());
}

/// Any write makes Fyrox update all that is under a node, so one that changes nothing is skipped.
pub(crate) fn set_plain_transform(node: &mut Node, plain: &pose_core::Transform) {
    let is_finite = (plain.translation + plain.scale).is_finite() && plain.rotation.is_finite();
    if is_finite && plain_transform(node.local_transform()) != *plain {
        write_plain(node.local_transform_mut(), plain);
    }
}

/// A transform keeps its old matrix when it inherits new values from its file. This brings that up to date,
/// with nothing marked as the scene's own, and returns whether it was not.
pub(crate) fn freshen_matrix(node: &mut Node) -> bool {
    let mut fresh = node.local_transform().clone();
    fresh.offset(Vector3::zeros());
    let is_stale = fresh.matrix() != node.local_transform().matrix()
        && fresh.matrix().iter().all(|it| it.is_finite());
    if is_stale {
        if !node.local_transform().position().is_modified() {
            fresh.field_mut("local_position", &mut |field| {
                if let Some(it) = field {
                    it.as_inheritable_variable_mut(&mut |it| {
                        if let Some(it) = it {
                            it.reset_modified_flag();
                        }
                    });
                }
            });
        }
        *node.local_transform_mut() = fresh;
    }
    is_stale
}

#[cfg(test)]
mod tests {
    use fyrox::scene::transform::TransformBuilder;
    use glam::{Affine3A, Mat4};

    use super::*;

    #[test]
    fn a_plain_transform_is_the_matrix_that_fyrox_makes() {
        let mut own = TransformBuilder::new()
            .with_pre_rotation(Quat::from_rotation_x(0.7).into())
            .with_post_rotation(Quat::from_rotation_z(-0.4).into())
            .with_rotation_pivot(Vector3::new(1.0, 2.0, 3.0))
            .with_scaling_pivot(Vector3::new(0.5, 0.0, -1.0))
            .build();
        let (translation, rotation) = (Vec3::new(4.0, 5.0, 6.0), Quat::from_rotation_y(1.1));
        let plain = pose_core::Transform { translation, rotation, scale: Vec3::splat(2.0) };
        write_plain(&mut own, &plain);
        for plain in [plain, plain_transform(&own)] {
            assert!(Mat4::from(own.matrix()).abs_diff_eq(Affine3A::from(plain).into(), 1e-4));
        }
    }
}
