//! The box round a body's colliders.

use glam::{Mat3, Quat, Vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};

use super::geometry::{Geometry, Kind};
use crate::{BodyId, Bulk, Pose};

/// The axes of this many parts are tried.
const MOST_PARTS: usize = 4;
/// Other axes must save this share of the volume, so that a ball keeps those of its body.
const LEAST_SAVING: f32 = 0.01;

/// The bulk of a `body` at `pose`, whose solid `parts` are each at a pose on it.
///
/// The box has the axes of the body, of a part or of a mesh's face, whichever makes it smallest.
pub fn bulk_of<'a>(
    body: BodyId,
    pose: &Pose,
    parts: impl Iterator<Item = (Geometry<'a>, Pose)> + Clone,
) -> Option<Bulk> {
    let parts = parts.map(|(shape, on_body)| (shape, on_body.normalized()));
    let round = |axes: Quat| {
        let back = Pose { position: Vec3::ZERO, rotation: axes.conjugate() };
        let boxes = parts.clone().map(|(shape, on_body)| bounds(shape, &back.place(&on_body)));
        Some((axes, boxes.reduce(|all, part| all.merged(&part))?))
    };
    let tries = parts.clone().take(MOST_PARTS).flat_map(|(shape, on_body)| {
        face_axes(shape).chain([Quat::IDENTITY]).map(move |it| on_body.rotation * it)
    });
    let (axes, all) = tries.filter_map(round).fold(round(Quat::IDENTITY)?, |best, next| {
        if next.1.volume() < (1.0 - LEAST_SAVING) * best.1.volume() { next } else { best }
    });
    Some(Bulk::new(body, &Pose { rotation: pose.rotation * axes, ..*pose }, [all.mins, all.maxs]))
}

/// Parry would turn the box of a mesh, and not its vertices.
fn bounds(geometry: Geometry, pose: &Pose) -> Aabb {
    match geometry.mesh_or_field().and_then(|it| it.as_trimesh()) {
        Some(mesh) => Aabb::from_points(mesh.vertices().iter().map(|&it| pose.to_world(it))),
        None => Aabb::new(geometry.bounds_at(pose).min(), geometry.bounds_at(pose).max()),
    }
}

/// The axes along each edge of one triangle of a mesh or a hull.
fn face_axes(geometry: Geometry) -> impl Iterator<Item = Quat> {
    let shape = if let Kind::Other(shape) = geometry.0 { Some(shape) } else { None };
    let of_mesh = shape
        .and_then(|it| it.as_trimesh())
        .and_then(|it| it.triangles().next())
        .map(|it| [it.a, it.b, it.c]);
    let of_hull = || {
        let hull = shape?.as_convex_polyhedron()?;
        let corners = hull.vertices_adj_to_face().first_chunk::<3>()?;
        Some(corners.map(|it| hull.points()[it as usize]))
    };
    of_mesh.or_else(of_hull).into_iter().flat_map(|[a, b, c]| {
        [b - a, c - b, a - c].into_iter().filter_map(move |edge| {
            let (x, y) = (edge.try_normalize()?, (b - a).cross(c - a).try_normalize()?);
            Some(Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize())
        })
    })
}
