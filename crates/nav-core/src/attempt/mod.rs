//! The input that makes a kind of link happen. A rehearsal and a follower run this same code, and it steers
//! by where the body is, so what worked in the one works in the other.

mod game_move;

use game_move::GameMove;
use glam::Vec3;
use player_fsm::{Character, Input, State};

use crate::agent::Agent;
use crate::input_plan::{Cue, InputPlan, NEAR};
use crate::link_kind::LinkKind;

/// A body that has not moved for this long is blocked.
const STALL_SECONDS: f32 = 0.2;
/// A run-up that has not moved for this long has met its wall. The first short ticks from rest hardly move either.
const BUMP_SECONDS: f32 = 0.02;
/// A stride that has been in the air for longer than this is no longer the one that was rehearsed.
const CRACK_SECONDS: f32 = 0.2;
/// How long after the top of a flight an air move comes. A rehearsal's tick can do it no sooner, and a
/// shorter tick that did would fall short.
const PAST_THE_TOP_SECONDS: f32 = 0.05;
/// How near is there, for the default body.
const THERE: f32 = 0.06;
/// How hard it counts on braking in the air, as a share of gravity.
const AIR_BRAKING: f32 = 0.5;

#[derive(Clone, Copy)]
pub(crate) enum Step {
    Go(Input),
    Done,
    /// Something is in the way, or the ground has ended.
    Failed,
}

/// One go at a plan.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Attempt {
    pub seconds: f32,
    /// A stride goes on through its aim without slowing.
    pub passes: bool,
    /// A stride is made at a run.
    pub runs: bool,
    /// How much of the usual grip the ground lacks, at worst.
    pub slip: f32,
    /// How far beyond its aim a stride that passes must stop, if it must.
    pub run_out: Option<f32>,
    pub has_left: bool,
    /// A stride goes on over a crack that takes the ground away for a moment. A rehearsal's longer tick
    /// can miss one.
    pub crosses_cracks: bool,
    aloft: f32,
    has_begun: bool,
    has_kicked: bool,
    has_ridden: bool,
    descends: bool,
    is_high_enough: bool,
    air_moves: u32,
    game_move: GameMove,
    stalled: f32,
    last: Option<(Vec3, Input)>,
}

/// Whether a character can stay as it is.
pub(crate) fn is_settled(character: &Character) -> bool {
    matches!(
        character.state(),
        State::Idle | State::Walk | State::Run | State::Crouch | State::Hang | State::Swim
    )
}

/// A body, on one tick of an attempt.
struct Now<'a> {
    input_plan: &'a InputPlan,
    aim_velocity: Vec3,
    agent: &'a Agent,
    character: &'a Character,
    feet: Vec3,
    dt: f32,
    /// How hard it can brake on the ground.
    braking: f32,
    /// The place and the input of the tick before.
    was_at: Vec3,
    pressed: Input,
}

impl Now<'_> {
    /// The movement that brings it to rest at the aim.
    fn arriving(&self, runs: bool) -> Vec3 {
        let (way, far) =
            self.agent.horizontal(self.input_plan.aim - self.feet).normalize_and_length();
        let braking = if self.character.is_grounded() {
            self.braking
        } else {
            AIR_BRAKING * self.agent.gravity()
        };
        let braked = (2.0 * braking * far).sqrt().min(far / self.dt.max(0.04));
        if self.character.is_grounded() || self.character.state() == State::Swim {
            return self.crabbing(way, braked, runs);
        }
        // To brake in the air is no reason to land short.
        let needed = self
            .flight_seconds()
            .filter(|_| self.character.state() == State::Fall)
            .map_or(0.0, |left| far / left.max(0.1));
        let wanted = way * braked.max(needed);
        ((wanted - self.current()) / self.agent.speed(runs)).clamp_length_max(1.0)
    }

    /// The level velocity that it is given, against that of the aim.
    fn current(&self) -> Vec3 {
        self.agent.horizontal(
            self.character.velocity() - self.character.own_velocity() - self.aim_velocity,
        )
    }

    /// The movement that takes it straight along `way` at up to `speed`, on a floor that may flow.
    fn crabbing(&self, way: Vec3, speed: f32, runs: bool) -> Vec3 {
        // A small current comes of slopes and walls.
        let current = Some(self.current())
            .filter(|it| it.length() > self.agent.sized(0.5))
            .unwrap_or_default();
        let swims = self.character.state() == State::Swim;
        let top = if swims {
            self.agent.tuning.swim_speed().max(f32::EPSILON)
        } else {
            self.agent.speed(runs)
        };
        let across = ((way * current.dot(way) - current) / top).clamp_length_max(0.9);
        let left = (1.0 - across.length_squared()).sqrt();
        across + way * ((speed - current.dot(way)) / top).max(-left).min(left)
    }

    /// How long until its flight as it is comes down to the height of the aim, if it ever does.
    fn flight_seconds(&self) -> Option<f32> {
        let (rise, gravity) =
            ((self.input_plan.aim - self.feet).dot(self.agent.up), self.agent.gravity());
        let rising = self.character.velocity().dot(self.agent.up);
        let squared = rising * rising - 2.0 * gravity * rise;
        (squared >= 0.0).then(|| (rising + squared.sqrt()) / gravity)
    }

    /// Measured on the level.
    fn distance_to_aim(&self) -> f32 {
        self.agent.horizontal(self.input_plan.aim - self.feet).length()
    }

    fn falls_short(&self, runs: bool) -> bool {
        let far = self.distance_to_aim();
        self.flight_seconds().is_none_or(|seconds| self.agent.speed(runs) * seconds < far)
    }
}

