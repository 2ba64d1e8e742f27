//! Finding the ids in the memory of a game's move, whose type only that move knows.

use ledge_core::{BodyId, ColliderId, Renaming};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_content::{Data, Deserializer, Number, Serializer, Value};

use crate::motor::Packed;

/// A `memory` of the type `M`, with other ids for its colliders and bodies.
pub(super) fn renamed<M: Serialize + DeserializeOwned>(
    memory: &Packed,
    renaming: Renaming,
) -> Option<Packed> {
    let mut value = Serializer::new().serialize(memory.unpack::<M>()?).ok()?;
    rename(&mut value, renaming);
    Packed::new(&Deserializer::new(value).deserialize::<M>().ok()?)
}

fn rename(value: &mut Value, renaming: Renaming) {
    let (name, data) = match value {
        Value::Struct(it) => (&*it.name, &mut it.data),
        Value::Enum(it) => ("", &mut it.data),
        Value::Option(Some(it)) => return rename(it, renaming),
        Value::Seq(all) | Value::Tuple(all) => {
            return all.iter_mut().for_each(|it| rename(it, renaming));
        }
        _ => return,
    };
    match (name, data) {
        ("FrameId", Data::NewType { value: Value::Number(Number::U64(id)) }) => {
            *id = renaming.collider(ColliderId(*id)).0
        }
        ("BodyId", Data::NewType { value: Value::Number(Number::U64(id)) }) => {
            *id = renaming.body(BodyId(*id)).0
        }
        (_, Data::NewType { value }) => rename(value, renaming),
        (_, Data::Tuple { values }) => {
            for it in values.iter_mut() {
                rename(it, renaming);
            }
        }
        (_, Data::Struct { fields }) => {
            for it in fields.iter_mut() {
                rename(&mut it.1, renaming);
            }
        }
        (_, Data::Unit) => {}
    }
}
