//! Catching a lip, hanging from it, shimmying along it and letting go.

use glam::Vec3;
use ledge_core::{Hold, Ledge, Refusal};

use super::{Mode, corner, path};
use crate::character::Spent;
use crate::tick::Tick;
use crate::{Event, ReleaseCause};

/// How fast, per second, the body closes on its hanging place.
const SETTLE_RATE: f32 = 25.0;
/// The most places along one step's fall at which a lip is sought.
const MOST_LOOKS: f32 = 32.0;
/// A body that something holds this many radii from its hanging place lets go.
const TORN_OFF_RADII: f32 = 0.6;
/// Less sideways input than this is a resting stick.
const SHIMMY_DEAD_ZONE: f32 = 0.01;

pub(super) fn has_free_hands(tick: &Tick) -> bool {
    tick.settings.hang.enabled && !tick.input.holding && !tick.me.crouched
}

/// Catches the first lip that came within reach while the soles fell from `top` to `bottom`.
pub(super) fn catch(tick: &mut Tick, top: Vec3, bottom: Vec3) -> Option<Mode> {
    let fallen = (top - bottom).dot(tick.up).max(0.0);
    let barred = tick.me.drop_before_grab;
    tick.me.drop_before_grab = (barred - fallen).max(0.0);
    if tick.rising_speed() > 0.0 || barred > fallen || !has_free_hands(tick) {
        return None;
    }
    // The windows overlap, so no fall is too fast.
    let reach = &tick.tuning.reach;
    let looks = (fallen / (reach.depth / 2.0 + reach.assist)).ceil().clamp(1.0, MOST_LOOKS);
    for look in 1..=looks as u8 {
        let share = f32::from(look) / looks;
        let feet = top.lerp(bottom, share);
        if fallen * share >= barred
            && let Some(ledge) = permitted(tick, tick.probes.grab(feet, tick.me.heading, reach))
        {
            tick.feet = feet;
            let pose = tick.attach(&ledge.surface);
            return Some(begin(tick, ledge.hold.transformed(&pose.inverse())));
        }
    }
    None
}

/// A probe's ledge, unless the game vetoes it.
pub(super) fn permitted(tick: &mut Tick, found: Result<Ledge, Refusal>) -> Option<Ledge> {
    tick.accept(found).filter(|ledge| tick.is_allowed(|rules, now| rules.allows_grab(ledge, now)))
}

/// Starts to hang in a hold that is given in the parent's frame.
pub(super) fn begin(tick: &mut Tick, hold: Hold) -> Mode {
    let me = &mut *tick.me;
    (me.velocity, me.spent, me.refusal) = (Vec3::ZERO, Spent::default(), None);
    (me.timers.coyote, me.timers.no_steering) = (0.0, 0.0);
    tick.emit(Event::Grabbed);
    Mode::Hang(hold)
}

/// Lets go if the input asks, or if the hands cannot hold on.
pub(super) fn release(tick: &mut Tick) -> Option<Mode> {
    if tick.pressed.release { Some(let_go(tick, ReleaseCause::Input)) } else { lose_grip(tick) }
}

pub(super) fn lose_grip(tick: &mut Tick) -> Option<Mode> {
    let cause =
        if tick.input.holding { ReleaseCause::HandsFull } else { ReleaseCause::Interrupted };
    (!has_free_hands(tick)).then(|| let_go(tick, cause))
}

pub(crate) fn let_go(tick: &mut Tick, cause: ReleaseCause) -> Mode {
    let reach = &tick.tuning.reach;
    if let (Some(hold), Some(_)) = (tick.me.mode.hold(), tick.me.parent) {
        let crown = tick.feet + tick.up * tick.probes.body().crown;
        let above_lip = (crown - tick.parent_pose().to_world(hold.lip)).dot(tick.up);
        let out_of_reach = above_lip + reach.assist + reach.lip_step;
        tick.me.drop_before_grab =
            if cause == ReleaseCause::Lost { 0.0 } else { out_of_reach.max(0.0) };
    }
    if cause == ReleaseCause::Input
        && tick.settings.hang.face_away_on_release
        && tick.input.face.is_none()
    {
        tick.me.heading = -tick.me.heading;
    }
    if cause == ReleaseCause::Lost {
        tick.me.timers.coyote = tick.settings.hang.late_jump_seconds;
    } else {
        tick.me.timers.jump_buffer = 0.0;
    }
    tick.leave_parent();
    tick.me.velocity = Vec3::ZERO;
    tick.emit(Event::Released(cause));
    Mode::Fall
}

pub(super) fn step(tick: &mut Tick, local: &Hold) -> Mode {
    let hold = local.transformed(&tick.parent_pose());
    if tick.input.shimmy.abs() > SHIMMY_DEAD_ZONE {
        let distance = tick.input.shimmy * tick.settings.hang.shimmy_speed * tick.dt;
        if let Some(ledge) =
            permitted(tick, tick.probes.shimmy(&hold, distance, &tick.tuning.reach))
        {
            let pose = tick.attach(&ledge.surface);
            return settle(tick, &ledge.hold, Mode::Hang(ledge.hold.transformed(&pose.inverse())));
        }
        if let Some(corner) = corner::start(tick, &hold, distance) {
            return corner::step(tick, corner);
        }
    }
    match tick.accept(tick.probes.still_holds(&hold, &tick.tuning.reach)) {
        Some(_) => settle(tick, &hold, Mode::Hang(*local)),
        None => let_go(tick, ReleaseCause::Lost),
    }
}

/// Eases the body into `hold`. Returns `next`, or a fall if something has torn it away.
pub(super) fn settle(tick: &mut Tick, hold: &Hold, next: Mode) -> Mode {
    let share = 1.0 - (-SETTLE_RATE * tick.dt).exp();
    let (before, target) = (tick.feet, tick.probes.hanging_feet(hold));
    let blocked = tick.probes.slide(&mut tick.feet, (target - before) * share);
    tick.me.velocity = (tick.feet - before) / tick.dt;
    path::face_wall(tick, hold.normal, share);

    let (left, was_left) = (tick.feet.distance(target), before.distance(target));
    let is_held_off = !blocked.is_empty() && left > was_left * (1.0 - share / 4.0);
    let allowed = TORN_OFF_RADII * tick.probes.body().radius;
    if is_held_off && left > allowed {
        tick.refuse(Refusal::NoRoomForBody { measured: left, allowed });
        return let_go(tick, ReleaseCause::Lost);
    }
    next
}