impl Attempt {
    /// One for a body that is in the middle of a move already. On a ladder or a pole it `descends`, or else climbs.
    pub(crate) fn under_way(descends: bool) -> Self {
        Self { seconds: f32::EPSILON, has_begun: true, has_left: true, descends, ..Self::default() }
    }

    pub(crate) fn step(
        &mut self,
        Cue { input_plan, velocities }: &Cue,
        agent: &Agent,
        character: &Character,
        feet: Vec3,
        dt: f32,
    ) -> Step {
        let (was_at, pressed) = self.last.unwrap_or((feet, Input::default()));
        let was_at = was_at + velocities[usize::from(self.has_left)] * dt;
        let is_still = self.last.is_some() && feet.distance(was_at) < agent.sized(0.15) * dt;
        self.stalled = if is_still { self.stalled + dt } else { 0.0 };
        self.seconds += dt;
        let now = Now {
            input_plan,
            aim_velocity: velocities[1],
            agent,
            character,
            feet,
            dt,
            braking: agent.braking(1.0 - self.slip),
            was_at,
            pressed,
        };
        self.note_game_move(&now);
        let step = match input_plan.link_kind {
            LinkKind::Walk | LinkKind::Crouch => self.stride(&now),
            LinkKind::Shimmy => self.shimmy(&now),
            LinkKind::Custom(own) => self.perform(&now, own),
            _ if self.has_left && is_settled(character) => Step::Done,
            _ if !is_settled(character) && self.has_begun => self.fly(&now),
            _ if character.state() == State::Hang => self.leave_lip(&now),
            LinkKind::Climb | LinkKind::Hop | LinkKind::Release => Step::Failed,
            _ => self.leave_ground(&now),
        };
        if let Step::Go(input) = step {
            self.last = Some((feet, input));
        }
        step
    }

    fn stride(&mut self, now: &Now) -> Step {
        let (offset, state) =
            (now.agent.horizontal(now.input_plan.aim - now.feet), now.character.state());
        // A character that was just put down is in the air for a tick.
        let is_held = is_settled(now.character) && state != State::Hang;
        let was_thrown = self.aloft > CRACK_SECONDS;
        self.aloft = if is_held { 0.0 } else { self.aloft + now.dt };
        self.has_left = match self.crosses_cracks {
            // In the air, the aim is still the best place to steer to.
            true => was_thrown && (is_held || state == State::Hang),
            false => !is_held && (self.has_begun || self.seconds > STALL_SECONDS),
        };
        self.has_begun |= is_held;
        let stride = now.character.own_velocity().length() * now.dt;
        let near = now.agent.sized(THERE).max(if self.passes {
            stride.max(now.agent.sized(0.2))
        } else {
            0.0
        });
        let is_past = self.passes
            && offset.dot(now.input_plan.way) < 0.0
            && offset.length() < now.agent.cell();
        let skid = now.character.own_velocity().length_squared() / (2.0 * now.braking);
        let can_stop = self.passes || self.slip == 0.0 || skid < near;
        if is_held && can_stop && (offset.length() < near || is_past) {
            return Step::Done;
        }
        if self.has_left || self.stalled > STALL_SECONDS {
            return Step::Failed;
        }
        let mut input = Input::moving(if self.passes {
            let fastest = self
                .run_out
                .map_or(f32::MAX, |it| (2.0 * now.braking * (offset.length() + it)).sqrt());
            now.crabbing(offset.normalize_or_zero(), fastest, self.runs)
        } else {
            now.arriving(self.runs)
        });
        (input.crouch, input.run) = (now.input_plan.link_kind == LinkKind::Crouch, self.runs);
        Step::Go(input)
    }

