//! Where a platform is at each moment of its round, and when it is at each place.

use crate::prelude::*;

/// Two legs that pass within this many metres of each other are as near as each other.
const SAME_PLACE: f32 = 1e-3;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Timetable {
    /// The offsets that one round visits. Each leg is a wait at one and the way to the next.
    pub stops: Vec<Vec3>,
    pub speed: f32,
    pub wait: f32,
    pub is_eased: bool,
    pub repeats: bool,
}

/// A moment of a round.
#[derive(Clone, Copy, Debug, Default, Visit)]
pub(super) struct Place {
    pub offset: Vector3<f32>,
    leg: u32,
    /// How much of the wait at the leg's start is over, in seconds.
    waited: f32,
}

impl Timetable {
    pub(super) fn place_at(&self, seconds: f64) -> Place {
        let Some(round) = self.round() else { return Place::default() };
        let mut left = if self.repeats { seconds % f64::from(round) } else { seconds } as f32;
        for (leg, ends) in (0..).zip(self.stops.windows(2)) {
            if left < self.duration(ends) {
                let share =
                    if left > self.wait { (left - self.wait) / self.travel(ends) } else { 0.0 };
                let share = if self.is_eased { ease(share) } else { share };
                let offset = ends[0].lerp(ends[1], share).into();
                return Place { offset, leg, waited: left.min(self.wait) };
            }
            left -= self.duration(ends);
        }
        let last = self.stops.len() - 1;
        Place { offset: self.stops[last].into(), leg: last as u32, waited: 0.0 }
    }

    /// The time at which it is nearest to a `place` of another timetable, on the same leg if it can
    /// be. `None` if it goes nowhere.
    pub(super) fn time_nearest(&self, place: &Place) -> Option<f64> {
        self.round()?;
        let (point, mut start) = (Vec3::from(place.offset), 0.0);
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

    pub(super) fn round(&self) -> Option<f32> {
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
    0.5 - ((1.0 - 2.0 * share).asin() / 3.0).sin()
}
