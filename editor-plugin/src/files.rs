//! Keeping the open scenes as their model files are, while those are exported again.

use std::collections::HashSet;

use fyrox::scene::Scene;
use fyrox_adapter::engine::Reloads;
use fyroxed_base::scene::GameScene;
use fyroxed_base::{Editor, Message};

use crate::prelude::*;

#[derive(Default)]
pub(crate) struct Files {
    reloads: Option<Reloads>,
    /// The scenes that have been matched to their files since the last reload.
    matched: HashSet<Handle<Scene>>,
}

impl Files {
    /// Whether a model has just been reloaded.
    pub(crate) fn have_changed(&mut self, editor: &Editor) -> bool {
        let is_new = self
            .reloads
            .get_or_insert_with(|| Reloads::new(&editor.engine.resource_manager))
            .take();
        self.matched.retain(|_| !is_new);
        is_new
    }

    /// Brings the open scene up to date, and returns whether that changed it. It all follows from the
    /// files and the nodes, so there is nothing to undo.
    pub(crate) fn follow(&mut self, editor: &mut Editor) -> bool {
        let entry = editor.scenes.current_scene_entry_mut();
        let Some(game_scene) = entry.controller.downcast_ref::<GameScene>() else { return false };
        let scene = &mut editor.engine.scenes[game_scene.scene];
        let has_changed = match self.matched.insert(game_scene.scene) {
            true => fyrox_adapter::follow_files(scene),
            false => fyrox_adapter::follow_edits(&mut scene.graph),
        };
        let selected = entry.selection.as_graph().map_or(&[][..], |it| it.nodes());
        if !selected.iter().all(|&node| scene.graph.is_valid_handle(node)) {
            let old_selection = std::mem::take(&mut entry.selection);
            editor.message_sender.send(Message::SelectionChanged { old_selection });
        }
        if has_changed {
            editor.message_sender.send(Message::ForceSync);
        }
        has_changed
    }
}
