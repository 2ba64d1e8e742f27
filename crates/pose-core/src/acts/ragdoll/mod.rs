//! Going limp and getting up again.
//!
//! The ragdoll is a few points that fall, keep their distances and stay out of solids, in the figure's own space. It needs only
//! casts of the world, so it is the same in every engine. The capsule still says where the character is, and the ragdoll is
//! tied to that.

mod joints;
mod limp;
mod rise;

use glam::Vec3;
use joints::{Joints, MASSES, POINTS};
use ledge_core::Pose;
pub(crate) use limp::Limp;
pub(crate) use rise::Rise;

use crate::figure::Figure;
use crate::math::ramp;
use crate::posture::{Posture, Spot};
use crate::senses::Senses;

/// The longest step, in seconds, the most steps in a tick, and how often the joints are put right in each.
const LONGEST_STEP: f32 = 1.0 / 120.0;
const MOST_STEPS: f32 = 8.0;
const ROUNDS: usize = 3;
/// Games fall faster than Earth lets anything, which makes a collapse look like a slam. So on the ground gravity is no more than this.
const GROUND_GRAVITY: f32 = 13.0;
/// The grip of a body on the ground.
const FRICTION: f32 = 0.65;
/// How fast, per second, the points lose their motion against each other, at first and once it has lain for these seconds.
const DAMPING: [f32; 2] = [2.5, 30.0];
const SETTLING: [f32; 2] = [1.0, 2.2];
/// It is left alone after this many seconds under a capsule that is slower than this. They count for less while it has this much energy.
const ASLEEP: (f32, f32) = (2.6, 0.05);
const TOPPLING: f32 = 0.02;
/// How far the hips may be from the capsule's axis, and below and above its soles.
const TETHER: f32 = 0.6;
const TETHER_HEIGHTS: [f32; 2] = [-0.7, 1.3];
/// A surface that a point has met is trusted for this far from there.
const CONTACT_RANGE: f32 = 0.06;
/// How much faster the trunk begins for each unit of height over the hips: a share of the body's speed up to a limit, and a slump.
const TOPPLE: f32 = 0.6;
const TOPPLE_SPEED: f32 = 4.0;
const SLUMP: Vec3 = Vec3::new(1.1, 0.0, 2.2);
/// No point begins faster than this against the body.
const FASTEST_LIMB: f32 = 6.0;

#[derive(Clone, Debug)]
pub(crate) struct Ragdoll {
    joints: Joints,
    points: [Vec3; POINTS],
    velocities: [Vec3; POINTS],
    /// The last two surfaces that each point has met.
    contacts: [[Option<Spot>; 2]; POINTS],
    /// How long the capsule has been at rest on the ground.
    seconds_still: f32,
}

impl Ragdoll {
    /// One that begins in the `last` posture, which came `dt` seconds after the one `before` it, on a body with this `velocity`.
    pub(crate) fn new(
        figure: &Figure,
        senses: &Senses,
        [before, last]: [&Posture; 2],
        dt: f32,
        velocity: Vec3,
    ) -> Self {
        let [before, points] = [before, last].map(|it| joints::points(figure, it));
        let own =
            |point: usize| ((points[point] - before[point]) / dt).clamp_length_max(FASTEST_LIMB);
        // The feet hold back, so the trunk goes on over them. One that stands slumps forward and aside.
        let topple = velocity.with_y(0.0).clamp_length_max(TOPPLE_SPEED) * TOPPLE + SLUMP;
        Self {
            joints: Joints::new(figure),
            points: points.map(|point| senses.drift.to_world(point)),
            velocities: std::array::from_fn(|point| {
                velocity + own(point) + topple * (points[point].y - last.hips.y).max(0.0)
            }),
            contacts: Default::default(),
            seconds_still: 0.0,
        }
    }

    /// Lets it lie down at once, as after a load.
    pub(crate) fn settled(mut self, figure: &Figure, senses: &Senses) -> Self {
        while senses.ground().is_some() && self.seconds_still < ASLEEP.0 {
            self.seconds_still += LONGEST_STEP;
            self.step(figure, senses, LONGEST_STEP);
        }
        self
    }

    pub(crate) fn carry(&mut self, drift: &Pose) {
        self.points = self.points.map(|point| drift.to_world(point));
        self.velocities = self.velocities.map(|velocity| drift.rotation * velocity);
        for spot in self.contacts.iter_mut().flatten().flatten() {
            (spot.point, spot.normal) = (drift.to_world(spot.point), drift.rotation * spot.normal);
        }
    }

