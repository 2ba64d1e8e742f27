//! Rewriting a glTF file into one that Fyrox reads rightly.
//!
//! Fyrox mixes up meshes that are shared or out of order, drops a primitive with no material, and
//! shows every scene at once.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

use fyrox::asset::io::ResourceIo;
use gltf::Glb;
use serde_json::{Value, json};

use super::json::{append, list, objects};
use super::{data, skins};
use crate::files::{self, FileError};

/// Without these a file has no readable geometry. Any other extension only changes its looks.
const COMPRESSIONS: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
];
/// Fyrox walks a tree by recursion.
const DEEPEST_NODE: usize = 256;
/// What a file says made it, once it needs no more repair.
const GENERATOR: &str = "Clamber's repair";

/// Which of a file's scenes are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenes {
    /// As Fyrox has it, and so as a project's saved scenes expect.
    All,
    /// The one that the file asks for, with no two nodes of one name.
    Own,
}

/// The same model, with all that it takes from `folder` inside it.
///
/// # Errors
/// What is wrong with it, as a clause.
pub async fn repaired(
    file: &[u8],
    folder: &Path,
    io: &dyn ResourceIo,
    scenes: Scenes,
) -> Result<Vec<u8>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("the file is damaged: {cause}");
    let glb = file
        .starts_with(b"glTF")
        .then(|| Glb::from_slice(file))
        .transpose()
        .map_err(|error| damaged(&error))?;
    let json = std::str::from_utf8(glb.as_ref().map_or(file, |glb| &glb.json));
    // The format forbids a byte-order mark and padding with zeros, and exporters write both.
    let parsed = json
        .map_err(FileError::new)
        .and_then(|it| files::from_json(it.trim_matches(['\u{feff}', '\0'])));
    let mut root = Value::Object(
        parsed.map_err(|error| format!("the file is damaged, or is no glTF: {error}"))?,
    );

    if root["asset"]["generator"] == GENERATOR {
        return Ok(file.to_vec());
    }
    if root["asset"].is_object() {
        root["asset"]["generator"] = GENERATOR.into();
    }
    drop_extensions(&mut root)?;
    let buffers = data::embed_buffers(&mut root, folder, io).await?;
    data::embed_pictures(&mut root, folder, io).await;
    let mut shown = shown_nodes(&root).map_err(|cause| damaged(&cause))?;
    match scenes {
        Scenes::All => shown.fill(true),
        Scenes::Own => give_each_node_its_name(&mut root),
    }
    give_each_node_its_mesh(&mut root, &shown).map_err(|cause| damaged(&cause))?;
    add_default_material(&mut root);
    let own = glb.as_ref().and_then(|glb| glb.bin.as_deref());
    skins::prune(&mut root, &Vec::from_iter(buffers.iter().map(|it| it.as_deref().or(own))))?;

    let json = root.to_string().into_bytes();
    match glb {
        Some(glb) => {
            Glb { json: Cow::Owned(json), ..glb }.to_vec().map_err(|error| damaged(&error))
        }
        None => Ok(json),
    }
}

fn drop_extensions(root: &mut Value) -> Result<(), String> {
    let mut required = list(root, "extensionsRequired").iter().filter_map(Value::as_str);
    if let Some(name) = required.find(|name| COMPRESSIONS.contains(name)) {
        return Err(format!(
            "its meshes are compressed with {name}, which Fyrox cannot read; export it without compression"
        ));
    }
    root["extensionsRequired"] = json!([]);
    Ok(())
}

/// Whether each node is in the scene that the file asks to show.
fn shown_nodes(root: &Value) -> Result<Vec<bool>, String> {
    let nodes = list(root, "nodes");
    let indices =
        |object, key| list(object, key).iter().filter_map(Value::as_u64).map(|it| it as usize);
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for child in indices(node, "children") {
            *parents
                .get_mut(child)
                .ok_or(format!("node {parent} has the child {child}, which is missing"))? =
                Some(parent);
        }
    }
    let scene = &root["scenes"][root["scene"].as_u64().unwrap_or(0) as usize];
    let mut is_top = vec![scene.is_null(); nodes.len()];
    indices(scene, "nodes")
        .for_each(|top| is_top.get_mut(top).into_iter().for_each(|it| *it = true));
    let is_shown = |node: usize| {
        let line = || std::iter::successors(Some(node), |&below| parents[below]);
        match line().nth(DEEPEST_NODE) {
            Some(_) => {
                Err(format!("node {node} is its own ancestor, or has more than {DEEPEST_NODE}"))
            }
            None => Ok(line().any(|above| is_top[above])),
        }
    };
    (0..nodes.len()).map(is_shown).collect()
}

fn give_each_node_its_mesh(root: &mut Value, shown: &[bool]) -> Result<(), String> {
    let (shared, mut meshes) = (root["meshes"].take(), Vec::new());
    for (node, &is_shown) in objects(root, "nodes").zip(shown) {
        let mesh = node.as_object_mut().and_then(|node| node.remove("mesh"));
        let Some(index) = mesh.filter(|_| is_shown) else { continue };
        let mesh = index.as_u64().and_then(|index| shared.get(index as usize));
        node["mesh"] = meshes.len().into();
        meshes.push(mesh.ok_or(format!("a node has the mesh {index}, which is missing"))?.clone());
    }
    root["meshes"] = meshes.into();
    // Fyrox takes a mesh's notes for the names of blend shapes, and warns of any others.
    objects(root, "meshes")
        .filter(|mesh| mesh["extras"]["targetNames"].is_null())
        .filter_map(Value::as_object_mut)
        .for_each(|mesh| drop(mesh.remove("extras")));
    Ok(())
}

/// Fyrox logs an error for each name that is used twice, though that be no name.
fn give_each_node_its_name(root: &mut Value) {
    let mut taken = HashSet::new();
    for (index, node) in objects(root, "nodes").enumerate() {
        let name = node["name"].as_str().unwrap_or_default().to_owned();
        if !taken.insert(name.clone()) {
            node["name"] = format!("{name}.{index}").into();
        }
    }
}

fn add_default_material(root: &mut Value) {
    let clay = json!({ "baseColorFactor": [0.72, 0.69, 0.64, 1.0], "metallicFactor": 0.0 });
    let material = append(root, "materials", json!({ "pbrMetallicRoughness": clay }));
    let primitives = objects(root, "meshes").flat_map(|mesh| objects(mesh, "primitives"));
    for primitive in primitives.filter(|primitive| primitive["material"].is_null()) {
        primitive["material"] = material.into();
    }
}

#[cfg(test)]
mod tests {
    use fyrox::asset::io::FsResourceIo;
    use fyrox::core::futures::executor::block_on;

    use super::*;

    #[test]
    fn a_mark_and_padding_are_dropped_and_a_name_is_kept_as_it_is() {
        let file = "\u{feff}{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"a\u{a0}b\"}]}\0\0";
        let bytes = block_on(repaired(file.as_bytes(), Path::new("."), &FsResourceIo, Scenes::All));
        assert!(String::from_utf8_lossy(&bytes.unwrap()).contains("a\u{a0}b"));
    }
}
