//! Going from one motion to another with no pop. The old one coasts on at the speed that it had, while the new one fades in over it.

use glam::{Quat, Vec3};
use ledge_core::Pose;

use crate::math::ramp;
use crate::posture::Posture;

/// How fast, per second, the old motion comes to rest.
const COASTING_RATE: f32 = 16.0;
/// The most that it keeps: of the hips' speed, of a hand's or a foot's, and of a turn in radians per second.
const FASTEST: [f32; 3] = [3.5, 5.0, 7.0];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fade {
    posture: Posture,
    /// Those of the hips, the hands and the feet, and the spins of the pelvis, the chest and the head.
    velocities: [Vec3; 5],
    spins: [Vec3; 3],
    seconds: f32,
    /// How long the body and the hands take.
    lengths: [f32; 2],
}

impl Fade {
    /// One from the `last` posture, which came `dt` seconds after the one `before` it.
    pub(crate) fn new([before, last]: [&Posture; 2], dt: f32, lengths: [f32; 2]) -> Self {
        let places = |it: &Posture| {
            [it.hips, it.hands[0].place, it.hands[1].place, it.feet[0].place, it.feet[1].place]
        };
        let turns = |it: &Posture| [it.pelvis, it.chest, it.head];
        let velocity = |part: usize| {
            ((places(last)[part] - places(before)[part]) / dt)
                .clamp_length_max(FASTEST[part.min(1)])
        };
        let spin = |part: usize| {
            let turn = turns(last)[part] * turns(before)[part].conjugate();
            (turn.xyz() * 2.0 * turn.w.signum() / dt).clamp_length_max(FASTEST[2])
        };
        let (velocities, spins) = (std::array::from_fn(velocity), std::array::from_fn(spin));
        Self { posture: *last, velocities, spins, seconds: 0.0, lengths }
    }

    pub(crate) fn carry(&mut self, drift: &Pose) {
        self.posture.carry(drift);
    }

    /// Takes `posture` back toward the old motion, and returns whether any of that is left.
    pub(crate) fn apply(&mut self, posture: &mut Posture, dt: f32) -> bool {
        let left = |seconds: f32| (-COASTING_RATE * seconds).exp() / COASTING_RATE;
        let (old, step) = (&mut self.posture, left(self.seconds) - left(self.seconds + dt));
        self.seconds += dt;
        old.hips += self.velocities[0] * step;
        for (end, velocity) in old.ends_mut().zip(&self.velocities[1..]) {
            end.place += velocity * step;
        }
        for (turn, spin) in
            [&mut old.pelvis, &mut old.chest, &mut old.head].into_iter().zip(self.spins)
        {
            *turn = Quat::from_scaled_axis(spin * step) * *turn;
        }
        let [body, hands] = self.lengths.map(|length| ramp(0.0, length, self.seconds));
        let hands = [0, 1].map(|side| old.hands[side].lerp(&posture.hands[side], hands));
        *posture = Posture { hands, ..old.lerp(posture, body) };
        self.lengths.iter().any(|&length| self.seconds < length)
    }
}
