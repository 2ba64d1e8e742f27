//! Rotations that Fyrox garbles.
//!
//! Fyrox recovers a body's rotation from its matrix by sixteen rounds of a search that starts at
//! no rotation. For a few rotations, a half turn among them, that ends tens of degrees off.

use std::f32::consts::PI;

use fyrox::core::algebra::{Isometry3, Matrix3, UnitQuaternion};
use glam::{Mat3, Mat4};
use ledge_core::Pose;

use super::{set_world_pose, world_matrix, world_pose};
use crate::prelude::*;

/// A rotation that comes back further off than this, in radians, is garbled.
const TOLERANCE: f32 = 0.001;
/// One that comes back within this is out by 2 mm at the rim of a level that is 200 m across.
const EXACT: f32 = 2e-5;
/// The step, in radians, by which a garbled rotation is moved off its bad spot.
const NUDGE: f32 = 0.0002;
const MOST_NUDGES: u8 = 64;

/// What physics makes of a body's rotation.
fn recovered(rotation: Quat) -> Quat {
    search(UnitQuaternion::<f32>::from(rotation).to_rotation_matrix().matrix())
}

fn search(axes: &Matrix3<f32>) -> Quat {
    UnitQuaternion::from_matrix_eps(axes, f32::EPSILON, 16, UnitQuaternion::identity()).into()
}

/// The pose that physics makes of a body's transform when it is left to itself, as in the editor.
pub fn body_pose_in_physics(graph: &Graph, body: Handle<Node>) -> Pose {
    let to_world = world_matrix(graph, body);
    Pose {
        position: to_world.w_axis.truncate(),
        rotation: search(&Mat3::from_mat4(to_world).into()),
    }
}

/// How far off `rotation` physics reads the `axes` of a matrix, in radians.
fn error(axes: Mat3, rotation: Quat) -> f32 {
    let error = 2.0 * (search(&axes.into()) * rotation.conjugate()).xyz().length();
    if error.is_nan() { f32::MAX } else { error }
}

/// Whether physics would read another rotation than this from a body's `matrix`. A scale misleads its
/// search too.
pub(crate) fn misreads(matrix: &Mat4, rotation: Quat) -> bool {
    error(Mat3::from_mat4(*matrix), rotation) > EXACT
}

/// A matrix from which physics reads just `pose`. A stretch along the axis of the turn leaves the answer
/// as it is, and the right one takes the search there in its first round.
pub(super) fn legible(pose: &Pose) -> Mat4 {
    let mut axes = Mat3::from_quat(pose.rotation);
    if error(axes, pose.rotation) > EXACT {
        let (axis, angle) = (pose.rotation * pose.rotation.w.signum()).to_axis_angle();
        let along = Mat3::from_cols(axis * axis.x, axis * axis.y, axis * axis.z);
        // From a true half turn the search has no way to go, and just short of one rounding may spoil it.
        let stretched = |step: u8| {
            let angle = angle.min(PI - EXACT * (0.3 + 0.03 * f32::from(step)));
            Mat3::from_axis_angle(axis, angle)
                + along * (2.0 * (angle.sin() / angle - angle.cos()) - 1.0)
        };
        axes = (0..20)
            .map(stretched)
            .find(|&it| error(it, pose.rotation) <= EXACT)
            .unwrap_or(stretched(20));
    }
    Mat4::from_translation(pose.position) * Mat4::from_mat3(axes)
}

/// Whether physics would get this rotation of a body wrong.
pub fn is_garbled(rotation: Quat) -> bool {
    2.0 * (recovered(rotation) * rotation.conjugate()).xyz().length() > TOLERANCE
}

/// The nearest rotation about the same axis that physics gets right, with a margin for the
/// rounding on the way there. It is almost always the same one, and under a degree away.
pub fn ungarbled(rotation: Quat) -> Quat {
    let axis = rotation.xyz().normalize_or(Vec3::Y);
    let nudged = |steps: f32| (Quat::from_axis_angle(axis, steps * NUDGE) * rotation).normalize();
    let is_safe = |steps: &f32| {
        [0.0, -0.02, 0.02, -0.3, 0.3].iter().all(|margin| !is_garbled(nudged(steps + margin)))
    };
    let mut tries = (0..MOST_NUDGES).map(f32::from).flat_map(|steps| [steps, -steps]);
    tries.find(is_safe).map_or(rotation, nudged)
}

/// Moves a position-based kinematic body to `pose` over the coming step, so that physics knows
/// its velocity. Unlike a written transform, this works at any speed and through every angle. Under
/// a rotated parent, Fyrox may still garble a rare tick.
pub fn move_kinematic(graph: &mut Graph, body: Handle<RigidBody>, pose: &Pose) {
    if !(pose.position.is_finite() && pose.rotation.is_normalized()) {
        return;
    }
    // Physics wrote the present rotation with noise of its own, and is about to read it back.
    let written = world_pose(graph, body.to_base());
    let now = ungarbled(written.rotation);
    set_world_pose(graph, body.to_base(), &Pose { rotation: now, ..written });
    // Between quaternions of opposite signs, physics would spin the long way round.
    let next = ungarbled(pose.rotation);
    let next = if next.dot(recovered(now)) < 0.0 { -next } else { next };
    if let Ok(body) = graph.try_get_mut(body) {
        let position = Vector3::from(pose.position);
        body.set_next_kinematic_position(Isometry3::from_parts(position.into(), next.into()));
    }
}

/// Puts a body at `position` with no rotation in the world. Physics writes a body's rotation back
/// as one under its parent, by the same search, so that one must not be garbled either.
pub(crate) fn stand_unturned(graph: &mut Graph, body: Handle<Node>, position: Vec3) {
    let Ok(parent) = graph.try_get_node(body).map(|body| body.parent()) else { return };
    let above = world_pose(graph, parent).rotation;
    let rotation =
        if above == Quat::IDENTITY { above } else { above * ungarbled(above.conjugate()) };
    set_world_pose(graph, body, &Pose { position, rotation });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    fn physics_can_be_told_every_rotation(
        #[values(Vec3::Y, Vec3::X, Vec3::ONE.normalize())] axis: Vec3,
    ) {
        for degrees in (0..36_000u16).map(|it| f32::from(it) / 100.0) {
            let rotation = Quat::from_axis_angle(axis, degrees.to_radians());
            assert!(
                !misreads(&legible(&Pose { rotation, ..Pose::default() }), rotation),
                "{degrees}"
            );
        }
    }
}
