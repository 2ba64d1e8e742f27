//! A model's clips, as Fyrox has them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use fyrox::fxhash::FxHasher64;
use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::scene::animation::prelude::Track;
use fyrox::scene::animation::{Animation, AnimationPlayer};
use pose_core::{Figure, Motion, Repertoire, Retarget, Style, Transform};

use super::effects::Effects;
use super::library::Library;
use super::measure::Measure;
use super::model::Model;
use super::recent::Recent;
use crate::engine::{self, Turns};
use crate::prelude::*;

/// Clips for a motion, each in a repertoire of its own, and clips to play on top.
static FOR_MOTIONS: Recent<Baked<Repertoire>> = Recent::new(256);
static FOR_ACTIONS: Recent<BakedAction> = Recent::new(256);

pub(super) type BakedAction = Baked<Arc<pose_core::Clip>>;

/// A clip that is ready to be played.
#[derive(Debug)]
pub(super) struct Baked<T> {
    pub sampled: T,
    pub effects: Option<Arc<Effects>>,
}

/// A clip that moves some node of the model, or one in a file of clips.
#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub name: String,
    pub library: Option<Arc<Library>>,
    /// In the library's graph, if it is from one.
    player: Handle<Node>,
    handle: Handle<Animation>,
}

/// Writes the transforms of a figure's bones at so many seconds.
type Sampler<'a> = &'a mut dyn FnMut(f32, &mut [Transform]);

/// The clips of the animation players under `body` and under the model.
pub(super) fn find(graph: &Graph, body: Handle<Node>, model: &Model) -> Vec<Clip> {
    let outside = graph.traverse_handle_iter(body).filter(|node| !model.indices.contains_key(node));
    let mut clips = Vec::new();
    for player in model.nodes.iter().copied().chain(outside) {
        let Some(node) = graph[player].component_ref::<AnimationPlayer>() else { continue };
        let moves_model = |clip: &Animation| {
            clip.track_bindings().values().any(|it| model.indices.contains_key(&it.target()))
        };
        let own = node.animations().pair_iter().filter(|(_, clip)| moves_model(clip));
        clips.extend(own.map(|(handle, clip)| Clip {
            name: clip.name().to_owned(),
            library: None,
            player,
            handle,
        }));
    }
    clips
}

/// The clips of a `library`. One that is alone there takes the name of its file, since sites give all their downloads the same.
pub(super) fn in_library(library: &Arc<Library>) -> Vec<Clip> {
    let named = |graph: &Graph| {
        let mut clips = find(graph, library.model.root, &library.model);
        for clip in &mut clips {
            clip.library = Some(Arc::clone(library));
        }
        if let [only] = clips.as_slice() {
            clips.insert(0, Clip { name: library.stem(graph), ..only.clone() });
        }
        Some(clips)
    };
    library.read(named).unwrap_or_default()
}

impl Clip {
    /// The animation, if it is the model's own.
    pub(super) fn own<'a>(&self, graph: &'a Graph) -> Option<&'a Animation> {
        self.library.is_none().then(|| self.animation(graph))?
    }

    fn animation<'a>(&self, graph: &'a Graph) -> Option<&'a Animation> {
        let player = graph.try_get_node(self.player).ok()?.component_ref::<AnimationPlayer>()?;
        player.animations().try_get(self.handle).ok()
    }

    /// Samples it for a `motion` of a humanoid, unless that has been done for another wearer.
    pub(super) fn for_motion(
        &self,
        graph: &Graph,
        wearer: (&Model, &Measure),
        (motion, style): (Motion, Style),
    ) -> Option<Arc<Baked<Repertoire>>> {
        self.bake(
            graph,
            wearer,
            (&FOR_MOTIONS, [motion as usize, style as usize]),
            |figure, seconds, sample| {
                let mut repertoire = Repertoire::new(figure.clone());
                repertoire.set_clip(motion, style, seconds, sample);
                repertoire
            },
        )
    }

    /// The same, to be played on top.
    pub(super) fn for_action(
        &self,
        graph: &Graph,
        wearer: (&Model, &Measure),
    ) -> Option<Arc<BakedAction>> {
        self.bake(graph, wearer, (&FOR_ACTIONS, [0; 2]), |figure, seconds, sample| {
            Arc::new(pose_core::Clip::new(figure, seconds, sample))
        })
    }

    fn bake<T>(
        &self,
        graph: &Graph,
        (model, measure): (&Model, &Measure),
        (recent, purpose): (&Recent<Baked<T>>, [usize; 2]),
        make: impl FnOnce(&Figure, f32, Sampler) -> T,
    ) -> Option<Arc<Baked<T>>> {
        let figure = measure.figure.as_ref().ok()?;
        let (source, source_measure) =
            self.library.as_ref().map_or((model, measure), |it| (&it.model, &it.measure));
        let bake = |graph: &Graph| {
            let clip = self.animation(graph)?;
            let state = clip.tracks_data().state();
            let tracks = Tracks::of(graph, source, clip, state.data_ref()?.tracks());
            let (source_figure, hasher) =
                (source_measure.figure.as_ref().ok()?, &mut FxHasher64::default());
            (measure.key, source_measure.key, purpose, self.library.is_some()).hash(hasher);
            tracks.hash(clip, hasher);
            Some(recent.get(hasher.finish(), || {
                let turns =
                    Vec::from_iter(tracks.bound.iter().map(|it| Turns::new(it.1.data_container())));
                // Many clips begin a frame before their first key, which would be a hitch in every loop.
                let first_key = turns.iter().filter_map(Turns::start).reduce(f32::min);
                let span =
                    clip.time_slice().start.max(first_key.unwrap_or(0.0))..clip.time_slice().end;
                let mut retarget =
                    self.library.is_some().then(|| Retarget::new(source_figure, figure));
                let mut own = vec![Transform::default(); source.nodes.len()];
                let sampled = make(figure, span.end - span.start, &mut |time, transforms| {
                    tracks.sample(&turns, span.start + time, &mut own);
                    match &mut retarget {
                        Some(retarget) => retarget.apply(&own, transforms),
                        None => transforms.copy_from_slice(&own),
                    }
                });
                let effects =
                    retarget.is_none().then(|| Effects::of(model, &tracks.bound, span)).flatten();
                Baked { sampled, effects: effects.map(Arc::new) }
            }))
        };
        match &self.library {
            Some(library) => library.read(bake),
            None => bake(graph),
        }
    }
}

