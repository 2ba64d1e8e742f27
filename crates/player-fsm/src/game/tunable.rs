//! The moves that a character's settings list.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::move_set::MoveSet;
use crate::moves::Move;
use crate::settings::{MoveKind, MoveSettings, Tunable, Tuning, from_values, values_of};

impl MoveKind {
    /// That of the move `M`.
    pub const fn of<M>() -> Self
    where
        M: Tunable + Move<Memory: Serialize + DeserializeOwned> + Send + Sync + 'static,
    {
        Self::new::<M>(|values, made| {
            let moves =
                made.get_or_insert_with(|| Box::new(MoveSet::new())).downcast_mut::<MoveSet>();
            if let Some((moves, it)) =
                moves.zip(Some(from_values::<M>(values)).filter(M::is_enabled))
            {
                moves.add_tuned(M::NAME, it);
            }
        })
    }
}

impl MoveSettings {
    /// Lists a move, in place of any with its name.
    pub fn insert<M>(&mut self, settings: M)
    where
        M: Tunable + Move<Memory: Serialize + DeserializeOwned> + Send + Sync + 'static,
    {
        self.insert_values(MoveKind::of::<M>(), values_of(settings));
    }
}

impl Tuning {
    /// The moves of the game's own that its settings list.
    #[inline]
    pub fn moves(&self) -> &MoveSet {
        static NONE: MoveSet = MoveSet::new();
        self.made_moves().and_then(|it| it.downcast_ref()).unwrap_or(&NONE)
    }
}
