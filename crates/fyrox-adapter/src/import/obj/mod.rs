//! A Wavefront file, as a glTF document.

mod plain;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use earcut::Earcut;
use earcut::utils3d::project3d_to_2d;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::gltf::Document;
use super::gltf::json::{append, list};
use super::{File, damaged};
use crate::prelude::*;

pub(super) async fn read(file: &File, bytes: &[u8]) -> Result<Document, String> {
    let (text, names) = plain::geometry(bytes);
    // The parser cannot wait for a file, so those that it will ask for are read first.
    let mut libraries = HashMap::new();
    for name in &names {
        if !libraries.contains_key(Path::new(name)) {
            libraries.insert(PathBuf::from(name), library(file, name).await);
        }
    }
    let materials_of = |name: &Path| Ok(libraries.get(name).cloned().unwrap_or_default());
    let options = tobj::LoadOptions { triangulate: false, ..tobj::GPU_LOAD_OPTIONS };
    let (models, materials) =
        tobj::load_obj_buf(&mut text.as_bytes(), &options, materials_of).map_err(damaged)?;

    let mut document = Document::default();
    for it in materials.iter().flatten() {
        add_material(&mut document.root, it);
    }
    // An object comes in one part for each of its materials.
    for parts in models.chunk_by(|a, b| a.name == b.name) {
        add_object(&mut document, parts);
    }
    Ok(document)
}

type Library = (Vec<tobj::Material>, HashMap<String, usize>);

async fn library(file: &File, name: &str) -> Library {
    let read = file.neighbour(name).await.and_then(|bytes| {
        let parsed = tobj::load_mtl_buf(&mut plain::materials(&bytes).as_bytes());
        parsed.map_err(|error| format!("{name} is damaged: {error}"))
    });
    read.inspect_err(|cause| file.warn(format_args!("its materials are left out, since {cause}")))
        .unwrap_or_default()
}

fn add_material(root: &mut Value, material: &tobj::Material) {
    let mut pbr = json!({ "metallicFactor": 0 });
    if let Some(name) = &material.diffuse_texture {
        let image =
            json!({ "name": name, "uri": utf8_percent_encode(name, NON_ALPHANUMERIC).to_string() });
        let known = list(root, "images").iter().position(|it| *it == image);
        let source = known.unwrap_or_else(|| append(root, "images", image));
        pbr["baseColorTexture"] =
            json!({ "index": append(root, "textures", json!({ "source": source })) });
    } else if let Some([red, green, blue]) = material.diffuse {
        pbr["baseColorFactor"] = json!([red, green, blue, 1.0]);
    }
    append(root, "materials", json!({ "pbrMetallicRoughness": pbr }));
}

/// An object has no origin, so it gets the middle of its underside. It can then be a marker, or be turned.
fn add_object(document: &mut Document, parts: &[tobj::Model]) {
    let points = |part: &tobj::Model| {
        Vec::from_iter(part.mesh.positions.chunks_exact(3).map(Vec3::from_slice))
    };
    let [Some(low), Some(high)] =
        [Vec3::min, Vec3::max].map(|pick| parts.iter().flat_map(points).reduce(pick))
    else {
        return;
    };
    let origin =
        Some(low.midpoint(high).with_y(low.y)).filter(|it| it.is_finite()).unwrap_or_default();
    let primitives = parts.iter().map(|part| {
        let (mesh, points) = (&part.mesh, points(part));
        let positions = points.iter().flat_map(|point| (point - origin).to_array());
        let mut attributes = json!({ "POSITION": document.add_table(3, positions.collect()) });
        if mesh.normals.len() == 3 * points.len() {
            attributes["NORMAL"] = document.add_table(3, mesh.normals.clone());
        }
        if mesh.texcoords.len() == 2 * points.len() {
            let from_the_top = mesh.texcoords.chunks_exact(2).flat_map(|it| [it[0], 1.0 - it[1]]);
            attributes["TEXCOORD_0"] = document.add_table(2, from_the_top.collect());
        }
        let indices = document
            .add_table(1, triangles(mesh, &points).into_iter().map(|it| it as f32).collect());
        json!({ "attributes": attributes, "indices": indices, "material": mesh.material_id })
    });
    let mesh = json!({ "primitives": Vec::from_iter(primitives) });
    let mesh = append(&mut document.root, "meshes", mesh);
    let node = json!({ "name": parts[0].name, "mesh": mesh, "translation": origin.to_array() });
    append(&mut document.root, "nodes", node);
}

/// The corners of the triangles of each face. The parser's own would be a fan, which fills in a concave one.
fn triangles(mesh: &tobj::Mesh, points: &[Vec3]) -> Vec<u32> {
    if mesh.face_arities.is_empty() {
        return mesh.indices.clone();
    }
    let (mut left, mut corners) = (&mesh.indices[..], Vec::new());
    let (mut clipper, mut flat, mut ears) = (Earcut::new(), Vec::new(), Vec::<u32>::new());
    for face in mesh.face_arities.iter().map_while(|&count| left.split_off(..count as usize)) {
        let outline =
            Vec::from_iter(face.iter().map(|&it| points[it as usize].as_dvec3().to_array()));
        if face.len() == 3 {
            corners.extend(face);
        } else if project3d_to_2d(&outline, outline.len(), &mut flat) {
            clipper.earcut(flat.iter().copied(), &[], &mut ears);
            corners.extend(ears.iter().map(|&it| face[it as usize]));
        }
    }
    corners
}
