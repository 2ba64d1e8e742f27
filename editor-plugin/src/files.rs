//! Keeping the open scene as its model files are, while those are exported again.

use std::sync::mpsc::{Receiver, channel};

use fyrox::asset::event::ResourceEvent;
use fyroxed_base::scene::GameScene;
use fyroxed_base::{Editor, Message};

use crate::prelude::*;

/// Hears of each file that Fyrox reloads.
pub(crate) struct Reloads(Receiver<ResourceEvent>);

impl Reloads {
    pub(crate) fn new(editor: &Editor) -> Self {
        let (sender, events) = channel();
        editor.engine.resource_manager.state().event_broadcaster.add(sender);
        Self(events)
    }

    /// Whether there has been one since the last call.
    pub(crate) fn take(&self) -> bool {
        self.0.try_iter().filter(|it| matches!(it, ResourceEvent::Reloaded(_))).count() > 0
    }
}

/// Brings the open scene up to date, and returns whether that changed it. It all follows from the
/// files and the nodes, so there is nothing to undo.
pub(crate) fn follow(editor: &mut Editor) -> bool {
    let entry = editor.scenes.current_scene_entry_mut();
    let Some(game_scene) = entry.controller.downcast_ref::<GameScene>() else { return false };
    let scene = &mut editor.engine.scenes[game_scene.scene];
    if !fyrox_adapter::follow_files(scene) {
        return false;
    }
    let selected = entry.selection.as_graph().map_or(&[][..], |it| it.nodes());
    if !selected.iter().all(|&node| scene.graph.is_valid_handle(node)) {
        let old_selection = std::mem::take(&mut entry.selection);
        editor.message_sender.send(Message::SelectionChanged { old_selection });
    }
    editor.message_sender.send(Message::ForceSync);
    true
}
