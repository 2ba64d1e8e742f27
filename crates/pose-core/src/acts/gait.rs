//! Standing, walking, running and crouching.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};
use ledge_core::Pose;
use player_fsm::State;

use super::Handover;
use super::contact::{foot_on_ground, lifted};
use super::stepping::{Pair, Rhythm};
use crate::figure::{Build, Figure, HEIGHT};
use crate::math::{Spring, curve, follow, mix, ramp, turned};
use crate::posture::{End, Posture, Spot};
use crate::senses::Senses;
use crate::skeleton::{Extremity, Side};

/// The share of a cycle that a foot is planted, by speed.
const DUTY: [(f32, f32); 6] =
    [(0.0, 0.62), (1.5, 0.6), (2.2, 0.52), (3.2, 0.36), (5.0, 0.27), (8.0, 0.225)];
/// The shortest and the longest cycle, in seconds, and that of a step on the spot.
const QUICKEST: f32 = 0.3;
const SLOWEST: f32 = 1.1;
const SETTLING: f32 = 0.6;
/// A body that is slower than this stands still.
const STILL_SPEED: f32 = 0.08;
/// A planted foot that is this far from its place, in legs or in radians, takes a step.
const ASTRAY: f32 = 0.1;
const TWISTED: f32 = 0.6;
/// The fastest that a foot follows the ground up or down, beyond the body's own speed.
const CLIMB_RATE: f32 = 3.0;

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
    headings: [Quat; 2],
    normals: [Vec3; 2],
    /// Level, and smoothed.
    velocity: Vec3,
    /// More smoothed, so that it lags in a start, a stop or a turn.
    momentum: Vec3,
    /// The cosine and the sine of the phase, eased so that the arms never jump with it.
    beat: Vec2,
    crouch: f32,
    /// How far the crouch lowers the crown.
    duck: f32,
    /// The knees giving in a landing.
    give: Spring,
    /// How far the hips are lowered for a foot to reach the ground.
    sink: f32,
    /// How fast it turns to the left.
    turning: f32,
    seconds: f32,
}

/// The measures of a gait at one speed.
struct Pace {
    speed: f32,
    /// From 0 for a stand to 1 for a brisk walk, from a walk to a run, and from a run to a sprint.
    effort: f32,
    run: f32,
    sprint: f32,
    rhythm: Rhythm,
}

impl Pace {
    fn new(build: &Build, velocity: Vec3, momentum: Vec3, crouch: f32, guide: &Guide) -> Self {
        let (speed, settled) = (velocity.length(), momentum.length());
        let run = ramp(2.0, 3.6, settled) * (1.0 - 0.7 * crouch);
        // Short legs take long strides for their size, or they would be a blur.
        let longest = mix(1.12, mix(0.98, 1.06, run), ramp(0.3, 0.7, build.leg));
        let travel = build.leg * (0.35 + 0.45 * speed / (1.2 * build.leg).min(1.0)).min(longest);
        let (stride, weight) = guide.stride;
        let own = (travel / (speed * curve(&DUTY, speed)).max(1e-3)).clamp(QUICKEST, SLOWEST);
        let own = mix(SETTLING, own, ramp(0.0, 0.5, speed));
        let seconds =
            if weight > 0.0 { mix(own, (stride / speed.max(1e-3)).min(4.0), weight) } else { own };
        let duty = curve(&DUTY, speed).min(travel / (speed * seconds).max(1e-3)).max(0.1);
        let rhythm = Rhythm { seconds, duty, glide: 0.24 * run, is_moving: speed > STILL_SPEED };
        Self {
            speed,
            effort: ramp(0.0, 1.4, settled),
            run,
            sprint: ramp(3.5, 8.0, settled),
            rhythm,
        }
    }
}

fn stance(build: &Build, side: Side, crouch: f32) -> Vec3 {
    let width = build.hip_width * 1.1 + 0.04 * crouch;
    Vec3::new(side.sign() * width, 0.0, side.sign() * 0.1 * build.leg * crouch)
}

/// How much a foot rolls from heel to toe. Short legs with big feet would be thrown about by it.
fn roll(build: &Build) -> f32 {
    ramp(0.9, 0.45, (build.toe + build.ankle_height) / build.leg) * f32::from(build.ball > 0.0)
}

