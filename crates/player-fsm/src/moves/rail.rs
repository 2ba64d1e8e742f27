//! Riding a rail on the feet, or a zip line by the hands.

use float_core::math;
use glam::Vec3;
use ledge_core::{Bounds, Footing, Refusal, Surface, Touch};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, JumpKind, ReleaseCause};
use crate::motor::{Motor, Outcome, Situation, Start, Support, Timer, air, posture, steer};
use crate::state::State;

/// How far over the crown the hands hold a line, for the default body.
const HANDS_OVER_CROWN: f32 = 0.2;
/// How fast, per second, the body closes on its place.
const SETTLE_RATE: f32 = 18.0;
/// A body that something holds this many radii from its place is knocked off.
const BLOCKED_RADII: f32 = 0.5;
/// A path that is steeper than about 80 degrees gives no heading.
const LEAST_LEVEL_SHARE: f32 = 0.17;
/// A rail that goes further than this into the ground ends there, for the default body.
const DEEPEST_RAIL: f32 = 0.1;

pub(crate) struct Rail;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RailMemory {
    /// On the path, as [`ledge_core::Polyline`] counts.
    pub place: f32,
    /// Toward the path's end.
    pub speed: f32,
    /// The point of the path, and the way that it is being ridden.
    pub touch: Touch,
    /// From where the soles belong to where they still are.
    pub offset: Vec3,
    pub by_hands: bool,
}

/// From the soles to the part of the body that is on the path.
fn grip_height(motor: &Motor, by_hands: bool) -> Vec3 {
    let body = motor.tuning.body();
    motor.up * if by_hands { body.crown + HANDS_OVER_CROWN * body.scale } else { 0.0 }
}

#[inline]
fn nearest(motor: &Motor) -> Option<(RailMemory, Surface)> {
    let (motion, mut nearest) =
        (motor.memory.velocity * motor.dt, None::<(f32, RailMemory, Surface)>);
    let axis = Bounds::between(motor.feet, motor.feet + motor.up * motor.probes.body().crown);
    motor.probes.rails(axis, |rail, surface| {
        let Some(pose) = motor.probes.collider_state(surface.collider).map(|state| state.pose)
        else {
            return;
        };
        let from = motor.feet + grip_height(motor, rail.by_hands);
        if let Some((place, far)) =
            rail.line.nearest([from, from + motion].map(|it| pose.to_local(it)))
            && far < nearest.map_or(motor.settings.rail.reach, |it| it.0)
            && let Some((point, normal)) = rail.line.at(place)
        {
            let touch = Touch { point, normal };
            nearest = Some((
                far,
                RailMemory {
                    place,
                    speed: 0.0,
                    touch,
                    offset: Vec3::ZERO,
                    by_hands: rail.by_hands,
                },
                *surface,
            ));
        }
    });
    nearest.map(|(_, rail, surface)| (rail, surface))
}

fn mount(motor: &Motor, mut rail: RailMemory, surface: &Surface) -> Option<Start<RailMemory>> {
    let state = motor.probes.collider_state(surface.collider)?;
    let Touch { point, normal: along } = rail.touch.transformed(&state.pose);
    let velocity = motor.world_velocity() - motor.velocity_of(surface, point);
    let feet = point - grip_height(motor, rail.by_hands);
    // Feet come down on a rail. Hands take a line on the way up too.
    let is_coming = rail.by_hands || velocity.reject_from_normalized(along).dot(motor.up) <= 0.0;
    if !is_coming || motor.is_running(Timer::NoMounting) || motor.is_running(Timer::Stunned) {
        return None;
    }
    if rail.by_hands && motor.has_full_hands() {
        motor.refuse(Refusal::HandsFull);
        return None;
    }
    motor.accept(posture::upright(motor)?.clearance(motor.feet, feet))?;
    let state = if rail.by_hands { State::ZipLine } else { State::Rail };
    // A fall adds little, or a drop onto a slope would be a launch.
    rail.speed = motor.probes.horizontal(velocity).dot(along);
    let way = if rail.speed == 0.0 { velocity.dot(along) } else { rail.speed };
    let has_way_to_go = |it: &ledge_core::Rail| {
        Some(it.line.advance(rail.place, motor.margin().copysign(way)).1 == 0.0)
    };
    let is_leaving =
        way != 0.0 && motor.probes.ask_rail(surface.collider, point, has_way_to_go) == Some(false);
    (!is_leaving && motor.may_enter(state)).then(|| {
        rail.offset = motor.space_of(surface).rotation * (motor.feet - feet);
        Start::new(rail).mounting(surface).then(|rail, motor| {
            motor.memory.velocity = motor.parent_pose().rotation * rail.touch.normal * rail.speed;
        })
    })
}

/// Keeps its speed, and may go aside with the input.
pub(crate) fn jump_off(motor: &Motor) -> Option<Start<JumpKind>> {
    motor.wants_jump().then(|| {
        Start::jump(JumpKind::Rail).then(|_, motor| {
            let rising = motor.rising_speed().max(0.0);
            air::take_off(motor, motor.settings.jump.height);
            motor.memory.velocity += motor.up * rising;
            motor.coast();
        })
    })
}

