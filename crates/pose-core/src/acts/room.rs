//! Keeping the body out of the walls round it, and within reach of its hands.

use glam::Vec3;
use ledge_core::Pose;

use super::Kind;
use crate::figure::Figure;
use crate::math::{follow, ramp};
use crate::posture::{Posture, Spot};
use crate::senses::{Lip, Senses};

/// A wall that is this far from the body's axis is out of every limb's way.
const FAR: f32 = 0.9;
/// A wall comes into force from this far back, and goes back there once it is lost, so that no limb
/// jumps when one comes into sight.
const SLACK: f32 = 0.4;
/// The most that the body swings in under an overhang.
const RECESS: f32 = 0.3;
const SIDES: [Vec3; 3] = [Vec3::Z, Vec3::X, Vec3::NEG_X];
/// The share of its length to which an arm that holds on is stretched.
const FULL_REACH: f32 = 0.99;
/// Walls are felt for at this share of the crown. One has a normal that rises by less than the next number, and faces the body by the last.
const WAIST: f32 = 0.55;
const UPRIGHT: f32 = 0.6;
const FACING: f32 = 0.5;
/// How fast, per second, a wall comes into force and a recess is taken up, and the speed at which a lost wall goes back.
const WALL_RATE: f32 = 40.0;
const RECESS_RATE: f32 = 15.0;
const RETREAT_SPEED: f32 = 2.0;
/// A place that is this far past a lip tells the slope of its top, and so do hands that are this far apart.
const SLOPE_BASES: [f32; 2] = [0.1, 0.2];
/// The wall juts out fully this far under the lip, and stands back between these depths.
const JUTTING: f32 = 0.3;
const RECESSED: [f32; 2] = [0.45, 0.9];
/// Between these cosines a wall comes to be the one under the lip.
const UNDER_LIP: [f32; 2] = [0.45, 0.75];
/// The trunk is balls at these shares of the back. The lowest stays within this share of the hips' height.
const TRUNK_BALLS: [f32; 3] = [0.0, 0.4, 0.8];
const LOWEST_BALL: f32 = 0.7;

/// The solid under a lip.
#[derive(Clone, Copy, Debug)]
struct Block {
    pose: Pose,
    /// The normal of its top, in its own space.
    top: Vec3,
    jut: f32,
    recess: f32,
}

#[derive(Clone, Copy, Debug)]
struct Wall {
    point: Vec3,
    normal: Vec3,
    slack: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Room {
    /// Ahead, to the left and to the right.
    walls: [Option<Wall>; 3],
    block: Option<Block>,
    /// How far the wall under the lip stands back from it.
    recess: f32,
    /// The act that it last looked round for.
    pub(super) kind: Option<Kind>,
}

impl Wall {
    fn gap(&self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal) + self.slack
    }
}

impl Block {
    fn new(lip: &Lip, senses: &Senses, recess: f32) -> Self {
        let [left, right] = lip.hands.map(|hand| lip.pose.to_local(hand.point));
        let ends =
            senses.route.map(|route| [route.start, route.end].map(|it| lip.pose.to_local(it)));
        let standing = ends.into_iter().flatten().find(|end| end.z > SLOPE_BASES[0]);
        let rise = [
            (left.y - right.y) / (left.x - right.x).max(SLOPE_BASES[1]),
            standing.map_or(0.0, |end| end.y / end.z),
        ];
        let [aside, inward] = rise.map(|slope| slope.clamp(-1.0, 1.0));
        Self {
            pose: lip.pose,
            top: Vec3::new(-aside, 1.0, -inward).normalize(),
            jut: lip.jut,
            recess,
        }
    }

    /// The distance from `point` to the solid, and the way out of it.
    fn gap(&self, point: Vec3) -> (f32, Vec3) {
        let point = self.pose.to_local(point);
        let above = point.dot(self.top);
        let outside = -point.z - self.jut * ramp(0.0, -JUTTING, above)
            + self.recess * ramp(-RECESSED[0], -RECESSED[1], above);
        let (gap, way) = match (outside, above) {
            (0.0.., 0.0..) => (outside.hypot(above), Vec3::NEG_Z * outside + self.top * above),
            _ if outside > above => (outside, Vec3::NEG_Z),
            _ => (above, self.top),
        };
        (gap, self.pose.rotation * way.normalize_or(self.top))
    }
}

