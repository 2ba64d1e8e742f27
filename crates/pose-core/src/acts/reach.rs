//! Keeping one limb out of what is near it. It feels its way from its root, so it also finds a
//! shelf, a stair or a post that the room's walls tell nothing of.

use glam::{Quat, Vec2, Vec3};

use super::{Kind, Room};
use crate::figure::{Build, Figure, Limb, Torso};
use crate::math::{mix, ramp, wrapped};
use crate::posture::{End, Spot};
use crate::senses::Senses;
use crate::skeleton::Extremity;

/// How far an elbow and a knee swing inward and outward, in radians.
const SWIVEL_LIMITS: [[f32; 2]; 2] = [[-1.0, 1.8], [-0.5, 1.35]];
const TOE_RADIUS: f32 = 0.02;
/// The ball round an ankle is this share of its height, which clears the floor that it stands on.
const ANKLE_RADIUS: f32 = 0.4;
/// A wrist that is this far below its hold hangs from it.
const HOOKED: f32 = 0.02;
/// A swivel past its limits counts this many times as much as one from the last.
const STRAIN_COST: f32 = 3.0;
/// A middle joint that is nearer than this to the line of its limb gains little by a swivel.
const LEAST_BULGE: f32 = 0.03;
/// An end is drawn back by this many times the depth of its middle joint.
const LEVERAGE: f32 = 1.5;

pub(crate) struct Reach<'a> {
    room: &'a Room,
    senses: &'a Senses<'a>,
    build: &'a Build,
    limb: &'a Limb,
    /// The shoulder or the hip, and how the body is turned there.
    root: Vec3,
    frame: Quat,
    /// What the middle joint has met, and what it met once it had swung away from that, as in a corner.
    felt: [Option<Spot>; 2],
}

fn way_off(surface: Option<Spot>, point: Vec3, radius: f32) -> Vec3 {
    surface
        .map_or(Vec3::ZERO, |it| it.normal * (radius - (point - it.point).dot(it.normal)).max(0.0))
}

/// The ball round a wrist. A hand with no `aim` may point any way, so that is as large as its palm is long.
fn hand_radius(build: &Build, aim: f32) -> f32 {
    const SMALLEST: f32 = 0.03;
    (1.5 * build.hand_radius + 1.2 * build.palm * (1.0 - aim)).max(SMALLEST)
}

impl<'a> Reach<'a> {
    pub(crate) fn new(
        room: &'a Room,
        senses: &'a Senses,
        build: &'a Build,
        limb: &'a Limb,
        torso: &Torso,
    ) -> Self {
        let (root, frame) = torso.root(limb.kind, limb.side);
        Self { room, senses, build, limb, root, frame, felt: [None; 2] }
    }

    /// Whether both arms are so far from everything that they need not feel their way.
    pub(crate) fn are_arms_clear(
        room: &Room,
        senses: &Senses,
        figure: &Figure,
        torso: &Torso,
        hands: &[End; 2],
    ) -> bool {
        let ([left, right, ..], build) = (torso.roots, &figure.build);
        let nearest = left.distance(hands[0].place).min(right.distance(hands[1].place));
        let margin =
            (figure.limbs()[0].bulge(nearest) + build.joint_radii[0]).max(hand_radius(build, 0.0));
        room.is_empty() && senses.is_open([left, right, hands[0].place, hands[1].place], margin)
    }

    /// What a ball meets on its way to `point`.
    fn feel(&self, [from, point]: [Vec3; 2], radius: f32) -> Option<Spot> {
        // In a climb a limb goes round the lip, which the room knows well.
        let is_climbing = matches!(self.room.kind, Some(Kind::Climb(_)));
        (!is_climbing).then(|| self.senses.ball([from, point], radius))?
    }

