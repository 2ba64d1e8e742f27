//! The shape in which a rope is drawn. It is only for show: a character catches and swings on the straight rope.

use glam::Vec3;
use player_fsm::Command;

const PIECES: usize = 16;
/// In metres.
const LONGEST: f32 = 1000.0;
/// It is stepped by no more than this many seconds, and by no more than so many steps at once.
const LONGEST_STEP: f32 = 1.0 / 60.0;
const MOST_STEPS: f32 = 4.0;
/// How fast, per second, it comes to rest. That is soon, since it can be caught only where it hangs still.
const DAMPING: f32 = 2.2;
const GRAVITY: f32 = 20.0;
/// The share of a pull that goes on up the rope, and the most speed that a point keeps.
const REACTION: f32 = 0.9;
const FASTEST: f32 = 10.0;
/// Slower than this, in metres per second, is at rest.
const STILL_SPEED: f32 = 0.002;

/// A rope that hangs from the origin, and may be held.
#[derive(Clone, Debug, PartialEq)]
pub struct Cord {
    points: [Vec3; PIECES + 1],
    velocities: [Vec3; PIECES + 1],
    /// The last point above the hands, and where those are.
    grip: Option<(usize, Vec3)>,
}

impl Cord {
    /// The red, green and blue of hemp, in sRGB.
    pub const COLOR: [u8; 3] = [176, 138, 84];

    /// The free end of a rope of this `length` at rest.
    pub fn end_of(length: f32) -> Vec3 {
        Vec3::NEG_Y * if length > 0.0 { length.min(LONGEST) } else { 0.0 }
    }

    /// Where the hands of this `command` hold a rope, from the soles.
    pub fn grip_of(command: &Command) -> Option<Vec3> {
        let [left, right] = command.pose?.hands;
        Some(left?.midpoint(right?) - command.feet)
    }
    /// One at rest, whose free end is at `end`.
    pub fn new(end: Vec3) -> Self {
        Self {
            points: std::array::from_fn(|it| end * it as f32 / PIECES as f32),
            velocities: [Vec3::ZERO; PIECES + 1],
            grip: None,
        }
    }

    /// Its points, from the anchor down. One of them is at any grip.
    pub fn points(&self) -> [Vec3; PIECES + 1] {
        let mut points = self.points;
        if let Some((index, grip)) = self.grip {
            points[index] = grip;
        }
        points
    }

    /// Lets it swing for `dt` seconds toward hanging with its `end` there. It is taut down to any `grip`. Returns whether it has moved.
    pub fn advance(&mut self, end: Vec3, grip: Option<Vec3>, dt: f32) -> bool {
        // At rest, each point keeps a speed along the rope, from the weight below it.
        let is_still = self.grip.is_none()
            && self
                .velocities
                .iter()
                .all(|it| it.cross(end.normalize_or_zero()).length() < STILL_SPEED)
            && self.points[PIECES].distance(end) < 10.0 * STILL_SPEED;
        if (is_still && grip.is_none())
            || !(dt > 0.0 && (end + grip.unwrap_or_default()).is_finite())
        {
            return false;
        }
        let steps = (dt / LONGEST_STEP).ceil().min(MOST_STEPS);
        for _ in 0..steps as u8 {
            self.step(end, grip, (dt / steps).min(LONGEST_STEP));
        }
        true
    }

    fn step(&mut self, end: Vec3, grip: Option<Vec3>, dt: f32) {
        let (down, length) = end.normalize_and_length();
        let piece = length / PIECES as f32;
        self.grip = grip.map(|it| (((it.length() / piece) as usize).clamp(1, PIECES), it));
        let (taut, grip) = self.grip.unwrap_or_default();
        let (mut above, mut left) = (grip, piece * (taut + 1) as f32 - grip.length());
        for index in 1..=PIECES {
            let before = self.points[index];
            let free =
                before + (self.velocities[index] * (1.0 - DAMPING * dt) + down * GRAVITY * dt) * dt;
            let point = if index <= taut {
                grip.normalize_or(down) * piece * index as f32
            } else {
                above += (free - above).normalize_or(down) * std::mem::replace(&mut left, piece);
                above
            };
            // What pulls a point back to its length pulls the one above too, or the end would whip.
            self.velocities[index - 1] -=
                (point - free) / dt * REACTION * f32::from(index > taut + 1);
            (self.points[index], self.velocities[index]) =
                (point, ((point - before) / dt).clamp_length_max(FASTEST));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_tail_hangs_while_it_is_climbed() {
        let (end, mut cord) = (Vec3::NEG_Y * 8.0, Cord::new(Vec3::NEG_Y * 8.0));
        for seconds in (0..400u16).map(|it| f32::from(it) / 120.0) {
            let grip = Vec3::new(0.5 * (2.0 * seconds).sin(), 1.8 * seconds - 7.5, 0.0);
            cord.advance(end, Some(grip), 1.0 / 120.0);
            assert!(cord.points().windows(2).all(|it| it[1].y < it[0].y + 0.05), "{cord:?}");
        }
    }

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
        for _ in 0..9 * hz as u32 {
            cord.advance(end, None, hz.recip());
        }
        assert!(!cord.advance(end, None, hz.recip()), "{cord:?}");
    }
}
