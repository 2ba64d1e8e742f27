//! Rotations that Fyrox garbles.
//!
//! Fyrox recovers a body's rotation from its matrix by sixteen rounds of a search that starts at
//! no rotation. For a few rotations, a half turn among them, that ends tens of degrees off.

use fyrox::core::algebra::{Isometry3, Matrix3, UnitQuaternion};
use glam::Mat3;
use ledge_core::Pose;

use super::{set_world_pose, world_matrix, world_pose};
use crate::prelude::*;

/// A rotation that comes back further off than this, in radians, is garbled.
const TOLERANCE: f32 = 0.001;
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

/// The pose that physics will make of a body's transform. A scale misleads its search too.
pub fn body_pose_in_physics(graph: &Graph, body: Handle<Node>) -> Pose {
    let to_world = world_matrix(graph, body);
    Pose {
        position: to_world.w_axis.truncate(),
        rotation: search(&Mat3::from_mat4(to_world).into()),
    }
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
