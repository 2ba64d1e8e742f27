//! Finding the way round the corner that stopped a shimmy.

use glam::{Quat, Vec3};

use super::hand::Window;
use super::lip::{Chord, Guess};
use super::{Probes, Reach, first_that_works};
use crate::climb_path::HandWay;
use crate::refusal::degrees;
use crate::surface::Role;
use crate::{Hold, Refusal, Surface, Touch, Turn};

/// The turns, in degrees, at which the far side of an outer corner is sought.
const OUTER_GUESSES: [f32; 3] = [90.0, 50.0, 120.0];
/// How much further than it must a turn may end, in hand spreads.
const FURTHER: [f32; 3] = [0.0, 0.4, 0.8];
/// How far the body may swing out on the way, in radii.
const SWINGS: [f32; 5] = [0.0, 0.15, 0.4, 0.7, 1.0];
/// How far beyond its longest standoff a hand may get from the body's axis, in hand spreads.
const STRETCH: f32 = 0.3;
const STRETCH_SAMPLES: u8 = 12;
/// The sides of a gap are sought at this many places along the way of a hand.
const GAP_PLACES: u8 = 24;
/// The cosine of 130 degrees, the sharpest corner.
const SHARPEST_COSINE: f32 = -0.643;
/// The cosine of 10 degrees. Walls nearer to parallel than that have no corner to speak of.
const SLIGHTEST_COSINE: f32 = 0.985;

