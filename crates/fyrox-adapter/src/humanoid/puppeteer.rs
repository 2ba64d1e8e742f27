//! Showing a poser's work on a model's nodes. It writes the bones that it poses, those that a clip is
//! moving, and nothing else.

use std::sync::Arc;

use pose_core::{Motion, Poser, Repertoire, Transform};

use super::clips::Baked;
use super::model::Model;
use super::study::Study;
use crate::engine;
use crate::prelude::*;

/// A bone that has moved by less than this share of its length, or turned by about as many radians, has not.
const STILL: f32 = 2e-5;

#[derive(Clone, Debug)]
pub(super) struct Puppeteer {
    pub poser: Poser,
    clips: Vec<(Motion, Arc<Baked>)>,
    /// What each bone was last given.
    written: Vec<Transform>,
    /// The clip whose effects are showing.
    showing: Option<Arc<Baked>>,
}

impl Puppeteer {
    /// One with the clips that were picked, if the model is a humanoid. It goes on from any `earlier` one.
    pub(super) fn new(graph: &Graph, study: &Study, earlier: Option<Self>) -> Option<Self> {
        let (model, measure) = (&study.model, &*study.measure);
        let mut repertoire = Repertoire::new(measure.figure.clone().ok()?);
        let bake = |&(motion, clip, style): &(Motion, usize, super::ClipStyle)| {
            Some((motion, study.clips[clip].bake(graph, (model, measure), (motion, style.into()))?))
        };
        let clips = Vec::from_iter(study.picks.iter().filter_map(bake));
        clips.iter().for_each(|(motion, baked)| repertoire.share_clip(*motion, &baked.repertoire));
        if let Some(mut earlier) = earlier {
            earlier.poser.set_repertoire(repertoire);
            return Some(Self { clips, ..earlier });
        }
        let written = (0..model.nodes.len()).map(|bone| model.bone(bone).transform()).collect();
        Some(Self { poser: Poser::new(repertoire), clips, written, showing: None })
    }

    pub(super) fn show(&mut self, graph: &mut Graph, model: &Model) {
        let figure = self.poser.repertoire().figure();
        for (bone, (posed, written)) in
            self.poser.transforms().iter().zip(&mut self.written).enumerate()
        {
            if figure.poses(bone) || has_moved(written, posed) {
                *written = *posed;
                write(graph, model, bone, posed);
            }
        }
        let playing = self.poser.playback().and_then(|playback| {
            Some((playback, &self.clips.iter().find(|it| it.0 == playback.motion)?.1))
        });
        let ended =
            self.showing.take().filter(|old| playing.is_none_or(|it| !Arc::ptr_eq(old, it.1)));
        ended.inspect(|clip| play_effects(graph, model, clip, 0.0, 0.0));
        self.showing = playing.map(|(playback, clip)| {
            play_effects(graph, model, clip, playback.share, playback.weight);
            Arc::clone(clip)
        });
    }

    /// Leaves the model as it was authored, so that it can be put on again.
    pub(super) fn let_go(self, graph: &mut Graph, model: &Model) {
        self.showing.inspect(|clip| play_effects(graph, model, clip, 0.0, 0.0));
        for (bone, written) in self.written.iter().enumerate() {
            let authored = model.bone(bone).transform();
            if *written != authored {
                write(graph, model, bone, &authored);
            }
        }
    }
}

fn has_moved(from: &Transform, to: &Transform) -> bool {
    let length = from.translation.length().max(1.0);
    from.translation.distance(to.translation) > STILL * length
        || (from.rotation * to.rotation.conjugate()).xyz().length() > STILL
}

/// Its scale is the game's and its clips'.
fn write(graph: &mut Graph, model: &Model, bone: usize, transform: &Transform) {
    if let Some(node) = model.node_mut(graph, bone) {
        let scale = (**node.local_transform().scale()).into();
        engine::set_plain_transform(node, &Transform { scale, ..*transform });
    }
}

fn play_effects(graph: &mut Graph, model: &Model, clip: &Baked, share: f32, weight: f32) {
    let time = clip.span.start + share * (clip.span.end - clip.span.start);
    clip.effects.iter().for_each(|effect| _ = effect.apply(graph, model, time, weight));
}
