//! Fitting a hanging body to a lip, and moving it along.

use glam::Vec3;

use super::{Footing, Probes, Reach};
use crate::refusal::degrees;
use crate::surface::Role;
use crate::{Hit, Hold, Ledge, Lip, Mobility, Refusal, Surface, Touch};

/// How far the crown hangs below the lip.
const CROWN_BELOW_LIP: f32 = 0.05;
/// The least height of the soles above a floor.
const FLOOR_CLEARANCE: f32 = 0.05;
/// How far beyond the radius a leaning wall may hold the body from its lip.
const LONGEST_LEAN: f32 = 0.42;
/// How far behind the lip a hand rests. The later ones follow a wall that curves away.
const HAND_INSETS: [f32; 3] = [0.035, 0.08, 0.14];
/// Shares of its usual distance from the middle at which a hand is tried.
const HAND_SHARES: [f32; 4] = [1.0, 0.7, 0.35, 0.0];
/// The leading hand feels this much further for the far side of a crack.
const PAST_A_CRACK: f32 = 1.4;
/// A shimmy follows bends up to 35 degrees. Sharper ones are corners.
const FOLLOW_COSINE: f32 = 0.819;
/// The height above the soles at which braced feet meet the wall.
const BRACE_HEIGHT: f32 = 0.45;
/// How far behind the lip a wall can be and still brace the feet.
const BRACE_DEPTH: f32 = 0.2;

