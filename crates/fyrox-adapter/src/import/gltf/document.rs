//! A glTF file with its data unpacked.

use std::ops::Range;

use serde_json::{Value, json};

use super::json::index;
use crate::import::damaged;

/// The most that a file may unpack to. A small one can claim any size.
const MOST_BYTES: usize = 1 << 31;

pub(in crate::import) struct Document {
    pub root: Value,
    /// The numbers of each accessor.
    pub tables: Vec<Table>,
    pub(super) buffers: Vec<Vec<u8>>,
    /// The buffer of each view, and its part of that.
    pub(super) views: Vec<(usize, Range<usize>)>,
    pub(super) room: usize,
}

impl Default for Document {
    fn default() -> Self {
        let root = json!({ "asset": { "version": "2.0" } });
        Self { root, tables: Vec::new(), buffers: Vec::new(), views: Vec::new(), room: MOST_BYTES }
    }
}

impl Document {
    /// Counts `count` things of `size` bytes against the limit, before they are made.
    pub(super) fn reserve(&mut self, count: usize, size: usize) -> Result<(), String> {
        let left = count.checked_mul(size).and_then(|bytes| self.room.checked_sub(bytes));
        self.room = left.ok_or(format!("it unpacks to over {} GB", MOST_BYTES >> 30))?;
        Ok(())
    }

    pub(super) fn add_buffer(&mut self, bytes: Vec<u8>) -> (usize, Range<usize>) {
        let whole = (self.buffers.len(), 0..bytes.len());
        self.buffers.push(bytes);
        whole
    }

    /// The part of a buffer that `view` names.
    pub(super) fn locate(&self, view: &Value) -> Result<(usize, Range<usize>), String> {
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

/// The numbers of an accessor.
pub(in crate::import) struct Table {
    /// How many numbers a row has.
    pub width: usize,
    /// A float holds every index of a mesh with up to 16 million vertices.
    pub numbers: Vec<f32>,
}

impl Table {
    pub(super) fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.numbers.chunks_exact(self.width)
    }
}
