//! A glTF file with its data unpacked, however that was stored.

use std::ops::Range;

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use gltf::Glb;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::compression;
use super::json::{index, list};
use super::table::Table;
use crate::import::{File, damaged};
use gameplay_core::files::{self, FileError};

/// The most that a file may unpack to. A small one can claim any size.
const MOST_BYTES: usize = 1 << 31;

pub(in crate::import) struct Document {
    pub root: Value,
    /// The numbers of each accessor.
    pub tables: Vec<Table>,
    buffers: Vec<Vec<u8>>,
    /// The buffer of each view, and its part of that.
    views: Vec<(usize, Range<usize>)>,
    room: usize,
}

impl Default for Document {
    fn default() -> Self {
        let root = json!({ "asset": { "version": "2.0" } });
        Self { root, tables: Vec::new(), buffers: Vec::new(), views: Vec::new(), room: MOST_BYTES }
    }
}

impl Document {
    pub(in crate::import) async fn read(file: &File, bytes: &[u8]) -> Result<Self, String> {
        let glb = bytes.starts_with(b"glTF").then(|| Glb::from_slice(bytes));
        let glb = glb.transpose().map_err(damaged)?;
        let json = std::str::from_utf8(glb.as_ref().map_or(bytes, |glb| &glb.json));
        // The format forbids a byte-order mark and padding with zeros, and exporters write both.
        let parsed = json
            .map_err(FileError::new)
            .and_then(|it| files::from_json(it.trim_matches(['\u{feff}', '\0'])));
        let root =
            parsed.map_err(|error| format!("the file is damaged, or is no glTF: {error}"))?;
        let mut document = Self { root: Value::Object(root), ..Self::default() };
        let version = document.root["asset"]["version"].as_str().unwrap_or("2.0");
        if !version.starts_with('2') {
            return Err(format!("it is glTF {version}; export it as glTF 2.0"));
        }
        compression::check(&document.root)?;

        let mut own = glb.and_then(|glb| glb.bin).map(Vec::from);
        for buffer in list(&document.root, "buffers") {
            document.buffers.push(match buffer["uri"].as_str() {
                _ if compression::is_placeholder(buffer) => Vec::new(),
                Some(uri) => fetch(file, uri).await?,
                None => own.take().unwrap_or_default(),
            });
        }
        for view in list(&document.root, "bufferViews").to_vec() {
            let view = match compression::unpack_view(&mut document, &view)? {
                Some(bytes) => document.add_buffer(bytes),
                None => document.locate(&view)?,
            };
            document.views.push(view);
        }
        for accessor in list(&document.root, "accessors").to_vec() {
            let table = Table::read(&mut document, &accessor)?;
            document.tables.push(table);
        }
        compression::unpack_meshes(&mut document)?;
        Ok(document)
    }

    /// Counts `count` things of `size` bytes against the limit, before they are made.
    pub(super) fn reserve(&mut self, count: usize, size: usize) -> Result<(), String> {
        let left = count.checked_mul(size).and_then(|bytes| self.room.checked_sub(bytes));
        self.room = left.ok_or(format!("it unpacks to over {} GB", MOST_BYTES >> 30))?;
        Ok(())
    }

    fn add_buffer(&mut self, bytes: Vec<u8>) -> (usize, Range<usize>) {
        let whole = (self.buffers.len(), 0..bytes.len());
        self.buffers.push(bytes);
        whole
    }

    /// The part of a buffer that `view` names.
    fn locate(&self, view: &Value) -> Result<(usize, Range<usize>), String> {
        let located = || {
            let (buffer, start) =
                (index(&view["buffer"])?, index(&view["byteOffset"]).unwrap_or(0));
            let part = start..start.checked_add(index(&view["byteLength"])?)?;
            self.buffers.get(buffer)?.get(part.clone()).map(|_| (buffer, part))
        };
        located()
            .ok_or_else(|| damaged("a buffer is too short for its views; it may have been cut"))
    }

    #[cfg(feature = "compressed-gltf")]
    pub(super) fn bytes_of(&self, view: &Value) -> Result<&[u8], String> {
        self.locate(view).map(|(buffer, part)| &self.buffers[buffer][part])
    }

    /// The bytes of the view with this `number`.
    pub(super) fn view(&self, number: &Value) -> Result<&[u8], String> {
        let view = index(number).and_then(|it| self.views.get(it));
        let (buffer, part) =
            view.ok_or_else(|| damaged(format_args!("view {number} is missing")))?;
        Ok(&self.buffers[*buffer][part.clone()])
    }

    /// The numbers of the accessor with this `number`.
    pub(super) fn table(&self, number: &Value) -> Result<&Table, String> {
        let table = index(number).and_then(|it| self.tables.get(it));
        table.ok_or_else(|| damaged(format_args!("accessor {number} is missing")))
    }

    /// Adds an accessor with rows of `width` numbers, and returns its number.
    pub(in crate::import) fn add_table(&mut self, width: usize, numbers: Vec<f32>) -> Value {
        self.tables.push(Table { width, numbers });
        (self.tables.len() - 1).into()
    }
}

/// What `uri` names, which is beside `file` unless it holds its own data.
pub(super) async fn fetch(file: &File, uri: &str) -> Result<Vec<u8>, String> {
    match uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        Some((_, data)) => BASE64_STANDARD_NO_PAD
            .decode(data.trim_end_matches('='))
            .map_err(|error| format!("its embedded data is damaged: {error}")),
        None => file.neighbour(&percent_decode_str(uri).decode_utf8_lossy()).await,
    }
}
