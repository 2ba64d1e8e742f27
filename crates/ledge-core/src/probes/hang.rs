//! Hanging a body from a lip. The hands are placed first, and the body swings out as it must.

use glam::Vec3;

use super::lip::{Chord, Guess};
use super::{Footing, Probes, Reach};
use crate::refusal::degrees;
use crate::surface::Role;
use crate::{Hit, Hold, Ledge, Lip, Refusal, Surface, Touch};

/// How far the crown hangs below the lip.
const CROWN_BELOW_LIP: f32 = 0.05;
/// The least height of the soles above a floor.
const FLOOR_CLEARANCE: f32 = 0.05;
/// How far the body may swing out, past a leaning wall or what juts from one.
const LONGEST_SWING: f32 = 0.42;
/// The least step by which it is tried further out.
const SWING_STEP: f32 = 0.03;
/// What is within 35 degrees of straight ahead holds the body off. The rest is in its way.
const AHEAD_COSINE: f32 = 0.819;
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
        let rise = overhead.map_or(wanted, |ceiling| ceiling.distance - body.margin());
        let (origin, drop) = (head + up * rise, rise - body.radius + reach.depth);
        let look = |lean: f32| {
            self.lip_ahead(origin, facing, body.radius + reach.distance + lean, drop, reach)
        };
        // A wall that leans away keeps the body from its lip, so the reach counts from the wall.
        let leans = || {
            self.sweep(feet, facing, reach.distance).is_some_and(|wall| wall.normal.dot(up) > 0.01)
        };
        let lip = match look(0.0) {
            Err(Refusal::OutOfReach { .. }) if leans() => look(self.sized(LONGEST_SWING)),
            Err(Refusal::TopTooShallow { .. }) if overhead.is_some() => Err(Refusal::HeadBlocked {
                measured: (rise - body.radius).max(0.0),
                allowed: reach.assist,
            }),
            found => found,
        }?;
        self.hang_near(&lip, origin, facing, reach, |hold| self.way_into(feet, hold))
    }

    /// How a body that faces along `facing` would hang about where it has touched `lip` from
    /// `free`, in a hold that `check` accepts.
    ///
    /// # Errors
    /// Why it cannot hang just there.
    pub(super) fn hang_near(
        &self,
        lip: &Lip,
        free: Vec3,
        facing: Vec3,
        reach: &Reach,
        check: impl Fn(&Hold) -> Result<(), Refusal>,
    ) -> Result<Ledge, Refusal> {
        self.check_hangable(&lip.surface, lip.point)?;
        let attempt = |guess: &Guess| {
            let hold = self.hang_at(guess, reach)?.hold;
            check_facing(hold.normal, facing, reach)?;
            check(&hold).map(|()| Ledge { hold, surface: lip.surface })
        };
        // The first touch may have been of a bracket's or a groove's side.
        let guess = self.guess_at(lip, free);
        let ahead = free + facing * (lip.point - free).dot(facing);
        let point = lip.point + self.horizontal(ahead - lip.point);
        attempt(&guess).or_else(|refusal| {
            attempt(&Guess { point, normal: -facing, ..guess }).map_err(|_| refusal)
        })
    }

    /// How the body would hang at `guess`, moved along the lip a little if a side wall is in the way.
    ///
    /// # Errors
    /// Why it cannot hang there.
    pub(super) fn hang_at(&self, guess: &Guess, reach: &Reach) -> Result<Ledge, Refusal> {
        let ledge = |chord: &Chord| {
            Ok(Ledge { hold: self.hang_under(chord)?, surface: chord.grips[0].top.surface })
        };
        let chord = self.settled_chord(guess, reach)?;
        let along = self.up.cross(chord.normal);
        let snug = self.feet_under(chord.point, chord.normal, self.snug_standoff());
        let sideways = self.push_out(&self.contacts(snug, self.body.margin())).dot(along);
        let moved = Guess { point: chord.point + along * sideways, normal: chord.normal, ..*guess };
        if sideways.abs() > self.body.margin() / 2.0
            && let Ok(moved) = self.settled_chord(&moved, reach)
            && let Ok(ledge) = ledge(&moved)
        {
            return Ok(ledge);
        }
        ledge(&chord)
    }

    /// How the body would hang from hands that hold `chord`.
    ///
    /// # Errors
    /// Why it has no room there.
    pub(super) fn hang_under(&self, chord: &Chord) -> Result<Hold, Refusal> {
        let Chord { point: lip, normal, .. } = *chord;
        let standoff = self.standoff(lip, normal)?;
        self.check_floor(self.feet_under(lip, normal, standoff), self.sized(FLOOR_CLEARANCE))?;
        Ok(chord.hold(standoff))
    }

    /// The least distance from `lip` at which the body is free. It is sought from the wall outward,
    /// so that what is behind the body's back does not count.
    ///
    /// # Errors
    /// If there is none within arm's length.
    pub(super) fn standoff(&self, lip: Vec3, normal: Vec3) -> Result<f32, Refusal> {
        let (snug, skin) = (self.snug_standoff(), self.body.margin());
        let allowed = self.longest_standoff();
        let deepest = |standoff: f32| {
            let contacts = self.contacts(self.feet_under(lip, normal, standoff), skin / 2.0);
            contacts.nearest().copied()
        };
        let (mut standoff, mut blocked) = (snug, snug);
        while let Some(hit) = deepest(standoff) {
            let depth = skin - hit.distance;
            if standoff >= allowed {
                return Err(match self.horizontal(hit.normal).normalize_or_zero().dot(normal) {
                    AHEAD_COSINE.. => Refusal::TooFarFromLip { measured: allowed + depth, allowed },
                    _ => Refusal::NoRoomForBody { measured: depth, allowed: 0.0 },
                });
            }
            blocked = standoff;
            standoff = (standoff + depth.max(self.sized(SWING_STEP))).min(allowed);
        }
        let free = self.capsule(self.feet_under(lip, normal, standoff)).inflated(1.5 * skin);
        let wall = self.cast(Role::Solid, free, -normal, standoff - blocked);
        Ok(standoff - wall.map_or(0.0, |wall| wall.distance))
    }

    /// Whether the body can settle from `feet` into `hold`, sliding if it must.
    pub(super) fn way_into(&self, mut feet: Vec3, hold: &Hold) -> Result<(), Refusal> {
        let target = self.hanging_feet(hold);
        let allowed = feet.distance(target);
        for _ in 0..2 {
            let rest = target - feet;
            self.slide(&mut feet, rest);
        }
        let short = feet.distance(target);
        if short > 3.0 * self.body.margin() {
            return Err(Refusal::PathBlocked { measured: (allowed - short).max(0.0), allowed });
        }
        Ok(())
    }

    /// Whether `hold` is still there to hang from. It is much cheaper than finding it again.
    ///
    /// # Errors
    /// What has changed.
    pub fn still_holds(&self, hold: &Hold, reach: &Reach) -> Result<Surface, Refusal> {
        let top = self.top_under(hold)?;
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

    /// What either hand of `hold` still rests on.
    ///
    /// # Errors
    /// If the top has gone from under both, or has grown over them.
    #[inline]
    pub fn top_under(&self, hold: &Hold) -> Result<Hit, Refusal> {
        let slack = self.sized(0.04);
        let under = |hand: &Touch| {
            self.ray(Role::Hand, hand.point + self.up * slack, -self.up, 2.0 * slack)
                .filter(|top| top.distance > 0.0)
        };
        hold.hands.iter().find_map(under).ok_or(Refusal::NoTop { allowed: slack })
    }

    /// Where the soles are in `hold`.
    pub fn hanging_feet(&self, hold: &Hold) -> Vec3 {
        self.feet_under(hold.lip, self.horizontal(hold.normal).normalize_or_zero(), hold.standoff)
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
        self.body.radius + 2.0 * self.body.margin()
    }

    /// The furthest from its lip that the body hangs: an arm's length.
    pub fn longest_standoff(&self) -> f32 {
        self.snug_standoff() + self.sized(LONGEST_SWING)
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
}

/// Whether a body that faces along `facing` is square enough to a wall.
///
/// # Errors
/// By how much it is turned away.
pub(super) fn check_facing(normal: Vec3, facing: Vec3, reach: &Reach) -> Result<(), Refusal> {
    let (cosine, least) = (-normal.dot(facing), reach.facing_cosine);
    if cosine < least {
        return Err(Refusal::FacingAway { measured: degrees(cosine), allowed: degrees(least) });
    }
    Ok(())
}
