//! A collider, described for any engine.

use glam::Vec3;

use crate::Pose;

/// One collider to build, on a fixed body of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fixture {
    /// Its shape.
    pub shape: Shape,
    /// Where that is.
    pub pose: Pose,
    /// The layers that it is on, one to a bit.
    pub layers: u32,
    /// What it is to the character.
    pub purpose: Purpose,
}

/// What a fixture is to the character whose world is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// It blocks.
    Solid,
    /// It only senses.
    Sensor,
    /// It is the character's own collider.
    Own,
}

/// A shape about its own origin. Round ones stand along Y.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Cuboid {
        /// Half of its size.
        half_extents: Vec3,
    },
    /// A sphere.
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// A capsule.
    Capsule {
        /// Half of its spine's length.
        half_height: f32,
        /// Its radius.
        radius: f32,
    },
    /// A cylinder.
    Cylinder {
        /// Half of its height.
        half_height: f32,
        /// Its radius.
        radius: f32,
    },
    /// A cone, with its tip up.
    Cone {
        /// Half of its height.
        half_height: f32,
        /// The radius of its base.
        radius: f32,
    },
    /// A convex solid.
    Hull {
        /// Its corners.
        points: Vec<Vec3>,
        /// Its faces, anticlockwise from outside.
        triangles: Vec<[u32; 3]>,
    },
    /// Triangles that block from both sides, and have no inside.
    Mesh {
        /// Their corners.
        points: Vec<Vec3>,
        /// Indices into the points.
        triangles: Vec<[u32; 3]>,
    },
    /// A square of terrain. Each cell is flat, so it may be split along either diagonal.
    HeightField {
        /// The length of a side.
        side: f32,
        /// Rows from -Z to +Z, each from -X to +X. There are as many rows as columns.
        heights: Vec<Vec<f32>>,
    },
}
