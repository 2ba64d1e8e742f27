//! The ways between a lip and its top: climbing, mantling, vaulting and lowering.

use glam::Vec3;

use super::hang::check_facing;
use super::lip::Guess;
use super::{Body, Footing, Ground, Probes, Reach};
use crate::refusal::degrees;
use crate::surface::Role;
use crate::{ClimbPath, Hold, Ledge, Lip, Refusal, Surface};

/// How many samples measure the depth of a top, out to two radii.
const DEPTH_SAMPLES: u8 = 12;
/// The least share of its radius by which a climbing body must get past the lip.
const LEAST_INSET_SHARE: f32 = 0.3;
/// The narrowest tread of a stair, in radii.
const STAIR_TREAD_RADII: f32 = 0.4;
/// How far below its lip a sloping top is followed.
const TOP_SEARCH: f32 = 0.4;
/// The steps, outward and to the right in radii, that may clear the way past a lip. Best first.
const SIDESTEPS: [[f32; 2]; 10] = [
    [0.2, 0.0],
    [0.5, 0.0],
    [1.0, 0.0],
    [0.2, 0.3],
    [0.2, -0.3],
    [0.2, 0.7],
    [0.2, -0.7],
    [0.7, 0.5],
    [0.7, -0.5],
    [1.4, 0.0],
];

/// A way onto or over an obstacle that is too low to hang from.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Vault {
    /// The path: up, then forward.
    pub route: ClimbPath,
    /// The near edge.
    pub lip: Lip,
    /// The path ends in the air beyond a narrow obstacle, rather than on its top.
    pub over: bool,
}

