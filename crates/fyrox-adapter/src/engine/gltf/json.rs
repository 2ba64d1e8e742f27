//! The lists of a glTF document, which may be of any shape until the loader has checked it.

use serde_json::Value;

pub(super) fn list<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object[key].as_array().map_or(&[], Vec::as_slice)
}

/// The objects in a list. Whatever else is there is left for the loader to refuse.
pub(super) fn objects<'a>(
    object: &'a mut Value,
    key: &str,
) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    object
        .get_mut(key)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .filter(|it| it.is_object())
}

/// Adds `entry` to a list, and returns its index.
pub(super) fn append(root: &mut Value, key: &str, entry: Value) -> usize {
    let mut entries = root[key].as_array_mut().map(std::mem::take).unwrap_or_default();
    let index = entries.len();
    entries.push(entry);
    root[key] = entries.into();
    index
}
