//! The meshes of a glTF file, as Fyrox must be given them.

use std::collections::HashMap;

use glam::{Affine2, Vec2};
use gltf::json::mesh::{TRIANGLE_FAN, TRIANGLES};
use serde_json::{Map, Value, json};

use super::Document;
use super::json::{index, list, numbers, objects, primitives, remove};
use super::materials;
use crate::import::damaged;

/// The attributes that Fyrox reads, and how many numbers each has.
const ATTRIBUTES: [(&str, usize); 6] = [
    ("POSITION", 3),
    ("NORMAL", 3),
    ("TANGENT", 4),
    ("TEXCOORD_0", 2),
    ("JOINTS_0", 4),
    ("WEIGHTS_0", 4),
];

/// Leaves only primitives that Fyrox draws, each with a material and with room for normals.
pub(super) fn repair(document: &mut Document) -> Result<(), String> {
    let clay = materials::add_clay(&mut document.root);
    let mut own = json!({ "meshes": remove(&mut document.root, "meshes") });
    for mesh in objects(&mut own, "meshes") {
        // Fyrox takes a mesh's notes for the names of morph targets, and warns of any others.
        if list(&mesh["extras"], "targetNames").is_empty() {
            remove(mesh, "extras");
        }
        if let Some(it) = mesh["primitives"].as_array_mut() {
            it.retain(|it| has_triangles(document, it));
        }
    }
    let mut made = HashMap::new();
    for primitive in primitives(&mut own) {
        remove(primitive, "extensions");
        if primitive["material"].is_null() {
            primitive["material"] = clay.into();
        }
        keep_own_vertices(document, primitive)?;
        primitive["attributes"] = attributes(document, primitive, &mut made)?.into();
    }
    document.root["meshes"] = own["meshes"].take();
    Ok(())
}

fn has_triangles(document: &Document, primitive: &Value) -> bool {
    let mode = primitive["mode"].as_u64().unwrap_or(TRIANGLES.into());
    let positions = &primitive["attributes"]["POSITION"];
    let corners = document.table(primitive.get("indices").unwrap_or(positions));
    (TRIANGLES.into()..=TRIANGLE_FAN.into()).contains(&mode)
        && !positions.is_null()
        && corners.ok().is_none_or(|it| it.rows().len() >= 3)
}

/// Many primitives may index one list of vertices, of which Fyrox would give each a whole copy.
fn keep_own_vertices(document: &mut Document, primitive: &mut Value) -> Result<(), String> {
    let Some(indices) = primitive.get("indices") else { return Ok(()) };
    let (corners, all) =
        (&document.table(indices)?.numbers, document.table(&primitive["attributes"]["POSITION"])?);
    if corners.len() >= all.rows().len() / 2 {
        return Ok(());
    }
    let mut used = Vec::from_iter(corners.iter().map(|&it| it as usize));
    used.sort_unstable();
    used.dedup();
    let corners =
        corners.iter().map(|&it| used.partition_point(|&own| own < it as usize) as f32).collect();
    primitive["indices"] = document.add_table(1, corners);
    let mut narrow = |attributes: &mut Value| {
        for number in attributes.as_object_mut().into_iter().flat_map(Map::values_mut) {
            let table = document.table(number)?;
            let rows: Option<Vec<_>> = used.iter().map(|&it| table.rows().nth(it)).collect();
            let (width, kept) =
                (table.width, rows.ok_or_else(|| damaged("a triangle lacks a corner"))?.concat());
            document.reserve(kept.len(), size_of::<f32>())?;
            *number = document.add_table(width, kept);
        }
        Ok(())
    };
    narrow(&mut primitive["attributes"])?;
    objects(primitive, "targets").try_for_each(narrow)
}

/// `made` has the tables that other primitives were given, by what they were made from.
fn attributes(
    document: &mut Document,
    primitive: &Value,
    made: &mut HashMap<String, Value>,
) -> Result<Map<String, Value>, String> {
    let picture = materials::main_picture(&document.root, &primitive["material"]).clone();
    let transform = &picture["extensions"]["KHR_texture_transform"];
    let set = index(&transform["texCoord"]).or(index(&picture["texCoord"])).unwrap_or(0);
    let (given, mut kept) = (&primitive["attributes"], Map::new());
    let count = document.table(&given["POSITION"])?.rows().len();
    for (name, width) in ATTRIBUTES {
        let Some(number) = given.get(name.replace("COORD_0", &format!("COORD_{set}"))) else {
            continue;
        };
        let table = document.table(number)?;
        if table.width != width || table.rows().len() < count {
            return Err(damaged(format_args!("a mesh's {name} does not fit its vertices")));
        }
        kept.insert(name.to_owned(), number.clone());
    }
    let mut once = |key: String, width, make: &dyn Fn(&Document) -> Vec<f32>| {
        if !made.contains_key(&key) {
            let numbers = make(document);
            document.reserve(numbers.len(), size_of::<f32>())?;
            made.insert(key.clone(), document.add_table(width, numbers));
        }
        Ok::<_, String>(made[&key].clone())
    };
    // Zeros are no normals or tangents, and are worked out later.
    if !kept.contains_key("NORMAL") {
        kept.insert("NORMAL".to_owned(), once(count.to_string(), 3, &|_| vec![0.0; 3 * count])?);
    }
    if kept.contains_key("TEXCOORD_0") && !kept.contains_key("TANGENT") {
        kept.insert(
            "TANGENT".to_owned(),
            once(format!("{count} tangents"), 4, &|_| vec![0.0; 4 * count])?,
        );
    }
    // Fyrox has no transform for a picture, and packers keep the scale of their coordinates there.
    if let Some(number) = kept.get_mut("TEXCOORD_0").filter(|_| transform.is_object()) {
        let moved = Affine2::from_scale_angle_translation(
            numbers(&transform["scale"]).map_or(Vec2::ONE, Vec2::from),
            -transform["rotation"].as_f64().unwrap_or(0.0) as f32,
            numbers(&transform["offset"]).map_or(Vec2::ZERO, Vec2::from),
        );
        *number = once(format!("{number}{transform}"), 2, &|document| {
            let rows = document.table(number).into_iter().flat_map(|it| it.rows());
            rows.flat_map(|row| moved.transform_point2(Vec2::from_slice(row)).to_array()).collect()
        })?;
    }
    Ok(kept)
}

/// Fyrox mixes up meshes unless each node has its own, in order. A rigid mesh is still imported only
/// once: this returns each later node that has it, with the first.
pub(super) fn deal_out(root: &mut Value) -> Result<Vec<[usize; 2]>, String> {
    let (shared, mut meshes) = (remove(root, "meshes"), Vec::new());
    let (mut firsts, mut copies) = (HashMap::new(), Vec::new());
    for (at, node) in objects(root, "nodes").enumerate() {
        let Some(number) = node.get("mesh") else { continue };
        let mesh = index(number).and_then(|it| shared.get(it)).filter(|it| it.is_object());
        let mut mesh =
            mesh.ok_or_else(|| damaged(format_args!("mesh {number} is missing")))?.clone();
        let is_rigid = node["skin"].is_null() && mesh["primitives"][0]["targets"].is_null();
        let first = if is_rigid { *firsts.entry(index(number)).or_insert(at) } else { at };
        if first != at {
            copies.push([at, first]);
            mesh = json!({ "primitives": [] });
        } else if let Some(weights) = node.get("weights") {
            mesh["weights"] = weights.clone();
        }
        node["mesh"] = meshes.len().into();
        meshes.push(mesh);
    }
    root["meshes"] = meshes.into();
    Ok(copies)
}
