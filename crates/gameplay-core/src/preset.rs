//! Presets: settings as TOML, in which whatever is left out has its default.

use player_fsm::Settings;

use crate::files::{self, FileError};

const MOST_BYTES: usize = 1 << 20;

/// Reads the contents of a preset file.
///
/// # Errors
/// The first fault, with its line and field.
pub fn parse(bytes: &[u8]) -> Result<Settings, FileError> {
    let in_range = |settings: &Settings| match settings.errors().first() {
        Some(error) => Err(FileError::in_field(
            format!("{}.{}", error.group, error.name),
            format_args!(
                "it is {}, but must be from {} to {}",
                error.value, error.least, error.most
            ),
        )),
        None => Ok(()),
    };
    files::from_toml(&files::decode(bytes, MOST_BYTES)?, in_range)
}

/// The contents of a preset file that lists every setting.
///
/// # Errors
/// If TOML cannot hold a value.
pub fn to_text(settings: &Settings) -> Result<String, FileError> {
    files::to_toml(settings)
}
