//! What a game does to a character from outside: moving it, slowing it, and saving it.

use ledge_core::Names;
use player_fsm::{Effect, Lane, Snapshot, SnapshotError};

use super::Character;

use crate::prelude::*;
use crate::report;

impl Character {
    /// Puts the soles at `feet`, facing `heading`, on the next tick, and clears all transient state.
    pub fn teleport(&mut self, feet: Vec3, heading: Vec3) {
        (self.orders.teleport, self.orders.blows) = (Some((feet, heading)), Vec::new());
        self.home.is_called = false;
    }

    /// Adds `velocity` to its own, as a blast or a gust does. Hands that hold on are not moved by it.
    pub fn push(&mut self, velocity: Vec3) {
        self.apply_blow(Effect::Push(velocity));
    }

    /// Throws it at `velocity`, as a launch pad does.
    pub fn launch(&mut self, velocity: Vec3) {
        self.apply_blow(Effect::Launch(velocity));
    }

    /// Knocks it off whatever it holds at `velocity`, and takes control away briefly.
    pub fn knock_back(&mut self, velocity: Vec3) {
        self.apply_blow(Effect::Knockback(velocity));
    }

    pub(super) fn apply_blow(&mut self, blow: Effect) {
        if self.saved.has_started && self.orders.teleport.is_none() && !self.orders.resumes {
            report::relayed(|| self.saved.controller.queue(blow));
        } else {
            self.orders.blows.push(blow);
        }
    }

    /// Holds it to a plane from now on, or frees it. A [`SideScroller`](crate::SideScroller) does this for you.
    pub fn set_lane(&mut self, lane: Option<Lane>) {
        self.saved.controller.set_lane(lane);
    }

    /// The plane that it is held to.
    pub fn lane(&self) -> Option<Lane> {
        self.saved.controller.lane()
    }

    /// Makes its own time run at `scale` times the scene's, up to 10, and that of its Humanoid too. At 0 it stands
    /// still, as in a hit-stop. Platforms carry it at their own speed all the same.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.saved.controller.set_time_scale(scale);
    }

    /// How fast its own time runs.
    pub fn time_scale(&self) -> f32 {
        self.saved.controller.time_scale()
    }

    /// A small saved game: its place, state, modifiers and time scale, and whether it is suspended, as a serde value.
    /// There is none before it has started, or between a call of [`respawn`](Character::respawn) and the next tick.
    ///
    /// It knows colliders by their names and first places, so it holds in a scene that was built in another order.
    pub fn snapshot(&self) -> Option<Snapshot> {
        let mut controller = (self.saved.has_started && !self.home.is_called)
            .then(|| self.saved.controller.clone())?;
        if self.orders.resumes {
            controller.resume(self.heading());
        }
        let teleport =
            self.orders.teleport.map(|(feet, heading)| Effect::Teleport { feet, heading });
        for effect in teleport.into_iter().chain(self.orders.blows.iter().copied()) {
            controller.queue(effect);
        }
        let snapshot = controller.snapshot();
        Some(match &self.live.names {
            Some(names) => controller.shared(snapshot, &names.read().names),
            None if self.orders.awaits_names => controller.shared(snapshot, &Names::default()),
            None => snapshot,
        })
    }

    /// Goes back to a `snapshot`, even in the middle of a climb or on a platform that has moved on. Its body follows on the
    /// next tick, and it tells of the triggers and the water that it leaves.
    ///
    /// # Errors
    /// If a later release took the snapshot. Nothing is then changed.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SnapshotError> {
        let (controller, names) = (
            &mut self.saved.controller,
            self.live.names.as_ref().filter(|_| self.live.warm_up.is_over()),
        );
        let localized = names.map(|it| controller.localized(snapshot.clone(), &it.read().names));
        controller.restore_in_play(localized.as_ref().unwrap_or(snapshot))?;
        self.orders.awaits_names = snapshot.is_shared();
        self.up.set_value_silent(self.saved.controller.up().into());
        (self.saved.has_started, self.home.is_called) = (true, false);
        (self.orders.teleport, self.orders.blows, self.orders.resumes) = Default::default();
        self.orders.is_restored = true;
        Ok(())
    }

    /// Looks up the names of a snapshot, which may have come before the scene had its own.
    pub(super) fn look_up_names(&mut self) {
        if self.orders.awaits_names
            && let Some(names) = self.live.names.as_ref().filter(|_| self.live.warm_up.is_over())
        {
            self.saved.controller.localize(&names.read().names);
            self.orders.awaits_names = false;
        }
    }
}