impl Probes<'_> {
    /// The ledge that a body at `feet` can catch.
    ///
    /// # Errors
    /// The first rule that the geometry ahead breaks.
    pub fn grab(&self, feet: Vec3, facing: Vec3, reach: &Reach) -> Result<Ledge, Refusal> {
        let Self { body, up, .. } = *self;
        let (head, wanted) = (self.capsule(feet).spine[1], body.radius + reach.assist);
        let overhead = self.ray(Role::Solid, head, up, wanted);
        let rise = overhead.map_or(wanted, |ceiling| ceiling.distance - body.skin());
        let drop = rise - body.radius + reach.depth;
        let look = |lean: f32| {
            self.lip_ahead(
                head + up * rise,
                facing,
                body.radius + reach.distance + lean,
                drop,
                reach,
            )
        };
        // A wall that leans away keeps the body from its lip, so the reach counts from the wall.
        let leans = || {
            self.sweep(feet, facing, reach.distance).is_some_and(|wall| wall.normal.dot(up) > 0.01)
        };
        let lip = match look(0.0) {
            Err(Refusal::OutOfReach { .. }) if leans() => look(self.sized(LONGEST_LEAN)),
            found => found,
        }?;
        let ledge = self.hang_from(&lip, reach)?;
        self.way_into(feet, &ledge.hold)?;
        Ok(ledge)
    }

    /// Whether the body can settle from `feet` into `hold`, sliding if it must.
    fn way_into(&self, mut feet: Vec3, hold: &Hold) -> Result<(), Refusal> {
        let target = self.hanging_feet(hold);
        let allowed = feet.distance(target);
        for _ in 0..2 {
            let rest = target - feet;
            self.slide(&mut feet, rest);
        }
        let short = feet.distance(target);
        if short > 3.0 * self.body.skin() {
            return Err(Refusal::PathBlocked { measured: (allowed - short).max(0.0), allowed });
        }
        Ok(())
    }

    /// How the body would hang from `lip`, moved along it a little if a side wall is in the way.
    ///
    /// # Errors
    /// Why it cannot hang there.
    pub(super) fn hang_from(&self, lip: &Lip, reach: &Reach) -> Result<Ledge, Refusal> {
        self.check_hangable(&lip.surface, lip.point)?;
        let along = self.up.cross(lip.normal);
        let snug = self.feet_under(lip.point, lip.normal, self.snug_standoff());
        let sideways = self.push_out(&self.contacts(snug, self.body.skin())).dot(along);
        if sideways.abs() > self.body.skin()
            && let Ok(moved) = self.lip_near(lip.point + along * sideways, lip.normal, reach)
            && let Ok(ledge) = self.fit(&moved, reach)
        {
            return Ok(ledge);
        }
        self.fit(lip, reach)
    }

    /// The ledge `distance` further to the right, or to the left if that is negative.
    ///
    /// # Errors
    /// Why the shimmy stops here.
    pub fn shimmy(&self, hold: &Hold, distance: f32, reach: &Reach) -> Result<Ledge, Refusal> {
        let way = hold.right(self.up) * distance.signum();
        // On a sloping lip, the set speed is the speed along the slope.
        let slope = (hold.hands[1].point - hold.hands[0].point).normalize_or(way);
        let step = distance.abs() * slope.dot(way).abs().max(reach.top_cosine);
        let lip = self.lip_near(hold.lip + way * step, hold.normal, reach)?;
        let bend = lip.normal.dot(hold.normal);
        if bend < FOLLOW_COSINE {
            return Err(Refusal::TurnTooSharp {
                measured: degrees(bend),
                allowed: degrees(FOLLOW_COSINE),
            });
        }
        let ledge = self.fit(&lip, reach)?;
        let lead = distance.signum() * reach.hand_spread / 2.0;
        let placed = ledge.hold.hands[usize::from(distance > 0.0)].point;
        let placed = (placed - lip.point).dot(ledge.hold.right(self.up));
        if placed / lead < 0.99 && self.hand(&lip, lead * PAST_A_CRACK, reach).is_none() {
            return Err(Refusal::NoRoomForHands { measured: placed.abs(), allowed: lead.abs() });
        }
        Ok(ledge)
    }

    /// Whether `hold` is still there to hang from. It is much cheaper than finding it again.
    ///
    /// # Errors
    /// What has changed.
    pub fn still_holds(&self, hold: &Hold, reach: &Reach) -> Result<Surface, Refusal> {
        let slack = self.sized(0.04);
        let under = |hand: &Touch| {
            self.ray(Role::Hand, hand.point + self.up * slack, -self.up, 2.0 * slack)
        };
        let top = hold.hands.iter().find_map(under).ok_or(Refusal::NoTop { allowed: slack })?;
        let cosine = top.normal.dot(self.up);
        // The margin keeps a hold that was just good enough from flickering.
        if cosine < reach.top_cosine - 0.05 {
            return Err(Refusal::TooSteep {
                measured: degrees(cosine),
                allowed: degrees(reach.top_cosine),
            });
        }
        self.check_hangable(&top.surface, top.point)?;
        self.check_floor(self.hanging_feet(hold), 0.0)?;
        Ok(top.surface)
    }

    /// Where the soles are in `hold`.
    pub fn hanging_feet(&self, hold: &Hold) -> Vec3 {
        self.feet_under(hold.lip, self.level(hold.normal).normalize_or_zero(), hold.standoff)
    }

    /// The least height above a floor at which a lip can be hung from.
    pub fn lowest_hang(&self) -> f32 {
        self.body.crown + self.sized(CROWN_BELOW_LIP + FLOOR_CLEARANCE)
    }

    /// Where the left and the right foot brace against the wall, if there is one for both.
    pub fn braced_feet(&self, hold: &Hold, reach: &Reach) -> Option<[Touch; 2]> {
        let knees = self.hanging_feet(hold) + self.up * self.sized(BRACE_HEIGHT);
        let apart = hold.right(self.up) * (reach.hand_spread / 3.0).min(self.body.radius);
        let brace = |origin| {
            let wall =
                self.solid_ray(origin, -hold.normal, hold.standoff + self.sized(BRACE_DEPTH))?;
            Some(Touch { point: wall.point, normal: wall.normal })
        };
        Some([brace(knees - apart)?, brace(knees + apart)?])
    }

    fn feet_under(&self, lip: Vec3, normal: Vec3, standoff: f32) -> Vec3 {
        lip + normal * standoff - self.up * (self.body.crown + self.sized(CROWN_BELOW_LIP))
    }

    pub(super) fn snug_standoff(&self) -> f32 {
        self.body.radius + 2.0 * self.body.skin()
    }

    fn fit(&self, lip: &Lip, reach: &Reach) -> Result<Ledge, Refusal> {
        self.check_hangable(&lip.surface, lip.point)?;
        let hands = self.hands(lip, reach)?;
        let hold =
            Hold { lip: lip.point, normal: lip.normal, standoff: self.standoff(lip)?, hands };
        let feet = self.hanging_feet(&hold);
        self.check_floor(feet, self.sized(FLOOR_CLEARANCE))?;
        let measured = self.overlap(feet);
        if measured > 0.0 {
            return Err(Refusal::NoRoomForBody { measured, allowed: 0.0 });
        }
        Ok(Ledge { hold, surface: lip.surface })
    }

    fn check_hangable(&self, surface: &Surface, point: Vec3) -> Result<(), Refusal> {
        let marked = self.marked(surface, point);
        let loose = matches!(surface.mobility, Mobility::Loose | Mobility::Character);
        match marked.marks.hang {
            _ if self.body.layers.can_hang(&marked) => Ok(()),
            None if loose => Err(Refusal::Loose),
            _ if surface.round => Err(Refusal::Round),
            _ => Err(Refusal::NotHangable),
        }
    }

    /// `surface` with the marks of the volumes around `point` laid over its own.
    pub(super) fn marked(&self, surface: &Surface, point: Vec3) -> Surface {
        Surface { marks: self.world.volume_marks(point).or(surface.marks), ..*surface }
    }

    fn check_floor(&self, feet: Vec3, clearance: f32) -> Result<(), Refusal> {
        match self.ground(feet, clearance) {
            Footing::Walkable(floor) => {
                let measured = self.body.crown + self.sized(CROWN_BELOW_LIP) + floor.gap;
                Err(Refusal::FeetOnFloor { measured, allowed: self.lowest_hang() })
            }
            Footing::Steep(_) | Footing::Air => Ok(()),
        }
    }

    /// How near the lip the body can come, found by sweeping it in from arm's length.
    fn standoff(&self, lip: &Lip) -> Result<f32, Refusal> {
        let snug = self.snug_standoff();
        let allowed = snug + self.sized(LONGEST_LEAN);
        let far = self.feet_under(lip.point, lip.normal, allowed);
        let capsule = self.capsule(far).inflated(self.body.skin());
        let Some(wall) = self.cast(Role::Solid, capsule, -lip.normal, allowed - snug) else {
            return Ok(snug);
        };
        let bend = self.level(wall.normal).normalize_or_zero().dot(lip.normal);
        if bend < FOLLOW_COSINE {
            // A wall at the side is no reason to hang further out; the overlap test judges it.
            return Ok(snug);
        }
        if wall.distance == 0.0 {
            let measured = allowed + self.overlap(far) + self.body.skin();
            return Err(Refusal::TooFarFromLip { measured, allowed });
        }
        Ok(allowed - wall.distance + self.body.skin())
    }

    fn hands(&self, lip: &Lip, reach: &Reach) -> Result<[Touch; 2], Refusal> {
        let half = reach.hand_spread / 2.0;
        let place = |side: f32| {
            HAND_SHARES.iter().find_map(|share| self.hand(lip, side * half * share, reach))
        };
        let allowed = half * HAND_SHARES[1];
        let (Some(left), Some(right)) = (place(-1.0), place(1.0)) else {
            return Err(Refusal::NoRoomForHands { measured: 0.0, allowed });
        };
        let measured = left.point.distance(right.point);
        if measured < allowed * 0.99 {
            return Err(Refusal::NoRoomForHands { measured, allowed });
        }
        Ok([left, right].map(|top| Touch { point: top.point, normal: top.normal }))
    }

    /// The top under a hand that is `offset` to the right of `lip`.
    pub(super) fn hand(&self, lip: &Lip, offset: f32, reach: &Reach) -> Option<Hit> {
        let (out, rise) = (self.body.radius / 2.0, self.hand_room(reach));
        let above = lip.point + self.up.cross(lip.normal) * offset + self.up * rise;
        // Coming in slantwise from in front of the face proves that the hand is in free space.
        let outside = lip.point + lip.normal * out + self.up * rise;
        HAND_INSETS.into_iter().find_map(|inset| {
            let origin = above - lip.normal * self.sized(inset);
            let top = self.ray(Role::Hand, origin, -self.up, 2.0 * rise)?;
            let (way, distance) = (origin - outside).normalize_and_length();
            let holds = top.distance > 0.0
                && top.normal.dot(self.up) >= reach.top_cosine
                && self.check_hangable(&top.surface, top.point).is_ok()
                && self.ray(Role::Hand, outside, way, distance).is_none();
            holds.then_some(top)
        })
    }
}
