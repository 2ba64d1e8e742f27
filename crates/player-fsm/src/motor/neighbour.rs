//! Watching what is nearby, to learn a motion that physics knows nothing of.

use glam::Vec3;
use ledge_core::{FrameId, Hit, Probes};

/// Walls up to this fast, in metres per second for the default body, are seen coming.
pub(crate) const FASTEST_WALL: f32 = 8.0;

/// A point on a nearby collider, and where it was last seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Neighbour {
    pub frame: FrameId,
    pub local: Vec3,
    pub seen_at: Vec3,
}

impl Neighbour {
    pub(crate) fn watch(probes: &Probes, hit: &Hit) -> Option<Self> {
        let pose = probes.frame(hit.surface.frame)?.pose;
        let local = pose.to_local(hit.point);
        Some(Self { frame: hit.surface.frame, local, seen_at: pose.to_world(local) })
    }

    pub(crate) fn velocity(&self, probes: &Probes, dt: f32) -> Option<Vec3> {
        let velocity = (probes.frame(self.frame)?.pose.to_world(self.local) - self.seen_at) / dt;
        let believable = velocity.length() < 4.0 * FASTEST_WALL * probes.body().scale;
        (believable && velocity != Vec3::ZERO).then_some(velocity)
    }
}
