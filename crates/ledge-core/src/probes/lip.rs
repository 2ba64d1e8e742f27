//! A lip as two hands feel it: the chord between their grips. No single face has a say in it.

use glam::Vec3;

use super::hand::{Grip, Window};
use super::{Probes, Reach};
use crate::surface::Role;
use crate::{BodyKind, Capsule, Hold, Lip, Refusal, Surface, Touch};

/// The wall probe's radius as a share of the body's.
const WALL_PROBE_SHARE: f32 = 0.8;
/// Where a lip is sought beside the first place, in hand widths, to get out of a groove.
const FIRST_TOUCHES: [f32; 3] = [0.0, 0.6, -0.6];
/// Where a hand is tried, best first, as shares of its usual distance from the middle.
pub(super) const ANY_HAND: &[f32] = &[1.0, 0.7, 1.3, 0.35, 0.0];
/// The hands must be at least this share of their spread apart.
const LEAST_SPREAD_SHARE: f32 = 0.35;
/// The most times that the hands feel again after their chord has turned.
const MOST_ROUNDS: usize = 4;
/// A chord that turned by less than a degree has settled.
const SETTLED_COSINE: f32 = 0.99985;

/// Where the hands expect a lip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    /// The point of it in front of the face.
    pub point: Vec3,
    /// The level way out from it.
    pub normal: Vec3,
    /// How much higher it is at the right hand than at the left.
    pub rise: f32,
    /// How far in front of it the hands start.
    pub standoff: f32,
    /// A point near the head that is known to be in free space.
    pub free: Vec3,
}

/// The lip between two hands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chord {
    /// The point of it in front of the face.
    pub point: Vec3,
    /// The level way out from it.
    pub normal: Vec3,
    /// The left and the right hand.
    pub grips: [Grip; 2],
}

impl Chord {
    /// The hold of a body whose axis is `standoff` from it.
    pub(super) fn hold(&self, standoff: f32) -> Hold {
        let hands = self.grips.map(|grip| Touch { point: grip.top.point, normal: grip.top.normal });
        Hold { lip: self.point, normal: self.normal, standoff, hands }
    }
}

