//! What water, wind and local gravity do to a loose body.

use float_core::math;
use glam::{Vec3, vec3};

use crate::{Body, Bulk, Medium, Probes, World};

/// In kilograms per cubic metre.
const WATER_DENSITY: f32 = 1000.0;
const AIR_DENSITY: f32 = 1.2;
/// The share of even the lightest body that is under water. With less, it would skip on the surface.
const LEAST_DRAUGHT: f32 = 0.1;
/// How fast, per second, a body as dense as water takes up the water's velocity.
const DRAG: f32 = 2.5;
/// How much of the damping that would leave no bob at all comes of the waves that it makes.
const WAVE_DAMPING: f32 = 0.35;

/// A dynamic body that is no character. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LooseBody {
    /// Its size and place.
    pub bulk: Bulk,
    /// In kilograms.
    pub mass: f32,
    /// What it displaces, in cubic metres. It is taken to be spread evenly through the bulk.
    pub volume: f32,
    /// Its centre of mass.
    pub centre: Vec3,
    /// The velocity of that.
    pub velocity: Vec3,
    /// In radians per second.
    pub angular_velocity: Vec3,
    /// The acceleration that the engine's own gravity gives it.
    pub gravity: Vec3,
}

/// What to do to a [`LooseBody`] for one physics step. Wake it too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Influence {
    /// A force at its centre of mass, on top of the engine's gravity.
    pub force: Vec3,
    /// The angular velocity to give it.
    pub angular_velocity: Vec3,
}

/// What the water does to all eighths of a body. Those about an axis are about the bulk's own.
#[derive(Default)]
struct Immersion {
    /// The mass of the water displaced, and its momentum.
    displaced: f32,
    momentum: Vec3,
    torque: Vec3,
    /// How the lift grows with depth and with a turn.
    stiffness: f32,
    angular_stiffness: Vec3,
    /// The moments of inertia of the water displaced.
    inertia: Vec3,
}

impl LooseBody {
    /// A body at rest under the Earth's gravity along -Y, whose mass is in the middle of its `bulk`.
    pub fn new(bulk: Bulk, mass: f32, volume: f32) -> Self {
        Self {
            bulk,
            mass,
            volume,
            centre: bulk.pose.position,
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            gravity: Vec3::NEG_Y * 9.81,
        }
    }

    /// What the volumes of `world` do to it in a step of `dt` seconds, if they do anything.
    pub fn influence(&self, world: &dyn World, dt: f32) -> Option<Influence> {
        if !(self.bulk.is_sound() && self.mass > 0.0 && dt > 0.0) {
            return None;
        }
        let own_up = (-self.gravity).normalize_or(Vec3::Y);
        let (_, medium) = feel(world, &self.bulk, own_up);
        let local_up = medium.gravity.and_then(|it| it.up_at(self.bulk.pose.position));
        let up = local_up.unwrap_or(own_up);
        let gravity = self.gravity.length() * medium.gravity_factor;
        let water = self.immersion(world, up, gravity);
        if water.displaced == 0.0 && local_up.is_none() && medium.wind == Vec3::ZERO {
            return None;
        }

        // Each step is implicit, so that a body as light as foam is as steady as a log.
        let (side, wind) = (
            math::cbrt(self.bulk.half_extents.element_product()) * 2.0,
            medium.wind - self.velocity,
        );
        let air =
            AIR_DENSITY / 2.0 * side * side * wind.length() * f32::from(medium.wind != Vec3::ZERO);
        let pull = up * gravity * (water.displaced - self.mass)
            + water.momentum * DRAG
            + medium.wind * air;
        let momentum = self.velocity * self.mass + pull * dt;
        let inertia = self.mass + (water.displaced * DRAG + air) * dt;
        let rising = momentum.dot(up) / (inertia + spring(water.stiffness, self.mass, dt));
        let velocity = momentum.reject_from_normalized(up) / inertia + up * rising;
        let force = ((velocity - self.velocity) / dt - self.gravity) * self.mass;

        let influence = Influence { force, angular_velocity: self.spin(&water, dt) };
        (influence.force + influence.angular_velocity).is_finite().then_some(influence)
    }

    fn spin(&self, water: &Immersion, dt: f32) -> Vec3 {
        if water.displaced == 0.0 {
            return self.angular_velocity;
        }
        let rotation = self.bulk.pose.rotation;
        let own = moments(self.bulk.half_extents) * self.mass / 3.0;
        let springs =
            Vec3::from([0, 1, 2].map(|axis| spring(water.angular_stiffness[axis], own[axis], dt)));
        let momentum = rotation.conjugate() * self.angular_velocity * own + water.torque * dt;
        rotation * (momentum / (own + water.inertia * DRAG * dt + springs))
    }

    fn immersion(&self, world: &dyn World, up: Vec3, gravity: f32) -> Immersion {
        let Bulk { pose, half_extents, .. } = self.bulk;
        // An open mesh has no volume to speak of.
        let whole = 8.0 * half_extents.element_product();
        let volume = if self.volume > 0.0 { self.volume.min(whole) } else { whole };
        let (full, mut all) =
            ((WATER_DENSITY * volume).min(self.mass / LEAST_DRAUGHT) / 8.0, Immersion::default());
        for corner in 0..8 {
            let sides = Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 }));
            let part = Bulk {
                half_extents: half_extents / 2.0,
                ..self.bulk.moved(pose.rotation * (sides * half_extents))
            };
            let (height, medium) = feel(world, &part, up);
            let share = medium.depth / height;
            let arm = pose.rotation.conjugate() * (part.pose.position - self.centre);
            let lever = arm.cross(pose.rotation.conjugate() * up);
            let stiffness = full * gravity / height * f32::from(share > 0.0 && share < 1.0);
            all.displaced += full * share;
            all.momentum += full * share * (medium.current + medium.water_velocity);
            all.torque += full * share * gravity * lever;
            all.stiffness += stiffness;
            all.angular_stiffness += stiffness * lever * lever;
            all.inertia += full * share * moments(arm);
        }
        all
    }
}

/// The height of a `bulk`, and the medium along that.
fn feel(world: &dyn World, bulk: &Bulk, up: Vec3) -> (f32, Medium) {
    let height = (2.0 * bulk.extent(up)).max(f32::EPSILON);
    let body = Body::new(0.0, height, 0.0);
    (
        height,
        Probes::new(world, &body, up)
            .medium(bulk.pose.position - up * height / 2.0)
            .unwrap_or(Medium::STILL_AIR),
    )
}

/// What a damped spring adds to the `inertia` that an implicit step of `dt` divides by.
fn spring(stiffness: f32, inertia: f32, dt: f32) -> f32 {
    (stiffness * dt + 2.0 * WAVE_DAMPING * (stiffness * inertia).sqrt()) * dt
}

/// The squared distance of `point` from each axis.
fn moments(point: Vec3) -> Vec3 {
    let Vec3 { x, y, z } = point * point;
    vec3(y + z, x + z, x + y)
}
