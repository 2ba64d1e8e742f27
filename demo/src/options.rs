//! The player's options, kept in the user's config folder.

use std::path::{Path, PathBuf};

use fyrox_adapter::files::{self, FileError};
use serde::{Deserialize, Serialize};

const MOST_BYTES: usize = 1 << 16;
/// The least and the most sensitivity.
pub const SENSITIVITY: [f32; 2] = [0.2, 3.0];

/// How much work goes into a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// Hard shadows and jagged edges.
    Low,
    /// Soft shadows and smooth edges.
    #[default]
    Medium,
    /// Sharper shadows, and shade in corners.
    High,
}

/// What the pause menu sets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// A factor on the speed of looking.
    pub sensitivity: f32,
    /// Pushing away looks down.
    pub invert_look: bool,
    /// From 0 to 1.
    pub volume: f32,
    /// The picture's quality.
    pub quality: Quality,
}

impl Default for Options {
    fn default() -> Self {
        Self { sensitivity: 1.0, invert_look: false, volume: 0.8, quality: Quality::default() }
    }
}

impl Options {
    /// Reads an options file.
    ///
    /// # Errors
    /// The first fault, with its line and field.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        files::from_toml(&files::read(path, MOST_BYTES)?, |options: &Self| {
            let ranges = [
                ("sensitivity", options.sensitivity, SENSITIVITY),
                ("volume", options.volume, [0.0, 1.0]),
            ];
            match ranges
                .into_iter()
                .find(|(_, value, [least, most])| !(least..=most).contains(&value))
            {
                Some((field, value, [least, most])) => Err(FileError::in_field(
                    field,
                    format_args!("it is {value}, but must be from {least} to {most}"),
                )),
                None => Ok(()),
            }
        })
    }
}

/// The options, and the file that keeps them.
#[derive(Debug, Default)]
pub struct OptionsFile {
    /// The options in force.
    pub options: Options,
    /// What the player should be told about the file.
    pub notice: Option<String>,
    /// Where to save. There is nowhere if a damaged file could not be moved out of the way.
    path: Option<PathBuf>,
}

impl OptionsFile {
    /// The user's own.
    pub fn of_user() -> Self {
        dirs::config_dir()
            .map(|folder| Self::open(folder.join("clamber/options.toml")))
            .unwrap_or_default()
    }

    /// Reads the file at `path`, if there is one. A damaged file is set aside, never overwritten.
    pub fn open(path: PathBuf) -> Self {
        let read = if path.exists() { Options::read(&path) } else { Ok(Options::default()) };
        let error = match read {
            Ok(options) => return Self { options, notice: None, path: Some(path) },
            Err(error) => error,
        };
        let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.toml")));
        let aside = names
            .find(|aside| !aside.exists())
            .filter(|aside| std::fs::rename(&path, aside).is_ok());
        let fate = match aside.as_ref().and_then(|aside| aside.file_name()) {
            Some(name) => {
                format!("It was set aside as {}, and the defaults are used.", name.display())
            }
            None => "It is left as it is, so changes will not be saved.".to_owned(),
        };
        let notice = format!("{}: {error}. {fate}", path.display());
        tracing::warn!("{notice}");
        Self { options: Options::default(), notice: Some(notice), path: aside.map(|_| path) }
    }

    /// Writes the options.
    pub fn save(&self) {
        let Some(path) = &self.path else { return };
        let write = || {
            path.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
            files::replace(
                path,
                files::to_toml(&self.options).map_err(std::io::Error::other)?.as_bytes(),
            )
        };
        if let Err(error) = write() {
            tracing::warn!("{}: the options could not be saved: {error}", path.display());
        }
    }
}
