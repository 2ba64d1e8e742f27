//! Moving the body as a clip moves its root.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::scene::animation::{Animation, AnimationPlayer};
use glam::Mat3;
use player_fsm::{CustomState, CustomStep, Rules, Situation, State};
use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::report::Once;
use crate::saved::Saved;
use crate::{Character, Humanoid, Missing, SetupError, engine};

/// A clip's travel is kept as this many straight pieces.
const PIECES: u16 = 120;

/// Gives a character a state in which it moves as a clip of its model does, as in a roll or a lunge.
/// The move is swept like any other. Put it on or under the character, and call [`RootMotion::play`].
///
/// A [`Humanoid`] on the character's body shows the clip in place. Without one, play it in place
/// yourself.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "17d67c56-91c4-434d-a827-8fbc7d6be980")]
#[visit(optional)]
#[non_exhaustive]
pub struct RootMotion {
    /// The name of the clip.
    pub clip: InheritableVariable<String>,
    /// The number of its [`CustomState`].
    pub state: InheritableVariable<u16>,
    /// Only the clip's level motion counts, and the body follows the ground. It then begins only there.
    pub keeps_to_ground: InheritableVariable<bool>,
    #[reflect(hidden)]
    is_wanted: bool,
    #[reflect(hidden)]
    playback: Lent,
    /// The Humanoid's own clip for custom states, while this one has its place.
    #[reflect(hidden)]
    displaced: Option<String>,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Playback {
    /// The root at even times, with +Z ahead and +Y up.
    places: Vec<Vec3>,
    seconds: f32,
    state: u16,
    keeps_to_ground: bool,
    is_wanted: bool,
    clock: f32,
}

/// The move that has been asked for or is under way, which the character shares.
#[derive(Debug, Default)]
struct Lent {
    playback: Option<Arc<Mutex<Playback>>>,
    /// The character has it. One that is loaded or cloned has not.
    is_known: bool,
}

impl Lent {
    fn new(playback: Option<Playback>) -> Self {
        Self { playback: playback.map(|it| Arc::new(Mutex::new(it))), is_known: false }
    }

    fn get(&self) -> Option<Playback> {
        self.playback.as_ref().map(|it| locked(it).clone())
    }
}

/// A copy must not steer the original's move.
impl Clone for Lent {
    fn clone(&self) -> Self {
        Self::new(self.get())
    }
}

impl Visit for Lent {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut saved = Saved(self.get());
        saved.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = Self::new(saved.0.filter(|it| it.places.len() > usize::from(PIECES)));
        }
        Ok(())
    }
}

impl Default for RootMotion {
    fn default() -> Self {
        Self {
            clip: String::new().into(),
            state: 0.into(),
            keeps_to_ground: true.into(),
            is_wanted: false,
            playback: Lent::default(),
            displaced: None,
            fault: Once::default(),
        }
    }
}

impl RootMotion {
    /// The script for the clip called `clip`, which plays as `state`.
    pub fn new(clip: &str, state: CustomState) -> Self {
        Self { clip: clip.to_owned().into(), state: state.0.into(), ..Self::default() }
    }

    /// Begins the move within two ticks, unless the character is in a state of the game's own, or off the
    /// ground that the move keeps to.
    pub fn play(&mut self) {
        self.is_wanted = true;
    }

    /// Gives the Humanoid its own clip back, once another custom state needs that.
    fn give_back(&mut self, graph: &mut Graph, own: Handle<Node>) -> Option<()> {
        self.displaced.as_ref()?;
        let (body, character) = Character::served(graph, Handle::NONE, own).ok()?;
        let is_another = matches!(character.state(), State::Custom(it) if it.0 != *self.state);
        let humanoid = graph.try_get_script_of_mut::<Humanoid>(body).ok()?;
        let name =
            self.displaced.take_if(|_| is_another && *humanoid.clips.custom.name == *self.clip)?;
        humanoid.clips.custom.name.set_value_silent(name);
        humanoid.refresh();
        Some(())
    }

