//! The points of a ragdoll, and what holds them together as a body is.

use std::ops::RangeInclusive;

use glam::{Mat3, Quat, Vec3};

use crate::figure::Figure;
use crate::math::{aimed, arc};
use crate::posture::{End, Posture};
use crate::skeleton::Extremity;

/// Each of the four limbs has a root, a middle and an end, and then come the waist and the head.
pub(super) const POINTS: usize = 14;
const ROOTS: usize = 0;
const MIDDLES: usize = 4;
const ENDS: usize = 8;
const WAIST: usize = 12;
const HEAD: usize = 13;
const SHOULDERS: [usize; 2] = [0, 1];
const HIPS: [usize; 2] = [2, 3];

/// Their masses, in any unit.
pub(super) const MASSES: [f32; POINTS] =
    [1.0, 1.0, 1.2, 1.2, 0.35, 0.35, 0.7, 0.7, 0.2, 0.2, 0.4, 0.4, 1.2, 0.6];
/// The shares of their lengths at rest between which the sides and the diagonals of the trunk stay, and a limb's span.
const TRUNK_SPAN: [f32; 2] = [0.93, 1.03];
const LIMB_SPAN: [f32; 2] = [0.5, 0.985];
/// For an arm and a leg: the middle of the range of its upper bone, for the left side, and how far that goes in radians.
const CONES: [(Vec3, f32); 2] =
    [(Vec3::new(0.72, -0.5, 0.48), 1.45), (Vec3::new(0.22, -0.8, 0.56), 0.9)];
/// How far an elbow and a knee swing inward and outward, in radians.
const SWIVELS: [[f32; 2]; 2] = [[-0.8, 1.5], [-0.45, 1.0]];
/// How far the back arches, as the waist's distance before the line from the hips to the shoulders.
const ARCH: f32 = 0.02;
/// How far the head lolls.
const NECK: f32 = 0.55;
/// The share of a joint's fault that is mended in each round.
const STIFFNESS: f32 = 0.5;
/// How far the fingers of a limp hand are bent.
const CURL: f32 = 0.4;

#[derive(Clone, Debug)]
pub(super) struct Joints {
    /// Pairs of points, and how far apart they may be.
    spans: [(u8, u8, [f32; 2]); 30],
    pub radii: [f32; POINTS],
    neck: f32,
}

/// The points of a figure in `posture`.
pub(super) fn points(figure: &Figure, posture: &Posture) -> [Vec3; POINTS] {
    let (torso, mut points) = (figure.torso(posture), [Vec3::ZERO; POINTS]);
    for (index, (limb, end)) in figure.limbs().iter().zip(posture.ends()).enumerate() {
        let (root, frame) = torso.root(limb.kind, limb.side);
        [points[ROOTS + index], points[MIDDLES + index], points[ENDS + index]] =
            limb.reaching(root, frame, end).0.joints;
        points[ROOTS + index] = root;
    }
    let half = figure.build.spine / 2.0;
    points[WAIST] = (posture.hips + posture.pelvis * Vec3::Y * half)
        .midpoint(torso.shoulders() - posture.chest * Vec3::Y * half);
    points[HEAD] = torso.head;
    points
}

pub(super) fn hips(points: &[Vec3; POINTS]) -> Vec3 {
    points[HIPS[0]].midpoint(points[HIPS[1]])
}

fn shoulders(points: &[Vec3; POINTS]) -> Vec3 {
    points[SHOULDERS[0]].midpoint(points[SHOULDERS[1]])
}

/// The turns of the chest and of the pelvis.
fn frames(points: &[Vec3; POINTS]) -> [Quat; 2] {
    let frame =
        |[left, right]: [usize; 2], up: Vec3| aimed((points[left] - points[right]).cross(up), up);
    [frame(SHOULDERS, shoulders(points) - points[WAIST]), frame(HIPS, points[WAIST] - hips(points))]
}

/// The posture that has these `points`.
pub(super) fn posture(figure: &Figure, points: &[Vec3; POINTS]) -> Posture {
    let frames @ [chest, pelvis] = frames(points);
    let mut posture =
        Posture { hips: hips(points), pelvis, chest, head: chest, ..Posture::default() };
    let torso = figure.torso(&posture);
    posture.head = arc(torso.head - torso.shoulders(), points[HEAD] - shoulders(points)) * chest;
    for (index, (limb, end)) in figure.limbs().iter().zip(posture.ends_mut()).enumerate() {
        let joints = [ROOTS, MIDDLES, ENDS].map(|first| points[first + index]);
        let curl = if limb.kind == Extremity::Hand { CURL } else { 0.0 };
        *end = End {
            place: joints[2],
            swivel: limb.swivel_of(frames[limb.kind as usize], joints),
            curl,
            ..End::default()
        };
    }
    posture
}

