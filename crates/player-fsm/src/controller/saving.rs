//! Saving and restoring a whole controller.

use glam::Vec3;
use ledge_core::{ColliderState, PlatformTracker, Probes, World};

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

    /// Moves it with its platform, from where the snapshot had that to where it is now.
    #[cold]
    pub(super) fn rejoin_platform(&mut self, world: &dyn World) -> Option<()> {
        (self.measures_platform, self.character.memory.neighbours) = Default::default();
        let (platform, state) = self.platform_in(world)?;
        // Scenery that stood still, and is elsewhere now, is more likely another collider with the same id.
        if self.character.memory.carrier_is_fixed && platform.is_still() && !self.knows_platform {
            return None;
        }
        let platform = self.go_along(platform, &state)?;
        self.measures_platform = platform.velocity_at(self.moment.feet).length() < RESTING_SPEED;
        Some(())
    }

    /// Takes up the motion of a platform that seemed to rest a step ago, now that there are two poses to compare.
    #[cold]
    pub(super) fn measure_platform(&mut self, world: &dyn World) -> Option<()> {
        let (platform, state) = self.platform_in(world)?;
        let state = platform.measured(&state, self.character.memory.last?.dt)?;
        self.go_along(platform, &state).map(drop)
    }

    /// What carries it or is below it, as it remembers that and as the `world` has it.
    fn platform_in(&self, world: &dyn World) -> Option<(PlatformTracker, ColliderState)> {
        let platform = match self.character.memory.parent {
            Some(_) => *self.character.platform()?,
            None => self.vessel?,
        };
        let probes = Probes::new(world, self.tuning().body(), self.body_up());
        Some((platform, probes.collider_state(platform.collider())?))
    }

    /// Moves it from where it expected its `platform` to where that is in `state`, and returns the platform as it then follows it.
    fn go_along(
        &mut self,
        mut platform: PlatformTracker,
        state: &ColliderState,
    ) -> Option<PlatformTracker> {
        let (up, memory) = (self.body_up(), &mut self.character.memory);
        let last = memory.last.as_mut()?;
        let (saved, pace) = (platform.predict(last.dt), platform.velocity_at(self.moment.feet));
        let (turn, feet) =
            (saved.turn_to(&state.pose), saved.carry_to(&state.pose, self.moment.feet));
        // A damaged snapshot can overflow any arithmetic.
        if !feet.is_finite() {
            return None;
        }
        platform.resume(state, last.dt);
        let turned = |it: Vec3| (turn * it).reject_from_normalized(up);
        memory.heading = turned(memory.heading).normalize_or(memory.heading);
        if memory.parent.is_none() {
            // It flies on as it did, as seen from the platform.
            memory.drift = platform.velocity_at(feet) + turn * (memory.drift - pace);
            (memory.velocity, memory.own_drift) = (turn * memory.velocity, turn * memory.own_drift);
            memory.drifts_aboard = !platform.is_still();
        }
        (last.feet, self.moment.feet, self.is_displaced) = (feet, feet, true);
        memory.parent = memory.parent.and(Some(platform));
        self.vessel = self.vessel.and(Some(platform));
        Some(platform)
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
