//! Drawings of what the selected node's settings mean.

mod parkour;
mod props;
mod strokes;

use fyrox_adapter::Sketch;
use fyrox_adapter::gameplay_core::overlay::Pen;
use fyrox_adapter::ledge_core::{Capsule, Hold};
pub(crate) use parkour::rope;
pub(crate) use props::rail;

use crate::prelude::*;

const BODY: Color = Color::opaque(90, 255, 140);
const PROBE: Color = Color::opaque(110, 200, 255);
const WINDOW: Color = Color::opaque(255, 210, 60);
const JUMP: Color = Color::opaque(255, 130, 230);
const GHOST: Color = Color::WHITE;

/// A body's place and axes.
struct Stand {
    feet: Vec3,
    up: Vec3,
    ahead: Vec3,
}

/// Draws the gizmos of `selected`, of the nodes that it is a part of, and of its colliders.
pub(crate) fn draw(sketch: &mut Sketch, graph: &Graph, selected: Handle<Node>) {
    let children = graph
        .try_get_node(selected)
        .into_iter()
        .flat_map(|node| node.children())
        .map(|&child| &graph[child]);
    for collider in children.filter(|child| child.has_component::<Collider>()) {
        props::draw(sketch, graph, collider);
    }

    upward(sketch, graph, selected);
}

fn upward(sketch: &mut Sketch, graph: &Graph, selected: Handle<Node>) {
    let Ok(node) = graph.try_get_node(selected) else { return };
    props::draw(sketch, graph, node);
    parkour::draw(sketch, graph, node);
    let pose = world_pose(graph, selected);
    let stand = |up: Vec3| Stand {
        feet: pose.position,
        up,
        ahead: (pose.rotation * Vec3::Z).reject_from(up).normalize_or(up.any_orthonormal_vector()),
    };
    if let Some(character) = node.try_get_script::<Character>() {
        let (stand, tuning) = (
            stand(Vec3::from(*character.up).normalize_or(Vec3::Y)),
            character.tuning(graph, selected),
        );
        floating(sketch, &stand, &tuning);
        grab_window(sketch, &stand, &tuning);
        jump(sketch, &stand, &tuning);
    } else if let Some(body) = node.try_get_script::<FloatingBody>() {
        floating(sketch, &stand(Vec3::Y), &body.tuning(graph, selected));
    } else if let Some(mover) = node.try_get_script::<PlatformMover>() {
        let stops: Vec<_> = mover.stops().into_iter().map(|stop| pose.position + stop).collect();
        for &stop in &stops {
            sketch.capsule(Capsule::sphere(stop, 0.2), WINDOW);
        }
        sketch.path(stops, WINDOW);
        if let Some(axis) = Vec3::from(*mover.spin).try_normalize() {
            sketch.circle(pose.position + axis * 0.5, axis, 1.0, WINDOW);
        }
    } else {
        upward(sketch, graph, node.parent());
    }
}

/// The capsule, the gap under it, and the ground probe.
fn floating(sketch: &mut Sketch, &Stand { feet, up, .. }: &Stand, tuning: &Tuning) {
    let capsule = tuning.capsule();
    sketch.capsule(Capsule { spine: capsule.spine(feet, up), radius: capsule.radius }, BODY);
    for height in [0.0, capsule.step_height] {
        sketch.circle(feet + up * height, up, capsule.radius * 1.3, BODY);
    }
    sketch.line(feet + up * capsule.centre, feet - up * tuning.ground_range(), PROBE);
    sketch.circle(feet, up, capsule.radius / 2.0, PROBE);
}

/// The box in which a lip is caught, and the probes that look for it.
fn grab_window(sketch: &mut Sketch, &Stand { feet, up, ahead }: &Stand, tuning: &Tuning) {
    let (body, reach) = (tuning.body(), tuning.reach());
    let at = |side: f32, height: f32, far: f32| {
        feet + up.cross(ahead) * side * reach.hand_spread / 2.0
            + up * (body.crown + height)
            + ahead * (body.radius + far)
    };
    let outline = [
        (reach.assist, 0.0),
        (reach.assist, reach.distance),
        (-reach.depth, reach.distance),
        (-reach.depth, 0.0),
        (reach.assist, 0.0),
    ];
    for side in [-1.0, 1.0] {
        sketch.path(outline.map(|(height, far)| at(side, height, far)), WINDOW);
    }
    for &(height, far) in &outline {
        sketch.line(at(-1.0, height, far), at(1.0, height, far), WINDOW);
    }
    let turn = at(0.0, reach.assist, reach.distance);
    sketch.path(
        [
            at(0.0, 0.0, -body.radius),
            at(0.0, reach.assist, -body.radius),
            turn,
            at(0.0, -reach.depth, reach.distance),
        ],
        PROBE,
    );
}

/// The arc of the soles in a walking jump, and a bar at the highest lip in reach.
fn jump(sketch: &mut Sketch, &Stand { feet, up, ahead }: &Stand, tuning: &Tuning) {
    let times = (0..=24u8).map(|part| tuning.jump_seconds() * f32::from(part) / 24.0);
    sketch.path(
        times.map(|time| {
            feet + ahead * tuning.walk_speed() * time + up * tuning.jump_height_at(time)
        }),
        JUMP,
    );
    let (foot, side) = (
        feet + ahead * (tuning.body().radius + tuning.reach().distance),
        up.cross(ahead) * 2.0 * tuning.body().radius,
    );
    let lip = foot + up * tuning.highest_lip();
    sketch.line(lip - side, lip + side, JUMP);
    sketch.line(foot + up * (tuning.body().crown + tuning.reach().assist), lip, JUMP);
}

/// A stick figure in its capsule, hanging in `hold` with its soles at `feet`.
pub(crate) fn ghost(sketch: &mut Sketch, hold: &Hold, feet: Vec3, up: Vec3, tuning: &Tuning) {
    let (height, radius) = (tuning.body().crown, tuning.body().radius);
    sketch.capsule(
        Capsule { spine: tuning.capsule().spine(feet, up), radius },
        Color::opaque(150, 150, 170),
    );
    sketch.capsule(Capsule::sphere(feet + up * height * 0.92, height * 0.07), GHOST);
    let (neck, hips) = (feet + up * height * 0.8, feet + up * height * 0.5);
    sketch.line(neck, hips, GHOST);
    for (hand, side) in hold.hands.iter().zip([-1.0, 1.0]) {
        let outward = hold.right(up) * side * radius;
        sketch.path([neck, neck + outward * 0.7, hand.point], GHOST);
        sketch.line(hips, feet + outward * 0.5, GHOST);
        sketch.mark(hand.point, radius * 0.2, GHOST);
    }
}
