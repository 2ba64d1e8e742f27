//! How other scripts change a character: with moves, rules and modifiers.

use std::sync::{Arc, Mutex};

use player_fsm::settings::{Modifier, ModifierId};
use player_fsm::{Move, MoveSet, Rules};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Character;

impl Character {
    /// Gives it a move of the game's own, in place of any with the same `name`. The move comes before all built-in ones
    /// but launches.
    ///
    /// Moves are not saved with the scene, so add them in `on_start`. One that was under way then goes on.
    pub fn add_move<M>(&mut self, name: &str, behaviour: M)
    where
        M: Move<Memory: Serialize + DeserializeOwned> + Send + Sync + 'static,
    {
        self.moves_mut().add(name, behaviour);
    }

    /// Its moves of the game's own, to remove one or to add one at another place in the order.
    pub fn moves_mut(&mut self) -> &mut MoveSet {
        self.saved.controller.moves_mut()
    }

    /// The name of the game's own move that is under way, or else that of its state.
    pub fn move_name(&self) -> &str {
        self.saved.controller.move_name()
    }

    /// Lends it vetoes and changes of input beside any others, or in place of those with the same `name`. The game may
    /// keep a clone to read or change them. They are not saved with the scene, so add them in `on_start`.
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
