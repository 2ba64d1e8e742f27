//! The scene queries that a physics engine must answer.

use glam::Vec3;

use crate::{
    Bounds, Bulk, Capsule, ColliderId, Filter, Marks, MaterialId, Pose, Rail, Surface, Volume,
};

/// A physics scene, as one character sees it.
///
/// No query reports the character's own colliders, or those that physics lets it pass through, and
/// only those that say so report a sensor. Every argument is finite and every direction has
/// length 1. An answer that is absurd or not finite counts as a miss.
///
/// The [`conformance`](crate::conformance) suite holds a back end to these promises.
pub trait World {
    /// The first surface within `range` along a ray. A ray that starts inside a solid hits it at
    /// distance 0.
    fn cast_ray(&self, origin: Vec3, direction: Vec3, range: f32, filter: &Filter) -> Option<Hit>;

    /// The first surface that a moving capsule touches. What it already touches is hit at
    /// distance 0 if the move goes into it, and is ignored otherwise.
    fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        range: f32,
        filter: &Filter,
    ) -> Option<Hit>;

    /// Visits the nearest point of each surface within `margin` of a capsule. The distance is the
    /// gap, and is negative in an overlap.
    fn contacts(&self, capsule: Capsule, margin: f32, filter: &Filter, visit: &mut dyn FnMut(Hit));

    /// A collider as the queries see it now, or `None` if it has gone.
    fn collider_state(&self, id: ColliderId) -> Option<ColliderState>;

    /// The marks of the sensor volumes that contain `point`.
    fn volume_marks(&self, _point: Vec3) -> Marks {
        Marks::default()
    }

    /// Like [`World::contacts`], for sensors. Without it, a character tells of no triggers.
    fn sensors(&self, _capsule: Capsule, _margin: f32, _visit: &mut dyn FnMut(Hit)) {}

    /// Visits each sensor that is filled with something and that a line of `length` passes through,
    /// with the distances at which the line enters and leaves it. Without it, there is no water,
    /// wind or local gravity.
    fn volumes(
        &self,
        _origin: Vec3,
        _direction: Vec3,
        _length: f32,
        _visit: &mut dyn FnMut(&Volume, [f32; 2]),
    ) {
    }

    /// Visits each sensor that holds a rail and may reach into `bounds`. [`World::collider_state`] must know
    /// such a sensor. Without it, there are no rails.
    fn rails(&self, _bounds: Bounds, _visit: &mut dyn FnMut(&Rail, &Surface)) {}

    /// The size of the loose body that a collider belongs to. Without it, nothing is picked up.
    fn bulk(&self, _id: ColliderId) -> Option<Bulk> {
        None
    }

    /// Whether any collider or sensor in `bounds` may be marked with handholds. `true` is always right, and only slower.
    fn may_have_handholds(&self, _bounds: Bounds) -> bool {
        true
    }

    /// A hint that most of the next queries lie in `bounds`. It must not change their answers.
    fn focus(&mut self, _bounds: Bounds) {}

    /// A box at or around `core` in which no query would find a solid, whatever its filter. The
    /// probes skip the queries that lie inside it, so `None` is always right, and only slower.
    ///
    /// A world may need a [`World::focus`] first. It can then cut that box
    /// [short of](Bounds::short_of) each collider in it.
    fn open_space(&self, _core: Bounds) -> Option<Bounds> {
        None
    }
}

/// Where a query met a surface, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// How far the cast went, or the gap of a contact.
    pub distance: f32,
    /// The point on the surface.
    pub point: Vec3,
    /// The way out of the surface. Where a capsule meets an edge, it points at the spine.
    pub normal: Vec3,
    /// The collider.
    pub surface: Surface,
}

impl Hit {
    /// A hit on `surface`.
    pub fn new(distance: f32, point: Vec3, normal: Vec3, surface: Surface) -> Self {
        Self { distance, point, normal, surface }
    }

    pub(crate) fn is_sound(&self) -> bool {
        is_real(self.point.abs() + self.distance.abs())
            && (self.normal.length_squared() - 1.0).abs() < 0.01
    }
}

/// How a collider carries whoever stands on it or hangs from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Carry {
    /// In place and in heading.
    #[default]
    Fully,
    /// In place alone.
    WithoutTurning,
    /// Not at all: it moves away under the feet. Hands still hold on.
    Never,
}

/// A collider's pose, and what it does to a character that it carries. Vectors are in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderState {
    /// The pose that queries see.
    pub pose: Pose,
    /// The velocity of the pose's origin if physics knows it, else zero. It is only a first
    /// guess: after one tick, motion is measured from poses.
    pub velocity: Vec3,
    /// The angular velocity in radians per second, on the same terms.
    pub angular_velocity: Vec3,
    /// The mass of a loose body in kilograms, else zero.
    pub mass: f32,
    /// How it carries.
    pub carry: Carry,
    /// The velocity of a conveyor's surface.
    pub belt: Vec3,
    /// The velocity that a launch pad gives.
    pub launch: Vec3,
    /// Scales how fast a character on it speeds up and brakes. It is 1 on ordinary ground.
    pub grip: f32,
    /// The share of its top speed that a character on it keeps.
    pub speed_factor: f32,
    /// What it is made of.
    pub material: MaterialId,
}

impl Default for ColliderState {
    #[inline]
    fn default() -> Self {
        Self {
            pose: Pose::default(),
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            mass: 0.0,
            carry: Carry::default(),
            belt: Vec3::ZERO,
            launch: Vec3::ZERO,
            grip: 1.0,
            speed_factor: 1.0,
            material: MaterialId::NONE,
        }
    }
}

impl ColliderState {
    /// An ordinary collider at rest.
    pub fn new(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    /// The velocity that physics knows of a point that is fixed to the collider.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.angular_velocity.cross(point - self.pose.position)
    }

    /// The same with its numbers in range, unless they are absurd.
    #[inline]
    #[allow(clippy::manual_clamp, reason = "`clamp` keeps a NaN")]
    pub(crate) fn usable(self) -> Option<Self> {
        let Self { velocity, angular_velocity, belt, launch, mass, .. } = self;
        let pose = self.pose.normalized();
        let motion = velocity.abs() + angular_velocity.abs() + belt.abs() + launch.abs();
        let is_sound =
            is_real(pose.position.abs() + motion + mass.abs()) && pose.rotation.is_normalized();
        // With no grip at all, a character could never leave. `max` also takes care of a NaN.
        let (grip, speed_factor) =
            (self.grip.max(0.005).min(100.0), self.speed_factor.max(0.0).min(100.0));
        is_sound.then_some(Self { pose, grip, speed_factor, ..self })
    }
}

/// Whether sizes are numbers, and small enough that their squares are too.
#[inline]
fn is_real(sizes: Vec3) -> bool {
    sizes.element_sum() < 1e12
}
