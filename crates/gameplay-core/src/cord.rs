//! The shape in which a rope is drawn. It is only for show: a character catches and swings on the straight rope.

use glam::Vec3;

const PIECES: usize = 16;
/// It is stepped by no more than this many seconds, and by no more than so many steps at once.
const LONGEST_STEP: f32 = 1.0 / 60.0;
const MOST_STEPS: f32 = 4.0;
/// How fast, per second, it comes to rest. That is soon, since it can be caught only where it hangs still.
const DAMPING: f32 = 2.2;
const GRAVITY: f32 = 20.0;
/// Slower than this, in metres per second, is at rest.
const STILL_SPEED: f32 = 0.002;

/// A rope that hangs from the origin, and may be held.
#[derive(Clone, Debug, PartialEq)]
pub struct Cord {
    points: [Vec3; PIECES + 1],
    velocities: [Vec3; PIECES + 1],
}

impl Cord {
    /// One at rest, whose free end is at `end`.
    pub fn new(end: Vec3) -> Self {
        Self {
            points: std::array::from_fn(|it| end * it as f32 / PIECES as f32),
            velocities: [Vec3::ZERO; PIECES + 1],
        }
    }

    /// Its points, from the anchor down.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// Lets it swing for `dt` seconds toward hanging with its `end` there. It is taut down to any `grip`. Returns whether it has moved.
    pub fn advance(&mut self, end: Vec3, grip: Option<Vec3>, dt: f32) -> bool {
        let is_still = self.velocities.iter().all(|it| it.length() < STILL_SPEED)
            && self.points[PIECES].distance(end) < 10.0 * STILL_SPEED;
        if (is_still && grip.is_none())
            || !(dt > 0.0 && (end + grip.unwrap_or_default()).is_finite())
        {
            return false;
        }
        let steps = (dt / LONGEST_STEP).ceil().min(MOST_STEPS);
        (0..steps as u8).for_each(|_| self.step(end, grip, (dt / steps).min(LONGEST_STEP)));
        true
    }

    fn step(&mut self, end: Vec3, grip: Option<Vec3>, dt: f32) {
        let (down, length) = end.normalize_and_length();
        let piece = length / PIECES as f32;
        let taut = grip.map_or(0, |it| ((it.length() / piece).round() as usize).clamp(1, PIECES));
        for index in 1..=PIECES {
            let (above, before) = (self.points[index - 1], self.points[index]);
            let free =
                before + (self.velocities[index] * (1.0 - DAMPING * dt) + down * GRAVITY * dt) * dt;
            let point = match grip {
                Some(grip) if index <= taut => grip * index as f32 / taut as f32,
                _ => above + (free - above).normalize_or(down) * piece,
            };
            // What pulls a point back to its length pulls the one above too, or the end would whip.
            self.velocities[index - 1] -= (point - free) / dt * 0.9 * f32::from(index > taut + 1);
            (self.points[index], self.velocities[index]) = (point, (point - before) / dt);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[rstest::rstest]
    fn it_passes_through_the_grip_and_comes_to_rest_after(#[values(30.0, 144.0)] hz: f32) {
        let (end, grip) = (Vec3::NEG_Y * 8.0, Vec3::new(3.0, -4.0, 0.0));
        let mut cord = Cord::new(end);
        assert!(!cord.advance(end, None, hz.recip()));
        (0..4 * hz as u32).for_each(|_| _ = cord.advance(end, Some(grip), hz.recip()));
        assert!(cord.points().contains(&grip));
        assert!(cord.points()[PIECES].distance(grip + Vec3::NEG_Y * 3.0) < 0.1, "{cord:?}");
        (0..3 * hz as u32).for_each(|_| _ = cord.advance(end, None, hz.recip()));
        assert!(cord.points()[PIECES].distance(end) < 0.45, "{cord:?}");
    }
}