impl Room {
    /// How far it is to a wall that the body faces.
    pub(crate) fn ahead(&self) -> f32 {
        self.walls[0]
            .filter(|wall| wall.normal.z < -FACING)
            .map_or(FAR, |wall| wall.gap(Vec3::ZERO))
    }

    pub(crate) fn look(&mut self, kind: Kind, senses: &Senses) {
        let origin = Vec3::Y * WAIST * senses.crown();
        for (wall, way) in self.walls.iter_mut().zip(SIDES) {
            if let Some(wall) = wall {
                (wall.point, wall.normal) =
                    (senses.drift.to_world(wall.point), senses.drift.rotation * wall.normal);
            }
            *wall = match senses.ray(origin, way, FAR).filter(|hit| hit.normal.y.abs() < UPRIGHT) {
                Some(Spot { point, normal, .. }) => {
                    // A wall that is there from the start needs no easing in.
                    let unseen = if self.kind.is_some() { FAR } else { 0.0 };
                    let before = wall.map_or(unseen, |wall| wall.gap(origin));
                    let gap = (origin - point).dot(normal);
                    let mut slack = (before - gap).clamp(0.0, SLACK);
                    follow(&mut slack, 0.0, WALL_RATE, senses.dt);
                    // The plane of a wall that is met at a glance goes on through the capsule.
                    Some(Wall { point, normal, slack: slack.max(senses.radius() - gap) })
                }
                None => wall
                    .map(|it| Wall { slack: it.slack + RETREAT_SPEED * senses.dt, ..it })
                    .filter(|it| it.slack < SLACK),
            };
        }
        let under =
            senses.lip.filter(|_| kind == Kind::Hang).map(|lip| self.ahead() - lip.pose.position.z);
        follow(&mut self.recess, under.unwrap_or(0.0).clamp(0.0, RECESS), RECESS_RATE, senses.dt);
        self.block = senses.lip.as_ref().map(|lip| Block::new(lip, senses, self.recess));
        self.kind = Some(kind);
    }

    /// The move that takes a ball at `point` out of everything.
    pub(super) fn way_out(&self, point: Vec3, radius: f32) -> Vec3 {
        let mut place = point;
        if let Some((gap, way)) = self.block.map(|block| block.gap(point)) {
            place += way * (radius - gap).max(0.0);
        }
        // A wall goes up for ever, so the one under a lip is left to the block.
        let inward = self.block.map_or(Vec3::ZERO, |block| block.pose.rotation * Vec3::Z);
        for wall in self.walls.iter().flatten() {
            place += wall.normal
                * (radius - wall.gap(place)).max(0.0)
                * ramp(-UNDER_LIP[1], -UNDER_LIP[0], wall.normal.dot(inward));
        }
        place - point
    }

    pub(super) fn is_empty(&self) -> bool {
        self.block.is_none() && self.walls.iter().all(Option::is_none)
    }

    /// Moves the trunk and the head out of everything.
    pub(crate) fn fit(&self, figure: &Figure, posture: &mut Posture) {
        if self.is_empty() {
            return;
        }
        let (build, torso) = (&figure.build, figure.torso(posture));
        // The trunk of a stout figure is wider than its hips are high.
        let lowest = (build.trunk_radius - LOWEST_BALL * build.hips_height).max(0.0);
        let base = posture.hips + posture.chest * Vec3::Y * lowest;
        let top = if lowest < build.spine { torso.shoulders() } else { base };
        let spine = TRUNK_BALLS.map(|share| (base.lerp(top, share), build.trunk_radius));
        let mut shift = Vec3::ZERO;
        // Where the two disagree, the hands have the last word.
        for _ in 0..3 {
            let before = shift;
            for (centre, radius) in spine.into_iter().chain([(torso.head, build.head_radius)]) {
                shift += self.way_out(centre + shift, radius);
            }
            for (hand, shoulder) in posture.hands.iter().zip(torso.roots) {
                let (way, far) = (hand.place - shoulder - shift).normalize_and_length();
                let reach = FULL_REACH * build.arm + build.shrug * way.y.max(0.0).powi(3);
                shift += way * (far - reach).max(0.0) * hand.hold * hand.hold;
            }
            if shift == before {
                break;
            }
        }
        posture.shift(shift);
    }
}
