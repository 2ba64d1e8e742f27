//! Putting the motor's questions to a game's rules.

use std::cell::RefCell;

use super::rules::Rules;
use crate::input::Input;
use crate::motor::{Motor, Referee, Request};

/// Rules, lent to one tick. They may keep count of what they are asked, even by a check that only reads the character.
pub(crate) struct LentRules<'a>(pub RefCell<&'a mut dyn Rules>);

impl Referee for LentRules<'_> {
    fn allows(&self, request: Request, motor: &Motor) -> bool {
        let (mut rules, now) = (self.0.borrow_mut(), &motor.now());
        match request {
            Request::Grab(ledge) => rules.allows_grab(ledge, now),
            Request::Climb(ledge) => rules.allows_climb(ledge, now),
            Request::Vault(vault) => rules.allows_vault(vault, now),
            Request::PickUp(body) => rules.allows_pick_up(body, now),
            Request::Begin(state) => rules.allows_state(state, now),
            Request::Continue(state) => !rules.forbids(state, now),
        }
    }

    fn adjust_input(&self, input: &mut Input, motor: &Motor) {
        self.0.borrow_mut().adjust_input(input, &motor.now());
    }
}
