//! Drawings of volumes, props, marked surfaces and paths.

use fyrox_adapter::engine::collider_pose;
use fyrox_adapter::gameplay_core::overlay::Pen;
use fyrox_adapter::ledge_core::Bounds;
use fyrox_adapter::*;

use super::strokes::{arrival, arrow};
use super::{BODY, JUMP, PROBE, WINDOW};
use crate::prelude::*;

const DANGER: Color = Color::opaque(255, 70, 60);
/// An arrow for a velocity is as long as this many seconds of it.
const ARROW_SECONDS: f32 = 0.25;

/// A camera looks at a point this high on a character.
const FOCUS_HEIGHT: f32 = 1.5;

pub(super) fn draw(sketch: &mut Sketch, graph: &Graph, node: &Node) {
    let Pose { position, rotation } = world_pose(graph, node.handle());
    let place =
        |other: Handle<Node>| graph.is_valid_handle(other).then(|| world_pose(graph, other));
    if node.has_script::<Checkpoint>() {
        arrival(sketch, &Pose { position, rotation });
    }
    if let Some(goal) = node.try_get_script::<Teleporter>().and_then(|it| place(*it.destination)) {
        arrow(sketch, position + Vec3::Y, goal.position - position, JUMP);
        arrival(sketch, &goal);
    }
    if let Some(target) = node.try_get_script::<Trigger>().and_then(|it| place(*it.target)) {
        arrow(sketch, position, target.position - position, WINDOW);
    }
    if let Some(shot) = node.try_get_script::<CameraZone>().and_then(|it| it.shot(graph)) {
        view(sketch, position + Vec3::Y * FOCUS_HEIGHT, shot);
    }
    if let Some(spring) = node.try_get_script::<Spring>() {
        throw(sketch, position, rotation * Vec3::Y, *spring.height);
    }
    if let Some(hazard) = node.try_get_script::<Hazard>() {
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            let blow = if *hazard.respawns {
                Vec3::NEG_Y * 4.0
            } else {
                way * *hazard.knockback_speed + Vec3::Y * *hazard.lift_speed
            };
            arrow(sketch, position + way * 0.5, blow * ARROW_SECONDS, DANGER);
        }
    }
    if let Some(it) = node.try_get_script::<FallingPlatform>() {
        arrow(
            sketch,
            position,
            Vec3::NEG_Y * *it.acceleration * it.fall_seconds.powi(2) / 2.0,
            DANGER,
        );
    }
    if let Some(lock) = node.try_get_script::<SideScroller>() {
        let along = Vec3::from(*lock.along).normalize_or_zero() * 20.0;
        match lock.path.len() {
            0 | 1 => arrow(sketch, position - along, 2.0 * along, PROBE),
            _ => path(
                sketch,
                lock.path.iter().map(|&point| point.into()).collect(),
                *lock.is_loop,
                PROBE,
            ),
        }
    }
    let own = std::iter::once(node.handle()).chain(node.children().iter().copied());
    for collider in
        own.filter(|&it| graph[it].has_component::<Collider>()).map(|it| it.transmute::<Collider>())
    {
        if let Some(it) = node.try_get_script().filter(|_| graph[collider].is_sensor()) {
            volume(sketch, graph, collider, it);
        }
        if let Some(it) = node.try_get_script() {
            marker(sketch, graph, collider, it);
        }
        if let Some(it) = node.try_get_script::<Trigger>().filter(|it| it.target.is_none())
            && let Some(bounds) = bounds_of(graph, collider)
        {
            let color = if *it.only_once { JUMP } else { WINDOW };
            for ring in 1..=3u8 {
                sketch.circle(
                    bounds.min().midpoint(bounds.max()),
                    Vec3::Y,
                    0.2 * f32::from(ring),
                    color,
                );
            }
        }
    }
}

/// A rail has no mesh until the game runs, so it is drawn whether it is selected or not.
pub(crate) fn rail(sketch: &mut Sketch, graph: &Graph, sensor: Handle<Collider>, rail: &Rail) {
    let pose = collider_pose(graph, sensor);
    path(
        sketch,
        rail.usable_points().map(|point| pose.to_world(point)).collect(),
        *rail.is_loop,
        if *rail.by_hands { WINDOW } else { PROBE },
    );
}

fn path(sketch: &mut Sketch, points: Vec<Vec3>, is_loop: bool, color: Color) {
    for &point in &points {
        sketch.mark(point, 0.15, color);
    }
    sketch.path(points.iter().chain(points.first().filter(|_| is_loop)).copied(), color);
}

