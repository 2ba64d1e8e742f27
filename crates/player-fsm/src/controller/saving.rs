//! Saving and restoring a whole controller.

use super::Controller;
use crate::character::Character;
use crate::input::usable_time_scale;
use crate::snapshot::{Snapshot, SnapshotError, StoredController};

impl Controller {
    /// All that it is in the middle of: its state, position, queued effects, modifiers, triggers and time scale.
    /// Its profile and its rules are the game's to give it again.
    pub fn snapshot(&self) -> Snapshot {
        let mut snapshot = self.character.snapshot();
        snapshot.controller = Some(StoredController {
            feet: self.moment.feet,
            velocity: self.moment.velocity,
            push: self.moment.push,
            up: Some(self.moment.up).filter(|it| it.is_finite()).unwrap_or_default(),
            lane: self.moment.lane.filter(|it| (it.point + it.along).is_finite()),
            time_scale: self.moment.time_scale,
            is_suspended: self.is_suspended,
            modifiers: self.modifiers().clone(),
            triggers: self.triggers().to_vec(),
            leading_rules: self.rules.leader().into(),
        });
        snapshot
    }

    /// Goes back to a `snapshot`. The next step puts the engine's body there too.
    ///
    /// One that was taken of a bare [`Character`] has no modifiers or triggers, and leaves those as they are.
    ///
    /// # Errors
    /// If the snapshot's format is unknown. Nothing is then changed.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        self.character = Character::restore(snapshot)?;
        let (moment, last) = (&mut self.moment, self.character.memory.last);
        let mut feet = last.map(|it| it.feet);
        moment.velocity = self.character.velocity();
        if let Some(stored) = &snapshot.controller {
            (feet, moment.velocity, moment.push) =
                (Some(stored.feet), stored.velocity, stored.push);
            (moment.up, moment.lane) = (stored.up, stored.lane);
            moment.time_scale = usable_time_scale(stored.time_scale);
            self.is_suspended = stored.is_suspended;
            self.triggers = stored.triggers.iter().copied().collect();
            self.rules.set_leader(&stored.leading_rules);
            self.set_modifiers(stored.modifiers.clone());
        }
        if let Some(feet) = feet.filter(|it| it.is_finite()) {
            (self.moment.feet, self.is_displaced) = (feet, true);
        }
        self.latest = None;
        Ok(())
    }
}
