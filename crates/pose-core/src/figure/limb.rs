//! An arm or a leg. Its middle joint is a hinge, and is swung from a rest that depends only on
//! where the limb points, so it can neither bend backward nor flip.

use glam::{Mat3A, Quat, Vec3, Vec3A};
use ledge_core::Pose;

use super::survey::{Survey, snapped};
use super::torso::Torso;
use crate::ik::TwoBones;
use crate::math::{aimed_axes, arc, limited, ramp, soft_positive};
use crate::posture::End;
use crate::skeleton::{Extremity, Side, bounds};

/// The cosine of the sharpest bend, 152 degrees.
const FOLD_COSINE: f32 = -0.883;
/// How far a hand and a foot twist about their limb, and bend from it, in degrees.
const TWIST_LIMITS: [f32; 2] = [110.0, 50.0];
const BEND_LIMITS: [f32; 2] = [95.0, 70.0];
/// The share of a hand's twist that the forearm takes.
const FOREARM_TWIST: f32 = 0.5;
/// How far a collar bone rises with an arm that is overhead, in radians.
const SHRUG: f32 = 0.4;
/// How far a limb of one piece sinks into the body, and comes out of it, in its lengths.
const SLIDE: [f32; 2] = [-0.5, 0.3];
/// Near straight, the least change in a leg's length would snap its knee. So the knee straightens gradually over about this
/// share of the length, and the bones stretch to make up for that, by no more than the second share.
const SOFT_KNEE: f32 = 0.014;
const LONGEST_STRETCH: f32 = 0.02;
/// Between these distances from the line of its limb, in lengths of that, a middle joint comes to tell which way it points.
const TELLING_BULGE: [f32; 2] = [0.06, 0.14];
/// The curl of a hand that holds nothing.
const RELAXED_CURL: f32 = 0.5;
/// It closes by this share of its elbow's bend, so that a runner's is a loose fist.
const CLENCH: f32 = 0.42;
/// A joint that is this near its place in the bind pose has not been moved.
const ROUNDING: f32 = 1e-5;

#[derive(Clone, Debug)]
pub(crate) struct Limb {
    pub kind: Extremity,
    pub side: Side,
    pub(super) upper: usize,
    middle: Option<usize>,
    pub(super) end: Option<usize>,
    pub(super) collar: Option<usize>,
    /// In the bind pose. A joint with no bone is where it would be.
    pub(super) rest: TwoBones,
    lengths: [f32; 2],
    /// Where the middle joint points in the bind pose.
    rest_bend: Vec3,
    /// The axes of its bones there, which is where they are unless a clip has moved them.
    rest_axes: [Mat3A; 2],
    /// A direction of the limb amid its range, and where the middle joint then points.
    neutral: [Vec3; 2],
    /// How the hand or the foot is turned in the bind pose.
    pub(super) end_axes: Quat,
    /// From the wrist to the knuckles or from the ankle to the toes' joint, if it has such bones.
    pub(super) knuckles: Option<f32>,
}

impl Limb {
    pub(super) fn new(survey: &Survey, kind: Extremity, side: Side) -> Self {
        let joints = kind.joints(side);
        let [upper, middle, end] = joints.map(|joint| survey.joints.get(joint));
        let upper = upper.unwrap_or_default();
        let (root, bend) = (survey.places[upper], middle.map(|bone| survey.places[bone]));
        let tip = end.map(|bone| survey.places[bone]).unwrap_or_else(|| match kind {
            Extremity::Hand => arm_tip(survey, side, root, bend),
            Extremity::Foot => bend.unwrap_or(root).with_y(0.0),
        });
        let rest = TwoBones { joints: [root, bend.unwrap_or(root.midpoint(tip)), tip] };
        let (amid, hanging_bend) = match kind {
            Extremity::Hand => (Vec3::new(0.47 * side.sign(), -0.34, 0.81), Vec3::NEG_Z),
            Extremity::Foot => (Vec3::new(0.1 * side.sign(), -0.7, 0.7), Vec3::Z),
        };
        let collar = survey.skeleton.bones()[upper].parent.filter(|&bone| {
            let is_shared = survey.skeleton.is_under(survey.shoulders[side.other() as usize], bone);
            kind == Extremity::Hand && !is_shared
        });
        let rest_bend = bend_of(&rest, hanging_bend);
        Self {
            kind,
            side,
            upper,
            middle,
            end,
            collar,
            rest,
            lengths: rest.bones().map(|bone| bone.length().max(1e-3)),
            rest_bend,
            rest_axes: axes_of(&rest, bend_of(&rest, rest_bend)),
            neutral: [amid.normalize(), arc(Vec3::NEG_Y, amid) * hanging_bend],
            end_axes: Quat::IDENTITY,
            knuckles: None,
        }
    }

