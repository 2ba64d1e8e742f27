//! The moves, a file to each, and the order in which they get their chance.
//!
//! A move's `start` returns the mode that it begins, if it can begin now. Its `step` advances
//! that mode and returns the next.

mod air;
mod air_jump;
mod blow;
mod climb;
mod corner;
mod cornice;
mod crouch;
mod custom;
mod dash;
mod fall;
pub(crate) mod hang;
mod hop;
mod idle;
mod jump;
mod lower;
mod mode;
mod path;
mod run;
mod slide;
mod spin;
mod steer;
mod vault;
mod walk;
mod wall_jump;
mod wall_slide;

pub(crate) use blow::{Blow, HARDEST_BLOW};
pub(crate) use mode::Mode;

use crate::tick::Tick;

/// Starts the first move that wants to start.
#[inline]
pub(crate) fn choose(tick: &mut Tick) {
    crouch::update(tick);
    let next = blow::start(tick).or_else(|| custom::start(tick)).or_else(|| match &tick.me.mode {
        Mode::Ground(_) => vault::start(tick)
            .or_else(|| jump::start(tick))
            .or_else(|| dash::start(tick))
            .or_else(|| lower::start(tick)),
        Mode::Jump { .. } | Mode::Fall | Mode::Slide(_) | Mode::Spin { .. } | Mode::WallSlide => {
            jump::start(tick)
                .or_else(|| vault::start(tick))
                .or_else(|| wall_jump::start(tick))
                .or_else(|| air_jump::start(tick))
                .or_else(|| dash::start(tick))
                .or_else(|| spin::start(tick))
        }
        &Mode::Hang(hold) => hang::release(tick)
            .or_else(|| hop::start(tick, &hold))
            .or_else(|| jump::start_from_ledge(tick))
            .or_else(|| climb::start(tick, &hold)),
        Mode::Corner(_) => hang::release(tick).or_else(|| jump::start_from_ledge(tick)),
        Mode::Climb(_) | Mode::Lower(_) | Mode::Hop(_) => hang::lose_grip(tick),
        Mode::Dash(_) => jump::start(tick),
        Mode::Vault(_) | Mode::Custom(_) => None,
    });
    if let Some(next) = next {
        tick.me.mode = next;
    }
}

/// Advances the current move by one step.
#[inline]
pub(crate) fn step(tick: &mut Tick) {
    if tick.me.mode.is_on_ledge() && tick.parent_is_glitching() {
        return;
    }
    tick.me.mode = match tick.me.mode {
        Mode::Ground(standing) => walk::step(tick, standing),
        Mode::Jump { can_cut } => jump::step(tick, can_cut),
        Mode::Fall => fall::step(tick),
        Mode::Slide(slope) => slide::step(tick, slope),
        Mode::WallSlide => wall_slide::step(tick),
        Mode::Spin { seconds_left } => spin::step(tick, seconds_left),
        Mode::Dash(dash) => dash::step(tick, dash),
        Mode::Hang(hold) => hang::step(tick, &hold),
        Mode::Corner(corner) => corner::step(tick, corner),
        Mode::Climb(path) => climb::step(tick, path),
        Mode::Lower(path) => lower::step(tick, path),
        Mode::Hop(path) => hop::step(tick, path),
        Mode::Vault(vault) => vault::step(tick, vault),
        Mode::Custom(state) => custom::step(tick, state),
    };
}
