//! The running game: a level, its pilot, and the screens over it.

use std::path::PathBuf;

use fyrox::gui::UserInterface;
use fyrox::gui::message::UiMessage;
use fyrox::plugin::PluginContext;
use fyrox::scene::Scene;
use fyrox_adapter::input::Gamepad;
use fyrox_adapter::{PlayerInput, SplitScreen};

use super::controls::{self, Signal};
use super::{Launch, Timing, apply, companion, sofa, timing};
use crate::Failure;
use crate::import::Imports;
use crate::level::Level;
use crate::options::OptionsFile;
use crate::pilot::{Next, Session};
use crate::prelude::*;
use crate::scripts::{News, Referee, nodes_with};
use crate::ui::{Choice, Hud, Menu, Page, Screen, controls_of};

#[derive(Debug)]
pub(super) struct Play {
    session: Session,
    level: Level,
    /// The file of the present level, which the editor may have chosen.
    path: PathBuf,
    imports: Imports,
    timing: Timing,
    has_companion: bool,
    updates: u32,
    scene: Handle<Scene>,
    ui: Handle<UserInterface>,
    /// The body of each player on this machine, and what is drawn over its view.
    bodies: Vec<Handle<Node>>,
    huds: Vec<Hud>,
    split: SplitScreen,
    menu: Option<Menu>,
    /// The nodes whose Player Input the menu has switched off.
    paused_inputs: Vec<Handle<Node>>,
    options: OptionsFile,
    gamepad: Gamepad,
    on_level: fn(Level),
}

impl Play {
    pub(super) fn new(launch: Launch, context: &mut PluginContext) -> Result<Self, Failure> {
        let Launch {
            session,
            level,
            scene,
            imports,
            timing,
            has_companion,
            players,
            options,
            on_level,
        } = launch;
        let (mut ui, mut options) = (UserInterface::new(Vector2::new(100.0, 100.0)), options());
        let mut huds = Vec::from_iter((0..players).map(|_| Hud::new(&mut ui)));
        if let Some(notice) = options.notice.take() {
            huds[0].notify(&notice);
        }
        let (ui, path) =
            (context.user_interfaces.add(ui), scene.unwrap_or_else(|| level.path().into()));
        let mut play = Self {
            session,
            level,
            path,
            imports,
            timing,
            has_companion,
            updates: 0,
            scene: Handle::NONE,
            ui,
            bodies: Vec::new(),
            huds,
            split: SplitScreen::default(),
            menu: None,
            paused_inputs: Vec::new(),
            options,
            gamepad: Gamepad::poll(),
            on_level,
        };
        play.restart(context)?;
        Ok(play)
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        self.session.finish()
    }

    fn start(&mut self, level: Level, context: &mut PluginContext) -> Result<(), Failure> {
        (self.level, self.path, self.imports.level) = (level, level.path().into(), None);
        (self.on_level)(level);
        self.restart(context)
    }

    fn restart(&mut self, context: &mut PluginContext) -> Result<(), Failure> {
        let resources = context.resource_manager;
        let mut scene = self.imports.scene(&self.path, context.serialization_context, resources)?;
        self.session.begin(&mut scene.graph, self.level)?;
        self.bodies = sofa::seat(&mut scene.graph, self.session.player, self.huds.len())?;
        if self.has_companion {
            companion::add(&mut scene, resources)?;
        }
        if self.scene.is_some() {
            context.scenes.remove(self.scene);
        }
        self.scene = context.scenes.add(scene);
        self.paused_inputs.clear();
        self.show(None, context);
        Ok(())
    }

    /// Opens a page of the menu and pauses, or closes it and resumes. An online game goes on behind it.
    fn show(&mut self, page: Option<Page>, context: &mut PluginContext) {
        let screen = Screen::of(context.graphics_context);
        let (ui, graph) =
            (&mut context.user_interfaces[self.ui], &mut context.scenes[self.scene].graph);
        if let Some(menu) = &self.menu {
            menu.close(ui);
        }
        let controls =
            graph.try_get_script_of(self.session.player).map(controls_of).unwrap_or_default();
        self.options.read_again();
        let is_online = self.session.is_online();
        self.menu = page
            .map(|page| Menu::open(ui, page, is_online, &self.options.options, controls, screen));
        for hud in &self.huds {
            hud.set_visible(ui, page.is_none());
        }
        *graph.physics.enabled = page.is_none() || is_online;
        if page.is_some() {
            let driving = nodes_with::<PlayerInput>(graph).filter(|(_, input)| *input.enabled);
            self.paused_inputs.extend(driving.map(|(node, _)| node));
        }
        for &node in &self.paused_inputs {
            if let Ok(input) = graph.try_get_script_of_mut::<PlayerInput>(node) {
                *input.enabled = page.is_none();
            }
        }
        if page.is_none() {
            self.paused_inputs.clear();
        }
        self.apply_options(context);
    }

