//! Hopping from a hang to a ledge above, beside or behind. With none there, a hop is a jump.

use glam::Vec3;
use ledge_core::{Hold, Ledge, Route};

use super::path::Path;
use super::{Mode, hang, jump};
use crate::tick::Tick;
use crate::{Event, JumpKind, ReleaseCause};

/// The input must lean this far to aim a hop.
const AIM: f32 = 0.5;
/// The spacing of the places tried, for the default body. It is under the reach and the window.
const SPACING: f32 = 0.3;
/// The most places tried in a line.
const MOST_PLACES: f32 = 16.0;
/// Heights tried for a hop beside or behind, in spacings, best first.
const HEIGHTS: [f32; 6] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0];
/// How high the arc's control point stands, for the default body.
const ARC_HEIGHT: f32 = 0.5;

pub(super) fn start(tick: &mut Tick, local: &Hold) -> Option<Mode> {
    if !(tick.settings.hops.enabled && jump::is_wanted(tick)) {
        return None;
    }
    let hold = local.transformed(&tick.parent_pose());
    let out = tick.probes.level(hold.normal).normalize_or_zero();
    let (height, distance) = (tick.settings.hops.height, tick.settings.hops.distance);
    let (aim, found) = if tick.input.shimmy.abs() > AIM {
        let side = hold.right(tick.up) * tick.input.shimmy.signum();
        (side, seek_across(tick, &hold, places(tick, distance).rev().map(|far| side * far), -out))
    } else if tick.input.movement.dot(out) > AIM {
        (out, seek_across(tick, &hold, places(tick, distance).map(|far| out * far), out))
    } else {
        (Vec3::ZERO, places(tick, height).find_map(|high| reach(tick, &hold, tick.up * high, -out)))
    };
    if let Some((route, ledge)) = found {
        tick.me.timers.jump_buffer = 0.0;
        tick.emit(Event::Hopped);
        return Some(Mode::Hop(Path::begin(tick, &route, &ledge)));
    }
    (aim == out).then(|| {
        (tick.me.velocity, tick.me.heading) = (out * tick.settings.walk.speed, out);
        jump::take_off(tick, tick.settings.jump.height, JumpKind::Ledge)
    })
}

/// Distances from two spacings up to `most`.
fn places(tick: &Tick, most: f32) -> impl DoubleEndedIterator<Item = f32> + Clone + use<> {
    let count = (most / (SPACING * tick.probes.body().scale)).ceil().min(MOST_PLACES);
    (2..=count as u8).map(move |place| most * f32::from(place) / count)
}

fn seek_across(
    tick: &mut Tick,
    hold: &Hold,
    offsets: impl Iterator<Item = Vec3>,
    facing: Vec3,
) -> Option<(Route, Ledge)> {
    let spacing = SPACING * tick.probes.body().scale;
    let mut tries = offsets.flat_map(|offset| HEIGHTS.map(|high| (offset, high * spacing)));
    tries.find_map(|(offset, high)| reach(tick, hold, offset + tick.up * high, facing))
}

/// The ledge that the body would catch `offset` from where it hangs, and a clear arc to it.
fn reach(tick: &mut Tick, hold: &Hold, offset: Vec3, facing: Vec3) -> Option<(Route, Ledge)> {
    let (probes, start) = (tick.probes, tick.feet);
    let ledge = probes.grab(probes.hanging_feet(hold) + offset, facing, &tick.tuning.reach);
    let ledge = hang::permitted(tick, ledge)?;
    let end = probes.hanging_feet(&ledge.hold);
    if (end - start).dot(tick.up) > tick.settings.hops.height + probes.body().skin() {
        return None;
    }
    let peak = start.midpoint(end)
        + tick.up * ((end - start).dot(tick.up).abs() / 2.0 + ARC_HEIGHT * probes.body().scale);
    // Swinging out clears a lip that overhangs; a flat arc passes under a low roof.
    let swing = (hold.normal + ledge.hold.normal) * probes.body().radius;
    [peak + swing / 4.0, peak + swing, start.midpoint(end)].into_iter().find_map(|bend| {
        let route = Route { start, bend, end };
        tick.accept(probes.clearance_along(|progress| route.along_arc(progress)))
            .map(|()| (route, ledge))
    })
}

pub(super) fn step(tick: &mut Tick, path: Path) -> Mode {
    match path.advance(tick, tick.settings.hops.seconds, Route::along_arc) {
        Some(path) if path.progress < 1.0 => Mode::Hop(path),
        Some(path) => hang::begin(tick, path.hold),
        None => hang::let_go(tick, ReleaseCause::Lost),
    }
}
