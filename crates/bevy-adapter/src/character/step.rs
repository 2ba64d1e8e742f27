//! The controller's step, with the body before and after it.

use bevy_transform_interpolation::{RotationEasingState, TranslationEasingState};
use ledge_core::Recorder;
use ledge_core::collision::SceneWorld;
use player_fsm::{Profile, facing};

use super::{Character, CharacterInput, Loading};
use crate::Level;
use crate::prelude::*;

pub(crate) fn step(
    (level, clock): (Level, Clock),
    mut characters: Query<(
        Entity,
        &mut Character,
        &CharacterInput,
        &Position,
        &LinearVelocity,
        &Collider,
    )>,
    places: Query<&GlobalTransform>,
    loading: Query<(), With<Loading>>,
) {
    let (dt, is_loading) = (clock.dt(), !loading.is_empty());
    characters.par_iter_mut().for_each(
        |(entity, mut character, input, position, velocity, collider)| {
            if !character.has_started() {
                character.live.waited = if is_loading { 0 } else { character.live.waited + 1 };
                if !character.has_started() {
                    return;
                }
                character.observe(position.0.to_core(), velocity.0.to_core());
                if !std::mem::take(&mut character.live.is_restored) {
                    let rotation = character.visual(1.0).rotation;
                    character.live.start = Pose { position: character.feet(), rotation };
                }
            }
            let Character { controller, checkpoint, live, .. } = &mut *character;
            let scale = collider.scale().y.abs();
            if scale != controller.profile().scale() && scale.is_normal() {
                controller
                    .set_profile(Profile::scaled(controller.profile().settings().clone(), scale));
            }
            controller.observe(position.0.to_core(), velocity.0.to_core());
            if std::mem::take(&mut live.must_respawn) {
                let home =
                    checkpoint.and_then(|it| places.get(it).ok()).map_or(live.start, outlook);
                controller.queue(player_fsm::Effect::Teleport {
                    feet: home.position,
                    heading: home.rotation * Vec3::Z.to_core(),
                });
            }
            live.ticks_here =
                if controller.command().is_some() { live.ticks_here.saturating_add(1) } else { 0 };
            live.settling.advance(controller, live.ticks_here == 0);
            let mut world = SceneWorld::over(level.scene(entity, true), Some(&live.cache));
            match &mut live.casts {
                Some(casts) => controller.step(input, &mut Recorder::new(&mut world, casts), dt),
                None => controller.step(input, &mut world, dt),
            };
        },
    );
}

/// Has each body follow its command, and does to loose bodies what that says.
pub(crate) fn apply(
    mut characters: Query<(
        &mut Character,
        (&mut Position, &mut Rotation, &mut LinearVelocity),
        (&mut Collider, &mut Mass),
        Option<(&mut TranslationEasingState, &mut RotationEasingState)>,
    )>,
    owners: Query<&ColliderOf>,
    mut bodies: Query<Forces, Without<Character>>,
) {
    for (
        mut character,
        (mut position, mut rotation, mut velocity),
        (mut collider, mut mass),
        easing,
    ) in &mut characters
    {
        let Character { controller, live, .. } = &mut *character;
        let Some(command) = controller.command() else { continue };
        velocity.set_if_neq(LinearVelocity(command.velocity.to_bevy()));
        if command.relocate {
            position.0 = command.feet.to_bevy();
        }
        // A teleport is not drawn on its way.
        if let Some((mut place, mut turn)) = easing.filter(|_| live.ticks_here == 0) {
            (place.start, turn.start) = (None, None);
        }
        if !controller.is_suspended() {
            rotation.set_if_neq(Rotation(facing(-command.heading, command.up).to_bevy()));
        }
        let (capsule, scale) = (command.capsule, controller.profile().scale());
        if live.fitted.replace((capsule, scale)) != Some((capsule, scale)) {
            let [low, high] =
                capsule.spine(default(), Vec3::Y.to_core()).map(|it| it.to_bevy() / scale);
            collider.set_shape(
                Collider::capsule_endpoints(capsule.radius / scale, low, high).shape().clone(),
            );
        }
        mass.set_if_neq(Mass(controller.tuning().mass()));
        let owner =
            |collider| owners.get(entity_of(collider)).map_or(Entity::PLACEHOLDER, |it| it.body);
        if let Some(load) = command.load
            && let Ok(mut body) = bodies.get_mut(owner(load.collider))
        {
            (*body.linear_velocity_mut(), *body.angular_velocity_mut()) =
                (load.velocity.to_bevy(), load.angular_velocity.to_bevy());
        }
        for push in command.pushes() {
            if let Ok(mut body) = bodies.get_mut(owner(push.collider)) {
                body.apply_linear_impulse_at_point(push.impulse.to_bevy(), push.point.to_bevy());
            }
        }
    }
}

/// Avian brakes a body that has just reached a moving wall, after it has moved it. The controller has allowed for that wall
/// already, and would take the braking for a push. A real push moves the body too.
pub(crate) fn undo_braking(
    clock: Clock,
    mut characters: Query<(&Character, &Position, &mut LinearVelocity)>,
) {
    /// The least share of a tick for which a real push acts.
    const LEAST_SHARE: f32 = 0.02;
    for (character, position, mut velocity) in &mut characters {
        let Some(command) = character.command() else { continue };
        let (feet, commanded) = (command.feet.to_bevy(), command.velocity.to_bevy());
        if position.distance(feet) < LEAST_SHARE * clock.dt() * velocity.distance(commanded) {
            velocity.0 = commanded;
        }
    }
}
