//! Meshes that are packed by Draco or meshoptimizer, and pictures that are packed by Basis.

use serde_json::Value;

const DRACO: &str = "KHR_draco_mesh_compression";
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];

pub(super) use decoders::*;

/// Whether `extension` is one that packs meshes.
pub(super) fn packs_meshes(extension: &str) -> bool {
    extension == DRACO || MESHOPT.contains(&extension)
}

#[cfg(feature = "compressed-gltf")]
mod decoders {
    use basisu::{DecodeFlags, TargetFormat, Transcoder};
    use draco_core::{DecoderBuffer, Mesh, MeshDecoder};
    use optimesh::{indexcodec, vertexcodec, vertexfilter};

    use super::super::Document;
    use super::super::json::{index, primitives};
    use super::super::table::Component;
    use super::*;
    use crate::import::damaged;

    pub(in super::super) fn check(_: &Value) -> Result<(), String> {
        Ok(())
    }

    fn meshopt(object: &Value) -> Option<&Value> {
        MESHOPT.iter().find_map(|&name| object["extensions"].get(name))
    }

    /// Whether `buffer` only stands for what is unpacked, and need not exist.
    pub(in super::super) fn is_placeholder(buffer: &Value) -> bool {
        meshopt(buffer).is_some_and(|it| it["fallback"] == true)
    }

    /// The bytes of `view`, if it is packed.
    pub(in super::super) fn unpack_view(
        document: &mut Document,
        view: &Value,
    ) -> Result<Option<Vec<u8>>, String> {
        let Some(packing) = meshopt(view) else { return Ok(None) };
        let [count, stride] = ["count", "byteStride"].map(|key| index(&packing[key]).unwrap_or(0));
        document.reserve(count, stride)?;
        let packed = document.bytes_of(packing)?;
        let bytes = match packing["mode"].as_str() {
            Some("ATTRIBUTES") => vertices(packed, count, stride, packing["filter"].as_str()),
            mode => indices(packed, count, stride, mode),
        };
        bytes
            .map(Some)
            .ok_or_else(|| damaged("a view that meshoptimizer packed cannot be unpacked"))
    }

    fn vertices(
        packed: &[u8],
        count: usize,
        stride: usize,
        filter: Option<&str>,
    ) -> Option<Vec<u8>> {
        ((4..=256).contains(&stride) && stride.is_multiple_of(4)).then_some(())?;
        let mut bytes = vec![0; count * stride];
        vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed).ok()?;
        macro_rules! filtered {
            ($Word:ty, $filter:ident) => {{
                let words = bytes.as_chunks().0.iter().map(|&it| <$Word>::from_le_bytes(it));
                let mut words = Vec::from_iter(words);
                vertexfilter::$filter(&mut words);
                words.into_iter().flat_map(<$Word>::to_le_bytes).collect()
            }};
        }
        Some(match (filter.unwrap_or("NONE"), stride) {
            // Fyrox draws no vertex colours.
            ("NONE" | "COLOR", _) => bytes,
            ("OCTAHEDRAL", 4) => filtered!(i8, decode_filter_oct8),
            ("OCTAHEDRAL", 8) => filtered!(i16, decode_filter_oct16),
            ("QUATERNION", 8) => filtered!(i16, decode_filter_quat),
            ("EXPONENTIAL", _) => filtered!(u32, decode_filter_exp),
            _ => return None,
        })
    }

    fn indices(packed: &[u8], count: usize, stride: usize, mode: Option<&str>) -> Option<Vec<u8>> {
        matches!(stride, 2 | 4).then_some(())?;
        let mut indices = vec![0u32; count];
        match mode? {
            "TRIANGLES" if count.is_multiple_of(3) => {
                indexcodec::decode_index_buffer(&mut indices, packed)
            }
            "INDICES" => indexcodec::decode_index_sequence(&mut indices, packed),
            _ => return None,
        }
        .ok()?;
        Some(indices.iter().flat_map(|it| it.to_le_bytes().into_iter().take(stride)).collect())
    }

    /// Gives each primitive that Draco packed accessors of its own.
    pub(in super::super) fn unpack_meshes(document: &mut Document) -> Result<(), String> {
        let mut meshes = serde_json::json!({ "meshes": document.root["meshes"].take() });
        for primitive in primitives(&mut meshes) {
            let Some(packing) = primitive["extensions"].get(DRACO).cloned() else { continue };
            let (mut packed, mut mesh) =
                (DecoderBuffer::new(document.view(&packing["bufferView"])?), Mesh::new());
            MeshDecoder::new().decode(&mut packed, &mut mesh).map_err(damaged)?;
            for (name, id) in packing["attributes"].as_object().into_iter().flatten() {
                let Some(accessor) = primitive["attributes"].get_mut(name) else { continue };
                let width = document.table(accessor)?.width;
                let described = &document.root["accessors"][index(accessor).unwrap_or(0)];
                let component = Component::of(described)?;
                let stored = id.as_u64().and_then(|id| mesh.attribute_by_unique_id(id as u32));
                let stored =
                    stored.ok_or_else(|| damaged(format_args!("Draco's {name} is missing")))?;
                document.reserve(mesh.num_points(), width * size_of::<f32>())?;
                let numbers = stored.read_f32s(mesh.num_points(), width).into_iter();
                *accessor =
                    document.add_table(width, numbers.map(|it| component.meaning(it)).collect());
            }
            let corners = mesh.faces().iter().flatten().map(|corner| corner.0 as f32);
            primitive["indices"] = document.add_table(1, corners.collect());
            primitive["mode"] = gltf::json::mesh::TRIANGLES.into();
        }
        document.root["meshes"] = meshes["meshes"].take();
        Ok(())
    }

    /// The pixels of a Basis picture.
    pub(in super::super) fn unpack_picture(bytes: &[u8]) -> Result<image::RgbaImage, String> {
        let unpacked = Transcoder::new(bytes).and_then(|picture| {
            let pixels = picture.transcode(0, TargetFormat::Rgba32, DecodeFlags::NONE)?;
            Ok((picture.base_dimensions(), pixels))
        });
        let ((width, height), pixels) = unpacked.map_err(|error| format!("{error:?}"))?;
        image::RgbaImage::from_raw(width, height, pixels).ok_or("it is cut short".to_owned())
    }
}

/// A build without the decoders reads the plain data that a file may have beside the packed.
#[cfg(not(feature = "compressed-gltf"))]
mod decoders {
    use super::super::Document;
    use super::super::json::list;
    use super::*;

    const CURE: &str = "needs the `compressed-gltf` feature of `fyrox-adapter`";

    pub(in super::super) fn check(root: &Value) -> Result<(), String> {
        let mut required = list(root, "extensionsRequired").iter().filter_map(Value::as_str);
        required.find(|it| packs_meshes(it)).map_or(Ok(()), |name| Err(format!("{name} {CURE}")))
    }

    pub(in super::super) fn is_placeholder(_: &Value) -> bool {
        false
    }

    pub(in super::super) fn unpack_view(
        _: &mut Document,
        _: &Value,
    ) -> Result<Option<Vec<u8>>, String> {
        Ok(None)
    }

    pub(in super::super) fn unpack_meshes(_: &mut Document) -> Result<(), String> {
        Ok(())
    }

    pub(in super::super) fn unpack_picture(_: &[u8]) -> Result<image::RgbaImage, String> {
        Err(format!("Basis {CURE}"))
    }
}
