//! The lists of a glTF document, which may be of any shape until the importer has checked it.

use serde_json::Value;

pub(in crate::import) fn list<'a>(object: &'a Value, key: &str) -> &'a [Value] {
    object[key].as_array().map_or(&[], Vec::as_slice)
}

/// The objects in a list. Whatever else is there is left for the importer to refuse.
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

/// Every primitive of every mesh.
pub(super) fn primitives(root: &mut Value) -> impl Iterator<Item = &mut Value> {
    objects(root, "meshes").flat_map(|mesh| objects(mesh, "primitives"))
}

/// Adds `entry` to a list of an object, and returns its index.
pub(in crate::import) fn append(object: &mut Value, key: &str, entry: Value) -> usize {
    let mut entries = object[key].as_array_mut().map(std::mem::take).unwrap_or_default();
    let index = entries.len();
    entries.push(entry);
    object[key] = entries.into();
    index
}

/// Takes a member out of an object. It is null if there is none.
pub(super) fn remove(object: &mut Value, key: &str) -> Value {
    object.as_object_mut().and_then(|it| it.remove(key)).unwrap_or_default()
}

pub(super) fn index(value: &Value) -> Option<usize> {
    // The format lets a whole number be written as `36.0`.
    value.as_f64().filter(|it| *it >= 0.0 && it.fract() == 0.0).map(|it| it as usize)
}

/// A list of just `N` numbers.
pub(super) fn numbers<const N: usize>(value: &Value) -> Option<[f32; N]> {
    let numbers = value.as_array()?.iter().map(|it| it.as_f64().map(|it| it as f32));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
