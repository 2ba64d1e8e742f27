//! Finding a wall to slide down or kick off.

use glam::Vec3;

use super::Probes;
use crate::surface::Role;
use crate::{BodyKind, Capsule, Hit};

/// A wall leans by at most 20 degrees.
const LEAN_SINE: f32 = 0.342;

impl Probes<'_> {
    /// The wall that is within a radius of the capsule's lower end, `toward` a level direction.
    /// It is felt with the body's width, so seams and grooves do not count. A rim is no wall.
    pub fn wall(&self, feet: Vec3, toward: Vec3) -> Option<Hit> {
        let hips = Capsule::sphere(self.capsule(feet).spine[0], self.body.radius);
        self.cast(Role::Solid, hips, toward, self.body.radius).filter(|hit| {
            hit.normal.dot(self.up).abs() < LEAN_SINE
                && hit.surface.body_kind != BodyKind::Character
        })
    }
}
