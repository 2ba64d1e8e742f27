//! Where a platform is at each moment of its round, and when it is at each place.

use glam::{Quat, Vec3};
use player_fsm::ledge_core::Pose;
use player_fsm::math;

/// Two legs that pass within this many metres of each other are as near as each other.
const SAME_PLACE: f32 = 1e-3;

/// What a platform does at its last waypoint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PathEnd {
    /// It goes back the way it came.
    #[default]
    Return,
    /// It goes straight back to its start.
    Loop,
    /// It stays there.
    Stop,
}

/// How a platform moves, as a function of time. A [`Platform`](crate::Platform) follows one.
#[derive(Clone, Debug, PartialEq)]
pub struct Timetable {
    /// The offsets that one round visits. Each leg is a wait at one and the way to the next.
    stops: Vec<Vec3>,
    repeats: bool,
    speed: f32,
    wait: f32,
    /// It starts and stops gently, rather than at a constant speed.
    pub is_eased: bool,
    /// How fast it turns about each of the world's axes, in degrees per second.
    pub spin: Vec3,
}

/// A moment of a round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    /// From the platform's start.
    pub offset: Vec3,
    /// The index of the stop that it is at, or has last left.
    pub leg: u32,
    /// How much of the wait at that stop is over, in seconds.
    pub waited: f32,
}

impl Timetable {
    /// A new platform's speed, in metres per second.
    pub const USUAL_SPEED: f32 = 1.5;
    /// Its wait at each stop, in seconds.
    pub const USUAL_WAIT: f32 = 1.0;

    /// Goes through `waypoints`, which are offsets from its start, at a mean `speed`. It waits for `wait_seconds` at each
    /// and at its start.
    pub fn new(
        waypoints: impl IntoIterator<Item = Vec3>,
        end: PathEnd,
        speed: f32,
        wait_seconds: f32,
    ) -> Self {
        let mut stops = vec![Vec3::ZERO];
        stops.extend(waypoints.into_iter().filter(|point| point.is_finite()));
        match end {
            PathEnd::Return => stops.extend(stops.clone().into_iter().rev().skip(1)),
            PathEnd::Loop => stops.push(Vec3::ZERO),
            PathEnd::Stop => {}
        }
        let (speed, wait) = (speed.max(0.0), wait_seconds.max(0.0));
        Self { stops, repeats: end != PathEnd::Stop, speed, wait, is_eased: true, spin: Vec3::ZERO }
    }

    /// The offsets that one round visits, from its start to its end.
    pub fn stops(&self) -> &[Vec3] {
        &self.stops
    }

    /// The pose after running for `seconds` from a `start`.
    pub fn pose_at(&self, start: &Pose, seconds: f64) -> Pose {
        Pose {
            position: start.position + self.place_at(seconds).offset,
            rotation: self.turn_at(seconds) * start.rotation,
        }
    }

    /// How long it takes to go along its path or to turn once, whichever is longer. It is `None` for one that stands,
    /// or goes its way only once.
    pub fn period(&self) -> Option<f32> {
        let path = self.round().filter(|_| self.stops.iter().any(|&it| it != Vec3::ZERO));
        let turn = Some(360.0 / self.spin.length()).filter(|it| it.is_normal());
        path.into_iter().chain(turn).reduce(f32::max).filter(|_| self.repeats || path.is_none())
    }

    pub(crate) fn speed(&self) -> f32 {
        self.speed
    }

    pub(crate) fn turn_at(&self, seconds: f64) -> Quat {
        let (axis, speed) = self.spin.normalize_and_length();
        let degrees = (f64::from(speed) * seconds % 360.0) as f32;
        if degrees.is_finite() {
            Quat::from_axis_angle(axis, degrees.to_radians())
        } else {
            Quat::IDENTITY
        }
    }

    /// Where it is after running for `seconds`.
    pub fn place_at(&self, seconds: f64) -> Place {
        let Some(round) = self.round() else { return Place::default() };
        let mut left = if self.repeats { seconds % f64::from(round) } else { seconds } as f32;
        for (leg, ends) in (0..).zip(self.stops.windows(2)) {
            if left < self.duration(ends) {
                let share =
                    if left > self.wait { (left - self.wait) / self.travel(ends) } else { 0.0 };
                let share = if self.is_eased { ease(share) } else { share };
                let offset = ends[0].lerp(ends[1], share);
                return Place { offset, leg, waited: left.min(self.wait) };
            }
            left -= self.duration(ends);
        }
        let last = self.stops.len() - 1;
        Place { offset: self.stops[last], leg: last as u32, waited: 0.0 }
    }

    /// The time at which it is nearest to a `place` of another timetable, on the same leg if it can
    /// be. `None` if it goes nowhere.
    pub(crate) fn time_nearest(&self, place: &Place) -> Option<f64> {
        self.round()?;
        let (point, mut start) = (place.offset, 0.0);
        let candidates = (0..).zip(self.stops.windows(2)).map(|(leg, ends)| {
            let way = ends[1] - ends[0];
            let share = ((point - ends[0]).dot(way) / way.length_squared().max(f32::MIN_POSITIVE))
                .clamp(0.0, 1.0);
            let seconds = match share {
                0.0 => place.waited.min(self.wait),
                _ => {
                    self.wait
                        + self.travel(ends) * if self.is_eased { unease(share) } else { share }
                }
            };
            let handicap = if leg == place.leg { 0.0 } else { SAME_PLACE };
            let candidate = (point.distance(ends[0] + way * share) + handicap, start + seconds);
            start += self.duration(ends);
            candidate
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, seconds)| seconds.into())
    }

    fn round(&self) -> Option<f32> {
        let round: f32 = self.stops.windows(2).map(|ends| self.duration(ends)).sum();
        round.is_normal().then_some(round)
    }

    fn duration(&self, ends: &[Vec3]) -> f32 {
        self.wait + self.travel(ends)
    }

    fn travel(&self, ends: &[Vec3]) -> f32 {
        ends[0].distance(ends[1]) / self.speed
    }
}

fn ease(share: f32) -> f32 {
    share * share * (3.0 - 2.0 * share)
}

fn unease(share: f32) -> f32 {
    0.5 - math::sin(math::asin(1.0 - 2.0 * share) / 3.0)
}
