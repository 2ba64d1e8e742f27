//! A rig that is exported with its controls has several times the joints that Fyrox draws. Few of
//! them move any vertex, so each mesh gets a skin of just those.

use serde_json::json;

use super::Document;
use super::json::{append, index, list, objects};
use crate::import::damaged;
use crate::import::surfaces::{MOST_BONES, too_many_bones};

/// Each node must have a mesh of its own.
pub(super) fn prune(document: &mut Document) -> Result<(), String> {
    for at in 0..list(&document.root, "nodes").len() {
        let (root, node) = (&document.root, &document.root["nodes"][at]);
        let Some((mesh, skin)) = index(&node["mesh"]).zip(index(&node["skin"])) else { continue };
        if list(&root["skins"][skin], "joints").len() <= MOST_BONES {
            continue;
        }
        let refusal = too_many_bones(node["name"].as_str().unwrap_or_default());
        let (skin, mut own) = (root["skins"][skin].clone(), root["meshes"][mesh].clone());
        let mut used = Vec::new();
        for primitive in objects(&mut own, "primitives") {
            let attributes = &mut primitive["attributes"];
            let [Ok(slots), Ok(weights)] =
                ["JOINTS_0", "WEIGHTS_0"].map(|it| document.table(&attributes[it]))
            else {
                continue;
            };
            let slots = slots.numbers.iter().zip(&weights.numbers).map(|(&slot, &weight)| {
                if weight > 0.0 { slot_among(&mut used, slot as usize) } else { Some(0.0) }
            });
            let slots = slots.collect::<Option<_>>().ok_or(&refusal)?;
            attributes["JOINTS_0"] = document.add_table(4, slots);
        }
        let kept: Option<Vec<_>> = used.iter().map(|&slot| skin["joints"].get(slot)).collect();
        let kept = kept.ok_or_else(|| damaged("a vertex follows a joint that is missing"))?;
        let mut pruned = json!({ "joints": kept });
        if let Ok(matrices) = document.table(&skin["inverseBindMatrices"]) {
            let rows = used.iter().filter_map(|&slot| matrices.rows().nth(slot));
            let (width, numbers) = (matrices.width, rows.flatten().copied().collect());
            pruned["inverseBindMatrices"] = document.add_table(width, numbers);
        }
        document.root["meshes"][mesh] = own;
        document.root["nodes"][at]["skin"] = append(&mut document.root, "skins", pruned).into();
    }
    Ok(())
}

/// The place of `slot` among the `used` ones, which it joins if it is new and there is room.
fn slot_among(used: &mut Vec<usize>, slot: usize) -> Option<f32> {
    let place = used.iter().position(|&it| it == slot).unwrap_or_else(|| {
        used.push(slot);
        used.len() - 1
    });
    (place < MOST_BONES).then_some(place as f32)
}
