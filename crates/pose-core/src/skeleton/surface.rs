//! A model's mesh, as much of it as a skeleton is measured by.

use glam::{Affine3A, Vec3};

/// A part of one of a model's meshes.
#[derive(Clone, Debug, Default)]
pub struct Surface {
    /// The index of the mesh's own node among the bones.
    pub mesh: usize,
    /// For each joint of its skin, if it has one: the index of that bone, and its inverse bind matrix.
    pub skin: Vec<Option<(usize, Affine3A)>>,
    /// Each vertex, with the joint of the skin that it follows most.
    pub vertices: Vec<(Vec3, Option<usize>)>,
}
