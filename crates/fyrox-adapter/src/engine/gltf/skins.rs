//! Fyrox refuses a skin of over 256 joints. A rig that is exported with its controls has several
//! times that, of which few move any vertex, so each mesh gets a skin of just those.

use gltf::Document;
use serde_json::{Value, json};

use super::data::embedded;
use super::json::{append, list};

const MOST_JOINTS: usize = 256;
const UNSIGNED_BYTE: u32 = 5121;
const FLOAT: u32 = 5126;

/// Each node must have a mesh of its own. `buffers` are the file's.
pub(super) fn prune(root: &mut Value, buffers: &[Option<&[u8]>]) -> Result<(), String> {
    if list(root, "skins").iter().all(|skin| list(skin, "joints").len() <= MOST_JOINTS) {
        return Ok(());
    }
    let damaged = |cause: &dyn std::fmt::Display| format!("the file is damaged: {cause}");
    let parsed = serde_json::from_value(root.clone()).map_err(|error| damaged(&error))?;
    let document = Document::from_json(parsed).map_err(|error| damaged(&error))?;
    let bytes = |buffer: gltf::Buffer| *buffers.get(buffer.index())?;
    for node in document.nodes() {
        let skin = node.skin().filter(|skin| skin.joints().len() > MOST_JOINTS);
        let Some((mesh, skin)) = node.mesh().zip(skin) else { continue };
        let (mut used, joints) = (Vec::new(), Vec::from_iter(skin.joints()));
        for primitive in mesh.primitives() {
            let reader = primitive.reader(bytes);
            let Some((slots, weights)) = reader.read_joints(0).zip(reader.read_weights(0)) else {
                continue;
            };
            let influences = slots.into_u16().flatten().zip(weights.into_f32().flatten());
            let slots = influences.map(|(slot, weight)| {
                if weight > 0.0 { slot_among(&mut used, slot.into()) } else { Some(0) }
            });
            let slots: Vec<u8> = slots.collect::<Option<_>>().ok_or_else(|| format!(
                "its mesh \"{}\" follows over {MOST_JOINTS} bones, which Fyrox cannot draw; export only the bones that deform it, or split the mesh",
                node.name().unwrap_or_default()
            ))?;
            let accessor = add_accessor(root, &slots, (UNSIGNED_BYTE, "VEC4"), slots.len() / 4);
            root["meshes"][mesh.index()]["primitives"][primitive.index()]["attributes"]["JOINTS_0"] =
                accessor.into();
        }
        let kept: Option<Vec<_>> =
            used.iter().map(|&slot| Some(joints.get(slot)?.index())).collect();
        let mut pruned =
            json!({ "joints": kept.ok_or(damaged(&"a vertex follows a joint that is missing"))? });
        if let Some(matrices) = skin.reader(bytes).read_inverse_bind_matrices().map(Vec::from_iter)
        {
            let numbers = used.iter().filter_map(|&slot| matrices.get(slot)).flatten().flatten();
            let data: Vec<_> = numbers.flat_map(|number| number.to_le_bytes()).collect();
            pruned["inverseBindMatrices"] =
                add_accessor(root, &data, (FLOAT, "MAT4"), used.len()).into();
        }
        root["nodes"][node.index()]["skin"] = append(root, "skins", pruned).into();
    }
    Ok(())
}

/// The place of `slot` among the `used` ones, which it joins if it is new and there is room.
fn slot_among(used: &mut Vec<usize>, slot: usize) -> Option<u8> {
    let place = used.iter().position(|&it| it == slot).unwrap_or_else(|| {
        used.push(slot);
        used.len() - 1
    });
    place.try_into().ok()
}

fn add_accessor(
    root: &mut Value,
    data: &[u8],
    (component, kind): (u32, &str),
    count: usize,
) -> usize {
    let buffer =
        append(root, "buffers", json!({ "uri": embedded(data), "byteLength": data.len() }));
    let view = append(root, "bufferViews", json!({ "buffer": buffer, "byteLength": data.len() }));
    append(
        root,
        "accessors",
        json!({ "bufferView": view, "componentType": component, "type": kind, "count": count }),
    )
}