    pub(super) fn bones(&self) -> impl Iterator<Item = usize> + use<> {
        [self.collar, Some(self.upper), self.middle, self.end].into_iter().flatten()
    }

    /// How far the shoulder rises with an arm that is overhead.
    pub(super) fn shrug(&self, survey: &Survey) -> f32 {
        let span =
            self.collar.map_or(0.0, |collar| self.rest.joints[0].x - survey.places[collar].x);
        span.abs() * SHRUG.sin()
    }

    pub(crate) fn length(&self) -> f32 {
        self.lengths[0] + self.lengths[1]
    }

    pub(crate) fn is_rigid(&self) -> bool {
        self.middle.is_none()
    }

    /// Where the middle joint points with no swivel, and where a quarter turn takes it, for a
    /// limb that has this `span` from a body that is turned by `frame`.
    #[inline]
    fn bends(&self, frame: Quat, span: Vec3) -> [Vec3A; 2] {
        let along = Vec3A::from(span).normalize_or(Vec3A::NEG_Y);
        let [amid, bend] = self.neutral.map(|it| frame * Vec3A::from(it));
        // The shortest turn from `amid` to `along` moves what is square to the first just as this mirror does.
        let mirror = amid + along;
        let bend =
            bend - mirror * (2.0 * mirror.dot(bend) / mirror.length_squared().max(f32::EPSILON));
        let outward =
            if self.kind == Extremity::Hand { self.side.sign() } else { -self.side.sign() };
        [bend, along.cross(bend) * outward]
    }

    /// Where the middle joint points with the limb at `end`, and where more swivel takes it.
    #[inline]
    pub(crate) fn bends_at(&self, root: Vec3, frame: Quat, end: &End) -> [Vec3; 2] {
        let ([rest, outward], (sin, cos)) =
            (self.bends(frame, end.place - root), end.swivel.sin_cos());
        [(rest * cos + outward * sin).into(), (outward * cos - rest * sin).into()]
    }

    /// The furthest that the middle joint can be from the line to an end that is `far` from the root.
    pub(crate) fn bulge(&self, far: f32) -> f32 {
        (self.length().powi(2) - far * far).max(0.0).sqrt() / 2.0
    }

    /// How far the middle joint is bent from straight, in radians, with the end `far` from the root.
    pub(crate) fn fold(&self, far: f32) -> f32 {
        let [upper, lower] = self.lengths;
        let cosine = (far * far - upper * upper - lower * lower) / (2.0 * upper * lower);
        cosine.clamp(FOLD_COSINE, 1.0).acos()
    }

    /// The reverse of [`Limb::fold`].
    pub(crate) fn span(&self, fold: f32) -> f32 {
        let [upper, lower] = self.lengths;
        (upper * upper + lower * lower + 2.0 * upper * lower * fold.cos()).sqrt()
    }

    /// The [fold](Limb::fold) of a knee as it is shown, which never quite comes straight.
    pub(crate) fn soft_fold(&self, far: f32) -> f32 {
        self.fold(self.softened(far))
    }

    /// The reverse of [`Limb::soft_fold`].
    pub(crate) fn soft_span(&self, fold: f32) -> f32 {
        let slack = (1.0 - self.span(fold) / self.length()).max(f32::EPSILON);
        self.length() * (1.0 - slack + SOFT_KNEE * SOFT_KNEE / (4.0 * slack)).min(2.0)
    }

    /// The distance for which a knee is bent when its foot is `far` from the hip.
    fn softened(&self, far: f32) -> f32 {
        self.length() * (1.0 - soft_positive(1.0 - far / self.length(), SOFT_KNEE))
    }

    /// The joints with the limb at `end`, and its [bends](Limb::bends_at).
    pub(crate) fn reaching(&self, root: Vec3, frame: Quat, end: &End) -> (TwoBones, [Vec3; 2]) {
        let bends = self.bends_at(root, frame, end);
        (self.bent_toward(root, end, bends[0]), bends)
    }

