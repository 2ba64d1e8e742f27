//! Finding the way round the corner that stopped a shimmy.

use glam::{Quat, Vec3};

use super::{Probes, Reach};
use crate::refusal::degrees;
use crate::surface::Role;
use crate::{Hold, Lip, Refusal, Surface, Touch, Turn};

/// The turns, in degrees, at which the far side of an outer corner is sought.
const OUTER_GUESSES: [f32; 3] = [90.0, 50.0, 120.0];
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
        let mut found = inner.and_then(|lip| self.turn_onto(hold, way, &lip, reach));
        for guess in OUTER_GUESSES {
            if found.is_ok() {
                break;
            }
            let turn = Quat::from_axis_angle(
                hold.normal.cross(way).normalize_or(self.up),
                guess.to_radians(),
            );
            if let Ok(lip) = self.outer_wall(hold, way, turn, stride, reach) {
                found = self.turn_onto(hold, way, &lip, reach);
            }
        }
        found
    }

    /// The hold at `progress` round `turn`, with both hands probed onto the top. A hand that would
    /// be over a gap is on the nearer of its two known places.
    pub fn hold_in_turn(&self, turn: &Turn, progress: f32, reach: &Reach) -> Hold {
        let (mut hold, rise) = (turn.hold_at(progress), self.hand_room(reach));
        for (side, hand) in hold.hands.iter_mut().enumerate() {
            let top = self.ray(Role::Hand, hand.point + self.up * rise, -self.up, 2.0 * rise);
            let (from, to) = (turn.from.hands[side], turn.to.hands[side]);
            *hand = match top.filter(|top| top.distance > 0.0) {
                Some(top) => Touch { point: top.point, normal: top.normal },
                None if hand.point.distance(from.point) < hand.point.distance(to.point) => from,
                None => to,
            };
        }
        hold
    }

    /// The lip of a wall that stands in the body's way.
    fn inner_wall(
        &self,
        hold: &Hold,
        way: Vec3,
        stride: f32,
        reach: &Reach,
    ) -> Result<Lip, Refusal> {
        let (rise, distance) = (self.hand_room(reach), reach.hand_spread + stride);
        let origin = hold.lip + hold.normal * hold.standoff + self.up * rise;
        let any_angle = Reach { facing_cosine: -1.0, ..*reach };
        self.lip_ahead(origin, way, self.body.radius + distance, 2.0 * rise, &any_angle)
    }

    /// The lip that the body would face after swinging by `turn` round the end of the ledge.
    fn outer_wall(
        &self,
        hold: &Hold,
        way: Vec3,
        turn: Quat,
        stride: f32,
        reach: &Reach,
    ) -> Result<Lip, Refusal> {
        let rise = self.hand_room(reach);
        let end = hold.lip + way * (reach.hand_spread / 2.0 + stride / 2.0);
        let (normal, out) = (turn * hold.normal, hold.standoff + reach.hand_spread / 2.0);
        let origin = end + turn * way * (reach.hand_spread / 2.0) + normal * out + self.up * rise;
        self.lip_ahead(origin, -normal, 2.0 * out, 2.0 * rise, reach)
    }

    /// The turn from `hold` onto the wall that `next` lies on.
    fn turn_onto(
        &self,
        hold: &Hold,
        way: Vec3,
        next: &Lip,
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
        let past = body_room.max(reach.hand_spread / 2.0) + self.body.skin();
        let mut corner = hold.lip + way * to_corner;
        let rise = (next.point - corner).dot(self.up);
        let lip = self.lip_near(corner + onward * past + self.up * rise, next.normal, reach)?;
        let ledge = self.hang_from(&lip, reach)?;
        // The hands cross the corner, so it must be a real place on the top.
        let bisector = (hold.normal + next.normal).normalize_or(hold.normal);
        let vertex = Lip { point: corner + self.up * rise / 2.0, normal: bisector, ..lip };
        let no_grip = Refusal::NoRoomForHands { measured: 0.0, allowed: reach.hand_spread / 2.0 };
        let grip = self.hand(&vertex, 0.0, reach).ok_or(no_grip)?;
        corner += self.up * (grip.point - corner).dot(self.up);
        let turn = Turn { from: *hold, to: ledge.hold, corner, outer };
        self.clearance_along(|progress| self.hanging_feet(&turn.hold_at(progress)))?;
        Ok((turn, ledge.surface))
    }
}
