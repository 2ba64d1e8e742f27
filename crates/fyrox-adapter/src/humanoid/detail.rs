//! Telling a figure that nobody can see well.

use fyrox::scene::camera::Camera;

use crate::prelude::*;
use crate::upkeep;

/// Whether the figure of a `cue` is far from every camera, or out of its picture. With no camera, it is not.
pub(super) fn is_far(graph: &Graph, cue: &pose_core::Cue) -> bool {
    let is_far_from = |camera: &Camera| {
        let (eye, projection) = (camera.global_position().into(), camera.projection_matrix());
        // An orthographic camera shows a figure as large from any distance.
        let focal = projection.m22.abs()
            * if projection.m44 == 0.0 { 1.0 } else { cue.command.feet.distance(eye) };
        cue.is_far_from(eye, focal, |centre, radius| {
            camera.frustum().is_intersects_sphere(centre.into(), radius)
        })
    };
    let cameras = upkeep::cameras(graph).iter().filter_map(|&it| graph.try_get(it).ok());
    let mut cameras = cameras.filter(|it| it.is_globally_enabled() && it.is_enabled()).peekable();
    cameras.peek().is_some() && cameras.all(is_far_from)
}