    #[inline]
    fn bent_toward(&self, root: Vec3, end: &End, bend: Vec3) -> TwoBones {
        let (offset, [upper, lower]) = (end.place - root, self.lengths);
        let (along, far) = (offset.normalize_or(Vec3::NEG_Y), offset.length());
        if self.is_rigid() {
            let slides = if self.kind == Extremity::Foot { 1.0 } else { end.hold };
            let slide = (far / self.length() - 1.0).clamp(SLIDE[0] * slides, SLIDE[1] * end.hold);
            let joints =
                [0.0, 0.5, 1.0].map(|share| root + along * (slide + share) * self.length());
            return TwoBones { joints };
        }
        let folded = (upper * upper + lower * lower + 2.0 * upper * lower * FOLD_COSINE).sqrt();
        let far = far.max(folded);
        if self.kind == Extremity::Hand {
            return TwoBones::solved(root, self.lengths, (along, far), bend);
        }
        let soft = self.softened(far);
        let stretch = (far / soft).min(1.0 + LONGEST_STRETCH);
        TwoBones::solved(root, self.lengths.map(|it| it * stretch), (along, stretch * soft), bend)
    }

    pub(super) fn swung(&self, root: Vec3, frame: Quat, degrees: Vec3) -> End {
        let [forward, spread, bend] = degrees.to_array().map(f32::to_radians);
        let is_arm = self.kind == Extremity::Hand;
        let along = |forward: f32, spread: f32| {
            Vec3::new(
                spread.sin() * self.side.sign(),
                -spread.cos() * forward.cos(),
                spread.cos() * forward.sin(),
            )
        };
        // A forearm comes in toward the chest as it bends.
        let lower = if is_arm {
            along(forward + bend, spread - 0.2 * bend)
        } else {
            along(forward - bend, spread)
        };
        let mut offset = along(forward, spread) * self.lengths[0] + lower * self.lengths[1];
        if self.is_rigid() {
            offset =
                along(forward + if is_arm { 0.2 } else { -0.4 } * bend, spread) * self.length();
        }
        End {
            place: root + frame * offset,
            swivel: if is_arm { 0.08 - 0.06 * bend } else { 0.05 },
            curl: if is_arm { RELAXED_CURL + CLENCH * bend } else { 0.0 },
            ..End::default()
        }
    }

    /// The bones that hold the root, the middle and the end.
    pub(super) fn holders(&self) -> [usize; 3] {
        let middle = self.middle.unwrap_or(self.upper);
        [self.upper, middle, self.end.unwrap_or(middle)]
    }

    pub(crate) fn joints_in(&self, bones: &[Pose]) -> TwoBones {
        let ([upper, middle, end], [root, bend, tip]) = (self.holders(), self.rest.joints);
        let at_bend = if self.is_rigid() {
            bones[upper].to_world(bend - root)
        } else {
            bones[middle].position
        };
        let at_tip = match self.end {
            Some(_) => bones[end].position,
            None => at_bend + bones[middle].rotation * (tip - bend),
        };
        TwoBones { joints: [bones[upper].position, at_bend, at_tip] }
    }

    fn bend_in(&self, bones: &[Pose], joints: &TwoBones) -> Vec3 {
        bend_of(joints, bones[self.upper].rotation * self.rest_bend)
    }

    /// The end that `bones` have, on a body that is turned by `frame`.
    pub(super) fn end_in(&self, bones: &[Pose], frame: Quat) -> End {
        let joints = self.joints_in(bones);
        let ([root, _, place], bend) = (joints.joints, self.bend_in(bones, &joints));
        let [rest, outward] = self.bends(frame, place - root).map(Vec3::from);
        End {
            place,
            turn: bones[self.holders()[2]].rotation * self.end_axes,
            aim: f32::from(self.kind == Extremity::Foot),
            swivel: bend.dot(outward).atan2(bend.dot(rest)),
            ..End::default()
        }
    }

    /// The swivel of a limb that has these `joints`, on a body that is turned by `frame`.
    pub(crate) fn swivel_of(&self, frame: Quat, [root, middle, end]: [Vec3; 3]) -> f32 {
        let [rest, outward] = self.bends(frame, end - root).map(Vec3::from);
        (middle - root).dot(outward).atan2((middle - root).dot(rest))
    }

