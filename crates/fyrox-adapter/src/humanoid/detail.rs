//! Telling a figure that nobody can see well.

use fyrox::scene::camera::Camera;

use crate::prelude::*;
use crate::upkeep;

/// A figure that is less than this share of a picture's height is far.
const SMALLEST: f32 = 0.035;
/// One that is out of the picture may still cast its shadow there, or be turned to, within this many of its heights.
const NEAR: f32 = 4.0;

/// Whether a figure of this `height` round `middle` is far from every camera, or out of its picture. With no camera, it is not.
pub(super) fn is_far(graph: &Graph, middle: Vec3, height: f32) -> bool {
    let is_far_from = |camera: &Camera| {
        let depth = (camera.view_projection_matrix() * Vector3::from(middle).push(1.0)).w;
        let size = height * camera.projection_matrix().m22.abs() / (2.0 * depth.abs());
        let is_near = Vec3::from(camera.global_position()).distance(middle) < NEAR * height;
        size < SMALLEST
            || !(is_near || camera.frustum().is_intersects_sphere(middle.into(), 1.5 * height))
    };
    let cameras = upkeep::cameras(graph).iter().filter_map(|&it| graph.try_get(it).ok());
    let mut cameras = cameras.filter(|it| it.is_globally_enabled() && it.is_enabled()).peekable();
    cameras.peek().is_some() && cameras.all(is_far_from)
}
