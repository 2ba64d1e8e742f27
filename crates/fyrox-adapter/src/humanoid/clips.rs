//! A model's clips, as Fyrox has them.

use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::scene::animation::{Animation, AnimationPlayer};
use pose_core::{Motion, Repertoire, Style};

use super::model::Model;
use crate::engine::{self, Turns};
use crate::prelude::*;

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
    /// Samples it into `repertoire`.
    pub(super) fn bake(
        &self,
        graph: &Graph,
        model: &Model,
        repertoire: &mut Repertoire,
        (motion, style): (Motion, Style),
    ) -> Option<()> {
        let clip = graph[self.player]
            .component_ref::<AnimationPlayer>()?
            .animations()
            .try_get(self.handle)
            .ok()?;
        let state = clip.tracks_data().state();
        let tracks = state.data_ref()?.tracks().iter().filter_map(|track| {
            let binding = clip.track_bindings().get(&track.id()).filter(|it| it.is_enabled())?;
            Some((
                *model.indices.get(&binding.target())?,
                track,
                Turns::new(track.data_container()),
            ))
        });
        let tracks: Vec<_> = tracks.collect();
        // Many clips begin a frame before their first key, which would be a hitch in every loop.
        let first_key = tracks.iter().filter_map(|it| it.2.start()).reduce(f32::min).unwrap_or(0.0);
        let (start, end) = (clip.time_slice().start.max(first_key), clip.time_slice().end);
        repertoire.set_clip(motion, style, end - start, |time, transforms| {
            // What a clip leaves alone is as the file saved it, which need not be as it was bound.
            for (bone, transform) in transforms.iter_mut().enumerate() {
                *transform = model.transform_of(bone);
            }
            for &(bone, track, ref turns) in &tracks {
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
        Some(())
    }
}

/// Fyrox plays every clip of a new model at once. This stops all but the `wanted` one.
pub(super) fn play_only(graph: &mut Graph, clips: &[Clip], wanted: Option<usize>) {
    for (index, clip) in clips.iter().enumerate() {
        if let Ok(player) = graph.try_get_mut_of_type::<AnimationPlayer>(clip.player)
            // A plain write would mark the clips as changed, and cut them off from their file.
            && let Ok(own) = player.animations_mut().get_value_mut_silent().try_get_mut(clip.handle)
        {
            own.set_enabled(wanted == Some(index)).rewind();
        }
    }
}
