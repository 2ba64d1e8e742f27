//! How other scripts change a character: with rules, and with modifiers.

use std::sync::{Arc, Mutex};

use player_fsm::Rules;
use player_fsm::settings::{Modifier, ModifierId};

use super::Character;

impl Character {
    /// Lends it a game's own states and vetoes, in place of those from any earlier call of this; `()`
    /// is none. It is [`Character::add_rules`] with an empty name.
    pub fn set_rules(&mut self, rules: Arc<Mutex<dyn Rules + Send>>) {
        self.add_rules("", rules);
    }

    /// Lends it states, vetoes and changes of input beside any others, or in place of those with the same `name`. The
    /// game may keep a clone to read or change them.
    ///
    /// Any rules can veto a move, and the first to ask for a state gets it. They are not saved with the
    /// scene, so add them in `on_start`; the name finds those whose state was under way.
    pub fn add_rules(&mut self, name: &str, rules: Arc<Mutex<dyn Rules + Send>>) {
        self.saved.controller.rules_mut().add(name, rules);
    }

    /// Takes back the rules with this `name`, and returns whether there were any.
    pub fn remove_rules(&mut self, name: &str) -> bool {
        self.saved.controller.rules_mut().remove(name)
    }

    /// Scales or replaces a setting until the modifier is removed or runs out. The preset and the
    /// fields stay as they are. Modifiers are saved with the scene.
    pub fn add_modifier(&mut self, modifier: Modifier) -> ModifierId {
        crate::report::relayed(|| self.saved.controller.add_modifier(modifier))
    }

    /// Takes one off, in any order. Returns whether it was still on.
    pub fn remove_modifier(&mut self, id: ModifierId) -> bool {
        self.saved.controller.remove_modifier(id)
    }

    /// Takes all off.
    pub fn clear_modifiers(&mut self) {
        self.saved.controller.clear_modifiers();
    }
}