    pub(crate) fn pose(&mut self, figure: &Figure, senses: &Senses) -> Posture {
        let is_still = senses.ground().is_some() && senses.velocity.length() < ASLEEP.1;
        // One that is still toppling is given longer.
        let pace = if self.kinetic_energy() > TOPPLING { 0.3 } else { 1.0 };
        self.seconds_still = if is_still { self.seconds_still + pace * senses.dt } else { 0.0 };
        if self.seconds_still < ASLEEP.0 {
            let steps = (senses.dt / LONGEST_STEP - 0.01).ceil().clamp(1.0, MOST_STEPS);
            for _ in 0..steps as u8 {
                self.step(figure, senses, (senses.dt / steps).min(2.0 * LONGEST_STEP));
            }
            self.tether(senses);
        }
        joints::posture(figure, &self.points)
    }

    fn step(&mut self, figure: &Figure, senses: &Senses, dt: f32) {
        let gravity =
            senses.gravity().min(if senses.ground().is_some() { GROUND_GRAVITY } else { f32::MAX });
        let damping = DAMPING[0] + DAMPING[1] * ramp(SETTLING[0], SETTLING[1], self.seconds_still);
        let (mean, kept) =
            (self.velocities.iter().sum::<Vec3>() / POINTS as f32, (-damping * dt).exp());
        let (start, energy) = (self.points, self.kinetic_energy());
        for (point, velocity) in self.points.iter_mut().zip(&self.velocities) {
            *point += (mean + (velocity - mean) * kept - Vec3::Y * gravity * dt) * dt;
        }
        for round in 0..ROUNDS {
            self.joints.hold(figure, &mut self.points);
            for (point, &from) in start.iter().enumerate() {
                if round == ROUNDS - 1 {
                    self.feel(senses, point, from);
                }
                self.keep_out(point, from);
            }
        }
        self.velocities = std::array::from_fn(|point| (self.points[point] - start[point]) / dt);
        // Joints that disagree must not throw it about, so it gains no more than its fall has given it.
        let fallen =
            (0..POINTS).map(|it| MASSES[it] * (start[it].y - self.points[it].y)).sum::<f32>();
        let most = energy + gravity * fallen.max(0.0);
        let kept = (most / self.kinetic_energy().max(f32::MIN_POSITIVE)).min(1.0).sqrt();
        for velocity in &mut self.velocities {
            *velocity *= kept;
        }
    }

    fn kinetic_energy(&self) -> f32 {
        self.velocities.iter().zip(MASSES).map(|(it, mass)| mass * it.length_squared() / 2.0).sum()
    }

    /// Notes what a `point` meets on its way `from` where it was.
    fn feel(&mut self, senses: &Senses, point: usize, from: Vec3) {
        let (to, radius, known) =
            (self.points[point], self.joints.radii[point], &mut self.contacts[point]);
        for spot in known.iter_mut() {
            spot.take_if(|it| {
                (to - it.point).reject_from_normalized(it.normal).length() > CONTACT_RANGE
            });
        }
        let Some(met) = senses.ball([from, to], radius) else { return };
        let is_same = known[0].is_none_or(|it| it.normal.dot(met.normal) > 0.9);
        *known = [Some(met), if is_same { known[1] } else { known[0] }];
    }

    /// Pushes a `point` out of what it has met, and holds it back by as much friction as that push gives.
    fn keep_out(&mut self, point: usize, from: Vec3) {
        let (place, radius) = (&mut self.points[point], self.joints.radii[point]);
        for Spot { point, normal, .. } in self.contacts[point].iter().flatten() {
            let depth = radius - (*place - point).dot(*normal);
            if depth > 0.0 {
                let slip = (*place - from).reject_from_normalized(*normal);
                *place += normal * depth - slip.clamp_length_max(FRICTION * depth);
            }
        }
    }

    /// Draws the hips after the capsule. The rest follows them.
    fn tether(&mut self, senses: &Senses) {
        let hips = joints::hips(&self.points);
        let held = hips
            .with_y(0.0)
            .clamp_length_max(TETHER)
            .with_y(hips.y.clamp(TETHER_HEIGHTS[0], TETHER_HEIGHTS[1]));
        let Some(way) = (held - hips).try_normalize() else { return };
        let lag = (senses.velocity - self.velocities.iter().sum::<Vec3>() / POINTS as f32)
            .dot(way)
            .max(0.0);
        for point in 0..POINTS {
            let from = self.points[point];
            self.points[point] += held - hips;
            self.velocities[point] += way * lag;
            // What is caught on an edge comes along all the same, once it is twice as far off.
            if held.distance(hips) < TETHER {
                self.feel(senses, point, from);
                self.keep_out(point, self.points[point]);
            }
        }
    }
}
