//! Picking up, carrying, putting down and throwing a loose body. It goes on beside any other move.

use glam::{Quat, Vec3};
use ledge_core::{BodyKind, Capsule, ColliderId, Refusal, Surface};

use crate::command;
use crate::event::Event;
use crate::motor::load::{self, Carried, Pair};
use crate::motor::{Load, Motor, Request, Support, Timer};

/// The share of a throw's speed that goes upward.
const THROW_LIFT: f32 = 0.4;

/// A load, and its carrier as the tick began.
pub(crate) struct Carrying {
    collider: ColliderId,
    start: Pair,
}

/// Obeys the buttons, before the moves, for a body that came to this tick at `feet` with this `up`.
/// Returns the load, to which the probes are then blind.
#[inline]
pub(crate) fn begin(motor: &mut Motor, feet: Vec3, up: Vec3) -> Option<Carrying> {
    if motor.memory.load.is_none() && !motor.pressed.carry { None } else { obey(motor, feet, up) }
}

#[cold]
fn obey(motor: &mut Motor, feet: Vec3, up: Vec3) -> Option<Carrying> {
    let is_pressed = motor.pressed.carry && !motor.is_running(Timer::Stunned);
    match &mut motor.memory.load {
        Some(load) => load.is_being_put_down |= is_pressed,
        None if is_pressed && motor.settings.carry.enabled && motor.support.is_ground() => {
            pick_up(motor)
        }
        None => {}
    }
    let Load { collider, is_lost, .. } = motor.memory.load?;
    if is_lost {
        // It is somewhere else, and keeps the motion that it has there.
        motor.memory.load = None;
        motor.emit(Event::Dropped(collider));
        return None;
    }
    let Some(bulk) = motor.probes.bulk(collider).filter(|_| motor.settings.carry.enabled) else {
        let_go(motor, Event::Dropped(collider), Vec3::ZERO);
        return None;
    };
    motor.probes = motor.probes.carrying(Some(bulk.body));
    let tilt = Quat::from_rotation_arc(up.normalize_or(motor.up), motor.up);
    let (offset, heading) = (tilt * (bulk.pose.position - feet), motor.memory.heading);
    Some(Carrying { collider, start: Pair { feet: motor.feet, heading, bulk, offset, tilt } })
}

fn pick_up(motor: &mut Motor) {
    let Some(surface) = motor.accept(find(motor)) else { return };
    if motor.allows(Request::PickUp(&surface)) {
        motor.memory.load = Some(Load {
            collider: surface.collider,
            is_being_put_down: false,
            is_lost: false,
            seconds: 0.0,
        });
        motor.notes.refusal.set(None);
        motor.emit(Event::PickedUp(surface.collider));
    }
}

/// The loose body ahead.
fn find(motor: &Motor) -> Result<Surface, Refusal> {
    let (settings, body) = (&motor.settings.carry, motor.probes.body());
    if motor.input.holding {
        return Err(Refusal::HandsFull);
    }
    // From the ankles to the chest. The second try passes over a slope that the first runs into.
    let (radius, allowed) = (body.radius / 2.0, body.radius / 2.0 + settings.reach);
    let grope = |lowest: f32| {
        let spine = [lowest + radius, body.crown - body.radius]
            .map(|height| motor.feet + motor.up * height);
        motor.probes.solid_cast(Capsule { spine, radius }, motor.memory.heading, allowed)
    };
    let hits = [grope(2.0 * body.margin()), grope(body.underside / 2.0)];
    let loose = hits.iter().flatten().find(|hit| hit.surface.body_kind == BodyKind::Dynamic);
    let surface =
        loose.or(hits[1].as_ref()).ok_or(Refusal::OutOfReach { allowed: settings.reach })?.surface;
    let is_portable =
        surface.body_kind == BodyKind::Dynamic && surface.marks.pick_up != Some(false);
    let bulk =
        motor.probes.bulk(surface.collider).filter(|_| is_portable).ok_or(Refusal::NotPortable)?;
    let mass = motor.probes.collider_state(surface.collider).map_or(0.0, |state| state.mass);
    match surface.marks.pick_up {
        _ if motor.parent_body() == Some(surface.body) => Err(Refusal::Underfoot),
        None => motor.tuning.can_lift(&bulk, mass).map(|()| surface),
        _ => Ok(surface),
    }
}

impl Carrying {
    /// Brings the load along, after the moves of a tick of `dt`, or throws it.
    #[cold]
    pub(crate) fn follow(&self, motor: &mut Motor, throws: bool, dt: f32) {
        let (own, collider) = (motor.memory.velocity, self.collider);
        let must_drop = matches!(motor.support, Support::Water)
            || motor.is_running(Timer::Stunned)
            || motor.input.holding;
        if throws && !must_drop {
            let way = (motor.memory.heading + motor.up * THROW_LIFT).normalize();
            // Thrown into a wall that it is sliding along, it would stop dead in the thrower's way.
            let (flight, _) = motor
                .probes
                .slide_bulk(&self.start.bulk, (own + way * motor.settings.carry.throw_speed) * dt);
            return let_go(motor, Event::Threw(collider), flight / dt);
        }
        let carried = load::follow(motor, &self.start, dt);
        // Even what is let go of must keep out of the way of this tick's stride.
        let velocity = motor.tick.command.load.map_or(Vec3::ZERO, |it| it.velocity);
        match carried {
            Carried::Held | Carried::Down if must_drop => {
                let_go(motor, Event::Dropped(collider), velocity)
            }
            Carried::Held => {}
            Carried::Down => {
                let_go(motor, Event::PutDown(collider), motor.probes.horizontal(velocity))
            }
            Carried::Lost => let_go(motor, Event::Dropped(collider), Vec3::ZERO),
        }
    }

    /// Takes the load round the soles at `feet` as a platform turns its carrier, in a tick of `dt`.
    #[cold]
    pub(crate) fn turn_along(&self, motor: &mut Motor, feet: Vec3, dt: f32) {
        let spin = motor.up * motor.tick.command.carried_spin;
        let load = motor.tick.command.load.as_mut();
        let Some(load) = load.filter(|it| it.hands.is_some() && spin != Vec3::ZERO) else { return };
        let turn = Quat::from_scaled_axis(spin * dt);
        let offset = self.start.bulk.pose.position + load.velocity * dt - feet;
        load.velocity += (turn * offset - offset) / dt;
        load.angular_velocity += spin;
        for hand in load.hands.iter_mut().flatten() {
            (hand.point, hand.normal) = (feet + turn * (hand.point - feet), turn * hand.normal);
        }
    }
}

fn let_go(motor: &mut Motor, event: Event, velocity: Vec3) {
    if let Some(Load { collider, .. }) = motor.memory.load.take() {
        motor.tick.command.load =
            Some(command::Load { collider, velocity, angular_velocity: Vec3::ZERO, hands: None });
        motor.emit(event);
    }
}

/// Adds to the load's motion the `ride` that a vehicle gave its carrier in a tick of `dt`.
#[inline]
pub(crate) fn ride_along(motor: &mut Motor, ride: Vec3, dt: f32) {
    if let Some(load) = &mut motor.tick.command.load {
        load.velocity += ride / dt;
        for hand in load.hands.iter_mut().flatten() {
            hand.point += ride;
        }
    }
}
