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
/// How long the figure takes to come out of the pose that a cutscene left it in.
const FADE_SECONDS: f32 = 0.3;

#[derive(Clone, Debug)]
pub(super) struct Puppeteer {
    pub poser: Poser,
    clips: Vec<(Motion, Arc<Baked>)>,
    /// What each bone was last given.
    written: Vec<Transform>,
    /// The clip whose effects are showing.
    showing: Option<Arc<Baked>>,
    /// A cutscene has the model.
    is_lent: bool,
    /// How the last one left each node, until that has faded out.
    left: Vec<(Handle<Node>, Transform)>,
    seconds_faded: f32,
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
        Some(Self {
            poser: Poser::new(repertoire),
            clips,
            written,
            showing: None,
            is_lent: false,
            left: Vec::new(),
            seconds_faded: 0.0,
        })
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

    /// Notes that something else moves the model for now.
    pub(super) fn lend(&mut self) {
        self.is_lent = true;
    }

    /// Notes how the model was left, if it was lent.
    pub(super) fn take_back(&mut self, graph: &mut Graph, model: &Model) {
        if !std::mem::take(&mut self.is_lent) {
            return;
        }
        let mut left =
            vec![(model.root, engine::plain_transform(graph[model.root].local_transform()))];
        for bone in
            (0..self.written.len()).filter(|&bone| self.poser.repertoire().figure().poses(bone))
        {
            left.extend(
                model
                    .node_mut(graph, bone)
                    .map(|node| (node.handle(), engine::plain_transform(node.local_transform()))),
            );
        }
        (self.left, self.seconds_faded) = (left, 0.0);
    }

    /// Takes the pose that has just been shown back toward the one that a cutscene left, less and less.
    pub(super) fn fade_in(&mut self, graph: &mut Graph, dt: f32) {
        self.seconds_faded = (self.seconds_faded + dt).min(FADE_SECONDS);
        let share = self.seconds_faded / FADE_SECONDS;
        let share = share * share * (3.0 - 2.0 * share);
        for (handle, from) in &self.left {
            let Ok(node) = graph.try_get_node_mut(*handle) else { continue };
            let to = engine::plain_transform(node.local_transform());
            let (translation, rotation) = (
                from.translation.lerp(to.translation, share),
                from.rotation.slerp(to.rotation, share),
            );
            engine::set_plain_transform(node, &Transform { translation, rotation, ..to });
        }
        if share == 1.0 {
            self.left.clear();
        }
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
