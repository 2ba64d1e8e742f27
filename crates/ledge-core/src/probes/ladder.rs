//! Between a ladder and its roof, where the hands find no plain lip: side rails are in the way, or it leans.

use glam::Vec3;

use super::handholds::{BEND, FURTHEST_LEAN};
use super::{Probes, Reach};
use crate::surface::Role;
use crate::{Capsule, ClimbPath, Handholds, Hit, Hold, Ledge, Refusal, Touch};

/// For the default body: how far in from a climber a roof is sought, and in what steps.
const FURTHEST_ROOF: f32 = 3.4;
const ROOF_STEP: f32 = 0.1;
/// The most places on it that are tried.
const MOST_LANDINGS: usize = 14;
/// How high the way over side rails is tried.
const HURDLES: [f32; 6] = [0.0, 0.25, 0.5, 0.7, 0.9, 1.1];
/// How far out from a roof a ladder is felt for: in a shaft, and past one that leans.
const OUTSIDES: [f32; 2] = [0.95, 2.6];
/// How far beyond the body's radius a ladder's top may be.
const NEAR_EDGE: f32 = 0.9;
/// Handholds lean if the hands are this much further from them than the capsule is.
const LEAST_LEAN: f32 = 0.08;

/// A way between a ladder and the floor at its top.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LadderTop {
    /// The path, for [`ClimbPath::along_legs_over`].
    pub route: ClimbPath,
    /// How far the capsule rises above it, to pass over side rails that a person goes between.
    pub hurdle: f32,
    /// The top rung, or the edge of the floor.
    pub ledge: Ledge,
}

