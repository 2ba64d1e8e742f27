//! Keeping a body in physics where its node is. Fyrox misreads some rotations, and drops a move of
//! under a millimetre.

use fyrox::core::math::m4x4_approx_eq;
use fyrox::scene::rigidbody::RigidBodyType;
use glam::Mat4;
use ledge_core::Pose;

use super::watch::Change;
use crate::engine::{self, Direct};
use crate::prelude::*;

#[derive(Default)]
pub(super) struct Body {
    /// The scale that it had when it last moved.
    scale: Option<Vec3>,
    /// The rotation that physics was to make it with, if it will misread that.
    misread: Option<Quat>,
}

impl Body {
    /// Looks after `body`, which with the nodes above it has had this `change`. Returns whether it has
    /// another scale.
    pub(super) fn update(
        &mut self,
        graph: &mut Graph,
        direct: &mut Direct,
        body: Handle<RigidBody>,
        change: Change,
    ) -> bool {
        let is_new = self.scale.is_none() || change.is_enabled_again;
        if !(is_new || change.has_moved || self.misread.is_some()) {
            return false;
        }
        let (node, kind) = (body.to_base(), graph[body].body_type());
        let scale = engine::world_scale(graph, node);
        let is_rescaled = self.scale.replace(scale).is_some_and(|before| before != scale);
        // A loose body goes where physics takes it.
        if kind == RigidBodyType::Dynamic && !is_new && scale == Vec3::ONE && self.misread.is_none()
        {
            return is_rescaled;
        }
        let (mut pose, was_misread) = (engine::world_pose(graph, node), self.misread.take());
        if kind != RigidBodyType::Static {
            // Physics writes the rotation back by the same search, so it must be one that survives that.
            let wanted = was_misread.unwrap_or(pose.rotation);
            let rotation =
                if engine::is_garbled(wanted) { engine::ungarbled(wanted) } else { wanted };
            if rotation != pose.rotation {
                pose = Pose { rotation, ..pose };
                engine::set_world_pose(graph, node, &pose);
            }
        }
        let matrix = engine::world_matrix(graph, node);
        if !matrix.is_finite() {
            return false;
        }
        let is_dropped = m4x4_approx_eq(&matrix.into(), &graph[body].global_transform());
        let is_misread = is_misread(&matrix, &pose, kind);
        if is_dropped || is_misread {
            direct.place_body(graph, body, &pose);
        }
        self.misread = (is_new && is_misread).then_some(pose.rotation);
        is_rescaled
    }
}

/// A body that physics moves cannot be held closer than the search reads a plain rotation.
fn is_misread(matrix: &Mat4, pose: &Pose, kind: RigidBodyType) -> bool {
    let is_plain =
        || matrix.abs_diff_eq(Mat4::from_rotation_translation(pose.rotation, pose.position), 1e-4);
    (kind == RigidBodyType::Static || !is_plain()) && engine::misreads(matrix, pose.rotation)
}