impl Probes<'_> {
    /// The corner at the end of `hold`, on the right if `side` is positive, and the top beyond it.
    ///
    /// `stride` is how far short of the end the shimmy may have stopped.
    ///
    /// # Errors
    /// Why the ledge does not go on round a corner.
    pub fn corner(
        &self,
        hold: &Hold,
        side: f32,
        stride: f32,
        reach: &Reach,
    ) -> Result<(Turn, Surface), Refusal> {
        let way = hold.right(self.up) * side.signum();
        let inner = self.inner_wall(hold, way, stride, reach);
        let mut found = inner.and_then(|wall| self.turn_onto(hold, way, &wall, reach));
        for guess in OUTER_GUESSES {
            if found.is_ok() {
                break;
            }
            let axis = hold.normal.cross(way).normalize_or(self.up);
            let turn = Quat::from_axis_angle(axis, guess.to_radians());
            if let Ok(wall) = self.outer_wall(hold, way, turn, stride, reach) {
                found = self.turn_onto(hold, way, &wall, reach);
            }
        }
        found
    }

    /// The hold at `progress` round `turn`, with both hands probed onto the top. A hand that would
    /// be over a gap is on the nearer side of that.
    pub fn hold_in_turn(&self, turn: &Turn, progress: f32, reach: &Reach) -> Hold {
        let hands = [0, 1].map(|side| self.hand_in_turn(turn, side, progress, reach).0);
        Hold { hands, ..turn.hold_at(progress) }
    }

    /// One hand of that hold, and whether it waits at a gap.
    fn hand_in_turn(
        &self,
        turn: &Turn,
        side: usize,
        progress: f32,
        reach: &Reach,
    ) -> (Touch, bool) {
        let top_at = |progress: f32| match progress {
            ..=0.0 => Some(turn.from.hands[side]),
            1.0.. => Some(turn.to.hands[side]),
            _ => self.top_by_the_edge(&turn.hand_way(side, progress), reach),
        };
        if let Some(top) = top_at(progress) {
            return (top, false);
        }
        // The places beside a gap are fixed ones, so that a hand which waits there is still.
        let places = f32::from(GAP_PLACES);
        let before = (progress * places).floor();
        let mut beside =
            (0..=GAP_PLACES).map(f32::from).flat_map(|it| [before - it, before + 1.0 + it]);
        (beside.find_map(|it| top_at(it / places)).unwrap_or(turn.to.hands[side]), true)
    }

    /// The top under a hand. The straight way cuts across a rounded corner, or passes outside it, so the hand feels for the edge.
    fn top_by_the_edge(&self, way: &HandWay, reach: &Reach) -> Option<Touch> {
        let (rise, far) = (self.hand_room(reach), self.body.radius);
        let top_under = |point: Vec3, rise: f32| {
            self.ray(Role::Hand, point + self.up * rise, -self.up, 2.0 * rise)
                .filter(|it| it.distance > 0.0)
        };
        let under = top_under(way.point, rise)?;
        let window = Window {
            edge: under.point,
            normal: way.out,
            depths: [far, far / 2.0],
            heights: [rise; 2],
        };
        let felt = self.grip(way.point + self.up * rise, &window, reach).map_or(under, |it| it.top);
        // Inside a corner the fingers turn to the nearer wall, and would jump from one to the other.
        let aside = (felt.point - way.point).project_onto(self.up.cross(way.out));
        let in_line = top_under(felt.point - aside, self.hand_radius());
        let top = in_line.filter(|it| it.normal.dot(self.up) >= reach.top_cosine).unwrap_or(felt);
        Some(Touch { point: top.point, normal: top.normal })
    }

    /// The lip of a wall that stands in the body's way.
    fn inner_wall(
        &self,
        hold: &Hold,
        way: Vec3,
        stride: f32,
        reach: &Reach,
    ) -> Result<Chord, Refusal> {
        let (rise, distance) = (self.hand_room(reach), reach.hand_spread + stride);
        let origin = hold.lip + hold.normal * hold.standoff + self.up * rise;
        self.chord_ahead(origin, way, self.body.radius + distance, reach)
    }

    /// The lip that the body would face after swinging by `turn` round the end of the ledge.
    fn outer_wall(
        &self,
        hold: &Hold,
        way: Vec3,
        turn: Quat,
        stride: f32,
        reach: &Reach,
    ) -> Result<Chord, Refusal> {
        let rise = self.hand_room(reach);
        let end = hold.lip + way * (reach.hand_spread / 2.0 + stride / 2.0);
        let (normal, out) = (turn * hold.normal, hold.standoff + reach.hand_spread / 2.0);
        let origin = end + turn * way * (reach.hand_spread / 2.0) + normal * out + self.up * rise;
        self.chord_ahead(origin, -normal, 2.0 * out, reach)
    }

    /// The lip ahead of `origin`, which is a hand's room above the present one.
    fn chord_ahead(
        &self,
        origin: Vec3,
        facing: Vec3,
        distance: f32,
        reach: &Reach,
    ) -> Result<Chord, Refusal> {
        let lip = self.lip_ahead(origin, facing, distance, 2.0 * self.hand_room(reach), reach)?;
        self.settled_chord(&self.guess_at(&lip, origin), reach)
    }

    /// The turn from `hold` onto the wall that `next` lies on.
    fn turn_onto(
        &self,
        hold: &Hold,
        way: Vec3,
        next: &Chord,
        reach: &Reach,
    ) -> Result<(Turn, Surface), Refusal> {
        let cosine = next.normal.dot(hold.normal);
        if cosine < SHARPEST_COSINE {
            return Err(Refusal::TurnTooSharp {
                measured: degrees(cosine),
                allowed: degrees(SHARPEST_COSINE),
            });
        }
        let sine = next.normal.dot(way);
        let to_corner = (next.point - hold.lip).dot(next.normal) / sine;
        let allowed = 2.0 * hold.standoff + reach.hand_spread;
        if cosine > SLIGHTEST_COSINE || !(-reach.hand_spread..allowed).contains(&to_corner) {
            return Err(Refusal::OutOfReach { allowed });
        }
        let outer = sine > 0.0;
        let onward = self.up.cross(next.normal) * way.dot(hold.right(self.up)).signum();
        // Inside a sharp corner the body needs more room than the hands do.
        let half_turn_tangent = sine.abs() / (1.0 + cosine);
        let body_room = if outer { 0.0 } else { self.snug_standoff() * half_turn_tangent };
        let past = body_room.max(reach.hand_spread / 2.0) + self.body.margin();
        let corner = self.corner_top(hold, hold.lip + way * to_corner, next, reach)?;
        let on_next = corner + self.up * (next.point - corner).dot(self.up);
        let turn_to = |further: f32| {
            let point = on_next + onward * (past + further * reach.hand_spread);
            let free = point + next.normal * self.snug_standoff() + self.up * self.hand_room(reach);
            let guess = Guess {
                point,
                normal: next.normal,
                rise: 0.0,
                standoff: self.snug_standoff(),
                free,
            };
            let ledge = self.hang_at(&guess, reach)?;
            let turn = Turn { from: *hold, to: ledge.hold, corner, outer, swing_out: 0.0 };
            Ok((self.swung_clear(turn, reach)?, ledge.surface))
        };
        first_that_works(FURTHER, turn_to)
    }

    /// The top at `corner`. The hands cross it, so it must be a real place.
    fn corner_top(
        &self,
        hold: &Hold,
        corner: Vec3,
        next: &Chord,
        reach: &Reach,
    ) -> Result<Vec3, Refusal> {
        let point = corner + self.up * (next.point - corner).dot(self.up) / 2.0;
        let normal = (hold.normal + next.normal).normalize_or(hold.normal);
        let guess = Guess { point, normal, rise: 0.0, ..self.guess_from(hold) };
        let window = self.window(&guess, 0.0, reach);
        let free = point + normal * guess.standoff + self.up * window.heights[1];
        let grip = self.grip(free, &window, reach)?;
        self.check_hangable(&grip.top.surface, grip.top.point)?;
        Ok(corner + self.up * (grip.edge - corner).dot(self.up))
    }

    /// `turn`, with the body swung out as far as it must be to pass, within an arm's length.
    fn swung_clear(&self, turn: Turn, reach: &Reach) -> Result<Turn, Refusal> {
        let spare = (self.longest_standoff() - turn.from.standoff.max(turn.to.standoff)).max(0.0);
        first_that_works(SWINGS, |radii| {
            let turn = Turn { swing_out: spare.min(radii * self.body.radius), ..turn };
            self.clearance_along(|progress| self.hanging_feet(&turn.hold_at(progress)))?;
            self.check_arms(&turn, reach).map(|()| turn)
        })
    }

    /// The hands take the short way round and the body the long one, which must not part them too far.
    fn check_arms(&self, turn: &Turn, reach: &Reach) -> Result<(), Refusal> {
        let progress = |part: u8| f32::from(part) / f32::from(STRETCH_SAMPLES);
        let stretch = |part: u8| {
            [0, 1].map(|side| {
                let (Touch { point: hand, .. }, waits) =
                    self.hand_in_turn(turn, side, progress(part), reach);
                // One that waits at a gap may stay there until the next sample, or have been there since the last.
                let waits = u8::from(waits);
                let feet = (part - waits..=part + waits)
                    .map(|it| self.hanging_feet(&turn.hold_at(progress(it))));
                feet.map(|it| self.horizontal(hand - it).length()).fold(0.0, f32::max)
            })
        };
        let measured = (1..STRETCH_SAMPLES).flat_map(stretch).fold(0.0, f32::max);
        let allowed = self.longest_standoff() + STRETCH * reach.hand_spread;
        if measured > allowed { Err(Refusal::TooFarFromLip { measured, allowed }) } else { Ok(()) }
    }
}
