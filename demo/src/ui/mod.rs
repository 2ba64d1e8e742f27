//! What is drawn over the scene.

mod hud;
mod menu;
mod screen;

use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::TextBuilder;
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::{BuildContext, Orientation, Thickness, UiNode};
pub use hud::{Hud, controls_of};
pub use menu::{Choice, Menu, Page, Press};
pub use screen::Screen;

use crate::prelude::*;

const INK: Color = Color::opaque(255, 250, 238);
const ACCENT: Color = Color::opaque(255, 196, 84);
const SHADE: Color = Color::from_rgba(24, 30, 52, 205);

fn text(widget: WidgetBuilder, size: f32, color: Color) -> TextBuilder {
    TextBuilder::new(widget.with_foreground(Brush::Solid(color).into()))
        .with_font_size(size.round().into())
}

fn padded(horizontal: f32, vertical: f32) -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness {
        left: horizontal,
        right: horizontal,
        top: vertical,
        bottom: vertical,
    })
}

/// A text takes all the room that it is offered, so it is offered no limit on either axis.
fn snug(text: Handle<UiNode>, context: &mut BuildContext) -> Handle<UiNode> {
    [Orientation::Horizontal, Orientation::Vertical].into_iter().fold(text, |inner, orientation| {
        StackPanelBuilder::new(WidgetBuilder::new().with_child(inner))
            .with_orientation(orientation)
            .build(context)
            .to_base()
    })
}

/// A rounded plate of one colour.
fn plate(widget: WidgetBuilder, color: Color, context: &mut BuildContext) -> Handle<UiNode> {
    let widget = widget
        .with_background(Brush::Solid(color).into())
        .with_foreground(Brush::Solid(Color::TRANSPARENT).into());
    BorderBuilder::new(widget)
        .with_corner_radius(8.0.into())
        .with_pad_by_corner_radius(false)
        .with_stroke_thickness(Thickness::zero().into())
        .build(context)
        .to_base()
}

/// A time as minutes, seconds and tenths.
fn clock(seconds: f32) -> String {
    let tenths = (seconds * 10.0) as u32;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
