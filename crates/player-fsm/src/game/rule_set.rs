//! The rules of several scripts, as one.

use std::sync::{Arc, Mutex, PoisonError};

use ledge_core::{Ledge, Surface, Vault};

use super::rules::Rules;
use crate::input::Input;
use crate::motor::Situation;
use crate::state::State;

type Shared = Arc<Mutex<dyn Rules + Send>>;

/// Several [`Rules`], each under a name. Any of them can veto a move.
#[derive(Clone, Default)]
pub struct RuleSet {
    members: Vec<(String, Shared)>,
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
        self.members.extract_if(.., |(own, _)| own == name).count() > 0
    }

    /// Whether it has no rules.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    fn all(&self, mut allows: impl FnMut(&mut dyn Rules) -> bool) -> bool {
        self.members.iter().all(|(_, rules)| ask(rules, &mut allows))
    }
}

fn ask<T>(rules: &Shared, question: impl FnOnce(&mut dyn Rules) -> T) -> T {
    question(&mut *rules.lock().unwrap_or_else(PoisonError::into_inner))
}

impl Rules for RuleSet {
    fn adjust_input(&mut self, input: &mut Input, situation: &Situation) {
        for (_, rules) in &self.members {
            ask(rules, |rules| rules.adjust_input(input, situation));
        }
    }

    fn forbids(&mut self, state: State, situation: &Situation) -> bool {
        !self.all(|rules| !rules.forbids(state, situation))
    }

    fn allows_grab(&mut self, ledge: &Ledge, situation: &Situation) -> bool {
        self.all(|rules| rules.allows_grab(ledge, situation))
    }

    fn allows_climb(&mut self, ledge: &Ledge, situation: &Situation) -> bool {
        self.all(|rules| rules.allows_climb(ledge, situation))
    }

    fn allows_vault(&mut self, vault: &Vault, situation: &Situation) -> bool {
        self.all(|rules| rules.allows_vault(vault, situation))
    }

    fn allows_state(&mut self, state: State, situation: &Situation) -> bool {
        self.all(|rules| rules.allows_state(state, situation))
    }

    fn allows_pick_up(&mut self, body: &Surface, situation: &Situation) -> bool {
        self.all(|rules| rules.allows_pick_up(body, situation))
    }
}

impl std::fmt::Debug for RuleSet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_set().entries(self.members.iter().map(|(name, _)| name)).finish()
    }
}
