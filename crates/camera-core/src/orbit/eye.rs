//! The eye as a small ball, which flies to its goal no harder than is good to watch, and slides along what it meets.

use glam::Vec3;
use ledge_core::BodyKind;
use serde::{Deserialize, Serialize};

use super::sight::{Obstacle, Sight};
use crate::easing::eased_share;

/// The most speed against the focus, and the most acceleration.
const FASTEST: f32 = 10.2;
const HARDEST: f32 = 62.0;
/// It goes round the focus at no more radians a second than it can turn to keep up with.
const FASTEST_ORBIT: f32 = 3.2;
/// It brakes for a wall this hard, and may still touch that at this speed.
const BRAKING: f32 = 30.0;
const TOUCHING_SPEED: f32 = 2.0;
/// Faster than it can fly, as in a fall, it gives a rim this wide a berth, since its way bends.
const BERTH: f32 = 0.2;
/// It brakes to keep this far from the body, and backs away this many times a second by what that lacks.
const PERSONAL_SPACE: f32 = 1.2;
const SHYNESS: f32 = 10.0;
/// It stops this far short of a wall, and slides along at most so many in a step.
const SKIN: f32 = 0.002;
const MOST_SLIDES: u8 = 3;
/// Deeper in a solid than this many of its radii, the nearest way out may be on the far side.
const BURIED: f32 = 2.0;
/// Two surfaces whose normals agree by this cosine stop the same motion.
const ALIKE: f32 = 0.9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Eye {
    pub position: Vec3,
    /// Against the focus.
    pub velocity: Vec3,
    /// The normal of a wall that it is bound for, and the speed at which it may close on that.
    pub wall: Option<(Vec3, f32)>,
    /// The same for one that it would come to along the first, or would only just miss.
    #[serde(default)]
    pub next_wall: Option<(Vec3, f32)>,
    /// A solid has appeared round it, such as a door or a part of the level that has been loaded.
    #[serde(default)]
    pub is_buried: bool,
}

/// Where the eye is to go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub position: Vec3,
    pub velocity: Vec3,
    /// It covers most of the way in 3 / `rate` seconds.
    pub rate: f32,
    /// It keeps away from the body.
    pub is_shy: bool,
}

impl Eye {
    /// Flies on for `dt` from `start`, which is where it was before the focus took it along at `pace`. Returns whether it met anything.
    pub(super) fn fly(
        &mut self,
        sight: &Sight,
        goal: &Goal,
        (start, pace): (Vec3, Vec3),
        dt: f32,
    ) -> bool {
        // An eye that a ledge has held back in a fall is only fast against the focus, and must slow down with that.
        self.velocity = self.velocity.clamp_length_max(FASTEST.max(pace.length()));
        let (way, far) =
            (goal.position - self.position - (self.velocity - goal.velocity) * dt / 2.0)
                .normalize_and_length();
        let speed = (far * eased_share(2.0 / goal.rate, dt / 2.0) / (dt / 2.0))
            .min((2.0 * BRAKING * far).sqrt());
        let (outward, gap) = sight.beside_body(self.position);
        let mut wanted = goal.velocity + way * speed;
        let spare = gap - PERSONAL_SPACE;
        let least = if spare > 0.0 { -(BRAKING * spare).sqrt() } else { -spare * SHYNESS };
        wanted += outward * (least - wanted.dot(outward)).max(0.0) * f32::from(goal.is_shy);
        let (radial, arm) = self.position.normalize_and_length();
        let around = wanted.reject_from_normalized(radial);
        wanted += around.clamp_length_max(FASTEST_ORBIT * arm.max(1.0)) - around;
        wanted = wanted.clamp_length_max(FASTEST);
        let walls = [self.wall.take(), self.next_wall.take()];
        let braking = |velocity: Vec3| {
            walls.iter().flatten().fold(Vec3::ZERO, |sum, &(normal, allowed)| {
                sum + normal * (-(velocity + sum + pace).dot(normal) - allowed).max(0.0)
            })
        };
        wanted += braking(wanted);
        let (before, most) = (self.velocity, HARDEST * dt);
        let change = ((wanted - before) * eased_share(0.5 / goal.rate, dt)).clamp_length_max(most);
        // A wall that it is late for comes first, and is not eased.
        let (normal, late) = braking(before + change).normalize_and_length();
        let along = (change.dot(normal) + late).min(most);
        let aside = change - normal * change.dot(normal);
        self.velocity +=
            normal * along + aside.clamp_length_max((most * most - along * along).max(0.0).sqrt());
        let end = self.position + before.midpoint(self.velocity) * dt;
        self.slide(sight, start, end, pace)
    }

