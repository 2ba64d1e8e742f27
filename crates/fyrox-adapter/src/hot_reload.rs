//! Code hot reload for a game that uses Clamber.
//!
//! Fyrox's own loader unloads the game's library, and makes only that crate's scripts anew. Clamber
//! is inside the same library, so its scripts, presets, loaders and gamepad thread would point into
//! code that has gone. This loader takes each build from a copy of its own and never unloads one,
//! and has Clamber's scripts made anew with the game's.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use fyrox::engine::{Engine, SerializationContext};
use fyrox::plugin::dylib::DyLibDynamicPlugin;
use fyrox::plugin::{DynamicPlugin, Plugin};

use crate::prelude::*;
use crate::{Character, registration, report};

/// A library that has changed more recently than this may still be being written.
const SETTLING: Duration = Duration::from_millis(300);

/// Why a game's library cannot be loaded.
#[derive(Debug, thiserror::Error)]
#[error("{} cannot be loaded: {reason}", path.display())]
pub struct LibraryError {
    path: PathBuf,
    reason: String,
}

/// Loads a game's library, and again whenever it is rebuilt. Call it in the executor, in place of
/// `add_dynamic_plugin`. A relative path starts at the executable's folder.
///
/// Characters go on as from a saved game: in the same hang or climb, but without their
/// [`Rules`](crate::Rules) until those are added again. Each reload leaves the build before it in
/// memory.
///
/// # Errors
/// If the library is missing, or is no Fyrox plugin. A later build like that is reported and skipped.
pub fn add_reloading_plugin(
    engine: &mut Engine,
    library: impl AsRef<Path>,
) -> Result<(), LibraryError> {
    let executable =
        std::env::current_exe().map_err(|error| LibraryError::new(library.as_ref(), error))?;
    Reloader::add(engine, executable.parent().unwrap_or(&executable).join(library), load_a_copy)
}

type Build = Box<dyn DynamicPlugin>;
type Load = fn(&Path) -> Result<Build, LibraryError>;

fn load_a_copy(library: &Path) -> Result<Build, LibraryError> {
    let load = || -> Result<Build, Box<dyn std::error::Error>> {
        let mut name = tempfile::Builder::new();
        let copy = name
            .suffix(".module")
            .tempfile_in(library.parent().unwrap_or(library))?
            .into_temp_path();
        std::fs::copy(library, &copy)?;
        Ok(Box::new(DyLibDynamicPlugin::new(PathBuf::from(&copy), false, false)?))
    };
    load().map_err(|error| LibraryError::new(library, error))
}

impl LibraryError {
    fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: path.into(), reason: reason.to_string() }
    }
}

struct Reloader {
    library: PathBuf,
    load: Load,
    types: Arc<SerializationContext>,
    running: &'static mut dyn DynamicPlugin,
    /// It is loaded before Fyrox takes the scenes apart, since a failure then would lose their scripts.
    next: RefCell<Option<&'static mut dyn DynamicPlugin>>,
    last_tried: Cell<Option<SystemTime>>,
}

impl Reloader {
    fn add(engine: &mut Engine, library: PathBuf, load: Load) -> Result<(), LibraryError> {
        let (last_tried, running) = (Cell::new(changed_at(&library)), Box::leak(load(&library)?));
        registration::register_resources(&engine.resource_manager);
        let types = Arc::clone(&engine.serialization_context);
        engine.add_dynamic_plugin_custom(Self {
            library,
            load,
            types,
            running,
            next: RefCell::new(None),
            last_tried,
        });
        Ok(())
    }
}

