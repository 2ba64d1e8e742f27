//! Drawings of ropes, bars, blocks and placed links.

use fyrox_adapter::gameplay_core::overlay::Pen;
use fyrox_adapter::ledge_core::Bounds;
use fyrox_adapter::parkour_moves::{Ceiling, Push};
use fyrox_adapter::*;

use super::strokes::{arrival, arrow};
use super::{BODY, JUMP, WINDOW};
use crate::prelude::*;

/// The arcs of a rope go this many degrees to each side.
const SWING: i8 = 50;

/// A rope has no mesh until the game runs, so it is drawn whether it is selected or not.
pub(crate) fn rope(sketch: &mut Sketch, graph: &Graph, sensor: Handle<Node>, rope: &Rope) {
    let pose = world_pose(graph, sensor);
    sketch.line(pose.position, pose.to_world(rope.end()), WINDOW);
    sketch.mark(pose.to_world(rope.end()), 0.15, WINDOW);
}

pub(super) fn draw(sketch: &mut Sketch, graph: &Graph, node: &Node) {
    for sensor in node.children().iter().copied().chain([node.handle()]) {
        let (Some(rope), pose) =
            (graph[sensor].try_get_script::<Rope>(), world_pose(graph, sensor))
        else {
            continue;
        };
        for axis in [Vec3::X, Vec3::Z] {
            let turns = (-SWING..=SWING)
                .step_by(5)
                .map(|it| Quat::from_axis_angle(axis, f32::from(it).to_radians()));
            sketch.path(turns.map(|turn| pose.to_world(turn * rope.end())), JUMP);
        }
    }
    if let Some(link) = RouteLink::of(graph, node.handle()) {
        arrow(sketch, link.from + Vec3::Y, link.to - link.from, JUMP);
        arrival(
            sketch,
            &Pose { position: link.to, rotation: player_fsm::facing(link.to - link.from, Vec3::Y) },
        );
    }
}

/// Shows where a character hangs under bars with these `bounds`, or the ways that a block goes.
pub(super) fn tagged(sketch: &mut Sketch, tag: Tag, bounds: &Bounds, rotation: Quat) {
    let middle = bounds.min().midpoint(bounds.max());
    if tag == Tag::named(Ceiling::TAG) {
        let height = bounds.min().y - Ceiling::default().gap - Tuning::default().body().crown;
        arrival(sketch, &Pose { position: middle.with_y(height), rotation });
    }
    if tag == Tag::named(Push::TAG) {
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            arrow(
                sketch,
                middle.with_y(bounds.min().y + 0.05),
                rotation * way * (bounds.max() - bounds.min()).max_element(),
                BODY,
            );
        }
    }
}
