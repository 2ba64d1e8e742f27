//! Settings as a text resource that characters share.

use std::collections::HashMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::state::LoadError;
use fyrox::asset::{Resource, ResourceData};
use gameplay_core::files::{self, FileError};
use gameplay_core::preset;
use player_fsm::Settings;

use crate::prelude::*;
use crate::report;

/// A shared [`Preset`].
pub type PresetResource = Resource<Preset>;

/// The settings in a `.clamber` file: TOML, in which whatever is left out has its default.
#[derive(Clone, Debug, Default, PartialEq, Reflect, TypeUuidProvider)]
#[type_uuid(id = "a3e17f92-64bd-4c08-9d5a-f8b20c6e7417")]
pub struct Preset {
    #[reflect(hidden)]
    contents: preset::Preset,
}

impl Preset {
    /// The extension of preset files.
    pub const EXTENSION: &str = "clamber";

    /// The presets that come with Clamber, by name, as the text of their files.
    pub const SHIPPED: &[(&str, &str)] = &[
        ("nimble", include_str!("../presets/nimble.clamber")),
        ("heavy", include_str!("../presets/heavy.clamber")),
        ("classic", include_str!("../presets/classic.clamber")),
        ("camera-close", include_str!("../presets/camera-close.clamber")),
        ("camera-high", include_str!("../presets/camera-high.clamber")),
    ];

    /// A preset of `settings`.
    pub fn new(settings: Settings) -> Self {
        let mut preset = Self::default();
        preset.contents.settings = settings;
        preset
    }

    /// Reads the contents of a preset file.
    ///
    /// # Errors
    /// The first fault, with its line and field.
    pub fn parse(bytes: &[u8]) -> Result<Self, FileError> {
        Ok(Self { contents: preset::Preset::parse_with(bytes, &crate::registered_moves())? })
    }

    /// The contents of a preset file that lists every setting.
    ///
    /// # Errors
    /// If TOML cannot hold a value.
    pub fn to_text(&self) -> Result<String, FileError> {
        self.contents.to_text()
    }

    /// The settings.
    pub fn settings(&self) -> &Settings {
        &self.contents.settings
    }

    /// The settings for an Orbit Camera, if it has any.
    pub fn camera(&self) -> Option<&camera_core::OrbitSettings> {
        self.contents.camera.as_ref()
    }
}

/// An embedded preset is stored in its scene as the text of its file.
impl Visit for Preset {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let refused = |error: FileError| VisitError::User(error.to_string());
        let mut text = self.to_text().map_err(refused)?;
        text.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = Self::parse(text.as_bytes()).map_err(refused)?;
        }
        Ok(())
    }
}

impl ResourceData for Preset {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        Ok(files::replace(path, self.to_text()?.as_bytes())?)
    }

    fn can_be_saved(&self) -> bool {
        true
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

/// Loads presets. A failed reload would empty the resource, so it answers with the last good one.
#[derive(Default)]
pub(crate) struct PresetLoader {
    last_good: Arc<Mutex<HashMap<PathBuf, Preset>>>,
}

impl ResourceLoader for PresetLoader {
    fn extensions(&self) -> &[&str] {
        &[Preset::EXTENSION]
    }

    fn data_type_uuid(&self) -> Uuid {
        <Preset as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let last_good = Arc::clone(&self.last_good);
        Box::pin(async move {
            let read = io
                .load_file(&path)
                .await
                .map_err(FileError::new)
                .and_then(|bytes| Preset::parse(&bytes));
            let mut last_good = last_good.lock().unwrap_or_else(PoisonError::into_inner);
            match read {
                Ok(preset) => {
                    last_good.insert(path, preset.clone());
                    Ok(LoaderPayload::new(preset))
                }
                Err(error) => {
                    let kept = last_good.get(&path).cloned();
                    let outcome = if kept.is_some() {
                        "The last good values stay"
                    } else {
                        "Characters use their own settings"
                    };
                    report::error(format_args!("{}: {error}. {outcome}.", path.display()));
                    kept.map(LoaderPayload::new).ok_or_else(|| LoadError::new(error))
                }
            }
        })
    }
}
