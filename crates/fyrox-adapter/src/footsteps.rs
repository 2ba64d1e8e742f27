//! Steps and landings, by what they are on.

use fyrox::scene::sound::Sound;
use ledge_core::MaterialId;
use pose_core::{Pace, Pedometer};

use crate::prelude::*;
use crate::report::Once;
use crate::{Character, Humanoid, collider_of, engine, world_of};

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
        let humanoid = graph.try_get_script_of::<Humanoid>(body).ok().filter(|it| it.is_posing());
        let pace = humanoid.map_or(Pace::Stride(*self.stride), |it| Pace::Figure(it.plants()));
        let mut pedometer = Pedometer { walked: self.walked };
        let step = character.news().and_then(|_| {
            pedometer.count(character.controller(), pace, &world_of(graph, body), dt)
        });
        self.walked = pedometer.walked;
        let pose_core::Footstep { point, collider, material, is_landing, .. } = step?;
        Some(Footstep { point, collider: collider_of(collider), material, is_landing })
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
