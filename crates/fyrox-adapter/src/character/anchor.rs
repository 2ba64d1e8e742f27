//! The node that marks the foothold or the grip.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use ledge_core::Pose;
use player_fsm::Command;

use super::skin::facing;
use crate::prelude::*;
use crate::{SurfaceMarker, collider_of, engine};

/// Poses the anchor for `shown`, the command whose step has just ended. The anchor lives under
/// the character's `body`, or under a platform that adopts it, and is made again if it has gone.
pub(super) fn pose(
    graph: &mut Graph,
    anchor: &mut Handle<Node>,
    body: Handle<Node>,
    shown: &Command,
) {
    if !graph.is_valid_handle(*anchor) {
        *anchor =
            PivotBuilder::new(BaseBuilder::new().with_name("Anchor")).build(graph).transmute();
    }
    let collider = shown.anchor.map(|anchor| collider_of(anchor.frame)).unwrap_or_default();
    let adopts = SurfaceMarker::of(graph, collider).is_some_and(|marker| *marker.adopts_anchor);
    let parent = if adopts { graph[collider].parent() } else { body };
    if graph[*anchor].parent() != parent {
        graph.link_nodes(*anchor, parent);
    }
    let mut pose = Pose {
        position: shown.anchor.map_or(shown.feet, |anchor| anchor.point),
        rotation: facing(shown.heading, shown.up),
    };
    if let Some(held) = shown.anchor.filter(|_| adopts) {
        // The platform's node may already have been moved for the coming step.
        let drawn = engine::collider_pose(graph, collider);
        pose = Pose {
            position: held.pose.carry_to(&drawn, pose.position),
            rotation: held.pose.turn_to(&drawn) * pose.rotation,
        };
    } else if pose.position == shown.feet {
        // Standing, it rests at the body's origin, which spares a crowd most of this work.
        let transform = graph[*anchor].local_transform();
        if **transform.position() != Vector3::zeros()
            || Quat::from(**transform.rotation()) != pose.rotation
        {
            graph[*anchor]
                .local_transform_mut()
                .set_position(Vector3::zeros())
                .set_rotation(pose.rotation.into());
        }
        return;
    }
    engine::set_world_pose(graph, *anchor, &pose);
}
