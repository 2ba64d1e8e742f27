//! Dashing: a straight burst that follows the ground, or ignores gravity in the air.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::walk::{self, Standing};
use super::{Mode, steer};
use crate::Event;
use crate::tick::Tick;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dash {
    seconds_left: f32,
    pub standing: Option<Standing>,
}

#[inline]
pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    let (settings, timers) = (&tick.settings.dash, &tick.me.timers);
    if !(tick.pressed.dash
        && settings.enabled
        && timers.no_dash == 0.0
        && timers.no_steering == 0.0)
    {
        return None;
    }
    let standing = tick.me.mode.standing().copied();
    if standing.is_none() {
        if tick.me.spent.dashes >= settings.count {
            return None;
        }
        tick.me.spent.dashes += 1;
        tick.level_drift();
    }
    let direction = tick.input.movement.normalize_or(tick.me.heading);
    tick.me.heading = tick.input.face.unwrap_or(direction);
    tick.me.velocity = direction * settings.distance / settings.seconds;
    tick.me.timers.no_dash = settings.seconds + settings.cooldown_seconds;
    tick.emit(Event::Dashed);
    Some(Mode::Dash(Dash { seconds_left: settings.seconds, standing }))
}

pub(super) fn step(tick: &mut Tick, dash: Dash) -> Mode {
    let dashing = dash.seconds_left.min(tick.dt);
    let velocity = tick.probes.level(tick.me.velocity);
    let stride = velocity * dashing + at_walking_pace(tick, velocity) * (tick.dt - dashing);
    let standing = match dash.standing {
        Some(standing) => walk::travel(tick, standing, stride),
        None => {
            steer::stride_in_air(tick, stride);
            None
        }
    };
    if dash.seconds_left > tick.dt {
        return Mode::Dash(Dash { seconds_left: dash.seconds_left - tick.dt, standing });
    }
    tick.me.velocity = at_walking_pace(tick, tick.me.velocity);
    standing.map_or(Mode::Fall, Mode::Ground)
}

fn at_walking_pace(tick: &Tick, velocity: Vec3) -> Vec3 {
    velocity.normalize_or_zero() * velocity.length().min(tick.settings.walk.speed)
}
