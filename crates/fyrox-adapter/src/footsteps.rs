//! Steps and landings, by what they are on.

use fyrox::scene::sound::Sound;
use ledge_core::{MaterialId, World};
use player_fsm::Event;
use pose_core::Extremity;

use crate::prelude::*;
use crate::report::Once;
use crate::{Character, Humanoid, collider_of, engine, world_of};

/// A landing that is slower than this, in metres per second, is a step.
const SOFT_LANDING: f32 = 3.0;
/// The material of a step in water.
const WATER: MaterialId = MaterialId::named("water");

/// The sounds of one material.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "53aafcc5-491c-4eab-8fb2-d5b77efc624a")]
#[visit(optional)]
#[non_exhaustive]
pub struct StepSounds {
    /// As a Surface Marker names it, or "water" for wading. An empty name stands for all the others.
    pub material: String,
    /// The Sound node to play for a step.
    pub step: Handle<Node>,
    /// The one for a hard landing. If unset, it is that for a step.
    pub landing: Handle<Node>,
}

/// A foot that came down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footstep {
    /// Where.
    pub point: Vec3,
    /// On what.
    pub collider: Handle<Collider>,
    /// What that is made of. In water it is "water".
    pub material: MaterialId,
    /// It ends a fall.
    pub is_landing: bool,
}

/// Plays a sound for each step and landing, by material. Put it on or under a character.
///
/// With a [`Humanoid`] on the character's body, steps are those of the model's feet.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4250cac4-debd-4a86-b9fe-b32d4d182161")]
#[visit(optional)]
#[non_exhaustive]
pub struct Footsteps {
    /// The sounds of each material.
    pub sounds: InheritableVariable<Vec<StepSounds>>,
    /// Without a Humanoid, the length of a step for a body 1.8 m tall (m).
    #[reflect(min_value = 0.05, max_value = 100.0, step = 0.05)]
    pub stride: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    latest: Option<Footstep>,
    #[reflect(hidden)]
    walked: f32,
    #[reflect(hidden)]
    #[visit(skip)]
    fault: Once,
}

impl Default for Footsteps {
    fn default() -> Self {
        Self {
            sounds: Vec::new().into(),
            stride: 1.4.into(),
            latest: None,
            walked: 0.0,
            fault: Once::default(),
        }
    }
}

impl Footsteps {
    /// The step of the latest update, if there was one.
    pub fn latest(&self) -> Option<Footstep> {
        self.latest
    }

    fn listen(
        &mut self,
        graph: &Graph,
        body: Handle<Node>,
        character: &Character,
        dt: f32,
    ) -> Option<Footstep> {
        let landing = character.latest_events().iter().find_map(|event| match event {
            Event::Landed { speed, .. } => Some(*speed),
            _ => None,
        });
        let underfoot = character.ground().map(|ground| (ground.point, ground.surface.collider));
        let (point, collider) =
            match graph.try_get_script_of::<Humanoid>(body).ok().filter(|it| it.is_posing()) {
                _ if landing.is_some() => underfoot,
                Some(humanoid) => humanoid
                    .plants()
                    .iter()
                    .find(|it| it.extremity == Extremity::Foot)
                    .map(|it| (it.point, it.collider)),
                None => {
                    self.walked += underfoot.map_or(0.0, |_| {
                        character.own_velocity().length() * dt * character.time_scale()
                    });
                    underfoot.filter(|_| {
                        self.walked > self.stride.max(0.05) * character.live_tuning().body().scale
                    })
                }
            }?;
        self.walked = 0.0;
        let dry = || {
            world_of(graph, body).collider_state(collider).map(|it| it.material).unwrap_or_default()
        };
        let material = if character.water_depth() > 0.0 { WATER } else { dry() };
        Some(Footstep {
            point,
            collider: collider_of(collider),
            material,
            is_landing: landing > Some(SOFT_LANDING),
        })
    }

    fn sound_for(&self, step: &Footstep) -> Option<Handle<Node>> {
        let of =
            |material| self.sounds.iter().find(|it| MaterialId::named(&it.material) == material);
        let sounds = of(step.material).or_else(|| of(MaterialId::NONE))?;
        Some(if step.is_landing && sounds.landing.is_some() { sounds.landing } else { sounds.step })
    }
}

impl ScriptTrait for Footsteps {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let found = self.fault.check(Character::served(graph, Handle::NONE, context.handle));
        let dt = engine::step_seconds(graph, context.dt);
        self.latest = found.and_then(|(body, character)| self.listen(graph, body, character, dt));
        if let Some(node) = self.latest.and_then(|step| self.sound_for(&step))
            && let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node)
        {
            sound.set_playback_time(0.0);
            sound.play();
        }
        Ok(())
    }
}