    fn shimmy(&mut self, now: &Now) -> Step {
        let [far, was_far] = [now.feet, now.was_at].map(|place| place.distance(now.input_plan.aim));
        let is_stopped = self.stalled > STALL_SECONDS;
        if now.character.state() != State::Hang {
            return Step::Failed;
        }
        if far < now.agent.sized(0.1)
            || (far < now.agent.cell()
                && (is_stopped || (far > was_far && self.seconds > STALL_SECONDS)))
        {
            return Step::Done;
        }
        if is_stopped {
            return Step::Failed;
        }
        let mut input = Input::default();
        input.shimmy = now.input_plan.side;
        Step::Go(input)
    }

    /// Goes along the lip to where the rehearsal was, and sets off.
    fn leave_lip(&mut self, now: &Now) -> Step {
        let (mut input, link_kind) = (Input::default(), now.input_plan.link_kind);
        let aside = (now.input_plan.take_off - now.feet)
            .dot(now.character.heading().cross(now.agent.up))
            / now.agent.sized(1.0);
        let is_at_rest = link_kind == LinkKind::Climb
            || self.seconds > now.dt * 1.5
                && now.character.own_velocity().length() < now.agent.sized(0.6);
        if self.stalled > 2.0 * STALL_SECONDS {
            return Step::Failed;
        }
        if aside.abs() > 0.08 && self.stalled < STALL_SECONDS && !self.has_begun {
            input.shimmy = (aside * 5.0).clamp(-1.0, 1.0);
        } else if is_at_rest {
            (input.climb, input.release) =
                (link_kind == LinkKind::Climb, link_kind == LinkKind::Release);
            input.jump = !input.climb && !input.release;
            (input.shimmy, input.movement, self.has_begun) =
                (now.input_plan.side, now.input_plan.way * f32::from(input.jump), true);
        }
        Step::Go(input)
    }

    fn leave_ground(&mut self, now: &Now) -> Step {
        let InputPlan { link_kind, way, take_off, aim, .. } = *now.input_plan;
        self.has_begun |= is_settled(now.character);
        if self.stalled > 2.0 * STALL_SECONDS {
            return Step::Failed;
        }
        let (left, stride) =
            ((take_off - now.feet).dot(way), now.character.own_velocity().dot(way) * now.dt);
        let jumps = matches!(
            link_kind,
            LinkKind::Jump
                | LinkKind::RunningJump
                | LinkKind::Glide
                | LinkKind::WallJump
                | LinkKind::Rail
                | LinkKind::Custom(_)
        );
        if matches!(link_kind, LinkKind::Drop | LinkKind::Ladder)
            && (now.feet - aim).dot(way) > now.agent.sized(0.3)
        {
            return Step::Failed;
        }
        // It closes on the line of the rehearsal as it goes.
        let ahead = take_off + way * ((-left).max(0.0) + now.agent.sized(0.5));
        let mut input = Input::moving(now.agent.horizontal(ahead - now.feet).normalize_or(way));
        let has_bumped = self.stalled > BUMP_SECONDS;
        let is_due = self.has_begun && (left < stride / 2.0 || has_bumped);
        input.run = link_kind.runs();
        input.jump = jumps && is_due;
        input.climb = now.character.can_mantle() || (link_kind == LinkKind::Drop && has_bumped);
        if link_kind == LinkKind::Lower {
            // Each press feels along four edges, and a second would find no more.
            if now.pressed.release {
                return Step::Failed;
            }
            let is_facing = now.character.heading().dot(way) > 0.95;
            (input.movement, input.face) = (input.movement * 0.4 * f32::from(!is_due), Some(way));
            input.release = is_due && is_facing;
        }
        Step::Go(input)
    }

