//! The player's options, kept in the user's config folder or in a browser's storage.

use std::path::{Path, PathBuf};

use fyrox_adapter::gameplay_core::files::{self, FileError};
use serde::{Deserialize, Serialize};

const MOST_BYTES: usize = 1 << 16;
const STORED_AS: &str = "clamber.options";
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
    /// The camera makes no move that the player did not ask for.
    pub reduce_motion: bool,
    /// From 0 to 1.
    pub volume: f32,
    /// The picture's quality.
    pub quality: Quality,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_look: false,
            reduce_motion: false,
            volume: 0.8,
            quality: Quality::default(),
        }
    }
}

impl Options {
    /// Reads an options file.
    ///
    /// # Errors
    /// The first fault, with its line and field.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(&files::read(path, MOST_BYTES)?)
    }

    fn parse(text: &str) -> Result<Self, FileError> {
        files::from_toml(text, |options: &Self| {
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
    place: Option<Place>,
}

#[derive(Debug)]
enum Place {
    File(PathBuf),
    Store(Store),
}

/// Texts that last, by name, where there are no files.
#[derive(Clone, Copy, Debug)]
pub struct Store {
    /// The text of a name, if it has one.
    pub read: fn(&str) -> Option<String>,
    /// Gives a name its text.
    pub write: fn(&str, &str) -> std::io::Result<()>,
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
            Ok(options) => return Self { options, notice: None, place: Some(Place::File(path)) },
            Err(error) => error,
        };
        let mut names = (1..).map(|number| path.with_extension(format!("damaged-{number}.toml")));
        let aside = names
            .find(|aside| !aside.exists())
            .filter(|aside| std::fs::rename(&path, aside).is_ok());
        let name = aside.as_ref().and_then(|aside| Some(aside.file_name()?.display().to_string()));
        Self::damaged(
            &path.display().to_string(),
            &error,
            name.map(|name| (name, Place::File(path))),
        )
    }

    /// The same for those in a `store`.
    pub fn in_store(store: Store) -> Self {
        let text = (store.read)(STORED_AS);
        let error = match text.as_deref().map_or(Ok(Options::default()), Options::parse) {
            Ok(options) => return Self { options, notice: None, place: Some(Place::Store(store)) },
            Err(error) => error,
        };
        let mut names = (1..).map(|number| format!("{STORED_AS}.damaged-{number}"));
        let aside = names
            .find(|aside| (store.read)(aside).is_none())
            .filter(|aside| (store.write)(aside, text.as_deref().unwrap_or_default()).is_ok());
        let mut file =
            Self::damaged(STORED_AS, &error, aside.map(|name| (name, Place::Store(store))));
        file.save();
        file
    }

    /// The defaults. If the damaged ones were set `aside` under some name, their place is free.
    fn damaged(name: &str, error: &FileError, aside: Option<(String, Place)>) -> Self {
        let fate = match &aside {
            Some((name, _)) => format!("It was set aside as {name}, and the defaults are used."),
            None => "It is left as it is, so changes will not be saved.".to_owned(),
        };
        let notice = format!("{name}: {error}. {fate}");
        tracing::warn!("{notice}");
        Self { options: Options::default(), notice: Some(notice), place: aside.map(|it| it.1) }
    }

    /// Takes in what another tab or window has saved since, so that a change here does not undo that.
    pub fn read_again(&mut self) {
        *self = match &self.place {
            Some(Place::File(path)) if path.exists() => Self::open(path.clone()),
            Some(Place::Store(store)) if (store.read)(STORED_AS).is_some() => {
                Self::in_store(*store)
            }
            _ => return,
        };
    }

    /// Writes the options.
    pub fn save(&mut self) {
        let write = |text: String| match &self.place {
            None => Ok(()),
            Some(Place::Store(store)) => (store.write)(STORED_AS, &text),
            Some(Place::File(path)) => {
                path.parent().into_iter().try_for_each(std::fs::create_dir_all)?;
                files::replace(path, text.as_bytes())
            }
        };
        if let Err(error) =
            files::to_toml(&self.options).map_err(std::io::Error::other).and_then(write)
        {
            let place =
                if let Some(Place::File(path)) = &self.place { path } else { Path::new(STORED_AS) };
            tracing::warn!("{}: the options could not be saved: {error}", place.display());
            // What is stored is now older than what is in force.
            self.place = None;
        }
    }
}
