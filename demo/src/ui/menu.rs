//! The pause menu and the end screen, for the mouse, a finger, the keyboard and gamepads alike.

use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::message::UiMessage;
use fyrox::gui::screen::ScreenBuilder;
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{
    BuildContext, HorizontalAlignment as Across, Orientation, Thickness, UiNode, UserInterface,
    VerticalAlignment as Down,
};
use glam::Vec2;

use super::{ACCENT, INK, SHADE, Screen, clock, padded, plate, text};
use crate::level::Level;
use crate::options::{Options, Quality, SENSITIVITY};
use crate::prelude::*;

const WIDTH: f32 = 380.0;
const CONTROLS_WIDTH: f32 = 210.0;
const ROW_HEIGHT: f32 = 38.0;
const SELECTED: Color = Color::opaque(214, 104, 58);

/// What the menu is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Page {
    /// A pause in this level, or in a scene that is none of the demo's.
    Pause(Option<Level>),
    /// The end of a run.
    Finish { level: Level, seconds: f32, gems: [usize; 2], falls: u32 },
}

/// A press on any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Up,
    Down,
    Left,
    Right,
    Confirm,
}

/// What the player asked the game to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Resume,
    Recall,
    Restart,
    Start(Level),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Row {
    Do(&'static str, Choice),
    Sensitivity,
    InvertLook,
    CameraMotion,
    Volume,
    Quality,
}

impl Row {
    fn texts(self, options: &Options) -> (&'static str, Option<String>) {
        match self {
            Self::Do(label, _) => (label, None),
            Self::Sensitivity => ("Look sensitivity", Some(format!("{:.1}", options.sensitivity))),
            Self::InvertLook => {
                ("Invert look", Some(if options.invert_look { "On" } else { "Off" }.to_owned()))
            }
            Self::CameraMotion => (
                "Camera moves itself",
                Some(if options.reduce_motion { "Off" } else { "On" }.to_owned()),
            ),
            Self::Volume => ("Volume", Some(format!("{:.0}%", options.volume * 100.0))),
            Self::Quality => ("Quality", Some(format!("{:?}", options.quality))),
        }
    }

    fn adjust(self, options: &mut Options, way: i8) {
        let stepped = |value: f32, [least, most]: [f32; 2]| {
            ((value * 10.0 + f32::from(way)).round() / 10.0).clamp(least, most)
        };
        match self {
            Self::Do(..) => {}
            Self::Sensitivity => options.sensitivity = stepped(options.sensitivity, SENSITIVITY),
            Self::InvertLook => options.invert_look ^= true,
            Self::CameraMotion => options.reduce_motion ^= true,
            Self::Volume => options.volume = stepped(options.volume, [0.0, 1.0]),
            Self::Quality => {
                options.quality = [Quality::Low, Quality::Medium, Quality::High]
                    [(options.quality as i8 + way).rem_euclid(3) as usize]
            }
        }
    }
}

impl Page {
    fn rows(self) -> Vec<Row> {
        // A page is left by closing it.
        let quit = (!cfg!(target_arch = "wasm32")).then_some(Row::Do("Quit", Choice::Quit));
        let others = |own: Option<Level>| {
            let levels = [
                ("Climb to the summit", Level::Summit),
                ("Visit the harbour", Level::Harbour),
                ("Run the rooftops", Level::Rooftops),
                ("Go to the playground", Level::Playground),
            ];
            let others = levels.into_iter().filter(move |it| own.is_some_and(|own| own != it.1));
            others.map(|(label, level)| Row::Do(label, Choice::Start(level)))
        };
        match self {
            Self::Finish { level, .. } => {
                let first = [
                    Row::Do("Play again", Choice::Restart),
                    Row::Do("Enjoy the view", Choice::Resume),
                ];
                first.into_iter().chain(others(Some(level))).chain(quit).collect()
            }
            Self::Pause(level) => {
                let first = [
                    Some(Row::Do("Resume", Choice::Resume)),
                    level.map(|_| Row::Do("Back to the checkpoint", Choice::Recall)),
                    Some(Row::Do("Start over", Choice::Restart)),
                ];
                let rest = [
                    Row::Sensitivity,
                    Row::InvertLook,
                    Row::CameraMotion,
                    Row::Volume,
                    Row::Quality,
                ];
                first.into_iter().flatten().chain(others(level)).chain(rest).chain(quit).collect()
            }
        }
    }

    fn heading(self, is_online: bool) -> (&'static str, Option<String>) {
        match self {
            Self::Pause(_) => (if is_online { "The game goes on" } else { "Paused" }, None),
            Self::Finish { level, seconds, gems: [taken, all], falls } => (
                match level {
                    Level::Harbour => "Home again!",
                    Level::Rooftops => "Right on time!",
                    _ => "You reached the summit!",
                },
                Some(format!(
                    "Time {}      Gems {taken} / {all}      Falls {falls}",
                    clock(seconds)
                )),
            ),
        }
    }
}

/// An open menu. It is small, so it is simply built again when it changes.
#[derive(Debug)]
pub struct Menu {
    page: Page,
    /// Nothing is paused, and the level cannot be changed.
    is_online: bool,
    selected: usize,
    controls: String,
    screen: Screen,
    root: Handle<UiNode>,
    /// What the mouse can point at: the widget, its row, and what a click on it is.
    targets: Vec<(Handle<UiNode>, usize, Press)>,
}

impl Menu {
    /// Opens `page` in `ui`. A pause lists the `controls` beside it.
    pub fn open(
        ui: &mut UserInterface,
        page: Page,
        is_online: bool,
        options: &Options,
        controls: String,
        screen: Screen,
    ) -> Self {
        let controls = if matches!(page, Page::Pause(_)) { controls } else { String::new() };
        let mut menu = Self {
            page,
            is_online,
            selected: 0,
            controls,
            screen,
            root: Handle::NONE,
            targets: Vec::new(),
        };
        menu.rebuild(ui, options);
        menu
    }

    /// Sizes it for `screen`.
    pub fn fit(&mut self, ui: &mut UserInterface, screen: Screen, options: &Options) {
        if std::mem::replace(&mut self.screen, screen) != screen {
            self.rebuild(ui, options);
        }
    }

    /// Takes it off the screen.
    pub fn close(&self, ui: &UserInterface) {
        if self.root.is_some() {
            ui.send(self.root, WidgetMessage::Remove);
        }
    }

    /// Answers a press, which may change `options`.
    pub fn press(
        &mut self,
        ui: &mut UserInterface,
        press: Press,
        options: &mut Options,
    ) -> Option<Choice> {
        let rows = self.rows();
        match (press, rows[self.selected]) {
            (Press::Up, _) => self.selected = (self.selected + rows.len() - 1) % rows.len(),
            (Press::Down, _) => self.selected = (self.selected + 1) % rows.len(),
            (Press::Confirm, Row::Do(_, choice)) => return Some(choice),
            (Press::Left, row) => row.adjust(options, -1),
            (Press::Right | Press::Confirm, row) => row.adjust(options, 1),
        }
        self.rebuild(ui, options);
        None
    }

    /// Follows the mouse, and returns the press that a click amounts to.
    pub fn point(
        &mut self,
        ui: &mut UserInterface,
        message: &UiMessage,
        options: &Options,
    ) -> Option<Press> {
        let &(_, row, press) =
            self.targets.iter().find(|target| target.0 == message.destination())?;
        let is_click = matches!(
            message.data()?,
            WidgetMessage::MouseDown { .. } | WidgetMessage::TouchStarted { .. }
        );
        if (is_click || matches!(message.data()?, WidgetMessage::MouseMove { .. }))
            && self.selected != row
        {
            self.selected = row;
            self.rebuild(ui, options);
        }
        is_click.then_some(press)
    }

    fn rows(&self) -> Vec<Row> {
        let is_solitary = |row: &Row| {
            matches!(row, Row::Do(_, Choice::Recall | Choice::Restart | Choice::Start(_)))
        };
        self.page.rows().into_iter().filter(|it| !(self.is_online && is_solitary(it))).collect()
    }

    fn rebuild(&mut self, ui: &mut UserInterface, options: &Options) {
        self.close(ui);
        self.targets.clear();
        let context = &mut ui.build_ctx();
        let centred = |widget: WidgetBuilder| widget.with_horizontal_alignment(Across::Center);
        let ((title, summary), rows) = (self.page.heading(self.is_online), self.rows());
        let room = Vec2::new(WIDTH + CONTROLS_WIDTH + 80.0, ROW_HEIGHT * rows.len() as f32 + 120.0);
        let scale = self.screen.scale(room);
        let mut lines = vec![
            text(padded(0.0, 8.0 * scale), 28.0 * scale, ACCENT)
                .with_horizontal_text_alignment(Across::Center)
                .with_text(title)
                .build(context)
                .to_base(),
        ];
        lines.extend(summary.map(|summary| {
            text(padded(0.0, 8.0 * scale), 18.0 * scale, INK)
                .with_horizontal_text_alignment(Across::Center)
                .with_text(summary)
                .build(context)
                .to_base()
        }));
        for (index, row) in rows.into_iter().enumerate() {
            lines.push(self.build_row(index, row.texts(options), scale, context));
        }
        let column =
            padded(18.0 * scale, 14.0 * scale).with_width(WIDTH * scale).with_children(lines);
        let column = StackPanelBuilder::new(column).build(context);
        let controls = (!self.controls.is_empty()).then(|| {
            let line = |line| {
                text(padded(0.0, 3.0 * scale), 17.0 * scale, INK)
                    .with_text(line)
                    .build(context)
                    .to_base()
            };
            let list = padded(10.0 * scale, 14.0 * scale)
                .with_width(CONTROLS_WIDTH * scale)
                .with_vertical_alignment(Down::Bottom);
            StackPanelBuilder::new(list.with_children(self.controls.lines().map(line)))
                .build(context)
                .to_base()
        });
        let columns = WidgetBuilder::new().with_child(column).with_children(controls);
        let columns = StackPanelBuilder::new(columns)
            .with_orientation(Orientation::Horizontal)
            .build(context);
        let panel = plate(
            centred(WidgetBuilder::new()).with_vertical_alignment(Down::Center).with_child(columns),
            Color { a: 240, ..SHADE },
            context,
        );
        let veil = WidgetBuilder::new()
            .with_background(Brush::Solid(Color { a: 90, ..SHADE }).into())
            .with_child(panel);
        let veil =
            BorderBuilder::new(veil).with_stroke_thickness(Thickness::zero().into()).build(context);
        self.root =
            ScreenBuilder::new(WidgetBuilder::new().with_child(veil)).build(context).to_base();
    }

    fn build_row(
        &mut self,
        index: usize,
        (label, value): (&str, Option<String>),
        scale: f32,
        context: &mut BuildContext,
    ) -> Handle<UiNode> {
        let inert = |widget: WidgetBuilder| {
            widget.with_hit_test_visibility(false).with_vertical_alignment(Down::Center)
        };
        let mut row = padded(0.0, scale).with_height((ROW_HEIGHT - 2.0) * scale).with_child(
            text(inert(padded(12.0 * scale, 0.0)), 19.0 * scale, INK)
                .with_vertical_text_alignment(Down::Center)
                .with_text(label)
                .build(context),
        );
        if let Some(value) = value {
            let from_right = |right: f32, width: f32| {
                WidgetBuilder::new()
                    .with_width(width * scale)
                    .with_margin(Thickness::right(right * scale))
                    .with_horizontal_alignment(Across::Right)
            };
            let centred = |widget, label: &str, context: &mut BuildContext| {
                text(inert(widget), 19.0 * scale, INK)
                    .with_vertical_text_alignment(Down::Center)
                    .with_horizontal_text_alignment(Across::Center)
                    .with_text(label)
                    .build(context)
            };
            row = row.with_child(centred(from_right(36.0, 90.0), &value, context));
            for (right, arrow, press) in [(126.0, "<", Press::Left), (0.0, ">", Press::Right)] {
                let arrow = centred(WidgetBuilder::new(), arrow, context);
                let button = plate(
                    from_right(right, 36.0).with_child(arrow),
                    Color::from_rgba(255, 255, 255, 20),
                    context,
                );
                self.targets.push((button, index, press));
                row = row.with_child(button);
            }
        }
        let row =
            plate(row, if index == self.selected { SELECTED } else { Color::TRANSPARENT }, context);
        self.targets.push((row, index, Press::Confirm));
        row
    }
}