/// Whether it is crouched, and how far that lowers the crown.
fn crouching(senses: &Senses) -> [f32; 2] {
    let crouch = f32::from(senses.state == State::Crouch);
    [crouch, (HEIGHT - senses.crown()).clamp(0.25 * HEIGHT, 0.6 * HEIGHT) * crouch]
}

fn toe_out(side: Side) -> Quat {
    turned(5.0 * side.sign(), 0.0, 0.0)
}

impl Gait {
    pub(super) fn begin(figure: &Figure, senses: &Senses, from: &Handover) -> Self {
        let build = &figure.build;
        let place = |side: Side| {
            let (home, last) = (stance(build, side, 0.0), from.posture.feet[side as usize].place);
            let offset = if from.act.is_some() { (last - home).with_y(0.0) } else { Vec3::ZERO };
            let place = home + offset.clamp_length_max(0.35 * build.leg);
            senses.top_near(place, senses.step_height()).map_or(place, |ground| ground.point)
        };
        let velocity = senses.velocity.with_y(0.0);
        let [crouch, duck] = crouching(senses);
        Self {
            feet: Pair::planted(Side::BOTH.map(place)),
            headings: Side::BOTH.map(toe_out),
            normals: [Vec3::Y; 2],
            velocity,
            momentum: velocity,
            beat: Vec2::ZERO,
            crouch,
            duck,
            give: Spring::kicked(senses.landing().map_or(0.0, |speed| 0.75 * speed.min(12.0))),
            sink: 0.0,
            turning: 0.0,
            seconds: 0.0,
        }
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        self.feet.carry(drift);
        self.headings = self.headings.map(|heading| (drift.rotation * heading).normalize());
        self.normals = self.normals.map(|normal| drift.rotation * normal);
        (self.velocity, self.momentum) =
            (drift.rotation * self.velocity, drift.rotation * self.momentum);
    }

    /// The left foot lands at 0, and the right at a half.
    pub(crate) fn phase(&self) -> f32 {
        self.feet.phase
    }

    pub(crate) fn speed(&self) -> f32 {
        self.velocity.length()
    }

    pub(crate) fn is_resting(&self) -> bool {
        self.feet.is_resting
    }

    /// How far a landing has brought the hips down, in legs.
    pub(crate) fn give(&self) -> f32 {
        self.give.value.max(-0.01)
    }

    pub(super) fn pose(&mut self, figure: &Figure, senses: &Senses, guide: &Guide) -> Posture {
        let (build, dt) = (&figure.build, senses.dt);
        self.seconds = (self.seconds + dt) % 1000.0;
        follow(&mut self.velocity, senses.velocity.with_y(0.0), 40.0, dt);
        follow(&mut self.momentum, self.velocity, 9.0, dt);
        let [crouch, duck] = crouching(senses);
        follow(&mut self.crouch, crouch, 14.0, dt);
        follow(&mut self.duck, duck, 14.0, dt);
        follow(&mut self.turning, -senses.drift.rotation.to_scaled_axis().y / dt, 8.0, dt);
        self.give.advance(2.2, 0.75, dt);
        let pace = Pace::new(build, self.velocity, self.momentum, self.crouch, guide);
        self.step(build, senses, &pace, guide);
        // The easing lags, so the beat is taken a little early.
        let early = self.feet.phase + 0.04 / pace.rhythm.seconds;
        let beat = if self.feet.is_resting { Vec2::ZERO } else { Vec2::from_angle(TAU * early) };
        follow(&mut self.beat, beat, 25.0, dt);

        let mut posture = self.trunk(build, &pace);
        posture.feet = Side::BOTH.map(|side| self.foot(build, senses, &pace, side));
        self.reach_ground(figure, &mut posture, dt);
        let torso = figure.torso(&posture);
        posture.hands = Side::BOTH
            .map(|side| figure.swung(&torso, Extremity::Hand, side, self.arm(&pace, side)));
        posture
    }

