//! Posing each figure after a tick, and showing it between two.

use std::sync::Arc;

use bevy::camera::primitives::{Frustum, Sphere};
use pose_core::{Action, Cue, clip_like};

use super::{ClipEvent, Figure, Footstep, Humanoid, Worn, to_bevy};
use crate::prelude::*;
use crate::{Character, Level};

pub(super) fn pose(
    (level, clock): (Level, Clock),
    mut wearers: Query<(Entity, &mut Humanoid, &Character, &Rotation)>,
    cameras: Query<(&Camera, &GlobalTransform, &Frustum), With<Camera3d>>,
) {
    let cameras = Vec::from_iter(
        cameras.iter().filter(|it| it.0.is_active && it.0.physical_viewport_size().is_some()),
    );
    wearers.par_iter_mut().for_each(|(entity, mut humanoid, character, rotation)| {
        let Humanoid { worn: Some(Worn { figure: Some(figure), .. }), is_always_detailed, .. } =
            &mut *humanoid
        else {
            return;
        };
        let Figure { study, poser, move_clip, poses: [before, after], .. } = figure;
        before.clone_from(after);
        if character.has_just_appeared() || character.is_suspended() {
            poser.reset();
        }
        let Some(command) = character.command() else { return };
        let names = || study.clips.iter().map(|it| it.0.as_str());
        let clip = character.move_clip().and_then(|name| {
            study.clips.get(names().position(|it| it == name).or_else(|| clip_like(name, names()))?)
        });
        if move_clip.is_due(poser.actions_mut(), character, clip.map(|it| it.0.as_str()))
            && let Some((name, clip)) = clip
        {
            move_clip.play(poser.actions_mut(), character, Action::new(name, Arc::clone(clip)));
        }
        let mut cue = Cue::new(
            character.character(),
            command,
            character.tuning(),
            clock.dt() * character.time_scale(),
        );
        cue.is_far = !*is_always_detailed
            && !cameras.is_empty()
            && cameras.iter().all(|(camera, place, frustum)| {
                let is_in_view = |centre: player_fsm::glam::Vec3, radius| {
                    frustum.intersects_sphere(
                        &Sphere { center: centre.to_bevy().into(), radius },
                        false,
                    )
                };
                cue.is_far_from(
                    place.translation().to_core(),
                    camera.clip_from_view().y_axis.y,
                    is_in_view,
                )
            });
        poser.pose(&cue, &mut level.world(entity));
        let Some(model) = poser.model_transform() else { return };
        // Physics has the last word on where the body is, so the model goes by that.
        let body = Transform {
            translation: command.feet.to_bevy(),
            rotation: rotation.0,
            scale: Vec3::splat(character.profile().scale()),
        };
        after.clear();
        after.extend(
            poser
                .transforms()
                .iter()
                .map(to_bevy)
                .chain([GlobalTransform::from(to_bevy(&model)).reparented_to(&body.into())]),
        );
        if before.is_empty() || character.has_just_appeared() {
            before.clone_from(after);
        }
    });
}

/// Gives each character the moves that its figure needs, and tells of the figure's events.
pub(super) fn direct(
    mut commands: Commands,
    mut wearers: Query<(Entity, &mut Humanoid, &mut Character)>,
) {
    for (entity, mut humanoid, mut character) in &mut wearers {
        let (Some(poser), state) = (humanoid.poser_mut(), character.state()) else { continue };
        poser.drive(character.moves_mut(), state);
        // It has not been posed on this tick, so its events are those of the last.
        if character.command().is_none() {
            continue;
        }
        for it in poser.actions().events() {
            commands.trigger(ClipEvent { entity, event: it.clone() });
        }
        for &plant in poser.plants() {
            commands.trigger(Footstep { entity, plant });
        }
    }
}

/// Writes only what has moved, so the game keeps the bones that no pose or clip touches. A cutscene has all of them.
pub(super) fn show(
    (time, physics): (Res<Time<Fixed>>, Res<Time<Physics>>),
    mut wearers: Query<(&mut Humanoid, &Character)>,
    mut nodes: Query<(&mut Transform, &mut Visibility)>,
) {
    let share = if physics.is_paused() { 1.0 } else { time.overstep_fraction() };
    for (mut humanoid, character) in &mut wearers {
        let Some(Worn {
            root,
            figure: Some(Figure { bones, poses: [before, after], shown, .. }),
            ..
        }) = &mut humanoid.worn
        else {
            continue;
        };
        // A figure is hidden until its first pose, so it takes that even in a cutscene.
        let is_in_cutscene = character.is_suspended() && !shown.is_empty();
        if is_in_cutscene {
            shown.fill(Transform::from_scale(Vec3::ZERO));
        }
        if is_in_cutscene || bones.is_empty() || after.len() != bones.len() + 1 {
            continue;
        }
        if shown.is_empty()
            && let Ok((_, mut visibility)) = nodes.get_mut(*root)
        {
            *visibility = Visibility::Inherited;
        }
        shown.resize(after.len(), Transform::from_scale(Vec3::ZERO));
        for (((&entity, from), to), shown) in
            bones.iter().chain([&*root]).zip(&*before).zip(&*after).zip(shown)
        {
            let now = if from == to {
                *to
            } else {
                Transform {
                    translation: from.translation.lerp(to.translation, share),
                    rotation: from.rotation.lerp(to.rotation, share),
                    ..*to
                }
            };
            if std::mem::replace(shown, now) != now
                && let Ok((mut transform, _)) = nodes.get_mut(entity)
            {
                *transform = Transform {
                    scale: if entity == *root { now.scale } else { transform.scale },
                    ..now
                };
            }
        }
    }
}
