//! Mistakes in how ropes, bars, blocks and placed links are set up.

use fyrox_adapter::parkour_moves::{Ceiling, Push};
use fyrox_adapter::*;

use super::Report;
use crate::prelude::*;

/// A rope whose node is tilted by more than this cosine is not drawn where it is caught.
const PLUMB_COSINE: f32 = 0.995;

pub(super) fn check(report: &mut Report, graph: &Graph, node: &Node) {
    if let Some(it) = node.try_get_script() {
        rope(report, graph, node, it);
    }
    if let Some(it) = node.try_get_script() {
        tagged(report, graph, node, it);
    }
    if let Some(it) = node.try_get_script() {
        link(report, graph, node, it);
    }
}

fn rope(report: &mut Report, graph: &Graph, node: &Node, rope: &Rope) {
    let (name, up) = (node.name(), world_pose(graph, node.handle()).rotation * Vec3::Y);
    if !(node.has_component::<Collider>()
        && graph.try_get_of_type::<RigidBody>(node.parent()).is_ok())
    {
        report.add(SetupError::new(graph, node.handle(), Missing::OwnCollider), None);
    }
    if rope.end() == Vec3::ZERO {
        report.add(format!("The Rope on \"{name}\" has no length. Set its Length."), None);
    }
    let is_usual = |it: &Node| {
        it.try_get_script::<Volume>().is_none_or(|it| *it.gravity == Pull::Unchanged)
            && it.try_get_script::<Character>().is_none_or(|it| Vec3::from(*it.up) == Vec3::Y)
    };
    if up.y < PLUMB_COSINE && graph.linear_iter().all(is_usual) {
        report.add(
            format!("The Rope on \"{name}\" does not hang straight down. Turn its node upright."),
            None,
        );
    }
}

fn tagged(report: &mut Report, graph: &Graph, node: &Node, marker: &SurfaceMarker) {
    let (name, tag) = (node.name(), Tag::named(&marker.tag));
    let body = [node.handle(), node.parent()]
        .into_iter()
        .find_map(|it| graph.try_get_of_type::<RigidBody>(it).ok());
    if tag == Tag::named(Push::TAG)
        && body.is_none_or(|it| it.body_type() != RigidBodyType::Dynamic)
    {
        report.add(
            format!(
                "\"{name}\" has the tag of a block, but cannot be pushed. Make its body dynamic."
            ),
            None,
        );
    }
    let colliders = super::props::colliders(graph, node);
    if tag == Tag::named(Ceiling::TAG) && colliders.iter().all(|it| it.is_sensor()) {
        report.add(format!("\"{name}\" has the tag of monkey bars, but nothing to hold. Give it a collider that is no sensor."), None);
    }
}

fn link(report: &mut Report, graph: &Graph, node: &Node, link: &RouteLink) {
    let (name, wanted) = (node.name(), link.plain_name());
    if !graph.is_valid_handle(*link.to) {
        report.add(
            format!("The Route Link on \"{name}\" leads nowhere. Set its To field to a node."),
            None,
        );
    }
    let known = Vec::from_iter(registered_moves().iter().map(|it| it.name));
    if !wanted.is_empty() && !known.contains(&&*wanted) {
        report.add(format!("The Route Link on \"{name}\" names the move \"{wanted}\", which is not registered. Unless your code adds that, use one of {}.", known.join(", ")), None);
    }
}
