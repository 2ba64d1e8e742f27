//! Exact capsule queries against one convex part, in the part's own space.
//!
//! General shape casts come back centimetres wrong against large shapes, miss now and then, and
//! allocate in an overlap. These need only the part's nearest point to a point.

mod block;
mod frustum;
mod hull;
mod outline;
mod projected;
mod rounded;
mod triangle;

pub(super) use block::Block;
pub(super) use frustum::Frustum;
use glam::Vec3A;
pub(super) use hull::Hull;
pub(super) use projected::Projected;
pub(super) use rounded::Rounded;
pub(super) use triangle::{Segment, Triangle};

use crate::bounds::widen;
use crate::{Capsule, Hit, Surface};

const MOST_ROUNDS: usize = 24;
/// A gap below this share of the radius is a touch.
const TOUCH_SHARE: f32 = 1e-4;
/// A move that closes on a surface more slowly than this runs along it.
const GRAZING: f32 = 5e-4;
/// A spine nearer than this is inside.
const INSIDE: f32 = 1e-5;

pub(super) trait Convex {
    /// The nearest point of the filled part.
    fn nearest(&self, point: Vec3A) -> Vec3A;

    /// The nearest point of the part's boundary, and the way out there.
    fn way_out(&self, point: Vec3A) -> (Vec3A, Vec3A);

    /// The nearest points of a spine and the part.
    #[inline]
    fn nearest_pair(&self, probe: &Probe) -> (Vec3A, Vec3A)
    where
        Self: Sized,
    {
        search_spine(self, probe)
    }

    /// Where a ray enters the part.
    fn cast_ray(&self, origin: Vec3A, direction: Vec3A, range: f32) -> Option<Impact>;

    /// Where a moving capsule first touches the part.
    #[inline]
    fn cast_capsule(&self, probe: &Probe, direction: Vec3A, range: f32) -> Option<Impact>
    where
        Self: Sized,
    {
        cast_from(0.0, self, probe, direction, range)
    }

    /// False only if a capsule is clear of the part.
    #[inline]
    fn may_be_within(&self, _: &Probe) -> bool {
        true
    }

    /// Whether `point` is in the part.
    fn contains(&self, point: Vec3A) -> bool {
        self.nearest(point) == point
    }
}

/// A capsule.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Probe {
    pub start: Vec3A,
    pub axis: Vec3A,
    pub radius: f32,
}

impl Probe {
    #[inline]
    pub(super) fn sphere(centre: Vec3A, radius: f32) -> Self {
        Self { start: centre, axis: Vec3A::ZERO, radius }
    }

    #[inline]
    pub(super) fn of(&Capsule { spine: [start, end], radius }: &Capsule) -> Self {
        Self { start: widen(start), axis: widen(end) - widen(start), radius }
    }
}

/// A gap or a distance travelled, and where it is measured to.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub distance: f32,
    pub point: Vec3A,
    pub normal: Vec3A,
}

impl Impact {
    /// The hit on `surface`, if this is in the world's space.
    #[inline(always)]
    pub(super) fn on(self, surface: &Surface) -> Hit {
        Hit::new(self.distance, self.point.into(), self.normal.into(), *surface)
    }

    #[inline]
    fn on_ray(origin: Vec3A, direction: Vec3A, distance: f32, normal: Vec3A) -> Self {
        Self { distance, point: origin + direction * distance, normal }
    }

    /// The hit of a ray that starts inside.
    #[inline]
    fn at_once(origin: Vec3A, direction: Vec3A) -> Self {
        Self { distance: 0.0, point: origin, normal: -direction }
    }
}

/// The gap between the capsule and the part, negative in an overlap.
#[inline]
pub(super) fn gap(part: &impl Convex, probe: &Probe) -> Impact {
    let (on_spine, point) = part.nearest_pair(probe);
    let distance = on_spine.distance(point);
    if distance > INSIDE {
        return Impact {
            distance: distance - probe.radius,
            point,
            normal: (on_spine - point) / distance,
        };
    }
    let (point, normal) = part.way_out(probe.start + probe.axis / 2.0);
    let buried = (point - probe.start).dot(normal) - probe.axis.dot(normal).min(0.0);
    Impact { distance: -probe.radius - buried.max(0.0), point, normal }
}

/// The nearest points of the spine and the part. The squared distance is convex along the spine,
/// so its slope has one root, which false position finds in a few rounds.
#[inline]
fn search_spine(part: &impl Convex, probe: &Probe) -> (Vec3A, Vec3A) {
    let sample = |share: f32| {
        let on_spine = probe.start + probe.axis * share;
        let on_part = part.nearest(on_spine);
        ((on_spine, on_part), (on_spine - on_part).dot(probe.axis))
    };
    let flat = probe.axis.length_squared() * 1e-5;
    let (pair, mut low_slope) = sample(0.0);
    if low_slope >= -flat {
        return pair;
    }
    let (mut pair, mut high_slope) = sample(1.0);
    if high_slope <= flat {
        return pair;
    }
    let (mut low, mut high) = (0.0, 1.0);
    for round in 0..MOST_ROUNDS {
        // Halving now and then keeps one stale end from slowing the search.
        let weight = if round % 3 == 2 { 0.5 } else { low_slope / (low_slope - high_slope) };
        let share = low + (high - low) * weight;
        let slope;
        (pair, slope) = sample(share);
        if slope.abs() <= flat {
            break;
        } else if slope < 0.0 {
            (low, low_slope) = (share, slope);
        } else {
            (high, high_slope) = (share, slope);
        }
    }
    pair
}

/// Where a moving capsule that is known to get as far as `travelled` first touches the part. The gap
/// is convex along the move, so Newton's method never steps past the touch, and reaches a face in
/// one step.
#[inline]
fn cast_from(
    mut travelled: f32,
    part: &impl Convex,
    probe: &Probe,
    direction: Vec3A,
    range: f32,
) -> Option<Impact> {
    for round in 1.. {
        let hit = gap(part, &Probe { start: probe.start + direction * travelled, ..*probe });
        let closing = -hit.normal.dot(direction);
        if closing < GRAZING {
            return None;
        }
        if hit.distance <= probe.radius * TOUCH_SHARE || round == MOST_ROUNDS {
            return Some(Impact { distance: travelled, ..hit });
        }
        travelled += hit.distance / closing;
        if travelled > range || travelled.is_nan() {
            break;
        }
    }
    None
}