/// The tracks of a clip that are bound to a model, each with the index of its bone.
struct Tracks<'a> {
    graph: &'a Graph,
    model: &'a Model,
    bound: Vec<(usize, &'a Track)>,
}

impl<'a> Tracks<'a> {
    fn of(graph: &'a Graph, model: &'a Model, clip: &Animation, all: &'a [Track]) -> Self {
        let bound = all.iter().filter_map(|track| {
            let binding = clip.track_bindings().get(&track.id());
            // The game may have removed the node.
            let binding =
                binding.filter(|it| it.is_enabled() && graph.is_valid_handle(it.target()))?;
            Some((*model.indices.get(&binding.target())?, track))
        });
        Self { graph, model, bound: bound.collect() }
    }

    fn hash(&self, clip: &Animation, hasher: &mut impl Hasher) {
        [clip.time_slice().start, clip.time_slice().end].map(f32::to_bits).hash(hasher);
        for (bone, track) in &self.bound {
            (bone, track.id()).hash(hasher);
            let keys = track.data_container().curves_ref().iter().flat_map(|curve| curve.keys());
            for key in keys {
                (key.location.to_bits(), key.value.to_bits()).hash(hasher);
            }
        }
    }

    fn sample(&self, turns: &[Turns], time: f32, transforms: &mut [Transform]) {
        // What a clip leaves alone is as the file saved it, which need not be as it was bound.
        for (bone, transform) in transforms.iter_mut().enumerate() {
            *transform = self.model.bone(bone).transform();
        }
        for (&(bone, track), turns) in self.bound.iter().zip(turns) {
            let mut own = self.graph[self.model.nodes[bone]].local_transform().clone();
            engine::write_plain(&mut own, &transforms[bone]);
            match (track.value_binding(), track.data_container().fetch(time)) {
                (ValueBinding::Position, Some(TrackValue::Vector3(place))) => {
                    own.set_position(place)
                }
                (ValueBinding::Rotation, _) => match turns.at(time) {
                    Some(turn) => own.set_rotation(turn.into()),
                    None => continue,
                },
                _ => continue,
            };
            transforms[bone] = engine::plain_transform(&own);
        }
    }
}

/// Fyrox plays every clip of a new model at once. This stops all but those at the indices that are wanted.
pub(super) fn play_only(graph: &mut Graph, clips: &[Clip], is_wanted: impl Fn(usize) -> bool) {
    for (index, clip) in clips.iter().enumerate().filter(|it| it.1.library.is_none()) {
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(clip.player)
            // A plain write would mark the clips as changed, and cut them off from their file.
            && let Ok(own) = player.animations_mut().get_value_mut_silent().try_get_mut(clip.handle)
        {
            // One that was playing in a saved game goes on.
            if own.is_enabled() != is_wanted(index) {
                own.set_enabled(is_wanted(index)).rewind();
            }
        }
    }
}
