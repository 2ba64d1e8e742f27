//! The ways in which a game's own move can move the body. Each takes any numbers, and keeps the support true.

use glam::{Mat3, Quat, Vec3};
use ledge_core::{ColliderId, Footing, Hit, Pose, Surface};

use super::air::{self, Flight};
use super::context::{Met, Motor};
use super::memory::{FASTEST_LAUNCH, Memory};
use super::outcome::Outcome;
use super::support::Support;
use super::timers::Timer;
use super::{ground, posture, wall};
use crate::command::{Load, Push};
use crate::event::JumpKind;
use crate::input::Buttons;

/// Under a slanted "up", rounding makes a level velocity rise by less than this many metres a second.
const LEAST_RISE: f32 = 1e-3;
/// The longest that a move can lock the steering, in seconds.
const LONGEST_LOCK: f32 = 1e6;
/// A move can multiply gravity by no more than this.
const HEAVIEST: f32 = 100.0;

/// A velocity within its limit. One that is not finite is none.
fn usable(velocity: Vec3) -> Vec3 {
    Some(velocity.clamp_length_max(FASTEST_LAUNCH)).filter(|it| it.is_finite()).unwrap_or_default()
}

impl Motor<'_> {
    /// Goes over the ground at the horizontal part of `velocity`. The body follows stairs and slopes, and rides platforms.
    /// With no ground under it, it falls until it lands, and the outcome is [`Outcome::Airborne`].
    pub fn walk(&mut self, velocity: Vec3) -> Outcome {
        self.let_go();
        let (velocity, rising) = (self.probes.horizontal(usable(velocity)), self.rising_speed());
        (self.memory.velocity, self.tick.game_move.has_moved) = (velocity, true);
        let standing = match self.support.standing() {
            Some(standing) => ground::travel(self, standing, velocity * self.dt),
            None => {
                self.set_rising_speed(rising);
                let flight = Flight { catches: false, ..Flight::free(self) };
                let Some(Outcome::Landed(floor)) = air::fly(self, velocity * self.dt, flight)
                else {
                    return Outcome::Airborne;
                };
                let (standing, landed) = ground::touch_down(self, floor);
                self.emit(landed);
                Some(standing)
            }
        };
        self.support = standing.map_or(Support::Air, Support::Ground);
        standing.map_or(Outcome::Airborne, |_| Outcome::Continued)
    }

    /// Goes through the air at `velocity`, with no gravity. It keeps the motion of a platform that it has left, as a
    /// jump does, but not that of a launch. The outcome tells of ground under the soles, and of a ledge that the hands can catch on the way down.
    pub fn fly(&mut self, velocity: Vec3) -> Outcome {
        self.take_to_the_air();
        self.memory.velocity = usable(velocity);
        self.drift_with(self.memory.drift - self.memory.own_drift);
        let flight =
            Flight { gravity_factor: 0.0, fastest_fall: FASTEST_LAUNCH, ..Flight::free(self) };
        let stride = self.probes.horizontal(self.memory.velocity) * self.dt;
        self.take_flight(|motor| air::fly(motor, stride, flight))
    }

    /// Falls under a share of its gravity, and steers by the input. The outcomes are those of [`fly`](Self::fly).
    #[allow(clippy::manual_clamp, reason = "`clamp` keeps a NaN")]
    pub fn fall(&mut self, gravity_factor: f32) -> Outcome {
        self.take_to_the_air();
        let gravity_factor = gravity_factor.max(0.0).min(HEAVIEST) * self.medium.gravity_factor;
        let flight = Flight { gravity_factor, ..Flight::free(self) };
        self.take_flight(|motor| air::steer_and_fly(motor, flight))
    }

    fn take_flight(&mut self, fly: impl FnOnce(&mut Self) -> Option<Outcome>) -> Outcome {
        let Memory { drift, own_drift, drifts_aboard, .. } = *self.memory;
        let outcome = fly(self).unwrap_or(Outcome::Continued);
        self.tick.game_move.has_moved = true;
        self.tick.game_move.met = match outcome {
            Outcome::Landed(ground) => Some(Met::Ground { gap: ground.gap }),
            Outcome::Caught(_) => Some(Met::Lip { drift, own_drift, drifts_aboard }),
            _ => None,
        };
        outcome
    }

    /// Goes on in the air, though its flight has met ground that it could land on or a lip that it could hang from.
    pub(crate) fn fly_on(&mut self) {
        match self.tick.game_move.met.take() {
            Some(Met::Ground { gap }) => {
                self.rise(-gap.max(0.0));
                self.set_rising_speed(self.rising_speed().max(0.0));
            }
            Some(Met::Lip { drift, own_drift, drifts_aboard }) => {
                *self.memory = Memory { drift, own_drift, drifts_aboard, ..*self.memory };
            }
            None => {}
        }
    }

    /// Takes hold of a `surface`, as of a rope or a wall. It then carries the character, which no push can move.
    /// The move ends if that collider goes.
    pub fn hold_on(&mut self, surface: &Surface) {
        self.attach(surface);
        self.support = Support::Mount;
    }

    /// Goes at `velocity` relative to what it holds on to, along the world's axes. The outcome tells of ground that it has
    /// come down to. A character that holds on to nothing [flies](Self::fly).
    pub fn follow(&mut self, velocity: Vec3) -> Outcome {
        if !self.support.is_attached() {
            return self.fly(velocity);
        }
        (self.memory.velocity, self.tick.game_move.has_moved) = (usable(velocity), true);
        let mut rise = self.rising_speed() * self.dt;
        wall::stride_in_air(self, self.probes.horizontal(self.memory.velocity) * self.dt);
        let mut outcome = Outcome::Continued;
        if let Footing::Walkable(mut floor) = self.probes.ground(self.feet, (-rise).max(0.0)) {
            // The capsule floats over the soles, so only the lift keeps them out of the floor.
            let lifted = self.tuning.lift.step((-floor.gap).max(0.0), 0.0, self.dt).rise;
            let is_coming_down = rise < 0.0;
            rise = rise.max(lifted - floor.gap.max(0.0));
            floor.gap += rise;
            outcome = if is_coming_down { Outcome::Landed(floor) } else { outcome };
        }
        for hit in &self.probes.slide(&mut self.feet, self.up * rise) {
            self.stop_against(hit.normal);
        }
        outcome
    }

    /// Lets go of what it holds on to, and keeps the motion that this gave it.
    pub fn let_go(&mut self) {
        if self.support.is_attached() {
            self.take_to_the_air();
        }
    }

    /// Takes off at the speed that rises by `height`. Return the outcome, and a built-in jump goes on from there. If the
    /// jump button is down, letting go of it cuts that short.
    pub fn jump(&mut self, height: f32) -> Outcome {
        let kind = if self.support.is_ground() { JumpKind::Ground } else { JumpKind::Air };
        if self.memory.crouched && self.has_room_to_stand() {
            posture::set(self, false);
        }
        air::take_off(self, height.max(0.0));
        (self.memory.velocity, self.support) = (usable(self.memory.velocity), Support::Air);
        Outcome::Jumped(kind)
    }

    /// Sets its own velocity without moving it, as for the move that comes next. An upward one leaves the ground.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.memory.velocity = usable(velocity);
        if self.support.is_ground() && self.rising_speed() > LEAST_RISE {
            self.take_to_the_air();
        }
    }

    /// Keeps its horizontal speed until it lands, where steering would soon brake it. Call it as the move ends in the air.
    pub fn keep_speed(&mut self) {
        if matches!(self.support, Support::Air) {
            let covered = self.tick.elapsed - self.dt * f32::from(!self.tick.game_move.has_moved);
            let elapsed = std::mem::replace(&mut self.tick.elapsed, covered);
            self.coast();
            (self.tick.elapsed, self.memory.recall.coasts, self.input.run) = (elapsed, true, false);
        }
    }

    /// Keeps the input from steering for some `seconds`, so that a leap gets clear of what it has left.
    #[allow(clippy::manual_clamp, reason = "`clamp` keeps a NaN")]
    pub fn lock_steering(&mut self, seconds: f32) {
        self.memory.timers[Timer::NoSteering] = seconds.max(0.0).min(LONGEST_LOCK);
    }

    /// Moves a dynamic body to where its [bulk](ledge_core::Probes::bulk) would be at `pose`, by the end of the tick. It goes along
    /// with any platform that carries the character. Sweep it there first, since physics will stop it at what it meets.
    pub fn drag(&mut self, collider: ColliderId, pose: &Pose) {
        let Some(from) = self.probes.bulk(collider).map(|it| it.pose) else { return };
        let [velocity, angular_velocity] =
            [pose.position - from.position, from.turn_to(pose).to_scaled_axis()]
                .map(|it| usable(it / self.tick.dt));
        self.tick.command.load = Some(Load { collider, velocity, angular_velocity, hands: None });
    }

    /// Turns at once to the horizontal part of a `direction`.
    pub fn face(&mut self, direction: Vec3) {
        self.memory.heading = self.probes.horizontal(direction).normalize_or(self.memory.heading);
    }

    /// Makes a clip's `turn` in this step, to the left in radians, and returns the velocity for its root's `travel`.
    /// In that, +Z is ahead, +Y is up and +X is to the left.
    pub fn root_motion(&mut self, travel: Vec3, turn: f32) -> Vec3 {
        let (ahead, up) = (self.memory.heading, self.up);
        self.face(Quat::from_axis_angle(up, turn) * ahead);
        Mat3::from_cols(up.cross(ahead), up, ahead) * travel / self.dt
    }

    /// Keeps the body crouched until the move ends, or frees it to stand up once it has room.
    pub fn crouch(&mut self, crouches: bool) {
        self.tick.game_move.crouches = crouches;
        if crouches {
            posture::set(self, true);
        }
    }

    /// Gives a dynamic body an `impulse`, in newton seconds, where it was `hit`. A tick has room for four pushes.
    pub fn push(&mut self, hit: &Hit, impulse: Vec3) {
        let (collider, point) = (hit.surface.collider, hit.point);
        let mass = self.probes.collider_state(collider).map(|it| it.mass).filter(|&it| it > 0.0);
        let most = mass.map_or(f32::MAX, |it| it * FASTEST_LAUNCH);
        self.add_push(Push { collider, point, impulse }, most);
    }

    fn take_to_the_air(&mut self) {
        self.leave_parent();
        self.support = Support::Air;
    }
}

impl Motor<'_> {
    /// Brings the recall up to the coming step.
    pub(crate) fn update_recall(&mut self) {
        let (is_stunned, recall) = (self.is_running(Timer::Stunned), &mut self.memory.recall);
        if self.pressed != Buttons::default() || is_stunned {
            (recall.pressed, recall.seconds_pressed) = (self.pressed, 0.0);
        }
        recall.coasts &= matches!(self.support, Support::Air);
        // A run would add to the speed that is kept, and so to each jump of a chain.
        self.input.run &= !recall.coasts;
        recall.ended.take_if(|_| self.support.is_firm());
    }

    /// Counts the step that has been taken. Until then its length is not known, since a fast one is cut short.
    pub(crate) fn age_recall(&mut self) {
        let recall = &mut self.memory.recall;
        recall.seconds_pressed += self.dt;
        if let Some(ended) = &mut recall.ended {
            ended.seconds += self.dt;
        }
    }
}
