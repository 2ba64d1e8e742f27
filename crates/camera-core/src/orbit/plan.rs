//! Choosing a place from which the subject will stay in sight.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::angles::Angles;
use super::sight::Sight;
use super::wish::NEAREST;
use crate::easing::{ramp, wrapped};

/// It looks these many seconds ahead, and takes the subject to stop this far from a wall.
const FORESIGHT: [f32; 2] = [0.3, 0.65];
const WALL_GAP: f32 = 0.35;
/// No further ahead than this is worth a look, and a subject that is slower than this stays where it is.
const FURTHEST_LOOK: f32 = 5.0;
pub(super) const STILL_SPEED: f32 = 0.3;
/// A subject that turns aside is this far gone before a camera can answer.
const SIDESTEP: f32 = 2.2;
/// The swings that are tried to each side, and the pitches that are tried beside the wanted one.
const SWINGS: [f32; 7] = [0.0, 14.0, 32.0, 55.0, 90.0, 122.0, 160.0];
const PITCHES: [f32; 5] = [-10.0, 0.0, 8.0, 36.0, 60.0];
/// The costs of a degree of swing, of one down from the wanted pitch, and of one up.
const SWING_COST: f32 = 0.013;
const DUCK_COST: f32 = 0.012;
const RISE_COST: f32 = 0.024;
/// That of losing all its distance, and that of coming between these two, which are too near.
const SHORT_COST: f32 = 1.3;
const CRAMPED: ([f32; 2], f32) = ([2.6, 0.6], 4.0);
/// That of a way there which passes between these distances from the body.
const BRUSHING: ([f32; 2], f32) = ([1.5, 0.4], 6.0);
/// That of any change of plan, and that of each unit of the way while the subject is hidden.
const CHANGE_COST: f32 = 0.12;
const HURRY_COST: f32 = 0.3;
/// That of following its trail instead.
const TRAIL_COST: f32 = 4.5;
/// A hidden subject is made for no nearer than this.
const NEAREST_RECOVERY: f32 = 2.0;
/// No more places than this are tried, once one will do.
const MOST_TRIED: usize = 22;

/// A place for the eye.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    /// How far it is turned from the wanted view.
    pub swing: f32,
    /// Its pitch, unless that is the wanted one.
    pub pitch: Option<f32>,
    pub arm: f32,
}

impl Plan {
    pub(super) fn angles(&self, wanted: Angles) -> Angles {
        Angles { yaw: wrapped(wanted.yaw + self.swing), pitch: self.pitch.unwrap_or(wanted.pitch) }
    }

    pub(super) fn position(&self, wanted: Angles) -> Vec3 {
        -self.angles(wanted).forward() * self.arm
    }
}

/// What a place is chosen for.
pub(super) struct Planner<'a> {
    pub sight: &'a Sight<'a>,
    /// The view and the distance that are wanted.
    pub wanted: Angles,
    pub distance: f32,
    /// The eye, unless it may jump.
    pub eye: Option<Vec3>,
    pub is_hidden: bool,
    /// It has been held up by something.
    pub is_stuck: bool,
    /// How far the subject will have gone at each moment that is foreseen.
    pub ahead: [Vec3; 2],
    /// The eye goes no lower than this, which keeps it out of water.
    pub lowest: f32,
}

/// How far a subject with this `velocity` will have gone at each moment that is foreseen.
pub(super) fn foresee(sight: &Sight, velocity: Vec3) -> [Vec3; 2] {
    let (way, speed) = velocity.normalize_and_length();
    if speed < STILL_SPEED {
        return [Vec3::ZERO; 2];
    }
    let far = (speed * FORESIGHT[1]).min(FURTHEST_LOOK);
    let free = sight
        .ray(sight.head, way, far + WALL_GAP)
        .map_or(far, |it| (it.distance - WALL_GAP).max(0.0));
    FORESIGHT.map(|seconds| way * free.min(far * seconds / FORESIGHT[1]))
}

/// Whether a subject that is going this far `ahead` could turn aside there, and be hidden from the `eye`.
pub(super) fn could_hide(sight: &Sight, ahead: [Vec3; 2], eye: Vec3) -> bool {
    let Some(left) = Vec3::Y.cross(ahead[1]).try_normalize() else { return false };
    let hides = |head: Vec3, aside: Vec3| {
        sight.ray(head, aside, SIDESTEP).is_none() && !sight.is_clear(head + aside * SIDESTEP, eye)
    };
    [left, -left]
        .into_iter()
        .any(|aside| ahead.iter().any(|&travel| hides(sight.head + travel, aside)))
}