impl Probes<'_> {
    /// The way from `feet`, on a ladder with the level `normal`, onto the floor behind its top.
    ///
    /// # Errors
    /// Why there is none.
    pub fn off_ladder(
        &self,
        feet: Vec3,
        normal: Vec3,
        reach: &Reach,
    ) -> Result<LadderTop, Refusal> {
        let (body, step) = (self.body, self.sized(ROOF_STEP));
        let (height, far) = (body.crown + reach.assist, self.sized(FURTHEST_ROOF));
        let no_top = Refusal::NoTop { allowed: height };
        let (head, eye) = (self.capsule(feet).spine[1], feet + self.up * height);
        if self.solid_ray(head, self.up, head.distance(eye)).is_some() {
            return Err(no_top);
        }
        let far = self.solid_ray(eye, -normal, far).map_or(far, |wall| wall.distance);
        let top_at = |inward: f32| {
            let top =
                self.ray(Role::Ground, eye - normal * inward, -self.up, height - body.step_height)?;
            (inward < far && top.normal.dot(self.up) >= body.slope_cosine).then_some(top)
        };
        let inwards = (0..(far / step) as u8).map(|steps| f32::from(steps) * step);
        // A floor is wider than a rung, and less steep than a row of them.
        let landings = inwards.filter_map(|inward| {
            let [near, _, far] = [
                top_at(inward)?,
                top_at(inward + body.radius / 2.0)?,
                top_at(inward + body.radius)?,
            ];
            ((near.distance - far.distance).abs() < 0.85 * body.radius).then_some(far)
        });
        let mut refusal = no_top;
        for landing in landings.take(MOST_LANDINGS) {
            let found = self.standing_ground(landing.point).and_then(|ground| {
                let end = landing.point - self.up * ground.gap;
                // Rails that lean over the roof may still be in the way.
                let onward = self
                    .sweep(end, -normal, 2.0 * body.radius)
                    .filter(|it| self.handholds(it).is_some());
                if let Some(wall) = onward {
                    return Err(Refusal::PathBlocked {
                        measured: wall.distance,
                        allowed: 2.0 * body.radius,
                    });
                }
                let route = ClimbPath { start: feet, bend: end + self.horizontal(feet - end), end };
                let edge = self.edge_before(route.bend, normal, end).ok_or(no_top)?;
                let ledge =
                    Ledge::new(self.hold_on(&edge, normal, route.bend, reach), ground.surface);
                Ok(LadderTop { route, hurdle: self.hurdle(&route)?, ledge })
            });
            match found {
                Ok(found) => return Ok(found),
                Err(why) => refusal = why,
            }
        }
        Err(refusal)
    }

    /// The way from standing at `feet` onto a ladder that goes down from the edge toward `way`.
    pub fn onto_ladder(&self, feet: Vec3, way: Vec3, reach: &Reach) -> Option<LadderTop> {
        // Every walk off an edge asks, and few levels have a ladder there.
        let search = self
            .capsule(feet - self.up * self.body.crown)
            .bounds()
            .swept(way * self.sized(OUTSIDES[1]));
        let hands = self.arm_length(reach) + self.sized(FURTHEST_LEAN + BEND);
        if !(search.is_finite() && self.world.may_have_handholds(search.inflated(hands))) {
            return None;
        }
        OUTSIDES.into_iter().find_map(|far| {
            let outside = feet + way * self.sized(far);
            let edge = self.edge_before(outside, way, feet)?;
            let is_near = (edge.point - feet).dot(way) < self.body.radius + self.sized(NEAR_EDGE);
            let mut end = outside - self.up * self.body.crown;
            let face =
                self.sweep(end, -way, self.sized(far)).filter(|it| is_near && it.distance > 0.0)?;
            end -= way * face.distance;
            let grasp =
                self.grasp(end, way, reach).ok().filter(|it| it.kind == Handholds::Ladder)?;
            let normal = grasp.touch.normal;
            end += normal
                * (self.body.margin()
                    + self.depth_in_lean(end, &grasp.touch).unwrap_or(0.0).max(0.0));
            let bend = feet + self.horizontal(end - feet);
            let hurdle = self.hurdle(&ClimbPath { start: end, bend, end: feet }).ok()?;
            let ledge = Ledge::new(self.hold_on(&edge, normal, bend, reach), grasp.surface);
            Some(LadderTop { route: ClimbPath { start: feet, bend, end }, hurdle, ledge })
        })
    }

    /// How far a body at `feet` must move out for its soles to be clear of the leaning handholds that it has
    /// the `touch` of. The capsule above them allows more. It is negative if they are clear, and there is
    /// none if they do not lean.
    pub fn depth_in_lean(&self, feet: Vec3, touch: &Touch) -> Option<f32> {
        let (body, normal) = (self.body, touch.normal);
        if (feet - touch.point).dot(normal) < body.radius + self.sized(LEAST_LEAN) {
            return None;
        }
        // It spans the gap between two rungs, and the next one down.
        let spine = [-self.foot_radius() / 2.0, body.underside]
            .map(|it| feet + self.up * it + normal * 2.0 * body.radius);
        let foot = Capsule { spine, radius: self.foot_radius() + 2.0 * body.margin() };
        let face = self.solid_cast(foot, -normal, 4.0 * body.radius);
        let is_held = |it: &Hit| it.distance > 0.0 && self.handholds(it).is_some();
        face.filter(is_held).map(|it| 2.0 * body.radius - it.distance)
    }

    /// The edge of a floor at the height of `inside`, as seen from `outside`.
    fn edge_before(&self, outside: Vec3, normal: Vec3, inside: Vec3) -> Option<Hit> {
        let under = self.up * 3.0 * self.body.margin();
        let edge = self.solid_ray(
            outside - under,
            -normal,
            outside.distance(inside) + 2.0 * self.body.radius,
        )?;
        (edge.distance > 0.0).then_some(Hit { point: edge.point + under, ..edge })
    }

    /// The hands are close together, between the rails.
    fn hold_on(&self, edge: &Hit, normal: Vec3, axis: Vec3, reach: &Reach) -> Hold {
        let aside = self.up.cross(normal) * reach.hand_spread / 3.0;
        let middle = edge.point - normal * self.hand_radius() / 2.0;
        let hands = [middle - aside, middle + aside].map(|point| Touch { point, normal: self.up });
        Hold { lip: edge.point, normal, standoff: (axis - edge.point).dot(normal), hands }
    }

    /// The least rise of its level leg by which a `climb` is clear.
    fn hurdle(&self, climb: &ClimbPath) -> Result<f32, Refusal> {
        super::first_that_works(HURDLES.map(|it| self.sized(it)), |hurdle| {
            let [bend, end] = [climb.bend, climb.end].map(|it| it + self.up * hurdle);
            self.clearance(climb.start, bend)?;
            self.clearance(bend, end)?;
            self.clearance(end, climb.end).map(|()| hurdle)
        })
    }
}
