//! A clip, sampled once into changes from the bind pose, and made to stay in place.

use glam::Vec3;
use ledge_core::Pose;

use super::motion::Motion;
use super::steps::{self, Steps};
use crate::figure::Figure;
use crate::math::mix;
use crate::posture::Posture;
use crate::skeleton::Transform;

const FRAMES_EACH_SECOND: f32 = 40.0;
const MOST_FRAMES: f32 = 600.0;
/// Feet that are both this high are off the ground.
const AIRBORNE: f32 = 0.06;

#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub seconds: f32,
    /// Every bone of the first frame, then of the next. The last frame is at the very end.
    changes: Vec<Pose>,
    /// What takes each frame's travel out.
    offsets: Vec<Vec3>,
    pub steps: Option<Steps>,
    /// Where the feet stand in its first frame.
    pub stance: [Vec3; 2],
    /// The shares of its length between which a jump is in the air.
    pub flight: [f32; 2],
}

impl Clip {
    pub(super) fn bake(
        figure: &Figure,
        motion: Motion,
        seconds: f32,
        mut sample: impl FnMut(f32, &mut [Transform]),
    ) -> Self {
        let seconds = if seconds.is_finite() { seconds.max(1e-3) } else { 1e-3 };
        let last = (seconds * FRAMES_EACH_SECOND).ceil().clamp(1.0, MOST_FRAMES);
        let (mut changes, mut postures, mut bones) =
            (Vec::new(), Vec::new(), figure.rest().to_vec());
        for frame in 0..=last as u16 {
            let mut transforms: Vec<_> = figure.rest_transforms().collect();
            sample(seconds * f32::from(frame) / last, &mut transforms);
            changes
                .extend(transforms.iter().enumerate().map(|(bone, it)| figure.change_of(bone, it)));
            figure.compose(&changes[changes.len() - bones.len()..], &mut bones);
            postures.push(figure.posture_of(&bones));
        }
        let offsets = offsets(figure, motion, &postures);
        for (posture, &position) in postures.iter_mut().zip(&offsets) {
            posture.carry(&Pose { position, ..Pose::default() });
        }
        let is_aloft = |posture: &Posture| steps::lowest(figure, posture) > AIRBORNE;
        let flight = postures.iter().position(is_aloft).zip(postures.iter().rposition(is_aloft));
        let flight = flight.filter(|_| motion == Motion::Jump);
        Self {
            seconds,
            changes,
            offsets,
            steps: motion
                .is_stepping()
                .then(|| Steps::measure(figure, &postures, seconds))
                .flatten(),
            stance: postures[0].feet.map(|foot| foot.place.with_y(0.0)),
            flight: flight
                .map_or([0.0, 1.0], |(first, end)| [first as f32 / last, end as f32 / last]),
        }
    }

    /// Writes the bones' changes at a `share` of its length, and returns what takes its travel out.
    pub(super) fn sample(&self, share: f32, changes: &mut [Pose]) -> Vec3 {
        let last = self.offsets.len() - 1;
        let at = share.clamp(0.0, 1.0) * last as f32;
        let frame = (at as usize).min(last - 1);
        let (share, (before, after)) =
            (at - frame as f32, self.changes[frame * changes.len()..].split_at(changes.len()));
        for (change, (before, after)) in changes.iter_mut().zip(before.iter().zip(after)) {
            *change = between(before, after, share);
        }
        mix(self.offsets[frame], self.offsets[frame + 1], share)
    }
}

#[inline]
pub(super) fn between(from: &Pose, to: &Pose, share: f32) -> Pose {
    Pose {
        position: from.position.lerp(to.position, share),
        rotation: from.rotation.lerp(to.rotation, share),
    }
}

/// On the ground, a clip keeps its sway about an even travel. Elsewhere the capsule does all the moving.
fn offsets(figure: &Figure, motion: Motion, postures: &[Posture]) -> Vec<Vec3> {
    let standing = Vec3::Y * figure.build.hips_height;
    if !motion.is_on_ground() {
        // A game's own move may be on the ground, where its height is its own.
        let kept = Vec3::new(1.0, f32::from(motion != Motion::Custom), 1.0);
        return postures.iter().map(|posture| (standing - posture.hips) * kept).collect();
    }
    let (count, travel) =
        (postures.len() as f32, postures[postures.len() - 1].hips - postures[0].hips);
    let middle = postures.iter().map(|posture| posture.hips).sum::<Vec3>() / count;
    // A rolling foot dips below the floor now and then, so the very lowest frames are passed over.
    let mut heights: Vec<_> = postures.iter().map(|it| steps::lowest(figure, it)).collect();
    heights.sort_by(f32::total_cmp);
    let floor = heights[heights.len() / 7];
    let offset =
        |frame: usize| -(middle + travel * (frame as f32 / (count - 1.0) - 0.5)).with_y(floor);
    (0..postures.len()).map(offset).collect()
}