impl Planner<'_> {
    /// How long the arm can be at these `angles`, now and soon. It gives up once that is under `enough`.
    fn arm(&self, angles: Angles, enough: f32) -> f32 {
        let (back, mut arm, mut last) = (-angles.forward(), self.distance, None);
        for travel in [self.ahead[1], Vec3::ZERO, self.ahead[0]] {
            if arm > enough && last.replace(travel) != Some(travel) {
                let eye = self.carried(back * arm, travel);
                arm *= if travel == Vec3::ZERO {
                    self.sight.passage(eye)
                } else {
                    self.sight.room(self.sight.head + travel, eye)
                };
            }
        }
        arm
    }

    /// Where an `eye` gets to as the subject goes by `travel`. It stays over a deck that the subject drops from.
    fn carried(&self, eye: Vec3, travel: Vec3) -> Vec3 {
        let (above, fall) = (eye + travel.with_y(0.0), -travel.y);
        let floor = (fall > WALL_GAP).then(|| self.sight.ray(above, Vec3::NEG_Y, fall)).flatten();
        let place =
            floor.map_or(eye + travel, |it| above - Vec3::Y * (it.distance - WALL_GAP).max(0.0));
        place.with_y(place.y.max(self.lowest))
    }

    fn shortness(&self, arm: f32) -> f32 {
        let [roomy, cramped] = CRAMPED.0.map(|it| it.min(self.distance * it / CRAMPED.0[0]));
        SHORT_COST * (1.0 - arm / self.distance.max(f32::EPSILON))
            + CRAMPED.1 * ramp(roomy, cramped, arm)
    }

    /// The longest arm that would cost more than `budget`, roughly.
    fn shortest_worth(&self, budget: f32) -> f32 {
        self.distance * (1.0 - budget / SHORT_COST)
    }

    fn deviation(&self, plan: &Plan) -> f32 {
        let tilt = plan.pitch.map_or(0.0, |it| it - self.wanted.pitch);
        // The eye may be far behind the last plan, and has to go from where it is.
        let flight = self
            .eye
            .map_or(plan.swing, |eye| plan.angles(self.wanted).from(Angles::along(-eye)).yaw);
        SWING_COST * plan.swing.abs().midpoint(flight.abs())
            + (-tilt * DUCK_COST).max(tilt * RISE_COST)
    }

    /// The place at the wanted angles, with an arm of about the `longest` at most. Only a wall that is there now, and
    /// none that is foreseen, takes it into the subject.
    pub(super) fn keep(&self, longest: f32) -> Plan {
        let (mut arm, least) =
            (self.arm(self.wanted, 0.0).min(longest), NEAREST.min(self.distance));
        if arm < least {
            arm = arm.max(least * self.sight.passage(-self.wanted.forward() * least));
        }
        Plan { arm, ..Plan::default() }
    }

    /// The best place, if the eye can get to any in a straight line. It keeps to the `last` unless another is clearly better.
    pub(super) fn choose(&self, last: &Plan) -> Option<Plan> {
        let pitches = [None].into_iter().chain(PITCHES.map(Some));
        let swings = SWINGS.into_iter().flat_map(|it| [it, -it]).skip(1);
        let mut options =
            arrayvec::ArrayVec::<_, { 2 * SWINGS.len() * (PITCHES.len() + 1) }>::new();
        for plan in swings
            .flat_map(|swing| pitches.clone().map(move |pitch| Plan { swing, pitch, arm: 0.0 }))
        {
            let is_kept = plan.swing == 0.0 && (plan.pitch == last.pitch || plan.pitch.is_none());
            options.push((self.deviation(&plan) + CHANGE_COST * f32::from(!is_kept), plan));
        }
        let mut best: Option<(f32, Plan)> = None;
        for tried in 0..options.len() {
            let next = (0..options.len()).min_by(|&a, &b| options[a].0.total_cmp(&options[b].0))?;
            let ((cost, plan), least) = (
                options.swap_remove(next),
                best.map_or(if self.is_hidden { TRAIL_COST } else { f32::MAX }, |it| it.0),
            );
            let is_enough =
                tried >= MOST_TRIED && best.is_some_and(|it| it.1.arm > CRAMPED.0[0] / 2.0);
            if cost >= least || is_enough {
                break;
            }
            best = self.tried(plan, least - cost).map(|(more, plan)| (cost + more, plan)).or(best);
        }
        best.map(|it| it.1)
    }

    /// The `plan` with its arm, and what that costs, if that is within `budget`.
    fn tried(&self, plan: Plan, budget: f32) -> Option<(f32, Plan)> {
        let angles = plan.angles(self.wanted);
        let mut arm = self.arm(angles, self.shortest_worth(budget));
        let mut cost = self.shortness(arm);
        if let Some(eye) = self.eye.filter(|_| self.is_hidden) {
            arm = arm.min((-angles.forward().dot(eye)).max(NEAREST_RECOVERY));
            cost += HURRY_COST * eye.distance(-angles.forward() * arm);
        }
        let plan = Plan { arm, ..plan };
        if let Some(eye) = self.eye.filter(|_| plan.swing != 0.0) {
            let (way, far) = (plan.position(self.wanted) - eye).normalize_and_length();
            let nearest = eye + way * (self.sight.head - eye).dot(way).clamp(0.0, far);
            cost +=
                BRUSHING.1 * ramp(BRUSHING.0[0], BRUSHING.0[1], self.sight.beside_body(nearest).1);
        }
        let is_on_the_line = plan.swing == 0.0 && plan.pitch.is_none() && !self.is_hidden;
        // The eye slides round most of what it grazes. But beside a subject at rest it would go on trying for ever.
        let (goal, is_strict) =
            (plan.position(self.wanted), self.is_stuck || self.ahead[1] == Vec3::ZERO);
        let is_reached = |eye| match is_strict {
            true => self.sight.is_open(eye, goal),
            false => is_on_the_line || self.sight.is_clear(eye, goal),
        };
        (cost < budget && self.eye.is_none_or(is_reached)).then_some((cost, plan))
    }
}
