//! Keeping the body out of the walls round it, and within reach of its hands.

use glam::Vec3;
use ledge_core::Pose;

use super::Kind;
use crate::figure::Figure;
use crate::math::{follow, ramp};
use crate::posture::{Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::Extremity;

/// A wall that is this far from the body's axis is out of every limb's way.
const FAR: f32 = 0.9;
/// A wall comes into force from this far back, and goes back there once it is lost, so that no limb
/// jumps when one comes into sight.
const SLACK: f32 = 0.4;
/// The most that the body swings in under an overhang.
const RECESS: f32 = 0.3;
const SIDES: [Vec3; 3] = [Vec3::Z, Vec3::X, Vec3::NEG_X];
/// How far an elbow and a knee swing inward and outward, in radians.
const SWIVEL_LIMITS: [[f32; 2]; 2] = [[-1.0, 1.8], [-0.5, 1.35]];
/// The share of its length to which an arm that holds on is stretched.
const FULL_REACH: f32 = 0.99;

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
        let standing = ends.into_iter().flatten().find(|end| end.z > 0.1);
        let rise = [
            (left.y - right.y) / (left.x - right.x).max(0.2),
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
        let outside =
            -point.z - self.jut * ramp(0.0, -0.3, above) + self.recess * ramp(-0.45, -0.9, above);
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
        self.walls[0].filter(|wall| wall.normal.z < -0.5).map_or(FAR, |wall| wall.gap(Vec3::ZERO))
    }

    pub(crate) fn look(&mut self, kind: Kind, senses: &Senses) {
        let origin = Vec3::Y * 0.55 * senses.crown();
        for (wall, way) in self.walls.iter_mut().zip(SIDES) {
            if let Some(wall) = wall {
                (wall.point, wall.normal) =
                    (senses.drift.to_world(wall.point), senses.drift.rotation * wall.normal);
            }
            // On the ground, limbs stay within the capsule.
            let hit = (kind != Kind::Gait).then(|| senses.ray(origin, way, FAR)).flatten();
            *wall = match hit.filter(|hit| hit.normal.y.abs() < 0.6) {
                Some(Spot { point, normal, .. }) => {
                    let before = wall.map_or(FAR, |wall| wall.gap(origin));
                    let mut slack = (before - (origin - point).dot(normal)).clamp(0.0, SLACK);
                    follow(&mut slack, 0.0, 40.0, senses.dt);
                    Some(Wall { point, normal, slack })
                }
                None => wall
                    .map(|it| Wall { slack: it.slack + 2.0 * senses.dt, ..it })
                    .filter(|it| it.slack < SLACK),
            };
        }
        let under =
            senses.lip.filter(|_| kind == Kind::Hang).map(|lip| self.ahead() - lip.pose.position.z);
        follow(&mut self.recess, under.unwrap_or(0.0).clamp(0.0, RECESS), 15.0, senses.dt);
        self.block = senses.lip.as_ref().map(|lip| Block::new(lip, senses, self.recess));
    }

    /// The move that takes a ball at `point` out of everything.
    fn way_out(&self, point: Vec3, radius: f32) -> Vec3 {
        let mut place = point;
        if let Some((gap, way)) = self.block.map(|block| block.gap(point)) {
            place += way * (radius - gap).max(0.0);
        }
        // A wall goes up for ever, so the one under a lip is left to the block.
        let inward = self.block.map_or(Vec3::ZERO, |block| block.pose.rotation * Vec3::Z);
        for wall in self.walls.iter().flatten() {
            place += wall.normal
                * (radius - wall.gap(place)).max(0.0)
                * ramp(-0.75, -0.45, wall.normal.dot(inward));
        }
        place - point
    }

    pub(crate) fn fit(&self, figure: &Figure, posture: &mut Posture) {
        if self.block.is_none() && self.walls.iter().all(Option::is_none) {
            return;
        }
        let (build, torso) = (&figure.build, figure.torso(posture));
        // The trunk of a stout figure is wider than its hips are high.
        let lowest = (build.trunk_radius - 0.7 * build.hips_height).max(0.0);
        let base = posture.hips + posture.chest * Vec3::Y * lowest;
        let top = if lowest < build.spine { torso.shoulders() } else { base };
        let spine = [0.0, 0.4, 0.8].map(|share| (base.lerp(top, share), build.trunk_radius));
        let mut shift = Vec3::ZERO;
        // Where the two disagree, the hands have the last word.
        for _ in 0..3 {
            for (centre, radius) in spine.into_iter().chain([(torso.head, build.head_radius)]) {
                shift += self.way_out(centre + shift, radius);
            }
            for (hand, shoulder) in posture.hands.iter().zip(torso.roots) {
                let (way, far) = (hand.place - shoulder - shift).normalize_and_length();
                shift += way * (far - FULL_REACH * build.arm).max(0.0) * hand.hold * hand.hold;
            }
        }
        posture.shift(shift);

        for (limb, end) in figure.limbs().iter().zip(posture.ends_mut()) {
            let (kind, radius) = (limb.kind as usize, build.joint_radii[limb.kind as usize]);
            let (root, frame) = torso.root(limb.kind, limb.side);
            let (tip, girth) = match limb.kind {
                Extremity::Hand => {
                    (Vec3::ZERO, 1.5 * build.hand_radius + 1.2 * build.palm * (1.0 - end.aim))
                }
                Extremity::Foot => {
                    (end.turn * Vec3::new(0.0, -0.5 * build.ankle_height, build.toe), 0.03)
                }
            };
            for (offset, radius) in [(tip, 0.02), (Vec3::ZERO, girth.max(0.03))] {
                end.place += self.way_out(end.place + offset, radius) * (1.0 - end.hold);
            }
            for _ in 0..3 {
                let (joints, [bend, outward]) = limb.reaching(root + shift, frame, end);
                let push = self.way_out(joints.joints[1], radius);
                if push == Vec3::ZERO {
                    break;
                }
                // Newton's step, damped where a swivel would hardly help.
                let (lever, slope) = (joints.bones()[0].dot(bend), push.normalize().dot(outward));
                let step = push.length() * slope / (lever * (slope * slope + 0.15) + 0.01);
                end.swivel = (end.swivel + step.clamp(-0.5, 0.5))
                    .clamp(SWIVEL_LIMITS[kind][0], SWIVEL_LIMITS[kind][1]);
            }
        }
    }
}
