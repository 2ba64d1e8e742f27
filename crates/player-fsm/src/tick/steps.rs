//! Running the moves: the input that they see, and the steps that a tick is cut into.

use ledge_core::Footing;

use crate::input::{Buttons, Input};
use crate::machine::{Machine, Mode};
use crate::motor::{Motor, Referee, Request, Timer, medium};
use crate::state::State;

/// A shorter tick is a pause.
pub(super) const SHORTEST_TICK: f32 = 1e-5;
/// A longer tick than this is taken in steps, so that no rule depends on the tick rate.
const LONGEST_STEP: f32 = 0.034;
/// The most steps in one tick. Time beyond them is dropped, so a stall cannot feed itself.
const MOST_STEPS: u32 = 128;
/// Lets a press count on its own step even when its buffer is set to nothing.
const INSTANT: f32 = 1e-6;

/// Lets the game's rules change the input, for the whole of a tick of `dt`.
#[cold]
pub(super) fn adjust_input(referee: &dyn Referee, motor: &mut Motor, dt: f32) {
    let (mut input, mut buttons) = (motor.input, motor.memory.buttons);
    (motor.dt, motor.pressed) =
        (dt, if dt > 0.0 { buttons.update(&input) } else { Buttons::default() });
    referee.adjust_input(&mut input, motor);
    motor.tick.wanted = input.sanitized(motor.up);
    motor.input = motor.tick.wanted;
}

/// Finds the presses in the input of this tick.
#[inline]
pub(super) fn find_presses(motor: &mut Motor) {
    motor.pressed = motor.memory.buttons.update(&motor.tick.wanted);
    if motor.pressed.jump {
        motor.memory.timers[Timer::JumpBuffer] = motor.settings.jump.buffer_seconds + INSTANT;
    }
    if motor.tick.wanted.climb {
        motor.memory.timers[Timer::ClimbBuffer] = motor.settings.hang.early_press_seconds + INSTANT;
    }
}

/// Runs the moves against the world as it is now, in steps short enough that none skips a stair.
pub(super) fn step_through(machine: &mut Machine, motor: &mut Motor, dt: f32) {
    let mut left = dt;
    for _ in 0..MOST_STEPS {
        motor.dt = left.min(LONGEST_STEP);
        begin_step(motor);
        medium::sense(motor);
        machine.choose(motor);
        motor.dt = step_length(motor, left);
        motor.tick.elapsed += motor.dt;
        machine.advance(motor);
        motor.pressed = Buttons::default();
        motor.memory.timers.count_down(motor.dt);
        if !machine.moves.is_empty() {
            motor.age_recall();
        }
        left -= motor.dt;
        if left < SHORTEST_TICK {
            break;
        }
    }
}

#[inline]
fn begin_step(motor: &mut Motor) {
    motor.input = motor.tick.wanted;
    motor.tick.falling_speed = -motor.rising_speed();
    if let Some(referee) = motor.tick.referee {
        motor.tick.forbidden = forbidden_states(referee, motor);
    }
    if motor.is_running(Timer::Stunned) {
        let (holding, crouch) = (motor.input.holding, motor.memory.crouched);
        motor.input = Input { holding, crouch, ..Input::default() };
        motor.pressed = Buttons::default();
    }
}

#[cold]
fn forbidden_states(referee: &dyn Referee, motor: &Motor) -> u32 {
    let forbidden = State::FORBIDDABLE
        .iter()
        .filter(|&&state| !referee.allows(Request::Continue(state), motor));
    forbidden.fold(0, |bits, state| bits | 1 << state.index())
}

/// Takes the place of the moves while the character's time stands still.
#[cold]
pub(super) fn stand_still(machine: &Machine, motor: &mut Motor) {
    if let Mode::Custom(running) = &*machine.mode {
        running.show(machine.moves, motor);
    }
    let range = motor.probes.body().step_height;
    if let (true, Footing::Walkable(ground)) =
        (motor.support.is_ground(), motor.probes.ground(motor.feet, range))
    {
        motor.tick.command.ground = Some(ground);
        motor.weigh_on(&ground, motor.tick.dt);
    }
}

/// An even share of the time `left` in which the body moves at most its radius.
#[inline]
fn step_length(motor: &Motor, left: f32) -> f32 {
    let (velocity, radius) =
        (motor.probes.horizontal(motor.memory.velocity), motor.probes.body().radius);
    if left <= LONGEST_STEP && (velocity * left).length_squared() <= radius * radius {
        return left;
    }
    let longest = (radius / velocity.length()).clamp(LONGEST_STEP / 8.0, LONGEST_STEP);
    left / (left / longest).ceil()
}
