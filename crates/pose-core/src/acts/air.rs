//! Jumping, falling, sliding, spinning, dashing, gliding and stomping, in which nothing is planted.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::Handover;
use super::room::Room;
use crate::figure::Figure;
use crate::math::{Eased, follow, linear, mix, ramp, turned};
use crate::posture::Posture;
use crate::senses::Senses;
use crate::skeleton::{Extremity, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flight {
    Free,
    Slide,
    Spin,
    Dash,
    Glide,
    Stomp,
}

linear! {
    /// A pose in degrees. Each limb is swung forward, spread and bent.
    struct Shape {
        /// The turn of the chest toward the leading leg, the lean of the whole body, and how much further the back is curled.
        twist: f32,
        lean: f32,
        curl: f32,
        /// How far the head looks down, and the hips are down, in legs.
        nod: f32,
        drop: f32,
        /// On the side of the leading leg, and on the other.
        near_arm: Vec3,
        far_arm: Vec3,
        lead_leg: Vec3,
        rear_leg: Vec3,
        /// How far the toes point.
        point: f32,
    }
}

#[rustfmt::skip]
mod shapes {
    use super::{Shape, vec3};

    // A jump from a stand stretches out, gathers at its top and then reaches for the ground.
    pub(super) const SPRINGING: Shape = Shape {
        twist: 5.0, lean: 0.0, curl: -7.0, nod: -10.0, drop: 0.0, point: 42.0,
        near_arm: vec3(62.0, 22.0, 62.0), far_arm: vec3(92.0, 18.0, 52.0), lead_leg: vec3(24.0, 3.0, 36.0), rear_leg: vec3(-4.0, 3.0, 8.0),
    };
    pub(super) const GATHERED: Shape = Shape {
        twist: 6.0, lean: 6.0, curl: 17.0, nod: 14.0, drop: 0.02, point: 24.0,
        near_arm: vec3(-22.0, 44.0, 66.0), far_arm: vec3(12.0, 42.0, 64.0), lead_leg: vec3(82.0, 7.0, 112.0), rear_leg: vec3(52.0, 6.0, 106.0),
    };
    pub(super) const DROPPING: Shape = Shape {
        twist: 3.0, lean: 2.0, curl: 8.0, nod: 20.0, drop: 0.0, point: 22.0,
        near_arm: vec3(-6.0, 42.0, 42.0), far_arm: vec3(14.0, 38.0, 44.0), lead_leg: vec3(27.0, 6.0, 34.0), rear_leg: vec3(14.0, 6.0, 36.0),
    };
    // One from a run drives a knee forward, folds the other leg up behind, and lands on the first.
    pub(super) const BOUNDING: Shape = Shape {
        twist: 16.0, lean: 8.0, curl: -5.0, nod: -4.0, drop: 0.0, point: 34.0,
        near_arm: vec3(-52.0, 18.0, 72.0), far_arm: vec3(66.0, 12.0, 88.0), lead_leg: vec3(86.0, 3.0, 108.0), rear_leg: vec3(-20.0, 3.0, 16.0),
    };
    pub(super) const SOARING: Shape = Shape {
        twist: 12.0, lean: 11.0, curl: 13.0, nod: 10.0, drop: 0.02, point: 24.0,
        near_arm: vec3(-34.0, 36.0, 58.0), far_arm: vec3(46.0, 26.0, 70.0), lead_leg: vec3(88.0, 4.0, 92.0), rear_leg: vec3(6.0, 4.0, 116.0),
    };
    pub(super) const ALIGHTING: Shape = Shape {
        twist: 6.0, lean: 3.0, curl: 6.0, nod: 16.0, drop: 0.03, point: 4.0,
        near_arm: vec3(-26.0, 30.0, 62.0), far_arm: vec3(18.0, 26.0, 66.0), lead_leg: vec3(38.0, 3.0, 30.0), rear_leg: vec3(4.0, 3.0, 84.0),
    };
    /// A long fall takes the arms up. The limbs paddle round this.
    pub(super) const PLUMMETING: Shape = Shape {
        twist: 0.0, lean: 12.0, curl: 6.0, nod: 30.0, drop: 0.0, point: 25.0,
        near_arm: vec3(128.0, 32.0, 52.0), far_arm: vec3(128.0, 32.0, 52.0), lead_leg: vec3(36.0, 8.0, 62.0), rear_leg: vec3(36.0, 8.0, 62.0),
    };
    pub(super) const PADDLE: [Shape; 2] = [
        Shape { twist: 7.0, near_arm: vec3(-30.0, 0.0, 0.0), far_arm: vec3(30.0, 0.0, 0.0), lead_leg: vec3(24.0, 0.0, 0.0), rear_leg: vec3(-24.0, 0.0, 0.0), ..NONE },
        Shape { near_arm: vec3(0.0, -13.0, 16.0), far_arm: vec3(0.0, 13.0, -16.0), lead_leg: vec3(0.0, 0.0, 26.0), rear_leg: vec3(0.0, 0.0, -26.0), ..NONE },
    ];
    /// Ready to catch the lip of a wall. How high the arms go depends on the figure.
    pub(super) const GRASPING: Shape = Shape {
        twist: 0.0, lean: 0.0, curl: -2.0, nod: -22.0, drop: 0.0, point: 15.0,
        near_arm: vec3(85.0, 18.0, 35.0), far_arm: vec3(85.0, 18.0, 35.0), lead_leg: vec3(42.0, 9.0, 74.0), rear_leg: vec3(10.0, 6.0, 40.0),
    };
    pub(super) const SLIDING: Shape = Shape {
        twist: -22.0, lean: 2.0, curl: 10.0, nod: 12.0, drop: 0.2, point: 5.0,
        near_arm: vec3(36.0, 40.0, 45.0), far_arm: vec3(-30.0, 44.0, 34.0), lead_leg: vec3(48.0, 8.0, 45.0), rear_leg: vec3(18.0, 10.0, 70.0),
    };
    pub(super) const SPINNING: Shape = Shape {
        twist: -14.0, lean: 0.0, curl: -4.0, nod: -8.0, drop: 0.0, point: 45.0,
        near_arm: vec3(-24.0, 58.0, 26.0), far_arm: vec3(62.0, 34.0, 84.0), lead_leg: vec3(30.0, 6.0, 88.0), rear_leg: vec3(0.0, 0.0, 8.0),
    };
    pub(super) const DASHING: Shape = Shape {
        twist: 10.0, lean: 32.0, curl: 14.0, nod: 6.0, drop: 0.14, point: 30.0,
        near_arm: vec3(-42.0, 20.0, 18.0), far_arm: vec3(-30.0, 20.0, 25.0), lead_leg: vec3(88.0, 3.0, 112.0), rear_leg: vec3(-14.0, 3.0, 28.0),
    };
    // A glider sinks as a skydiver does, and sweeps its arms back as it gathers speed.
    pub(super) const HOVERING: Shape = Shape {
        twist: 0.0, lean: 48.0, curl: -12.0, nod: 16.0, drop: -0.08, point: 35.0,
        near_arm: vec3(36.0, 56.0, 78.0), far_arm: vec3(36.0, 56.0, 78.0), lead_leg: vec3(14.0, 15.0, 66.0), rear_leg: vec3(6.0, 14.0, 52.0),
    };
    pub(super) const GLIDING: Shape = Shape {
        twist: 0.0, lean: 74.0, curl: -14.0, nod: 12.0, drop: -0.14, point: 55.0,
        near_arm: vec3(-22.0, 46.0, 20.0), far_arm: vec3(-22.0, 46.0, 20.0), lead_leg: vec3(4.0, 8.0, 34.0), rear_leg: vec3(-4.0, 7.0, 16.0),
    };
    pub(super) const TUCKED: Shape = Shape {
        twist: 0.0, lean: 12.0, curl: 18.0, nod: 24.0, drop: -0.1, point: 25.0,
        near_arm: vec3(40.0, 25.0, 85.0), far_arm: vec3(40.0, 25.0, 85.0), lead_leg: vec3(115.0, 10.0, 130.0), rear_leg: vec3(110.0, 10.0, 130.0),
    };
    pub(super) const PLUNGING: Shape = Shape {
        twist: 0.0, lean: 3.0, curl: 5.0, nod: 26.0, drop: 0.03, point: 0.0,
        near_arm: vec3(150.0, 30.0, 25.0), far_arm: vec3(150.0, 30.0, 25.0), lead_leg: vec3(16.0, 7.0, 26.0), rear_leg: vec3(16.0, 7.0, 26.0),
    };
    const NONE: Shape = Shape {
        twist: 0.0, lean: 0.0, curl: 0.0, nod: 0.0, drop: 0.0, point: 0.0,
        near_arm: vec3(0.0, 0.0, 0.0), far_arm: vec3(0.0, 0.0, 0.0), lead_leg: vec3(0.0, 0.0, 0.0), rear_leg: vec3(0.0, 0.0, 0.0),
    };
}

/// The speeds ahead between which a jump becomes a leap, and a glide gets under way.
const LEAPING: [f32; 2] = [1.0, 4.0];
const GLIDING: [f32; 2] = [0.5, 5.0];
/// The shares of its take-off speed between which a jumper gathers, and then reaches down.
const GATHERING: [f32; 2] = [0.85, 0.3];
const REACHING: [f32; 2] = [0.05, -0.6];
/// A body that only dropped off an edge is taken to have left at this speed.
const LEAST_TAKE_OFF: f32 = 4.0;
/// The speeds upward between which a fall becomes a long one, and a stomp a plunge.
const LONG_FALL: [f32; 2] = [-8.0, -15.0];
const PLUNGING: [f32; 2] = [-3.0, -12.0];
/// A long fall makes ready for ground that is this many seconds away.
const BRACING_SECONDS: f32 = 0.3;
const PADDLE_HERTZ: f32 = 1.5;
/// The arms go up to a wall that is this near to the capsule or will be in this many seconds, and come down again, at these rates.
const GRASP_RANGE: f32 = 0.3;
const GRASP_SECONDS: f32 = 0.055;
const GRASP_RATES: [f32; 2] = [5.0, 24.0];
/// How fast, per second, the body takes up a new shape.
const SHAPE_RATE: f32 = 34.0;
/// A glider banks by these degrees for each radian that it turns in a second, up to a limit, and rocks on the air.
const GLIDE_BANK: (f32, f32) = (14.0, 30.0);
const ROCKING: (f32, f32) = (3.0, 0.4);

#[derive(Clone, Debug)]
pub(crate) struct Air {
    flight: Flight,
    lead: Side,
    /// Once it has had one.
    shape: Option<Eased<Shape>>,
    /// The fastest that it has risen.
    take_off: f32,
    /// How much the arms are raised to a wall ahead, whose lip they may catch.
    grasp: f32,
    bank: Eased<f32>,
}

impl Air {
    pub(super) fn begin(flight: Flight, from: &Handover) -> Self {
        // The foot that is off the ground, or else ahead, goes on to lead.
        let [left, right] = from.posture.feet.map(|foot| 0.2 * foot.place.z + foot.place.y);
        Self {
            flight,
            lead: Side::BOTH[usize::from(right > left)],
            shape: None,
            take_off: LEAST_TAKE_OFF,
            grasp: 0.0,
            bank: Eased::default(),
        }
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses, room: &Room) -> Posture {
        let (build, dt, wanted) = (&figure.build, senses.dt, self.wanted(figure, senses, room));
        let shape = self.shape.get_or_insert(Eased::at(wanted)).follow(wanted, SHAPE_RATE, dt);
        let bank = (-GLIDE_BANK.0 * senses.turning()).clamp(-GLIDE_BANK.1, GLIDE_BANK.1)
            + ROCKING.0 * (TAU * ROCKING.1 * senses.clock).sin();
        let bank =
            self.bank.follow(bank * f32::from(self.flight == Flight::Glide), SHAPE_RATE / 4.0, dt);
        let (bank, twist) = (turned(0.0, 0.0, bank), shape.twist * self.lead.sign());
        let mut posture = Posture {
            hips: Vec3::Y * (build.hips_height - shape.drop * build.leg),
            pelvis: bank * turned(-0.5 * twist, shape.lean, 0.0),
            chest: bank * turned(twist, shape.lean + shape.curl, 0.0),
            head: turned(0.0, shape.nod, 0.0),
            ..Posture::default()
        };
        let torso = figure.torso(&posture);
        for side in Side::BOTH {
            let (arm, leg) = match side == self.lead {
                true => (shape.near_arm, shape.lead_leg),
                false => (shape.far_arm, shape.rear_leg),
            };
            posture.hands[side as usize] = figure.swung(&torso, Extremity::Hand, side, arm);
            let foot = &mut posture.feet[side as usize];
            *foot = figure.swung(&torso, Extremity::Foot, side, leg);
            let slope = (self.flight == Flight::Slide).then(|| {
                senses.ray(
                    foot.place.with_y(build.hips_height),
                    Vec3::NEG_Y,
                    1.4 * build.hips_height,
                )
            });
            let floor = slope.flatten().map_or(0.0, |slope| slope.point.y.min(build.leg / 2.0));
            foot.place.y = foot.place.y.max(floor + build.ankle_height);
            (foot.turn, foot.aim) =
                (turned(0.0, shape.lean + leg.z - leg.x + shape.point, 0.0), 1.0);
        }
        posture
    }

    fn wanted(&mut self, figure: &Figure, senses: &Senses, room: &Room) -> Shape {
        match self.flight {
            Flight::Free => {
                let is_near = room.ahead()
                    < senses.radius() + GRASP_RANGE + GRASP_SECONDS * senses.velocity.z.max(0.0);
                follow(
                    &mut self.grasp,
                    f32::from(is_near),
                    GRASP_RATES[usize::from(is_near)],
                    senses.dt,
                );
                let (mut grasping, raised) =
                    (shapes::GRASPING, 0.8 * figure.build.hang.to_angle().to_degrees());
                (grasping.near_arm.x, grasping.far_arm.x) =
                    (grasping.near_arm.x + raised, grasping.far_arm.x + raised);
                mix(self.free(senses), grasping, self.grasp)
            }
            Flight::Slide => shapes::SLIDING,
            Flight::Spin => shapes::SPINNING,
            Flight::Dash => shapes::DASHING,
            Flight::Glide => {
                mix(shapes::HOVERING, shapes::GLIDING, between(GLIDING, senses.velocity.z))
            }
            Flight::Stomp => {
                mix(shapes::TUCKED, shapes::PLUNGING, between(PLUNGING, senses.velocity.y))
            }
        }
    }

    fn free(&mut self, senses: &Senses) -> Shape {
        use shapes::*;
        let velocity = senses.velocity;
        self.take_off = self.take_off.max(velocity.y);
        let (leaping, rising) = (between(LEAPING, velocity.z), velocity.y / self.take_off);
        let [first, top, last] =
            [(SPRINGING, BOUNDING), (GATHERED, SOARING), (DROPPING, ALIGHTING)]
                .map(|(standing, running)| mix(standing, running, leaping));
        let shape =
            mix(mix(first, top, between(GATHERING, rising)), last, between(REACHING, rising));
        let plummeting = between(LONG_FALL, velocity.y);
        if plummeting == 0.0
            || senses.ray(Vec3::Y, Vec3::NEG_Y, 1.0 - velocity.y * BRACING_SECONDS).is_some()
        {
            return shape;
        }
        let (sin, cos) = (TAU * PADDLE_HERTZ * senses.clock).sin_cos();
        mix(shape, PLUMMETING + PADDLE[0] * sin + PADDLE[1] * cos, plummeting)
    }
}

fn between([from, to]: [f32; 2], value: f32) -> f32 {
    ramp(from, to, value)
}