impl Probes<'_> {
    /// The first touch of a lip ahead of `origin`, at most `drop` below it and `distance` away.
    /// Its normal is only a guess. `origin` must be in free space.
    ///
    /// # Errors
    /// Why the nearest wall has no lip at those heights.
    pub(super) fn lip_ahead(
        &self,
        origin: Vec3,
        facing: Vec3,
        distance: f32,
        drop: f32,
        reach: &Reach,
    ) -> Result<Lip, Refusal> {
        let out_of_reach = Refusal::OutOfReach { allowed: distance };
        let radius = self.body.radius * WALL_PROBE_SHARE;
        // An upright spine meets even a thin or a sloping edge with a level normal.
        let probe = Capsule { spine: [origin - self.up * drop, origin], radius };
        let wall = self.cast(Role::Hand, probe, facing, distance - radius).ok_or(out_of_reach)?;
        let normal = self.horizontal(wall.normal).try_normalize().ok_or(out_of_reach)?;
        let touch = |from: Vec3, normal: Vec3, distance: f32| {
            let window = |aside: f32| Window {
                edge: from + self.up.cross(normal) * aside - self.up * drop,
                normal,
                depths: [0.0, distance],
                heights: [0.0, drop],
            };
            let mut tries =
                FIRST_TOUCHES.into_iter().map(|widths| 2.0 * widths * self.hand_radius());
            let mut found = self.grip(origin, &window(tries.next().unwrap_or(0.0)), reach);
            // A wall that goes on upward is no groove.
            while let Err(Refusal::NoTop { .. } | Refusal::TooSteep { .. }) = found
                && let Some(aside) = tries.next()
            {
                found = self.grip(origin, &window(aside), reach).or(found);
            }
            found.map(|grip| Lip { point: grip.edge, normal, surface: grip.top.surface })
        };
        // A wall that goes on upward is the commonest answer, and one ray tells it: nothing below juts out further.
        let (stop, flush) = (origin + facing * wall.distance, radius + self.body.margin() / 10.0);
        let goes_on = wall.distance > 0.0 && self.ray(Role::Hand, stop, -normal, flush).is_some();
        let found = if goes_on {
            Err(self.no_room_for_fingers())
        } else {
            touch(stop, normal, radius + self.body.radius)
        };
        // What is met first may be a post or a bracket beside the lip that lies straight ahead.
        found.map_err(|refusal| if wall.surface.round { Refusal::Round } else { refusal }).or_else(
            |refusal| match normal.dot(-facing) < SETTLED_COSINE {
                true => touch(origin, -facing, distance).map_err(|_| refusal),
                false => Err(refusal),
            },
        )
    }

    /// Where the hands expect `lip`, coming from `free`.
    pub(super) fn guess_at(&self, lip: &Lip, free: Vec3) -> Guess {
        Guess {
            point: lip.point,
            normal: lip.normal,
            rise: 0.0,
            standoff: self.snug_standoff(),
            free,
        }
    }

    /// Where the hands expect the lip of `hold`.
    pub(super) fn guess_from(&self, hold: &Hold) -> Guess {
        Guess {
            point: hold.lip,
            normal: self.horizontal(hold.normal).normalize_or_zero(),
            rise: (hold.hands[1].point - hold.hands[0].point).dot(self.up),
            standoff: hold.standoff,
            free: self.capsule(self.hanging_feet(hold)).spine[1],
        }
    }

    /// The chord near `guess`, felt again until it no longer turns.
    ///
    /// # Errors
    /// Why there is no place for two hands.
    pub(super) fn settled_chord(&self, guess: &Guess, reach: &Reach) -> Result<Chord, Refusal> {
        let (mut chord, mut before) = (self.chord(guess, [ANY_HAND; 2], reach)?, guess.normal);
        for _ in 0..MOST_ROUNDS {
            if chord.normal.dot(before) > SETTLED_COSINE {
                break;
            }
            let rise = (chord.grips[1].edge - chord.grips[0].edge).dot(self.up);
            let next = Guess { point: chord.point, normal: chord.normal, rise, ..*guess };
            let Ok(better) = self.chord(&next, [ANY_HAND; 2], reach) else { break };
            (before, chord) = (chord.normal, better);
        }
        Ok(chord)
    }

    /// The chord between the first of its `places` that each hand can hold.
    ///
    /// # Errors
    /// Why there is no place for two hands.
    pub(super) fn chord(
        &self,
        guess: &Guess,
        places: [&[f32]; 2],
        reach: &Reach,
    ) -> Result<Chord, Refusal> {
        let allowed = reach.hand_spread * LEAST_SPREAD_SHARE;
        let place = |side: f32, shares: &[f32]| {
            let mut refusal = Refusal::NoRoomForHands { measured: 0.0, allowed };
            for share in shares {
                let Ok(grip) =
                    self.grip(guess.free, &self.window(guess, side * share, reach), reach)
                else {
                    continue;
                };
                match self.check_hangable(&grip.top.surface, grip.top.point) {
                    Ok(()) => return Ok(grip),
                    Err(forbidden) => refusal = forbidden,
                }
            }
            Err(refusal)
        };
        let grips = [place(-1.0, places[0])?, place(1.0, places[1])?];
        let span = grips[1].edge - grips[0].edge;
        let measured = span.dot(self.up.cross(guess.normal)).max(0.0);
        if measured < allowed {
            return Err(Refusal::NoRoomForHands { measured, allowed });
        }
        let level = self.horizontal(span);
        let share = (guess.point - grips[0].edge).dot(level) / level.length_squared();
        let point = grips[0].edge + span * share.clamp(0.0, 1.0);
        Ok(Chord { point, normal: level.cross(self.up).normalize(), grips })
    }

    /// Where a hand feels that is `share` of its usual distance to the right of the middle.
    ///
    /// Both hands come in at the height of the lower, so that they agree on which of two stacked
    /// edges is the lip.
    pub(super) fn window(&self, guess: &Guess, share: f32, reach: &Reach) -> Window {
        let (room, lower) = (self.hand_room(reach), guess.rise.abs() / 2.0);
        let aside = self.up.cross(guess.normal) * share * reach.hand_spread / 2.0;
        Window {
            edge: guess.point + aside - self.up * lower,
            normal: guess.normal,
            depths: [guess.standoff, self.body.radius],
            heights: [room, room + lower + guess.rise / 2.0 * share.clamp(-1.0, 1.0)],
        }
    }

    pub(super) fn check_hangable(&self, surface: &Surface, point: Vec3) -> Result<(), Refusal> {
        let marked = self.marked(surface, point);
        let loose = matches!(surface.body_kind, BodyKind::Dynamic | BodyKind::Character);
        match marked.marks.hang {
            _ if self.body.layers.can_hang(&marked) => Ok(()),
            None if loose => Err(Refusal::Loose),
            _ if surface.round => Err(Refusal::Round),
            _ => Err(Refusal::NotHangable),
        }
    }

    /// `surface` with the marks of the volumes around `point` laid over its own.
    pub(super) fn marked(&self, surface: &Surface, point: Vec3) -> Surface {
        let body_kind =
            if self.raft == Some(surface.body) { BodyKind::Kinematic } else { surface.body_kind };
        Surface { marks: self.world.volume_marks(point).or(surface.marks), body_kind, ..*surface }
    }
}
