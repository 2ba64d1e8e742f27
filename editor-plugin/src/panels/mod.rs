//! The plugin's windows.

mod check;
mod ledges;
mod reach;

pub(crate) use check::CheckPanel;
use fyrox::gui::formatted_text::WrapMode;
use fyrox::gui::text::TextBuilder;
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{HorizontalAlignment, Thickness, UiNode, VerticalAlignment};
use fyrox_adapter::ledge_core::{Filter, World};
use fyrox_adapter::scenery_of;
use fyroxed_base::Editor;
pub(crate) use ledges::LedgePanel;
pub(crate) use reach::ReachPanel;

use crate::prelude::*;

fn spaced() -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(4.0))
}

fn paragraph(widget: WidgetBuilder) -> TextBuilder {
    TextBuilder::new(widget).with_wrap(WrapMode::Word)
}

fn is_in_sight(graph: &Graph, eye: Vec3, point: Vec3) -> bool {
    let (world, (way, far)) =
        (scenery_of(graph, Handle::NONE), (point - eye).normalize_and_length());
    world.cast_ray(eye, way, far * 0.98, &Filter::solids(u32::MAX)).is_none()
}

/// Opens a window in a lower corner of the scene's view.
fn open_window(
    editor: &mut Editor,
    title: &str,
    [width, height]: [f32; 2],
    side: HorizontalAlignment,
    content: Handle<UiNode>,
) -> Handle<Window> {
    let ui = editor.engine.user_interfaces.first_mut();
    let window = WindowBuilder::new(WidgetBuilder::new().with_width(width).with_height(height))
        .with_title(WindowTitle::text(title))
        .with_content(content)
        .with_remove_on_close(true)
        .open(false)
        .build(&mut ui.build_ctx());
    let alignment = WindowAlignment::Relative {
        relative_to: editor.scene_viewer.frame().to_base(),
        horizontal_alignment: side,
        vertical_alignment: VerticalAlignment::Bottom,
        margin: Thickness::uniform(4.0),
    };
    ui.send(window, WindowMessage::Open { alignment, modal: false, focus_content: false });
    window
}
