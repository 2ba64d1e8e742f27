//! Standing, walking, running and crouching, in any direction.

mod foothold;
mod form;
mod leg;
mod trunk;

use std::f32::consts::PI;

use foothold::{Ground, Step};
use form::Form;
use glam::{Quat, Vec2, Vec3, vec3};
use ledge_core::Pose;
use leg::Leg;
use player_fsm::State;
use trunk::{HIPS_BANK, Idle};

use super::Handover;
use super::stepping::{Pair, Rhythm};
use crate::figure::{Build, Figure, HEIGHT};
use crate::math::{Eased, Spring, aimed, follow, mix, ramp, soft_positive, turned, wrapped};
use crate::posture::{End, Posture, Spot};
use crate::senses::Senses;
use crate::skeleton::{Extremity, Side};

/// A planted foot that is this far from its place, in legs or in radians, takes a step.
const ASTRAY: f32 = 0.1;
const TWISTED: f32 = 0.6;
/// One that is further than this is dragged.
const DRAGGED: (f32, f32) = (0.85, 1.1);
/// The furthest from its place, in legs, that a foot is taken to have landed.
const FURTHEST_LANDING: f32 = 0.35;
/// How far the toes turn out, in degrees, at rest and at a walk.
const TOE_OUT: [f32; 2] = [9.0, 4.0];
/// How far the left foot is ahead in a squat, in legs.
const SQUAT_STAGGER: f32 = 0.14;
/// How far the knees turn out, in radians.
const KNEE_OUT: f32 = 0.06;
/// The speed of a full effort, at which no trace of standing is left.
const WALKING_SPEED: f32 = 1.0;

/// How fast, per second, each of these follows its goal.
const VELOCITY_RATE: f32 = 40.0;
const MOMENTUM_RATE: f32 = 9.0;
const TURNING_RATE: f32 = 8.0;
const CROUCH_RATE: f32 = 20.0;
const TILT_RATE: f32 = 14.0;
const YAW_RATE: f32 = 14.0;
const SLOPE_RATE: f32 = 10.0;
const LEVEL_RATE: f32 = 16.0;
const SINK_RATE: f32 = 30.0;

/// A body tilts as far as would balance its acceleration on Earth, but by no more than these tangents, sideways and forward.
const GRAVITY: f32 = 9.81;
const STEEPEST_TILT: Vec3 = vec3(0.42, 0.0, 0.3);
/// It tilts backward by only this share of that.
const BACKWARD_TILT: f32 = 0.15;
/// The legs turn by this share toward the way that they go. Past the first of these angles they go backward, until the second.
const STRAFE_SHARE: f32 = 0.8;
const BACKING: [f32; 2] = [1.95, 1.7];
/// For each radian that they turn, the feet go this many widths of the hips further apart, so that the knees pass.
const STRAFE_TRACK: f32 = 0.75;
/// The spring of a landing: its hertz and its damping, the share of the fall's speed that it takes, and the most that counts.
const GIVE_SPRING: [f32; 2] = [1.75, 0.8];
const GIVE_SHARE: f32 = 0.95;
const HARDEST_LANDING: f32 = 12.0;
/// Of the difference in the feet's heights, the hips are this share below their mean, at rest and on the move.
const LOW_FOOT_SHARE: [f32; 2] = [0.5, 0.36];
/// The most that they are lowered further for a foot to reach the ground, in legs.
const DEEPEST_SINK: f32 = 0.4;
/// They stay this many legs above the capsule's soles.
const LOWEST_HIPS: f32 = 0.5;
/// A step to a chosen foothold takes between these multiples of an even one's time.
const HASTE: [f32; 2] = [0.6, 1.6];
/// The share by which the body's velocity changes before a foothold is chosen again.
const CHANGE_OF_PLAN: f32 = 0.15;

