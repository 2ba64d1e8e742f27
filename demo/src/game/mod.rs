//! The game in its window: Fyrox's plugin, and starting it.

mod apply;
mod companion;
mod controls;
mod play;
mod sofa;
mod timing;

use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use fyrox::dpi::LogicalSize;
use fyrox::engine::GraphicsContextParams;
use fyrox::engine::executor::Executor;
use fyrox::event_loop::EventLoop;
use fyrox::gui::UserInterface;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::message::UiMessage;
use fyrox::plugin::{Plugin, PluginContext, PluginRegistrationContext};
use fyrox::window::WindowAttributes;
use play::Play;
pub use timing::{LONGEST_STALL, Timing};

use crate::import::Imports;
use crate::level::Level;
use crate::options::OptionsFile;
use crate::pilot::Session;
use crate::prelude::*;
use crate::{Failure, scripts};

/// What to play.
#[derive(Debug)]
pub struct Launch {
    /// Who plays it.
    pub session: Session,
    /// The level.
    pub level: Level,
    /// A scene file to play in its place, under the current folder, whose files are then used.
    pub scene: Option<PathBuf>,
    /// Files from elsewhere to play with, unless there is a `scene`.
    pub imports: Imports,
    /// How ticks relate to frames.
    pub timing: Timing,
    /// Whether a companion follows the player.
    pub has_companion: bool,
    /// How many share the screen, from 1 to 4.
    pub players: usize,
    /// Opens the options, once there is a window for them.
    pub options: fn() -> OptionsFile,
    /// Is told of each level that is chosen in the menu.
    pub on_level: fn(Level),
}

impl Launch {
    /// One player alone in a `level`, with this user's options.
    pub fn new(session: Session, level: Level, imports: Imports, timing: Timing) -> Self {
        Self {
            session,
            level,
            scene: None,
            imports,
            timing,
            has_companion: false,
            players: 1,
            options: OptionsFile::of_user,
            on_level: drop,
        }
    }
}

/// Opens a window, and plays until it is closed or the pilot is done.
///
/// # Errors
/// If there is no display, a level cannot be loaded, or the bot fails.
pub fn run(launch: Launch) -> Result<(), Failure> {
    let window = WindowAttributes::default()
        .with_title("Clamber")
        .with_inner_size(LogicalSize::new(1280, 720));
    let (executor, outcome) = prepare(launch, window)?;
    executor.run();
    outcome.take().map_or(Ok(()), Err)
}

/// The executor returns nothing, so this is where a failure is left once it has ended.
pub type Outcome = Rc<Cell<Option<Failure>>>;

/// The game, ready to run.
///
/// # Errors
/// If there is no display.
pub fn prepare(
    launch: Launch,
    window_attributes: WindowAttributes,
) -> Result<(Executor, Outcome), Failure> {
    let Ok(event_loop) = EventLoop::new() else {
        // What is wrong with a file is the better thing to tell.
        launch.imports.check()?;
        return Err(Failure::NoDisplay);
    };
    let graphics = GraphicsContextParams {
        window_attributes,
        vsync: true,
        ..GraphicsContextParams::default()
    };
    let mut executor = Executor::from_params(Some(event_loop), graphics);
    launch.timing.configure(&mut executor);
    executor.set_resource_hot_reloading_enabled(launch.scene.is_some());
    if launch.scene.is_none() {
        launch.imports.mount(&executor.resource_manager);
    }
    let failure = Rc::new(Cell::new(None));
    executor.add_plugin(Game {
        live: Live { launch: Some(launch), play: None, failure: Rc::clone(&failure) },
    });
    Ok((executor, failure))
}

/// The game's plugin. The default one only registers scripts, which is all that the editor needs.
#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable)]
pub struct Game {
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

#[derive(Default)]
struct Live {
    launch: Option<Launch>,
    play: Option<Play>,
    failure: Outcome,
}

/// However the window closes, the executor drops its plugins.
impl Drop for Live {
    fn drop(&mut self) {
        if let Some(Err(failure)) = self.play.take().map(Play::finish) {
            self.failure.set(Some(failure));
        }
    }
}

impl std::fmt::Debug for Live {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.play.fmt(formatter)
    }
}

impl Game {
    fn with_play(
        &mut self,
        context: &mut PluginContext,
        act: impl FnOnce(&mut Play, &mut PluginContext) -> Result<(), Failure>,
    ) -> GameResult {
        let outcome = self.live.play.as_mut().map_or(Ok(()), |play| act(play, context));
        self.settle(outcome, context)
    }

    fn settle(&mut self, outcome: Result<(), Failure>, context: &PluginContext) -> GameResult {
        if let Err(failure) = outcome {
            self.live.failure.set(Some(failure));
            self.live.play = None;
            context.loop_controller.exit();
        }
        Ok(())
    }
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        fyrox_adapter::register(&context);
        scripts::register(context.serialization_context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        fyrox_adapter::register_property_editors(&editors);
        scripts::register_property_editors(&editors);
    }

    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        let started =
            self.live.launch.take().map(|launch| Play::new(launch, &mut context)).transpose();
        let outcome = started.map(|play| self.live.play = play);
        self.settle(outcome, &context)
    }

    fn on_graphics_context_initialized(&mut self, mut context: PluginContext) -> GameResult {
        if let Some(play) = &self.live.play {
            play.apply_options(&mut context);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        fyrox_adapter::update(context);
        self.with_play(context, Play::update)
    }

    fn on_os_event(
        &mut self,
        event: &fyrox::event::Event<()>,
        mut context: PluginContext,
    ) -> GameResult {
        let Some(signal) = controls::of_event(event) else { return Ok(()) };
        self.with_play(&mut context, |play, context| play.signal(signal, context))
    }

    fn on_ui_message(
        &mut self,
        context: &mut PluginContext,
        message: &UiMessage,
        _: Handle<UserInterface>,
    ) -> GameResult {
        self.with_play(context, |play, context| play.point(message, context))
    }
}