fn gravity(motor: &Motor) -> f32 {
    motor.gravity() * motor.settings.rail.gravity_factor
}

impl RailMemory {
    /// Finds its place again on a path whose points have changed, unless that is now out of `reach`.
    fn follow_edits(&mut self, rail: &ledge_core::Rail, reach: f32) -> Option<()> {
        let Touch { point: here, normal: way } = self.touch;
        if rail.line.at(self.place).is_none_or(|it| it.0 != here) {
            let (place, _) = rail.line.nearest([here; 2]).filter(|it| it.1 <= reach)?;
            let (point, along) = rail.line.at(place)?;
            (self.place, self.speed) = (place, self.speed.copysign(along.dot(way)));
            self.offset += here - point;
        }
        Some(())
    }

    /// Speeds up on a path that runs `along` a direction, and returns the distance covered.
    fn accelerate(&mut self, motor: &Motor, along: Vec3) -> f32 {
        let (settings, before) = (&motor.settings.rail, self.speed);

        let push = motor.input.movement.dot(motor.probes.horizontal(along).normalize_or_zero());
        let is_slow = before * push.signum() < motor.settings.walk.speed;
        let acceleration =
            push * settings.push * f32::from(is_slow) - gravity(motor) * along.dot(motor.up);
        let speed = (before + acceleration * motor.dt) * math::exp(-settings.drag * motor.dt);
        self.speed = speed.clamp(-settings.top_speed, settings.top_speed);
        before.midpoint(self.speed) * motor.dt
    }

    /// Pays for the `height` by which a bend took it above the slope that it sped up on. Without that,
    /// each valley would give it energy.
    fn pay_for(&mut self, motor: &Motor, height: f32) {
        let squared = self.speed * self.speed - 2.0 * gravity(motor) * height;
        self.speed =
            squared.max(0.0).sqrt().min(motor.settings.rail.top_speed).copysign(self.speed);
    }
}

impl Move for Rail {
    type Memory = RailMemory;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<RailMemory>> {
        if !now.settings.rail.enabled {
            return None;
        }
        nearest(now).and_then(|(rail, surface)| mount(now, rail, &surface))
    }

    fn step(&self, ride: &mut RailMemory, motor: &mut Motor) -> Outcome {
        let (pose, Some(id)) = (motor.parent_pose(), motor.memory.parent.map(|it| it.collider()))
        else {
            return Outcome::LostLedge;
        };
        let ridden = motor.probes.ask_rail(id, pose.to_world(ride.touch.point), |rail| {
            ride.follow_edits(rail, motor.settings.rail.reach)?;
            let (from, slope) = rail.line.at(ride.place)?;
            let distance = ride.accelerate(motor, pose.rotation * slope);
            let (place, overrun) = rail.line.advance(ride.place, distance);
            let (point, along) = rail.line.at(place)?;
            if along != slope {
                ride.pay_for(
                    motor,
                    (pose.rotation * (point - from - slope * (distance - overrun))).dot(motor.up),
                );
            }
            Some((place, overrun, (point, along)))
        });
        let Some((place, overrun, (point, along))) = ridden else { return Outcome::LostLedge };
        ride.offset *= math::exp(-SETTLE_RATE * motor.dt);
        let goal = pose.to_world(point + along * overrun + ride.offset)
            - grip_height(motor, ride.by_hands);
        let motion = goal - motor.feet;
        let blocked = motor.probes.slide(&mut motor.feet, motion);
        motor.memory.velocity = pose.rotation * along * ride.speed;

        let way =
            if ride.speed == 0.0 { along.dot(ride.touch.normal) } else { ride.speed }.signum();
        (ride.place, ride.touch) = (place, Touch { point, normal: along * way });
        let ahead = motor.probes.horizontal(pose.rotation * ride.touch.normal);
        if ahead.length() > LEAST_LEVEL_SHARE {
            steer::turn(motor, ahead);
        }
        if motor.feet.distance(goal) > BLOCKED_RADII * motor.probes.body().radius {
            for hit in &blocked {
                motor.stop_against(hit.normal);
            }
            return Outcome::LostLedge;
        }
        // A rail may lie on the ground, or be solid itself. A zip line ends where the feet touch.
        let ends_at = |gap: f32| ride.by_hands || -gap > DEEPEST_RAIL * motor.probes.body().scale;
        match motor.probes.ground(motor.feet, 0.0) {
            Footing::Walkable(floor)
                if ends_at(floor.gap) && ride.offset.length() < motor.margin() =>
            {
                Outcome::Landed(floor)
            }
            // Unlike one that is knocked off, it may get onto the next rail at once.
            _ if overrun != 0.0 => {
                motor.leave_parent();
                motor.coast();
                Outcome::Airborne
            }
            _ => Outcome::Continued,
        }
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Dismounted)
    }
}

impl BuiltIn for Rail {
    fn state(ride: &RailMemory) -> State {
        if ride.by_hands { State::ZipLine } else { State::Rail }
    }

    fn support(_: &RailMemory) -> Support {
        Support::Mount
    }

    fn contact(ride: &RailMemory) -> Option<Touch> {
        Some(ride.touch)
    }
}
