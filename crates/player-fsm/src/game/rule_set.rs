//! The rules of several scripts, as one.

use std::sync::{Arc, Mutex, PoisonError};

use ledge_core::{Ledge, Surface, Vault};

use super::rules::Rules;
use crate::input::{Buttons, Input};
use crate::motor::Situation;
use crate::state::State;

type Shared = Arc<Mutex<dyn Rules + Send>>;

/// Several [`Rules`], each under a name. Any of them can veto a move.
#[derive(Clone, Default)]
pub struct RuleSet {
    members: Vec<(String, Shared)>,
    /// What they last made of an input.
    adjusted: Option<Input>,
    /// The buttons of that input as it came. The character remembers only those that they left down.
    pub(crate) given: Option<Buttons>,
}

impl RuleSet {
    /// Adds `rules` after the others, or in place of those that already have this `name`.
    pub fn add(&mut self, name: &str, rules: Arc<Mutex<dyn Rules + Send>>) {
        match self.members.iter_mut().find(|(own, _)| own == name) {
            Some((_, old)) => *old = rules,
            None => self.members.push((name.into(), rules)),
        }
    }

    /// Takes out the rules with this `name`, and returns whether there were any.
    pub fn remove(&mut self, name: &str) -> bool {
        let removed = self.members.extract_if(.., |(own, _)| own == name).count();
        if self.is_empty() {
            self.forget_input();
        }
        removed > 0
    }

    /// Whether it has no rules.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Its vetoes alone, for a rehearsal. The flag is raised if any of them says no.
    pub fn rehearsal<'a>(&'a self, has_vetoed: &'a mut bool) -> Vetoes<'a> {
        Vetoes(self, has_vetoed)
    }

    /// Forgets the last input, before some steps that it will not see.
    pub(crate) fn forget_input(&mut self) {
        (self.adjusted, self.given) = (None, None);
    }

    pub(crate) fn adjusted(&self) -> Option<Input> {
        self.adjusted.filter(|_| !self.is_empty())
    }

    fn all(&self, now: &Situation, allows: impl Fn(&mut dyn Rules, &Situation) -> bool) -> bool {
        self.members.iter().all(|(_, rules)| ask(rules, |rules| allows(rules, now)))
    }
}

fn ask<T>(rules: &Shared, question: impl FnOnce(&mut dyn Rules) -> T) -> T {
    question(&mut *rules.lock().unwrap_or_else(PoisonError::into_inner))
}

/// The vetoes of a type whose `all` puts a question to each of several rules.
macro_rules! vetoes {
    () => {
        fn forbids(&mut self, state: State, now: &Situation) -> bool {
            !self.all(now, |rules, now| !rules.forbids(state, now))
        }

        fn allows_grab(&mut self, ledge: &Ledge, now: &Situation) -> bool {
            self.all(now, |rules, now| rules.allows_grab(ledge, now))
        }

        fn allows_climb(&mut self, ledge: &Ledge, now: &Situation) -> bool {
            self.all(now, |rules, now| rules.allows_climb(ledge, now))
        }

        fn allows_vault(&mut self, vault: &Vault, now: &Situation) -> bool {
            self.all(now, |rules, now| rules.allows_vault(vault, now))
        }

        fn allows_state(&mut self, state: State, now: &Situation) -> bool {
            self.all(now, |rules, now| rules.allows_state(state, now))
        }

        fn allows_pick_up(&mut self, body: &Surface, now: &Situation) -> bool {
            self.all(now, |rules, now| rules.allows_pick_up(body, now))
        }
    };
}

impl Rules for RuleSet {
    fn adjust_input(&mut self, input: &mut Input, situation: &Situation) {
        let (mut now, before) = (*situation, self.given.unwrap_or(situation.memory.buttons));
        let mut given = before;
        let pressed = given.update(input);
        // A button that goes down while its time stands still is pressed once that runs again.
        self.given = Some(if now.dt > 0.0 { given } else { given.and(before) });
        if now.dt > 0.0 {
            (now.pressed, now.jump_pressed) = (pressed, pressed.jump);
        }
        for (_, rules) in &self.members {
            ask(rules, |rules| rules.adjust_input(input, &now));
        }
        self.adjusted = Some(*input);
    }

    vetoes!();
}

/// Two sets are equal if they hold the very same rules.
impl PartialEq for RuleSet {
    fn eq(&self, other: &Self) -> bool {
        self.members.len() == other.members.len()
            && self.members.iter().zip(&other.members).all(|(a, b)| Arc::ptr_eq(&a.1, &b.1))
    }
}

impl std::fmt::Debug for RuleSet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_set().entries(self.members.iter().map(|(name, _)| name)).finish()
    }
}

/// The vetoes of a [`RuleSet`], as a rehearsal asks for them.
#[derive(Debug)]
pub struct Vetoes<'a>(&'a RuleSet, &'a mut bool);

impl Vetoes<'_> {
    fn all(
        &mut self,
        now: &Situation,
        allows: impl Fn(&mut dyn Rules, &Situation) -> bool,
    ) -> bool {
        let mut now = *now;
        now.is_rehearsal = true;
        let is_allowed = self.0.all(&now, allows);
        *self.1 |= !is_allowed;
        is_allowed
    }
}

impl Rules for Vetoes<'_> {
    vetoes!();
}
