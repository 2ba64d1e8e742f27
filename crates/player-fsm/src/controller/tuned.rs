//! A controller's settings, and the modifiers on them.

use super::Controller;
use crate::game::MoveSet;
use crate::settings::{Modifier, ModifierId, Modifiers, Profile, Tuning};

#[derive(Clone, Debug)]
pub(super) struct Tuned {
    profile: Profile,
    modifiers: Modifiers,
    /// The tuning with the modifiers on, while there are any.
    modified: Option<Box<Tuning>>,
    /// The game's own moves: those that it has added, and those of the tuning.
    pub moves: MoveSet,
}

impl Tuned {
    pub(super) fn new(profile: Profile) -> Self {
        Self {
            moves: profile.tuning().moves().clone(),
            profile,
            modifiers: Modifiers::default(),
            modified: None,
        }
    }

    #[inline]
    pub(super) fn tuning(&self) -> &Tuning {
        self.modified.as_deref().unwrap_or(self.profile.tuning())
    }

    #[inline]
    pub(super) fn advance(&mut self, dt: f32) {
        if self.modified.is_some() && self.modifiers.advance(dt) {
            self.retune();
        }
    }

    fn retune(&mut self) {
        let modify = || {
            Tuning::sharing(
                &self.modifiers.apply(self.profile.settings()),
                self.profile.scale(),
                Some(self.profile.tuning()),
            )
        };
        match (&mut self.modified, self.modifiers.is_empty()) {
            (modified, true) => *modified = None,
            // A modifier that runs out then allocates only if one that stays changes the game's moves.
            (Some(modified), false) => **modified = modify(),
            (modified, false) => *modified = Some(Box::new(modify())),
        }
        self.moves.retune(self.modified.as_deref().unwrap_or(self.profile.tuning()).moves());
    }
}

impl Controller {
    /// Its settings and its scale, without modifiers.
    pub fn profile(&self) -> &Profile {
        &self.tuned.profile
    }

    /// Gives it other settings or another scale, at any moment.
    pub fn set_profile(&mut self, profile: Profile) {
        self.tuned.profile = profile;
        self.tuned.retune();
    }

    /// The tuning in force, with any modifiers on.
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        self.tuned.tuning()
    }

    /// The modifiers that are on.
    pub fn modifiers(&self) -> &Modifiers {
        &self.tuned.modifiers
    }

    /// Replaces all the modifiers.
    pub fn set_modifiers(&mut self, modifiers: Modifiers) {
        self.tuned.modifiers = modifiers;
        self.tuned.retune();
    }

    /// Scales or replaces a setting until the modifier is removed, or runs out in the character's own time.
    pub fn add_modifier(&mut self, modifier: Modifier) -> ModifierId {
        let id = self.tuned.modifiers.add(modifier);
        self.tuned.retune();
        id
    }

    /// Takes one off, in any order. Returns whether it was still on.
    pub fn remove_modifier(&mut self, id: ModifierId) -> bool {
        let was_on = self.tuned.modifiers.remove(id);
        self.tuned.retune();
        was_on
    }

    /// Takes all off.
    pub fn clear_modifiers(&mut self) {
        self.tuned.modifiers.clear();
        self.tuned.retune();
    }
}
