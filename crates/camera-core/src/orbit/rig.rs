//! The camera that is left to itself, one step at a time.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::aim::Aim;
use super::angles::Angles;
use super::eye::{Eye, Goal};
use super::focus::{Drift, Focus};
use super::plan::{Plan, Planner, STILL_SPEED, could_hide, foresee};
use super::sight::Sight;
use super::trail::Trail;
use super::wish::{Control, NEAREST, Wish};
use super::{Lens, Reason};
use crate::easing::{eased_share, ramp};

/// It looks round once in this many seconds.
const PLAN_SECONDS: f32 = 0.066;
/// The rates of the eye's flight: as it draws out, as it keeps its place, as it avoids something, and when it has lost sight.
const RATES: [f32; 4] = [3.5, 9.0, 12.0, 18.0];
/// A subject that has been hidden for this long is cut to. For a player who is turning the view, it is the second number.
const LONGEST_HIDDEN: [f32; 2] = [0.45, 0.25];
/// An eye that meets something this far from its goal is stuck. It then cuts once it is this many times its distance away.
const STUCK_DISTANCE: f32 = 1.0;
const LEFT_BEHIND: f32 = 1.6;
/// An eye is cornered this near to a body that comes at it faster than this.
const CORNERED: (f32, f32) = (0.45, 0.05);
/// One that is cornered, or has its subject out of the picture, cuts only to a place this far from the body.
const ROOMY: f32 = 1.0;
/// It does not follow for this long after a swing, which it would only undo.
const SETTLING_SECONDS: f32 = 0.3;
/// Behind a thin thing for this long, it moves after all.
const LONGEST_VEILED: f32 = 0.25;
/// It looks this many degrees ahead of a turn, and makes none of its own that would leave it less than this share of its arm.
const WHISKER: (f32, f32) = (20.0, 0.85);
/// The shares of those degrees at which it feels for a pillar.
const WHISKER_PARTS: [f32; 3] = [0.33, 0.67, 1.0];
/// No longer a step than this is taken, however long the update.
const LONGEST_STEP: f32 = 0.1;
/// It keeps this far above or below the surface of water.
const WATER_GAP: f32 = 0.35;
/// It follows a head that is this far under. A short plunge would only flash the view.
const DIVE: f32 = 1.2;
/// Near a corner that the subject could slip round, it comes in to this distance, from which it is soon there too.
const WARY_DISTANCE: f32 = 3.2;
/// The time constants of drawing out again, and of coming in.
const WARY_SECONDS: [f32; 2] = [1.0, 0.15];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Rig {
    eye: Eye,
    aim: Aim,
    plan: Plan,
    trail: Trail,
    /// The point of the trail that it is making for.
    detour: Option<Vec3>,
    seconds_to_plan: f32,
    /// How long the subject has been hidden, and how long behind anything at all.
    hidden: f32,
    veiled: f32,
    /// How long the eye has been held far from its goal, and how long until it follows again after a swing.
    stuck: f32,
    settling: f32,
    /// From 0 in the open to 1 near a corner.
    wariness: f32,
    /// A turn the way that the view is going would cost it room.
    pub is_hemmed_in: bool,
}

/// What came of a step.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outcome {
    /// The degrees by which it has swung the wanted view.
    pub swing: f32,
    pub is_cut: bool,
    pub has_planned: bool,
}

