//! Rewriting a glTF file into one that Fyrox reads rightly.
//!
//! Fyrox mixes up meshes that are shared or out of order, drops a primitive with no material, shows
//! every scene at once, loses pictures that are files of their own, and decodes neither the
//! standard's base64 nor its escaped names.

use std::borrow::Cow;
use std::path::Path;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD};
use fyrox_adapter::files;
use gltf::Glb;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

/// Without these a file has no readable geometry. Any other extension only changes its looks.
const COMPRESSIONS: [&str; 4] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
];
/// Fyrox walks a tree by recursion.
const DEEPEST_NODE: usize = 256;
/// A TGA picture of one white pixel.
const BLANK_PICTURE: [u8; 21] =
    [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 255, 255];

/// The same scene, with all that it takes from `folder` inside it.
pub(super) fn repaired(file: &[u8], folder: &Path) -> Result<Vec<u8>, String> {
    let damaged = |cause: &dyn std::fmt::Display| format!("the file is damaged: {cause}");
    let glb = file
        .starts_with(b"glTF")
        .then(|| Glb::from_slice(file))
        .transpose()
        .map_err(|error| damaged(&error))?;
    let text = files::decode(glb.as_ref().map_or(file, |glb| &glb.json), usize::MAX);
    let parsed = text.and_then(|text| files::from_json(text.trim_end_matches('\0')));
    let mut root = Value::Object(
        parsed.map_err(|error| format!("the file is damaged, or is no glTF: {error}"))?,
    );

    drop_extensions(&mut root)?;
    embed_buffers(&mut root, folder)?;
    embed_pictures(&mut root, folder);
    let shown = shown_nodes(&root).map_err(|cause| damaged(&cause))?;
    give_each_node_its_mesh(&mut root, &shown).map_err(|cause| damaged(&cause))?;
    add_default_material(&mut root);

    let json = root.to_string().into_bytes();
    match glb {
        Some(glb) => {
            Glb { json: Cow::Owned(json), ..glb }.to_vec().map_err(|error| damaged(&error))
        }
        None => Ok(json),
    }
}

fn list<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object[key].as_array().map_or(&[], Vec::as_slice)
}

/// The objects in a list. Whatever else is there is left for the loader to refuse.
fn objects<'a>(object: &'a mut Value, key: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object
        .get_mut(key)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter(|it| it.is_object())
}

/// Adds `entry` to a list, and returns its index.
fn append(root: &mut Value, key: &str, entry: Value) -> usize {
    let mut entries = root[key].as_array_mut().map(std::mem::take).unwrap_or_default();
    let index = entries.len();
    entries.push(entry);
    root[key] = entries.into();
    index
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

/// What `uri` names, which is in `folder` unless it holds its own data.
fn fetch(uri: &str, folder: &Path) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let decoded = BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('='));
        return decoded.map_err(|error| format!("its embedded data is damaged: {error}"));
    }
    let path = folder.join(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"));
    // A device or a pipe would never end.
    let read = if path.is_file() {
        std::fs::read(&path)
    } else {
        Err(std::io::ErrorKind::NotFound.into())
    };
    read.map_err(|error| format!("it needs the file {}: {error}", path.display()))
}

fn embedded(bytes: &[u8]) -> Value {
    format!("data:;base64,{}", BASE64_URL_SAFE_NO_PAD.encode(bytes)).into()
}

fn embed_buffers(root: &mut Value, folder: &Path) -> Result<(), String> {
    for buffer in objects(root, "buffers") {
        let Some(uri) = buffer["uri"].as_str() else { continue };
        let bytes = fetch(uri, folder)?;
        if let Some(wanted) =
            buffer["byteLength"].as_u64().filter(|&wanted| wanted > bytes.len() as u64)
        {
            return Err(format!(
                "a buffer has {} of its {wanted} bytes; it may have been cut",
                bytes.len()
            ));
        }
        buffer["uri"] = embedded(&bytes);
    }
    Ok(())
}

/// A level can be played without its pictures, so one that cannot be had is blank.
fn embed_pictures(root: &mut Value, folder: &Path) {
    for picture in objects(root, "images") {
        if matches!(picture["mimeType"].as_str(), Some("image/ktx2" | "image/webp")) {
            *picture = json!({ "uri": embedded(&BLANK_PICTURE) });
        } else if let Some(uri) = picture["uri"].as_str() {
            let bytes = fetch(uri, folder)
                .inspect_err(|cause| tracing::warn!("a picture is left blank: {cause}"));
            picture["uri"] = embedded(bytes.as_deref().unwrap_or(&BLANK_PICTURE));
        }
    }
    let blank = append(root, "images", json!({ "uri": embedded(&BLANK_PICTURE) }));
    for texture in objects(root, "textures").filter(|texture| texture["source"].is_null()) {
        texture["source"] = blank.into();
    }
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
        .filter_map(Value::as_object_mut)
        .for_each(|mesh| drop(mesh.remove("extras")));
    Ok(())
}

fn add_default_material(root: &mut Value) {
    let clay = json!({ "baseColorFactor": [0.72, 0.69, 0.64, 1.0], "metallicFactor": 0.0 });
    let material = append(root, "materials", json!({ "pbrMetallicRoughness": clay }));
    let primitives = objects(root, "meshes").flat_map(|mesh| objects(mesh, "primitives"));
    for primitive in primitives.filter(|primitive| primitive["material"].is_null()) {
        primitive["material"] = material.into();
    }
}
