//! Finding rails and ropes.

use glam::Vec3;

use super::Probes;
use crate::{Bounds, ColliderId, Rail, Surface};

/// A rope, which hangs straight down from its anchor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rope {
    /// In the world.
    pub anchor: Vec3,
    /// In metres.
    pub length: f32,
    /// Its sensor.
    pub surface: Surface,
}

impl Probes<'_> {
    /// Visits each rail on a solid layer that may come into `bounds`, with its sensor.
    #[inline]
    pub fn rails(&self, bounds: Bounds, visit: impl FnMut(&Rail, &Surface)) {
        self.lines(bounds, false, visit);
    }

    /// Visits each rope on a solid layer that may come into `bounds`.
    pub fn ropes(&self, bounds: Bounds, mut visit: impl FnMut(Rope)) {
        self.lines(bounds, true, |rope, &surface| {
            let found = rope.line.pieces().next().zip(self.collider_state(surface.collider));
            let rope = found.map(|([top, end], state)| Rope {
                anchor: state.pose.to_world(top),
                length: top.distance(end),
                surface,
            });
            rope.filter(|it| (it.anchor + it.length).is_finite()).into_iter().for_each(&mut visit);
        });
    }

    #[inline]
    fn lines(&self, bounds: Bounds, are_slack: bool, mut visit: impl FnMut(&Rail, &Surface)) {
        if bounds.is_finite() {
            self.world.rails(bounds, &mut |rail, surface| {
                if surface.layers & self.body.layers.solid != 0 && rail.is_slack == are_slack {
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
