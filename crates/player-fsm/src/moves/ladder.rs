//! Climbing a ladder, or a wall that can be climbed in any direction.

use glam::Vec3;
use ledge_core::{Grasp, Handholds, Hold, Touch};

use super::contract::{BuiltIn, Move};
use crate::event::{Event, JumpKind, ReleaseCause};
use crate::motor::cling::{self, Pace};
use crate::motor::path::Path;
use crate::motor::{
    Motor, Outcome, Request, Situation, Start, Support, Timer, grip, posture, wall,
};
use crate::state::State;

/// The top is sought once the handholds end within this height, for the default body.
const TOP_LOOKOUT: f32 = 0.7;
/// How far under the crown the top of a leaning ladder is sought.
const LEANING_LOOKOUT: f32 = 0.4;
/// How far over its crown a climber reaches, round a cornice that has stopped its head.
const CORNICE_REACH: f32 = 0.55;
/// Side rails that are nearly as far apart as the body is wide meet it at up to this angle.
const ASKEW_COSINE: f32 = 0.4;
/// Where a ladder's sides are felt for, in hand spreads from the middle.
const SIDE_FEELERS: [f32; 5] = [0.3, 0.45, 0.6, 0.8, 1.1];

pub(crate) struct Ladder;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LadderMemory {
    pub touch: Touch,
    pub is_wall: bool,
}

fn is_a_face(kind: Handholds) -> bool {
    kind != Handholds::Pole
}

fn mount(grasp: Grasp) -> Start<LadderMemory> {
    cling::mount(
        LadderMemory { touch: grasp.touch, is_wall: grasp.kind == Handholds::Wall },
        &grasp,
    )
}

/// Goes down from a hang onto the handholds under it.
pub(crate) fn from_hang(motor: &Motor) -> Option<Start<LadderMemory>> {
    let hold = *motor.support.hold().filter(|_| motor.input.ascent() < 0.0)?;
    Some(under_lip(motor, hold)?.releasing(ReleaseCause::Input))
}

/// Takes the handholds under `hold`, in place of a hang.
pub(crate) fn under_lip(motor: &Motor, hold: Hold) -> Option<Start<LadderMemory>> {
    let normal =
        motor.probes.horizontal(motor.parent_pose().rotation * hold.normal).try_normalize()?;
    let upright = motor.probes.shaped(motor.tuning.body());
    upright.handholds(&upright.feel_face(motor.feet, normal, 0.0, &motor.tuning.reach)?)?;
    cling::grasp(motor, normal, State::Ladder, is_a_face).map(mount)
}

/// Turns a walk off the top of a ladder into a lowering onto it. A run goes over.
pub(crate) fn from_top(motor: &Motor) -> Option<Start<Path>> {
    let way = way_down(motor).filter(|_| !motor.input.run)?;
    let path = over_the_lip(motor, way).or_else(|| over_the_top(motor, way))?;
    Some(lowering(path))
}

/// The same for one that side rails have stopped short of the edge, or that has stepped onto a rung.
#[inline]
pub(crate) fn between_rails(motor: &Motor) -> Option<Start<Path>> {
    if !(motor.memory.wall_has_handholds && motor.is_running(Timer::WallContact)) {
        return None;
    }
    let way = way_down(motor).filter(|_| !motor.is_running(Timer::NoMounting))?;
    // A rail seen from the side is no way down.
    (way.dot(motor.memory.wall).abs() > ASKEW_COSINE)
        .then(|| over_the_top(motor, way).map(lowering))?
}

fn lowering(start: Start<Path>) -> Start<Path> {
    start.firing(Event::Lowering).stopping(&[Timer::Coyote, Timer::WallContact])
}

/// Where the input points, if the body could get onto a ladder there.
fn way_down(motor: &Motor) -> Option<Vec3> {
    let is_able = motor.settings.ladder.enabled && grip::can_hang(motor) && motor.can_steer();
    motor.input.movement.try_normalize().filter(|_| is_able)
}

fn over_the_lip(motor: &Motor, way: Vec3) -> Option<Start<Path>> {
    let body = motor.probes.body();
    let below = motor.feet + way * body.radius - motor.up * body.crown;
    let face = motor.probes.feel_face(below, way, 0.0, &motor.tuning.reach)?;
    let normal = motor.probes.horizontal(face.normal).try_normalize()?;
    let is_aimed = face.distance > 0.0 && wall::pushes_at(motor, -normal, wall::PUSH_COSINE);
    let is_a_ladder = motor.probes.handholds(&face) == Some(Handholds::Ladder);
    (is_aimed && is_a_ladder && motor.may_enter(State::Ladder))
        .then(|| Path::down(motor, normal))?
}

