//! The numbers of an accessor. Fyrox reads only those that are dense, and are floats where it expects
//! floats.

use gltf::accessor::{DataType, Dimensions};
use gltf::json::accessor::GenericComponentType;
use gltf::json::validation::Checked;
use serde::Deserialize;
use serde_json::Value;

use super::document::{Document, Table};
use super::json::index;
use crate::import::damaged;

/// How each number is stored.
#[derive(Clone, Copy)]
pub(super) struct Component {
    kind: DataType,
    /// What it is divided by, if it is a fraction.
    unit: Option<f32>,
}

impl Component {
    pub(super) fn of(accessor: &Value) -> Result<Self, String> {
        let Ok(Checked::Valid(GenericComponentType(kind))) =
            Checked::deserialize(&accessor["componentType"])
        else {
            return Err(damaged("an accessor's numbers are of no known type"));
        };
        let unit = match kind {
            DataType::I8 => i8::MAX.into(),
            DataType::U8 => u8::MAX.into(),
            DataType::I16 => i16::MAX.into(),
            DataType::U16 => u16::MAX.into(),
            DataType::U32 | DataType::F32 => 0.0,
        };
        Ok(Self { kind, unit: (accessor["normalized"] == true && unit > 0.0).then_some(unit) })
    }

    /// What a `stored` number stands for.
    pub(super) fn meaning(self, stored: f32) -> f32 {
        self.unit.map_or(stored, |unit| (stored / unit).max(-1.0))
    }

    fn read(self, bytes: &[u8]) -> Option<f32> {
        Some(self.meaning(match self.kind {
            DataType::I8 => i8::from_le_bytes(*bytes.first_chunk()?).into(),
            DataType::U8 => u8::from_le_bytes(*bytes.first_chunk()?).into(),
            DataType::I16 => i16::from_le_bytes(*bytes.first_chunk()?).into(),
            DataType::U16 => u16::from_le_bytes(*bytes.first_chunk()?).into(),
            DataType::U32 => u32::from_le_bytes(*bytes.first_chunk()?) as f32,
            DataType::F32 => f32::from_le_bytes(*bytes.first_chunk()?),
        }))
    }

    /// `count` rows of `width` from the view and the offset that `place` names.
    fn rows(
        self,
        document: &Document,
        place: &Value,
        [count, width]: [usize; 2],
    ) -> Result<Vec<f32>, String> {
        let (view, size) = (&place["bufferView"], self.kind.size());
        let stride =
            index(view).and_then(|it| index(&document.root["bufferViews"][it]["byteStride"]));
        let stride = stride.filter(|&it| it > 0).unwrap_or(width * size);
        let bytes = document.view(view)?.get(index(&place["byteOffset"]).unwrap_or(0)..);
        let number = |at: usize| {
            self.read(bytes?.get((at / width).checked_mul(stride)?..)?.get(at % width * size..)?)
        };
        let numbers: Option<_> = (0..count * width).map(number).collect();
        numbers.ok_or_else(|| damaged("an accessor reaches past its view"))
    }
}

impl Table {
    pub(super) fn read(document: &mut Document, accessor: &Value) -> Result<Self, String> {
        let Ok(Checked::<Dimensions>::Valid(kind)) = Checked::deserialize(&accessor["type"]) else {
            return Err(damaged("an accessor's rows are of no known type"));
        };
        let (component, width) = (Component::of(accessor)?, kind.multiplicity());
        let count = index(&accessor["count"]).unwrap_or(0);
        document.reserve(count, width * size_of::<f32>())?;
        let mut numbers = match accessor["bufferView"] {
            Value::Null => vec![0.0; count * width],
            _ => component.rows(document, accessor, [count, width])?,
        };
        let sparse = &accessor["sparse"];
        if let Some(changed) = index(&sparse["count"]).map(|it| it.min(count)) {
            let (places, values) = (&sparse["indices"], &sparse["values"]);
            let places = Component::of(places)?.rows(document, places, [changed, 1])?;
            let values = component.rows(document, values, [changed, width])?;
            for (place, row) in places.into_iter().zip(values.chunks_exact(width)) {
                let old = numbers.chunks_exact_mut(width).nth(place as usize);
                old.ok_or_else(|| damaged("a sparse accessor reaches past its end"))?
                    .copy_from_slice(row);
            }
        }
        Ok(Self { width, numbers })
    }
}