    fn step(&mut self, build: &Build, senses: &Senses, pace: &Pace, guide: &Guide) {
        let own = Side::BOTH.map(|side| stance(build, side, self.crouch));
        // Running feet come in toward one line.
        let narrowed = own.map(|home| Vec3::X * home.x * mix(1.0, 0.7, pace.effort));
        let homes = if pace.rhythm.is_moving { narrowed } else { guide.stance.unwrap_or(own) };
        let away = [0, 1].map(|side| (self.feet.limbs[side].place - homes[side]).with_y(0.0));
        let is_astray = Side::BOTH.map(|side| {
            away[side as usize].length() > ASTRAY * build.leg
                || self.headings[side as usize].angle_between(toe_out(side)) > TWISTED
        });
        let lag =
            away.map(|away| away.length() - 2.0 * away.dot(self.velocity.normalize_or_zero()));
        let first = Side::BOTH[usize::from(lag[1] > lag[0])];
        let (velocity, limbs) = (self.velocity, self.feet.limbs);
        // A heel that rises lets a foot go further back than it lands ahead.
        let lead = mix(0.48, mix(0.39, 0.34, pace.run), roll(build))
            * pace.rhythm.duty
            * pace.rhythm.seconds;
        self.feet.advance(&pace.rhythm, (first, is_astray), senses.dt, |side, seconds_left| {
            (homes[side as usize] + velocity * (lead + seconds_left))
                .with_y(limbs[side as usize].place.y)
        });
        for (side, foot) in Side::BOTH.into_iter().zip(&mut self.feet.limbs) {
            let (home, heading) = (homes[side as usize], &mut self.headings[side as usize]);
            // A foot that the body outruns or turns away from is dragged.
            foot.place = (home
                + (foot.place - home).with_y(0.0).clamp_length_max(0.85 * build.leg))
            .with_y(foot.place.y);
            *heading = toe_out(side).rotate_towards(heading.lerp(toe_out(side), foot.share), 1.1);
        }
    }

    fn foot(&mut self, build: &Build, senses: &Senses, pace: &Pace, side: Side) -> End {
        let (foot, normal) =
            (&mut self.feet.limbs[side as usize], &mut self.normals[side as usize]);
        // A swinging foot looks ahead, so that it is up before the stair.
        let ahead = self.velocity.clamp_length_max(1.0) * (build.toe + 0.1) * foot.lift();
        let range = senses.step_height().min(0.6 * build.leg) + 0.3 * foot.place.z.abs();
        let ground = senses.top_near((foot.place + ahead).with_y(0.0), range);
        let most = (CLIMB_RATE + 1.5 * pace.speed) * senses.dt;
        foot.place.y +=
            (ground.map_or(0.0, |ground| ground.point.y) - foot.place.y).clamp(-most, most);
        follow(normal, ground.map_or(Vec3::Y, |ground| ground.normal), 25.0, senses.dt);

        let (behind, lift) = (-foot.place.z / build.leg, foot.lift());
        let roll = pace.effort * roll(build);
        let kick = foot.swing.map_or(0.0, |t| ramp(0.0, 0.25, t) * ramp(0.85, 0.3, t));
        let pitch = roll
            * (0.8 * ramp(0.24, 0.72, behind)
                - mix(0.3, 0.12, pace.run) * ramp(-0.15, -0.42, behind))
            + mix(0.15, 0.75, pace.run) * kick * pace.effort;
        let collider = ground.map(|ground| ground.collider).or(senses.ground());
        let spot = Spot {
            point: foot.place,
            normal: normal.normalize_or(Vec3::Y),
            collider: collider.unwrap_or_default(),
        };
        let mut end = foot_on_ground(build, &spot, self.headings[side as usize], pitch);
        end.curl *= 1.0 - ramp(0.0, 0.2, foot.swing.unwrap_or(0.0));
        end.swivel = 0.06 + 0.2 * self.crouch;
        let height = build.leg * (0.045 + pace.run * mix(0.16, 0.3, pace.sprint)) + 0.015;
        lifted(end, foot.swing.is_some() || collider.is_none(), Vec3::Y * height * lift)
    }

