//! Snapshots that another machine can use.

use ledge_core::{Names, Renaming};

use super::Controller;
use crate::character::Character;
use crate::game::Running;
use crate::machine::Mode;
use crate::snapshot::Snapshot;

impl Controller {
    /// A `snapshot` with these `names` in place of the engine's own ids, in the memory of its own moves too. It then holds in any
    /// scene that has the same names, however that was built.
    pub fn shared(&self, snapshot: Snapshot, names: &Names) -> Snapshot {
        self.renamed(snapshot, names.outward(), true)
    }

    /// A `snapshot` that was [shared](Self::shared), ready to be restored in the scene of these `names`. Any other stays as it is.
    pub fn localized(&self, snapshot: Snapshot, names: &Names) -> Snapshot {
        self.renamed(snapshot, names.inward(), false)
    }

    /// Puts the ids of a scene in place of any `names` that it has been [restored](Self::restore_in_play) with. It then goes
    /// back to its platform even if that is fixed scenery which has been moved, as by a clip.
    pub fn localize(&mut self, names: &Names) {
        self.character = self.renamed_character(self.character, names.inward());
        self.vessel = self.vessel.map(|it| it.renamed(names.inward()));
        (self.seeks_platform, self.knows_platform) = (true, true);
    }

    fn renamed(&self, snapshot: Snapshot, renaming: Renaming, is_shared: bool) -> Snapshot {
        let Some(character) =
            Character::restore(&snapshot).ok().filter(|_| snapshot.is_shared != is_shared)
        else {
            return snapshot;
        };
        let mut renamed = self.renamed_character(character, renaming).snapshot();
        (renamed.controller, renamed.is_shared) = (snapshot.controller, is_shared);
        if let Some(stored) = &mut renamed.controller {
            stored.triggers.iter_mut().for_each(|it| *it = renaming.collider(*it));
            stored.vessel = stored.vessel.map(|it| it.renamed(renaming));
        }
        renamed
    }

    fn renamed_character(&self, mut character: Character, renaming: Renaming) -> Character {
        let Character { mode, memory } = &mut character;
        if let Mode::Custom(Running { id: Some(id), memory, .. }) = mode {
            self.moves().rename(*id, memory, renaming);
        }
        if let Some(it) = &mut memory.recall.ended {
            self.moves().rename(it.id, &mut it.memory, renaming);
        }
        memory.parent = memory.parent.map(|it| it.renamed(renaming));
        if let Some(it) = &mut memory.load {
            it.collider = renaming.collider(it.collider);
        }
        for it in memory.neighbours.iter_mut().flatten() {
            (it.collider, it.body) = (renaming.collider(it.collider), renaming.body(it.body));
        }
        character
    }
}
