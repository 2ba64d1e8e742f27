//! What a query covers in one shape's space, and which boxes that rules out.

use glam::{Vec3, Vec3A};

use super::convex::Probe;
use super::placement::{Placement, ROUNDING, TOUCH};
use crate::Bounds;
use crate::bounds::widen;

/// Further slack, as a share of the radius, since a cast counts a near miss as a touch.
const SPARE_SHARE: f32 = 1e-3;
/// In place of no slope, this keeps 0 times infinity out of a slab test.
const LEAST_SLOPE: f32 = 1e-20;

/// A capsule, a ray or a point and its motion.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sweep {
    pub probe: Probe,
    pub direction: Vec3A,
    /// A query shortens this once it has a hit.
    pub range: f32,
}

impl Sweep {
    #[inline]
    pub(super) fn new(probe: Probe, direction: Vec3, range: f32) -> Self {
        Self { probe, direction: widen(direction), range }
    }

    /// One that stays where it is.
    #[inline]
    pub(super) fn still(probe: Probe) -> Self {
        Self::new(probe, Vec3::Y, 0.0)
    }

    /// The box that it covers between two distances.
    #[inline]
    pub(super) fn bounds(&self, from: f32, to: f32) -> Bounds {
        self.spine()
            .moved((self.direction * from).into())
            .inflated(self.probe.radius + TOUCH)
            .swept((self.direction * (to - from)).into())
    }

    /// The box round its spine, at the start.
    #[inline]
    pub(super) fn spine(&self) -> Bounds {
        let Probe { start, axis, .. } = self.probe;
        Bounds::from_corners(start.min(start + axis), start.max(start + axis))
    }

    /// Its radius, with slack.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        self.probe.radius * (1.0 + SPARE_SHARE)
            + TOUCH
            + ROUNDING * self.probe.start.abs().max_element()
    }

    #[inline]
    pub(super) fn in_part(&self, part: &Placement) -> Self {
        let (probe, direction) = (part.probe(&self.probe), part.vector(self.direction));
        Self { probe, direction, range: self.range }
    }
}

/// A sweep, readied to be tried against many boxes.
pub(super) struct Approach {
    /// All that it covers.
    bounds: Bounds,
    spine: [Vec3A; 2],
    reach: f32,
    direction: Vec3A,
    per_metre: Vec3A,
}

impl Approach {
    #[inline]
    pub(super) fn new(sweep: &Sweep) -> Self {
        let Sweep { direction, range, .. } = *sweep;
        let is_moving = direction.abs().cmpgt(Vec3A::splat(LEAST_SLOPE));
        Self {
            bounds: sweep.bounds(0.0, range),
            spine: sweep.spine().corners(),
            reach: sweep.reach(),
            direction,
            per_metre: Vec3A::select(is_moving, direction, Vec3A::splat(LEAST_SLOPE)).recip(),
        }
    }

    /// The distances between which its own box meets `part`.
    #[inline]
    pub(super) fn crossing(&self, part: &Bounds) -> Option<(f32, f32)> {
        let [below, above] = self.offsets(part);
        let (a, b) = ((below - self.reach) * self.per_metre, (above + self.reach) * self.per_metre);
        let (entry, exit) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        (entry <= exit).then_some((entry, exit))
    }

    /// A distance before which it touches nothing in `part`, or `None` if it never does.
    #[inline]
    pub(super) fn entry(&self, part: &Bounds) -> Option<f32> {
        if !part.meets(&self.bounds) {
            return None;
        }
        let (entry, _) = self.crossing(part)?;
        // A capsule has no corners, so it may have further to go than its box.
        let [below, above] = self.offsets(part).map(|offset| offset - self.direction * entry);
        let toward = below.max(Vec3A::ZERO) + above.min(Vec3A::ZERO);
        let far = toward.length();
        if far <= self.reach * (1.0 + SPARE_SHARE) {
            return Some(entry);
        }
        let closing = toward.dot(self.direction) / far;
        (closing > 0.0).then(|| entry + (far - self.reach) / closing)
    }

    /// The least and the most by which the spine's box can move and meet `part`.
    #[inline]
    fn offsets(&self, part: &Bounds) -> [Vec3A; 2] {
        let [min, max] = part.corners();
        [min - self.spine[1], max - self.spine[0]]
    }
}
