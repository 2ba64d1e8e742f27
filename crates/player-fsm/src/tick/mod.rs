//! One tick of a character, from top to bottom.

mod catch_up;
mod crowd;
mod lane;
mod outside;
mod report;
mod ride;
mod space;
mod traffic;
mod up;

use glam::Vec3;
use ledge_core::{Bounds, Footing, Probes, World};

use crate::character::Character;
use crate::command::Command;
use crate::event::Event;
use crate::input::{Buttons, Input, Moment};
use crate::machine::Mode;
use crate::motor::{LastTick, Memory, Motor, Support, medium};
use crate::moves::{Move, carry};
use crate::rules::Rules;
use crate::settings::Tuning;

/// A shorter tick is a pause.
const SHORTEST_TICK: f32 = 1e-5;
/// A longer one, in seconds, is a mistake.
const LONGEST_TICK: f32 = 1e6;
/// So is a body further than this many metres from the origin.
const FARTHEST: f32 = 1e9;
/// A longer tick than this is taken in steps, so that no rule depends on the tick rate.
const LONGEST_STEP: f32 = 0.034;
/// The most steps in one tick. Time beyond them is dropped, so a stall cannot feed itself.
const MOST_STEPS: u32 = 128;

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
        self.run_tick(&mut command, moment, input, tuning, world, None);
        command
    }

    /// [`Character::tick`] with a game's own states and vetoes.
    #[inline]
    pub fn tick_with(
        &mut self,
        moment: &Moment,
        input: &Input,
        tuning: &Tuning,
        world: &mut dyn World,
        rules: &mut dyn Rules,
    ) -> Command {
        let mut command = self.rest(moment, tuning);
        self.run_tick(&mut command, moment, input, tuning, world, Some(rules));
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
        rules: Option<&mut dyn Rules>,
    ) {
        if !moment.is_usable() {
            return self.forget_body_velocity();
        }
        outside::notice_teleport(self, moment, tuning);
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
        let motor = &mut Motor::new(memory, tuning, world, input, command, feet, gravity_up);
        motor.rules = rules.map(|rules| rules as _);
        mode.describe_to(motor);
        if motor.rules.is_some() {
            motor.adjust_input(own_dt);
        }
        if let Some(lane) = &lane {
            lane.narrow(&mut motor.wanted, motor.memory.heading);
        }
        motor.find_presses();
        if own_dt == 0.0 {
            // A button that goes down while its time stands still is pressed once that runs again.
            (motor.memory.buttons, motor.pressed) =
                (motor.memory.buttons.and(buttons), Buttons::default());
        }

        motor.command.pressed = motor.pressed.game;

        if motor.up != last_up && motor.memory.last.is_some() {
            up::outrun_swing(motor, moment);
        }
        catch_up::catch_up(mode, motor);
        outside::keep_push(mode, motor, moment);
        let (carrying, throws) = (carry::begin(motor, moment.feet, last_up), motor.pressed.throw);
        let intruder = space::get_free(mode, motor, motor.up != last_up);
        let start = motor.feet;
        if own_dt > 0.0 {
            step_through(mode, motor, own_dt);
        } else {
            stand_still(motor);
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
        carry::ride_along(motor, motor.feet - own_end, moment.dt);
        if motor.has_felt_anything {
            up::note_gravity(motor);
        }
        let is_touching = intruder.is_some() || motor.parent_is_glitching();
        report::fill(mode, motor, moment);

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

/// Runs the moves against the world as it is now, in steps short enough that none skips a stair.
fn step_through(mode: &mut Mode, motor: &mut Motor, dt: f32) {
    let mut left = dt;
    for _ in 0..MOST_STEPS {
        motor.dt = left.min(LONGEST_STEP);
        motor.begin_step();
        medium::sense(motor);
        mode.choose(motor);
        motor.dt = step_length(motor, left);
        motor.elapsed += motor.dt;
        mode.advance(motor);
        motor.end_step();
        left -= motor.dt;
        if left < SHORTEST_TICK {
            break;
        }
    }
}

/// Takes the place of the moves while the character's time stands still.
#[cold]
fn stand_still(motor: &mut Motor) {
    let range = motor.probes.body().step_height;
    if let (true, Footing::Walkable(ground)) =
        (motor.support.is_ground(), motor.probes.ground(motor.feet, range))
    {
        motor.command.ground = Some(ground);
    }
}

/// An even share of the time `left` in which the body moves at most its radius.
#[inline]
fn step_length(motor: &Motor, left: f32) -> f32 {
    let (velocity, radius) =
        (motor.probes.level(motor.memory.velocity), motor.probes.body().radius);
    if left <= LONGEST_STEP && (velocity * left).length_squared() <= radius * radius {
        return left;
    }
    let longest = (radius / velocity.length()).clamp(LONGEST_STEP / 8.0, LONGEST_STEP);
    left / (left / longest).ceil()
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
    probes
        .capsule(feet)
        .bounds()
        .swept(below)
        .swept(motion)
        .swept((memory.heading + probes.up()) * arms)
        .inflated(space::lookout(probes, dt) + arms / 2.0 + 2.0 * body.skin())
}