    fn fly(&mut self, now: &Now) -> Step {
        let (link_kind, state) = (now.input_plan.link_kind, now.character.state());
        let is_first = !std::mem::replace(&mut self.has_left, true);
        self.descends |= state == State::Lower;
        let runs = link_kind.runs();
        let mut input = Input::moving(now.arriving(runs));
        (input.run, input.climb) = (runs, now.character.can_mantle());
        // Over the aim, the way to it is only rounding, which must not turn the body from a lip.
        input.face =
            (now.distance_to_aim() < now.agent.sized(THERE)).then(|| now.character.heading());
        let jumps = runs || matches!(link_kind, LinkKind::Jump | LinkKind::WallJump);
        // An edge that came early is still jumped from.
        input.jump = state == State::Jump || (jumps && is_first && !now.pressed.jump);
        match state {
            State::Ladder => {
                (input.ascend, input.run) = (if self.descends { -1.0 } else { 1.0 }, false)
            }
            State::Pole if self.descends => (input.ascend, input.movement) = (-1.0, Vec3::ZERO),
            State::Pole if link_kind == LinkKind::Pole => return self.climb_pole(now),
            State::Rail | State::ZipLine if link_kind == LinkKind::Rail => {
                let along = now.agent.horizontal(now.character.own_velocity());
                let is_under_way = along.length() > now.agent.sized(1.0);
                (input, self.has_ridden) = (
                    Input::moving(if is_under_way {
                        along.normalize()
                    } else {
                        now.input_plan.way
                    }),
                    true,
                );
            }
            // The aim was on the rail.
            _ if self.has_ridden => input.movement = Vec3::ZERO,
            State::WallSlide if link_kind == LinkKind::WallJump => {
                (input.jump, self.has_kicked) = (!now.pressed.jump, true)
            }
            State::Fall | State::Glide if link_kind == LinkKind::Glide => input.glide = true,
            State::Fall
                if jumps
                    && link_kind != LinkKind::WallJump
                    && !is_first
                    && now.falls_short(runs) =>
            {
                self.press_air_move(now, &mut input)
            }
            _ => {}
        }
        if let State::Custom(own) = state {
            input = self.ask(now, own).unwrap_or(input);
        }
        if self.has_kicked {
            input.movement = now.character.heading();
        }
        if self.stalled > 2.0 * STALL_SECONDS && state != State::Climb {
            Step::Failed
        } else {
            Step::Go(input)
        }
    }

    /// Climbs until the aim is an easy jump or the pole ends, and jumps.
    fn climb_pole(&mut self, now: &Now) -> Step {
        let offset = now.input_plan.aim - now.feet;
        let (way, far) = now.agent.horizontal(offset).normalize_and_length();
        let mut input = Input::default();
        self.is_high_enough |=
            offset.dot(now.agent.up) < -far / 2.0 || self.stalled > STALL_SECONDS / 2.0;
        if self.is_high_enough {
            (input.movement, input.jump) = (way, true);
        } else {
            input.ascend = 1.0;
        }
        if self.stalled > 2.0 * STALL_SECONDS { Step::Failed } else { Step::Go(input) }
    }

    /// Each waits for the top of the one before.
    fn press_air_move(&mut self, now: &Now, input: &mut Input) {
        let settings = &now.agent.settings;
        let air_jumps = u32::from(settings.air_jump.enabled) * settings.air_jump.count as u32;
        let spins = air_jumps + u32::from(settings.spin.enabled) * settings.spin.count as u32;
        let is_far = now.distance_to_aim() > now.agent.sized(NEAR);
        let late = (PAST_THE_TOP_SECONDS - now.dt / 2.0).max(0.0);
        if now.pressed.jump
            || now.pressed.spin
            || now.character.own_velocity().dot(now.agent.up) > -now.agent.gravity() * late
        {
            return;
        }
        match self.air_moves {
            used if used < air_jumps => input.jump = true,
            used if used < spins => input.spin = true,
            used if used == spins && is_far => input.dash = true,
            _ => return,
        }
        self.air_moves += 1;
    }
}
