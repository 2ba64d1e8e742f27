//! Writing a document out in the plainest form that glTF has, for Fyrox's importer.

use std::collections::HashMap;

use gltf::Glb;
use gltf::binary::Header;
use gltf::json::accessor::{FLOAT, UNSIGNED_INT, UNSIGNED_SHORT};
use serde_json::{Value, json};

use super::Document;
use super::json::{index, objects, primitives, remove};
use crate::import::damaged;

/// The parts of a document that Fyrox takes as they are.
const KEPT: [&str; 5] = ["nodes", "meshes", "skins", "animations", "materials"];

struct Writer<'a> {
    document: &'a Document,
    data: Vec<u8>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    /// The accessor that each table has become, for each type of number.
    written: HashMap<(Option<usize>, u32), usize>,
}

impl Writer<'_> {
    /// Writes the table that `number` names, if any, and makes it name the new accessor.
    fn write(&mut self, number: Option<&mut Value>, component: u32) -> Result<(), String> {
        let Some(number) = number else { return Ok(()) };
        let (table, next) = (self.document.table(number)?, self.accessors.len());
        let accessor = *self.written.entry((index(number), component)).or_insert(next);
        *number = accessor.into();
        if accessor != next {
            return Ok(());
        }
        let start = self.data.len();
        for &number in &table.numbers {
            match component {
                UNSIGNED_SHORT => self.data.extend((number as u16).to_le_bytes()),
                UNSIGNED_INT => self.data.extend((number as u32).to_le_bytes()),
                _ => self.data.extend(number.to_le_bytes()),
            }
        }
        let bound = |pick: fn(f32, f32) -> f32| {
            let column = |at: usize| {
                table.rows().map(|row| row[at]).filter(|it| it.is_finite()).reduce(pick)
            };
            Vec::from_iter((0..table.width).map(|at| column(at).unwrap_or(0.0)))
        };
        let kind = match table.width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            width => format!("VEC{width}"),
        };
        self.views.push(
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.data.len() - start }),
        );
        self.accessors.push(json!({
            "bufferView": next, "componentType": component, "type": kind, "count": table.rows().len(),
            "min": bound(f32::min), "max": bound(f32::max),
        }));
        Ok(())
    }
}

/// A binary file of `document`'s nodes, meshes, skins, clips and materials, which it takes out of that.
pub(super) fn glb(document: &mut Document) -> Result<Vec<u8>, String> {
    let mut root = json!({ "asset": { "version": "2.0" } });
    for key in KEPT {
        root[key] =
            Some(remove(&mut document.root, key)).filter(|it| !it.is_null()).unwrap_or(json!([]));
    }
    let (data, written) = (vec![0; 4], HashMap::new());
    let mut writer = Writer { document, data, accessors: Vec::new(), views: Vec::new(), written };
    for primitive in primitives(&mut root) {
        writer.write(primitive.get_mut("indices"), UNSIGNED_INT)?;
        for (name, number) in primitive["attributes"].as_object_mut().into_iter().flatten() {
            writer.write(Some(number), if name == "JOINTS_0" { UNSIGNED_SHORT } else { FLOAT })?;
        }
        for target in objects(primitive, "targets").filter_map(Value::as_object_mut) {
            target.values_mut().try_for_each(|number| writer.write(Some(number), FLOAT))?;
        }
    }
    for skin in objects(&mut root, "skins") {
        writer.write(skin.get_mut("inverseBindMatrices"), FLOAT)?;
    }
    for sampler in objects(&mut root, "animations").flat_map(|clip| objects(clip, "samplers")) {
        writer.write(sampler.get_mut("input"), FLOAT)?;
        writer.write(sampler.get_mut("output"), FLOAT)?;
    }
    (root["accessors"], root["bufferViews"]) = (writer.accessors.into(), writer.views.into());
    root["buffers"] = json!([{ "byteLength": writer.data.len() }]);
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    let glb =
        Glb { header, json: root.to_string().into_bytes().into(), bin: Some(writer.data.into()) };
    glb.to_vec().map_err(damaged)
}