impl Joints {
    pub(super) fn new(figure: &Figure) -> Self {
        let (rest, build) = (points(figure, &figure.at_ease()), &figure.build);
        let flesh = 0.75 * build.trunk_radius;
        let [elbow, knee] = build.joint_radii;
        let (hand, foot) = (build.hand_radius + 0.02, build.ankle_height.max(knee));
        let radii = [
            flesh,
            flesh,
            flesh,
            flesh,
            elbow,
            elbow,
            knee,
            knee,
            hand,
            hand,
            foot,
            foot,
            flesh,
            build.head_radius,
        ];

        let within = |a: usize, b: usize, shares: [f32; 2]| {
            (a, b, shares.map(|it| it * rest[a].distance(rest[b])))
        };
        let apart = |a: usize, b: usize| {
            (a, b, [(radii[a] + radii[b]).min(rest[a].distance(rest[b])), f32::MAX])
        };
        let [[left, right], [left_hip, right_hip]] = [SHOULDERS, HIPS];
        let rigid = [
            [left, right],
            [left_hip, right_hip],
            [left, WAIST],
            [right, WAIST],
            [left_hip, WAIST],
            [right_hip, WAIST],
        ];
        let limbs = figure.limbs().iter().enumerate().flat_map(|(index, limb)| {
            let span = if limb.is_rigid() { [1.0; 2] } else { LIMB_SPAN };
            [
                within(ROOTS + index, MIDDLES + index, [1.0; 2]),
                within(MIDDLES + index, ENDS + index, [1.0; 2]),
                (ROOTS + index, ENDS + index, span.map(|it| it * limb.length())),
            ]
        });
        let mut spans = (rigid.into_iter().map(|[a, b]| within(a, b, [1.0; 2])))
            .chain(SHOULDERS.into_iter().flat_map(|a| HIPS.map(|b| within(a, b, TRUNK_SPAN))))
            .chain(limbs)
            .chain([apart(MIDDLES + 2, MIDDLES + 3), apart(ENDS + 2, ENDS + 3)])
            .chain([0, 1].into_iter().flat_map(|arm| {
                [apart(MIDDLES + arm, WAIST), apart(ENDS + arm, WAIST), apart(ENDS + arm, HEAD)]
            }))
            .map(|(a, b, span)| (a as u8, b as u8, span));
        Self {
            spans: std::array::from_fn(|_| spans.next().unwrap_or_default()),
            radii,
            neck: rest[HEAD].distance(shoulders(&rest)),
        }
    }

    /// Moves the `points` some of the way to being a body. Each push has its equal and opposite, so that the body does not crawl.
    pub(super) fn hold(&self, figure: &Figure, points: &mut [Vec3; POINTS]) {
        let (frames, start) = (frames(points), *points);
        for (index, limb) in figure.limbs().iter().enumerate() {
            let [root, middle, end] = [ROOTS, MIDDLES, ENDS].map(|first| first + index);
            let (frame, (amid, range)) = (frames[limb.kind as usize], CONES[limb.kind as usize]);
            let (way, far) = (points[middle] - points[root]).normalize_and_length();
            let amid = frame * amid.with_x(amid.x * limb.side.sign()).normalize();
            if way.dot(amid) < range.cos() {
                push(
                    points,
                    middle,
                    &[root],
                    (amid.rotate_towards(way, range) - way) * far * STIFFNESS,
                );
            }
            let [least, most] = SWIVELS[limb.kind as usize];
            let joints = [root, middle, end].map(|it| points[it]);
            let swivel = limb.swivel_of(frame, joints);
            if !RangeInclusive::new(least, most).contains(&swivel) {
                let wanted =
                    End { place: joints[2], swivel: swivel.clamp(least, most), ..End::default() };
                push(
                    points,
                    middle,
                    &[root, end],
                    (limb.reaching(joints[0], frame, &wanted).0.joints[1] - joints[1]) * STIFFNESS,
                );
            }
        }
        let (belly, middle) =
            (frames[0].lerp(frames[1], 0.5) * Vec3::Z, hips(points).midpoint(shoulders(points)));
        let arch = ((points[WAIST] - middle).dot(belly) - ARCH).max(0.0);
        push(points, WAIST, [SHOULDERS, HIPS].as_flattened(), -belly * arch);
        let neck = points[HEAD] - shoulders(points);
        let way = (frames[0] * Vec3::Y).rotate_towards(neck.normalize_or(Vec3::Y), NECK);
        push(points, HEAD, &SHOULDERS, way * self.neck - neck);
        untwist(&start, points);
        for &(a, b, [least, most]) in &self.spans {
            let (a, b) = (usize::from(a), usize::from(b));
            let (way, far) = (points[a] - points[b]).normalize_and_length();
            push(points, a, &[b], way * (far.max(least).min(most) - far));
        }
    }
}

/// Turns the whole body back by as much as the `points` have turned it since the `start`. A joint's limit pushes on one bone,
/// and the rest of the body must take the recoil, or it would spin itself up.
fn untwist(start: &[Vec3; POINTS], points: &mut [Vec3; POINTS]) {
    let centre =
        (0..POINTS).map(|it| start[it] * MASSES[it]).sum::<Vec3>() / MASSES.iter().sum::<f32>();
    let (mut moment, mut inertia) = (Vec3::ZERO, Mat3::ZERO);
    for ((from, to), mass) in start.iter().zip(&*points).zip(MASSES) {
        let arm = from - centre;
        moment += arm.cross(to - from) * mass;
        inertia += (Mat3::IDENTITY * arm.length_squared()
            - Mat3::from_cols(arm * arm.x, arm * arm.y, arm * arm.z))
            * mass;
    }
    let turn = inertia.inverse() * moment;
    for (point, from) in points.iter_mut().zip(start) {
        *point -= turn.cross(from - centre);
    }
}

/// Moves a `point` by `change` against the middle of some `others`.
fn push(points: &mut [Vec3; POINTS], point: usize, others: &[usize], change: Vec3) {
    let share = 1.0 / others.len() as f32;
    let lightness =
        MASSES[point].recip() + others.iter().map(|&it| share * share / MASSES[it]).sum::<f32>();
    points[point] += change / (MASSES[point] * lightness);
    for &it in others {
        points[it] -= change * share / (MASSES[it] * lightness);
    }
}
