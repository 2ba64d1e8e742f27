//! The pictures of a glTF file. Fyrox loses those that are files of their own, decodes one again for
//! each texture that shows it, and refuses the whole model for one that is damaged.

use std::collections::HashMap;
use std::io::Cursor;

use fyrox::resource::texture::{
    Texture, TextureImportOptions, TextureMagnificationFilter as Magnify,
    TextureMinificationFilter as Minify, TextureResource, TextureWrapMode as Wrap,
};
use gltf::json::texture as code;
use serde_json::Value;

use super::json::index;
use super::reading::fetch;
use super::{Document, compression};
use crate::import::File;

/// The extensions that give a texture a picture, where it has no plain one.
const SOURCES: [&str; 3] = ["EXT_texture_webp", "KHR_texture_basisu", "EXT_texture_avif"];
const KTX2_MAGIC: &[u8] = b"\xabKTX 20";

/// Each picture that has been asked for, once for each way in which it is sampled.
#[derive(Default)]
pub(super) struct Pictures(HashMap<usize, Option<BySampling>>);

type BySampling = HashMap<[Option<u32>; 4], TextureResource>;

impl Pictures {
    /// The texture with this `number`. A model can be played without it, so a fault is one warning.
    pub(super) async fn texture(
        &mut self,
        file: &File,
        document: &Document,
        number: usize,
    ) -> Option<TextureResource> {
        let texture = &document.root["textures"][number];
        let mut others = SOURCES.iter().map(|&name| &texture["extensions"][name]["source"]);
        let picture = index(&texture["source"]).or_else(|| others.find_map(index))?;
        let sampler = &document.root["samplers"][index(&texture["sampler"]).unwrap_or(usize::MAX)];
        let sampling = ["minFilter", "magFilter", "wrapS", "wrapT"]
            .map(|key| sampler[key].as_u64().map(|it| it as u32));
        let known = self.0.entry(picture).or_insert_with(|| Some(HashMap::new()));
        if let Some(texture) = known.as_ref()?.get(&sampling) {
            return Some(texture.clone());
        }
        let described = &document.root["images"][picture];
        match decode(file, document, described, options(sampling)).await {
            Ok(texture) => {
                let texture = TextureResource::new_embedded(texture);
                known.as_mut()?.insert(sampling, texture.clone());
                Some(texture)
            }
            Err(cause) => {
                let uri = described["uri"].as_str().filter(|it| !it.starts_with("data:"));
                let name = described["name"]
                    .as_str()
                    .or(uri)
                    .map_or(picture.to_string(), |it| format!("\"{it}\""));
                file.warn(format_args!("the picture {name} is left out, since {cause}"));
                *known = None;
                None
            }
        }
    }
}

async fn decode(
    file: &File,
    document: &Document,
    picture: &Value,
    options: TextureImportOptions,
) -> Result<Texture, String> {
    let mut bytes = match picture["uri"].as_str() {
        Some(uri) => fetch(file, uri).await?,
        None => document.view(&picture["bufferView"])?.to_vec(),
    };
    let unreadable = |cause: String| format!("it cannot be read: {cause}");
    if bytes.starts_with(KTX2_MAGIC) {
        // Fyrox makes the smaller levels only of a picture that it decodes itself.
        let pixels =
            compression::unpack_picture(&std::mem::take(&mut bytes)).map_err(unreadable)?;
        let written = pixels.write_to(&mut Cursor::new(&mut bytes), image::ImageFormat::Tga);
        written.map_err(|error| unreadable(error.to_string()))?;
    }
    Texture::load_from_memory(&bytes, options).map_err(|error| unreadable(error.to_string()))
}

fn options([minify, magnify, wrap_s, wrap_t]: [Option<u32>; 4]) -> TextureImportOptions {
    let wrap = |mode| match mode {
        Some(code::CLAMP_TO_EDGE) => Wrap::ClampToEdge,
        Some(code::MIRRORED_REPEAT) => Wrap::MirroredRepeat,
        _ => Wrap::Repeat,
    };
    let minify = match minify {
        Some(code::NEAREST) => Minify::Nearest,
        Some(code::LINEAR) => Minify::Linear,
        Some(code::NEAREST_MIPMAP_NEAREST) => Minify::NearestMipMapNearest,
        Some(code::LINEAR_MIPMAP_NEAREST) => Minify::LinearMipMapNearest,
        Some(code::NEAREST_MIPMAP_LINEAR) => Minify::NearestMipMapLinear,
        _ => Minify::LinearMipMapLinear,
    };
    TextureImportOptions::default()
        .with_minification_filter(minify)
        .with_magnification_filter(if magnify == Some(code::NEAREST) {
            Magnify::Nearest
        } else {
            Magnify::Linear
        })
        .with_s_wrap_mode(wrap(wrap_s))
        .with_t_wrap_mode(wrap(wrap_t))
}