    /// Goes from `start` as far toward `end` as it can, and brakes for what lies beyond.
    fn slide(&mut self, sight: &Sight, start: Vec3, end: Vec3, pace: Vec3) -> bool {
        let (mut place, mut left, mut has_met) = (start, end - start, false);
        let mut ahead = ((self.velocity + pace).length_squared() - TOUCHING_SPEED.powi(2)).max(0.0)
            / (2.0 * BRAKING);
        for _ in 0..MOST_SLIDES {
            let (way, far) = left.normalize_and_length();
            let Some(hit) =
                (far > 0.0).then(|| sight.sweep(place, way, far + ahead + SKIN)).flatten()
            else {
                place += left;
                break;
            };
            let (gone, closing) =
                ((hit.distance - SKIN).clamp(0.0, far), -(self.velocity + pace).dot(hit.normal));
            let gap = (hit.distance - gone) * -way.dot(hit.normal);
            if gone == far {
                self.wall = Some(foreseen(sight, &hit, gap, pace));
                place += left;
                break;
            }
            // A rim turns the speed of a fall aside, and no more of that is kept than the eye could fly.
            let turned = self.velocity + pace + hit.normal * closing.max(0.0);
            let aside = turned.reject_from_normalized(pace.normalize_or_zero()).length();
            let kept = (FASTEST / aside).min(1.0);
            self.velocity = turned * kept - pace;
            self.wall = Some((hit.normal, TOUCHING_SPEED));
            (place, left) = (
                place + way * gone,
                (way * (far - gone) * kept).reject_from_normalized(hit.normal)
                    + hit.normal * SKIN / 2.0,
            );
            (ahead, has_met) = (0.0, true);
        }
        self.next_wall = self.look_further(sight, place, pace);
        // Whatever moves may have come to it.
        let push = sight.way_out(place);
        (self.position, self.is_buried) = (place + push, push.length() > BURIED * sight.margin);
        has_met
    }

    /// What it would come to along the wall that it is bound for or, if there is none, what it would only just miss.
    fn look_further(&self, sight: &Sight, place: Vec3, pace: Vec3) -> Option<(Vec3, f32)> {
        let velocity = self.velocity + pace;
        let (velocity, slowest, berth) = match self.wall {
            Some((normal, _)) => (velocity.reject_from_normalized(normal), TOUCHING_SPEED, 0.0),
            None => (velocity, FASTEST, BERTH),
        };
        let (way, speed) = Some(velocity.normalize_and_length()).filter(|it| it.1 > slowest)?;
        let hit = sight.sweep_wide(place, way, speed * speed / (2.0 * BRAKING), berth)?;
        Some(foreseen(sight, &hit, berth + hit.distance * -way.dot(hit.normal), pace))
    }

    /// Where a platform that has taken it by `carried` leaves an eye that was at `place`. Only what is fixed stays behind to stop it.
    pub(super) fn carried(sight: &Sight, place: Vec3, carried: Vec3) -> Vec3 {
        let (way, far) = carried.normalize_and_length();
        let hit = (far > 0.0)
            .then(|| sight.sweep(place, way, far))
            .flatten()
            .filter(|it| it.kind == BodyKind::Fixed);
        hit.map_or(place + carried, |it| place + way * (it.distance - SKIN).max(0.0))
    }
}

/// How fast the eye may close on a wall across this `gap`.
fn allowed_speed(gap: f32) -> f32 {
    (TOUCHING_SPEED.powi(2) + 2.0 * BRAKING * gap.max(0.0)).sqrt()
}

/// The normal of a `wall`, and how fast the eye may close on it across this `gap`. The focus's `pace` needs no braking if
/// something will stop the subject first, as the ground does in a fall, but it uses up a part of the gap.
fn foreseen(sight: &Sight, wall: &Obstacle, gap: f32, pace: Vec3) -> (Vec3, f32) {
    let (normal, way) = (wall.normal, pace.normalize_or_zero());
    let closing = -pace.dot(normal);
    let stop = (closing > TOUCHING_SPEED)
        .then(|| sight.ray(sight.chest, way, wall.distance))
        .flatten()
        .filter(|it| it.normal.dot(normal) > ALIKE);
    // The focus trails the subject, and comes to rest about where the chest does.
    let left =
        stop.map(|it| gap + (way * it.distance + 2.0 * sight.chest - sight.feet).dot(normal));
    let unbraked = left.filter(|&it| it > 0.0).map_or(0.0, |it| closing + allowed_speed(it));
    (normal, allowed_speed(gap).max(unbraked))
}
