//! The body in the middle of a tick, with all that it can sense.

use glam::Vec3;
use ledge_core::{Frame, Medium, Probes, Refusal, World};

use super::memory::Memory;
use super::neighbour::{Measured, WATCHED};
use super::support::Support;
use super::timers::Timer;
use crate::command::Command;
use crate::event::Event;
use crate::input::{Buttons, Input};
use crate::rules::{Rules, Situation};
use crate::settings::Tuning;
use crate::settings::resolved::Settings;
use crate::state::State;

/// Lets a press count on its own step even when its buffer is set to nothing.
const INSTANT: f32 = 1e-6;

pub(crate) struct Motor<'a> {
    pub memory: &'a mut Memory,
    /// The state of the current move. The machine keeps this and `support` up to date.
    pub state: State,
    pub support: Support,
    pub tuning: &'a Tuning,
    pub settings: &'a Settings,
    pub probes: Probes<'a>,
    /// The game's own, if it has any.
    pub rules: Option<&'a mut dyn Rules>,
    /// The input that the game gave.
    pub wanted: Input,
    /// The input to obey on this step.
    pub input: Input,
    /// The buttons that went down. They are cleared after the first step.
    pub pressed: Buttons,
    pub command: &'a mut Command,
    /// Where the soles have got to. Until the ride, that is in the world as it is before the step.
    pub feet: Vec3,
    /// The body's up.
    pub up: Vec3,
    /// The up that was asked for, which differs while the body turns over.
    pub gravity_up: Vec3,
    /// The length of the current step.
    pub dt: f32,
    /// How much of the tick the moves have covered, counting the step that is being taken.
    pub elapsed: f32,
    /// The part of this tick's drift that the moves covered while it was still their own velocity.
    pub coasted: Vec3,
    /// How fast it was falling by itself as the step began.
    pub falling_speed: f32,
    /// The states that the game forbids on this step, a bit for each by its index.
    forbidden: u32,
    /// What the parent is like, if there is one.
    pub frame: Frame,
    /// The water, wind and gravity round the body, as the step began.
    pub medium: Medium,
    /// The share of its top speed that those and its load leave it.
    pub speed_factor: f32,
    /// Until it has, in this tick, those two are as in still air.
    pub has_felt_anything: bool,
    /// The neighbours that were watched on the last tick.
    pub measured: [Option<Measured>; WATCHED],
}

impl<'a> Motor<'a> {
    #[inline]
    pub(crate) fn new(
        memory: &'a mut Memory,
        tuning: &'a Tuning,
        world: &'a dyn World,
        input: Input,
        command: &'a mut Command,
        feet: Vec3,
        gravity_up: Vec3,
    ) -> Self {
        let (settings, up) = (&tuning.settings, memory.up);
        let motion = memory.last.map_or(Vec3::ZERO, |last| last.velocity * last.dt);
        let probes =
            Probes::new(world, &tuning.posture(memory.crouched).body, up).expecting(feet, motion);
        let frame = Frame::default();
        Self {
            memory,
            state: State::Fall,
            support: Support::Air,
            tuning,
            settings,
            probes,
            rules: None,
            wanted: input,
            input,
            pressed: Buttons::default(),
            command,
            feet,
            up,
            gravity_up,
            dt: 0.0,
            elapsed: 0.0,
            coasted: Vec3::ZERO,
            falling_speed: 0.0,
            forbidden: 0,
            frame,
            medium: Medium::STILL_AIR,
            speed_factor: 1.0,
            has_felt_anything: false,
            measured: [None; WATCHED],
        }
    }

    #[inline]
    pub(crate) fn begin_step(&mut self) {
        self.input = self.wanted;
        self.memory.can_mantle = false;
        self.falling_speed = -self.rising_speed();
        if self.rules.is_some() {
            self.ask_what_is_forbidden();
        }
        if self.is_running(Timer::Stunned) {
            let (holding, crouch) = (self.wanted.holding, self.memory.crouched);
            self.input = Input { holding, crouch, ..Input::default() };
            self.pressed = Buttons::default();
        }
    }

    #[cold]
    fn ask_what_is_forbidden(&mut self) {
        self.forbidden = self.ask(|rules, now| {
            let forbidden = State::FORBIDDABLE.iter().filter(|&&state| rules.forbids(state, now));
            forbidden.fold(0, |bits, state| bits | 1 << state.index())
        });
    }

    /// Whether the game neither lets `state` begin nor go on.
    #[inline]
    pub(crate) fn is_forbidden(&self, state: State) -> bool {
        self.forbidden >> state.index() & 1 == 1
    }

    /// Lets the game's rules change the input, for the whole of a tick of `dt`.
    #[cold]
    pub(crate) fn adjust_input(&mut self, dt: f32) {
        let (mut input, mut buttons) = (self.input, self.memory.buttons);
        (self.dt, self.pressed) =
            (dt, if dt > 0.0 { buttons.update(&input) } else { Buttons::default() });
        self.ask(|rules, now| rules.adjust_input(&mut input, now));
        self.wanted = input.sanitized(self.up);
        self.input = self.wanted;
    }

    /// Finds the presses in the input of this tick.
    #[inline]
    pub(crate) fn find_presses(&mut self) {
        self.pressed = self.memory.buttons.update(&self.wanted);
        if self.pressed.jump {
            self.memory.timers[Timer::JumpBuffer] = self.settings.jump.buffer_seconds + INSTANT;
        }
        if self.wanted.climb {
            self.memory.timers[Timer::ClimbBuffer] =
                self.settings.hang.early_press_seconds + INSTANT;
        }
    }

