//! The debug overlay, and the lines of rails and ropes.

use bevy::ecs::entity::EntityHashMap;
use gameplay_core::Cord;
use gameplay_core::overlay::{self, Pen};
use player_fsm::glam;

use crate::level::Line;
use crate::prelude::*;
use crate::{Character, Follower, OrbitCamera};

const HEMP: Color = Color::srgb_u8(Cord::COLOR[0], Cord::COLOR[1], Cord::COLOR[2]);
const STEEL: Color = Color::srgb_u8(70, 74, 86);
/// The overlay's text is this far from the eye. Its letters are this share of the picture's height.
const TEXT_DEPTH: f32 = 0.5;
const TEXT_SIZE: f32 = 0.02;

/// Shows its character's probes, state and last refusal, its camera's probes, and every follower's route.
#[derive(Component, Reflect, Clone, Copy, Debug)]
#[reflect(Component, Default)]
pub struct DebugOverlay {
    /// It is on.
    pub is_shown: bool,
    /// The key that switches it.
    pub toggle_key: Option<KeyCode>,
}

impl Default for DebugOverlay {
    fn default() -> Self {
        Self { is_shown: false, toggle_key: Some(KeyCode::F3) }
    }
}

/// The gizmos of the overlay.
#[derive(GizmoConfigGroup, Reflect, Clone, Copy, Debug, Default)]
pub struct OverlayGizmos;

/// Those that show rails and ropes. Switch them off for models of your own.
#[derive(GizmoConfigGroup, Reflect, Clone, Copy, Debug, Default)]
pub struct LineGizmos;

struct Sketch<'a, 'w, 's>(&'a mut Gizmos<'w, 's, OverlayGizmos>);

impl Pen for Sketch<'_, '_, '_> {
    type Color = Color;

    fn color([red, green, blue]: [u8; 3]) -> Color {
        Color::srgb_u8(red, green, blue)
    }

    fn line(&mut self, from: glam::Vec3, to: glam::Vec3, color: Color) {
        self.0.line(from.to_bevy(), to.to_bevy(), color);
    }
}

pub(crate) fn add(app: &mut App) {
    let line = GizmoLineConfig { width: 4.0, joints: GizmoLineJoint::Bevel, ..default() };
    app.insert_gizmo_config(OverlayGizmos, GizmoConfig { depth_bias: -1.0, ..default() })
        .insert_gizmo_config(LineGizmos, GizmoConfig { line, ..default() })
        .add_systems(PostUpdate, (draw_overlay, draw_lines).after(TransformSystems::Propagate));
}

fn draw_overlay(
    (mut gizmos, keys): (Gizmos<OverlayGizmos>, Option<Res<ButtonInput<KeyCode>>>),
    mut watched: Query<(Entity, &mut DebugOverlay, &mut Character, &GlobalTransform)>,
    cameras: Query<(&Camera, &GlobalTransform, Option<&OrbitCamera>), With<Camera3d>>,
    followers: Query<(&Follower, &GlobalTransform)>,
    names: Query<NameOrEntity>,
) {
    for (entity, mut own, mut character, place) in &mut watched {
        own.is_shown ^=
            own.toggle_key.zip(keys.as_ref()).is_some_and(|(key, keys)| keys.just_pressed(key));
        character.live.casts =
            own.is_shown.then(|| character.live.casts.take().unwrap_or_default());
        let (Some(casts), pen) = (&character.live.casts, &mut Sketch(&mut gizmos)) else {
            continue;
        };
        overlay::draw_character(pen, &character, place.translation().to_core(), casts);
        for (it, place) in followers.iter() {
            overlay::draw_route(pen, place.translation().to_core(), it.route());
        }
        let Some((camera, eye, orbit)) =
            cameras.iter().max_by_key(|it| it.2.is_some_and(|it| it.target == entity))
        else {
            continue;
        };
        if let Some(orbit) = orbit {
            overlay::draw_sight(pen, orbit);
        }
        let text = overlay::describe(&character, orbit.map(|it| &**it), |it| {
            names.get(entity_of(it)).ok().map(|it| it.to_string())
        });
        let half =
            TEXT_DEPTH / vec2(camera.clip_from_view().x_axis.x, camera.clip_from_view().y_axis.y);
        let corner = eye.transform_point((half * vec2(-0.97, 0.95)).extend(-TEXT_DEPTH));
        gizmos.text(
            Isometry3d::new(corner, eye.rotation()),
            &text.replace('°', ""),
            2.0 * half.y * TEXT_SIZE,
            vec2(-0.5, 0.5),
            Color::WHITE,
        );
    }
}

fn draw_lines(
    (mut gizmos, time): (Gizmos<LineGizmos>, Res<Time>),
    lines: Query<(Entity, &Line, &GlobalTransform)>,
    characters: Query<(&Character, &GlobalTransform)>,
    mut cords: Local<EntityHashMap<Cord>>,
) {
    cords.retain(|&it, _| lines.contains(it));
    for (entity, line, place) in &lines {
        let pose =
            Pose { position: place.translation().to_core(), rotation: place.rotation().to_core() };
        let &Line::Rope([_, end]) = line else {
            for [from, to] in line.path().line.pieces() {
                gizmos.line(pose.to_world(from).to_bevy(), pose.to_world(to).to_bevy(), STEEL);
            }
            continue;
        };
        let grip = characters
            .iter()
            .filter(|it| it.0.character().parent() == Some(collider_id(entity)))
            .find_map(|(holder, body)| {
                Some(
                    pose.to_local(Cord::grip_of(holder.command()?)? + body.translation().to_core()),
                )
            });
        let cord = cords.entry(entity).or_insert_with(|| Cord::new(end));
        cord.advance(end, grip, time.delta_secs());
        gizmos.linestrip(cord.points().map(|it| pose.to_world(it).to_bevy()), HEMP);
    }
}
