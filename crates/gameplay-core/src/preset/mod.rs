//! Presets: settings as TOML, in which whatever is left out has its default.

mod moves;

use std::collections::BTreeMap;

use camera_core::OrbitSettings;
use moves::{moves_of, tables_of};
use player_fsm::settings::MoveKind;
use player_fsm::{Settings, settings};
use serde::{Deserialize, Serialize};

use crate::files::{self, FileError};

/// The size of the largest preset file.
pub const MOST_BYTES: usize = 1 << 20;

/// What a preset file holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Preset {
    /// The character's settings.
    pub settings: Settings,
    /// The third-person camera's, if the file has a `[camera]` table.
    pub camera: Option<OrbitSettings>,
}

/// Flattening the settings with serde would let a misspelt group pass, and lose the line of each fault.
macro_rules! declare_file {
    ($(#[doc = $doc:literal] $group:ident: $Group:ident $rows:tt)*) => {
        #[derive(Default, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct File {
            $($group: settings::$Group,)*
            camera: Option<OrbitSettings>,
            #[serde(skip_serializing_if = "BTreeMap::is_empty")]
            moves: BTreeMap<String, toml::Table>,
        }

        impl File {
            fn new(preset: &Preset) -> Self {
                Self {
                    $($group: preset.settings.$group.clone(),)*
                    camera: preset.camera,
                    moves: tables_of(&preset.settings.moves),
                }
            }

            fn preset(&self, kinds: &[MoveKind]) -> Result<Preset, FileError> {
                let mut settings = Settings::default();
                $(settings.$group = self.$group.clone();)*
                settings.moves = moves_of(&self.moves, kinds)?;
                Ok(Preset { settings, camera: self.camera })
            }
        }
    };
}

player_fsm::with_settings_table!(declare_file);

impl Preset {
    /// Reads the contents of a preset file.
    ///
    /// # Errors
    /// The first fault, with its line and field.
    pub fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        Self::parse_with(bytes, &[])
    }

    /// The same for a file that may have a table such as `[moves.name]` for each of these `kinds` of move.
    ///
    /// # Errors
    /// The first fault, with its line and field.
    pub fn parse_with(bytes: &[u8], kinds: &[MoveKind]) -> Result<Self, FileError> {
        let check = |file: &File| file.preset(kinds)?.check();
        files::from_toml::<File>(&files::decode(bytes, MOST_BYTES)?, check)?.preset(kinds)
    }

    /// The contents of a preset file that lists every setting.
    ///
    /// # Errors
    /// If TOML cannot hold a value.
    pub fn to_text(&self) -> Result<String, FileError> {
        files::to_toml(&File::new(self))
    }

    fn check(&self) -> Result<(), FileError> {
        let own = self
            .settings
            .errors()
            .first()
            .map(|it| (it.group, (it.name, it.value, [it.least, it.most])));
        match own.or_else(|| Some(("camera", self.camera?.first_error()?))) {
            Some((group, (name, value, [least, most]))) => Err(FileError::in_field(
                format!("{group}.{name}"),
                format_args!("it is {value}, but must be from {least} to {most}"),
            )),
            None => Ok(()),
        }
    }
}
