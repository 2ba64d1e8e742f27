//! Saving and restoring a whole controller.

use glam::Vec3;
use ledge_core::{Probes, World};

use super::Controller;
use crate::character::Character;
use crate::input::usable_time_scale;
use crate::machine::Mode;
use crate::motor::Load;
use crate::snapshot::{Snapshot, SnapshotError, StoredController};

/// A platform's speed below this, in metres per second, is the rounding of a physics engine that knows of none.
const RESTING_SPEED: f32 = 0.01;

impl Controller {
    /// All that it is in the middle of: its state, position, queued effects, modifiers, triggers and time scale.
    /// Its profile, moves and rules are the game's to give it again.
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
            kept_presses: self.kept_presses,
            cut_off: self.cut_off.as_deref().map(|&it| it.into()),
            vessel: self.vessel,
            measures_platform: self.measures_platform,
        });
        snapshot
    }

    /// Goes back to a `snapshot` in a world that has gone on meanwhile, as for a saved game.
    ///
    /// It returns to its place on or above a platform, wherever that now is. It drops its load, unless the snapshot has the same one,
    /// and fires the events of any water and triggers that it has left or entered, and of a move that it is no longer in.
    ///
    /// # Errors
    /// If the snapshot's format is unknown. Nothing is then changed.
    pub fn restore_in_play(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        let (told, triggers) = (self.character.memory, self.triggers.clone());
        let (left, ending) = (self.told_move(), self.ending);
        self.restore(snapshot)?;
        (self.ending, self.has_arrived) = (ending, true);
        let end = |mode: &Mode| mode.cut_off(&self.tuned.moves);
        self.cut_off = left.filter(|it| end(it) != end(&self.character.mode));
        let memory = &mut self.character.memory;
        (memory.water_depth, memory.is_submerged) = (told.water_depth, told.is_submerged);
        let saved = memory.load.map(|it| it.collider);
        memory.load =
            told.load.map(|it| Load { is_lost: it.is_lost || saved != Some(it.collider), ..it });
        (self.triggers, self.seeks_platform) = (triggers, true);
        Ok(())
    }

    /// Moves it with its platform, from where the snapshot had that to where it is now. Where physics knows no motion of
    /// the platform, it does so again in the next step, when there are two poses to compare.
    #[cold]
    pub(super) fn rejoin_platform(&mut self, world: &dyn World) -> Option<()> {
        let is_first = std::mem::take(&mut self.seeks_platform);
        self.measures_platform = false;
        let (up, memory) = (self.body_up(), &mut self.character.memory);
        if is_first {
            memory.neighbours = Default::default();
        }
        let is_aloft = memory.parent.is_none();
        let (parent, last) =
            memory.parent.as_mut().or(self.vessel.as_mut()).zip(memory.last.as_mut())?;
        // Scenery that stood still, and is elsewhere now, is more likely another collider with the same id.
        let is_in_doubt =
            memory.carrier_is_fixed && parent.is_still() && is_first && !self.knows_platform;
        let may_move = (memory.is_carried || is_aloft) && !is_in_doubt;
        let state = Probes::new(world, self.tuned.tuning().body(), up)
            .collider_state(parent.collider())
            .filter(|_| may_move)?;
        let state = if is_first { state } else { parent.measured(&state, last.dt)? };
        let (saved, pace) = (parent.predict(last.dt), parent.velocity_at(self.moment.feet));
        let turn = saved.turn_to(&state.pose);
        // A damaged snapshot can overflow any arithmetic.
        let feet =
            Some(saved.carry_to(&state.pose, self.moment.feet)).filter(|it| it.is_finite())?;
        parent.resume(&state, last.dt);
        let parent = *parent;
        let turned = |it: Vec3| (turn * it).reject_from_normalized(up);
        memory.heading = turned(memory.heading).normalize_or(memory.heading);
        if is_aloft {
            // It flies on as it did, as seen from the platform.
            memory.drift = parent.velocity_at(feet) + turn * (memory.drift - pace);
            (memory.velocity, memory.own_drift) = (turn * memory.velocity, turn * memory.own_drift);
            memory.drifts_aboard = !parent.is_still();
        }
        (last.feet, self.moment.feet, self.is_displaced) = (feet, feet, true);
        self.vessel = self.vessel.and(Some(parent));
        self.measures_platform = is_first && parent.velocity_at(feet).length() < RESTING_SPEED;
        Some(())
    }

    /// Goes back to a `snapshot` exactly, in a world that has gone back too, as for a rollback. The next step puts the
    /// engine's body there, unless you have done that and [confirm](Self::confirm_placement) it.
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
            (self.is_suspended, self.kept_presses) = (stored.is_suspended, stored.kept_presses);
            self.triggers = stored.triggers.iter().copied().collect();

            if *self.modifiers() != stored.modifiers {
                self.set_modifiers(stored.modifiers.clone());
            }
        }
        if let Some(feet) = feet.filter(|it| it.is_finite()) {
            (self.moment.feet, self.is_displaced) = (feet, true);
        }
        let cut_off = snapshot.controller.as_ref().and_then(|it| it.cut_off);
        self.cut_off = cut_off.map(|it| Box::new(it.into()));
        self.vessel = snapshot.controller.as_ref().and_then(|it| it.vessel);
        self.measures_platform =
            snapshot.controller.as_ref().is_some_and(|it| it.measures_platform);
        self.rules.forget_input();
        self.ending = None;
        (self.latest, self.seeks_platform, self.knows_platform) = (None, false, false);
        Ok(())
    }
}
