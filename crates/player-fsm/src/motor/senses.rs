//! The questions that a move may ask. None of them changes the character.

use glam::Vec3;
use ledge_core::{Refusal, Surface};

use super::context::{Motor, Request};
use super::timers::Timer;
use crate::state::State;

impl Motor<'_> {
    /// How long the game's own move has lasted, in the character's own time. It is 0 in the first step.
    pub fn seconds(&self) -> f32 {
        self.tick.game_move.seconds
    }

    /// Takes a `point` of the world into the space of the collider that the character stands on or holds.
    /// Keep places in that space, and they follow a platform.
    pub fn to_local(&self, point: Vec3) -> Vec3 {
        self.parent_pose().to_local(point)
    }

    /// Takes a `point` into the space that will be the local one once the character holds a `surface`.
    pub fn local_to(&self, surface: &Surface, point: Vec3) -> Vec3 {
        self.space_of(surface).to_world(point)
    }

    /// Takes a `point` from the local space back to the world.
    pub fn to_world(&self, point: Vec3) -> Vec3 {
        self.parent_pose().to_world(point)
    }

    /// The acceleration of a fall where the character is.
    pub fn gravity(&self) -> f32 {
        self.settings.air.gravity * self.medium.gravity_factor
    }

    /// Its velocity in the world, with what a platform or a launch has given it.
    pub fn world_velocity(&self) -> Vec3 {
        self.memory.velocity + self.inherited_velocity()
    }

    /// Its velocity as seen from a `surface`, which may move. That will be its own once it holds on there.
    pub fn velocity_against(&self, surface: &Surface) -> Vec3 {
        self.world_velocity() - self.velocity_of(surface, self.feet)
    }

    /// Whether it stands upright, or could.
    pub fn has_room_to_stand(&self) -> bool {
        super::posture::has_room_to_stand(self)
    }

    /// Passes a probe's answer on, and reports a refusal.
    pub fn accept<T>(&self, answer: Result<T, Refusal>) -> Option<T> {
        answer.inspect_err(|&refusal| self.refuse(refusal)).ok()
    }

    /// Reports why a move did not happen, for the overlay and for [`Character::refusal`](crate::Character::refusal).
    pub fn refuse(&self, refusal: Refusal) {
        // Falling past a refused lip ends in a bare wall, which must not hide the real reason.
        let interest = |refusal| match refusal {
            Refusal::OutOfReach { .. } | Refusal::Hangable => 0,
            Refusal::NoTop { .. } | Refusal::TopTooShallow { .. } => 1,
            _ => 2,
        };
        if interest(refusal) >= self.notes.refusal.get().map_or(0, interest) {
            tracing::trace!(%refusal);
            self.notes.refusal.set(Some(refusal));
        }
    }

    /// Whether the game's rules allow something. A veto is reported as a refusal.
    pub(crate) fn allows(&self, request: Request) -> bool {
        let is_allowed = self.tick.referee.is_none_or(|it| it.allows(request, self));
        if !is_allowed {
            self.refuse(Refusal::Vetoed);
        }
        is_allowed
    }

    /// Whether they let `state` begin.
    pub(crate) fn may_enter(&self, state: State) -> bool {
        let is_asked = State::FORBIDDABLE.contains(&state) || matches!(state, State::Custom(_));
        (!is_asked || self.allows(Request::Continue(state))) && self.allows(Request::Begin(state))
    }

    /// Whether they neither let a built-in `state` begin nor go on.
    #[inline]
    pub(crate) fn is_forbidden(&self, state: State) -> bool {
        self.tick.forbidden >> state.index() & 1 == 1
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

    /// Whether a press of climb is waiting, and may be obeyed.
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
    pub fn has_full_hands(&self) -> bool {
        self.input.holding || self.memory.load.is_some()
    }

    #[inline]
    pub(crate) fn margin(&self) -> f32 {
        self.probes.body().margin()
    }

    /// Its own speed along up.
    #[inline]
    pub(crate) fn rising_speed(&self) -> f32 {
        self.memory.velocity.dot(self.up)
    }
}
