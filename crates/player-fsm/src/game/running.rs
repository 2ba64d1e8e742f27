//! A move of the game's own that is under way.

use glam::Vec3;

use super::move_set::{Member, MoveSet};
use crate::event::ReleaseCause;
use crate::motor::{
    Counts, Ended, GameMove, Motor, Outcome, Packed, Request, Standing, Start, Support, Timer, grip,
};
use crate::move_pose::MovePose;
use crate::state::{CustomState, State};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Running {
    /// An old snapshot has none, until its first step finds the move by its number.
    pub id: Option<u32>,
    pub state: CustomState,
    pub memory: Packed,
    pub seconds: f32,
    pub standing: Option<Standing>,
    pub holds_on: bool,
    pub crouches: bool,
}

impl Running {
    /// A move in the air that has just begun, and remembers nothing.
    pub(crate) fn new(id: Option<u32>, state: CustomState) -> Self {
        Self {
            id,
            state,
            memory: Packed::EMPTY,
            seconds: 0.0,
            standing: None,
            holds_on: false,
            crouches: false,
        }
    }

    /// The start of `member`, if it wants to begin and the game's rules let it.
    pub(crate) fn check(member: &Member, motor: &Motor) -> Option<Start<Self>> {
        let (behaviour, now) = (&member.behaviour, &motor.now());
        let start = match motor.memory.recall.ended.as_ref().filter(|it| it.id == member.id) {
            Some(ended) => behaviour.check_again(&ended.memory, ended.seconds, now),
            None => behaviour.check(now),
        }?;
        let holds_on = start.surface.is_some();
        if (holds_on && motor.is_running(Timer::Stunned))
            || !motor.may_enter(State::Custom(member.state))
        {
            return None;
        }
        let running = Self {
            memory: start.memory,
            standing: motor.support.standing().filter(|_| !holds_on),
            holds_on,
            ..Self::new(Some(member.id), member.state)
        };
        let start = start
            .remembering(running)
            .releasing(ReleaseCause::Interrupted)
            .stopping(&[Timer::Coyote]);
        Some(start.then(|running, motor| {
            motor.memory.recall.pressed = Default::default();
            motor.notes.refusal.set(None);
            if !running.holds_on {
                grip::let_go(motor, ReleaseCause::Interrupted);
            }
        }))
    }

    pub(crate) fn member<'a>(&self, moves: &'a MoveSet) -> Option<&'a Member> {
        moves.find(self.id, self.state)
    }

    pub(crate) fn support(&self) -> Support {
        self.standing
            .map_or(if self.holds_on { Support::Mount } else { Support::Air }, Support::Ground)
    }

    /// Gives the command its pose, in a tick that takes no step.
    pub(crate) fn show(&self, moves: &MoveSet, motor: &mut Motor) {
        motor.tick.command.pose = self.member(moves).map(|it| self.pose(it, motor));
    }

    fn pose(&self, member: &Member, motor: &Motor) -> MovePose {
        member.behaviour.pose(&self.memory, &motor.now()).relative_to(motor.feet)
    }

    #[inline(never)]
    pub(crate) fn step(&mut self, moves: &MoveSet, motor: &mut Motor) -> Outcome {
        // A press that the game has seen is not also a built-in jump.
        motor.memory.timers[Timer::JumpBuffer] = 0.0;
        motor.tick.game_move =
            GameMove { seconds: self.seconds, crouches: self.crouches, ..GameMove::default() };
        let member = self
            .member(moves)
            .filter(|_| motor.allows(Request::Continue(State::Custom(self.state))));
        self.id = member.map(|it| it.id).or(self.id);
        let outcome =
            member.map_or(Outcome::Finished, |it| it.behaviour.step(&mut self.memory, motor));
        let outcome = conclude(motor, outcome);
        if motor.support.is_firm() {
            motor.memory.spent = Counts::default();
        }
        if let (Some(member), Outcome::Continued) = (member, outcome) {
            motor.tick.command.pose = Some(self.pose(member, motor));
        }
        if let Some(member) = member.filter(|it| it.behaviour.is_remembered()) {
            motor.memory.recall.ended =
                Some(Ended { id: member.id, memory: self.memory, seconds: 0.0 });
        }
        (self.standing, self.holds_on) = (motor.support.standing(), motor.support.is_attached());
        (self.seconds, self.crouches) = (self.seconds + motor.dt, motor.tick.game_move.crouches);
        motor.tick.game_move.seconds = self.seconds;
        outcome
    }
}

/// Makes the body and the `outcome` agree, whatever the move did with the one and said of the other.
fn conclude(motor: &mut Motor, outcome: Outcome) -> Outcome {
    let (has_moved, is_in_the_air) =
        (motor.tick.game_move.has_moved, matches!(motor.support, Support::Air));
    match outcome {
        Outcome::Caught(_) if is_in_the_air && motor.memory.parent.is_some() => return outcome,
        // The hands may have taken a ledge that the move has passed over.
        _ if is_in_the_air => motor.leave_parent(),
        _ => {}
    }
    match outcome {
        Outcome::Continued if has_moved => {
            if is_in_the_air {
                motor.fly_on();
            }
            outcome
        }
        Outcome::Continued => {
            _ = if motor.support.is_ground() {
                motor.walk(Vec3::ZERO)
            } else {
                motor.follow(Vec3::ZERO)
            };
            conclude(motor, outcome)
        }
        Outcome::Landed(_) if !motor.support.is_ground() => outcome,
        Outcome::Slipped(_) | Outcome::Jumped(_) if is_in_the_air => outcome,
        _ => {
            if motor.support.is_ground() && !has_moved {
                motor.walk(motor.memory.velocity);
            }
            motor.let_go();
            motor.support.standing().map_or(Outcome::Finished, Outcome::Stood)
        }
    }
}