    pub(super) fn apply_options(&self, context: &mut PluginContext) {
        let options = &self.options.options;
        apply::to_scene(
            &mut context.scenes[self.scene].graph,
            options,
            self.menu.is_none(),
            self.session.is_live(),
        );
        apply::to_renderer(context.graphics_context, options.quality);
    }

    pub(super) fn update(&mut self, context: &mut PluginContext) -> Result<(), Failure> {
        self.updates = self.updates.wrapping_add(1);
        self.timing.pace(self.updates, context.lag);
        let before = std::mem::replace(&mut self.gamepad, Gamepad::poll());
        if let Some(signal) = controls::of_gamepad(&self.gamepad, &before) {
            self.signal(signal, context)?;
        }

        let (screen, ui) =
            (Screen::of(context.graphics_context), &mut context.user_interfaces[self.ui]);

        if let Some(menu) = &mut self.menu {
            menu.fit(ui, screen, &self.options.options);
        }
        let graph = &mut context.scenes[self.scene].graph;
        timing::limit_step(graph, context.dt);
        let next = self.session.steer(graph)?;
        if let Some(notice) = self.session.notice.take().or_else(|| self.options.notice.take()) {
            self.huds[0].notify(&notice);
        }
        let inputs =
            self.bodies.iter().filter_map(|&it| graph.try_get_script_of::<PlayerInput>(it).ok());
        let cameras = Vec::from_iter(inputs.map(|it| *it.camera));
        self.split.show(graph, &cameras, ui, screen.pixels.into());
        for (index, (hud, &body)) in self.huds.iter_mut().zip(&self.bodies).enumerate() {
            hud.fit(ui, screen.part(SplitScreen::part(index, self.bodies.len())));
            if let Ok(body) = graph.try_get_node(body) {
                hud.update(ui, body, self.level == Level::Playground, context.dt);
            }
        }
        let run = self
            .bodies
            .iter()
            .filter_map(|&it| graph.try_get_script_of(it).ok())
            .map(Referee::run)
            .find(|run| {
                self.session.is_live()
                    && run.news.iter().any(|news| matches!(news, News::Finished(_)))
            });
        if let Some(page) = run.map(|run| Page::Finish {
            level: self.level,
            seconds: run.seconds,
            gems: [run.gems, run.all_gems],
            falls: run.falls,
        }) {
            self.show(Some(page), context);
        }
        match next {
            Next::Tick => {}
            Next::Start(level) => self.start(level, context)?,
            Next::Quit => context.loop_controller.exit(),
        }
        Ok(())
    }

    pub(super) fn point(
        &mut self,
        message: &UiMessage,
        context: &mut PluginContext,
    ) -> Result<(), Failure> {
        let press = self.menu.as_mut().and_then(|menu| {
            menu.point(&mut context.user_interfaces[self.ui], message, &self.options.options)
        });
        press.map_or(Ok(()), |press| self.signal(Signal::InMenu(press), context))
    }

    pub(super) fn signal(
        &mut self,
        signal: Signal,
        context: &mut PluginContext,
    ) -> Result<(), Failure> {
        if self.menu.is_some() {
            self.options.read_again();
        }
        let before = self.options.options;
        let is_on_menu = |place| {
            self.menu.is_none()
                && self
                    .huds
                    .iter()
                    .any(|it| it.offers_menu_at(&context.user_interfaces[self.ui], place))
        };
        let signal = if matches!(signal, Signal::Tap(place) if is_on_menu(place)) {
            Signal::ToggleMenu
        } else {
            signal
        };
        let choice = match (signal, &mut self.menu) {
            (Signal::ToggleMenu, _) if !self.session.is_live() => {
                return Err(Failure::Other("stopped before the end".to_owned()));
            }
            (Signal::ToggleMenu, None) => {
                let graph = &context.scenes[self.scene].graph;
                let level = graph
                    .try_get_script_of::<Referee>(self.session.player)
                    .ok()
                    .map(|_| self.level);
                self.show(Some(Page::Pause(level)), context);
                None
            }
            (Signal::ToggleMenu, Some(_)) => Some(Choice::Resume),
            (Signal::InMenu(press), Some(menu)) => {
                menu.press(&mut context.user_interfaces[self.ui], press, &mut self.options.options)
            }
            (Signal::InMenu(_), None) | (Signal::Tap(_), _) => None,
        };
        if self.options.options != before {
            self.options.save();
            self.apply_options(context);
        }
        match choice {
            None => {}
            Some(Choice::Resume) => self.show(None, context),
            Some(Choice::Recall) => {
                let graph = &mut context.scenes[self.scene].graph;
                for &body in &self.bodies {
                    graph.try_get_script_of_mut(body).into_iter().for_each(Referee::recall);
                }
                self.show(None, context);
            }
            Some(Choice::Restart) => self.restart(context)?,
            Some(Choice::Start(level)) => self.start(level, context)?,
            Some(Choice::Quit) => context.loop_controller.exit(),
        }
        Ok(())
    }
}
