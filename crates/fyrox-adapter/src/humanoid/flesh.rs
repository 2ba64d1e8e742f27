//! Reading a model's nodes and meshes as a skeleton in its bind pose.

use std::collections::HashSet;

use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage as Usage, VertexReadTrait};
use fyrox::scene::mesh::surface::Surface;
use glam::Mat4;
use pose_core::{Bone, FigureError, Joint, Skeleton};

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
    let mut bones = Vec::from_iter((0..model.nodes.len()).map(bone));
    super::bind::restore(graph, model, &mut bones);
    let mut skeleton = Skeleton::new(bones)?;
    let (rigid, skinned): (Vec<_>, Vec<_>) =
        surfaces(graph, model).partition(|it| it.1.bones().is_empty());
    let mut has_skin = vec![false; model.nodes.len()];
    for (_, surface) in skinned {
        let bone = |node: &Handle<Node>| {
            Some((model.bone_of(graph, *node)?, Mat4::from(graph[*node].inv_bind_pose_transform())))
        };
        let bones = Vec::from_iter(surface.bones().iter().map(bone));
        each_vertex(surface, |point, slot| {
            if let Some(&Some((bone, unbind))) = slot.and_then(|slot| bones.get(slot)) {
                skeleton.add_flesh(bone, unbind.transform_point3(point));
                has_skin[bone] = true;
            }
        });
    }
    // A rigid mesh on a part that has a skin is worn or held. On a joint that has none, it is the part.
    let bare_joints = skeleton.recognize();
    let bare_joints = Vec::from_iter(Joint::ALL.iter().filter_map(|&it| bare_joints.get(it)));
    let is_worn = |mesh: usize| {
        let mut above = std::iter::successors(model.parent_of(mesh), |&it| model.parent_of(it));
        above.find(|&it| has_skin[it] || bare_joints.contains(&it)).is_some_and(|it| has_skin[it])
    };
    for (mesh, surface) in
        rigid.into_iter().filter(|it| !is_worn(it.0) && !left_out.contains(&it.0))
    {
        each_vertex(surface, |point, _| skeleton.add_flesh(mesh, point));
    }
    Ok(skeleton)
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

/// Tells of each point, with the slot of the bone that it follows most.
fn each_vertex(surface: &Surface, mut tell: impl FnMut(Vec3, Option<usize>)) {
    let state = surface.data_ref().state();
    for vertex in state.data_ref().iter().flat_map(|data| data.vertex_buffer.iter()) {
        let heaviest = || {
            let weights = vertex.read_4_f32(Usage::BoneWeight).ok()?;
            Some(usize::from(vertex.read_4_u8(Usage::BoneIndices).ok()?[weights.imax()]))
        };
        if let Ok(point) = vertex.read_3_f32(Usage::Position) {
            tell(point.into(), heaviest());
        }
    }
}
