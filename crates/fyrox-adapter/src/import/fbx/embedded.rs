//! The pictures inside an FBX file. Fyrox panics on one that it cannot decode.

use std::io::Cursor;

use base64::prelude::*;
use fbxcel::low::v7400::AttributeValue;
use fbxcel::pull_parser::any::AnyParser;
use fbxcel::pull_parser::v7400::attribute::loaders::DirectLoader;
use fbxcel::pull_parser::v7400::{Event, Parser};
use fyrox::resource::texture::{Texture, TextureImportOptions, TextureMinificationFilter};

const CONTENT: &str = "Content";

/// Gives the node of each such picture a name that Fyrox passes over. It is then looked for beside the file.
pub(super) fn hide_unreadable(file: &mut [u8]) -> fbxcel::pull_parser::Result<()> {
    let Ok(AnyParser::V7400(parser)) = AnyParser::from_seekable_reader(Cursor::new(&*file)) else {
        file.split_mut(|&it| it == b'\n').for_each(hide_in_text);
        return Ok(());
    };
    // A node's name follows three numbers and its own length.
    let header = 1 + 3 * if parser.fbx_version().major_minor() < (7, 5) { 4 } else { 8 };
    for start in unreadable(parser)? {
        file[start + header..][..CONTENT.len()].fill(b'_');
    }
    Ok(())
}

fn hide_in_text(line: &mut [u8]) {
    let start = line.len() - line.trim_ascii_start().len();
    let Some(values) = line[start..].strip_prefix(b"Content:") else { return };
    let picture =
        values.split(|&it| it == b'"').nth(1).and_then(|it| BASE64_STANDARD.decode(it).ok());
    if !picture.is_some_and(|it| is_readable(&it)) {
        line[start..][..CONTENT.len()].fill(b'_');
    }
}

fn is_readable(picture: &[u8]) -> bool {
    let plain =
        TextureImportOptions::default().with_minification_filter(TextureMinificationFilter::Linear);
    picture.is_empty() || Texture::load_from_memory(picture, plain).is_ok()
}

/// Where each of their nodes starts.
fn unreadable(mut parser: Parser<impl std::io::Read>) -> fbxcel::pull_parser::Result<Vec<usize>> {
    let mut starts = Vec::new();
    loop {
        match parser.next_event()? {
            Event::StartNode(node) if node.name() == CONTENT => {
                let content = node.attributes().load_next(DirectLoader)?;
                if let Some(AttributeValue::Binary(picture)) = content
                    && !is_readable(&picture)
                {
                    starts.push(parser.position().component_byte_pos() as usize);
                }
            }
            Event::StartNode(node) if !["Objects", "Video"].contains(&node.name()) => {
                parser.skip_current_node()?
            }
            Event::EndFbx(_) => return Ok(starts),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use fbxcel::low::FbxVersion;
    use fbxcel::writer::v7400::binary::Writer;

    use super::*;

    #[rstest::rstest]
    fn only_a_picture_that_cannot_be_decoded_is_hidden(
        #[values(FbxVersion::V7_4, FbxVersion::V7_5)] version: FbxVersion,
    ) {
        let mut png = Cursor::new(Vec::new());
        image::RgbaImage::new(2, 2).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let file = |names: [&str; 2]| {
            let mut writer = Writer::new(Cursor::new(Vec::new()), version).unwrap();
            writer.new_node("Objects").unwrap();
            for (name, picture) in names.into_iter().zip([&png.get_ref()[..], b"8BPS and so on"]) {
                writer.new_node("Video").unwrap();
                writer.new_node(name).unwrap().append_binary_direct(picture).unwrap();
                (0..2).for_each(|_| writer.close_node().unwrap());
            }
            writer.close_node().unwrap();
            writer.finalize(&Default::default()).unwrap().into_inner()
        };
        let mut bytes = file([CONTENT; 2]);
        hide_unreadable(&mut bytes).unwrap();
        assert_eq!(bytes, file([CONTENT, "_______"]));
    }
}
