//! Bringing a glTF file's buffers and pictures into it.
//!
//! Fyrox loses pictures that are files of their own, and decodes neither the standard's base64 nor
//! its escaped names.

use std::path::Path;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD_NO_PAD, BASE64_URL_SAFE_NO_PAD};
use fyrox::asset::io::ResourceIo;
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::json::{append, list, objects};
use crate::report;

/// A TGA picture of one white pixel.
const BLANK_PICTURE: [u8; 21] =
    [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 255, 255];

/// What `uri` names, which is in `folder` unless it holds its own data.
async fn fetch(uri: &str, folder: &Path, io: &dyn ResourceIo) -> Result<Vec<u8>, String> {
    if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let decoded = BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('='));
        return decoded.map_err(|error| format!("its embedded data is damaged: {error}"));
    }
    let path = folder.join(percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/"));
    let lacking =
        |cause: &dyn std::fmt::Display| format!("it needs the file {}: {cause}", path.display());
    // A device or a pipe would never end.
    if path.exists() && !path.is_file() {
        return Err(lacking(&"that is not a plain file"));
    }
    io.load_file(&path).await.map_err(|error| lacking(&error))
}

pub(super) fn embedded(bytes: &[u8]) -> Value {
    format!("data:;base64,{}", BASE64_URL_SAFE_NO_PAD.encode(bytes)).into()
}

/// Returns the bytes of each buffer that is not the file's own binary part.
pub(super) async fn embed_buffers(
    root: &mut Value,
    folder: &Path,
    io: &dyn ResourceIo,
) -> Result<Vec<Option<Vec<u8>>>, String> {
    let mut buffers = vec![None; list(root, "buffers").len()];
    for (index, kept) in buffers.iter_mut().enumerate() {
        let buffer = &mut root["buffers"][index];
        let Some(uri) = buffer["uri"].as_str() else { continue };
        let bytes = kept.insert(fetch(uri, folder, io).await?);
        if let Some(wanted) =
            buffer["byteLength"].as_u64().filter(|&wanted| wanted > bytes.len() as u64)
        {
            return Err(format!(
                "a buffer has {} of its {wanted} bytes; it may have been cut",
                bytes.len()
            ));
        }
        buffer["uri"] = embedded(bytes);
    }
    Ok(buffers)
}

/// A model can be played without its pictures, so one that cannot be had is blank.
pub(super) async fn embed_pictures(root: &mut Value, folder: &Path, io: &dyn ResourceIo) {
    for index in 0..list(root, "images").len() {
        let picture = &mut root["images"][index];
        if matches!(picture["mimeType"].as_str(), Some("image/ktx2" | "image/webp")) {
            *picture = json!({ "uri": embedded(&BLANK_PICTURE) });
        } else if let Some(uri) = picture["uri"].as_str() {
            let bytes = fetch(uri, folder, io).await;
            let bytes = bytes.inspect_err(|cause| {
                report::warning(format_args!("A model's picture is left blank, since {cause}"))
            });
            picture["uri"] = embedded(bytes.as_deref().unwrap_or(&BLANK_PICTURE));
        }
    }
    let blank = append(root, "images", json!({ "uri": embedded(&BLANK_PICTURE) }));
    for texture in objects(root, "textures").filter(|texture| texture["source"].is_null()) {
        texture["source"] = blank.into();
    }
}
