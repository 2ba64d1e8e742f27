//! Hopping from a hang to a ledge above, beside or behind. With none there, a hop is a jump.

use glam::Vec3;
use ledge_core::{ClimbPath, Hold, Ledge};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, JumpKind, ReleaseCause};
use crate::motor::path::Path;
use crate::motor::{Motor, Outcome, Situation, Start, Support, Timer, air, grip};
use crate::state::State;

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

pub(crate) struct Hop;

/// Where the input aims a hop. The vectors are level directions.
enum Aim {
    Above,
    Beside(Vec3),
    Behind,
}

/// The hold, the level way out from it, and the aim, if a hop is asked for.
fn wanted(motor: &Motor) -> Option<(Hold, Vec3, Aim)> {
    if !(motor.settings.hops.enabled && motor.wants_jump()) {
        return None;
    }
    let hold = grip::hold(motor)?;
    let out = motor.probes.horizontal(hold.normal).normalize_or_zero();
    let aim = if motor.input.shimmy.abs() > AIM {
        Aim::Beside(hold.right(motor.up) * motor.input.shimmy.signum())
    } else if motor.input.movement.dot(out) > AIM {
        Aim::Behind
    } else {
        Aim::Above
    };
    Some((hold, out, aim))
}

/// A hop backward with no ledge to go to still leaves that way.
pub(crate) fn into_the_open(motor: &Motor) -> Option<Start<JumpKind>> {
    matches!(wanted(motor)?, (.., Aim::Behind)).then(|| {
        Start::jump(JumpKind::Ledge).then(|_, motor| {
            let out = wanted(motor).map_or(-motor.memory.heading, |(_, out, _)| out);
            (motor.memory.velocity, motor.memory.heading) = (out * motor.settings.walk.speed, out);
            air::take_off(motor, motor.settings.jump.height);
        })
    })
}

/// Distances from two spacings up to `most`.
fn places(motor: &Motor, most: f32) -> impl DoubleEndedIterator<Item = f32> + Clone + use<> {
    let count = (most / (SPACING * motor.probes.body().scale)).ceil().min(MOST_PLACES);
    (2..=count as u8).map(move |place| most * f32::from(place) / count)
}

fn seek_across(
    motor: &Motor,
    hold: &Hold,
    offsets: impl Iterator<Item = Vec3>,
    facing: Vec3,
) -> Option<(ClimbPath, Ledge)> {
    let spacing = SPACING * motor.probes.body().scale;
    let mut tries = offsets.flat_map(|offset| HEIGHTS.map(|high| (offset, high * spacing)));
    tries.find_map(|(offset, high)| reach(motor, hold, offset + motor.up * high, facing))
}

/// The ledge that the body would catch `offset` from where it hangs, and a clear arc to it.
fn reach(motor: &Motor, hold: &Hold, offset: Vec3, facing: Vec3) -> Option<(ClimbPath, Ledge)> {
    let (probes, start) = (motor.probes, motor.feet);
    let ledge = probes.grab(probes.hanging_feet(hold) + offset, facing, &motor.tuning.reach);
    let ledge = grip::permitted(motor, ledge)?;
    let end = probes.hanging_feet(&ledge.hold);
    if (end - start).dot(motor.up) > motor.settings.hops.height + probes.body().margin() {
        return None;
    }
    let peak = start.midpoint(end)
        + motor.up * ((end - start).dot(motor.up).abs() / 2.0 + ARC_HEIGHT * probes.body().scale);
    // Swinging out clears a lip that overhangs; a flat arc passes under a low roof.
    let swing = (hold.normal + ledge.hold.normal) * probes.body().radius;
    [peak + swing / 4.0, peak + swing, start.midpoint(end)].into_iter().find_map(|bend| {
        let route = ClimbPath { start, bend, end };
        motor
            .accept(probes.clearance_along(|progress| route.along_arc(progress)))
            .map(|()| (route, ledge))
    })
}

impl Move for Hop {
    type Memory = Path;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<Path>> {
        let (hold, out, aim) = wanted(now)?;
        let across = places(now, now.settings.hops.distance);
        let (route, ledge) = match aim {
            Aim::Beside(side) => seek_across(now, &hold, across.rev().map(|far| side * far), -out),
            Aim::Behind => seek_across(now, &hold, across.map(|far| out * far), out),
            Aim::Above => places(now, now.settings.hops.height)
                .find_map(|high| reach(now, &hold, now.up * high, -out)),
        }?;
        Some(Path::start(now, &route, &ledge).firing(Event::Hopped).stopping(&[Timer::JumpBuffer]))
    }

    fn step(&self, path: &mut Path, motor: &mut Motor) -> Outcome {
        path.advance_to_hold(motor, motor.settings.hops.seconds, ClimbPath::along_arc)
    }

    fn end_event(&self, cause: Option<ReleaseCause>) -> Option<Event> {
        cause.map(Event::Released)
    }
}

impl BuiltIn for Hop {
    fn state(_: &Path) -> State {
        State::Hop
    }

    fn support(_: &Path) -> Support {
        Support::Ledge(None)
    }

    fn path(path: &Path) -> Option<&Path> {
        Some(path)
    }
}
