//! Watching what is nearby, to learn a motion that physics knows nothing of.

use glam::Vec3;
use ledge_core::{BodyId, ColliderId, Hit, Probes, Surface};

/// How many bodies are watched at a time.
pub(crate) const WATCHED: usize = 2;
/// A body that outruns this, in metres per second for the default body, was teleported.
const FASTEST_NEIGHBOUR: f32 = 100.0;

/// A point on a nearby collider, and where it was last seen. It is packed to keep a character small.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(4))]
pub(crate) struct Neighbour {
    pub collider: ColliderId,
    pub body: BodyId,
    pub local: Vec3,
    pub seen_at: Vec3,
    /// Its motion was unknown on the last tick.
    pub is_new: bool,
}

/// A neighbour, and its velocity over the last tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measured {
    pub neighbour: Neighbour,
    pub velocity: Vec3,
}

impl Neighbour {
    pub(crate) fn watch(probes: &Probes, hit: &Hit, is_new: bool) -> Option<Self> {
        let Surface { collider, body, .. } = hit.surface;
        let pose = probes.collider_state(collider)?.pose;
        let local = pose.to_local(hit.point);
        Some(Self { collider, body, local, seen_at: pose.to_world(local), is_new })
    }

    /// Looks again, `dt` seconds later.
    pub(crate) fn measure(self, probes: &Probes, dt: f32) -> Option<Measured> {
        let velocity =
            (probes.collider_state(self.collider)?.pose.to_world(self.local) - self.seen_at) / dt;
        let is_motion = velocity.length() < FASTEST_NEIGHBOUR * probes.body().scale.max(1.0);
        is_motion.then_some(Measured { neighbour: self, velocity })
    }

    pub(crate) fn is(&self, surface: &Surface) -> bool {
        let Self { body, collider, .. } = *self;
        body == surface.body || collider == surface.collider
    }
}