impl Rig {
    /// One that is at the best place for the `wish`, and its swing.
    pub(super) fn placed(sight: &Sight, lens: &Lens, wish: &Wish) -> (Self, f32) {
        let planner = Planner {
            sight,
            wanted: wish.angles,
            distance: wish.distance,
            eye: None,
            is_hidden: false,
            is_stuck: false,
            ahead: [Vec3::ZERO; 2],
            lowest: f32::MIN,
        };
        let plan = wish
            .may_swing()
            .then(|| planner.choose(&Plan::default()))
            .flatten()
            .unwrap_or_else(|| planner.keep(f32::MAX));
        let position = out_from_head(sight, plan.position(wish.angles));
        let rig = Self {
            eye: Eye { position, ..Eye::default() },
            aim: Aim::new(Angles::along(wish.way(sight, lens, position))),
            plan: Plan { swing: 0.0, ..plan },
            trail: Trail::default(),
            detour: None,
            seconds_to_plan: 0.0,
            hidden: 0.0,
            veiled: 0.0,
            stuck: 0.0,
            settling: 0.0,
            wariness: 0.0,
            is_hemmed_in: false,
        };
        (rig, plan.swing)
    }

    pub(super) fn eye(&self) -> Vec3 {
        self.eye.position
    }

    /// The way that it looks.
    pub(super) fn angles(&self) -> Angles {
        self.aim.angles
    }

    /// Why it is not where it would be in the open, if it is not.
    pub(super) fn reason(&self, wish: &Wish) -> Option<Reason> {
        match self.plan.pitch {
            _ if self.hidden > 0.0 => Some(Reason::Catching),
            Some(pitch) if pitch > wish.angles.pitch => Some(Reason::Rising),
            Some(_) => Some(Reason::Ducking),
            None if self.is_hemmed_in => Some(Reason::Swinging),
            None => (self.plan.arm < self.distance(wish) * WHISKER.1).then_some(Reason::Shortening),
        }
    }

    /// Makes the player's `turn` at once. An eye that would meet a wall comes in along its new line.
    pub(super) fn turn(&mut self, sight: &Sight, turn: Angles) {
        let (from, before) = (self.eye.position, self.aim.angles);
        self.aim.jump(turn);
        let rotation = self.aim.angles.rotation() * before.rotation().conjugate();
        let to = rotation * from;
        let (way, far) = (to - from).normalize_and_length();
        let is_stopped = far > 0.0 && sight.sweep(from, way, far).is_some();
        self.eye = Eye {
            position: if is_stopped { out_from_head(sight, to) } else { to },
            velocity: rotation * self.eye.velocity,
            ..Eye::default()
        };
        self.plan.pitch = None;
    }

    /// Takes a step of `dt`, in which the focus has moved by `drift` and left the eye at `start`.
    pub(super) fn step(
        &mut self,
        sight: &mut Sight,
        (focus, lens): (&Focus, &Lens),
        wish: &Wish,
        (drift, start): (&Drift, Vec3),
        dt: f32,
    ) -> Outcome {
        let mut outcome = Outcome::default();
        self.trail.extend(drift.own, sight.head);
        self.detour = self.detour.map(|it| it - drift.own);
        self.seconds_to_plan -= dt;
        if self.seconds_to_plan <= 0.0 {
            let since = PLAN_SECONDS - self.seconds_to_plan;
            (self.seconds_to_plan, outcome.has_planned) = (PLAN_SECONDS, true);
            outcome.swing = self.look_round(sight, focus, wish, start, since);
        }
        let angles = Angles { yaw: wish.angles.yaw + outcome.swing, ..wish.angles };
        let (goal, pace, dt) =
            (self.goal(sight, focus, wish, angles), drift.own / dt, dt.min(LONGEST_STEP));
        let has_met = self.eye.fly(sight, &goal, (start, pace), dt);
        let eye = self.eye.position;
        let is_held = has_met && eye.distance(goal.position) > STUCK_DISTANCE;
        self.stuck = if is_held { self.stuck + dt } else { (self.stuck - dt / 2.0).max(0.0) };
        match wish.control {
            Control::Player => self.aim = Aim::new(angles),
            _ => self.aim.turn(wish.way(sight, lens, eye), dt),
        }

        let wish = &Wish { angles, ..*wish };
        if let Some((placed, swing)) = self.cut(sight, (focus, lens), wish, &goal) {
            *self = Self { wariness: self.wariness, ..placed };
            (outcome.swing, outcome.is_cut) = (outcome.swing + swing, true);
        }
        outcome
    }

