//! Clips: those that are played in place of a pose where they suit, and those that a game plays on top.

mod action;
mod actions;
mod baked;
mod base;
mod layer;
mod lock;
mod motion;
mod move_clip;
mod overlay;
mod steps;
mod warp;

use std::sync::Arc;

pub use action::{Action, ActionEvent, BodyPart};
pub use actions::{Actions, Progress};
pub use baked::Clip;
pub(crate) use base::Base;
pub(crate) use layer::Layer;
pub use layer::Playback;
pub use motion::{Motion, clip_like};
pub use move_clip::MoveClip;

use crate::figure::Figure;
use crate::skeleton::Transform;

/// How a motion is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Its clip with IK, unless that would be played far from its own pace. Otherwise it is posed.
    #[default]
    Automatic,
    /// Its clip at any pace, with feet locked to the ground and hands to the lip.
    ClipWithIk,
    /// Its clip as it is, but for its pace and any travel.
    Clip,
    /// It is posed, whatever clip there is.
    Posed,
}

/// A figure, and the clips that it has.
#[derive(Clone, Debug)]
pub struct Repertoire {
    figure: Figure,
    clips: Vec<Option<(Arc<Clip>, Style)>>,
}

impl Repertoire {
    /// A figure with no clips, whose every motion is posed.
    pub fn new(figure: Figure) -> Self {
        Self { figure, clips: vec![None; Motion::ALL.len()] }
    }

    /// Gives `motion` a clip that lasts `seconds`, in place of any that it had. `sample` is called
    /// with times from 0 to that, and writes the transforms of the bones that the clip moves.
    pub fn set_clip(
        &mut self,
        motion: Motion,
        style: Style,
        seconds: f32,
        sample: impl FnMut(f32, &mut [Transform]),
    ) {
        let clip = (style != Style::Posed)
            .then(|| Clip::for_motion(&self.figure, motion, seconds, sample));
        self.clips[motion as usize] = clip.map(|clip| (Arc::new(clip), style));
    }

    /// Gives `motion` the clip that it has in `other`, which is for the same figure, with no work and no copy.
    pub fn share_clip(&mut self, motion: Motion, other: &Self) {
        if other.figure.rest() == self.figure.rest() {
            self.clips[motion as usize].clone_from(&other.clips[motion as usize]);
        }
    }

    /// The figure.
    pub fn figure(&self) -> &Figure {
        &self.figure
    }

    /// The speed at which the feet of a stepping clip go by, in heights of the figure each second.
    pub fn pace(&self, motion: Motion) -> Option<f32> {
        Some(self.get(motion)?.0.steps.as_ref()?.speed / crate::figure::HEIGHT)
    }

    pub(crate) fn has(&self, motion: Motion) -> bool {
        self.get(motion).is_some()
    }

    fn get(&self, motion: Motion) -> Option<(&Clip, Style)> {
        self.clips[motion as usize].as_ref().map(|(clip, style)| (&**clip, *style))
    }
}
