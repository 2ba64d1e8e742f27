//! Finding a rail to ride, and following it.

use glam::Vec3;

use super::Probes;
use crate::{Bounds, ColliderId, Rail, Surface};

impl Probes<'_> {
    /// Visits each rail on a solid layer that may come into `bounds`, with its sensor.
    #[inline]
    pub fn rails(&self, bounds: Bounds, mut visit: impl FnMut(&Rail, &Surface)) {
        if bounds.is_finite() {
            self.world.rails(bounds, &mut |rail, surface| {
                if surface.layers & self.body.layers.solid != 0 {
                    visit(rail, surface);
                }
            });
        }
    }

    /// Asks a `question` of one rail, which must pass within a body's height of `point`.
    pub fn ask_rail<T>(
        &self,
        id: ColliderId,
        point: Vec3,
        mut question: impl FnMut(&Rail) -> Option<T>,
    ) -> Option<T> {
        let mut answer = None;
        self.rails(Bounds::at(point).inflated(self.body.crown), |rail, surface| {
            if surface.collider == id {
                answer = question(rail);
            }
        });
        answer
    }
}
