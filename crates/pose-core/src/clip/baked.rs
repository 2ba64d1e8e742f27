//! A clip, sampled once into changes from the bind pose, and made to stay in place.

use glam::Vec3;
use ledge_core::Pose;

use super::motion::Motion;
use super::steps::{self, Steps};
use crate::figure::{Change, Figure};
use crate::math::mix;
use crate::posture::Posture;
use crate::skeleton::Transform;

const FRAMES_EACH_SECOND: f32 = 60.0;
const MOST_FRAMES: f32 = 900.0;
/// Feet that are both this high are off the ground.
const AIRBORNE: f32 = 0.06;
/// A clip whose hips end further than this from where they began travels.
const LEAST_TRAVEL: f32 = 0.15;
/// So does one that stays in place, if its feet slide further than this.
const LEAST_IMPLIED_TRAVEL: f32 = 0.35;
/// The cosine of the tilt past which a pelvis has left its feet.
const TUMBLING: f32 = 0.3;
/// One that begins further than these from the middle and from the floor was not made to stand there.
const OFF_CENTRE: f32 = 0.4;
const OFF_FLOOR: f32 = 0.12;

/// A clip that has been sampled for one figure, and can be played on it as an [`Action`](crate::Action).
#[derive(Clone, Debug)]
pub struct Clip {
    pub(super) seconds: f32,
    /// Every bone of the first frame, then of the next. The last frame is at the very end.
    changes: Vec<Change>,
    /// Each frame's posture, with its travel taken out.
    postures: Vec<Posture>,
    /// How far an action has travelled by each frame. It is empty if that stays in place.
    pub(super) path: Vec<Vec3>,
    /// It was exported in place, and its path has been worked out from its feet.
    pub(super) is_path_implied: bool,
    /// It rolls or falls, and so makes no sense without its legs.
    pub(super) tumbles: bool,
    /// Whether each foot is planted from each frame to the next.
    planted: Vec<[bool; 2]>,
    pub(super) steps: Option<Steps>,
    /// The shares of its length between which a jump is in the air.
    pub(super) flight: [f32; 2],
}

impl Clip {
    /// Samples a clip that lasts `seconds`. `sample` is called with times from 0 to that, and writes the transforms of the bones
    /// that the clip moves. For a clip that was made for another skeleton, use a [`Retarget`](crate::Retarget) in it.
    pub fn new(figure: &Figure, seconds: f32, sample: impl FnMut(f32, &mut [Transform])) -> Self {
        let mut clip = Self::sampled(figure, seconds, sample);
        let (first, frame_seconds) =
            (clip.postures[0], clip.seconds / (clip.postures.len() - 1) as f32);
        let floor = Some(steps::lowest(figure, &first)).filter(|it| it.abs() < OFF_FLOOR);
        let start = Some(first.hips.with_y(0.0)).filter(|it| it.length() > OFF_CENTRE);
        clip.shift(|_| -start.unwrap_or_default().with_y(floor.unwrap_or(0.0)));
        clip.tumbles = clip.postures.iter().any(|it| (it.pelvis * Vec3::Y).y < TUMBLING);

        let (start, last) = (clip.postures[0].hips, clip.postures.len() - 1);
        let (way, far) = (clip.postures[last].hips - start).with_y(0.0).normalize_and_length();
        if far > LEAST_TRAVEL {
            clip.path = clip.postures.iter().map(|it| way * way.dot(it.hips - start)).collect();
        } else {
            let implied = steps::implied_path(figure, &clip.postures, frame_seconds);
            clip.is_path_implied = implied[last].length() > LEAST_IMPLIED_TRAVEL;
            if clip.is_path_implied {
                clip.shift(|frame| implied[frame]);
                clip.path = implied;
            }
        }
        clip.planted = steps::standing(figure, &clip.postures, frame_seconds);
        let path = clip.path.clone();
        clip.shift(|frame| -path.get(frame).copied().unwrap_or_default());
        clip
    }

    /// The same, for a state of the character.
    pub(super) fn for_motion(
        figure: &Figure,
        motion: Motion,
        seconds: f32,
        sample: impl FnMut(f32, &mut [Transform]),
    ) -> Self {
        let mut clip = Self::sampled(figure, seconds, sample);
        let offsets = offsets(figure, motion, &clip.postures);
        clip.shift(|frame| offsets[frame]);
        let (postures, last) = (&clip.postures, (clip.postures.len() - 1) as f32);
        let is_aloft = |posture: &Posture| steps::lowest(figure, posture) > AIRBORNE;
        let flight = postures.iter().position(is_aloft).zip(postures.iter().rposition(is_aloft));
        if let Some((first, end)) = flight.filter(|_| motion == Motion::Jump) {
            clip.flight = [first as f32 / last, end as f32 / last];
        }
        if let Some((steps, planted)) =
            motion.is_stepping().then(|| Steps::measure(figure, postures, clip.seconds)).flatten()
        {
            (clip.steps, clip.planted) = (Some(steps), planted);
        }
        clip
    }

    fn sampled(
        figure: &Figure,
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
        Self {
            seconds,
            changes,
            postures,
            path: Vec::new(),
            is_path_implied: false,
            tumbles: false,
            planted: Vec::new(),
            steps: None,
            flight: [0.0, 1.0],
        }
    }

    fn shift(&mut self, by: impl Fn(usize) -> Vec3) {
        for (frame, posture) in self.postures.iter_mut().enumerate() {
            posture.carry(&Pose { position: by(frame), ..Pose::default() });
        }
    }

    /// Its length, in seconds.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Whether it has root motion: it ends somewhere else than it began, or its feet slide as if it did.
    pub fn travels(&self) -> bool {
        !self.path.is_empty()
    }

    /// Whether it was sampled for a figure with as many bones as this one.
    pub(super) fn suits(&self, figure: &Figure) -> bool {
        self.changes.len() == self.postures.len() * figure.rest().len()
    }

    /// Where the feet stand in its first frame.
    pub(super) fn stance(&self) -> [Vec3; 2] {
        self.postures[0].feet.map(|foot| foot.place.with_y(0.0))
    }

    /// The frame before a `share` of its length, and the share of the way from that to the next.
    fn frame(&self, share: f32) -> (usize, f32) {
        let last = self.postures.len() - 1;
        let at = share.clamp(0.0, 1.0) * last as f32;
        let frame = (at as usize).min(last - 1);
        (frame, at - frame as f32)
    }

    pub(super) fn posture(&self, share: f32) -> Posture {
        let (frame, share) = self.frame(share);
        self.postures[frame].lerp(&self.postures[frame + 1], share)
    }

    pub(super) fn travel(&self, share: f32) -> Vec3 {
        let (frame, share) = self.frame(share);
        self.path.get(frame..=frame + 1).map_or(Vec3::ZERO, |it| mix(it[0], it[1], share))
    }

    pub(super) fn planted(&self, share: f32) -> Option<[bool; 2]> {
        self.planted.get(self.frame(share).0).copied()
    }

    /// Takes each of the bones' `changes` toward the clip's at a `share` of its length, by that bone's weight.
    pub(super) fn blend_into(
        &self,
        share: f32,
        changes: &mut [Change],
        weights: impl Iterator<Item = f32>,
    ) {
        let (frame, share) = self.frame(share);
        let (before, after) = self.changes[frame * changes.len()..].split_at(changes.len());
        for ((change, weight), (before, after)) in
            changes.iter_mut().zip(weights).zip(before.iter().zip(after))
        {
            if weight > 0.0 {
                let own = before.lerp(after, share);
                *change = if weight < 1.0 { change.lerp(&own, weight) } else { own };
            }
        }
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
