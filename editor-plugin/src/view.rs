//! What the editor's camera looks at.

use fyrox::core::algebra::Vector2;
use fyrox_adapter::ledge_core::{Filter, World};
use fyrox_adapter::scenery_of;
use fyroxed_base::scene::GameScene;

use crate::prelude::*;

/// Ground further away than this is not what the user is looking at.
const FURTHEST_SPOT: f32 = 60.0;
const FALLBACK_DISTANCE: f32 = 6.0;

pub(crate) fn eye(graph: &Graph, scene: &GameScene) -> Vec3 {
    graph[scene.camera_controller.camera].global_position().into()
}

/// The direction from the eye through a pixel of a view of `size`.
pub(crate) fn through_pixel(
    graph: &Graph,
    scene: &GameScene,
    pixel: Vector2<f32>,
    size: Vector2<f32>,
) -> (Vec3, Vec3) {
    let ray = graph[scene.camera_controller.camera].make_ray(pixel, size);
    (ray.origin.into(), Vec3::from(ray.dir).normalize_or(Vec3::Z))
}

/// The ground in the middle of the view, and the level axis nearest to the way that it looks.
pub(crate) fn spot(graph: &Graph, scene: &GameScene) -> (Vec3, Vec3) {
    let (eye, look) = (
        eye(graph, scene),
        Vec3::from(graph[scene.camera_controller.camera].look_vector()).normalize_or(Vec3::Z),
    );
    let ahead = if look.x.abs() > look.z.abs() {
        Vec3::X * look.x.signum()
    } else {
        Vec3::Z * look.z.signum()
    };
    let world = scenery_of(graph, Handle::NONE);
    let cast = |from, way| world.cast_ray(from, way, FURTHEST_SPOT, &Filter::solids(u32::MAX));
    let on_grid = Some(-eye.y / look.y).filter(|far| (0.0..FURTHEST_SPOT).contains(far));
    let spot = match cast(eye, look) {
        Some(hit) if hit.normal.y > 0.7 => hit.point,
        // In front of a wall, or out in the open, it is whatever lies below.
        other => {
            let above = other.map_or(eye + look * on_grid.unwrap_or(FALLBACK_DISTANCE), |wall| {
                wall.point + wall.normal * 1.5
            });
            cast(above + Vec3::Y * 0.01, Vec3::NEG_Y).map_or(above.with_y(0.0), |hit| hit.point)
        }
    };
    (((spot * 10.0).round() / 10.0).with_y(spot.y), ahead)
}
