//! Slipping out from under a cornice on the way up, so that a jump gets to its lip.

use glam::Vec3;

use super::{hang, steer};
use crate::tick::Tick;

/// The fastest slip, in metres per second for the default body.
const FASTEST_SLIP: f32 = 5.0;

/// What became of a step's level motion.
pub(super) enum Slip {
    /// There is no cornice, and the body has not moved.
    None,
    /// It has moved outward, and can go on rising.
    Rising,
    /// It has moved outward, but is still under the cornice. The jump waits.
    Waiting,
}

/// Takes the level `stride` outward rather than toward the wall, if a cornice is in the way.
pub(super) fn slip_out(tick: &mut Tick, stride: Vec3) -> Slip {
    let speed = tick.rising_speed();
    if speed <= 0.0 || !hang::has_free_hands(tick) || tick.me.timers.no_steering > 0.0 {
        return Slip::None;
    }
    let rise = speed * speed / (2.0 * tick.settings.air.gravity);
    let found = tick.probes.cornice(tick.feet, tick.me.heading, rise, &tick.tuning.reach);
    let Some(cornice) = found else { return Slip::None };
    let (outward, distance) = cornice.way_out.normalize_and_length();
    // The slip is spread over the time that is left before the head gets there.
    let share = (speed * tick.dt / cornice.headroom.max(f32::EPSILON)).min(1.0);
    let slip = (distance * share).min(FASTEST_SLIP * tick.probes.body().scale * tick.dt);
    tick.stop_against(outward);
    steer::stride_in_air(tick, stride + outward * (slip - stride.dot(outward)).max(0.0));
    if share == 1.0 && slip < distance { Slip::Waiting } else { Slip::Rising }
}
