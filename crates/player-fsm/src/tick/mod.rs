//! One tick of a character, from top to bottom.

mod bodies;
mod context;
mod outside;
mod parent;
mod report;
mod space;
mod up;

pub(crate) use context::Tick;
use glam::Vec3;
use ledge_core::{Bounds, Probes, World};
pub(crate) use parent::Parent;
pub(crate) use space::Neighbour;

use crate::character::{LastTick, Memory};
use crate::{Character, Command, Input, Moment, Rules, Tuning, moves};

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

impl Character {
    /// Works out what the body should do in the coming physics step.
    ///
    /// A `moment` that is absurd, or has no length, leaves the character as it is and
    /// commands no motion.
    pub fn tick(
        &mut self,
        moment: &Moment,
        input: &Input,
        tuning: &Tuning,
        world: &mut dyn World,
    ) -> Command {
        self.tick_with(moment, input, tuning, world, &mut ())
    }

    /// [`Character::tick`] with a game's own states and vetoes.
    pub fn tick_with(
        &mut self,
        moment: &Moment,
        input: &Input,
        tuning: &Tuning,
        world: &mut dyn World,
        rules: &mut dyn Rules,
    ) -> Command {
        let me = &mut self.0;
        if !(moment.feet.abs().element_sum() < FARTHEST
            && (SHORTEST_TICK..LONGEST_TICK).contains(&moment.dt))
        {
            return rest(me, moment, tuning);
        }
        outside::notice_teleport(me, moment, tuning);
        let (feet, gravity_up) = up::turn(me, moment, tuning);
        let body = &tuning.posture(me.crouched).body;
        world.focus(surroundings(me, &Probes::new(world, body, me.up), feet, moment.dt));

        let mut command = rest(me, moment, tuning);
        let input = input.sanitized(me.up);
        let mut tick = Tick::new(me, tuning, world, rules, &input, &mut command, feet, gravity_up);

        parent::catch_up(&mut tick);
        outside::keep_push(&mut tick, moment);
        let touching = space::get_free(&mut tick);
        let start = tick.feet;
        step_through(&mut tick, moment.dt);
        parent::ride(&mut tick, moment.dt);
        space::give_way(&mut tick, start, moment.dt);
        report::fill(&mut tick, moment);

        if !report::is_finite(&command, me) {
            tracing::warn!("the character's state stopped being finite, and was reset");
            self.teleport(Vec3::Z);
            return rest(&self.0, moment, tuning);
        }
        me.last = Some(LastTick {
            feet: command.feet,
            velocity: command.velocity,
            dt: moment.dt,
            touching,
        });
        command
    }
}

/// Runs the moves against the world as it is now, in steps short enough that none skips a stair.
fn step_through(tick: &mut Tick, dt: f32) {
    let mut left = dt;
    for _ in 0..MOST_STEPS {
        tick.dt = left.min(LONGEST_STEP);
        moves::choose(tick);
        tick.dt = step_length(tick, left);
        moves::step(tick);
        tick.end_step();
        left -= tick.dt;
        if left < SHORTEST_TICK {
            break;
        }
    }
}

/// An even share of the time `left` in which the body moves at most its radius.
#[inline]
fn step_length(tick: &Tick, left: f32) -> f32 {
    let (velocity, radius) = (tick.probes.level(tick.me.velocity), tick.probes.body().radius);
    if left <= LONGEST_STEP && (velocity * left).length_squared() <= radius * radius {
        return left;
    }
    let longest = (radius / velocity.length()).clamp(LONGEST_STEP / 8.0, LONGEST_STEP);
    left / (left / longest).ceil()
}

/// Where nearly all of this tick's queries will lie.
#[inline]
fn surroundings(me: &Memory, probes: &Probes, feet: Vec3, dt: f32) -> Bounds {
    let body = probes.body();
    let motion = me.last.map_or(Vec3::ZERO, |last| last.velocity * dt);
    let arms = if me.mode.standing().is_some() { 0.0 } else { 1.5 * body.radius };
    let below = -probes.up() * (body.underside + 1.5 * body.step_height);
    probes
        .capsule(feet)
        .bounds()
        .swept(below)
        .swept(motion)
        .inflated(space::lookout(probes, dt) + arms + 2.0 * body.skin())
}

#[inline]
fn rest(me: &Memory, moment: &Moment, tuning: &Tuning) -> Command {
    let feet = if moment.feet.is_finite() { moment.feet } else { Vec3::ZERO };
    let up = if me.last.is_some() { me.up } else { up::wanted(me, moment) };
    Command::rest(feet, me.heading, up, tuning.posture(me.crouched).capsule)
}
