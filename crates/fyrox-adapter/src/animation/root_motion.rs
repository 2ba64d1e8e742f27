//! Moving the body as a clip moves its root.

use std::sync::Arc;

use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::scene::animation::{Animation, AnimationPlayer};
use fyrox::script::ScriptDeinitContext;
use glam::Mat3;
use player_fsm::CustomState;
use pose_core::RootMove;

use crate::prelude::*;
use crate::report::Once;
use crate::{Character, Humanoid, Missing, SetupError, engine};

/// A clip's travel is kept as this many straight pieces.
const PIECES: u16 = 120;

/// Gives a character a move in which it travels as a clip of its model does, as in a roll or a lunge.
/// The move is swept like any other. Put it on or under the character, and call [`RootMotion::play`].
///
/// A [`Humanoid`] on the character's body shows the clip in place. Without one, play it in place
/// yourself.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "17d67c56-91c4-434d-a827-8fbc7d6be980")]
#[visit(optional)]
#[non_exhaustive]
pub struct RootMotion {
    /// The name of the clip, which is also that of the move.
    pub clip: InheritableVariable<String>,
    /// The number of its [`CustomState`].
    pub state: InheritableVariable<u16>,
    /// Only the clip's level motion counts, and the body follows the ground. It then begins only there.
    pub keeps_to_ground: InheritableVariable<bool>,
    #[reflect(hidden)]
    is_wanted: bool,
    #[reflect(hidden)]
    is_playing: bool,
    /// The Humanoid's own clip for custom states. Release 0.2 kept it here while this one had its place.
    #[reflect(hidden)]
    displaced: Option<String>,
    /// The move that the character has been given. One that is loaded or cloned has none.
    #[reflect(hidden)]
    #[visit(skip)]
    given: Option<RootMove>,
    /// Whether the character's time stood still at the last update.
    #[reflect(hidden)]
    #[visit(skip)]
    was_stopped: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

impl Default for RootMotion {
    fn default() -> Self {
        Self::new("", CustomState(0))
    }
}

impl RootMotion {
    /// The script for the clip called `clip`, which plays as `state`.
    pub fn new(clip: &str, state: CustomState) -> Self {
        Self {
            clip: clip.to_owned().into(),
            state: state.0.into(),
            keeps_to_ground: true.into(),
            is_wanted: false,
            is_playing: false,
            displaced: None,
            given: None,
            was_stopped: false,
            fault: Once::default(),
        }
    }

    /// Begins the move within two ticks of its own time, and cuts any other root motion short. It does nothing while the character is in this
    /// move already, in another of the game's own that does not yield to it, or off the ground that the move keeps to.
    pub fn play(&mut self) {
        self.is_wanted = true;
    }

    /// The character's body, and the move that it should now be given, if any.
    fn renewed(
        &mut self,
        graph: &Graph,
        own: Handle<Node>,
        now: f32,
    ) -> Result<Option<(Handle<Node>, RootMove)>, SetupError> {
        let (body, character) = Character::served(graph, Handle::NONE, own)?;
        let is_busy =
            character.move_name() == self.given.as_ref().map_or(self.clip.as_str(), |it| &it.clip);
        let is_other = self.given.as_ref().is_some_and(|it| *it.clip != **self.clip);
        // The time scale may be set before the character's tick or after it.
        let is_stopped = character.time_scale() == 0.0;
        let is_stopped = std::mem::replace(&mut self.was_stopped, is_stopped) || is_stopped;
        let renewed = match &self.given {
            // It has had one tick in which to take the move up.
            Some(given) if given.is_wanted => {
                character.command().filter(|_| !is_stopped).map(|_| {
                    self.is_wanted = false;
                    RootMove { is_wanted: false, ..given.clone() }
                })
            }
            // After a load, a move that had yet to be offered waits for as long as the character does.
            None if !self.is_playing && character.is_resuming(now) => None,
            Some(_) if (is_busy && !is_other) || !self.is_wanted => {
                (self.is_wanted, self.is_playing) = (false, self.is_playing && is_busy);
                None
            }
            _ => {
                let baked = self.bake(graph, body, character);
                (self.is_wanted, self.is_playing) =
                    (baked.is_some() && self.is_wanted && (is_other || !is_busy), baked.is_some());
                let baked = baked.ok_or_else(|| SetupError::new(graph, own, Missing::Clip))?;
                Some(RootMove { is_wanted: self.is_wanted, ..baked })
            }
        };
        Ok(renewed.map(|it| (body, it)))
    }

