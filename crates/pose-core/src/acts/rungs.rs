//! Finding a ladder's rungs.

use glam::Vec3;
use ledge_core::Pose;

use crate::senses::Senses;

/// A ladder whose collider is one plank is taken to have a rung at every multiple of this many metres above its foot.
pub(super) const RUNG_SPACING: f32 = 0.3;
/// How far down, in metres, its foot is sought.
const LONGEST_LADDER: f32 = 40.0;
/// How far behind the ladder's face a rung is felt for, and how far up and down.
const DEPTHS: [f32; 2] = [0.015, 0.05];
const RANGE: f32 = 0.22;
/// A ray that begins inside one rung finds no other, so a second begins this much lower.
const THICKEST: f32 = 0.09;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rungs {
    /// A point on the floor under the ladder.
    foot: Vec3,
}

impl Rungs {
    /// Those of the ladder that the body is on, if it is on one.
    pub(super) fn of(senses: &Senses) -> Option<Self> {
        let floor = || {
            senses.ray(Vec3::Y * senses.step_height(), Vec3::NEG_Y, senses.sized(LONGEST_LADDER))
        };
        senses.is_on_ladder().then(|| Self { foot: floor().map_or(Vec3::ZERO, |it| it.point) })
    }

    pub(super) fn carry(&mut self, drift: &Pose) {
        self.foot = drift.to_world(self.foot);
    }

    /// The top of the rung that is nearest to `place`, on a ladder whose face has this `space`.
    pub(super) fn nearest(&self, senses: &Senses, space: &Pose, place: Vec3) -> Vec3 {
        let (up, inward) = (space.rotation * Vec3::Y, space.rotation * Vec3::Z);
        let starts = DEPTHS
            .into_iter()
            .flat_map(|depth| [RANGE, RANGE - THICKEST].map(|above| (depth, above)));
        let mut tops = starts.filter_map(|(depth, above)| {
            let top = senses.ray(place + inward * depth + up * above, -up, above + RANGE)?;
            (top.normal.dot(up) > 0.3).then_some(top.point)
        });
        tops.next().unwrap_or_else(|| {
            let spacing = senses.sized(RUNG_SPACING);
            let height = ((place.y - self.foot.y) / spacing).round() * spacing + self.foot.y;
            place + up * (height - place.y) / up.y
        })
    }
}
