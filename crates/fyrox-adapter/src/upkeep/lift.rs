//! A kinematic body that a clip moves or carries. Physics writes such a body's old pose over the animated
//! one, and a static body follows that exactly.

use fyrox::generic_animation::value::ValueBinding;
use fyrox::scene::animation::{Animation, AnimationPlayer};
use fyrox::scene::rigidbody::RigidBodyType;

use crate::prelude::*;
use crate::{FallingPlatform, PlatformMover, engine, rig};

pub(super) struct Lift {
    body: Handle<RigidBody>,
    player: Handle<AnimationPlayer>,
    clip: Handle<Animation>,
}

impl Lift {
    /// One for each of `bodies` and each clip of `players` that would move it.
    pub(super) fn all(
        graph: &Graph,
        players: &[Handle<AnimationPlayer>],
        bodies: impl Iterator<Item = Handle<RigidBody>>,
    ) -> Vec<Self> {
        let is_free = |body: &RigidBody| {
            !matches!(body.body_type(), RigidBodyType::Static | RigidBodyType::Dynamic)
                && !body.has_script::<PlatformMover>()
                && !body.has_script::<FallingPlatform>()
                && !rig::is_a_character(body)
        };
        let mut lifts = Vec::new();
        for body in bodies.filter(|&it| graph.try_get(it).is_ok_and(is_free)) {
            let line =
                Vec::from_iter(engine::ancestry(graph, body.to_base()).map(|it| it.handle()));
            for &player in players {
                let clips =
                    graph[player].animations().pair_iter().filter(|it| moves_any(it.1, &line));
                lifts.extend(clips.map(|(clip, _)| Self { body, player, clip }));
            }
        }
        lifts
    }

    /// Makes the body static once the clip plays. Returns whether that is still to come.
    pub(super) fn waits(&self, graph: &mut Graph) -> bool {
        let clip =
            graph.try_get(self.player).ok().and_then(|it| it.animations().try_get(self.clip).ok());
        let (Some(is_playing), Ok(body)) =
            (clip.map(Animation::is_enabled), graph.try_get_mut(self.body))
        else {
            return false;
        };
        if is_playing {
            body.set_body_type(RigidBodyType::Static);
        }
        !is_playing
    }
}

fn moves_any(clip: &Animation, nodes: &[Handle<Node>]) -> bool {
    let state = clip.tracks_data().state();
    state.data_ref().into_iter().flat_map(|it| it.tracks()).any(|track| {
        matches!(track.value_binding(), ValueBinding::Position | ValueBinding::Rotation)
            && clip.track_bindings().get(&track.id()).is_some_and(|it| nodes.contains(&it.target()))
    })
}