/// What a clip that is played over the gait asks of it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Guide {
    /// The distance of two steps, and how much it counts.
    pub stride: (f32, f32),
    /// Where the feet stand when still.
    pub stance: Option<[Vec3; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Gait {
    feet: Pair,
    legs: [Leg; 2],
    /// Level, and smoothed.
    velocity: Vec3,
    /// More smoothed, so that it lags in a start, a stop or a turn.
    momentum: Vec3,
    /// How far the body leans into its acceleration, as tangents.
    tilt: Eased<Vec3>,
    /// How far the legs are turned to the left, toward a way that the body does not face.
    yaw: Eased<f32>,
    is_backing: bool,
    /// How much it is crouched, and how far that lowers the crown.
    crouch: Eased<Vec2>,
    /// How steeply its way rises.
    slope: Eased<f32>,
    /// The knees giving in a landing.
    give: Spring,
    /// The height of the ground that the hips go by.
    level: Option<Eased<f32>>,
    /// How far the hips are lowered for a foot to reach the ground.
    sink: Eased<f32>,
    /// How fast it turns to the left.
    turning: f32,
}

/// The measures of a gait at one moment.
struct Pace {
    velocity: Vec3,
    form: Form,
    /// From 0 for a stand to 1 for a walk.
    effort: f32,
    rhythm: Rhythm,
    /// How far ahead of its place a foot lands, and how far behind that it leaves.
    reach: [f32; 2],
}

/// Whether it is crouched, and how far that lowers the crown.
fn crouching(senses: &Senses) -> Vec2 {
    let duck = (HEIGHT - senses.crown()).clamp(0.25 * HEIGHT, 0.6 * HEIGHT);
    Vec2::new(1.0, duck) * f32::from(senses.state == State::Crouch)
}

impl Gait {
    pub(super) fn begin(figure: &Figure, senses: &Senses, from: &Handover) -> Self {
        let build = &figure.build;
        let place = |side: Side| {
            let home =
                Vec3::X * side.sign() * build.hip_width * Form::at(0.0, 0.0, &senses.manner).track;
            let last = from.act.map_or(home, |_| from.posture.feet[side as usize].place);
            let place = home.move_towards(last.with_y(0.0), FURTHEST_LANDING * build.leg);
            senses.top_near(place, senses.step_height()).map_or(place, |ground| ground.point)
        };
        let velocity = senses.velocity.with_y(0.0);
        // A runner takes a landing in its stride.
        let softness = (1.0 + 0.25 * senses.manner.weight) / (1.0 + 0.1 * velocity.length());
        let blow = senses.landing().map_or(0.0, |speed| speed.min(HARDEST_LANDING));
        Self {
            feet: Pair::planted(Side::BOTH.map(place)),
            legs: Side::BOTH.map(|side| Leg::new(turned(TOE_OUT[0] * side.sign(), 0.0, 0.0))),
            velocity,
            momentum: velocity,
            tilt: Eased::default(),
            yaw: Eased::default(),
            is_backing: false,
            crouch: Eased::at(crouching(senses)),
            slope: Eased::default(),
            give: Spring::kicked(GIVE_SHARE * softness * blow),
            level: None,
            sink: Eased::default(),
            turning: 0.0,
        }
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        self.feet.carry(drift);
        if let Some(level) = &mut self.level {
            level.value += drift.position.y;
        }
        for leg in &mut self.legs {
            leg.carry(drift);
        }
        (self.velocity, self.momentum) =
            (drift.rotation * self.velocity, drift.rotation * self.momentum);
    }

    /// Takes the `feet` of a clip for its own, so that it steps from there once the clip has gone.
    pub(crate) fn adopt(&mut self, feet: &[End; 2]) {
        for ((foot, own), leg) in feet.iter().zip(&mut self.feet.limbs).zip(&mut self.legs) {
            (own.place, own.swing) = (foot.place.with_y(own.place.y), None);
            leg.heading = aimed((foot.turn * Vec3::Z).with_y(0.0), Vec3::Y);
        }
        self.feet.is_resting = true;
    }

    /// The left foot lands at 0, and the right at a half.
    pub(crate) fn phase(&self) -> f32 {
        self.feet.phase
    }

    pub(crate) fn velocity(&self) -> Vec3 {
        self.velocity
    }

    pub(crate) fn is_resting(&self) -> bool {
        self.feet.is_resting
    }

    /// How far a landing has brought the hips down, in legs.
    pub(crate) fn give(&self) -> f32 {
        self.give.value
    }

    /// How far the body leans into its acceleration, as tangents.
    pub(crate) fn tilt(&self) -> Vec3 {
        let tilt = self.tilt.value;
        tilt.with_z(tilt.z.max(BACKWARD_TILT * tilt.z))
    }

    fn legs_turn(&self) -> Quat {
        Quat::from_rotation_y(self.yaw.value)
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses, guide: &Guide) -> Posture {
        let build = &figure.build;
        self.follow_motion(senses);
        let pace = self.pace(build, senses, guide);
        let homes = self.homes(build, &pace, guide);
        let ground = Ground {
            build,
            senses,
            gradient: self.velocity.normalize_or_zero() * self.slope.value,
        };
        self.step(ground, &pace, homes);

        let idle = Idle::at(senses.clock, 1.0 - pace.effort);
        let mut posture = self.trunk(build, &pace, idle);
        self.put_feet_down(figure, &ground, &pace, homes, &mut posture);
        let shoulders = figure.rough_shoulders(&posture);
        posture.hands = Side::BOTH.map(|side| {
            figure.swung_from(
                (shoulders[side as usize], posture.chest),
                Extremity::Hand,
                side,
                self.arm(&pace, idle, side),
            )
        });
        posture
    }

    fn follow_motion(&mut self, senses: &Senses) {
        let dt = senses.dt;
        follow(&mut self.velocity, senses.velocity.with_y(0.0), VELOCITY_RATE, dt);
        follow(&mut self.momentum, self.velocity, MOMENTUM_RATE, dt);
        follow(&mut self.turning, senses.turning(), TURNING_RATE, dt);
        self.crouch.follow(crouching(senses), CROUCH_RATE, dt);
        self.give.advance(GIVE_SPRING[0], GIVE_SPRING[1], dt);

        // What lags at a known rate tells the acceleration, with none of a difference's noise.
        let acceleration = (self.velocity - self.momentum) * (MOMENTUM_RATE * dt).exp_m1() / dt;
        let upright = 1.0 - self.crouch.value.x / 2.0;
        let tilt = (acceleration / GRAVITY).clamp(-STEEPEST_TILT, STEEPEST_TILT) * upright;
        self.tilt.follow(tilt, TILT_RATE, dt);

        let (speed, bearing) = (self.velocity.length(), self.velocity.x.atan2(self.velocity.z));
        let going = ramp(0.1, 0.6, speed);
        if going > 0.0 {
            self.is_backing = bearing.abs() > BACKING[usize::from(self.is_backing)];
        }
        let bearing = if self.is_backing { wrapped(bearing + PI) } else { bearing };
        self.yaw.follow(STRAFE_SHARE * bearing.clamp(-PI / 2.0, PI / 2.0) * going, YAW_RATE, dt);
        let rise = senses.velocity.y / speed.max(WALKING_SPEED / 2.0);
        self.slope.follow(
            rise.clamp(-1.0, 1.0) * going,
            SLOPE_RATE / (1.0 + 1.0 / speed.max(0.1)),
            dt,
        );
    }

    fn pace(&self, build: &Build, senses: &Senses, guide: &Guide) -> Pace {
        let (speed, settled, crouch) =
            (self.velocity.length(), self.momentum.length(), self.crouch.value.x);
        // The steps must keep up with the body at once, while their look can follow.
        let timing = Form::at(speed, crouch, &senses.manner);
        let hurry = self.slope.value.abs() * ramp(WALKING_SPEED, 3.0 * WALKING_SPEED, speed);
        let rhythm = timing.rhythm(build, speed, hurry, guide.stride);
        let form = Form::at(settled, crouch, &senses.manner);
        // A heel that rises lets a foot go further back than it lands ahead.
        let lead = mix(0.48, form.lead, leg::roll(build));
        let lead = if self.is_backing { 0.9 - lead } else { lead };
        let usual = form.rhythm(build, settled, hurry, guide.stride);
        let travel = (settled * usual.duty * usual.seconds).max(0.5 * build.leg);
        Pace {
            velocity: self.velocity,
            form: Form { lead, ..form },
            effort: ramp(0.0, WALKING_SPEED, settled),
            rhythm,
            reach: [form.lead * travel, (1.0 - form.lead) * travel],
        }
    }

    /// Where each foot is as the body passes over it, or stands.
    fn homes(&self, build: &Build, pace: &Pace, guide: &Guide) -> [Vec3; 2] {
        let outward =
            Vec3::NEG_X * self.tilt.value.x * (1.0 - HIPS_BANK) * build.hips_height * pace.effort;
        let stagger =
            SQUAT_STAGGER * build.leg * self.crouch.value.x * f32::from(!pace.rhythm.is_moving);
        let (own, turn) = (
            vec3(
                build.hip_width * (pace.form.track + STRAFE_TRACK * self.yaw.value.abs()),
                0.0,
                stagger,
            ),
            self.legs_turn(),
        );
        let own = [own, -own].map(|home| turn * home + outward);
        guide.stance.filter(|_| !pace.rhythm.is_moving).unwrap_or(own)
    }

    fn step(&mut self, ground: Ground, pace: &Pace, homes: [Vec3; 2]) {
        let Ground { build, senses, .. } = ground;
        let toe_out = mix(TOE_OUT[0], TOE_OUT[1], pace.effort).to_radians();
        let headings =
            Side::BOTH.map(|side| Quat::from_rotation_y(self.yaw.value + toe_out * side.sign()));
        let away = [0, 1].map(|side| (self.feet.limbs[side].place - homes[side]).with_y(0.0));
        let is_astray = [0, 1].map(|side| {
            away[side].length() > ASTRAY * build.leg
                || self.legs[side].heading.dot(headings[side]).abs() < (TWISTED / 2.0).cos()
        });
        let (velocity, way) = (self.velocity, self.velocity.normalize_or_zero());
        let lag = away.map(|away| away.length() - 2.0 * away.dot(way));
        let first = Side::BOTH[usize::from(lag[1] > lag[0])];
        let lead = pace.form.lead * pace.rhythm.duty * pace.rhythm.seconds;
        let rhythm = self.timed_to_foothold(pace, homes, lead);

        let (limbs, legs) = (self.feet.limbs, &mut self.legs);
        self.feet.advance(&rhythm, (first, is_astray), senses.dt, |side, seconds_left| {
            let (own, other) = (side as usize, side.other() as usize);
            let even = homes[own] + velocity * (lead + seconds_left);
            let is_stale = |it: Vec3| it.distance(velocity) > CHANGE_OF_PLAN * it.length();
            if legs[own].planned_for.is_none_or(is_stale) {
                let other = match limbs[other].swing {
                    Some(_) => legs[other]
                        .foothold
                        .or(ground.at(even - velocity * rhythm.seconds / 2.0).map(|it| it.point)),
                    None => Some(limbs[other].place),
                };
                let step = other.map(|other| Step {
                    ground,
                    way,
                    ahead: headings[own] * Vec3::Z,
                    from: limbs[own].place,
                    other,
                });
                legs[own].foothold =
                    step.filter(|_| rhythm.is_moving).and_then(|it| it.foothold(even));
                legs[own].planned_for = Some(velocity);
            }
            let found = || ground.at(even).map_or(even, |it| it.point);
            let goal = legs[own].foothold.unwrap_or_else(found);
            if limbs[own].swing.is_none() {
                legs[own].travel = goal - limbs[own].place;
            }
            goal
        });
        for (side, (foot, leg)) in self.feet.limbs.iter_mut().zip(&mut self.legs).enumerate() {
            if foot.swing.is_none() {
                (leg.foothold, leg.planned_for) = (None, None);
            }
            let held = homes[side].move_towards(foot.place.with_y(0.0), DRAGGED.0 * build.leg);
            foot.place = held.with_y(foot.place.y);
            let heading = leg.heading.lerp(headings[side], foot.share);
            leg.heading = if heading.dot(headings[side]).abs() < (DRAGGED.1 / 2.0).cos() {
                headings[side].rotate_towards(heading, DRAGGED.1)
            } else {
                heading
            };
        }
    }

    /// The rhythm that brings the next foot down on its foothold just as the body is ready for it.
    fn timed_to_foothold(&self, pace: &Pace, homes: [Vec3; 2], lead: f32) -> Rhythm {
        let (next, left) = (usize::from(self.feet.phase < 0.5), 0.5 - self.feet.phase % 0.5);
        let Some(foothold) = self.legs[next].foothold else { return pace.rhythm };
        let seconds = (foothold - homes[next]).dot(self.velocity)
            / self.velocity.length_squared().max(f32::EPSILON)
            - lead;
        // Near the landing the least error would ask for any haste at all.
        let (even, slack) = (pace.rhythm.seconds, 0.05);
        let haste = (seconds / even + slack) / (left + slack);
        Rhythm { seconds: even * haste.clamp(HASTE[0], HASTE[1]), ..pace.rhythm }
    }

    /// Places the feet, and the hips at a height from which those can be reached.
    fn put_feet_down(
        &mut self,
        figure: &Figure,
        ground: &Ground,
        pace: &Pace,
        homes: [Vec3; 2],
        posture: &mut Posture,
    ) {
        let (Ground { build, senses, .. }, mut needed) = (*ground, 0.0f32);
        let spots =
            [0, 1].map(|side| self.legs[side].feel(ground, pace, &mut self.feet.limbs[side]));
        // The hips go by the feet, and not by the capsule, which rises in a jolt at each stair.
        let [left, right] = spots.map(|it| it.0.point.y);
        let rounding = 0.06 * build.leg * pace.effort.sqrt();
        let apart = 2.0 * soft_positive(left - right, rounding) - (left - right) - rounding;
        let low_share = mix(LOW_FOOT_SHARE[0], LOW_FOOT_SHARE[1], ramp(0.0, 0.3, pace.effort));
        let wanted = left.midpoint(right) - low_share * apart;
        // They may lag on the way up, but on the way down the feet could then not be reached.
        let level = self.level.get_or_insert(Eased::at(wanted));
        let is_rising = ramp(0.0, 0.1, self.slope.value);
        level.follow(wanted, LEVEL_RATE * (1.0 + pace.velocity.length_squared()), senses.dt);
        // A foot that has stepped off an edge must not take them into the ground.
        let lowest = -(posture.hips.y - LOWEST_HIPS * build.leg).max(0.0);
        posture.hips.y += (mix(wanted, level.value, is_rising) - self.sink.value).max(lowest);

        for side in Side::BOTH {
            let (index, limb) = (side as usize, figure.limb(Extremity::Foot, side));
            let (leg, (spot, is_planted), swing) =
                (&self.legs[index], spots[index], self.feet.limbs[index].swing);
            let hip = posture.hips + posture.pelvis * Vec3::X * side.sign() * build.hip_width;
            let spot =
                Spot { point: spot.point + swing.map_or(Vec3::ZERO, |it| leg.detour(it)), ..spot };
            let rolled = leg.rolled(build, pace, &spot, spot.point - homes[index], hip);
            let down = hip - rolled.0.place;
            let level = down.with_y(0.0).length().min(0.62 * build.leg);
            let short = down.y + self.sink.value - (build.leg * build.leg - level * level).sqrt();
            needed = needed.max(short * swing.map_or(1.0, |share| ramp(0.85, 1.0, share)));
            let end = swing.map_or(rolled.0, |share| {
                leg.swung(
                    (build, limb),
                    pace,
                    rolled,
                    hip,
                    (share, self.feet.limbs[index].fullness),
                )
            });
            posture.feet[index] =
                End { swivel: KNEE_OUT, on: end.on.filter(|_| is_planted), ..end };
        }
        self.sink.follow(needed.min(DEEPEST_SINK * build.leg), SINK_RATE, senses.dt);
    }
}
