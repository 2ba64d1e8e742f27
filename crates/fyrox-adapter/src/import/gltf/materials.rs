//! The materials of a glTF file. Fyrox imports their numbers, and is given their pictures afterward.

use serde_json::{Value, json};

use super::json::{append, index, numbers, objects, remove};

const PBR: &str = "pbrMetallicRoughness";
/// Each picture that Fyrox's shader has: the group that it is in, its name there, and the shader's.
const SLOTS: [(Option<&str>, &str, &str); 5] = [
    (Some(PBR), "baseColorTexture", "diffuseTexture"),
    (Some(PBR), "metallicRoughnessTexture", "metallicRoughnessTexture"),
    (None, "normalTexture", "normalTexture"),
    (None, "emissiveTexture", "emissionTexture"),
    (None, "occlusionTexture", "aoTexture"),
];

/// The shader's name for each picture of a material, and the number of its texture.
pub(super) type Slots = Vec<(&'static str, usize)>;

/// Adds a material for the primitives that have none, which Fyrox would drop.
pub(super) fn add_clay(root: &mut Value) -> usize {
    let clay = json!({ "baseColorFactor": [0.48, 0.43, 0.37, 1.0], "metallicFactor": 0.0 });
    append(root, "materials", json!({ PBR: clay }))
}

/// Takes the colour of a material that older exporters describe by its gloss.
pub(super) fn repair(root: &mut Value) {
    for material in objects(root, "materials") {
        let glossy = &material["extensions"]["KHR_materials_pbrSpecularGlossiness"];
        if glossy.is_object() && material[PBR]["baseColorTexture"].is_null() {
            let colour = numbers(&glossy["diffuseFactor"]).unwrap_or([1.0; 4]);
            let picture = &glossy["diffuseTexture"];
            material[PBR] = json!({ "baseColorFactor": colour, "baseColorTexture": picture, "metallicFactor": 0 });
        }
    }
}

/// The picture whose coordinates all of a material's are given, since Fyrox has only one set.
pub(super) fn main_picture<'a>(root: &'a Value, material: &Value) -> &'a Value {
    let material = &root["materials"][index(material).unwrap_or(usize::MAX)];
    let mut pictures =
        SLOTS.iter().map(|&(group, name, _)| &group.map_or(material, |it| &material[it])[name]);
    pictures.find(|it| it.is_object()).unwrap_or(&Value::Null)
}

/// Takes each material's pictures out, and gives its colour as Fyrox's shader takes it: in sRGB, as a
/// picture is. In the file it is linear.
pub(super) fn take_pictures(root: &mut Value) -> Vec<Slots> {
    let take = |material: &mut Value| {
        if let Some(linear) = numbers::<4>(&material[PBR]["baseColorFactor"]) {
            let mut colour = linear.map(to_srgb);
            colour[3] = linear[3];
            material[PBR]["baseColorFactor"] = json!(colour);
        }
        let slots = SLOTS.iter().filter_map(|&(group, name, slot)| {
            let group =
                if let Some(group) = group { material.get_mut(group)? } else { &mut *material };
            Some((slot, index(&remove(group, name)["index"])?))
        });
        slots.collect()
    };
    objects(root, "materials").map(take).collect()
}

/// Fyrox's own conversion, which takes bytes, rounds dark values to a few steps first.
fn to_srgb(linear: f32) -> f32 {
    let linear = linear.clamp(0.0, 1.0);
    if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(2.4f32.recip()) - 0.055 }
}
