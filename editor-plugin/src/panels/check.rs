//! The Scene Check window.

use fyrox::gui::button::{ButtonBuilder, ButtonMessage};
use fyrox::gui::message::UiMessage;
use fyrox::gui::scroll_viewer::ScrollViewerBuilder;
use fyrox::gui::stack_panel::{StackPanel, StackPanelBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::Window;
use fyrox::gui::{BuildContext, HorizontalAlignment, Orientation, UiNode, UserInterface};
use fyroxed_base::scene::Selection;
use fyroxed_base::scene::commands::ChangeSelectionCommand;
use fyroxed_base::world::selection::GraphSelection;
use fyroxed_base::{Editor, Message};

use super::{open_window, paragraph, spaced};
use crate::check::{Finding, Fix};
use crate::prelude::*;

/// More rows than this would slow the editor, and nobody reads them.
const MOST_ROWS: usize = 50;

pub(crate) struct CheckPanel {
    pub window: Handle<Window>,
    list: Handle<StackPanel>,
    buttons: Vec<(Handle<UiNode>, Response)>,
}

#[derive(Clone)]
enum Response {
    Select(Handle<Node>),
    Fix(Fix),
}

impl CheckPanel {
    pub(crate) fn open(editor: &mut Editor) -> Self {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        // A scroll viewer only ever measures its first content, so the list stays and its rows change.
        let list = StackPanelBuilder::new(WidgetBuilder::new()).build(context);
        let viewer =
            ScrollViewerBuilder::new(WidgetBuilder::new()).with_content(list).build(context);
        let window = open_window(
            editor,
            "Clamber Scene Check",
            [420.0, 260.0],
            HorizontalAlignment::Right,
            viewer.to_base(),
        );
        Self { window, list, buttons: Vec::new() }
    }

    pub(crate) fn show(&mut self, ui: &mut UserInterface, findings: Vec<Finding>) {
        self.buttons.clear();
        let context = &mut ui.build_ctx();
        let summary = match findings.len() {
            0 => "No mistakes found.".to_owned(),
            1 => "1 mistake:".to_owned(),
            count if count <= MOST_ROWS => format!("{count} mistakes:"),
            count => format!("The first {MOST_ROWS} of {count} mistakes:"),
        };
        let mut rows = vec![paragraph(spaced()).with_text(summary).build(context).to_base()];
        for Finding { node, message, fix } in findings.into_iter().take(MOST_ROWS) {
            rows.push(paragraph(spaced()).with_text(message).build(context).to_base());
            let mut buttons = vec![self.button("Select", Response::Select(node), context)];
            buttons.extend(fix.map(|fix| {
                self.button(&format!("Fix: {}", fix.label), Response::Fix(fix), context)
            }));
            rows.push(
                StackPanelBuilder::new(WidgetBuilder::new().with_children(buttons))
                    .with_orientation(Orientation::Horizontal)
                    .build(context)
                    .to_base(),
            );
        }
        ui.send(self.list, WidgetMessage::ReplaceChildren(rows));
    }

    fn button(
        &mut self,
        label: &str,
        response: Response,
        context: &mut BuildContext,
    ) -> Handle<UiNode> {
        let width = 24.0 + 6.5 * label.len() as f32;
        let button = ButtonBuilder::new(spaced().with_width(width).with_height(22.0))
            .with_text(label)
            .build(context)
            .to_base();
        self.buttons.push((button, response));
        button
    }

    pub(crate) fn on_ui_message(&mut self, message: &UiMessage, editor: &Editor) {
        let clicked = self.buttons.iter().find(|(button, _)| {
            *button == message.destination() && message.data() == Some(&ButtonMessage::Click)
        });
        match clicked.map(|(_, response)| response.clone()) {
            Some(Response::Select(node)) => {
                editor.message_sender.do_command(ChangeSelectionCommand::new(Selection::new(
                    GraphSelection::single_or_empty(node),
                )));
                editor.message_sender.send(Message::FocusObject(node));
            }
            Some(Response::Fix(fix)) => {
                // The list is stale until it is rebuilt, and a double click must not fix twice.
                self.buttons.clear();
                editor.message_sender.do_command(fix.into_command());
            }
            None => {}
        }
    }
}
