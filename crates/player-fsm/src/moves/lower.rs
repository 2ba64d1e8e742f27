//! Lowering from a top into a hang.

use ledge_core::Route;

use super::path::Path;
use super::{Mode, hang};
use crate::tick::Tick;
use crate::{Event, ReleaseCause};

#[inline]
pub(super) fn start(tick: &mut Tick) -> Option<Mode> {
    if !(tick.pressed.release && tick.settings.lower.enabled && hang::has_free_hands(tick)) {
        return None;
    }
    let (ahead, left) = (tick.me.heading, tick.up.cross(tick.me.heading));
    let (route, ledge) = [ahead, -ahead, left, -left].into_iter().find_map(|way| {
        let (route, ledge) = tick.accept(tick.probes.lower(tick.feet, way, &tick.tuning.reach))?;
        Some((route, hang::permitted(tick, Ok(ledge))?))
    })?;
    tick.emit(Event::Lowering);
    Some(Mode::Lower(Path::begin(tick, &route, &ledge)))
}

pub(super) fn step(tick: &mut Tick, path: Path) -> Mode {
    match path.advance(tick, tick.settings.lower.seconds, Route::along_legs) {
        Some(path) if path.progress < 1.0 => Mode::Lower(path),
        Some(path) => hang::begin(tick, path.hold),
        None => hang::let_go(tick, ReleaseCause::Lost),
    }
}
