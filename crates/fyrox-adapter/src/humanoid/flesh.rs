//! Reading a model's nodes and meshes for the core.

use std::collections::HashSet;

use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage as Usage, VertexReadTrait};
use fyrox::scene::mesh::surface::Surface;
use glam::Affine3A;
use pose_core::{Bone, FigureError, Skeleton};

use super::model::{Model, surfaces};
use crate::prelude::*;

/// The skeleton, with no flesh from the meshes that are `left_out`.
pub(super) fn skeleton(
    graph: &Graph,
    model: &Model,
    left_out: &[usize],
) -> Result<Skeleton, FigureError> {
    let bone = |index| {
        Bone::new(&model.bone(index).name, model.parent_of(index), model.bone(index).transform())
    };
    let joint = |node: &Handle<Node>| {
        Some((
            model.bone_of(graph, *node)?,
            Affine3A::from_mat4(graph[*node].inv_bind_pose_transform().into()),
        ))
    };
    let surfaces =
        surfaces(graph, model).filter(|it| !(it.1.bones().is_empty() && left_out.contains(&it.0)));
    let surfaces = surfaces.map(|(mesh, it)| pose_core::Surface {
        mesh,
        skin: it.bones().iter().map(joint).collect(),
        vertices: vertices_of(it),
    });
    Skeleton::of_model((0..model.nodes.len()).map(bone).collect(), &Vec::from_iter(surfaces))
}

/// In a model that was put together by hand, the first mesh on a pivot is the part. These are the others.
pub(super) fn second_meshes(graph: &Graph, model: &Model) -> Vec<usize> {
    let is_mesh = |bone: usize| graph[model.nodes[bone]].has_component::<Mesh>();
    let is_loose = |&bone: &usize| is_mesh(bone) && graph[model.nodes[bone]].children().is_empty();
    let mut taken = HashSet::new();
    let is_second = |&mesh: &usize| {
        let pivot = model
            .parent_of(mesh)
            .filter(|&it| !is_mesh(it) && super::model::file_of(&graph[model.nodes[it]]).is_none());
        pivot.is_some_and(|pivot| !taken.insert(pivot))
    };
    (0..model.nodes.len()).filter(is_loose).filter(is_second).collect()
}

fn vertices_of(surface: &Surface) -> Vec<(Vec3, Option<usize>)> {
    let state = surface.data_ref().state();
    let vertices = state.data_ref().into_iter().flat_map(|data| data.vertex_buffer.iter());
    Vec::from_iter(vertices.filter_map(|vertex| {
        let heaviest = || {
            let weights = vertex.read_4_f32(Usage::BoneWeight).ok()?;
            Some(usize::from(vertex.read_4_u8(Usage::BoneIndices).ok()?[weights.imax()]))
        };
        Some((vertex.read_3_f32(Usage::Position).ok()?.into(), heaviest()))
    }))
}