    pub(crate) fn clear_end(&self, end: &mut End) {
        let (build, is_walking) = (self.build, self.room.kind == Some(Kind::Gait));
        // A walker's foot is put down wherever there is room, and at a corner, so is a wrist that
        // hangs below its fingers.
        let is_hooked =
            |on: Spot| self.limb.kind == Extremity::Hand && on.point.y > end.place.y + HOOKED;
        let is_loose = is_walking || end.on.is_none_or(is_hooked);
        let freedom = if is_walking { 1.0 } else { 1.0 - end.hold };
        let mut clear = |offset: Vec3, radius: f32| {
            end.place += self.room.way_out(end.place + offset, radius) * freedom;
            // The line from a walker's hip to its toes may cross the edge of the next stair.
            let from = if is_walking && offset != Vec3::ZERO { end.place } else { self.root };
            let felt = is_loose.then(|| self.feel([from, end.place + offset], radius)).flatten();
            end.place += way_off(felt, end.place + offset, radius);
        };
        match self.limb.kind {
            Extremity::Hand => clear(Vec3::ZERO, hand_radius(build, end.aim)),
            Extremity::Foot => {
                let radius = ANKLE_RADIUS * build.ankle_height;
                clear(end.turn * Vec3::Z * (build.toe - radius).max(0.0), radius.min(TOE_RADIUS));
                clear(Vec3::ZERO, radius);
            }
        }
    }

    /// Swings the elbow or the knee clear, by the way that is nearer to its `last` swivel.
    pub(crate) fn swing_clear(&mut self, end: &mut End, last: f32) {
        let [least, most] = SWIVEL_LIMITS[self.limb.kind as usize];
        for attempt in 0..2 {
            let (joints, [bend, outward]) = self.limb.reaching(self.root, self.frame, end);
            self.felt[attempt] = self.feel([self.root, joints.joints[1]], self.joint_radius());
            let Some((way, depth)) = self.way_out(joints.joints[1]) else { return };
            // The joint goes round a circle, which leaves the solid on either side of its best place.
            let gain = Vec2::new(way.dot(bend), way.dot(outward)) * joints.bones()[0].dot(bend);
            let spread = ((gain.x + depth) / gain.length().max(1e-4)).clamp(-1.0, 1.0).acos();
            let fault = |swivel: f32| {
                (swivel - last).abs() + STRAIN_COST * (swivel - swivel.clamp(least, most)).abs()
            };
            let exits = [-spread, spread].map(|side| wrapped(end.swivel + gain.to_angle() + side));
            let exit = exits[usize::from(fault(exits[1]) < fault(exits[0]))];

            end.swivel =
                mix(end.swivel, exit.clamp(least, most), ramp(0.0, LEAST_BULGE, gain.length()));
        }
    }

    /// Draws a free limb back, by no more than `most`, if its middle joint is still in something.
    /// Returns whether it did.
    pub(crate) fn draw_back(&self, end: &mut End, most: f32) -> bool {
        let start = end.place;
        // A body that hangs does not need its feet, so those give way too.
        let is_spare = self.limb.kind == Extremity::Foot && self.room.kind == Some(Kind::Hang);
        if (end.on.is_some() && !is_spare)
            || (self.felt.iter().all(Option::is_none) && self.room.is_empty())
        {
            return false;
        }
        for _ in 0..3 {
            let middle = self.limb.reaching(self.root, self.frame, end).0.joints[1];
            let Some((way, depth)) = self.way_out(middle) else { break };
            end.place = start.move_towards(end.place + way * LEVERAGE * depth, most);
        }
        end.place != start
    }

    fn joint_radius(&self) -> f32 {
        self.build.joint_radii[self.limb.kind as usize]
    }

    /// The direction and the length of the move that frees a middle joint at `place`, if it needs one.
    fn way_out(&self, place: Vec3) -> Option<(Vec3, f32)> {
        let push = self.room.way_out(place, self.joint_radius());
        let push = self
            .felt
            .iter()
            .fold(push, |push, &it| push + way_off(it, place + push, self.joint_radius()));
        Some(push.normalize_and_length()).filter(|&(_, depth)| depth > 1e-3)
    }
}