fn changed_at(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

impl DynamicPlugin for Reloader {
    fn display_name(&self) -> String {
        self.library.display().to_string()
    }

    fn is_reload_needed_now(&self) -> bool {
        let has_settled = |time: &SystemTime| time.elapsed().ok().is_none_or(|age| age >= SETTLING);
        if let Some(changed) = changed_at(&self.library).filter(has_settled)
            && self.last_tried.replace(Some(changed)) != Some(changed)
        {
            match (self.load)(&self.library) {
                Ok(build) => *self.next.borrow_mut() = Some(Box::leak(build)),
                Err(error) => report::error(format_args!("{error}. The last good build goes on.")),
            }
        }
        self.next.borrow().is_some()
    }

    fn as_loaded_ref(&self) -> &dyn Plugin {
        self.running.as_loaded_ref()
    }

    fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
        self.running.as_loaded_mut()
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn prepare_to_reload(&mut self) {
        let (ours, games) = (Character::type_assembly_name(), self.as_loaded_ref().assembly_name());
        for script in self.types.script_constructors.map().values_mut() {
            if script.assembly_name == ours {
                script.assembly_name = games;
            }
        }
    }

    fn reload(
        &mut self,
        fill_and_register: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
    ) -> Result<(), String> {
        if let Some(next) = self.next.take() {
            self.running = next;
        }
        // On an error Fyrox would return before it has put the scenes' scripts back.
        if let Err(cause) = fill_and_register(self.as_loaded_mut()) {
            report::warning(format_args!(
                "The plugin's fields have changed, so some of them start afresh: {cause}. With `#[visit(optional)]` on the plugin, all that are still there are kept."
            ));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fyrox::asset::registry::ResourceRegistry;
    use fyrox::plugin::PluginRegistrationContext;
    use fyrox::scene::Scene;

    use super::*;
    use crate::PlayerBuilder;
    use crate::engine::{FileSource, Headless, ReadOnlyIo};

    /// A game whose library is a text file with its number. `./dev reload-test` uses a real one.
    #[derive(Debug, Reflect)]
    #[reflect(non_cloneable)]
    struct Game {
        number: u32,
    }

    /// The third build has a field that the others lack.
    impl Visit for Game {
        fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
            let mut region = visitor.enter_region(name)?;
            if self.number == 3 { 0u32.visit("Score", &mut region) } else { Ok(()) }
        }
    }

    impl Plugin for Game {
        fn register(&self, context: PluginRegistrationContext) -> GameResult {
            crate::register(&context);
            Ok(())
        }
    }

    impl DynamicPlugin for Game {
        fn display_name(&self) -> String {
            self.number.to_string()
        }

        fn is_reload_needed_now(&self) -> bool {
            false
        }

        fn as_loaded_ref(&self) -> &dyn Plugin {
            self
        }

        fn as_loaded_mut(&mut self) -> &mut dyn Plugin {
            self
        }

        fn is_loaded(&self) -> bool {
            true
        }

        fn reload(
            &mut self,
            _: &mut dyn FnMut(&mut dyn Plugin) -> Result<(), String>,
        ) -> Result<(), String> {
            Err("a build is never unloaded".to_owned())
        }
    }

    /// A reload would otherwise write a registry into the current folder.
    struct NoFiles;

    impl FileSource for NoFiles {
        fn read(&self, _: &Path) -> std::io::Result<Vec<u8>> {
            Err(std::io::ErrorKind::NotFound.into())
        }

        fn has(&self, _: &Path) -> bool {
            false
        }

        fn list(&self) -> Vec<PathBuf> {
            Vec::new()
        }
    }

    fn load(path: &Path) -> Result<Build, LibraryError> {
        let number = std::fs::read_to_string(path).unwrap().parse();
        Ok(Box::new(Game { number: number.map_err(|error| LibraryError::new(path, error))? }))
    }

    #[test]
    fn a_broken_build_is_skipped_and_a_good_one_keeps_the_characters() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let build = |text: &str, second: u64| {
            std::fs::write(&file, text).unwrap();
            file.as_file()
                .set_modified(SystemTime::UNIX_EPOCH + Duration::from_secs(second))
                .unwrap();
        };
        let mut scene = Scene::new();
        let body = PlayerBuilder::new().with_yaw(90.0).build(&mut scene.graph).body;
        let mut game = Headless::new(scene);
        *game.engine().resource_manager.state().resource_registry.lock() =
            ResourceRegistry::new(Arc::new(ReadOnlyIo(NoFiles)));
        build("1", 1);
        Reloader::add(game.engine_mut(), file.path().into(), load).unwrap();
        game.warm_up(0.02);
        for (second, (text, running)) in (2..).zip([("broken", 1), ("2", 2), ("3", 3)]) {
            build(text, second);
            game.step(0.02);
            assert_eq!(game.engine().plugins()[0].cast::<Game>().unwrap().number, running);
            let character = game.graph().try_get_script_of::<Character>(body).unwrap();
            assert!(character.heading().distance(Vec3::X) < 1e-3, "{}", character.heading());
        }
    }

    #[test]
    fn a_missing_library_is_named() {
        let error =
            add_reloading_plugin(Headless::new(Scene::new()).engine_mut(), "no_such_game.so");
        assert!(error.unwrap_err().to_string().contains("no_such_game.so cannot be loaded"));
    }
}