/// Where a zone's `shot` has the camera, for a character whose `focus` is in its middle.
fn view(sketch: &mut Sketch, focus: Vec3, shot: Shot) {
    const CORNERS: [[f32; 2]; 5] = [[1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]];
    let looking = |position: Vec3, way: Vec3| Pose {
        position,
        rotation: player_fsm::facing(way, way.cross(Vec3::Y.cross(way)).normalize_or(Vec3::Z)),
    };
    let eye = match shot {
        Shot::Fixed { pose, tracks: false } => pose,
        Shot::Fixed { pose, .. } => looking(pose.position, focus - pose.position),
        Shot::Angle { forward, distance } => looking(focus - forward * distance, forward),
        Shot::Distance(distance) => return sketch.circle(focus, Vec3::Y, distance, WINDOW),
        _ => return,
    };
    // This is a picture of 16 by 9, and 60 degrees high.
    let frame = CORNERS.map(|[x, y]| eye.to_world(Vec3::new(1.03 * x, 0.58 * y, 1.0)));
    for &corner in &frame {
        sketch.line(eye.position, corner, WINDOW);
    }
    sketch.path(frame, WINDOW);
    arrow(sketch, eye.position, eye.rotation * Vec3::Z * eye.position.distance(focus), PROBE);
}

/// The flight of the soles, which is the same under any strength of gravity.
fn throw(sketch: &mut Sketch, from: Vec3, way: Vec3, height: f32) {
    let times = (0..=24u8).map(|part| f32::from(part) / 12.0 * way.y.max(0.3));
    sketch.path(times.map(|time| from + (way * 2.0 * time - Vec3::Y * time * time) * height), JUMP);
    sketch.circle(from + (way * 2.0 - Vec3::Y * way.y) * way.y * height, Vec3::Y, 0.5, JUMP);
}

/// The box round a collider of a plain shape. That of a mesh would take too long to find.
fn bounds_of(graph: &Graph, collider: Handle<Collider>) -> Option<Bounds> {
    let is_plain = sources_of(graph[collider].shape()).is_empty();
    let corners: Vec<_> = is_plain.then(|| triangles_of(graph, collider))?.flatten().collect();
    Some(Bounds::between(
        corners.iter().copied().reduce(Vec3::min)?,
        corners.iter().copied().reduce(Vec3::max)?,
    ))
}

fn volume(sketch: &mut Sketch, graph: &Graph, sensor: Handle<Collider>, volume: &Volume) {
    let pose = collider_pose(graph, sensor);
    let bounds = bounds_of(graph, sensor).unwrap_or(Bounds::at(pose.position).inflated(1.0));
    let at = |share: Vec3| bounds.min() + (bounds.max() - bounds.min()) * share;
    for (x, z) in [(0.25, 0.25), (0.25, 0.75), (0.75, 0.25), (0.75, 0.75)] {
        let place = at(Vec3::new(x, 0.5, z));
        arrow(sketch, place, pose.rotation * Vec3::from(*volume.flow) * ARROW_SECONDS, PROBE);
        let down = match *volume.gravity {
            Pull::Down => pose.rotation * Vec3::NEG_Y,
            Pull::TowardCentre => (pose.position - place).normalize_or_zero(),
            _ => Vec3::ZERO,
        };
        arrow(sketch, place, down * *volume.gravity_factor, JUMP);
        if *volume.is_water || *volume.speed_factor != 1.0 {
            let color = if *volume.is_water { PROBE } else { WINDOW };
            for radius in [0.2, 0.4] {
                sketch.circle(at(Vec3::new(x, 1.0, z)), Vec3::Y, radius, color);
            }
        }
    }
}

fn marker(sketch: &mut Sketch, graph: &Graph, collider: Handle<Collider>, marker: &SurfaceMarker) {
    let Some(bounds) = bounds_of(graph, collider) else { return };
    let (middle, size) = (bounds.min().midpoint(bounds.max()), bounds.max() - bounds.min());
    let (top, turn) =
        (middle.with_y(bounds.max().y + 0.02), collider_pose(graph, collider).rotation);
    if *marker.climbing != Climbing::No {
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            arrow(
                sketch,
                middle.with_y(bounds.min().y) + way * (size / 2.0 + 0.1),
                Vec3::Y * size.y,
                BODY,
            );
        }
    }
    arrow(
        sketch,
        top,
        turn * Vec3::from(*marker.belt_velocity + *marker.launch_velocity) * ARROW_SECONDS,
        WINDOW,
    );
    super::parkour::tagged(sketch, Tag::named(&marker.tag), &bounds, turn);
    if *marker.bounces {
        arrow(sketch, top, Vec3::Y, JUMP);
    }
    // The less the grip, the wider the skid.
    if *marker.grip != 1.0 {
        sketch.circle(top, Vec3::Y, 0.2 / marker.grip.max(0.01), PROBE);
    }
}
