//! Reading a glTF file, and unpacking its data however that was stored.

use base64::Engine;
use base64::prelude::BASE64_STANDARD_NO_PAD;
use gameplay_core::files::{self, FileError};
use gltf::Glb;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::compression;
use super::document::{Document, Table};
use super::json::list;
use crate::import::{File, damaged};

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
