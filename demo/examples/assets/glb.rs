//! Writing binary glTF.

use serde_json::{Value, json};

/// The binary chunk of a file, and the views and accessors that describe it.
#[derive(Default)]
pub struct Glb {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Glb {
    /// Stores rows of floats, and returns their accessor.
    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let bound = |pick: fn(f32, f32) -> f32| {
            (0..N).map(|column| rows.iter().map(|row| row[column]).reduce(pick)).collect::<Vec<_>>()
        };
        let accessor =
            json!({"componentType": 5126, "min": bound(f32::min), "max": bound(f32::max)});
        self.add(
            accessor,
            N,
            rows.len(),
            rows.iter().flatten().flat_map(|value| value.to_le_bytes()),
        )
    }

    /// Stores rows of 16-bit integers, and returns their accessor.
    pub fn shorts<const N: usize>(&mut self, rows: &[[u16; N]]) -> usize {
        self.add(
            json!({"componentType": 5123}),
            N,
            rows.len(),
            rows.iter().flatten().flat_map(|value| value.to_le_bytes()),
        )
    }

    fn add(
        &mut self,
        mut accessor: Value,
        width: usize,
        count: usize,
        bytes: impl Iterator<Item = u8>,
    ) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.views.push(
            json!({"buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start}),
        );
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        accessor["type"] = match width {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{width}").into(),
        };
        (accessor["bufferView"], accessor["count"]) = (self.accessors.len().into(), count.into());
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    /// The file, with `document` completed by what was stored.
    pub fn finish(self, mut document: Value) -> Vec<u8> {
        document["asset"] = json!({"version": "2.0", "generator": "Clamber"});
        document["buffers"] = json!([{"byteLength": self.bytes.len()}]);
        (document["bufferViews"], document["accessors"]) =
            (self.views.into(), self.accessors.into());
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let size = |bytes: usize| (bytes as u32).to_le_bytes();
        let total = size(28 + text.len() + self.bytes.len());
        [
            b"glTF",
            &size(2)[..],
            &total,
            &size(text.len()),
            b"JSON",
            &text,
            &size(self.bytes.len()),
            b"BIN\0",
            &self.bytes,
        ]
        .concat()
    }
}
