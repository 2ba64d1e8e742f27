//! The character.

mod step;
mod tell;

use bevy::ecs::lifecycle::HookContext;
use bevy::ecs::world::DeferredWorld;
use gameplay_core::props::{Fall, Settling};
use ledge_core::collision::QueryCache;
use ledge_core::{Cast, ColliderId};
use player_fsm::float_core::FloatingCapsule;
use player_fsm::{Controller, Effect, Input, Profile, Settings, Snapshot, SnapshotError};
pub(crate) use step::{apply, step, undo_braking};
pub(crate) use tell::tell;
pub use tell::{CharacterEvent, Encounter};

use crate::level::CharacterBody;
use crate::prelude::*;

/// A character with every move, driven by its [`CharacterInput`]. It derefs to the core's [`Controller`], which has all that a game does to one.
///
/// Its entity stands at its soles, and turns so that its `forward` is the heading. The body is kinematic; give it `RigidBody::Dynamic` to let physics push it.
#[derive(Component, Reflect, Debug, Deref, DerefMut)]
#[reflect(Component, Default)]
#[component(on_insert = take_place)]
#[require(
    Transform,
    Visibility,
    CharacterInput,
    CharacterBody,
    RigidBody::Kinematic,
    Collider::capsule_endpoints(0.25, Vec3::Y, Vec3::Y * 1.5),
    LockedAxes::ROTATION_LOCKED,
    GravityScale(0.0),
    Friction = Friction::ZERO.with_combine_rule(CoefficientCombine::Min),
    Mass(1.0),
    // The controller sweeps. Avian's guesses at coming contacts would throw a fast body off a lip that it clears.
    SpeculativeMargin::ZERO,
    SleepingDisabled,
    TransformInterpolation
)]
pub struct Character {
    #[deref]
    #[reflect(ignore)]
    controller: Controller,
    /// Where it respawns, facing that entity's way. A [`Checkpoint`](crate::Checkpoint) sets this. With none, it is where it began.
    #[entities]
    pub checkpoint: Option<Entity>,
    /// It respawns once it has fallen this far below every solid. At 0 it falls for ever.
    pub void_depth: f32,
    #[reflect(ignore)]
    pub(crate) live: Live,
}

#[derive(Debug, Default)]
pub(crate) struct Live {
    /// The steps that it has waited since its level was loaded, and those since it was last put somewhere.
    waited: u8,
    ticks_here: u8,
    pub start: Pose,
    pub must_respawn: bool,
    /// It has a saved game to begin from.
    is_restored: bool,
    pub fall: Fall,
    pub settling: Settling,
    /// Its latest casts, while an overlay shows them.
    pub casts: Option<Vec<Cast>>,
    cache: QueryCache,
    fitted: Option<(FloatingCapsule, f32)>,
    /// What held it up after the last step.
    boarded: Option<ColliderId>,
}

/// It is on a part of the level that is not solid yet.
#[derive(Component, Default)]
pub(crate) struct Loading;

/// What a character is told to do. It holds until it is changed.
#[derive(Component, Clone, Copy, Debug, Default, Deref, DerefMut)]
pub struct CharacterInput(pub Input);

impl CharacterInput {
    /// Takes the `input` of a player or a follower. What its hands hold is for the game to say.
    pub(crate) fn take(&mut self, mut input: Input) {
        input.holding = self.holding;
        self.0 = input;
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new(Settings::default())
    }
}

impl Character {
    /// One with these `settings`. They grow with the scale of its entity.
    pub fn new(settings: Settings) -> Self {
        let mut new = Self {
            controller: default(),
            checkpoint: None,
            void_depth: Fall::VOID_DEPTH,
            live: default(),
        };
        new.set_settings(settings);
        new
    }

    /// Changes those.
    pub fn set_settings(&mut self, settings: Settings) {
        let profile = Profile::scaled(parkour_moves::added_to(settings), self.profile().scale());
        self.set_profile(profile);
    }

    /// Puts the soles at `feet`, at rest and facing `heading`.
    pub fn teleport(&mut self, feet: Vec3, heading: Vec3) {
        self.live.must_respawn = false;
        self.queue(Effect::Teleport { feet: feet.to_core(), heading: heading.to_core() });
    }

    /// Goes back to a saved game, [as a controller does](Controller::restore_in_play), in place of any respawn that is due.
    ///
    /// # Errors
    /// If a later release took the `snapshot`. Nothing is then changed.
    pub fn restore_in_play(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        self.controller.restore_in_play(snapshot)?;
        (self.live.must_respawn, self.live.is_restored) = (false, !self.has_started());
        Ok(())
    }

    /// Makes a place its start, and puts it there unless it has a saved game to begin from. Returns whether it has done that.
    pub(crate) fn begin_at(&mut self, feet: Vec3, heading: Vec3) -> bool {
        let rotation = player_fsm::facing(heading.to_core(), self.body_up());
        self.live.start = Pose { position: feet.to_core(), rotation };
        if !self.live.is_restored {
            self.teleport(feet, heading);
        }
        !self.live.is_restored
    }

    /// Teleports it to its checkpoint before its next step.
    pub fn respawn(&mut self) {
        self.live.must_respawn = true;
    }

    /// Whether it takes steps. A new one waits until physics knows its level.
    pub fn has_started(&self) -> bool {
        self.live.waited > 1
    }

    /// Whether physics has just come to know its level.
    pub(crate) fn is_about_to_start(&self) -> bool {
        self.live.waited > 0
    }

    /// Whether it has begun or been teleported within the last two steps.
    pub(crate) fn has_just_appeared(&self) -> bool {
        self.live.ticks_here < 2
    }

    /// The sensors that it is in, and what holds it up.
    pub(crate) fn touches(&self) -> impl Iterator<Item = Entity> {
        self.triggers().iter().copied().chain(self.live.boarded).map(entity_of)
    }
}

fn take_place(mut world: DeferredWorld, context: HookContext) {
    let place = world.get::<Transform>(context.entity).copied().unwrap_or_default();
    if let Some(mut character) = world.get_mut::<Character>(context.entity)
        && character.begin_at(place.translation, place.rotation * Vec3::NEG_Z)
    {
        character.confirm_placement();
    }
}
