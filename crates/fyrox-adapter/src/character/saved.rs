//! What a running character puts into a saved game.

use player_fsm::Snapshot;

use crate::prelude::*;
use crate::report;

/// The core's state, from the first tick on. A scene saved from the editor has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Saved(pub Option<player_fsm::Character>);

impl Visit for Saved {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let snapshot = self.0.map(|character| serde_json::to_string(&character.snapshot()));
        let mut text = snapshot
            .transpose()
            .map_err(|error| VisitError::User(error.to_string()))?
            .unwrap_or_default();
        text.visit(name, visitor)?;
        if visitor.is_reading() && !text.is_empty() {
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
