//! The feet of a body that hangs: they walk along the wall where there is one, and dangle where there is none.

use glam::{Vec3, vec3};
use ledge_core::Pose;

use super::DUTY;
use crate::acts::contact::{FACING, foot_on_wall, lifted};
use crate::acts::stepping::{Pair, Rhythm};
use crate::figure::Build;
use crate::math::{follow, mix, ramp};
use crate::posture::{Posture, Spot};
use crate::senses::{Lip, Senses};
use crate::skeleton::Side;

/// How far behind the lip a wall can be and still brace the feet, in legs.
const DEPTH: f32 = 0.22;
/// In legs, how far braced feet are below the hips and how far either way from that, and the share of the latter in a shimmy.
const DROP: [f32; 2] = [0.73, 0.16];
const SHIMMY_STAGGER: f32 = 0.6;
/// How far outside the hips they are, at rest and in a shimmy.
const WIDTH: [f32; 2] = [0.04, 0.09];
/// At an outer corner there is wall only near the middle, so they try these shares of the way there.
const CLOSER: [f32; 2] = [0.6, 1.0];
/// A foot that is this far from its place takes a step, which is no longer than the next number, in legs, and no quicker than the last.
const ASTRAY: f32 = 0.14;
const LONGEST_STEP: f32 = 0.75;
const QUICKEST_SECONDS: f32 = 0.24;
/// The cosines between which a wall that the body faced has turned away.
const TURNED: [f32; 2] = [0.99, 0.9];
/// How far a step takes it out from the wall, and up.
const LIFT: [f32; 2] = [0.06, 0.036];
/// The feet leave their dangling at the first of these shares of a brace, and are on the wall at the second.
const BRACING: [f32; 2] = [0.05, 0.9];
/// How fast, per second, a brace comes and goes, and how fast a floor does.
const BRACE_RATE: f32 = 9.0;
const FLOOR_RATE: f32 = 15.0;
/// Free legs lag a swing by these seconds, and keep this share of their toes above a floor.
const LAG_SECONDS: f32 = 0.09;
const TOES_CLEAR: f32 = 0.6;

#[derive(Clone, Debug)]
pub(super) struct Brace {
    feet: Pair,
    footholds: [Spot; 2],
    /// From 0 for a free hang to 1 for feet on the wall.
    pub share: f32,
    /// The height of the floor, or one that is out of the feet's way.
    floor: f32,
}

/// How the body moves, for the feet to keep up with.
pub(super) struct Going {
    pub rhythm: Rhythm,
    /// Its speed to the left, and that smoothed.
    pub speed: f32,
    pub pace: f32,
    /// How fast it swings toward the wall.
    pub swing: f32,
}

/// Where a foot meets the wall, `left` of the middle of a body that hangs with its hips at `hips`.
pub(in crate::acts) fn foothold(
    build: &Build,
    senses: &Senses,
    lip: &Lip,
    hips: Vec3,
    left: f32,
    drop: f32,
) -> Option<Spot> {
    let (inward, out) = (lip.pose.rotation * Vec3::Z, senses.radius() + lip.jut);
    let height = lip.pose.to_local(hips).y - drop * build.leg;
    let origin = lip.pose.to_world(vec3(left, height, -out));
    senses
        .ray(origin, inward, out + DEPTH * build.leg)
        .filter(|wall| wall.normal.dot(inward) < -FACING)
}

/// How far a braced foot is to the left, and how many legs below the hips. One leg is long and pushes, and the other is drawn up.
fn stance(build: &Build, side: Side, pace: f32) -> [f32; 2] {
    let moving = pace.abs().min(1.0);
    [
        side.sign() * (build.hip_width + build.leg * mix(WIDTH[0], WIDTH[1], moving)),
        DROP[0] - DROP[1] * side.sign() * mix(1.0, SHIMMY_STAGGER, moving),
    ]
}

impl Brace {
    /// The feet of a body with its hips at `hips`. One that `is_caught` out of the air has yet to find the wall.
    pub(super) fn begin(
        build: &Build,
        senses: &Senses,
        lip: &Lip,
        hips: Vec3,
        is_caught: bool,
    ) -> Self {
        let found = Side::BOTH.map(|side| {
            let [left, drop] = stance(build, side, 0.0);
            foothold(build, senses, lip, hips, left, drop)
        });
        let none = Spot { point: hips, normal: lip.pose.rotation * Vec3::NEG_Z, ..lip.hands[0] };
        let footholds = found.map(|found| found.unwrap_or(none));
        let share = f32::from(found.iter().all(Option::is_some) && !is_caught);
        Self { feet: Pair::planted(footholds.map(|spot| spot.point)), footholds, share, floor: 0.0 }
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        self.feet.carry(drift);
        for it in &mut self.footholds {
            it.normal = drift.rotation * it.normal;
        }
    }

