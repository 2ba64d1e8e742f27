//! How ticks relate to frames.

use fyrox::engine::executor::Executor;

use crate::prelude::*;

/// After a stall, the game goes on from where it was rather than catching up, in seconds.
const LONGEST_TICK: f32 = 0.1;

/// Other machines do not wait, so an online game catches up with this many seconds.
pub const LONGEST_STALL: f32 = 1.0;

/// How ticks relate to frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// One tick for each frame, as long as the frame. Fyrox does not interpolate between ticks, so
    /// this is what makes motion smooth at any display rate; the controller does not mind.
    PerFrame,
    /// Ticks of this many seconds, at the pace of the clock.
    Fixed(f32),
    /// The same, but they catch up after a stall.
    Online(f32),
    /// Ticks of `dt` seconds, and `ticks` of them for each frame however slowly frames are drawn.
    Film {
        /// The length of a tick.
        dt: f32,
        /// How many go into a frame.
        ticks: u32,
    },
}

impl Timing {
    pub(super) fn configure(self, executor: &mut Executor) {
        match self {
            // The executor hands out its whole backlog as one tick once that passes the threshold.
            Self::PerFrame => {
                executor.set_desired_update_rate(1000.0);
                executor.set_throttle_threshold(0.0);
                executor.set_throttle_frame_interval(0);
            }
            Self::Fixed(dt) | Self::Online(dt) | Self::Film { dt, .. } => {
                executor.set_desired_update_rate(dt.recip());
                executor.set_throttle_threshold(f32::MAX);
            }
        }
    }

    /// Called on each update, the `number`th, with the executor's backlog.
    pub(super) fn pace(self, number: u32, lag: &mut f32) {
        *lag = match self {
            Self::Film { dt, ticks } if !number.is_multiple_of(ticks) => 2.5 * dt,
            Self::Film { .. } => 0.0,
            Self::Online(_) => lag.min(LONGEST_STALL),
            Self::PerFrame | Self::Fixed(_) => lag.min(LONGEST_TICK),
        };
    }
}

/// Shortens the physics step of a frame that took too long, and leaves slow motion alone.
pub(super) fn limit_step(graph: &mut Graph, dt: f32) {
    let step = &mut graph.physics.integration_parameters.dt;
    if step.is_none_or(|step| step == LONGEST_TICK) {
        *step = (dt > LONGEST_TICK).then_some(LONGEST_TICK);
    }
}
