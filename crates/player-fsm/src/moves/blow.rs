//! Being thrown: knockback, launches and launch pads.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Mode, hang};
use crate::tick::Tick;
use crate::{Event, ReleaseCause};

/// The fastest that anything throws a character, in metres per second.
pub(crate) const HARDEST_BLOW: f32 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Blow {
    velocity: Vec3,
    stuns: bool,
}

impl Blow {
    pub(crate) fn new(velocity: Vec3, stuns: bool) -> Option<Self> {
        if !velocity.is_finite() {
            tracing::warn!(%velocity, "a launch or a knockback must be finite; this one is ignored");
            return None;
        }
        Some(Self { velocity: velocity.clamp_length_max(HARDEST_BLOW), stuns })
    }
}

#[inline]
pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    tick.me.blow.take().map(|blow| apply(tick, blow))
}

#[inline]
pub(super) fn launch_from_pad(tick: &mut Tick) -> Option<Mode> {
    let launch = Some(tick.frame.launch).filter(|&launch| launch != Vec3::ZERO)?;
    Blow::new(launch, false).map(|blow| apply(tick, blow))
}

fn apply(tick: &mut Tick, blow: Blow) -> Mode {
    if tick.me.mode.is_on_ledge() {
        hang::let_go(tick, ReleaseCause::Interrupted);
    }
    let was_standing = tick.me.mode.standing().copied();
    let (level, rising) = (tick.probes.level(blow.velocity), blow.velocity.dot(tick.up));
    tick.me.timers.coyote = 0.0;
    if blow.stuns {
        tick.me.timers.no_steering = tick.settings.contact.knockback_seconds;
        tick.emit(Event::KnockedBack);
        if let Some(standing) = was_standing.filter(|_| rising <= 0.0) {
            tick.me.velocity = level;
            return Mode::Ground(standing);
        }
        tick.leave_parent();
        tick.me.velocity = blow.velocity;
    } else {
        tick.emit(Event::Launched);
        tick.leave_parent();
        // As drift, the throw keeps its aim: steering adds to it and cannot wear it down.
        tick.me.drift = if was_standing.is_some() { tick.me.drift + level } else { level };
        tick.me.velocity = tick.up * rising;
    }
    Mode::Fall
}
