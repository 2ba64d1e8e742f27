//! Choosing where a foot comes down on stairs and other broken ground.

use glam::Vec3;

use crate::figure::Build;
use crate::posture::Spot;
use crate::senses::Senses;

/// Two places that are nearer than this to one plane are on the same tread.
const SAME_TREAD: f32 = 0.04;
/// The gaps that the toes and the heel keep from a riser. The heel must get past its edge on the way down.
const GAP: f32 = 0.012;
const HEEL_GAP: f32 = 0.04;
/// The places that are tried along the way, in legs from the one that an even stride would take.
const SHIFTS: [f32; 7] = [0.0, 0.1, -0.1, 0.2, -0.2, 0.32, -0.32];
/// Each fault of a place counts as much as a shift of this many legs: a ball that has nothing under it, and a tread that the
/// other foot is on already.
const OVERHANG_COST: f32 = 0.3;
const SHARING_COST: f32 = 0.45;
/// The highest step, in legs, and how much steeper the ground may be than it has been.
const HIGHEST_STEP: f32 = 0.6;
const CHANGE_OF_SLOPE: f32 = 0.3;
/// The shortest step, in legs.
const SHORTEST_STEP: f32 = 0.12;

/// A step that is about to be taken.
pub(super) struct Step<'a> {
    pub ground: Ground<'a>,
    /// The way that the body goes and the way that the foot points, as level unit vectors.
    pub way: Vec3,
    pub ahead: Vec3,
    /// Where the foot is, and where the other one is or is bound for.
    pub from: Vec3,
    pub other: Vec3,
}

/// Feels for the ground round a walker.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub build: &'a Build,
    pub senses: &'a Senses<'a>,
    /// The way that the ground rises, times its slope.
    pub gradient: Vec3,
}

impl Ground<'_> {
    /// The ground at `place`, unless that is too far above or below what the slope leads one to expect.
    pub(super) fn at(&self, place: Vec3) -> Option<Spot> {
        let step = self.senses.step_height().min(HIGHEST_STEP * self.build.leg);
        let range = step + CHANGE_OF_SLOPE * place.with_y(0.0).length();
        self.senses.top_near(place.with_y(self.gradient.dot(place)), range)
    }
}

fn is_on_tread(point: Vec3, spot: &Spot) -> bool {
    (point - spot.point).dot(spot.normal).abs() < SAME_TREAD
}

impl Step<'_> {
    /// A better place than the `even` one, if the ground there is broken.
    pub(super) fn foothold(&self, even: Vec3) -> Option<Vec3> {
        let (leg, first) = (self.ground.build.leg, self.fitted(even));
        let is_unbroken = |(spot, cost): (Spot, f32)| {
            cost == 0.0
                && is_on_tread(self.from, &spot)
                && is_on_tread(self.other, &spot)
                && (spot.point - even).with_y(0.0).length() < GAP
        };
        if first.is_some_and(is_unbroken) {
            return None;
        }
        let mut best: Option<(f32, Vec3)> = None;
        for shift in SHIFTS {
            if best.is_some_and(|(cost, _)| cost <= shift.abs()) {
                break;
            }
            let tried =
                if shift == 0.0 { first } else { self.fitted(even + self.way * shift * leg) };
            let Some((spot, cost)) = tried else { continue };
            let is_shared = is_on_tread(self.other, &spot) && self.is_stair(&spot);
            let cost = cost
                + (spot.point - even).dot(self.way).abs() / leg
                + SHARING_COST * f32::from(is_shared);
            if (spot.point - self.other).dot(self.way) > SHORTEST_STEP * leg
                && best.is_none_or(|it| cost < it.0)
            {
                best = Some((cost, spot.point));
            }
        }
        best.map(|it| it.1)
    }

    /// Whether the tread of `spot` begins less than a long step behind it.
    fn is_stair(&self, spot: &Spot) -> bool {
        let behind = self.ground.at(self.other - self.way * 0.35 * self.ground.build.leg);
        behind.is_some_and(|it| !is_on_tread(it.point, spot))
    }

    /// The ground near `place` on which the foot is clear of any riser, and what counts against it.
    fn fitted(&self, place: Vec3) -> Option<(Spot, f32)> {
        let (Ground { build, senses, .. }, ahead, spot) =
            (self.ground, self.ahead, self.ground.at(place)?);
        let intrusion = |way: Vec3, length: f32| {
            let (origin, range) = (spot.point + Vec3::Y * SAME_TREAD, length + GAP);
            let riser = senses.ray(origin, way, range).filter(|it| it.normal.y < 0.5)?;
            Some(-way * (range - riser.point.distance(origin)))
        };
        let shift =
            intrusion(ahead, build.toe).or_else(|| intrusion(-ahead, build.heel + HEEL_GAP));
        let spot = Spot { point: spot.point + shift.unwrap_or_default(), ..spot };
        let is_borne = senses.top_near(spot.point + ahead * build.ball, SAME_TREAD + build.ball);
        let is_borne =
            is_borne.is_some_and(|it| (it.point - spot.point).dot(spot.normal) > -SAME_TREAD);
        Some((spot, OVERHANG_COST * f32::from(!is_borne)))
    }
}
