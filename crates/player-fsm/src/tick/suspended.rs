//! The tick of a character that a cutscene has taken over.

use glam::Vec3;
use ledge_core::{BodyKind, Carry, PlatformTracker, Probes, World};

use crate::character::Character;
use crate::command::{Anchor, Command};
use crate::input::{Input, Moment};
use crate::motor::LastTick;
use crate::settings::Tuning;

impl Character {
    /// Turns a `command` to rest into one that only goes along with the ground. Until it has had any, or is put far away, it goes
    /// with the `vessel` that it was aboard. The game's own buttons are still told of, so that one can skip the scene.
    #[cold]
    pub(crate) fn wait(
        &mut self,
        command: &mut Command,
        moment: &Moment,
        input: &Input,
        tuning: &Tuning,
        world: &dyn World,
        vessel: &mut Option<PlatformTracker>,
    ) {
        if !moment.is_usable() {
            return;
        }
        command.pressed = self.memory.buttons.update(input).game;
        self.memory.up = command.up;
        let probes = Probes::new(world, tuning.body(), command.up);
        let feet = self.ride(&probes, moment, tuning, vessel).filter(|it| it.is_finite());
        self.memory.is_carried = feet.is_some();
        command.feet = feet.unwrap_or(moment.feet);
        command.velocity = (command.feet - moment.feet) / moment.dt;
        command.anchor = self.platform().map(|it| Anchor {
            collider: it.collider(),
            point: command.feet,
            pose: it.predict(moment.dt),
        });
        let Command { feet, velocity, .. } = *command;
        self.memory.last = Some(LastTick { feet, velocity, dt: moment.dt, touching: true });
    }

    /// Where its platform takes the soles in this tick, if it has one. A light body does not take them round with it.
    fn ride(
        &mut self,
        probes: &Probes,
        moment: &Moment,
        tuning: &Tuning,
        vessel: &mut Option<PlatformTracker>,
    ) -> Option<Vec3> {
        let Moment { feet, dt, .. } = *moment;
        let known = self.memory.parent.take().or(*vessel).zip(self.memory.last);
        let ground = probes.ground(feet, probes.body().step_height).walkable().map(|it| it.surface);
        let is_near = known.is_some_and(|(_, last)| last.feet.distance(feet) < probes.body().crown);
        let aboard = vessel.take().filter(|_| ground.is_none() && is_near);
        let collider = ground.map(|it| it.collider).or(aboard.map(|it| it.collider()))?;
        let state = probes.collider_state(collider)?;
        let followed = known.and_then(|(mut tracker, last)| {
            let assumed = tracker.predict(last.dt);
            let is_same = tracker.collider() == collider;
            (is_same && tracker.observe(state.pose, last.dt)).then_some((tracker, assumed))
        });
        let fresh = || Some((PlatformTracker::new(&ground?, &state, Vec3::ZERO), state.pose));
        let (mut tracker, mut assumed) = followed.or_else(fresh)?;
        if tuning.outweighs(&state) {
            tracker.follow_without_spin(&state);
            assumed.rotation = state.pose.rotation;
        }
        self.memory.parent = Some(tracker).filter(|_| state.carry != Carry::Never);
        *vessel = aboard.and(self.memory.parent);
        if let Some(ground) = ground {
            self.memory.carrier_is_fixed = ground.body_kind == BodyKind::Fixed;
        }
        let next = self.memory.parent?.predict(dt);
        Some(if next == assumed { feet } else { assumed.carry_to(&next, feet) })
    }
}
