//! Ladders, climbable walls and poles, as the hands feel them.

use glam::Vec3;

use super::{Probes, Reach};
use crate::surface::Role;
use crate::{BodyKind, Capsule, Handholds, Hit, Refusal, Surface, Touch};

/// The hands feel this stretch below the crown. It is long enough to span two rungs.
const HANDS_BELOW_CROWN: [f32; 2] = [0.6, 0.2];
const FEELER_RADIUS: f32 = 0.04;
/// How far to each side of the middle they feel, which is inside the rails of a ladder.
const FEELER_ASIDE: f32 = 0.13;
/// Two hands whose faces are within 20 degrees are on one face.
const ONE_FACE_COSINE: f32 = 0.94;
/// What is further round than this is beside the body, and not before it.
const AHEAD_COSINE: f32 = 0.3;
/// How far before the knees a face that leans may be, and how much further the hands then reach.
pub(super) const FURTHEST_LEAN: f32 = 1.3;
pub(super) const BEND: f32 = 0.35;

/// Where the hands are on a ladder, a wall or a pole.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Grasp {
    /// The point before the chest, and the level way out from it.
    pub touch: Touch,
    /// What it is.
    pub kind: Handholds,
    /// The collider.
    pub surface: Surface,
}

impl Probes<'_> {
    /// What a surface offers where it was hit, by its own mark or that of a volume there.
    #[inline]
    pub fn handholds(&self, hit: &Hit) -> Option<Handholds> {
        let marks = self.marked(&hit.surface, hit.point).marks;
        marks.handholds.filter(|_| hit.surface.body_kind != BodyKind::Character)
    }

    /// What a hand meets that reaches against the level `normal`, `aside` metres to the right.
    pub fn feel_face(&self, feet: Vec3, normal: Vec3, aside: f32, reach: &Reach) -> Option<Hit> {
        let feeler = self.feeler(feet + self.up.cross(normal) * aside);
        self.cast(Role::Solid, feeler, -normal, self.arm_length(reach)).or_else(|| {
            // Handholds that lean far over are before the knees, and the body bends to them.
            let knees = self.sweep(feet, -normal, self.sized(FURTHEST_LEAN))?;
            let range = knees.distance + self.arm_length(reach) + self.sized(BEND);
            let hand = self
                .handholds(&knees)
                .and_then(|_| self.cast(Role::Solid, feeler, -normal, range))?;
            (hand.distance > knees.distance + self.body.radius && self.handholds(&hand).is_some())
                .then_some(hand)
        })
    }

    /// The handholds before a body that expects their face to have the level `normal`.
    ///
    /// Two hands on one face give its line, whatever rungs or bumps it has. Otherwise the nearest
    /// point counts, which takes the body smoothly round an edge or a pole.
    ///
    /// # Errors
    /// If nothing is there, or it has no handholds.
    pub fn grasp(&self, feet: Vec3, normal: Vec3, reach: &Reach) -> Result<Grasp, Refusal> {
        if let Some(grasp) = self.grasp_one_face(feet, normal, reach) {
            return Ok(grasp);
        }
        let (allowed, mut nearest) = (self.arm_length(reach), None::<Hit>);
        let feeler = self.feeler(feet);
        if feeler.is_finite() {
            self.world.contacts(feeler, allowed, &self.filter(Role::Solid), &mut |hit| {
                let is_ahead = hit.is_sound() && hit.normal.dot(normal) > AHEAD_COSINE;
                if is_ahead && nearest.is_none_or(|it| hit.distance < it.distance) {
                    nearest = Some(hit);
                }
            });
        }
        let hit = nearest.or_else(|| self.feel_face(feet, normal, 0.0, reach));
        let hit = hit.ok_or(Refusal::OutOfReach { allowed })?;
        Ok(Grasp {
            touch: Touch {
                point: hit.point,
                normal: self.horizontal(hit.normal).normalize_or(normal),
            },
            kind: self.handholds(&hit).ok_or(Refusal::NoHandholds)?,
            surface: hit.surface,
        })
    }

    fn grasp_one_face(&self, feet: Vec3, normal: Vec3, reach: &Reach) -> Option<Grasp> {
        let aside = self.sized(FEELER_ASIDE).min(self.body.radius / 2.0);
        let hand = |aside: f32| {
            let hit = self.feel_face(feet, normal, aside, reach)?;
            Some((hit, self.handholds(&hit).filter(|&kind| kind != Handholds::Pole)?))
        };
        let ((left, kind), (right, _)) = (hand(-aside)?, hand(aside)?);
        let [a, b] = [left, right].map(|hit| self.horizontal(hit.normal).normalize_or_zero());
        let chord = (right.point - left.point).cross(self.up).try_normalize()?;
        // Hands on a rung and on the wall behind it agree, though their chord does not.
        let normal = if chord.dot(a) > ONE_FACE_COSINE { chord } else { a };
        let nearer = if left.distance < right.distance { left } else { right };
        let point = feet + self.up * (nearer.point - feet).dot(self.up)
            - normal * (feet - nearer.point).dot(normal);
        let grasp = Grasp { touch: Touch { point, normal }, kind, surface: nearer.surface };
        (a.dot(b) > ONE_FACE_COSINE).then_some(grasp)
    }

    fn feeler(&self, feet: Vec3) -> Capsule {
        let lowest = self.body.underside + self.body.radius;
        let at = |below: f32| feet + self.up * (self.body.crown - self.sized(below)).max(lowest);
        Capsule { spine: HANDS_BELOW_CROWN.map(at), radius: self.sized(FEELER_RADIUS) }
    }

    pub(super) fn arm_length(&self, reach: &Reach) -> f32 {
        self.body.radius + 2.0 * reach.distance
    }
}
