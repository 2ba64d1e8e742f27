//! The node that marks the foothold or the grip.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use ledge_core::Pose;
use player_fsm::Command;

use crate::prelude::*;
use crate::{SurfaceMarker, collider_of, engine};

const NAME: &str = "Anchor";

/// Whether `node` is some character's anchor.
pub(super) fn is_one(graph: &Graph, node: Handle<Node>) -> bool {
    graph.try_get_node(node).is_ok_and(|node| node.is_pivot() && node.name() == NAME)
}

/// The anchor that was copied along with `body`, if any. It was the last child to be added.
pub(super) fn under(graph: &Graph, body: Handle<Node>) -> Handle<Node> {
    graph[body].children().iter().copied().rfind(|&child| is_one(graph, child)).unwrap_or_default()
}

/// Poses the anchor for `shown`, the command whose step has just ended. The anchor lives under
/// the character's `body`, or under a platform that adopts it, and is made again if it has gone.
pub(super) fn pose(
    graph: &mut Graph,
    anchor: &mut Handle<Node>,
    body: Handle<Node>,
    scale: Vec3,
    shown: &Command,
    rotation: Quat,
) {
    if !graph.is_valid_handle(*anchor) {
        *anchor = PivotBuilder::new(BaseBuilder::new().with_name(NAME)).build(graph).transmute();
    }

    let adopter = shown.anchor.filter(|held| {
        SurfaceMarker::of(graph, collider_of(held.collider))
            .is_some_and(|marker| *marker.adopts_anchor)
    });
    let parent = adopter.map_or(body, |held| graph[collider_of(held.collider)].parent());
    if graph[*anchor].parent() != parent {
        graph.link_nodes(*anchor, parent);
    }
    if let Some(held) = adopter {
        // The platform's node may already have been moved for the coming step.
        let drawn = engine::collider_pose(graph, collider_of(held.collider));
        let position = held.pose.carry_to(&drawn, held.point);
        let rotation = held.pose.turn_to(&drawn) * rotation;
        engine::set_world_pose(graph, *anchor, &Pose { position, rotation });
    } else {
        // The body is never rotated, so only its scale lies between its space and the world's.
        let position = shown.anchor.map_or(Vec3::ZERO, |held| (held.point - shown.feet) / scale);
        engine::set_local_pose(&mut graph[*anchor], &Pose { position, rotation });
    }
}