    /// Takes the feet of a `posture`, which dangle, to the wall.
    pub(super) fn pose(
        &mut self,
        build: &Build,
        senses: &Senses,
        lip: &Lip,
        going: &Going,
        posture: &mut Posture,
    ) {
        let (Going { rhythm, speed, pace, swing }, hips) = (going, posture.hips);
        let place = |side: Side, closer: f32, ahead: f32| {
            let [left, drop] = stance(build, side, *pace);
            foothold(build, senses, lip, hips, left * (1.0 - closer) + ahead, drop)
        };
        let homes = Side::BOTH.map(|side| {
            let closer = || {
                CLOSER.into_iter().filter(|_| rhythm.is_moving).find_map(|it| place(side, it, 0.0))
            };
            place(side, 0.0, 0.0).or_else(closer)
        });
        // One foothold is enough to keep a brace, so that a corner or a gap does not drop the legs.
        let found = homes.iter().flatten().count();
        let is_braced = found == 2 || (found == 1 && self.share.round() == 1.0 && rhythm.is_moving);
        follow(&mut self.share, f32::from(is_braced), BRACE_RATE, senses.dt);
        let floor = if self.share < BRACING[1] { senses.floor() } else { 0.0 };
        follow(&mut self.floor, floor, FLOOR_RATE, senses.dt);
        let fallback = |side: usize| Spot {
            point: posture.feet[side].place.with_y(self.feet.limbs[side].place.y),
            normal: lip.pose.rotation * Vec3::NEG_Z,
            ..self.footholds[side]
        };
        let homes = [0, 1].map(|side| homes[side].unwrap_or(fallback(side)));
        if self.share < BRACING[0] {
            (self.feet, self.footholds) = (Pair::planted(homes.map(|home| home.point)), homes);
        }

        let is_astray = [0, 1].map(|side| {
            self.feet.limbs[side].place.distance(homes[side].point) > ASTRAY * build.leg
        });
        let seconds = rhythm
            .seconds
            .min((LONGEST_STEP * build.leg / (speed.abs() * DUTY)).max(QUICKEST_SECONDS));
        // Round a corner the body turns away from a planted foot, which must then hurry or the legs would cross.
        let turned = self
            .footholds
            .map(|it| -it.normal.with_y(0.0).normalize_or_zero().dot(lip.pose.rotation * Vec3::Z));
        let seconds =
            mix(seconds, QUICKEST_SECONDS, ramp(TURNED[0], TURNED[1], turned[0].min(turned[1])));
        let (rhythm, first) =
            (Rhythm { seconds, ..*rhythm }, Side::BOTH[usize::from(*speed < 0.0)]);
        let mut bound_for = homes;
        self.feet.advance(&rhythm, (first, is_astray), senses.dt, |side, seconds_left| {
            let (ahead, goal) = (speed * rhythm.lead(seconds_left), &mut bound_for[side as usize]);
            *goal =
                place(side, 0.0, ahead).or_else(|| place(side, 0.0, ahead / 2.0)).unwrap_or(*goal);
            goal.point
        });
        self.feet.keep_apart(lip.pose.rotation * Vec3::X, build.hip_width);
        for side in Side::BOTH {
            let index = side as usize;
            let (foot, hold, goal) =
                (self.feet.limbs[index], &mut self.footholds[index], bound_for[index]);
            let normal = hold.normal.lerp(goal.normal, foot.share).normalize_or(goal.normal);
            *hold = Spot { point: foot.place, normal, collider: goal.collider };
            let lift = (normal * LIFT[0] + Vec3::Y * LIFT[1]) * foot.lift();
            let end = lifted(foot_on_wall(build, hold, side), foot.swing.is_some(), lift);
            let free = &mut posture.feet[index];
            free.place -= lip.pose.rotation * Vec3::Z * LAG_SECONDS * build.leg * swing;
            free.place.y =
                free.place.y.max(self.floor + build.ankle_height + TOES_CLEAR * build.toe);
            *free = free.lerp(&end, ramp(BRACING[0], BRACING[1], self.share));
        }
    }
}
