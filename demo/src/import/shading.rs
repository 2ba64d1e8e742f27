//! Fyrox cannot light a mesh that lacks normals or tangents, as most grey-box exports do.

use fyrox::core::math::TriangleDefinition;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{
    TriangleBuffer, VertexAttributeUsage as Usage, VertexBuffer, VertexReadTrait,
};
use fyrox::scene::mesh::surface::SurfaceData;
use fyrox::scene::mesh::vertex::StaticVertex;

use crate::prelude::*;

/// Gives every rigid mesh what it needs to be lit. One with no normals is shaded flat.
pub(super) fn mend(graph: &Graph, model: Handle<Node>) {
    let surfaces = graph
        .traverse_iter(model)
        .filter_map(|(_, node)| node.component_ref::<Mesh>())
        .flat_map(Mesh::surfaces);
    for surface in surfaces.filter(|surface| surface.bones().is_empty()) {
        let mut state = surface.data_ref().state();
        let lacking = state.data().filter(|data| {
            ![Usage::Normal, Usage::Tangent]
                .into_iter()
                .all(|it| data.vertex_buffer.has_attribute(it))
        });
        if let Some(data) = lacking
            && let Some(whole) = completed(data)
        {
            *data = whole;
        }
    }
}

/// `None` if the mesh is damaged.
fn completed(data: &SurfaceData) -> Option<SurfaceData> {
    let mut vertices = Vec::new();
    for triangle in data.geometry_buffer.iter() {
        let read = |index: u32, usage| {
            data.vertex_buffer.get(index as usize)?.read_3_f32(usage).ok().map(Vec3::from)
        };
        let [a, b, c] = triangle.0.map(|index| read(index, Usage::Position));
        let corners = [a?, b?, c?];
        let flat = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or(Vec3::Y);
        vertices.extend(triangle.0.into_iter().zip(corners).map(|(index, corner)| {
            let normal = read(index, Usage::Normal).and_then(Vec3::try_normalize).unwrap_or(flat);
            let tangent = normal.any_orthonormal_vector().extend(1.0).into();
            StaticVertex {
                position: corner.into(),
                tex_coord: Vector2::zeros(),
                normal: normal.into(),
                tangent,
            }
        }));
    }
    let count = vertices.len();
    let triangles =
        (0..count as u32).step_by(3).map(|first| TriangleDefinition([first, first + 1, first + 2]));
    Some(SurfaceData::new(
        VertexBuffer::new(count, vertices).ok()?,
        TriangleBuffer::new(triangles.collect()),
    ))
}
