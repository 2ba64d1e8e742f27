//! The tables of a preset that are for moves of the game's own.

use std::collections::BTreeMap;

use player_fsm::settings::{MoveKind, MoveSettings, SettingInfo};
use toml::{Table, Value};

use crate::files::FileError;

pub(super) fn tables_of(moves: &MoveSettings) -> BTreeMap<String, Table> {
    let entry = |(row, &value): (&SettingInfo, &f64)| {
        let value = match row.range {
            None => Value::Boolean(value != 0.0),
            Some(_) if row.is_whole => Value::Integer(value as i64),
            // The digits are those of the `f32` that it is.
            Some(_) => Value::Float((value as f32).to_string().parse().unwrap_or(value)),
        };
        (row.name.to_owned(), value)
    };
    moves
        .iter()
        .map(|(kind, values)| {
            (kind.name.to_owned(), kind.reference.iter().zip(values).map(entry).collect())
        })
        .collect()
}

pub(super) fn moves_of(
    tables: &BTreeMap<String, Table>,
    kinds: &[MoveKind],
) -> Result<MoveSettings, FileError> {
    if let Some(name) = tables.keys().find(|name| kinds.iter().all(|it| it.name != *name)) {
        return Err(unknown(format!("moves.{name}"), "move", kinds.iter().map(|it| it.name)));
    }
    let mut moves = MoveSettings::default();
    for (kind, table) in kinds.iter().filter_map(|it| Some((it, tables.get(it.name)?))) {
        let mut values = kind.defaults();
        for (name, value) in table {
            let (field, names) =
                (format!("moves.{}.{name}", kind.name), kind.reference.iter().map(|it| it.name));
            let Some(index) = names.clone().position(|it| it == name) else {
                return Err(unknown(field, "setting", names));
            };
            values[index] = number(&kind.reference[index], value).map_err(|must| {
                FileError::in_field(field, format_args!("it is {value}, but must be {must}"))
            })?;
        }
        moves.insert_values(*kind, values);
    }
    Ok(moves)
}

fn unknown<'a>(field: String, what: &str, known: impl Iterator<Item = &'a str>) -> FileError {
    FileError::in_field(
        field,
        format_args!(
            "there is no such {what}; those known are [{}]",
            Vec::from_iter(known).join(", ")
        ),
    )
}

/// The `value` of a `row`, or else what it must be.
fn number(row: &SettingInfo, value: &Value) -> Result<f64, String> {
    let Some(range) = row.range else {
        return value.as_bool().map(f64::from).ok_or("true or false".to_owned());
    };
    let number =
        value.as_integer().map(|it| it as f64).or(value.as_float().filter(|_| !row.is_whole));
    let sort = if row.is_whole { "a whole number" } else { "a number" };
    let number = number.map(|it| it as f32).filter(|it| (range.least..=range.most).contains(it));
    number.map(f64::from).ok_or_else(|| format!("{sort} from {} to {}", range.least, range.most))
}
