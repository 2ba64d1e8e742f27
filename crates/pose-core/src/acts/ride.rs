//! Balancing on a rail, and hanging from a zip line.

use glam::{Vec3, vec3};
use player_fsm::State;

use super::Handover;
use super::contact::{foot_on_ground, hand_round};
use crate::figure::Figure;
use crate::math::{Spring, aimed, follow, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::Senses;
use crate::skeleton::{Extremity, Side};

#[derive(Clone, Debug)]
pub(crate) struct Ride {
    /// The knees or the arms giving, as the line takes the weight.
    give: Spring,
    /// Smoothed: the way of the line, and the speed along it.
    along: Option<Vec3>,
    speed: f32,
    seconds: f32,
}

impl Ride {
    pub(super) fn begin(from: &Handover) -> Self {
        Self {
            give: Spring::kicked(0.3 * from.velocity.y.abs().min(8.0)),
            along: None,
            speed: from.velocity.z,
            seconds: 0.0,
        }
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses, line: &Spot) -> Posture {
        let (along, dt) = (self.along.get_or_insert(line.normal), senses.dt);
        follow(along, line.normal * line.normal.z.signum(), 15.0, dt);
        let along = along.normalize_or(Vec3::Z);
        follow(&mut self.speed, senses.velocity.z, 4.0, dt);
        self.seconds = (self.seconds + dt) % 1000.0;
        self.give.advance(1.8, 0.5, dt);
        // The body is still closing on the line at first, and the limbs wait for it.
        match senses.state {
            State::ZipLine => {
                self.hang(figure, &Spot { point: Vec3::Y * (senses.crown() + 0.2), ..*line }, along)
            }
            _ => self.balance(figure, &Spot { point: Vec3::ZERO, ..*line }, along),
        }
    }

    /// Side on, with the left foot ahead and the arms out.
    fn balance(&self, figure: &Figure, line: &Spot, along: Vec3) -> Posture {
        let (build, wobble) = (&figure.build, (self.seconds * 5.0).sin());
        let drop = build.leg
            * (0.17 + 0.008 * self.speed.clamp(0.0, 12.0) + 0.25 * along.y.abs() + self.give.value)
                .min(0.45);
        let mut posture = Posture {
            hips: vec3(0.06 * build.leg, build.hips_height - drop, 0.0),
            pelvis: turned(-62.0, 14.0, 0.0),
            chest: turned(-42.0, 24.0 + 2.0 * wobble, -6.0),
            head: turned(-5.0, 8.0, 0.0),
            ..Posture::default()
        };
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let spot = Spot {
                point: line.point + along * side.sign() * 0.33 * build.leg,
                normal: aimed(along, Vec3::Y) * Vec3::Y,
                ..*line
            };
            let foot =
                foot_on_ground(build, &spot, turned(-65.0 + 17.0 * side.sign(), 0.0, 0.0), 0.0);
            posture.feet[side as usize] = End { on: None, swivel: 0.2, ..foot };
            let arm = vec3(12.0 + 12.0 * side.sign(), 60.0 + 7.0 * wobble * side.sign(), 28.0);
            posture.hands[side as usize] = figure.swung(&torso, Extremity::Hand, side, arm);
        }
        posture
    }

    /// One hand before the other, with the knees up and the body trailing in the wind.
    fn hang(&self, figure: &Figure, line: &Spot, along: Vec3) -> Posture {
        let (build, sway) = (&figure.build, (self.seconds * 3.0).sin());
        let trail = (1.2 * self.speed).clamp(-10.0, 14.0) + 2.0 * sway - 8.0;
        let mut posture = Posture {
            pelvis: turned(0.0, trail - 8.0, 0.0),
            chest: turned(0.0, trail, 0.0),
            head: turned(0.0, 6.0, 0.0),
            ..Posture::default()
        };
        posture.hands = Side::BOTH.map(|side| {
            let point = line.point + along * 0.06 * side.sign();
            End {
                on: None,
                ..hand_round(
                    build,
                    &Spot { point, normal: Vec3::X * side.sign(), ..*line },
                    Vec3::Y,
                )
            }
        });
        let below = (build.arm.powi(2) - build.shoulder_width.powi(2)).max(0.0).sqrt()
            * (0.96 + self.give.value.min(0.03));
        let wrists = posture.hands[0].place.midpoint(posture.hands[1].place);
        figure.put_shoulders(&mut posture, wrists - vec3(0.0, 0.98, 0.2) * below);
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let foot = &mut posture.feet[side as usize];
            *foot = figure.swung(
                &torso,
                Extremity::Foot,
                side,
                vec3(52.0 + (8.0 + 4.0 * sway) * side.sign(), 5.0, 72.0),
            );
            (foot.turn, foot.aim) = (turned(0.0, 35.0, 0.0), 0.4);
        }
        posture
    }
}