    /// Drops a move that is over or was not taken up, and readies one that is wanted. Returns `body`.
    fn follow(
        &mut self,
        graph: &Graph,
        own: Handle<Node>,
        body: Handle<Node>,
        character: &Character,
    ) -> Result<Handle<Node>, SetupError> {
        let is_busy = matches!(character.state(), State::Custom(_));
        if self.playback.is_known && character.command().is_some() {
            self.playback.playback.iter().for_each(|it| locked(it).is_wanted = false);
            self.playback.playback.take_if(|_| !is_busy);
        }
        if std::mem::take(&mut self.is_wanted) {
            let baked = self
                .bake(graph, body, character)
                .ok_or_else(|| SetupError::new(graph, own, Missing::Clip))?;
            if !is_busy {
                self.playback = Lent::new(Some(baked));
            }
        }
        Ok(body)
    }

    fn bake(&self, graph: &Graph, body: Handle<Node>, character: &Character) -> Option<Playback> {
        let players = graph
            .traverse_iter(body)
            .filter_map(|(_, node)| node.component_ref::<AnimationPlayer>());
        let clip = players
            .flat_map(|player| player.animations().iter())
            .find(|clip| clip.name() == *self.clip)?;
        let facing =
            engine::world_pose(graph, character.find_skin(graph, body).unwrap_or(body)).rotation;
        let places =
            travel(graph, clip)?.into_iter().map(|place| facing.conjugate() * place).collect();
        Some(Playback {
            places,
            seconds: clip.length(),
            state: *self.state,
            keeps_to_ground: *self.keeps_to_ground,
            is_wanted: true,
            clock: 0.0,
        })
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

impl Playback {
    fn place(&self, seconds: f32) -> Vec3 {
        let piece = (seconds / self.seconds.max(f32::EPSILON)).clamp(0.0, 1.0) * f32::from(PIECES);
        let index = (piece as usize).min(usize::from(PIECES) - 1);
        self.places[index].lerp(self.places[index + 1], piece - index as f32)
    }
}

impl Rules for Playback {
    fn enter(&mut self, now: &Situation) -> Option<CustomState> {
        let begins =
            std::mem::take(&mut self.is_wanted) && (now.is_grounded || !self.keeps_to_ground);
        begins.then_some(CustomState(self.state))
    }

    fn step(&mut self, _: CustomState, now: &Situation) -> CustomStep {
        if self.clock + now.dt / 2.0 > self.seconds {
            return CustomStep::leaving(now.velocity);
        }
        let from = self.place(self.clock);
        self.clock += now.dt;
        let step = CustomStep::root_motion(self.place(self.clock) - from, 0.0, now);
        if self.keeps_to_ground { step.on_ground() } else { step }
    }
}

fn locked(playback: &Mutex<Playback>) -> MutexGuard<'_, Playback> {
    playback.lock().unwrap_or_else(PoisonError::into_inner)
}

impl ScriptTrait for RootMotion {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, own) = (&mut context.scene.graph, context.handle);
        if engine::step_seconds(graph, context.dt) == 0.0 {
            return Ok(());
        }
        self.give_back(graph, own);
        if !self.is_wanted && self.playback.playback.is_none() {
            return Ok(());
        }
        let found = Character::served(graph, Handle::NONE, own).and_then(|(body, it)| {
            match it.is_resuming(context.elapsed_time) {
                true => Ok(body),
                false => self.follow(graph, own, body, it),
            }
        });
        let Some(body) = self.fault.check(found) else {
            return Ok(());
        };
        let Lent { playback: Some(playback), is_known: is_known @ false } = &mut self.playback
        else {
            return Ok(());
        };
        *is_known = true;
        graph
            .try_get_script_of_mut::<Character>(body)?
            .add_rules("Clamber Root Motion", playback.clone());
        if let Ok(humanoid) = graph.try_get_script_of_mut::<Humanoid>(body)
            && *humanoid.clips.custom.name != *self.clip
        {
            let own_clip = humanoid.clips.custom.name.set_value_silent((*self.clip).clone());
            self.displaced.get_or_insert(own_clip);
            humanoid.refresh();
        }
        Ok(())
    }
}
