//! One tick of a character, from top to bottom.

mod catch_up;
mod crowd;
mod lane;
mod outside;
mod report;
mod ride;
mod space;
mod steps;
mod suspended;
mod traffic;
mod up;

use std::cell::RefCell;

use glam::Vec3;
use ledge_core::{Bounds, Probes, World};
use steps::SHORTEST_TICK;

use crate::character::Character;
use crate::command::Command;
use crate::event::Event;
use crate::game::{LentRules, MoveSet, Rules};
use crate::input::{Buttons, FARTHEST, Input, Moment, usable_time_scale};
use crate::machine::Machine;
use crate::motor::{LastTick, Memory, Motor, Support};
use crate::moves::carry;
use crate::settings::Tuning;

/// A longer one, in seconds, is a mistake.
const LONGEST_TICK: f32 = 1e6;

impl Moment {
    /// Whether a tick can be taken at it.
    #[inline]
    pub(crate) fn is_usable(&self) -> bool {
        self.feet.abs().element_sum() < FARTHEST && (SHORTEST_TICK..LONGEST_TICK).contains(&self.dt)
    }
}

impl Character {
    /// Works out what the body should do in the coming physics step.
    ///
    /// A `moment` that is absurd, or has no length, commands no motion. The character then goes on
    /// from where it was, with its momentum.
    #[inline]
    pub fn tick(
        &mut self,
        moment: &Moment,
        input: &Input,
        tuning: &Tuning,
        world: &mut dyn World,
    ) -> Command {
        let mut command = self.rest(moment, tuning);
        self.run_tick(&mut command, moment, input, tuning, world, (tuning.moves(), None));
        command
    }

    /// [`Character::tick`] with a game's own rules.
    #[inline]
    pub fn tick_with(
        &mut self,
        moment: &Moment,
        input: &Input,
        tuning: &Tuning,
        world: &mut dyn World,
        rules: &mut dyn Rules,
    ) -> Command {
        self.tick_with_moves(moment, input, tuning, world, rules, tuning.moves())
    }

    /// [`Character::tick`] with a game's own rules and moves. Those take the place of [the tuning's](Tuning::moves).
    #[inline]
    pub fn tick_with_moves(
        &mut self,
        moment: &Moment,
        input: &Input,
        tuning: &Tuning,
        world: &mut dyn World,
        rules: &mut dyn Rules,
        moves: &MoveSet,
    ) -> Command {
        let mut command = self.rest(moment, tuning);
        self.run_tick(&mut command, moment, input, tuning, world, (moves, Some(rules)));
        command
    }

    /// The axis of its body, before a tick at `moment`.
    #[inline]
    pub(crate) fn up(&self, moment: &Moment) -> Vec3 {
        up::present(&self.memory, moment)
    }

    /// A command to stay where it is.
    #[inline(always)]
    pub(crate) fn rest(&self, moment: &Moment, tuning: &Tuning) -> Command {
        let feet = if moment.feet.is_finite() { moment.feet } else { Vec3::ZERO };
        Command::rest(
            feet,
            self.memory.heading,
            self.up(moment),
            tuning.posture(self.memory.crouched).capsule,
        )
    }