    /// Brings the limb of `base` to `end`, and writes its bones.
    pub(super) fn pose(&self, end: &End, torso: &Torso, base: &[Pose], bones: &mut [Pose]) {
        let (mut root, frame) = torso.root(self.kind, self.side);
        let (old, carried) = (self.joints_in(base), torso.changes[self.kind as usize]);
        let (old_along, [bend, _]) =
            (old.joints[2] - old.joints[0], self.bends_at(root, frame, end));
        if let Some(collar) = self.collar {
            let raised =
                |along: Vec3| ramp(-0.1, 1.0, along.normalize_or_zero().dot(frame * Vec3::Y));
            let shrug = SHRUG * (raised(end.place - root) - raised(carried * old_along));
            let turn = Quat::from_axis_angle(frame * Vec3::Z, shrug * self.side.sign()) * carried;
            let span = old.joints[0] - base[collar].position;
            bones[collar] =
                Pose { position: root - carried * span, rotation: turn * base[collar].rotation };
            root = bones[collar].position + turn * span;
        }
        let new = self.bent_toward(root, end, bend);

        let is_at_rest = base[self.upper].rotation == Quat::IDENTITY
            && old
                .joints
                .iter()
                .zip(self.rest.joints)
                .all(|(it, rest)| it.abs_diff_eq(rest, ROUNDING));
        let from =
            if is_at_rest { self.rest_axes } else { axes_of(&old, self.bend_in(base, &old)) };
        let (to, new_bones) = (axes_of(&new, bend), new.bones());
        let upper = Quat::from_mat3a(&(to[0] * from[0].transpose()));
        let mut lower = Quat::from_mat3a(&(to[1] * from[1].transpose()));

        if let Some(bone) = self.end {
            let relaxed = lower * base[bone].rotation;
            let [twist, swing] = self.wrist_turns(end, relaxed, new_bones[1].normalize_or_zero());
            bones[bone] = Pose { position: new.joints[2], rotation: swing * twist * relaxed };
            if self.kind == Extremity::Hand {
                lower = Quat::IDENTITY.lerp(twist, FOREARM_TWIST) * lower;
            }
        }
        if let Some(bone) = self.middle {
            bones[bone] = Pose { position: new.joints[1], rotation: lower * base[bone].rotation };
        }
        bones[self.upper] =
            Pose { position: new.joints[0], rotation: upper * base[self.upper].rotation };
    }

    /// The twist about `axis` and then the swing that take a hand or a foot from `relaxed` to `end`.
    fn wrist_turns(&self, end: &End, relaxed: Quat, axis: Vec3) -> [Quat; 2] {
        if end.aim <= 0.0 {
            return [Quat::IDENTITY; 2];
        }
        let turn = end.turn * self.end_axes.conjugate() * relaxed.conjugate();
        let twist = turn.xyz().project_onto_normalized(axis).extend(turn.w);
        let twist = twist.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
        let kind = self.kind as usize;
        [limited(twist, TWIST_LIMITS[kind]), limited(turn * twist.conjugate(), BEND_LIMITS[kind])]
            .map(|part| Quat::IDENTITY.lerp(part, end.aim))
    }
}

/// The axes of each bone of a `limb` whose middle joint points toward `bend`: along the bone, and along the hinge.
#[inline]
fn axes_of(limb: &TwoBones, bend: Vec3) -> [Mat3A; 2] {
    let (hinge, [upper, lower]) = ((limb.joints[2] - limb.joints[0]).cross(bend), limb.bones());
    [aimed_axes(upper, hinge), aimed_axes(lower, hinge)]
}

/// Where the middle joint points. That of a nearly straight limb tells nothing, so `usual` counts.
#[inline]
fn bend_of(limb: &TwoBones, usual: Vec3) -> Vec3 {
    let ([root, middle, end], usual) = (limb.joints.map(Vec3A::from), Vec3A::from(usual));
    let along = (end - root).normalize_or(Vec3A::NEG_Y);
    let (own, size) = (middle - root).reject_from_normalized(along).normalize_and_length();
    let usual = usual.reject_from_normalized(along).normalize_or(own);
    let length = (root.distance(middle) + middle.distance(end)).max(f32::EPSILON);
    usual
        .lerp(own, ramp(TELLING_BULGE[0], TELLING_BULGE[1], size / length))
        .normalize_or(usual)
        .into()
}

/// Where an arm with no wrist ends: near the far end of its flesh.
fn arm_tip(survey: &Survey, side: Side, root: Vec3, elbow: Option<Vec3>) -> Vec3 {
    let (start, joints) = (elbow.unwrap_or(root), Extremity::Hand.joints(side));
    let flesh = survey.flesh_of(joints[usize::from(elbow.is_some())]);
    let guess = elbow.map_or(Vec3::X * side.sign() * 0.5, |elbow| elbow - root);
    let offset = bounds(flesh.clone()).and_then(|[low, high]| {
        // The pivot of a rigid part is often off its axis, which is most often one of the model's.
        let along = snapped((low.midpoint(high) - start).try_normalize()?);
        Some(along * 0.85 * flesh.map(|point| (point - start).dot(along)).fold(0.05, f32::max))
    });
    start + offset.unwrap_or(guess)
}
