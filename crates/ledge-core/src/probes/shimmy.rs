//! Moving a hold along its lip.

use super::hand::{Grip, Window};
use super::lip::{ANY_HAND, Guess};
use super::{Probes, Reach};
use crate::refusal::degrees;
use crate::{Hold, Ledge, Refusal};

/// The leading hand only ever reaches further, for the far side of a crack.
const LEADING_HAND: [f32; 3] = [1.0, 1.3, 1.6];
/// A shimmy follows bends up to 35 degrees. Sharper ones are corners.
const FOLLOW_COSINE: f32 = 0.819;
/// A lip that strays less than this from a line is straight.
const STRAIGHT: f32 = 0.02;

impl Probes<'_> {
    /// The ledge `distance` further to the right, or to the left if that is negative.
    ///
    /// # Errors
    /// Why the shimmy stops here.
    pub fn shimmy(&self, hold: &Hold, distance: f32, reach: &Reach) -> Result<Ledge, Refusal> {
        let (side, lead) = (distance.signum(), usize::from(distance > 0.0));
        let way = hold.right(self.up) * side;
        // On a sloping lip, the set speed is the speed along the slope.
        let slope = (hold.hands[1].point - hold.hands[0].point).normalize_or(way);
        let step = distance.abs() * slope.dot(way).abs().max(reach.top_cosine);
        let guess = Guess { point: hold.lip + way * step, ..self.guess_from(hold) };

        // A hand that has reached across a notch stays there, or it would go in and out by turns.
        let ahead = (hold.hands[lead].point - guess.point).dot(way);
        let [usual, further, furthest] = LEADING_HAND;
        let staying = [(2.0 * ahead / reach.hand_spread).min(furthest), usual, further, furthest];
        let is_across = ahead > reach.hand_spread / 2.0 + self.hand_radius();
        let mut places = [ANY_HAND; 2];
        places[lead] = if is_across { &staying } else { &LEADING_HAND };
        let chord = self.chord(&guess, places, reach)?;
        self.check_bend(&guess, &chord.grips[lead], side, reach)?;
        let next = self.hang_under(&chord)?;
        // The body swings out past what it can get past, but not along a wall at its side.
        if next.standoff > hold.standoff + step {
            self.standoff(next.lip + way * self.body.radius / 2.0, next.normal)?;
        }
        self.way_into(self.hanging_feet(hold), &next)?;
        Ok(Ledge { hold: next, surface: chord.grips[lead].top.surface })
    }

    /// Whether the leading hand's `grip` is on the same wall, or on a groove or a bevel of it. A
    /// face at a sharp angle that is long enough for both hands is the next wall.
    fn check_bend(
        &self,
        guess: &Guess,
        grip: &Grip,
        side: f32,
        reach: &Reach,
    ) -> Result<(), Refusal> {
        let cosine = grip.normal.dot(guess.normal);
        if cosine >= FOLLOW_COSINE {
            return Ok(());
        }
        let on_face = Guess { point: grip.edge, normal: grip.normal, rise: 0.0, ..*guess };
        let window @ Window { edge, normal, .. } = self.window(&on_face, 2.0 * side, reach);
        let free = grip.edge + normal * guess.standoff + self.up * window.heights[1];
        match self.grip(free, &window, reach) {
            Ok(far) if (far.edge - edge).dot(normal).abs() < self.sized(STRAIGHT) => {
                Err(Refusal::TurnTooSharp {
                    measured: degrees(cosine),
                    allowed: degrees(FOLLOW_COSINE),
                })
            }
            _ => Ok(()),
        }
    }
}
