//! Finding a place to start in a level that marks none: open, low and near the middle.

use std::f32::consts::TAU;

use fyrox::scene::collider::Collider;
use fyrox::scene::rigidbody::RigidBody;
use fyrox_adapter::engine::{collider_pose, ungarbled};
use fyrox_adapter::ledge_core::rapier::Sandbox;
use fyrox_adapter::ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, Pose as RapierPose};
use fyrox_adapter::ledge_core::{Body, Footing, Probes};
use fyrox_adapter::{Pose, shape_of, triangles_of};

use crate::prelude::*;

/// A node with one of these names marks the start, in any case and with any separators.
const MARKER_NAMES: [&str; 5] = ["start", "spawn", "playerstart", "playerspawn", "infoplayerstart"];
/// How many places are tried. They are spread evenly over all that is flat enough.
const PLACES: u16 = 2000;
const DIRECTIONS: u8 = 8;
/// A view this long, in metres, is as good as any, and has room for the camera.
const LONG_VIEW: f32 = 8.0;
/// How far around a place there should be more floor.
const FOOTING: f32 = 1.5;

/// Where to start.
pub(super) struct Start {
    pub pose: Pose,
    /// The height of the level's lowest point.
    pub lowest: f32,
}

/// The solid colliders that are no character's.
pub(super) fn scenery(graph: &Graph) -> impl Iterator<Item = Handle<Collider>> {
    let is_scenery = |body: &RigidBody| !body.has_script::<Character>();
    let colliders = graph.linear_iter().filter_map(|node| node.component_ref::<Collider>());
    colliders
        .filter(move |it| {
            it.is_enabled()
                && !it.is_sensor()
                && graph.try_get_of_type(it.parent()).is_ok_and(is_scenery)
        })
        .map(|it| it.handle().transmute())
}

pub(super) fn find(graph: &Graph) -> Result<Start, String> {
    let (mut copy, body) = (Sandbox::default(), Body::default());
    for collider in scenery(graph) {
        let Pose { position, rotation } = collider_pose(graph, collider);
        let placed = |shape| {
            ColliderBuilder::new(shape).position(RapierPose::from_parts(position, rotation))
        };
        if let Some(shape) = shape_of(graph, collider) {
            copy.colliders.insert(placed(shape));
        }
    }
    copy.step(0.0);
    let boxes = || copy.colliders.iter().map(|(_, collider)| collider.compute_aabb());
    let low = boxes().map(|it| it.mins).reduce(Vec3::min).unwrap_or_default();
    let high = boxes().map(|it| it.maxs).reduce(Vec3::max).unwrap_or_default();
    let world = copy.world(None, &());
    let judge = Judge { probes: Probes::new(&world, &body, Vec3::Y), low, high };

    let tops = boxes().map(|it| (it.center().with_y(it.maxs.y), false));
    let rated = floors(graph, &body)
        .into_iter()
        .chain(tops)
        .filter_map(|(point, looks_up)| judge.rate(point, looks_up));
    let best = || rated.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pose)| pose);
    let pose = marked(graph, &judge).or_else(best).ok_or_else(|| {
        let [x, y, z] = (high - low).to_array();
        format!("it has no place for a body 1.8 m tall to stand; it measures {x:.2} by {y:.2} by {z:.2} m, with +Y up, and --scale changes that")
    })?;
    Ok(Start { pose: Pose { rotation: ungarbled(pose.rotation), ..pose }, lowest: low.y })
}

fn marked(graph: &Graph, judge: &Judge) -> Option<Pose> {
    let is_marker = |node: &&Node| {
        let letters: String = node.name().chars().filter(char::is_ascii_alphabetic).collect();
        MARKER_NAMES.contains(&&*letters.to_lowercase())
    };
    graph.linear_iter().filter(is_marker).find_map(|node| {
        let Pose { position, rotation } = world_pose(graph, node.handle());
        let feet = judge.footing(position, position.y - judge.low.y + 1.0);
        if feet.is_none() {
            tracing::warn!(
                "There is no place to stand under \"{}\", so it is not the start.",
                node.name()
            );
        }
        Some(facing(feet?, rotation * Vec3::Z))
    })
}