    fn bake(&self, graph: &Graph, body: Handle<Node>, character: &Character) -> Option<RootMove> {
        let players = graph
            .traverse_iter(body)
            .filter_map(|(_, node)| node.component_ref::<AnimationPlayer>());
        let clip = players
            .flat_map(|player| player.animations().iter())
            .find(|clip| clip.name() == *self.clip)?;
        let facing =
            engine::world_pose(graph, character.find_skin(graph, body).unwrap_or(body)).rotation;
        Some(RootMove {
            clip: Arc::from(clip.name()),
            places: travel(graph, clip)?
                .into_iter()
                .map(|place| facing.conjugate() * place)
                .collect(),
            seconds: clip.length(),
            number: Some(CustomState(*self.state)),
            keeps_to_ground: *self.keeps_to_ground,
            is_wanted: false,
        })
    }

    /// Undoes what release 0.2 left in a saved scene.
    fn give_back(&mut self, graph: &mut Graph, own: Handle<Node>) -> Option<()> {
        let (name, body) = (self.displaced.take()?, Character::find(graph, own)?.0);
        let humanoid = graph.try_get_script_of_mut::<Humanoid>(body).ok()?;
        humanoid.clips.custom.name.set_value_silent(name);
        humanoid.refresh();
        Some(())
    }
}

/// The places, along the world's axes, of the node that `clip` takes furthest.
fn travel(graph: &Graph, clip: &Animation) -> Option<Vec<Vec3>> {
    let state = clip.tracks_data().state();
    let tracks = state
        .data_ref()?
        .tracks()
        .iter()
        .filter(|track| *track.value_binding() == ValueBinding::Position);
    let paths = tracks.filter_map(|track| {
        let node = graph.try_get_node(clip.track_bindings().get(&track.id())?.target()).ok()?;
        let to_world = Mat3::from_mat4(engine::world_matrix(graph, node.parent()));
        let place = |piece| match track
            .data_container()
            .fetch(clip.time_slice().start + clip.length() * f32::from(piece) / f32::from(PIECES))?
        {
            TrackValue::Vector3(place) => {
                Some(to_world * Vec3::from(place)).filter(|it| it.is_finite())
            }
            _ => None,
        };
        (0..=PIECES).map(place).collect::<Option<Vec<_>>>()
    });
    let reach =
        |path: &Vec<Vec3>| path.iter().map(|place| place.distance(path[0])).fold(0.0, f32::max);
    paths.filter(|path| reach(path) > 0.0).max_by(|a, b| reach(a).total_cmp(&reach(b)))
}

impl ScriptTrait for RootMotion {
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.given = None;
        Ok(())
    }

    /// A move that is left on offer would begin again for ever.
    fn on_deinit(&mut self, context: &mut ScriptDeinitContext) -> GameResult {
        let graph = &mut context.scene.graph;
        if let Some((body, given)) =
            Character::find(graph, context.node_handle).map(|it| it.0).zip(self.given.as_ref())
        {
            graph.try_get_script_of_mut::<Character>(body)?.moves_mut().remove(&given.clip);
        }
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, own) = (&mut context.scene.graph, context.handle);
        self.give_back(graph, own);
        if engine::step_seconds(graph, context.dt) == 0.0 || !(self.is_wanted || self.is_playing) {
            return Ok(());
        }
        let renewed = self.renewed(graph, own, context.elapsed_time);
        if let Some((body, renewed)) = self.fault.check(renewed).flatten() {
            graph
                .try_get_script_of_mut::<Character>(body)?
                .add_move(&renewed.clip, renewed.clone());
            self.given = Some(renewed);
        }
        Ok(())
    }
}