    /// The rig to cut to and its swing, if that is better than flying on to the `goal`.
    fn cut(
        &self,
        sight: &Sight,
        (focus, lens): (&Focus, &Lens),
        wish: &Wish,
        goal: &Goal,
    ) -> Option<(Self, f32)> {
        let eye = self.eye.position;
        let is_lost = self.hidden > LONGEST_HIDDEN[usize::from(wish.control == Control::Player)];
        let is_left_behind = self.stuck > LONGEST_HIDDEN[0]
            && eye.length() > LEFT_BEHIND * wish.distance.max(NEAREST);
        if is_lost || is_left_behind || self.eye.is_buried {
            return Some(Self::placed(sight, lens, wish));
        }

        let is_out = wish.heed(sight, eye) == 1.0
            && ![sight.head, sight.chest].iter().any(|&it| self.aim.shows(lens, eye, it));
        let (outward, gap) = sight.beside_body(eye);
        let is_cornered =
            goal.is_shy && gap < CORNERED.0 && focus.subject_velocity.dot(outward) > CORNERED.1;
        (is_out || is_cornered)
            .then(|| Self::placed(sight, lens, wish))
            .filter(|(placed, _)| sight.beside_body(placed.eye()).1 > ROOMY)
    }

    fn distance(&self, wish: &Wish) -> f32 {
        wish.distance
            - (wish.distance - WARY_DISTANCE).clamp(0.0, wish.distance / 2.0)
                * ramp(0.1, 0.9, self.wariness)
    }

    /// Makes a new plan, `since` seconds after the last, and returns its swing.
    fn look_round(
        &mut self,
        sight: &mut Sight,
        focus: &Focus,
        wish: &Wish,
        eye: Vec3,
        since: f32,
    ) -> f32 {
        let (to_head, far) = (sight.head - eye).normalize_and_length();
        let is_veiled = sight.ray(eye, to_head, far).is_some();
        self.veiled = if is_veiled {
            self.veiled + since
        } else {
            (self.veiled - since).clamp(0.0, LONGEST_VEILED)
        };
        let velocity = focus.subject_velocity;
        let ahead = foresee(sight, velocity.with_y(velocity.y * f32::from(focus.airborne <= 0.0)));
        sight.sees_thin = ahead[1] == Vec3::ZERO;
        let is_headless = is_veiled && !sight.is_clear(sight.head, eye);
        let is_hidden = is_headless && !sight.is_clear(sight.chest, eye);
        self.hidden = if is_hidden { self.hidden + since } else { 0.0 };
        let is_wary = wish.may_swing() && could_hide(sight, ahead, eye);
        self.wariness += (f32::from(is_wary) - self.wariness)
            * eased_share(WARY_SECONDS[usize::from(is_wary)], since);

        // A post passes by in a moment, unless the subject stands still.
        sight.sees_thin |= self.veiled > LONGEST_VEILED;
        // One who has just passed under a lintel will soon be whole again.
        let head = sight.head;
        if is_headless && !is_hidden && ahead[1] != Vec3::ZERO {
            sight.head = sight.chest;
        }
        let planner = Planner {
            sight,
            wanted: wish.angles,
            distance: self.distance(wish),
            eye: Some(eye),
            is_hidden: is_headless && sight.head == head,
            is_stuck: self.stuck > 0.0,
            ahead,
            lowest: self.water_limits(sight, wish, Vec3::ZERO)[0],
        };
        // One who runs at a wall gets nowhere either, but is still followed.
        let is_still = velocity.length() < STILL_SPEED;
        let whisker = (wish.turning != 0.0).then(|| self.whisker(sight, wish, is_still));
        let plan = match wish.may_swing() {
            true => planner.choose(&self.plan),
            false => Some(planner.keep(whisker.unwrap_or(f32::MAX))),
        };
        self.detour = plan.is_none().then(|| self.trail.in_sight(sight, eye)).flatten();
        // With no way at all to a subject at rest, waiting would only show more of the wall.
        if is_hidden && ahead[1] == Vec3::ZERO && plan.is_none() && self.detour.is_none() {
            self.hidden = self.hidden.max(LONGEST_HIDDEN[0] + since);
        }
        let plan = plan.unwrap_or(self.plan);
        sight.head = head;
        self.settling =
            if plan.swing == 0.0 { self.settling - since } else { SETTLING_SECONDS }.max(0.0);
        self.is_hemmed_in = self.settling.max(self.stuck) > 0.0
            || sight.sees_thin && is_veiled
            || whisker.is_some_and(|it| it < WHISKER.1 * plan.arm);
        self.plan = Plan { swing: 0.0, ..plan };
        plan.swing
    }

