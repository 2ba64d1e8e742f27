//! Bindings as a file that a game saves and a player may edit.

use std::collections::BTreeMap;
use std::path::Path;

use fyrox::gui::key::KeyBinding;
use fyrox::gui::message::KeyCode;
use gameplay_core::Action;
use gameplay_core::files::{self, FileError};
use player_fsm::GameButton;
use serde::{Deserialize, Serialize};

use super::bindings::{Binding, Bindings, MouseButton, PadButton};

const MOST_BYTES: usize = 1 << 20;
const MOST_KEYS: usize = 2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stored {
    actions: BTreeMap<String, StoredBinding>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    game: Vec<StoredBinding>,
}

/// What is left out stays as it is.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredBinding {
    keys: Option<Vec<KeyCode>>,
    mouse: Option<MouseButton>,
    button: Option<PadButton>,
}

impl Bindings {
    /// Writes them to a TOML file. A write that fails leaves the old file whole.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        files::replace(path, self.to_text()?.as_bytes())
            .map_err(|it| FileError::new(it).in_file(path))
    }

    /// Takes the keys and buttons that a file lists, and keeps the others.
    ///
    /// # Errors
    /// If the file cannot be read, or the first fault in it. Nothing is then changed.
    pub fn load(&mut self, path: &Path) -> Result<(), FileError> {
        files::read(path, MOST_BYTES)
            .and_then(|text| self.apply_text(&text))
            .map_err(|it| it.in_file(path))
    }

    /// What [`Bindings::save`] writes, for a game that stores it elsewhere, as in a browser.
    ///
    /// # Errors
    /// If TOML cannot hold a value.
    pub fn to_text(&self) -> Result<String, FileError> {
        let actions =
            Action::ALL.iter().map(|&action| (name(action), self.of(action).into())).collect();
        files::to_toml(&Stored {
            actions,
            game: self.game_buttons().map(|it| it.1.into()).collect(),
        })
    }

    /// [`Bindings::load`] for such a text.
    ///
    /// # Errors
    /// The first fault in it, with its line and field. Nothing is then changed.
    pub fn apply_text(&mut self, text: &str) -> Result<(), FileError> {
        let stored: Stored = files::from_toml(&files::decode(text.as_bytes(), MOST_BYTES)?, check)?;
        for &action in Action::ALL {
            if let Some(binding) = stored.actions.get(&name(action)) {
                *self.of_mut(action) = binding.over(self.of(action));
            }
        }
        let mut game = self.game.to_vec();
        game.resize(game.len().max(stored.game.len()), Binding::default());
        for (old, new) in game.iter_mut().zip(&stored.game) {
            *old = new.over(old);
        }
        self.game.set_value_and_mark_modified(game);
        Ok(())
    }
}

fn name(action: Action) -> String {
    format!("{action:?}").to_lowercase()
}

fn check(stored: &Stored) -> Result<(), FileError> {
    let names = Vec::from_iter(Action::ALL.iter().copied().map(name));
    if let Some(unknown) = stored.actions.keys().find(|it| !names.contains(it)) {
        let reason = format!("there is no such action; they are {}", names.join(", "));
        return Err(FileError::in_field(format!("actions.{unknown}"), reason));
    }
    if stored.game.len() > GameButton::COUNT.into() {
        let reason = format!(
            "there are {}, but a game may have {} buttons",
            stored.game.len(),
            GameButton::COUNT
        );
        return Err(FileError::in_field("game", reason));
    }
    let actions = stored.actions.iter().map(|(action, it)| (format!("actions.{action}.keys"), it));
    let game =
        stored.game.iter().enumerate().map(|(number, it)| (format!("game[{number}].keys"), it));
    let mut counts =
        actions.chain(game).map(|(field, it)| (field, it.keys.as_ref().map_or(0, Vec::len)));
    match counts.find(|it| it.1 > MOST_KEYS) {
        Some((field, count)) => Err(FileError::in_field(
            field,
            format!("there are {count}, but a binding may have {MOST_KEYS}"),
        )),
        None => Ok(()),
    }
}

impl From<&Binding> for StoredBinding {
    fn from(binding: &Binding) -> Self {
        let key = |it: &KeyBinding| if let KeyBinding::Some(key) = it { Some(*key) } else { None };
        let keys = [&*binding.key, &*binding.other_key].into_iter().filter_map(key).collect();
        Self { keys: Some(keys), mouse: Some(*binding.mouse), button: Some(*binding.button) }
    }
}

impl StoredBinding {
    fn over(&self, old: &Binding) -> Binding {
        let keys = self.keys.clone().or(Self::from(old).keys).unwrap_or_default();
        Binding::new(&keys, self.button.unwrap_or(*old.button))
            .with_mouse(self.mouse.unwrap_or(*old.mouse))
    }
}
