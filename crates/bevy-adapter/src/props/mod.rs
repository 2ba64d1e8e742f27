//! The things that furnish a level. Each goes on a collider or on its body, and acts on a character that comes into that or onto it.

mod platforms;

use gameplay_core::props::{Blow, Fall, Strikes, spring_velocity};
use ledge_core::BodyKind;
use ledge_core::collision::SceneCollider;
pub use platforms::{FallingPlatform, PathMode, PlatformMover, velocities_to};
pub(crate) use platforms::{collapse, move_platforms};
use player_fsm::{Effect, Tuning, glam};

use crate::prelude::*;
use crate::{Character, Encounter, Level};

/// Becomes the place where a character respawns, facing this entity's way. It also respawns that character after a fall out of the level, and when it is crushed.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Default)]
pub struct Checkpoint {
    /// A character that drops this far in one fall, and is then as far below it, is out of the level. At 0 none is.
    pub deepest_fall: f32,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self { deepest_fall: Fall::DEEPEST }
    }
}

/// Throws a character along this entity's +Y. Straight up, it rises by this height whatever its gravity.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Spring(pub f32);

impl Spring {
    pub(crate) fn velocity(self, place: &GlobalTransform, tuning: &Tuning) -> glam::Vec3 {
        spring_velocity(place.rotation().to_core(), self.0, tuning)
    }
}

/// Sends a character to another entity. Two may lead to each other, since one that appears in a teleporter, or just above one, must leave it first.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component)]
pub struct Teleporter(#[entities] pub Entity);

/// Knocks a character away from this entity, or sends it back to its checkpoint.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Default)]
pub struct Hazard {
    /// How fast it throws a character aside.
    pub knockback_speed: f32,
    /// How fast it throws it up.
    pub lift_speed: f32,
    /// It respawns the character instead, as lava or a pit does.
    pub respawns: bool,
    /// The least time between two blows to one character.
    pub interval_seconds: f32,
    #[reflect(ignore)]
    due: Strikes<Entity>,
}

impl Default for Hazard {
    fn default() -> Self {
        let Blow { knockback_speed, lift_speed, interval_seconds } = default();
        Self { knockback_speed, lift_speed, respawns: false, interval_seconds, due: default() }
    }
}

impl Hazard {
    /// One that respawns whatever touches it.
    pub fn deadly() -> Self {
        Self { respawns: true, ..default() }
    }
}

/// A [`Hazard`] has struck a character. Clamber keeps no health itself.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hurt {
    /// The character.
    pub entity: Entity,
    /// The hazard.
    pub hazard: Entity,
}

pub(crate) fn on_arrival(
    encounter: On<Encounter>,
    mut characters: Query<&mut Character>,
    mut props: Query<(
        &GlobalTransform,
        AnyOf<(
            &Checkpoint,
            &Spring,
            &Teleporter,
            &mut Hazard,
            (&mut FallingPlatform, &Position, &Rotation),
        )>,
    )>,
    places: Query<&GlobalTransform>,
) {
    let (Ok(mut character), Ok((place, prop)), true) = (
        characters.get_mut(encounter.character),
        props.get_mut(encounter.entity),
        encounter.kind.is_arrival(),
    ) else {
        return;
    };
    let (checkpoint, spring, teleporter, hazard, falling) = prop;
    character.checkpoint = checkpoint.map(|_| encounter.entity).or(character.checkpoint);
    if let Some(velocity) = spring.map(|it| it.velocity(place, character.tuning())) {
        character.queue(Effect::Launch(velocity));
    }
    if let Some(there) = teleporter
        .and_then(|it| places.get(it.0).ok())
        .filter(|_| character.live.settling.is_over())
    {
        character.teleport(there.translation(), *there.forward());
    }
    if let Some(mut hazard) = hazard {
        hazard.due.add(encounter.character);
    }
    if let Some((mut platform, position, rotation)) = falling {
        platform.touched.get_or_insert((0.0, pose_of(position, rotation)));
    }
}

pub(crate) fn strike(
    (mut commands, clock): (Commands, Clock),
    mut hazards: Query<(Entity, &mut Hazard, &GlobalTransform)>,
    mut characters: Query<&mut Character>,
    owners: Query<&ColliderOf>,
) {
    for (hazard, mut own, place) in &mut hazards {
        let is_own = |it: Entity| it == hazard || owners.get(it).is_ok_and(|it| it.body == hazard);
        let Hazard { knockback_speed, lift_speed, interval_seconds, .. } = *own;
        let find = |it| characters.get(it).ok().map(|it| (&**it, Some(it.touches().any(is_own))));
        for entity in own.due.advance(clock.dt(), interval_seconds, find) {
            let Ok(mut character) = characters.get_mut(entity) else { continue };
            let blow = Blow { knockback_speed, lift_speed, interval_seconds }
                .knockback(&character, place.translation().to_core());
            if own.respawns {
                character.respawn()
            } else {
                character.queue(Effect::Knockback(blow))
            }
            commands.trigger(Hurt { entity, hazard });
        }
    }
}

pub(crate) fn watch_falls(
    (level, clock): (Level, Clock),
    mut characters: Query<&mut Character>,
    checkpoints: Query<(&Checkpoint, &GlobalTransform)>,
    colliders: Query<Entity, With<Collider>>,
) {
    let lowest = |up: glam::Vec3| {
        let placed = colliders
            .iter()
            .filter_map(|it| level.collider(it))
            .filter(|it| matches!(it.kind, BodyKind::Fixed | BodyKind::Kinematic));
        placed
            .map(|it| (it.bounds().min() * up).min(it.bounds().max() * up).element_sum())
            .reduce(f32::min)
    };
    for mut character in &mut characters {
        let home = character.checkpoint.and_then(|it| checkpoints.get(it).ok());
        let (mut fall, depth) = (character.live.fall, character.void_depth);
        fall.advance(&character, clock.dt());
        let is_lost = home.is_some_and(|(it, place)| {
            fall.is_lost(&character, it.deepest_fall, || place.translation().to_core())
        });
        character.live.must_respawn |= is_lost || fall.is_in_the_void(&character, depth, lowest);
        character.live.fall = if character.command().is_none() || character.has_just_appeared() {
            default()
        } else {
            fall
        };
    }
}
