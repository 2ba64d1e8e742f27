//! Going from one shot to another. The new one is live at once, and what the old one differed by fades out.

use glam::{Quat, Vec3};
use ledge_core::Pose;
use serde::{Deserialize, Serialize};

use super::sight::Sight;
use crate::easing::ramp;

/// A shot as it is shown, in the rig's space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Framing {
    pub pose: Pose,
    /// How many degrees wider than the lens it is.
    pub zoom: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Blend {
    /// The old shot in the space of the new one.
    difference: Framing,
    progress: f32,
}

impl Blend {
    /// A blend between two shots, unless a wall is in the way.
    pub(super) fn new(sight: &Sight, from: &Framing, to: &Framing) -> Option<Self> {
        let difference =
            Framing { pose: to.pose.inverse().place(&from.pose), zoom: from.zoom - to.zoom };
        sight
            .is_clear(from.pose.position, to.pose.position)
            .then_some(Self { difference, progress: 0.0 })
    }

    /// Takes `framing` back toward the old shot, a `share` of the blend later than before. Returns whether any is left.
    pub(super) fn apply(&mut self, sight: &Sight, framing: &mut Framing, share: f32) -> bool {
        self.progress += share;
        let (left, pose) = (ramp(1.0, 0.0, self.progress), &mut framing.pose);
        let (way, far) =
            (pose.rotation * self.difference.pose.position * left).normalize_and_length();
        if far > 0.0 {
            pose.position +=
                way * sight.sweep(pose.position, way, far).map_or(far, |it| it.distance);
        }
        // The shortest turn between two level views is not itself level.
        let turned = pose.rotation * Quat::IDENTITY.slerp(self.difference.pose.rotation, left);
        pose.rotation = super::angles::Angles::along(turned * Vec3::Z)
            .rotation()
            .lerp(pose.rotation, ramp(0.1, 0.0, left));
        framing.zoom += self.difference.zoom * left;
        left > 0.0
    }
}
