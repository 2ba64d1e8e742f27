//! Climbing from a hang to standing on the top.

use glam::Vec3;
use ledge_core::{Hold, Ledge, Route};

use super::path::Path;
use super::{Mode, hang, idle};
use crate::tick::Tick;
use crate::{Event, ReleaseCause};

/// A climb waits until the body is within this many radii of its hanging place.
const SETTLED_RADII: f32 = 0.3;

pub(super) fn start(tick: &mut Tick, local: &Hold) -> Option<Mode> {
    if tick.me.timers.climb_buffer == 0.0
        || !tick.settings.climb.enabled
        || tick.parent_is_glitching()
    {
        return None;
    }
    let hold = local.transformed(&tick.parent_pose());
    let off = tick.probes.level(tick.probes.hanging_feet(&hold) - tick.feet).dot(hold.normal);
    if off.abs() > SETTLED_RADII * tick.probes.body().radius {
        // The press is kept for as long as the settling takes.
        tick.me.timers.climb_buffer += tick.dt;
        return None;
    }
    let ledge = Ledge::new(hold, tick.probes.still_holds(&hold, &tick.tuning.reach).ok()?);
    let route = tick.accept(tick.probes.climb(tick.feet, &hold, &ledge.surface))?;
    if !tick.is_allowed(|rules, now| rules.allows_climb(&ledge, now)) {
        return None;
    }
    tick.me.timers.climb_buffer = 0.0;
    tick.emit(Event::Climbing);
    Some(Mode::Climb(Path::begin(tick, &route, &ledge)))
}

pub(super) fn step(tick: &mut Tick, path: Path) -> Mode {
    // The step that arrives is still a climb, so that a clip gets to show its last frame.
    if path.progress == 1.0 {
        tick.emit(Event::Climbed);
        return idle::step_off_path(tick, Vec3::ZERO);
    }
    match path.advance(tick, tick.settings.climb.seconds, Route::along_legs) {
        Some(path) => Mode::Climb(path),
        None => hang::let_go(tick, ReleaseCause::Lost),
    }
}
