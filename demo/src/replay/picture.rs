//! What is drawn of a tick, for the trace: a model's joints, and the camera.

use course_core::Line;
use fyrox_adapter::player_fsm::Anchor;
use fyrox_adapter::{Character, Humanoid, OrbitCamera, Pose, collider_of};
use glam::Mat4;

use crate::prelude::*;

/// Takes a `point` of the picture to the tick of this `anchor`. A solid that is moved by its transform is drawn a tick
/// ahead, with what it carries.
fn at_tick(graph: &Graph, anchor: Option<Anchor>, point: Vec3) -> Vec3 {
    let carried = anchor.and_then(|anchor| {
        let (_, rotation, position) =
            Mat4::from(graph.try_get(collider_of(anchor.collider)).ok()?.global_transform())
                .to_scale_rotation_translation();
        Some(Pose { position, rotation }.carry_to(&anchor.pose, point))
    });
    carried.unwrap_or(point)
}

/// Adds where the picture has each joint of the model on `body`, if it wears one. `anchor` is that of
/// the tick that the picture shows.
pub(super) fn add_joints(
    line: &mut Line,
    graph: &Graph,
    body: Handle<Node>,
    anchor: Option<Anchor>,
) {
    if let Ok(humanoid) = graph.try_get_script_of::<Humanoid>(body) {
        let place =
            |bone: Handle<Node>| at_tick(graph, anchor, graph[bone].global_position().into());
        line.add_joints(|joint| humanoid.bone(joint).map(place));
    }
}

/// The same for the view of a `camera`. It follows the body, which is ahead only once that has been put in its next place.
pub(super) fn add_camera(
    line: &mut Line,
    graph: &Graph,
    [body, camera]: [Handle<Node>; 2],
    anchor: Option<Anchor>,
) -> Option<()> {
    let mut picture = *graph.try_get_script_of::<OrbitCamera>(camera).ok()?.picture()?;
    if graph.try_get_script_of::<Character>(body).ok()?.command().is_some_and(|it| it.relocate) {
        picture.pose.position = at_tick(graph, anchor, picture.pose.position);
    }
    line.add_camera(&picture);
    Some(())
}
