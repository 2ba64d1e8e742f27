//! A model's joints, for the trace.

use course_core::Line;

use fyrox_adapter::player_fsm::Anchor;

use fyrox_adapter::{Humanoid, Pose, collider_of};
use glam::Mat4;

use crate::prelude::*;

/// Adds where the picture has each joint of the model on `body`, if it wears one. `anchor` is that of
/// the tick that the picture shows.
pub(super) fn add(
    line: &mut Line,
    graph: &Graph,
    body: Handle<Node>,
    anchor: Option<Anchor>,
) -> Option<()> {
    let humanoid = graph.try_get_script_of::<Humanoid>(body).ok()?;
    let carrier = anchor.and_then(|anchor| {
        let (_, rotation, position) =
            Mat4::from(graph.try_get(collider_of(anchor.collider)).ok()?.global_transform())
                .to_scale_rotation_translation();
        Some((Pose { position, rotation }, anchor.pose))
    });
    let place = |bone: Handle<Node>| {
        let point = Vec3::from(graph[bone].global_position());
        // A solid that is moved by its transform is drawn a tick ahead, with the model that it carries.
        carrier.map_or(point, |(drawn, own)| drawn.carry_to(&own, point))
    };
    line.add_joints(|joint| humanoid.bone(joint).map(place));
    Some(())
}
