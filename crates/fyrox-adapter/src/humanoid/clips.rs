//! A model's clips, as Fyrox has them.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use fyrox::fxhash::FxHasher64;
use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::scene::animation::prelude::Track;
use fyrox::scene::animation::{Animation, AnimationPlayer};
use pose_core::{Motion, Repertoire, Style};

use super::effects::Effect;
use super::measure::Measure;
use super::model::Model;
use super::recent::Recent;
use crate::engine::{self, Turns};
use crate::prelude::*;

static BAKED: Recent<Baked> = Recent::new(256);

/// A clip that is ready to be played for one motion.
#[derive(Debug)]
pub(super) struct Baked {
    /// It has just this clip.
    pub repertoire: Repertoire,
    pub effects: Vec<Effect>,
    /// The times of its start and its end.
    pub span: Range<f32>,
}

/// A clip that moves some node of the model.
#[derive(Clone, Debug)]
pub(super) struct Clip {
    pub name: String,
    pub player: Handle<Node>,
    pub handle: Handle<Animation>,
}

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
            player,
            handle,
        }));
    }
    clips
}

impl Clip {
    /// Samples it for a `motion` of a humanoid, unless that has been done for another wearer.
    pub(super) fn bake(
        &self,
        graph: &Graph,
        (model, measure): (&Model, &Measure),
        (motion, style): (Motion, Style),
    ) -> Option<Arc<Baked>> {
        let figure = measure.figure.as_ref().ok()?;
        let player = graph[self.player].component_ref::<AnimationPlayer>()?;
        let clip = player.animations().try_get(self.handle).ok()?;
        let state = clip.tracks_data().state();
        let tracks = state.data_ref()?.tracks().iter().filter_map(|track| {
            let binding = clip.track_bindings().get(&track.id()).filter(|it| it.is_enabled())?;
            Some((*model.indices.get(&binding.target())?, track))
        });
        let (tracks, span) = (Vec::from_iter(tracks), clip.time_slice());

        let hasher = &mut FxHasher64::default();
        (measure.key, motion as usize, style as usize, [span.start, span.end].map(f32::to_bits))
            .hash(hasher);
        for (bone, track) in &tracks {
            (bone, track.id()).hash(hasher);
            let keys = track.data_container().curves_ref().iter().flat_map(|curve| curve.keys());
            keys.for_each(|key| (key.location.to_bits(), key.value.to_bits()).hash(hasher));
        }
        Some(BAKED.get(hasher.finish(), || {
            let mut repertoire = Repertoire::new(figure.clone());
            let span = sample(graph, model, &tracks, span, &mut repertoire, (motion, style));
            let effects = tracks.iter().filter_map(|&(bone, track)| Effect::of(model, bone, track));
            Baked { repertoire, effects: effects.collect(), span }
        }))
    }
}

/// Gives `repertoire` the `tracks` of some bones over a `span` of time, and returns the part that it took.
fn sample(
    graph: &Graph,
    model: &Model,
    tracks: &[(usize, &Track)],
    span: Range<f32>,
    repertoire: &mut Repertoire,
    (motion, style): (Motion, Style),
) -> Range<f32> {
    let turns = Vec::from_iter(tracks.iter().map(|it| Turns::new(it.1.data_container())));
    // Many clips begin a frame before their first key, which would be a hitch in every loop.
    let start =
        span.start.max(turns.iter().filter_map(Turns::start).reduce(f32::min).unwrap_or(0.0));
    repertoire.set_clip(motion, style, span.end - start, |time, transforms| {
        // What a clip leaves alone is as the file saved it, which need not be as it was bound.
        for (bone, transform) in transforms.iter_mut().enumerate() {
            *transform = model.bone(bone).transform();
        }
        for (&(bone, track), turns) in tracks.iter().zip(&turns) {
            let mut own = graph[model.nodes[bone]].local_transform().clone();
            engine::write_plain(&mut own, &transforms[bone]);
            match (track.value_binding(), track.data_container().fetch(start + time)) {
                (ValueBinding::Position, Some(TrackValue::Vector3(place))) => {
                    own.set_position(place)
                }
                (ValueBinding::Rotation, _) => match turns.at(start + time) {
                    Some(turn) => own.set_rotation(turn.into()),
                    None => continue,
                },
                _ => continue,
            };
            transforms[bone] = engine::plain_transform(&own);
        }
    });
    start..span.end
}

/// Fyrox plays every clip of a new model at once. This stops all but the `wanted` one.
pub(super) fn play_only(graph: &mut Graph, clips: &[Clip], wanted: Option<usize>) {
    for (index, clip) in clips.iter().enumerate() {
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(clip.player)
            // A plain write would mark the clips as changed, and cut them off from their file.
            && let Ok(own) = player.animations_mut().get_value_mut_silent().try_get_mut(clip.handle)
        {
            // One that was playing in a saved game goes on.
            if own.is_enabled() != (wanted == Some(index)) {
                own.set_enabled(wanted == Some(index)).rewind();
            }
        }
    }
}