    /// Turns a `command` to rest into the tick's own. It is large, and this spares it a copy.
    pub(crate) fn run_tick(
        &mut self,
        command: &mut Command,
        moment: &Moment,
        input: &Input,
        tuning: &Tuning,
        world: &mut dyn World,
        (moves, rules): (&MoveSet, Option<&mut dyn Rules>),
    ) {
        if !moment.is_usable() {
            return self.forget_body_velocity();
        }
        outside::notice_teleport(self, command, moment, tuning, moves);
        let support = self.mode.support();
        let Self { mode, memory } = self;
        up::begin_in_gravity(memory, moment, tuning, world);
        let last_up = memory.up;
        let (feet, gravity_up) = up::turn(memory, support.is_ground(), moment, tuning, world);
        let probes = Probes::new(world, &tuning.posture(memory.crouched).body, memory.up);
        world.focus(surroundings(memory, &support, &probes, feet, moment.dt));

        let (input, lane) =
            (input.sanitized(memory.up), lane::Plane::of(moment.lane.as_ref(), memory.up));
        let (buttons, own_dt) = (memory.buttons, moment.own_dt());
        let (machine, rules) =
            (&mut Machine { mode, moves }, rules.map(|it| LentRules(RefCell::new(it))));
        let motor = &mut Motor::new(memory, tuning, world, input, command, feet, gravity_up);
        (motor.tick.dt, motor.tick.time_scale) = (moment.dt, usable_time_scale(moment.time_scale));
        machine.mode.describe_to(motor);
        if let Some(referee) = &rules {
            motor.tick.referee = Some(referee);
            steps::adjust_input(referee, motor, own_dt);
        }
        if let Some(lane) = &lane {
            lane.narrow(&mut motor.tick.wanted, motor.memory.heading);
        }
        steps::find_presses(motor);
        if own_dt == 0.0 {
            // A button that goes down while its time stands still is pressed once that runs again.
            (motor.memory.buttons, motor.pressed) =
                (motor.memory.buttons.and(buttons), Buttons::default());
        }

        motor.tick.command.pressed = motor.pressed.game;

        if motor.up != last_up && motor.memory.last.is_some() {
            up::outrun_swing(motor, moment);
        }
        catch_up::catch_up(machine, motor);
        outside::keep_push(machine, motor, moment);
        let carrying = carry::begin(motor, moment.feet, last_up);
        let throws = motor.pressed.throw;
        let intruder = space::get_free(machine, motor, motor.up != last_up);
        let start = motor.feet;
        if own_dt > 0.0 {
            steps::step_through(machine, motor, own_dt);
        } else {
            steps::stand_still(machine, motor);
        }
        if let Some(lane) = &lane {
            lane.hold(motor, start, moment.dt);
        }
        if let Some(carrying) = &carrying {
            carrying.follow(motor, throws, moment.dt);
        }
        let movers = motor.probes.movers(motor.feet, space::lookout(&motor.probes, moment.dt));
        crowd::give_way(motor, start, &movers);
        let own_end = motor.feet;
        ride::ride(motor, &movers, intruder.as_ref(), moment);
        motor.fend_off(&movers, moment.dt);
        if let Some(carrying) = &carrying {
            carrying.turn_along(motor, own_end, moment.dt);
        }
        carry::ride_along(motor, motor.feet - own_end, moment.dt);
        if motor.tick.has_felt_anything {
            up::note_gravity(motor);
        }
        let is_touching = intruder.is_some() || motor.parent_is_glitching();
        report::fill(machine.mode, motor, moment);

        if !report::is_finite(command, memory) {
            tracing::warn!("the character's state stopped being finite, and was reset");
            self.teleport(Vec3::Z);
            *command = self.rest(moment, tuning);
            return;
        }
        let was_freed = command.relocate && command.events.contains(&Event::Freed);
        memory.last = Some(LastTick {
            feet: command.feet,
            velocity: if was_freed { Vec3::ZERO } else { (command.feet - moment.feet) / moment.dt },
            dt: moment.dt,
            touching: is_touching || command.relocate,
        });
    }
}

/// Where nearly all of this tick's queries will lie.
#[inline]
fn surroundings(
    memory: &Memory,
    support: &Support,
    probes: &Probes,
    feet: Vec3,
    dt: f32,
) -> Bounds {
    let body = probes.body();
    let motion = memory.last.map_or(Vec3::ZERO, |last| last.velocity * dt);
    // Off the ground the hands feel ahead and overhead, and a little to each side.
    let arms = if support.is_ground() { 0.0 } else { body.radius };
    // A body that hangs only asks whether its soles touch a floor.
    let steps = if support.hold().is_some() { 0.0 } else { 1.5 };
    let below = -probes.up() * (body.underside + steps * body.step_height);
    // A body that is being lifted asks whether its head has room.
    let above = support.standing().map_or(0.0, |it| (-it.gap).max(0.0));
    probes
        .capsule(feet)
        .bounds()
        .swept(below)
        .swept(probes.up() * above)
        .swept(motion)
        .swept((memory.heading + probes.up()) * arms)
        .inflated(space::lookout(probes, dt) + arms / 2.0 + 2.0 * body.margin())
}
