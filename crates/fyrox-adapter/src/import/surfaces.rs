//! Making each surface of a model one that Fyrox can light, and can draw with no panic.

use std::collections::HashSet;

use fyrox::core::math::TriangleDefinition;
use fyrox::generic_animation::value::ValueBinding;
use fyrox::material::shader::ShaderDefinition;
use fyrox::scene::animation::AnimationPlayer;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{
    VertexAttributeUsage as Usage, VertexReadTrait, VertexWriteTrait,
};
use fyrox::scene::mesh::surface::SurfaceData;
use glam::Vec4;

use super::{File, damaged};
use crate::prelude::*;

pub(super) const MOST_BONES: usize = ShaderDefinition::MAX_BONE_MATRICES;
/// Their weights go to the shader in groups of four.
const MOST_MORPHS: usize = 4 * ShaderDefinition::MAX_BLEND_SHAPE_WEIGHT_GROUPS;

pub(super) fn too_many_bones(mesh: &str) -> String {
    format!(
        "its mesh \"{mesh}\" follows over {MOST_BONES} bones, which Fyrox cannot draw; export only the bones that deform it, or split the mesh"
    )
}

pub(super) fn mend(file: &File, graph: &mut Graph) -> Result<(), String> {
    let mut done = HashSet::new();
    for node in graph.linear_iter_mut() {
        let name = node.name_owned();
        if let Some(player) = node.cast::<AnimationPlayer>() {
            drop_late_morph_tracks(player);
        }
        let Some(mesh) = node.cast_mut::<Mesh>() else { continue };
        if mesh.blend_shapes().len() > MOST_MORPHS {
            file.warn(format_args!(
                "\"{name}\" keeps the first {MOST_MORPHS} of its morph targets, since Fyrox draws no more"
            ));
            drop_late_morphs(mesh);
        }
        for surface in mesh.surfaces() {
            if surface.bones().len() > MOST_BONES {
                return Err(too_many_bones(&name));
            }
            if done.insert(surface.data_ref().key())
                && let Some(data) = surface.data_ref().state().data()
            {
                light(data).ok_or_else(|| damaged(format_args!("\"{name}\" lacks a corner")))?;
            }
        }
    }
    Ok(())
}

fn drop_late_morphs(mesh: &mut Mesh) {
    let kept = mesh.blend_shapes()[..MOST_MORPHS].to_vec();
    // Fyrox has no setter for them.
    mesh.field_mut("blend_shapes", &mut |field| {
        if let Some(field) = field {
            _ = field.set(Box::new(kept.clone()));
        }
    });
}

fn drop_late_morph_tracks(player: &AnimationPlayer) {
    let morph = |binding: &ValueBinding| {
        let ValueBinding::Property { name, .. } = binding else { return None };
        name.strip_prefix("blend_shapes[")?.split_once(']')?.0.parse::<usize>().ok()
    };
    for clip in player.animations().iter() {
        if let Some(data) = clip.tracks_data().state().data() {
            data.tracks.retain(|it| morph(it.value_binding()).is_none_or(|it| it < MOST_MORPHS));
        }
    }
}

fn vector(vertex: &impl VertexReadTrait, usage: Usage) -> Vec3 {
    vertex.read_3_f32(usage).map_or(Vec3::ZERO, Vec3::from)
}

/// Fyrox warns of each triangle that has two corners in one place, of which real levels have many.
fn add_tangents(data: &mut SurfaceData) {
    let all = data.geometry_buffer.triangles_ref().to_vec();
    let is_whole = |corners: [u32; 3]| {
        let [a, b, c] = corners
            .map(|it| data.vertex_buffer.get(it as usize).map(|it| vector(&it, Usage::Position)));
        a != b && b != c && c != a
    };
    let whole = all.iter().copied().filter(|it| is_whole(it.0)).collect();
    data.geometry_buffer.set_triangles(whole);
    _ = data.calculate_tangents();
    data.geometry_buffer.set_triangles(all);
}

/// Gives each vertex that lacks them a normal and a tangent. `None` if a triangle lacks a corner.
fn light(data: &mut SurfaceData) -> Option<()> {
    let count = data.vertex_buffer.vertex_count();
    data.geometry_buffer.iter().flat_map(|it| it.0).all(|corner| corner < count).then_some(())?;
    let has_normals = data.vertex_buffer.iter().any(|it| vector(&it, Usage::Normal) != Vec3::ZERO);
    // A surface with no normals is shaded flat, unless morph targets count on its vertices.
    if !has_normals && data.blend_shapes_container.is_none() {
        unweld(data)?;
    }
    let mut faces = vec![Vec3::ZERO; data.vertex_buffer.vertex_count() as usize];
    for triangle in data.geometry_buffer.iter() {
        let [a, b, c] = triangle.0.map(|it| data.vertex_buffer.get(it as usize));
        let [a, b, c] = [a?, b?, c?].map(|it| vector(&it, Usage::Position));
        for it in triangle.0 {
            faces[it as usize] += (b - a).cross(c - a);
        }
    }
    for (mut vertex, face) in data.vertex_buffer.modify().iter_mut().zip(faces) {
        let normal = vector(&vertex, Usage::Normal).normalize_or(face.normalize_or(Vec3::Y));
        _ = vertex.write_3_f32(Usage::Normal, normal.into());
    }
    if !has_normals || data.vertex_buffer.iter().all(|it| vector(&it, Usage::Tangent) == Vec3::ZERO)
    {
        add_tangents(data);
    }
    for mut vertex in data.vertex_buffer.modify().iter_mut() {
        let normal = vector(&vertex, Usage::Normal).normalize_or(Vec3::Y);
        let tangent = vertex.read_4_f32(Usage::Tangent).map_or(Vec4::ZERO, Vec4::from);
        if !(tangent.truncate().cross(normal) * tangent.w).length().is_normal() {
            _ = vertex
                .write_4_f32(Usage::Tangent, normal.any_orthonormal_vector().extend(1.0).into());
        }
    }
    Some(())
}

/// Gives each triangle corners of its own.
fn unweld(data: &mut SurfaceData) -> Option<()> {
    let (welded, corners) = (&data.vertex_buffer, 3 * data.geometry_buffer.len());
    let size = usize::from(welded.vertex_size());
    let mut apart = welded.clone_empty(corners * size);
    let mut edit = apart.modify();
    for corner in data.geometry_buffer.iter().flat_map(|it| it.0) {
        edit.push_vertex_raw(&welded.raw_data()[corner as usize * size..][..size]).ok()?;
    }
    drop(edit);
    let firsts = (0..u32::try_from(corners).ok()?).step_by(3);
    data.geometry_buffer
        .set_triangles(firsts.map(|it| TriangleDefinition([it, it + 1, it + 2])).collect());
    data.vertex_buffer = apart;
    Some(())
}

/// Clears the normals that an importer made up, so that [`mend`] works them out.
pub(super) fn forget_normals(graph: &Graph) {
    let meshes = graph.linear_iter().filter_map(|node| node.cast::<Mesh>());
    for surface in meshes.flat_map(Mesh::surfaces) {
        if let Some(data) = surface.data_ref().state().data() {
            for mut vertex in data.vertex_buffer.modify().iter_mut() {
                _ = vertex.write_3_f32(Usage::Normal, Vector3::zeros());
            }
        }
    }
}
