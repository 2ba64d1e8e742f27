//! What a running character puts into a saved game.

use player_fsm::Snapshot;
use player_fsm::settings::Modifiers;
use serde::Serialize;

use crate::prelude::*;
use crate::report;

/// The core's state, from the first tick on. A scene saved from the editor has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Saved(pub Option<player_fsm::Character>);

#[derive(Clone, Debug, Default)]
pub(super) struct SavedModifiers(pub Modifiers);

/// Writes `value` as JSON, and none as no text. Returns the text that was read, if any was.
fn visit_json(
    value: Option<impl Serialize>,
    name: &str,
    visitor: &mut Visitor,
) -> Result<Option<String>, VisitError> {
    let text = value.map(|value| serde_json::to_string(&value)).transpose();
    let mut text = text.map_err(|error| VisitError::User(error.to_string()))?.unwrap_or_default();
    text.visit(name, visitor)?;
    Ok((visitor.is_reading() && !text.is_empty()).then_some(text))
}

impl Visit for Saved {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if let Some(text) = visit_json(self.0.map(|character| character.snapshot()), name, visitor)?
        {
            self.0 = restore(&text)
                .inspect_err(|error| {
                    report::error(format_args!("A saved character starts at rest, since {error}."))
                })
                .ok();
        }
        Ok(())
    }
}

fn restore(text: &str) -> Result<player_fsm::Character, Box<dyn std::error::Error>> {
    Ok(player_fsm::Character::restore(&serde_json::from_str::<Snapshot>(text)?)?)
}

impl Visit for SavedModifiers {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if let Some(text) =
            visit_json(Some(&self.0).filter(|it| **it != Modifiers::default()), name, visitor)?
        {
            let read = serde_json::from_str(&text).inspect_err(|error| {
                report::error(format_args!("A saved character loses its modifiers: {error}."))
            });
            self.0 = read.unwrap_or_default();
        }
        Ok(())
    }
}