    pub(crate) fn end_step(&mut self) {
        self.pressed = Buttons::default();
        self.memory.timers.count_down(self.dt);
    }

    pub(crate) fn emit(&mut self, event: Event) {
        tracing::debug!(?event);
        if self.command.events.try_push(event).is_err() {
            tracing::warn!(?event, "too many events in one tick; this one is dropped");
        }
    }

    /// Puts a question to the game's own rules.
    #[inline]
    pub(crate) fn ask<T>(&mut self, question: impl FnOnce(&mut dyn Rules, &Situation) -> T) -> T {
        let situation = Situation {
            state: self.memory.shown(self.state),
            is_grounded: self.support.is_ground(),
            feet: self.feet,
            velocity: self.memory.velocity,
            heading: self.memory.heading,
            input: &self.wanted,
            jump_pressed: self.pressed.jump,
            dt: self.dt,
            probes: self.probes,
            tuning: self.tuning,
            pressed: self.pressed.game,
        };
        question(self.rules.as_deref_mut().unwrap_or(&mut ()), &situation)
    }

    /// Whether the game's own rules allow a move. A veto is remembered as a refusal.
    pub(crate) fn is_allowed(
        &mut self,
        rule: impl FnOnce(&mut dyn Rules, &Situation) -> bool,
    ) -> bool {
        let is_allowed = self.ask(rule);
        if !is_allowed {
            self.refuse(Refusal::Vetoed);
        }
        is_allowed
    }

    /// Whether the game's own rules let `state` begin.
    pub(crate) fn may_enter(&mut self, state: State) -> bool {
        let is_forbidden = self.is_forbidden(state);
        self.is_allowed(|rules, now| !is_forbidden && rules.allows_state(state, now))
    }

    /// Passes a probe's answer on, and remembers a refusal.
    pub(crate) fn accept<T>(&mut self, answer: Result<T, Refusal>) -> Option<T> {
        answer.inspect_err(|&refusal| self.refuse(refusal)).ok()
    }

    pub(crate) fn refuse(&mut self, refusal: Refusal) {
        // Falling past a refused lip ends in a bare wall, which must not hide the real reason.
        let interest = |refusal| match refusal {
            Refusal::OutOfReach { .. } | Refusal::Hangable => 0,
            Refusal::NoTop { .. } | Refusal::TopTooShallow { .. } => 1,
            _ => 2,
        };
        if interest(refusal) >= self.memory.refusal.map_or(0, interest) {
            tracing::trace!(%refusal);
            self.memory.refusal = Some(refusal);
        }
    }

    #[inline]
    pub(crate) fn is_running(&self, timer: Timer) -> bool {
        self.memory.timers[timer] > 0.0
    }

    /// Whether a press of jump is waiting, and may be obeyed.
    #[inline]
    pub(crate) fn wants_jump(&self) -> bool {
        self.is_running(Timer::JumpBuffer) && !self.is_running(Timer::Stunned)
    }

    /// The same for climb.
    #[inline]
    pub(crate) fn wants_climb(&self) -> bool {
        self.is_running(Timer::ClimbBuffer) && !self.is_running(Timer::Stunned)
    }

    #[inline]
    pub(crate) fn can_steer(&self) -> bool {
        !(self.is_running(Timer::NoSteering) || self.is_running(Timer::Stunned))
    }

    /// Whether the game says that the hands are full, or they carry a load.
    #[inline]
    pub(crate) fn has_full_hands(&self) -> bool {
        self.input.holding || self.memory.load.is_some()
    }

    pub(crate) fn crush(&mut self) {
        if !std::mem::replace(&mut self.memory.crushed, true) {
            self.emit(Event::Crushed);
        }
    }

    #[inline]
    pub(crate) fn skin(&self) -> f32 {
        self.probes.body().skin()
    }

    /// Its own speed along up.
    #[inline]
    pub(crate) fn rising_speed(&self) -> f32 {
        self.memory.velocity.dot(self.up)
    }

    pub(crate) fn set_rising_speed(&mut self, speed: f32) {
        self.memory.velocity = self.probes.level(self.memory.velocity) + self.up * speed;
    }

    /// Takes away the part of its velocity that goes into a surface.
    pub(crate) fn stop_against(&mut self, normal: Vec3) {
        self.memory.velocity -= normal * self.memory.velocity.dot(normal).min(0.0);
    }

    /// Moves straight up or down as far as there is room, and returns how far that was.
    #[inline]
    pub(crate) fn rise(&mut self, height: f32) -> f32 {
        let blocked = self.probes.sweep(self.feet, self.up * height.signum(), height.abs());
        let risen = blocked.map_or(height, |hit| hit.distance.copysign(height));
        self.feet += self.up * risen;
        risen
    }

    /// Turns the heading toward a level direction by at most `angle` radians.
    #[inline]
    pub(crate) fn turn_toward(&mut self, direction: Vec3, angle: f32) {
        let (heading, left) = (self.memory.heading, self.up.cross(self.memory.heading));
        let (along, across) = (direction.dot(heading), direction.dot(left));
        let is_there = across.abs() < 1e-6 * along;
        if angle > 0.0 && !is_there && direction.try_normalize().is_some() {
            let (sine, cosine) = across.atan2(along).min(angle).max(-angle).sin_cos();
            self.memory.heading = (heading * cosine + left * sine).normalize_or(heading);
        }
    }
}