fn over_the_top(motor: &Motor, way: Vec3) -> Option<Start<Path>> {
    let top = posture::upright(motor)?.onto_ladder(motor.feet, way, &motor.tuning.reach)?;
    let is_allowed = wall::pushes_at(motor, -top.ledge.hold.normal, wall::PUSH_COSINE)
        && motor.may_enter(State::Ladder)
        && motor.allows(Request::Grab(&top.ledge));
    is_allowed.then(|| Path::by_ladder(motor, &top))
}

/// Hands over to the ordinary climb, where the handholds end at a lip.
pub(crate) fn top_out(motor: &Motor) -> Option<Start<Path>> {
    let (normal, body) = (-motor.memory.heading, motor.probes.body());
    let is_wanted =
        motor.input.ascent() > 0.0 && motor.settings.climb.enabled && grip::can_grip(motor);
    if !is_wanted {
        return None;
    }
    let (reach, is_under_cornice) = (
        &motor.tuning.reach,
        motor.probes.sweep(motor.feet, motor.up, 3.0 * body.margin()).is_some(),
    );
    if !is_under_cornice
        && cling::goes_on(motor, normal, Handholds::Ladder, TOP_LOOKOUT * body.scale)
    {
        return None;
    }
    let above = if is_under_cornice { CORNICE_REACH * body.scale } else { reach.assist };
    // On one that leans, every rung is a lip.
    let grasp = motor.probes.grasp(motor.feet, normal, reach);
    let leans = grasp.is_ok_and(|it| motor.probes.depth_in_lean(motor.feet, &it.touch).is_some());
    let lowest = if leans { body.crown - LEANING_LOOKOUT * body.scale } else { 0.0 };
    let found =
        motor.probes.ledge_at_hand(motor.feet, -normal, [lowest, body.crown + above], reach);
    let path = motor.accept(found).and_then(|ledge| Path::onto(motor, &ledge)).or_else(|| {
        // It climbs on for as long as there are rungs, which keeps the last move short.
        let is_at_end = !cling::has_lead(motor, normal, Handholds::Ladder);
        let top = is_at_end.then(|| motor.probes.off_ladder(motor.feet, normal, reach).ok())??;
        let is_allowed = motor.allows(Request::Climb(&top.ledge));
        is_allowed.then(|| Path::by_ladder(motor, &top))
    })?;
    Some(path.firing(Event::Climbing).stopping(&[Timer::ClimbBuffer]))
}

/// Jumps off backward, or to the side that the input leans to.
pub(crate) fn jump_off(motor: &Motor) -> Option<Start<JumpKind>> {
    motor.wants_jump().then(|| {
        Start::jump(JumpKind::Ladder).then(|_, motor| {
            let normal = -motor.memory.heading;
            let wish = normal * 0.3 + motor.up.cross(normal) * motor.input.shimmy;
            cling::push_off(motor, normal, wish, motor.settings.ladder.push_speed);
        })
    })
}

/// Which way the middle of the ladder lies: -1 is to the left.
fn toward_middle(motor: &Motor, normal: Vec3) -> f32 {
    let (probes, reach) = (&motor.probes, &motor.tuning.reach);
    let width = |side: f32| {
        let is_held = |spreads: &f32| {
            let hit =
                probes.feel_face(motor.feet, normal, side * spreads * reach.hand_spread, reach);
            hit.is_some_and(|hit| probes.handholds(&hit) == Some(Handholds::Ladder))
        };
        SIDE_FEELERS.into_iter().take_while(is_held).count() as f32
    };
    // A difference of one may be all that the feelers can tell apart.
    let lean = width(1.0) - width(-1.0);
    (lean - lean.clamp(-1.0, 1.0)).clamp(-2.0, 2.0) / 2.0
}

impl Move for Ladder {
    type Memory = LadderMemory;

    #[inline]
    fn check(&self, now: &Situation) -> Option<Start<LadderMemory>> {
        cling::take_hold(now, State::Ladder, is_a_face).map(mount)
    }

    fn step(&self, ladder: &mut LadderMemory, motor: &mut Motor) -> Outcome {
        let settings = &motor.settings.ladder;
        if ladder.is_wall {
            let pace =
                Pace::wanted(motor, settings.wall_speed, settings.slide_speed, settings.wall_speed);
            return cling::travel(motor, &mut ladder.touch, Handholds::Wall, pace);
        }
        let to_right =
            toward_middle(motor, cling::normal_of(motor, &ladder.touch)) * settings.wall_speed;
        let pace =
            Pace { to_right, ..Pace::wanted(motor, settings.speed, settings.slide_speed, 0.0) };
        cling::travel(motor, &mut ladder.touch, Handholds::Ladder, pace)
    }

    fn end_event(&self, _: Option<ReleaseCause>) -> Option<Event> {
        Some(Event::Dismounted)
    }
}

impl BuiltIn for Ladder {
    fn state(_: &LadderMemory) -> State {
        State::Ladder
    }

    fn support(_: &LadderMemory) -> Support {
        Support::Mount
    }

    fn contact(ladder: &LadderMemory) -> Option<Touch> {
        Some(ladder.touch)
    }
}
