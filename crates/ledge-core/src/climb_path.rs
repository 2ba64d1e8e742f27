//! Paths that were checked once and are then followed.

use glam::{Quat, Vec3};

use crate::{Hold, Pose, Touch};

/// The share of a turn over which the body swings out, and the share over which it swings back.
const SWING_OUT_SHARE: f32 = 0.25;

/// A path for the soles, through a bend.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "Route"))]
pub struct ClimbPath {
    /// Where it starts.
    pub start: Vec3,
    /// The corner between its two legs, or the control point of its arc.
    pub bend: Vec3,
    /// Where it ends.
    pub end: Vec3,
}

impl ClimbPath {
    /// The place at `progress` from 0 to 1, with half of that on each straight leg.
    pub fn along_legs(&self, progress: f32) -> Vec3 {
        let first = smooth(2.0 * progress);
        let second = smooth(2.0 * progress - 1.0);
        self.start.lerp(self.bend, first) + (self.end - self.bend) * second
    }

    /// The same for a climb or a lowering whose level leg is raised by `hurdle`, to pass over something.
    pub fn along_legs_over(&self, hurdle: Vec3, progress: f32) -> Vec3 {
        let descends = (self.end - self.start).dot(hurdle) < 0.0;
        let (low, high, progress) = match descends {
            true => (self.end, self.start, 1.0 - progress),
            false => (self.start, self.end, progress),
        };
        let [up, across, down] =
            [2.0 * progress, (progress - 0.5) / 0.3, (progress - 0.8) / 0.2].map(smooth);
        low.lerp(self.bend + hurdle, up) + (high - self.bend) * across - hurdle * down
    }

    /// The place at `progress` from 0 to 1 on the parabola that the bend controls.
    pub fn along_arc(&self, progress: f32) -> Vec3 {
        let t = progress.clamp(0.0, 1.0);
        self.start.lerp(self.bend, t).lerp(self.bend.lerp(self.end, t), t)
    }

    /// Takes the path from `pose`'s own space to the world.
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        let [start, bend, end] = [self.start, self.bend, self.end].map(|p| pose.to_world(p));
        Self { start, bend, end }
    }
}

fn smooth(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The way round a corner, from one hold to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turn {
    /// The last hold before the corner.
    pub from: Hold,
    /// The first hold after it.
    pub to: Hold,
    /// Where the two lips meet.
    pub corner: Vec3,
    /// The body swings round the outside of the corner, rather than turning inside it.
    pub outer: bool,
    /// How much further from the lip the body goes on the way, to pass what juts.
    #[cfg_attr(feature = "serde", serde(default))]
    pub swing_out: f32,
}

impl Turn {
    /// The angle between the two walls, in radians.
    pub fn angle(&self) -> f32 {
        self.from.normal.angle_between(self.to.normal)
    }

    /// How far the body travels.
    pub fn length(&self) -> f32 {
        self.legs().iter().sum::<f32>() + self.swing_out
    }

    /// The lengths of the approach, the swing and the departure.
    fn legs(&self) -> [f32; 3] {
        if self.outer {
            let swing = self.angle() * self.from.standoff;
            [self.from.lip.distance(self.corner), swing, self.corner.distance(self.to.lip)]
        } else {
            [0.0, axis(&self.from).distance(axis(&self.to)), 0.0]
        }
    }

    /// The hold at `progress` from 0 to 1.
    pub fn hold_at(&self, progress: f32) -> Hold {
        let (from, to, progress) = (&self.from, &self.to, progress.clamp(0.0, 1.0));
        let [approach, swing, departure] = self.legs();
        let travelled = progress * (approach + swing + departure);
        let swung = if self.outer { share(travelled - approach, swing) } else { progress };

        let arc = Quat::from_rotation_arc(from.normal.normalize(), to.normal.normalize());
        let normal = Quat::IDENTITY.slerp(arc, swung) * from.normal;
        let standoff = from.standoff + (to.standoff - from.standoff) * swung;
        let lip = if self.outer {
            from.lip.lerp(self.corner, share(travelled, approach))
                + (to.lip - self.corner) * share(travelled - approach - swing, departure)
        } else {
            axis(from).lerp(axis(to), progress) - normal * standoff
        };
        let standoff =
            standoff + self.swing_out * smooth(progress.min(1.0 - progress) / SWING_OUT_SHARE);
        Hold { lip, normal, standoff, hands: [0, 1].map(|hand| self.hand_at(hand, progress)) }
    }

    fn hand_at(&self, hand: usize, progress: f32) -> Touch {
        let (from, to) = (self.from.hands[hand].normal, self.to.hands[hand].normal);
        let normal = from.lerp(to, progress).normalize_or(to);
        Touch { point: self.hand_way(hand, progress).point, normal }
    }

    /// Hands go by way of the corner, so that they never leave the top.
    pub(crate) fn hand_way(&self, hand: usize, progress: f32) -> HandWay {
        let (from, to) = (self.from.hands[hand], self.to.hands[hand]);
        let inset = (self.from.lip - from.point).dot(self.from.normal);
        let middle = (self.from.normal + self.to.normal).normalize_or_zero();
        let via = self.corner - middle * inset;
        let (before, after) = (from.point.distance(via), via.distance(to.point));
        let travelled = progress * (before + after);
        let (point, out) = if travelled < before {
            let out = self.from.normal.lerp(middle, travelled / before);
            (from.point.move_towards(via, travelled), out)
        } else {
            let out = middle.lerp(self.to.normal, share(travelled - before, after));
            (via.move_towards(to.point, travelled - before), out)
        };
        HandWay { point, out: out.normalize_or(self.to.normal) }
    }

    /// Takes the turn from `pose`'s own space to the world.
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        Self {
            from: self.from.transformed(pose),
            to: self.to.transformed(pose),
            corner: pose.to_world(self.corner),
            ..*self
        }
    }
}

/// Where a hand is on its way round a corner, were both lips straight.
pub(crate) struct HandWay {
    pub point: Vec3,
    /// The level way from there to the edge.
    pub out: Vec3,
}

fn share(done: f32, of: f32) -> f32 {
    (done / of.max(1e-6)).clamp(0.0, 1.0)
}

/// The point of the body's axis that is level with the lip.
fn axis(hold: &Hold) -> Vec3 {
    hold.lip + hold.normal * hold.standoff
}