    /// The arm that it would have a little further on in its turn. Beside a subject that `is_still` it would run into a
    /// pillar again and again, so there it has none unless the way is open too.
    fn whisker(&self, sight: &Sight, wish: &Wish, is_still: bool) -> f32 {
        let (angles, distance) = (self.plan.angles(wish.angles), self.distance(wish));
        let back = |share: f32| {
            -Angles { yaw: angles.yaw + share * WHISKER.0 * wish.turning, ..angles }.forward()
        };
        let arm = distance * sight.room(sight.head, back(1.0) * distance);
        let is_open = |share| {
            let place = back(share) * arm.min(self.plan.arm);
            sight.passage(place) > WHISKER.1 && sight.is_open(self.eye.position, place)
        };
        let is_barred = is_still && wish.may_swing() && !WHISKER_PARTS.into_iter().all(is_open);
        if is_barred { 0.0 } else { arm }
    }

    /// The heights between which an eye about a `place` stays on its side of any water's surface.
    fn water_limits(&self, sight: &Sight, wish: &Wish, place: Vec3) -> [f32; 2] {
        let range = place.y.abs() + WATER_GAP + sight.head.distance(sight.feet);
        let Some(surface) = sight.water_near(place.with_y(0.0), range) else {
            return [f32::MIN, f32::MAX];
        };
        let is_deep = self.eye.position.y < surface || sight.head.y < surface - DIVE;
        if wish.is_submerged && is_deep {
            [f32::MIN, surface - WATER_GAP]
        } else {
            [surface + WATER_GAP, f32::MAX]
        }
    }

    fn goal(&self, sight: &Sight, focus: &Focus, wish: &Wish, angles: Angles) -> Goal {
        let mut position = self.plan.position(angles);
        let [lowest, highest] = self.water_limits(sight, wish, position);
        position.y = position.y.max(lowest).min(highest);
        let (far, out) =
            (position.distance(self.eye.position), position.length() - self.eye.position.length());
        let rate = if self.hidden > 0.0 {
            RATES[3]
        } else if self.settling > 0.0 {
            RATES[2]
        } else if out > 0.0 {
            RATES[1] + (RATES[0] - RATES[1]) * (out / far).powi(2)
        } else {
            RATES[1] + (RATES[2] - RATES[1]) * ramp(0.0, 1.0, -out)
        };
        let goal = Goal {
            position,
            velocity: Vec3::ZERO,
            rate,
            is_shy: wish.distance >= NEAREST && wish.may_swing(),
        };
        self.detour.map_or(goal, |position| Goal {
            position,
            velocity: -focus.velocity,
            rate: RATES[3],
            ..goal
        })
    }
}

/// The place nearest to `wanted` on the line from the head, that has the head in sight and room for the eye.
fn out_from_head(sight: &Sight, wanted: Vec3) -> Vec3 {
    let place = sight.head + (wanted - sight.head) * sight.passage(wanted);
    (0..3).fold(place, |place, _| place + sight.way_out(place))
}
