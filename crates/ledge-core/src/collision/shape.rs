//! Shapes that are made from plain numbers.

use glam::Vec3;
use parry3d::math::Pose as ParryPose;
use parry3d::shape::{self, SharedShape};
use parry3d::utils::Array2;

use super::geometry::Geometry;
use crate::Pose;

/// No coordinate may be further than this from a shape's origin, in metres.
const LARGEST: f32 = 1e9;

/// A collider's shape about its own origin, ready for queries. Make one when the engine makes its collider, and keep it.
/// Clones share their data.
#[derive(Clone, Debug)]
pub struct Shape(SharedShape);

/// Why numbers make no shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A size is not above zero, or is absurd.
    #[error("a size must be above 0 and below {LARGEST} m")]
    BadSize,
    /// A point or a height is not finite, or is absurd.
    #[error("a coordinate must be a number within {LARGEST} m of the origin")]
    BadCoordinate,
    /// A triangle names a vertex that is not there.
    #[error("a triangle names vertex {0}, which is not there")]
    BadIndex(u32),
    /// A mesh has no triangle, a hull has no volume, or a compound has no part.
    #[error("there is nothing to make a shape of")]
    Empty,
    /// A height field's rows are not all of one length, or it has no whole cell.
    #[error("a height field needs at least two whole rows of at least two heights")]
    BadGrid,
    /// A part of a compound has parts of its own.
    #[error("the parts of a compound must be convex")]
    NotConvex,
}

type Made = Result<Shape, ShapeError>;

fn sizes<const N: usize>(sizes: [f32; N]) -> Result<[f32; N], ShapeError> {
    sizes.iter().all(|&it| it > 0.0 && it < LARGEST).then_some(sizes).ok_or(ShapeError::BadSize)
}

fn in_range(coordinates: &[f32]) -> Result<(), ShapeError> {
    coordinates.iter().all(|it| it.abs() < LARGEST).then_some(()).ok_or(ShapeError::BadCoordinate)
}

fn points(points: &[[f32; 3]]) -> Result<Vec<Vec3>, ShapeError> {
    in_range(points.as_flattened()).map(|()| points.iter().map(|&it| it.into()).collect())
}

#[allow(clippy::missing_errors_doc, reason = "`ShapeError` lists them")]
impl Shape {
    /// A box.
    pub fn cuboid(half_extents: [f32; 3]) -> Made {
        sizes(half_extents).map(|[x, y, z]| Self(SharedShape::cuboid(x, y, z)))
    }

    /// A sphere.
    pub fn sphere(radius: f32) -> Made {
        sizes([radius]).map(|_| Self(SharedShape::ball(radius)))
    }

    /// All that is within `radius` of the segment between two `ends`.
    pub fn capsule(ends: [[f32; 3]; 2], radius: f32) -> Made {
        let (ends, _) = (points(&ends)?, sizes([radius])?);
        Ok(Self(SharedShape::capsule(ends[0], ends[1], radius)))
    }

    /// A cylinder along Y.
    pub fn cylinder(half_height: f32, radius: f32) -> Made {
        sizes([half_height, radius]).map(|_| Self(SharedShape::cylinder(half_height, radius)))
    }

    /// A cone with its tip toward +Y.
    pub fn cone(half_height: f32, radius: f32) -> Made {
        sizes([half_height, radius]).map(|_| Self(SharedShape::cone(half_height, radius)))
    }

    /// The convex hull of some `vertices`.
    pub fn convex_hull(vertices: &[[f32; 3]]) -> Made {
        let hull = parry3d::transformation::try_convex_hull(&points(vertices)?).ok();
        let shape = hull.and_then(|(vertices, faces)| SharedShape::convex_mesh(vertices, &faces));
        shape.filter(|it| it.mass_properties(1.0).mass() > 0.0).map(Self).ok_or(ShapeError::Empty)
    }

    /// Triangles that block from both sides, and have no inside.
    pub fn mesh(vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Made {
        if let Some(&index) =
            triangles.as_flattened().iter().find(|&&it| it as usize >= vertices.len())
        {
            return Err(ShapeError::BadIndex(index));
        }
        SharedShape::trimesh(points(vertices)?, triangles.to_vec())
            .map(Self)
            .map_err(|_| ShapeError::Empty)
    }

    /// Terrain of a `size` along X and Z, about its middle. The `heights` are in rows from -Z to +Z, and each row has
    /// `columns` of them from -X to +X.
    pub fn height_field(heights: &[f32], columns: usize, size: [f32; 2]) -> Made {
        let (rows, [x, z]) = (heights.len() / columns.max(1), sizes(size)?);
        if rows.min(columns) < 2 || rows * columns != heights.len() {
            return Err(ShapeError::BadGrid);
        }
        in_range(heights)?;
        let grid = Array2::from_fn(rows, columns, |row, column| heights[row * columns + column]);
        Ok(Self(SharedShape::new(shape::HeightField::new(grid, Vec3::new(x, 1.0, z)))))
    }

    /// Several convex `parts`, each at its own pose.
    pub fn compound(parts: &[(Pose, Self)]) -> Made {
        let placed = |(pose, Self(part)): &(Pose, Self)| {
            in_range(&pose.position.to_array()).and(in_range(&pose.rotation.to_array()))?;
            let placed =
                (ParryPose::from_parts(pose.position, pose.normalized().rotation), part.clone());
            part.is_convex().then_some(placed).ok_or(ShapeError::NotConvex)
        };
        let parts = parts.iter().map(placed).collect::<Result<Vec<_>, _>>()?;
        (!parts.is_empty()).then(|| Self(SharedShape::compound(parts))).ok_or(ShapeError::Empty)
    }

    /// The form in which a [`SceneCollider`](super::SceneCollider) gives it.
    #[inline]
    pub fn geometry(&self) -> Geometry<'_> {
        Geometry::of(&self.0)
    }
}
