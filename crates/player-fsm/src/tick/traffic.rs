//! Moving among bodies that move too.
//!
//! The body is swept against each of them in that one's own space. So a part of its vehicle is
//! never in the way, a wall ashore stops it, and whatever comes at it pushes it, at any speed.

use arrayvec::ArrayVec;
use glam::Vec3;
use ledge_core::{BodyKind, Hit};

use super::space::Intruder;
use crate::motor::{Motor, Neighbour, WATCHED};

/// Only this many of the nearest moving bodies can push the character.
const MOST_BODIES: usize = 24;
/// How often the bodies may undo each other's push before that is a squeeze.
const MOST_ROUNDS: usize = 4;
/// A body goes along with the character if their velocities differ by less than this share...
const ALONG_SHARE: f32 = 0.05;
/// ...and by less than this, in metres per second.
const ALONG_SPEED: f32 = 0.1;
/// A smaller change of course, as a share of the skin, is rounding.
const SETTLED_SHARE: f32 = 0.05;

/// A body near the character.
pub(super) struct Near {
    /// Its nearest point.
    pub hit: Hit,
    pub velocity: Vec3,
    /// It moves as the character is carried.
    pub is_along: bool,
}

/// The way through the traffic.
#[derive(Default)]
pub(super) struct Passage {
    pub motion: Vec3,
    /// The normal and the velocity of each surface that was in the way.
    pub met: ArrayVec<(Vec3, Vec3), MOST_BODIES>,
    /// How far something comes into the body all the same.
    pub squeeze: f32,
}

/// The bodies near a character.
pub(super) struct Traffic(ArrayVec<Near, MOST_BODIES>);

impl Traffic {
    /// The bodies within `margin` of a character that is carried at the velocity `carried`.
    pub(super) fn gather(motor: &Motor, carried: Vec3, margin: f32) -> Self {
        let mut hits = ArrayVec::<Hit, MOST_BODIES>::new();
        motor.probes.each_contact(motor.feet, margin, |hit| {
            let farthest =
                || (0..hits.len()).max_by(|&a, &b| hits[a].distance.total_cmp(&hits[b].distance));
            let known = hits.iter().position(|known| known.surface.body == hit.surface.body);
            match known.or_else(|| hits.is_full().then(farthest).flatten()) {
                Some(slot) if hit.distance < hits[slot].distance => hits[slot] = hit,
                Some(_) => {}
                None => hits.push(hit),
            }
        });
        // A back end finds them in an order of its own, which must not change the result.
        hits.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance));
        Self(hits.into_iter().map(|hit| Near::new(motor, hit, carried)).collect())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Near> {
        self.0.iter()
    }

    /// The motion nearest to `wanted` that meets nothing, while each body moves by its `shift`.
    /// One that has none is passed through.
    pub(super) fn pass(
        &self,
        motor: &Motor,
        wanted: Vec3,
        shift: impl Fn(&Near) -> Option<Vec3>,
    ) -> Passage {
        let obstacles = || self.iter().filter_map(|near| Some((near, shift(near)?)));
        let moving = || obstacles().filter(|(_, shift)| *shift != Vec3::ZERO);
        let still = || obstacles().filter(|(_, shift)| *shift == Vec3::ZERO);
        let mut passage = Passage { motion: wanted, ..Passage::default() };
        for _ in 0..MOST_ROUNDS {
            passage.squeeze = 0.0;
            for (near, shift) in moving().chain(still()) {
                passage.slide_along(motor, near, shift);
            }
            if passage.squeeze < SETTLED_SHARE * motor.margin() {
                return passage;
            }
        }
        // There is no way out, and it is never what stands still that gives.
        for (near, _) in still() {
            let (direction, distance) = passage.motion.normalize_and_length();
            let probes = motor.probes.only(near.hit.surface.body);
            if let Some(hit) = probes.sweep(motor.feet, direction, distance) {
                passage.motion = direction * hit.distance;
            }
        }
        passage
    }

    /// The bodies that most need measuring by the next tick. Fixed ones are only suspected of
    /// moving if they are the `intruder`, were seen to, or may be a part of the vehicle.
    pub(super) fn watch(
        &self,
        motor: &Motor,
        intruder: Option<&Intruder>,
    ) -> [Option<Neighbour>; WATCHED] {
        let urgency = |near: &Near| {
            let surface = &near.hit.surface;
            let (measured, is_aboard) =
                (motor.measured_velocity(surface), motor.is_presumed_aboard(surface));
            let is_as_presumed =
                if is_aboard { near.is_along } else { near.velocity == Vec3::ZERO };
            let intruder = intruder.filter(|it| it.hit.surface.body == surface.body);
            if motor.parent_body() == Some(surface.body) {
                // The parent is measured anyway, but this one may have got underfoot by swallowing.
                return intruder.is_some_and(|it| it.is_stranger).then_some(0);
            }
            let may_move = match surface.body_kind {
                BodyKind::Kinematic => true,
                BodyKind::Fixed => is_aboard || intruder.is_some() || !is_as_presumed,
                _ => false,
            };
            let urgency = if !is_as_presumed { 0 } else { 1 + u8::from(measured.is_some()) };
            may_move.then_some(urgency)
        };
        let by_urgency = |rank| self.iter().filter(move |near| urgency(near) == Some(rank));
        let mut chosen = (0..3).flat_map(by_urgency).filter_map(|Near { hit, .. }| {
            Neighbour::watch(&motor.probes, hit, motor.measured_velocity(&hit.surface).is_none())
        });
        std::array::from_fn(|_| chosen.next())
    }
}

impl Near {
    fn new(motor: &Motor, hit: Hit, carried: Vec3) -> Self {
        let is_carrier = motor.memory.is_carried && motor.parent_body() == Some(hit.surface.body);
        let velocity = match motor.known_velocity(&hit.surface, hit.point) {
            _ if is_carrier => carried,
            Some(velocity) => velocity,
            None if motor.is_presumed_aboard(&hit.surface) => carried,
            None => Vec3::ZERO,
        };
        let is_along =
            velocity.distance(carried) <= (ALONG_SHARE * carried.length()).min(ALONG_SPEED);
        Self { hit, velocity: if is_along { carried } else { velocity }, is_along }
    }
}

impl Passage {
    fn slide_along(&mut self, motor: &Motor, near: &Near, shift: Vec3) {
        let (mut feet, relative) = (motor.feet, self.motion - shift);
        let met = motor.probes.only(near.hit.surface.body).slide(&mut feet, relative);
        if met.is_empty() {
            return;
        }
        let motion = feet - motor.feet + shift;
        self.squeeze = self.squeeze.max(motion.distance(self.motion));
        self.motion = motion;
        for hit in &met {
            self.met.try_push((hit.normal, near.velocity)).ok();
        }
    }
}
