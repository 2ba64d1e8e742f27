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

/// The share of a fall's speed that the knees or the arms take, the most that counts, and their hertz and damping.
const GIVE_SHARE: f32 = 0.3;
const HARDEST_FALL: f32 = 8.0;
const GIVE_SPRING: [f32; 2] = [1.8, 0.5];
/// How fast, per second, the way of the line and the speed along it are taken up.
const WAY_RATE: f32 = 15.0;
const SPEED_RATE: f32 = 4.0;

/// On a rail, the legs that the hips are down: at rest, for each unit of speed up to a limit, for the slope, and at most.
const CROUCH: f32 = 0.17;
const SPEED_CROUCH: [f32; 2] = [0.008, 12.0];
const SLOPE_CROUCH: f32 = 0.25;
const DEEPEST_CROUCH: f32 = 0.45;
/// How far they are to the left, and how far each foot is along the rail, in legs.
const HIPS_ASIDE: f32 = 0.06;
const STANCE: f32 = 0.33;
/// How the pelvis, the chest and the head are turned, and how far the feet are turned and splayed, in degrees.
const SIDE_ON: [Vec3; 3] = [vec3(-62.0, 14.0, 0.0), vec3(-42.0, 24.0, -6.0), vec3(-5.0, 8.0, 0.0)];
const FEET_TURN: [f32; 2] = [-65.0, 17.0];
const KNEE_OUT: f32 = 0.2;
/// How far the arms are swung forward, spread and bent, and how much further forward the left one is.
const ARMS: Vec3 = vec3(12.0, 60.0, 28.0);
const LEADING_ARM: f32 = 12.0;
/// The radians of a wobble that pass in a second, and the degrees by which it moves the chest and the arms.
const WOBBLE: [f32; 3] = [5.0, 2.0, 7.0];

/// A zip line is this far over the crown, and each hand is this far along it.
const LINE_HEIGHT: f32 = 0.2;
const GRIP: f32 = 0.06;
/// The degrees by which the body trails for each unit of speed, and the least and the most of that.
const TRAIL: [f32; 3] = [1.2, -10.0, 14.0];
/// The lean of the pelvis and the chest at rest, and that of the head.
const HANGING_LEANS: [f32; 3] = [-16.0, -8.0, 6.0];
/// The arms are at this share of their reach, and give by this much more. They slant this way from the shoulders.
const STRETCH: [f32; 2] = [0.96, 0.03];
const ARM_SLANT: Vec3 = vec3(0.0, 0.98, 0.2);
/// How far the legs are swung forward, spread and bent, how much further the left one is, and how the toes point and how firmly.
const LEGS: Vec3 = vec3(52.0, 5.0, 72.0);
const LEADING_LEG: f32 = 8.0;
const TOES: [f32; 2] = [35.0, 0.4];
/// The radians of a sway that pass in a second, and the degrees by which it moves the body and the legs.
const SWAY: [f32; 3] = [3.0, 2.0, 4.0];

#[derive(Clone, Debug)]
pub(crate) struct Ride {
    /// The knees or the arms giving, as the line takes the weight.
    give: Spring,
    /// Smoothed: the way of the line, and the speed along it.
    along: Option<Vec3>,
    speed: f32,
}

impl Ride {
    pub(super) fn begin(from: &Handover) -> Self {
        Self {
            give: Spring::kicked(GIVE_SHARE * from.velocity.y.abs().min(HARDEST_FALL)),
            along: None,
            speed: from.velocity.z,
        }
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses, line: &Spot) -> Posture {
        let (along, dt) = (self.along.get_or_insert(line.normal), senses.dt);
        follow(along, line.normal * line.normal.z.signum(), WAY_RATE, dt);
        let along = along.normalize_or(Vec3::Z);
        follow(&mut self.speed, senses.velocity.z, SPEED_RATE, dt);

        self.give.advance(GIVE_SPRING[0], GIVE_SPRING[1], dt);
        // The body is still closing on the line at first, and the limbs wait for it.
        match senses.state {
            State::ZipLine => self.hang(
                figure,
                &Spot { point: Vec3::Y * (senses.crown() + LINE_HEIGHT), ..*line },
                along,
                senses.clock,
            ),
            _ => self.balance(figure, &Spot { point: Vec3::ZERO, ..*line }, along, senses.clock),
        }
    }

    /// Side on, with the left foot ahead and the arms out.
    fn balance(&self, figure: &Figure, line: &Spot, along: Vec3, seconds: f32) -> Posture {
        let (build, wobble) = (&figure.build, (seconds * WOBBLE[0]).sin());
        let drop = CROUCH
            + SPEED_CROUCH[0] * self.speed.clamp(0.0, SPEED_CROUCH[1])
            + SLOPE_CROUCH * along.y.abs();
        let drop = (drop + self.give.value).min(DEEPEST_CROUCH);
        let [pelvis, chest, head] =
            [SIDE_ON[0], SIDE_ON[1] + Vec3::Y * WOBBLE[1] * wobble, SIDE_ON[2]]
                .map(|it| turned(it.x, it.y, it.z));
        let hips = vec3(HIPS_ASIDE * build.leg, build.hips_height - drop * build.leg, 0.0);
        let mut posture = Posture { hips, pelvis, chest, head, ..Posture::default() };
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let spot = Spot {
                point: line.point + along * side.sign() * STANCE * build.leg,
                normal: aimed(along, Vec3::Y) * Vec3::Y,
                ..*line
            };
            let foot = foot_on_ground(
                build,
                &spot,
                turned(FEET_TURN[0] + FEET_TURN[1] * side.sign(), 0.0, 0.0),
                0.0,
            );
            posture.feet[side as usize] = End { on: None, swivel: KNEE_OUT, ..foot };
            let arm = ARMS + vec3(LEADING_ARM, WOBBLE[2] * wobble, 0.0) * side.sign();
            posture.hands[side as usize] = figure.swung(&torso, Extremity::Hand, side, arm);
        }
        posture
    }

    /// One hand before the other, with the knees up and the body trailing in the wind.
    fn hang(&self, figure: &Figure, line: &Spot, along: Vec3, seconds: f32) -> Posture {
        let (build, sway) = (&figure.build, (seconds * SWAY[0]).sin());
        let trail = (TRAIL[0] * self.speed).clamp(TRAIL[1], TRAIL[2]) + SWAY[1] * sway;
        let [pelvis, chest, head] =
            [HANGING_LEANS[0] + trail, HANGING_LEANS[1] + trail, HANGING_LEANS[2]]
                .map(|it| turned(0.0, it, 0.0));
        let mut posture = Posture { pelvis, chest, head, ..Posture::default() };
        posture.hands = Side::BOTH.map(|side| {
            let point = line.point + along * GRIP * side.sign();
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
            * (STRETCH[0] + self.give.value.min(STRETCH[1]));
        let wrists = posture.hands[0].place.midpoint(posture.hands[1].place);
        figure.put_shoulders(&mut posture, wrists - ARM_SLANT * below);
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let foot = &mut posture.feet[side as usize];
            *foot = figure.swung(
                &torso,
                Extremity::Foot,
                side,
                LEGS + Vec3::X * (LEADING_LEG + SWAY[2] * sway) * side.sign(),
            );
            (foot.turn, foot.aim) = (turned(0.0, TOES[0], 0.0), TOES[1]);
        }
        posture
    }
}
