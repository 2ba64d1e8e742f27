//! Finding a place to start in a level that marks none: open, low and near the middle.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use ledge_core::{Body, Bounds, Footing, Pose, Probes, World};

/// A node with one of these names marks the start, in any case and with any separators.
const MARKER_NAMES: [&str; 5] = ["start", "spawn", "playerstart", "playerspawn", "infoplayerstart"];
/// How many places are tried. They are spread evenly over all that is flat enough.
const PLACES: u16 = 2000;
const DIRECTIONS: u8 = 8;
/// A view this long, in metres, is as good as any, and has room for the camera.
const LONG_VIEW: f32 = 8.0;
/// How far around a place there should be more floor.
const FOOTING: f32 = 1.5;

/// Whether a node with this `name` marks the start.
pub fn is_marker(name: &str) -> bool {
    let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
    MARKER_NAMES.contains(&&*letters.to_lowercase())
}

/// Where a `body` stands under a `marker`, in a `world` that is all within these `bounds`. Both poses face along their +Z.
pub fn under(marker: &Pose, world: &dyn World, body: &Body, bounds: &Bounds) -> Option<Pose> {
    let feet = Judge::new(world, body, bounds)
        .footing(marker.position, marker.position.y - bounds.min().y + 1.0)?;
    Some(facing(feet, marker.rotation * Vec3::Z))
}

/// The best place for it on the level's `triangles`, which are asked for twice, or at one of its other `places`.
pub fn best<T: Iterator<Item = [Vec3; 3]>>(
    triangles: impl Fn() -> T,
    places: impl Iterator<Item = Vec3>,
    world: &dyn World,
    body: &Body,
    bounds: &Bounds,
) -> Option<Pose> {
    let (judge, points) = (
        Judge::new(world, body, bounds),
        floors(triangles, body).into_iter().chain(places.map(|it| (it, false))),
    );
    points
        .filter_map(|(point, looks_up)| judge.rate(point, looks_up))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|it| it.1)
}

fn facing(position: Vec3, way: Vec3) -> Pose {
    Pose { position, rotation: Quat::from_rotation_y(way.x.atan2(way.z)) }
}

/// Points on the faces that are flat enough, and whether each face is wound to look up.
fn floors<T: Iterator<Item = [Vec3; 3]>>(
    triangles: impl Fn() -> T,
    body: &Body,
) -> Vec<(Vec3, bool)> {
    let faces = || {
        let measured =
            triangles().map(|[a, b, c]| ([a, b, c], (b - a).cross(c - a).normalize_and_length()));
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

impl<'a> Judge<'a> {
    fn new(world: &'a dyn World, body: &'a Body, bounds: &Bounds) -> Self {
        Self { probes: Probes::new(world, body, Vec3::Y), low: bounds.min(), high: bounds.max() }
    }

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