fn facing(position: Vec3, way: Vec3) -> Pose {
    Pose { position, rotation: Quat::from_rotation_y(way.x.atan2(way.z)) }
}

/// Points on the faces that are flat enough, and whether each face is wound to look up.
fn floors(graph: &Graph, body: &Body) -> Vec<(Vec3, bool)> {
    let faces = || {
        let triangles = scenery(graph).flat_map(|collider| triangles_of(graph, collider));
        let measured =
            triangles.map(|[a, b, c]| ([a, b, c], (b - a).cross(c - a).normalize_and_length()));
        measured.filter(|(_, (normal, size))| *size > 0.0 && normal.y.abs() >= body.slope_cosine)
    };
    let spacing = faces().map(|(_, (_, size))| f64::from(size)).sum::<f64>() / f64::from(PLACES);
    let (mut points, mut covered) = (Vec::new(), 0.0);
    for ([a, b, c], (normal, size)) in faces() {
        covered += f64::from(size);
        while spacing * (points.len() as f64 + 0.5) < covered && points.len() < PLACES.into() {
            // Multiples of these irrational steps spread evenly.
            let [u, v] =
                [0.754_878, 0.569_840].map(|step: f32| (step * points.len() as f32 + 0.5).fract());
            points.push((a.lerp(b.lerp(c, v), u.sqrt()), normal.y > 0.0));
        }
    }
    points
}

struct Judge<'a> {
    probes: Probes<'a>,
    /// The corners of the level.
    low: Vec3,
    high: Vec3,
}

impl Judge<'_> {
    /// Where the soles of a body would be that stands at most `drop` below `point`, if one fits.
    fn footing(&self, point: Vec3, drop: f32) -> Option<Vec3> {
        let Footing::Walkable(ground) = self.probes.ground(point, drop) else { return None };
        Some(point - Vec3::Y * ground.gap).filter(|&feet| self.probes.overlap(feet) == 0.0)
    }

    /// How good a start `point` is, and which way to face there.
    fn rate(&self, point: Vec3, looks_up: bool) -> Option<(f32, Pose)> {
        let body = self.probes.body();
        let feet = self.footing(point, body.step_height)?;
        let ways = (0..DIRECTIONS)
            .map(|at| Quat::from_rotation_y(TAU * f32::from(at) / f32::from(DIRECTIONS)) * Vec3::Z);
        let view = |way| {
            let wall = self.probes.solid_ray(feet + Vec3::Y * 0.8 * body.crown, way, LONG_VIEW);
            wall.map_or(1.0, |wall| wall.distance / LONG_VIEW)
        };
        let has_floor = |way: &Vec3| self.footing(feet + way * FOOTING, body.step_height).is_some();
        // On a narrow top, every place lacks floor further out, and only this keeps it off the rim.
        let is_flat = |way: &Vec3| {
            let beside = self.footing(feet + way * 1.5 * body.radius, body.step_height);
            beside.is_some_and(|beside| (beside.y - feet.y).abs() < body.step_height / 4.0)
        };
        let (size, to_middle) =
            ((self.high - self.low).max(Vec3::ONE), self.low.midpoint(self.high) - feet);
        // A mesh has no inside, but the floor under a block is walled in, and its bottom looks down.
        let score = 4.0 * f32::from(looks_up)
            + (2.0 * ways.clone().filter(has_floor).count() as f32
                + 3.0 * ways.clone().filter(is_flat).count() as f32
                + 2.0 * ways.clone().map(view).sum::<f32>())
                / f32::from(DIRECTIONS)
            - 1.5 * (feet.y - self.low.y) / size.y
            - 2.0 * (to_middle / size).with_y(0.0).length();
        let inward = to_middle.with_y(0.0).normalize_or_zero();
        let appeal = |way: Vec3| view(way) + view(-way) + 0.3 * way.dot(inward);
        Some((score, facing(feet, ways.max_by(|&a, &b| appeal(a).total_cmp(&appeal(b)))?)))
    }
}
