//! Animated platforms that physics does not follow.

use std::collections::HashMap;

use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::scene::animation::{Animation, AnimationPlayer};

use super::Report;
use super::fix::{Edit, Fix};
use crate::prelude::*;

/// A transform that changes by less than this in a tick never reaches physics.
const DEAD_ZONE: f32 = 0.001;
const TICKS_PER_SECOND: f32 = 60.0;
const SAMPLES: u16 = 200;

/// The nodes that animations move, and whether each moves too slowly for most of the time.
pub(super) type Animated = HashMap<Handle<Node>, bool>;

pub(super) fn animated(graph: &Graph, root: Handle<Node>) -> Animated {
    let mut nodes = Animated::new();
    let players =
        descendants(graph, root).filter_map(|(_, node)| node.component_ref::<AnimationPlayer>());
    for animation in players.flat_map(|player| player.animations().iter()) {
        for (node, is_slow) in moved_by(animation) {
            // One track that moves it fast enough carries the slow ones along.
            *nodes.entry(node).or_insert(true) &= is_slow;
        }
    }
    nodes
}

fn moved_by(animation: &Animation) -> Vec<(Handle<Node>, bool)> {
    let (state, span) = (animation.tracks_data().state(), animation.time_slice());
    let step = (span.end - span.start) / f32::from(SAMPLES);
    let tracks = state.data_ref().into_iter().flat_map(|data| data.tracks());
    let moving = tracks.filter(|track| {
        matches!(track.value_binding(), ValueBinding::Position | ValueBinding::Rotation)
    });
    let judged = moving.filter_map(|track| {
        let value = |sample: u16| {
            track.fetch(span.start + step * f32::from(sample)).map(|bound| bound.value)
        };
        let per_tick = |sample| {
            change(value(sample)?, value(sample + 1)?)
                .map(|change| change / step * animation.speed().abs() / TICKS_PER_SECOND)
        };
        let changes: Vec<_> =
            (0..SAMPLES).filter_map(per_tick).filter(|&change| change > 0.0).collect();
        let slow = changes.iter().filter(|&&change| change < DEAD_ZONE).count();
        let target = animation.track_bindings().get(&track.id())?.target();
        (!changes.is_empty()).then_some((target, 2 * slow > changes.len()))
    });
    judged.collect()
}

fn change(from: TrackValue, to: TrackValue) -> Option<f32> {
    match (from, to) {
        (TrackValue::Vector3(from), TrackValue::Vector3(to)) => Some((to - from).amax()),
        (TrackValue::UnitQuaternion(from), TrackValue::UnitQuaternion(to)) => {
            Some(2.0 * (to * from.inverse()).vector().norm())
        }
        _ => None,
    }
}

pub(super) fn check(report: &mut Report, graph: &Graph, node: &Node, animated: &Animated) {
    let Some(body) = node.component_ref::<RigidBody>() else { return };
    let mut is_animated = |node: &Node| animated.contains_key(&node.handle());
    let Some((handle, mover)) = graph.find_up(node.handle(), &mut is_animated) else { return };
    let is_slow = animated[&handle];
    let (name, is_itself) = (node.name(), handle == node.handle());
    if matches!(
        body.body_type(),
        RigidBodyType::KinematicPositionBased | RigidBodyType::KinematicVelocityBased
    ) {
        let animated = if is_itself {
            "is animated".to_owned()
        } else {
            format!("is under the animated \"{}\"", mover.name())
        };
        let message = format!(
            "The kinematic body \"{name}\" {animated}, but physics writes its old pose back. A static body follows an animation exactly."
        );
        report.add(
            message,
            Fix::new("Make it static", [Edit::BodyType(node.handle(), RigidBodyType::Static)]),
        );
    }
    if is_slow && body.body_type() != RigidBodyType::Dynamic {
        let message = format!(
            "\"{name}\" is animated more slowly than 6 cm or 3.4° a second, so its collider stays behind. Speed it up, or use a Platform Mover."
        );
        report.add(message, None);
    }
}
