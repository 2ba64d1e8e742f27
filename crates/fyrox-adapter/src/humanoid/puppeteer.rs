//! Showing a poser's work on a model's nodes. It writes the bones that it poses, those that a clip is
//! moving, and nothing else.

use std::sync::Arc;

use pose_core::{Clip, Motion, Poser, Repertoire, Transform};

use super::clips::{Baked, BakedAction};
use super::effects::Effects;
use super::model::Model;
use super::study::{Study, no_clip};
use crate::prelude::*;
use crate::{engine, report};

/// A bone that has moved by less than this share of its length, or turned by about as many radians, has not.
const STILL: f32 = 2e-5;
/// How long the figure takes to come out of the pose that a cutscene left it in.
const FADE_SECONDS: f32 = 0.3;

#[derive(Clone, Debug)]
pub(super) struct Puppeteer {
    pub poser: Poser,
    clips: Vec<(Motion, Arc<Baked<Repertoire>>)>,
    /// The clips that have been asked for by name, the missing ones too.
    named: Vec<(String, Option<Arc<BakedAction>>)>,
    /// What each bone was last given.
    written: Vec<Transform>,
    /// The effects that are showing.
    showing: Vec<Arc<Effects>>,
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
            Some((
                motion,
                study.clips[clip].for_motion(graph, (model, measure), (motion, style.into()))?,
            ))
        };
        let clips = Vec::from_iter(study.picks.iter().filter_map(bake));
        for (motion, baked) in &clips {
            repertoire.share_clip(*motion, &baked.sampled);
        }
        if let Some(mut earlier) = earlier {
            earlier.poser.set_repertoire(repertoire);
            return Some(Self { clips, named: Vec::new(), ..earlier });
        }
        let written = (0..model.nodes.len()).map(|bone| model.bone(bone).transform()).collect();
        Some(Self {
            poser: Poser::new(repertoire),
            clips,
            written,
            named: Vec::new(),
            showing: Vec::new(),
            is_lent: false,
            left: Vec::new(),
            seconds_faded: 0.0,
        })
    }

    /// The clip with this `name`, to be played on top. One that is missing is reported once.
    pub(super) fn clip(&mut self, graph: &Graph, study: &Study, name: &str) -> Option<Arc<Clip>> {
        let index = self.named.iter().position(|it| it.0 == name).unwrap_or_else(|| {
            let clip = study.clip_named(name).map(|it| &study.clips[it]);
            let fault =
                clip.is_none().then(|| no_clip(graph[study.model.root].name(), name, &study.clips));
            if let Some(it) = fault.filter(|it| !study.faults.contains(it)) {
                report::warning(it);
            }
            self.named.push((
                name.to_owned(),
                clip.and_then(|it| it.for_action(graph, (&study.model, &study.measure))),
            ));
            self.named.len() - 1
        });
        self.named[index].1.as_ref().map(|baked| Arc::clone(&baked.sampled))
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
        let under = self.poser.playback().and_then(|playback| {
            let baked = &self.clips.iter().find(|it| it.0 == playback.motion)?.1;
            Some((baked.effects.as_ref()?, playback.share, playback.weight))
        });
        let on_top = self.poser.actions().playing().filter_map(|it| {
            let mut all = self.named.iter().filter_map(|named| named.1.as_ref());
            let baked = all.find(|baked| Arc::ptr_eq(&baked.sampled, &it.action.clip))?;
            Some((baked.effects.as_ref()?, it.seconds / it.action.clip.seconds(), it.weight))
        });
        for effects in self.showing.drain(..) {
            effects.show(graph, model, 0.0, 0.0);
        }
        for (effects, share, weight) in under.into_iter().chain(on_top) {
            effects.show(graph, model, share, weight);
            self.showing.push(Arc::clone(effects));
        }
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
        for effects in &self.showing {
            effects.show(graph, model, 0.0, 0.0);
        }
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
