//! Making a skinned mesh solid. Physics would take it as it was bound, wherever its bones have it. So
//! each bone gets a hidden, rigid mesh of the triangles that follow it most.

use std::collections::BTreeMap;

use fyrox::core::math::TriangleDefinition;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage as Usage, VertexReadTrait};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::SimpleVertex;
use fyrox::scene::mesh::{Mesh, MeshBuilder};
use fyrox::utils::raw_mesh::RawMesh;
use glam::Mat4;

use crate::engine::world_matrix;
use crate::prelude::*;

/// The rigid meshes that stand for `mesh`. They are made when they are first asked for.
pub(super) fn proxies(graph: &mut Graph, mesh: Handle<Node>) -> Vec<Handle<Node>> {
    let name = format!("{} (solid)", graph[mesh].name());
    let surfaces = graph[mesh].component_ref::<Mesh>().map_or(&[][..], Mesh::surfaces);
    let mut bones =
        Vec::from_iter(surfaces.iter().flat_map(|it| it.bones()).chain([&mesh]).copied());
    bones.sort();
    bones.dedup();
    let children =
        bones.iter().filter_map(|&it| graph.try_get_node(it).ok()).flat_map(|it| it.children());
    let made = Vec::from_iter(children.copied().filter(|&it| graph[it].name() == name));
    if !made.is_empty() {
        return made;
    }
    let corners = corners_by_bone(graph, mesh);
    let build = |(bone, corners): (Handle<Node>, Vec<Vec3>)| {
        let vertices = Vec::from_iter(corners.iter().map(|it| SimpleVertex::new(it.x, it.y, it.z)));
        let firsts = (0..vertices.len() as u32).step_by(3);
        let triangles = firsts.map(|it| TriangleDefinition([it, it + 1, it + 2])).collect();
        let data = SurfaceResource::new_embedded(SurfaceData::from_raw_mesh(RawMesh {
            vertices,
            triangles,
        }));
        let proxy = MeshBuilder::new(BaseBuilder::new().with_name(&name).with_visibility(false))
            .with_surfaces(vec![SurfaceBuilder::new(data).build()])
            .build(graph);
        graph.link_nodes(proxy, bone);
        proxy.to_base()
    };
    corners.into_iter().map(build).collect()
}

/// The corners of the triangles that follow each bone most, as they are posed now, in that bone's space.
fn corners_by_bone(graph: &Graph, mesh: Handle<Node>) -> BTreeMap<Handle<Node>, Vec<Vec3>> {
    let mut corners = BTreeMap::<_, Vec<_>>::new();
    for surface in graph[mesh].component_ref::<Mesh>().map_or(&[][..], Mesh::surfaces) {
        let skinning = |&bone: &Handle<Node>| {
            let unbind = Mat4::from(graph.try_get_node(bone).ok()?.inv_bind_pose_transform());
            Some((bone, world_matrix(graph, bone) * unbind))
        };
        let (bones, state) =
            (Vec::from_iter(surface.bones().iter().map(skinning)), surface.data_ref().state());
        let Some(data) = state.data_ref() else { continue };
        let posed = |index: u32| {
            let vertex = data.vertex_buffer.get(index as usize)?;
            let point = Vec3::from(vertex.read_3_f32(Usage::Position).ok()?);
            if bones.is_empty() {
                return Some((mesh, world_matrix(graph, mesh).transform_point3(point)));
            }
            let (slots, weights) = (
                vertex.read_4_u8(Usage::BoneIndices).ok()?,
                vertex.read_4_f32(Usage::BoneWeight).ok()?,
            );
            let bone = |at: usize| *bones.get(usize::from(slots[at]))?;
            let shares =
                (0..4).filter_map(|at| Some(bone(at)?.1.transform_point3(point) * weights[at]));
            Some((bone(weights.imax())?.0, shares.sum::<Vec3>()))
        };
        for triangle in data.geometry_buffer.iter() {
            if let [Some(a), Some(b), Some(c)] = triangle.0.map(posed) {
                corners
                    .entry(if b.0 == c.0 { b.0 } else { a.0 })
                    .or_default()
                    .extend([a.1, b.1, c.1]);
            }
        }
    }
    corners.retain(|&bone, corners| {
        let to_bone = world_matrix(graph, bone).inverse();
        for it in corners.iter_mut() {
            *it = to_bone.transform_point3(*it);
        }
        to_bone.is_finite()
    });
    corners
}
