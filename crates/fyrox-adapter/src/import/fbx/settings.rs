//! What an FBX file says of itself, which Fyrox neither applies nor tells.

use std::collections::HashMap;
use std::io::Cursor;

use fbxcel::low::v7400::AttributeValue;
use fbxcel::pull_parser::any::AnyParser;
use fbxcel::pull_parser::v7400::attribute::loaders::DirectLoader;
use fbxcel::pull_parser::v7400::{Event, Parser};
use fbxscii::{Token, Tokenizer};

use crate::prelude::*;

const GLOBAL: &str = "GlobalSettings";
const NORMALS: &str = "LayerElementNormal";

#[derive(Debug, Default)]
pub(super) struct Settings {
    numbers: HashMap<String, f64>,
    /// Whether any mesh has them. Fyrox makes up normals that all point along +Y.
    pub has_normals: bool,
}

impl Settings {
    pub(super) fn read(file: &[u8]) -> Result<Self, String> {
        let mut settings = Self::default();
        match AnyParser::from_seekable_reader(Cursor::new(file)) {
            Ok(AnyParser::V7400(parser)) => {
                settings.read_binary(parser).map_err(|it| it.to_string())?
            }
            _ => settings.read_text(&String::from_utf8_lossy(file)),
        }
        Ok(settings)
    }

    /// A property is its name, three more strings, and its value.
    fn read_binary(
        &mut self,
        mut parser: Parser<impl std::io::Read>,
    ) -> fbxcel::pull_parser::Result<()> {
        while !self.has_normals {
            match parser.next_event()? {
                Event::StartNode(node) => match node.name() {
                    GLOBAL | "Properties70" | "Objects" | "Geometry" => {}
                    NORMALS => self.has_normals = true,
                    "P" => {
                        let values = node.attributes().into_iter(std::iter::repeat(DirectLoader));
                        let (name, number) = match &values.collect::<Result<Vec<_>, _>>()?[..] {
                            [AttributeValue::String(name), .., AttributeValue::F64(it)] => {
                                (name.clone(), *it)
                            }
                            [AttributeValue::String(name), .., AttributeValue::I32(it)] => {
                                (name.clone(), (*it).into())
                            }
                            _ => continue,
                        };
                        self.numbers.entry(name).or_insert(number);
                    }
                    _ => parser.skip_current_node()?,
                },
                Event::EndNode => {}
                Event::EndFbx(_) => break,
            }
        }
        Ok(())
    }

    fn read_text(&mut self, text: &str) {
        let (mut is_global, mut values) = (false, Vec::<String>::new());
        for token in Tokenizer::new(text.as_bytes()).map_while(Result::ok) {
            match token.data {
                Token::Data(value) if is_global => values.push(value),
                Token::Key(key) => {
                    if let [name, .., number] = &std::mem::take(&mut values)[..] {
                        self.numbers.extend(number.parse().map(|number| (name.clone(), number)));
                    }
                    is_global = key == GLOBAL
                        || (is_global && ["Version", "Properties70", "P"].contains(&&*key));
                    if key == NORMALS {
                        return self.has_normals = true;
                    }
                }
                _ => {}
            }
        }
    }

    /// The format counts in centimetres, unless a file says otherwise.
    pub(super) fn metres_per_unit(&self) -> f32 {
        let centimetres =
            self.numbers.get("UnitScaleFactor").filter(|it| (1e-6..1e9).contains(*it));
        (centimetres.unwrap_or(&1.0) / 100.0) as f32
    }

    /// The turn that brings the file's up to +Y, and its front to +Z.
    pub(super) fn turn(&self) -> Quat {
        let axis = |name: &str| {
            let sign =
                self.numbers.get(&format!("{name}Sign")).map_or(1.0, |it| it.signum() as f32);
            Some(Vec3::AXES.get(*self.numbers.get(name)? as usize)? * sign)
        };
        let up = axis("UpAxis").unwrap_or(Vec3::Y);
        match axis("FrontAxis").filter(|front| front.dot(up) == 0.0) {
            Some(front) => player_fsm::facing(front, up).conjugate(),
            None => Quat::from_rotation_arc(up, Vec3::Y),
        }
    }
}
