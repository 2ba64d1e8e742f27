//! What one shape answers, whichever collider it is of.

use std::cmp::Ordering;

use glam::Vec3A;

use super::convex::{self, Block, Convex, Impact, Probe};
use super::geometry::{Geometry, Kind};
use super::parts::{Query, ask_parts};
use super::placement::Placement;
use super::sweep::Sweep;

/// A hit that is met head on counts as this many metres nearer than one that is only grazed. So a
/// face wins over the edge of its neighbour, and the order of the triangles does not matter.
const TIE: f32 = 1e-4;
/// No hit that is this much further off than another comes before it.
pub(super) const LONGEST_TIE: f32 = 2.0 * TIE;

/// How near an `impact` of a cast in a `direction` counts as.
#[inline(always)]
fn score(impact: &Impact, direction: Vec3A) -> f32 {
    impact.distance + TIE * (1.0 + impact.normal.dot(direction)).max(0.0)
}

/// What settles a tie between two scores.
#[inline(always)]
fn order(impact: &Impact) -> impl PartialOrd {
    (impact.distance, impact.point.to_array(), impact.normal.to_array())
}

/// Which of two impacts of a cast in a `direction` comes first.
pub(super) fn compare(a: &Impact, b: &Impact, direction: Vec3A) -> Ordering {
    (score(a, direction), order(a))
        .partial_cmp(&(score(b, direction), order(b)))
        .unwrap_or(Ordering::Equal)
}

/// A shape and where it is. Its arguments and its answers are in the world's space.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub geometry: Geometry<'a>,
    pub placement: &'a Placement,
}

impl Target<'_> {
    /// The first impact of a ray, or else of a capsule.
    #[inline(always)]
    pub(super) fn cast<const RAY: bool>(self, sweep: &Sweep) -> Option<Impact> {
        match self.geometry.0 {
            Kind::Block(half) if !self.placement.is_turned => {
                let (origin, mut local) = (self.placement.origin(), *sweep);
                local.probe.start -= origin;
                cast::<RAY>(&Block(half.into()), &local)
                    .map(|it| Impact { point: it.point + origin, ..it })
            }
            Kind::Block(half) => cast::<RAY>(&Block(half.into()), &sweep.in_part(self.placement))
                .map(|impact| self.placement.world_impact(impact)),
            _ => self.cast_at_parts::<RAY>(sweep),
        }
    }

    /// Out of line, so that the path for boxes stays small.
    #[inline(never)]
    pub(super) fn cast_at_parts<const RAY: bool>(self, sweep: &Sweep) -> Option<Impact> {
        self.ask(sweep, First::<RAY> { score: f32::INFINITY, impact: None }).impact
    }

    /// Visits the gap to each part that is within `margin` of `probe`.
    #[inline]
    pub(super) fn contacts(self, probe: &Probe, margin: f32, visit: &mut dyn FnMut(Impact)) {
        let grown = Sweep::still(Probe { radius: probe.radius + margin, ..*probe });
        self.ask(&grown, Contacts { radius: probe.radius, margin, visit });
    }

    /// Whether `point` is inside.
    pub(super) fn contains(self, point: Vec3A) -> bool {
        self.ask(&Sweep::still(Probe::sphere(point, 0.0)), Contains(false)).0
    }

    #[inline(always)]
    fn ask<Q: Query>(self, sweep: &Sweep, mut query: Q) -> Q {
        ask_parts(self.geometry, &mut sweep.in_part(self.placement), self.placement, &mut query);
        query
    }
}

#[inline(always)]
fn cast<const RAY: bool>(part: &impl Convex, sweep: &Sweep) -> Option<Impact> {
    match RAY {
        true => part.cast_ray(sweep.probe.start, sweep.direction, sweep.range),
        false => part.cast_capsule(&sweep.probe, sweep.direction, sweep.range),
    }
}

struct First<const RAY: bool> {
    /// How near the impact so far counts as.
    score: f32,
    impact: Option<Impact>,
}

impl<const RAY: bool> Query for First<RAY> {
    #[inline]
    fn ask(&mut self, part: &impl Convex, sweep: &mut Sweep, placement: &Placement) {
        let Some(impact) = cast::<RAY>(part, sweep) else { return };
        let score = score(&impact, sweep.direction);
        if score > self.score {
            return;
        }
        let impact = placement.world_impact(impact);

        if score < self.score || self.impact.is_some_and(|first| order(&impact) < order(&first)) {
            (self.impact, self.score, sweep.range) = (Some(impact), score, sweep.range.min(score));
        }
    }
}

/// The sweep's capsule includes the `margin`.
struct Contacts<'v> {
    radius: f32,
    margin: f32,
    visit: &'v mut dyn FnMut(Impact),
}

impl Query for Contacts<'_> {
    #[inline]
    fn ask(&mut self, part: &impl Convex, sweep: &mut Sweep, placement: &Placement) {
        if !part.may_be_within(&sweep.probe) {
            return;
        }
        let gap = convex::gap(part, &Probe { radius: self.radius, ..sweep.probe });
        if gap.distance < self.margin {
            (self.visit)(placement.world_impact(gap));
        }
    }
}

struct Contains(bool);

impl Query for Contains {
    fn ask(&mut self, part: &impl Convex, sweep: &mut Sweep, _: &Placement) {
        self.0 |= part.contains(sweep.probe.start);
    }
}
