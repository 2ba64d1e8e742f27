//! A game's own label on a surface.

use crate::MaterialId;

/// Stands for a word that marks a surface for a move of the game's own. `Tag::named("bars")` can be a constant to compare with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tag(u32);

impl Tag {
    /// That of a surface which has none.
    pub const NONE: Self = Self(0);

    /// The tag for `name`. Spaces round it and the case of ASCII letters do not count.
    pub const fn named(name: &str) -> Self {
        Self(MaterialId::named(name).0 as u32)
    }
}
