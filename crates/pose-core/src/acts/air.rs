//! Jumping, falling, sliding, spinning, dashing, gliding and stomping, in which nothing is planted.

use glam::{Quat, Vec3, vec3};

use super::Handover;
use super::room::Room;
use crate::figure::Figure;
use crate::math::{follow, mix, ramp, turned};
use crate::posture::Posture;
use crate::senses::Senses;
use crate::skeleton::{Extremity, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Manner {
    Flight,
    Slide,
    Spin,
    Dash,
    Glide,
    Stomp,
}

/// A pose in degrees. Each limb is swung forward, spread and bent, and the leading side is first.
#[derive(Clone, Copy, Debug)]
struct Shape {
    /// The turn of the chest toward the leading leg, its lean, and how far the hips are down, in legs.
    trunk: Vec3,
    arms: [Vec3; 2],
    legs: [Vec3; 2],
}

const fn shape(trunk: Vec3, arms: [Vec3; 2], legs: [Vec3; 2]) -> Shape {
    Shape { trunk, arms, legs }
}

#[rustfmt::skip]
mod shapes {
    use super::{Shape, shape, vec3};
    pub(super) const RISING: Shape = shape(vec3(4.0, 2.0, 0.0), [vec3(35.0, 25.0, 70.0), vec3(65.0, 20.0, 60.0)], [vec3(42.0, 4.0, 75.0), vec3(-4.0, 3.0, 16.0)]);
    pub(super) const BOUNDING: Shape = shape(vec3(14.0, 8.0, 0.0), [vec3(-48.0, 20.0, 55.0), vec3(60.0, 12.0, 80.0)], [vec3(78.0, 3.0, 95.0), vec3(-24.0, 3.0, 42.0)]);
    pub(super) const FLOATING: Shape = shape(vec3(4.0, 9.0, 0.0), [vec3(15.0, 48.0, 50.0), vec3(40.0, 42.0, 50.0)], [vec3(62.0, 7.0, 95.0), vec3(24.0, 6.0, 85.0)]);
    pub(super) const FALLING: Shape = shape(vec3(0.0, 5.0, 0.0), [vec3(85.0, 62.0, 40.0), vec3(100.0, 58.0, 40.0)], [vec3(30.0, 6.0, 38.0), vec3(10.0, 6.0, 34.0)]);
    pub(super) const SLIDING: Shape = shape(vec3(-22.0, 8.0, 0.2), [vec3(40.0, 48.0, 35.0), vec3(-25.0, 55.0, 30.0)], [vec3(48.0, 8.0, 45.0), vec3(18.0, 10.0, 70.0)]);
    pub(super) const SPINNING: Shape = shape(vec3(0.0, -3.0, 0.0), [vec3(10.0, 80.0, 15.0), vec3(10.0, 80.0, 15.0)], [vec3(40.0, 8.0, 85.0), vec3(0.0, 0.0, 6.0)]);
    pub(super) const DASHING: Shape = shape(vec3(10.0, 42.0, 0.14), [vec3(-42.0, 20.0, 18.0), vec3(-30.0, 20.0, 25.0)], [vec3(88.0, 3.0, 112.0), vec3(-14.0, 3.0, 28.0)]);
    pub(super) const GLIDING: Shape = shape(vec3(0.0, 44.0, -0.12), [vec3(30.0, 82.0, 10.0), vec3(30.0, 82.0, 10.0)], [vec3(-8.0, 9.0, 40.0), vec3(-16.0, 8.0, 22.0)]);
    pub(super) const TUCKED: Shape = shape(vec3(0.0, 22.0, -0.1), [vec3(40.0, 25.0, 85.0), vec3(40.0, 25.0, 85.0)], [vec3(115.0, 10.0, 130.0), vec3(110.0, 10.0, 130.0)]);
    pub(super) const PLUNGING: Shape = shape(vec3(0.0, 6.0, 0.03), [vec3(150.0, 30.0, 25.0), vec3(150.0, 30.0, 25.0)], [vec3(16.0, 7.0, 26.0), vec3(16.0, 7.0, 26.0)]);
}

impl Shape {
    fn lerp(&self, other: &Self, share: f32) -> Self {
        let both = |a: [Vec3; 2], b: [Vec3; 2]| [0, 1].map(|side| a[side].lerp(b[side], share));
        shape(
            self.trunk.lerp(other.trunk, share),
            both(self.arms, other.arms),
            both(self.legs, other.legs),
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Air {
    manner: Manner,
    lead: Side,
    /// Smoothed, once it is known.
    velocity: Option<Vec3>,
    /// How much the arms are raised to a wall ahead, whose lip they may catch.
    reach: f32,
    seconds: f32,
}

impl Air {
    pub(super) fn begin(manner: Manner, from: &Handover) -> Self {
        // The foot that is off the ground, or else ahead, goes on to lead.
        let [left, right] = from.posture.feet.map(|foot| 0.2 * foot.place.z + foot.place.y);
        Self {
            manner,
            lead: Side::BOTH[usize::from(right > left)],
            velocity: None,
            reach: 0.0,
            seconds: 0.0,
        }
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses, room: &Room) -> Posture {
        let (build, dt) = (&figure.build, senses.dt);
        let velocity = self.velocity.get_or_insert(senses.velocity);
        follow(velocity, senses.velocity, 14.0, dt);
        let velocity = *velocity;
        self.seconds = (self.seconds + dt) % 1000.0;
        let is_reaching = self.manner == Manner::Flight && room.ahead() < senses.radius() + 0.3;
        follow(&mut self.reach, f32::from(is_reaching), if is_reaching { 12.0 } else { 5.0 }, dt);
        let shape = match self.manner {
            Manner::Flight => self.flight(figure, velocity),
            Manner::Slide => shapes::SLIDING,
            Manner::Spin => shapes::SPINNING,
            Manner::Dash => shapes::DASHING,
            Manner::Glide => {
                shapes::SPINNING.lerp(&shapes::GLIDING, 0.4 + 0.6 * ramp(0.0, 5.0, velocity.z))
            }
            Manner::Stomp => shapes::TUCKED.lerp(&shapes::PLUNGING, ramp(-3.0, -12.0, velocity.y)),
        };

        let ([turn, lean, drop], sign) = (shape.trunk.to_array(), self.lead.sign());
        let look = mix((-2.0 * velocity.y).clamp(-8.0, 18.0), -22.0, self.reach);
        // A glider banks into its turns, and rocks a little on the air.
        let bank = (6.0 * velocity.x).clamp(-25.0, 25.0) + 3.0 * (self.seconds * 2.6).sin();
        let bank =
            if self.manner == Manner::Glide { turned(0.0, 0.0, bank) } else { Quat::IDENTITY };
        let mut posture = Posture {
            hips: Vec3::Y * (build.hips_height - drop * build.leg),
            pelvis: bank * turned(-0.5 * turn * sign, 0.7 * lean, 0.0),
            chest: bank * turned(turn * sign, 1.1 * lean, 0.0),
            head: turned(0.0, look, 0.0),
            ..Posture::default()
        };
        let torso = figure.torso(&posture);
        for ((kind, side), end) in Posture::LIMBS.into_iter().zip(posture.ends_mut()) {
            let limbs = if kind == Extremity::Hand { shape.arms } else { shape.legs };
            *end = figure.swung(&torso, kind, side, limbs[usize::from(side != self.lead)]);
        }
        for foot in &mut posture.feet {
            let slope = (self.manner == Manner::Slide).then(|| {
                senses.ray(
                    foot.place.with_y(build.hips_height),
                    Vec3::NEG_Y,
                    1.4 * build.hips_height,
                )
            });
            let floor = slope.flatten().map_or(0.0, |slope| slope.point.y.min(0.5 * build.leg));
            foot.place.y = foot.place.y.max(floor + build.ankle_height);
            // The toes point down a little.
            (foot.turn, foot.aim) = (turned(0.0, 50.0, 0.0), 0.4);
        }
        posture
    }

    fn flight(&self, figure: &Figure, velocity: Vec3) -> Shape {
        let running = ramp(1.0, 5.0, velocity.z);
        let rising = shapes::RISING.lerp(&shapes::BOUNDING, running);
        let floating = shapes::FLOATING.lerp(&shapes::BOUNDING, 0.45 * running);
        let mut shape = rising.lerp(&floating, ramp(4.5, 0.0, velocity.y));
        shape = shape.lerp(&shapes::FALLING, ramp(-0.5, -6.0, velocity.y));
        // In a long fall the limbs paddle.
        let (sin, cos) = (self.seconds * 8.0).sin_cos();
        let paddle = ramp(-6.0, -14.0, velocity.y);
        let raised = 85.0 + 0.8 * figure.build.hang.to_angle().to_degrees();
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            shape.arms[side] += vec3(25.0 * sin, 10.0 * cos, 0.0) * sign * paddle;
            shape.legs[side] += vec3(-16.0 * sin, 0.0, -14.0 * cos) * sign * paddle;
            shape.arms[side] = shape.arms[side].lerp(vec3(raised, 20.0, 35.0), self.reach);
            shape.legs[side] =
                shape.legs[side].lerp(vec3(14.0 + 10.0 * sign, 7.0, 45.0), 0.7 * self.reach);
        }
        shape
    }
}
