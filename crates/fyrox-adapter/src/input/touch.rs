//! Touch controls: the window's touches in, and a stick and buttons drawn over the game.

use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::engine::GraphicsContext;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::text::TextBuilder;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{
    HorizontalAlignment, Thickness, UiContainer, UiNode, UserInterface, VerticalAlignment,
};
use gameplay_core::{Action, Control, Disc, Touchpad};
use glam::Vec2;
use player_fsm::{Controller, GameButton};

use crate::prelude::*;

const INK: Color = Color::from_rgba(255, 255, 255, 215);
const PLATE: Color = Color::from_rgba(16, 22, 34, 110);
const PRESSED: Color = Color::from_rgba(255, 255, 255, 110);
/// The size of a label and the width of a rim, as shares of a radius.
const LETTERS: f32 = 0.46;
const RIM: f32 = 0.04;

/// A stick and buttons on the screen, which show at the first touch and go at the next key.
#[derive(Clone, Debug, PartialEq, Reflect, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub struct TouchControls {
    /// Whether touches control the character.
    pub enabled: InheritableVariable<bool>,
    /// The label of each of the game's own buttons, by its number. One with none is not shown.
    pub game_labels: InheritableVariable<Vec<String>>,
}

impl Default for TouchControls {
    fn default() -> Self {
        Self { enabled: true.into(), game_labels: Vec::new().into() }
    }
}

impl TouchControls {
    /// What a button says. There are none for the actions that the stick stands for.
    pub(super) fn label(&self, control: Control) -> &str {
        match control {
            Control::Game(button) => {
                self.game_labels.get(usize::from(button.0)).map_or("", String::as_str)
            }
            Control::Action(action) => match action {
                Action::Forward | Action::Climb => "Stick up",
                Action::Back => "Stick down",
                Action::Left => "Stick left",
                Action::Right => "Stick right",
                Action::Run => "Stick far out",
                Action::Jump => "Jump",
                Action::Release => "Drop",
                Action::Crouch => "Duck",
                Action::Spin => "Spin",
                Action::Dash => "Dash",
                Action::Glide => "Glide",
                Action::Stomp => "Stomp",
                Action::Carry => "Lift",
                _ => "Throw",
            },
        }
    }

    /// Lays `pad` out for the window, or for a phone if there is none.
    pub(super) fn lay_out(
        &self,
        pad: &mut Touchpad,
        graphics: &GraphicsContext,
        controller: &Controller,
    ) {
        let (size, density) = match graphics {
            GraphicsContext::Initialized(it) => {
                let size = it.window.inner_size();
                (Vec2::new(size.width as f32, size.height as f32), it.window.scale_factor() as f32)
            }
            GraphicsContext::Uninitialized(_) => (Vec2::new(800.0, 400.0), 1.0),
        };
        let labelled = (0..GameButton::COUNT)
            .map(GameButton)
            .filter(|&it| !self.label(Control::Game(it)).is_empty());
        pad.lay_out(size, density, controller, labelled);
    }
}

/// The widgets, in an interface of their own.
#[derive(Debug, Default)]
pub(super) struct Drawing {
    ui: Handle<UserInterface>,
    widgets: Vec<(Handle<UiNode>, Face)>,
}

/// What a widget shows: any button that it is, its place, and whether it is pressed.
type Face = (Option<Control>, Disc, bool);

/// A copy of a script draws its own.
impl Clone for Drawing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Drawing {
    pub(super) fn show(
        &mut self,
        interfaces: &mut UiContainer,
        controls: &TouchControls,
        pad: &Touchpad,
    ) {
        if !interfaces.is_valid_handle(self.ui) {
            *self = Self {
                ui: interfaces.add(UserInterface::new(Vector2::new(100.0, 100.0))),
                widgets: Vec::new(),
            };
        }
        let (ui, [ring, knob]) = (&mut interfaces[self.ui], pad.stick());
        let buttons = pad
            .buttons()
            .iter()
            .map(|&(control, disc)| (Some(control), disc, pad.is_held(control)));
        let wanted = [(None, ring, false), (None, knob, true)].into_iter().chain(buttons);
        for (widget, _) in self.widgets.extract_if(.., |it| !wanted.clone().any(|own| own == it.1))
        {
            ui.send(widget, WidgetMessage::Remove);
        }
        for (control, disc, is_pressed) in wanted {
            if !self.widgets.iter().any(|it| it.1 == (control, disc, is_pressed)) {
                let widget =
                    build(ui, control.map_or("", |it| controls.label(it)), disc, is_pressed);
                self.widgets.push((widget, (control, disc, is_pressed)));
            }
        }
        while ui.poll_message().is_some() {}
    }

    pub(super) fn hide(&mut self, interfaces: &mut UiContainer) {
        let ui = std::mem::take(self).ui;
        if interfaces.is_valid_handle(ui) {
            interfaces.remove(ui);
        }
    }
}

fn build(
    ui: &mut UserInterface,
    label: &str,
    Disc { centre, radius }: Disc,
    is_pressed: bool,
) -> Handle<UiNode> {
    let (context, ink) = (&mut ui.build_ctx(), || Brush::Solid(INK).into());
    let text = TextBuilder::new(WidgetBuilder::new().with_foreground(ink()))
        .with_text(label)
        .with_font_size((LETTERS * radius).round().into())
        .with_horizontal_text_alignment(HorizontalAlignment::Center)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(context);
    let widget = WidgetBuilder::new()
        .with_desired_position((centre - radius).into())
        .with_width(2.0 * radius)
        .with_height(2.0 * radius)
        .with_hit_test_visibility(false)
        .with_foreground(ink())
        .with_background(Brush::Solid(if is_pressed { PRESSED } else { PLATE }).into())
        .with_child(text);
    BorderBuilder::new(widget)
        .with_corner_radius(radius.into())
        .with_pad_by_corner_radius(false)
        .with_stroke_thickness(Thickness::uniform(RIM * radius).into())
        .build(context)
        .to_base()
}