impl Probes<'_> {
    /// The path from `feet`, hanging in `hold` from `surface`, to standing on its top.
    ///
    /// Where the way straight up is blocked, the path starts a short step from `feet`. That step
    /// is level and clear.
    ///
    /// # Errors
    /// Why the top cannot be reached or stood on.
    pub fn climb(&self, feet: Vec3, hold: &Hold, surface: &Surface) -> Result<ClimbPath, Refusal> {
        let lip = Lip { point: hold.lip, normal: hold.normal, surface: *surface };
        let depth = self.top_depth(&lip);
        self.with_sidestep(feet, hold, |start| self.mount(start, &lip, depth))
    }

    /// The `route` from or to the first place near `feet` that has one.
    fn with_sidestep(
        &self,
        feet: Vec3,
        hold: &Hold,
        route: impl Fn(Vec3) -> Result<ClimbPath, Refusal>,
    ) -> Result<ClimbPath, Refusal> {
        let (out, right) = (self.horizontal(hold.normal), hold.right(self.up));
        let places = SIDESTEPS.map(|[a, b]| feet + (out * a + right * b) * self.body.radius);
        route(feet).or_else(|refusal| {
            let mut clear = places.into_iter().filter(|&place| self.clearance(feet, place).is_ok());
            let may_help = matches!(
                refusal,
                Refusal::PathBlocked { .. } | Refusal::NoFooting | Refusal::TooSteep { .. }
            );
            may_help.then(|| clear.find_map(|place| route(place).ok())).flatten().ok_or(refusal)
        })
    }

    /// The path onto or over the obstacle ahead, whose top is more than a step and at most
    /// `highest` above the soles.
    ///
    /// # Errors
    /// Why there is nothing to vault.
    pub fn vault(
        &self,
        feet: Vec3,
        facing: Vec3,
        highest: f32,
        reach: &Reach,
    ) -> Result<Vault, Refusal> {
        let body = self.body;
        let (mut lip, origin) = self.lip_between(feet, facing, [0.0, highest], reach)?;
        // A lip that is one step above what lies before it is a stair, however high the flight.
        let before = lip.point + lip.normal * STAIR_TREAD_RADII * body.radius;
        if self.solid_ray(before, -self.up, body.step_height).is_some() {
            return Err(Refusal::Stair);
        }
        // What is too narrow for two hands can still be vaulted.
        if let Ok(chord) = self.settled_chord(&self.guess_at(&lip, origin), reach) {
            (lip.point, lip.normal) = (chord.point, chord.normal);
        }
        check_facing(lip.normal, facing, reach)?;
        if !body.layers.can_hang(&self.marked(&lip.surface, lip.point)) {
            return Err(Refusal::NotHangable);
        }
        let depth = self.top_depth(&lip);
        let route = self.mount(feet, &lip, depth)?;
        let beyond = route.bend
            - lip.normal * ((feet - lip.point).dot(lip.normal) + depth + 1.25 * body.radius);
        let over = depth < 2.0 * body.radius && self.clearance(route.bend, beyond).is_ok();
        Ok(Vault {
            route: ClimbPath { end: if over { beyond } else { route.end }, ..route },
            lip,
            over,
        })
    }

    /// The path from the air onto a top that is within the hands' reach and more than a step above
    /// the soles, where the body has no room to hang. It may start a short step from `feet`.
    ///
    /// # Errors
    /// Why there is nothing to mantle.
    pub fn mantle(
        &self,
        feet: Vec3,
        facing: Vec3,
        reach: &Reach,
    ) -> Result<(ClimbPath, Ledge), Refusal> {
        let ledge = self.mantle_ledge(feet, facing, reach)?;
        Ok((self.climb(feet, &ledge.hold, &ledge.surface)?, ledge))
    }

    /// The ledge of [`Probes::mantle`], whether or not there is a way onto it.
    ///
    /// # Errors
    /// Why the hands find none.
    pub fn mantle_ledge(&self, feet: Vec3, facing: Vec3, reach: &Reach) -> Result<Ledge, Refusal> {
        let (lip, origin) =
            self.lip_between(feet, facing, [0.0, self.body.crown + reach.assist], reach)?;
        match self.hang_near(&lip, origin, facing, reach, |_| Ok(())) {
            Err(
                Refusal::FeetOnFloor { .. }
                | Refusal::NoRoomForBody { .. }
                | Refusal::TooFarFromLip { .. },
            ) => self.hands_on(feet, &self.guess_at(&lip, origin), facing, reach),
            Err(refusal) => Err(refusal),
            Ok(_) => Err(Refusal::Hangable),
        }
    }

    /// The ledge ahead, above a step and between two `heights` over the soles, that a body which something else
    /// holds up can put its hands on: a swimmer, or one at the top of a ladder.
    ///
    /// # Errors
    /// Why the hands find none.
    pub fn ledge_at_hand(
        &self,
        feet: Vec3,
        facing: Vec3,
        heights: [f32; 2],
        reach: &Reach,
    ) -> Result<Ledge, Refusal> {
        let (lip, origin) = self.lip_between(feet, facing, heights, reach)?;
        self.check_hangable(&lip.surface, lip.point)?;
        self.hands_on(feet, &self.guess_at(&lip, origin), facing, reach)
    }

    /// The hold of a body that stays at `feet`.
    fn hands_on(
        &self,
        feet: Vec3,
        guess: &Guess,
        facing: Vec3,
        reach: &Reach,
    ) -> Result<Ledge, Refusal> {
        let chord = self.settled_chord(guess, reach)?;
        check_facing(chord.normal, facing, reach)?;
        let hold = chord.hold((feet - chord.point).dot(chord.normal));
        Ok(Ledge { hold, surface: chord.grips[0].top.surface })
    }

    /// The lip ahead, above a step and between two heights over the soles, and the free point it was seen from.
    fn lip_between(
        &self,
        feet: Vec3,
        facing: Vec3,
        [lowest, highest]: [f32; 2],
        reach: &Reach,
    ) -> Result<(Lip, Vec3), Refusal> {
        let body = self.body;
        let head = self.capsule(feet).spine[1];
        let wanted = highest - (body.crown - body.radius);
        let rise = self
            .solid_ray(head, self.up, wanted)
            .map_or(wanted, |ceiling| ceiling.distance - body.margin());
        let drop = highest - (wanted - rise) - lowest.max(body.step_height);
        let origin = head + self.up * rise;
        Ok((self.lip_ahead(origin, facing, body.radius + reach.distance, drop, reach)?, origin))
    }

    /// The ledge whose top a body at `feet` stands on, with its edge toward `way`, and the path
    /// down into the hang. Where the way straight down is blocked, the path ends a short, clear
    /// step from the hanging place.
    ///
    /// # Errors
    /// Why there is no edge there to hang from.
    pub fn lower(
        &self,
        feet: Vec3,
        way: Vec3,
        reach: &Reach,
    ) -> Result<(ClimbPath, Ledge), Refusal> {
        self.lower_as(self.body, feet, way, reach)
    }

    /// Like [`Probes::lower`], for a body that has another `shape`, such as a crouch, until it hangs.
    ///
    /// # Errors
    /// Why there is no edge there to hang from.
    pub fn lower_as(
        &self,
        shape: &Body,
        feet: Vec3,
        way: Vec3,
        reach: &Reach,
    ) -> Result<(ClimbPath, Ledge), Refusal> {
        let (body, shaped) = (self.body, self.shaped(shape));
        let allowed = body.radius + 2.0 * reach.distance;
        let (outside, rise) = (
            feet + way * (allowed + body.radius),
            self.hand_room(reach) + self.sized(TOP_SEARCH) / 2.0,
        );
        if self.solid_ray(feet + self.up * rise, way, allowed + body.radius).is_some() {
            return Err(Refusal::OutOfReach { allowed });
        }
        let origin = outside + self.up * rise;
        let lip = self.lip_ahead(origin, -way, allowed + 2.0 * body.radius, 2.0 * rise, reach)?;
        let ledge = self.hang_near(&lip, origin, -way, reach, |_| Ok(()))?;
        let route = self.with_sidestep(self.hanging_feet(&ledge.hold), &ledge.hold, |end| {
            let route = ClimbPath { start: feet, bend: feet + self.horizontal(end - feet), end };
            shaped.clearance(route.start, route.bend)?;
            shaped.clearance(route.bend, route.end).map(|()| route)
        })?;
        Ok((route, ledge))
    }

    /// How far the top goes on behind `lip`, up to two radii.
    fn top_depth(&self, lip: &Lip) -> f32 {
        let stride = 2.0 * self.body.radius / f32::from(DEPTH_SAMPLES);
        let (mut last, mut has_missed) = (lip.point, false);
        for sample in 1..=DEPTH_SAMPLES {
            // Each sample starts from the last, so the search follows a slope or stairs.
            let (rise, drop) = (self.body.step_height.max(stride), self.sized(TOP_SEARCH) / 2.0);
            let origin = last - lip.normal * stride + self.up * rise;
            match self.ray(Role::Hand, origin, -self.up, rise + drop) {
                Some(top) if top.distance > 0.0 => (last, has_missed) = (top.point, false),
                Some(_) if !has_missed => break,
                // One miss may be a seam or a crack, which a foot spans.
                None if !has_missed => (last, has_missed) = (last - lip.normal * stride, true),
                _ => return stride * (f32::from(sample) - 1.5),
            }
        }
        2.0 * self.body.radius - stride * f32::from(has_missed) / 2.0
    }

    /// The path from `feet` straight up, then in to a place to stand on a top `depth` deep.
    fn mount(&self, feet: Vec3, lip: &Lip, depth: f32) -> Result<ClimbPath, Refusal> {
        let body = self.body;
        if !body.layers.can_climb(&self.marked(&lip.surface, lip.point)) {
            return Err(Refusal::NotClimbable);
        }
        let bend = feet + self.up * (lip.point - feet).dot(self.up);
        self.clearance(feet, bend)?;

        let outside = (feet - lip.point).dot(lip.normal);
        let (wanted, least) = (depth / 2.0, (depth / 2.0).min(body.radius * LEAST_INSET_SHARE));
        let room = self.sweep(bend, -lip.normal, outside + wanted).map(|hit| hit.distance);
        if let Some(measured) = room.filter(|&room| room < outside + least) {
            return Err(Refusal::PathBlocked { measured, allowed: outside + least });
        }
        let stand = |far: f32| self.stand_at(feet, bend, bend - lip.normal * far);
        // Further in, something low may lift the head into a roof, as a frame on a window's sill does.
        stand(room.unwrap_or(outside + wanted)).or_else(|refusal| match refusal {
            Refusal::PathBlocked { .. } => stand(outside + least).map_err(|_| refusal),
            _ => Err(refusal),
        })
    }

    /// The path from `feet` up to `bend`, or higher if the ground is, and then in to the ground at `inside`.
    fn stand_at(&self, feet: Vec3, mut bend: Vec3, inside: Vec3) -> Result<ClimbPath, Refusal> {
        let ground = self.standing_ground(inside)?;
        let end = inside - self.up * ground.gap;
        if ground.gap < -self.body.margin() {
            bend -= self.up * ground.gap;
            self.clearance(feet, bend)?;
        }
        self.clearance(bend, end)?;
        Ok(ClimbPath { start: feet, bend, end })
    }

    pub(super) fn standing_ground(&self, feet: Vec3) -> Result<Ground, Refusal> {
        match self.ground(feet, self.sized(TOP_SEARCH)) {
            Footing::Walkable(ground) => {
                let climbable =
                    self.body.layers.can_climb(&self.marked(&ground.surface, ground.point));
                if climbable { Ok(ground) } else { Err(Refusal::NotClimbable) }
            }
            Footing::Steep(slope) => Err(Refusal::TooSteep {
                measured: degrees(slope.normal.dot(self.up)),
                allowed: degrees(self.body.slope_cosine),
            }),
            Footing::Air => Err(Refusal::NoFooting),
        }
    }
}