    fn trunk(&self, build: &Build, pace: &Pace) -> Posture {
        let Pace { effort, run, sprint, .. } = *pace;
        // Twice in a cycle: a walk is lowest with both feet down, and a run in mid-stance.
        let twice = Vec2::new(
            self.beat.x * self.beat.x - self.beat.y * self.beat.y,
            2.0 * self.beat.x * self.beat.y,
        );
        let low = twice.dot(Vec2::from_angle(2.0 * TAU * mix(0.04, 0.5 * pace.rhythm.duty, run)));
        let dip = effort * (mix(0.028, 0.075, run) + mix(0.024, 0.034, run) * low);
        let breath = (self.seconds * TAU / 3.6).sin() * (1.0 - effort);
        let shifting = (self.seconds * TAU / 8.0).sin() * (1.0 - effort);
        let push = (self.velocity - self.momentum).clamp_length_max(4.0);

        // A crouch folds the legs, then the back, until the crown is down to the capsule's.
        let folded = self.duck.min(0.5 * build.leg * self.crouch);
        let back = HEIGHT - build.hips_height;
        let stoop = (1.0 - (self.duck - folded) / back)
            .max(0.6)
            .acos()
            .to_degrees()
            .min(100.0 * build.leg * self.crouch);
        let lean =
            2.0 * effort + run * mix(7.0, 15.0, sprint) + 3.5 * push.z + 70.0 * self.give() + stoop;
        let bank = (-3.0 * push.x).clamp(-12.0, 12.0);
        let (swing, sway) = (self.beat.x * effort, self.beat.y * effort * (1.0 - 0.6 * run));
        let look = (12.0 * self.turning).clamp(-35.0, 35.0);
        Posture {
            hips: Vec3::new(
                0.02 * sway + 0.012 * shifting + 0.012 * push.x,
                build.hips_height
                    - folded
                    - build.leg * (dip + self.give()).min(0.45)
                    - 0.002 * (1.0 + breath),
                -0.3 * build.spine * stoop.to_radians() - 0.4 * build.leg * self.give(),
            ),
            pelvis: turned(
                -swing * mix(7.0, 10.0, run),
                0.6 * lean,
                bank + 3.0 * sway + 1.2 * shifting,
            ),
            chest: turned(
                swing * mix(5.0, 15.0, run) + 0.4 * look,
                1.15 * lean + 0.9 * breath,
                bank - 1.5 * sway - shifting,
            ),
            head: turned(look + 2.0 * shifting, 0.25 * lean, 0.3 * bank),
            ..Posture::default()
        }
    }

    /// Lowers the hips until each foot that is down, or coming down, can be reached.
    fn reach_ground(&mut self, figure: &Figure, posture: &mut Posture, dt: f32) {
        let (leg, mut needed) = (figure.build.leg, 0.0f32);
        for side in Side::BOTH {
            let hip =
                posture.hips + posture.pelvis * Vec3::X * side.sign() * figure.build.hip_width;
            let down = hip - posture.feet[side as usize].place;
            let level = down.with_y(0.0).length().min(0.62 * leg);
            let weight = self.feet.limbs[side as usize].swing.map_or(1.0, |t| ramp(0.6, 1.0, t));
            needed = needed.max((down.y - (0.99 * leg * leg - level * level).sqrt()) * weight);
        }
        let needed = needed.min(0.4 * leg);
        follow(&mut self.sink, needed, 12.0, dt);
        self.sink = self.sink.max(needed.min(self.sink + CLIMB_RATE * dt));
        posture.hips.y -= self.sink;
    }

    /// How far an arm is swung forward, spread and bent. It goes against the leg on its side.
    fn arm(&self, pace: &Pace, side: Side) -> Vec3 {
        let Pace { effort, run, sprint, .. } = *pace;
        let ahead = -side.sign() * self.beat.dot(Vec2::from_angle(-TAU * 0.07 * run)) * effort;
        let walking = Vec3::new(-3.0 + 20.0 * ahead, 0.0, 13.0 + 7.0 * effort + 11.0 * ahead);
        let running = Vec3::new(-10.0 + mix(44.0, 60.0, sprint) * ahead, 13.0, 88.0 + 16.0 * ahead);
        let crouching = Vec3::new(30.0, 20.0, 62.0) * self.crouch * (1.0 - run);
        walking.lerp(running, run)
            + crouching
            + Vec3::new(110.0, 90.0, 130.0) * self.give().max(0.0)
    }
}
