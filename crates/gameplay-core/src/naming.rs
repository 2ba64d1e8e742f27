//! What the names of a level's nodes say of their collision.

/// Unreal's marks for a shape that stands in for the mesh which is named after them.
const STAND_IN_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];
/// Godot's marks, and those that its users would guess.
const ONLY_COLLISION: [&str; 2] = ["colonly", "convcolonly"];
const NO_COLLISION: [&str; 3] = ["nocol", "nocollision", "noimp"];

/// What a node's name or tag says of it, and of all that is under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collision {
    /// It is solid, and not drawn.
    Only,
    /// It is drawn, and not solid.
    None,
}

impl Collision {
    /// The word that says [`Collision::Only`].
    pub const ONLY_WORD: &str = ONLY_COLLISION[0];
    /// The one that says [`Collision::None`].
    pub const NONE_WORD: &str = NO_COLLISION[0];

    /// What a `name` says, if anything.
    pub fn said_by(name: &str) -> Option<Self> {
        let says = |words: &[&str]| words.iter().any(|it| last_word(name).eq_ignore_ascii_case(it));
        if says(&NO_COLLISION) {
            return Some(Self::None);
        }
        (says(&ONLY_COLLISION) || Self::stands_in_for(name).is_some()).then_some(Self::Only)
    }

    /// The names of the mesh whose triangles a shape called `name` replaces. The shape may be
    /// numbered, and so may the mesh, so there are two.
    pub fn stands_in_for(name: &str) -> Option<[&str; 2]> {
        let mesh = STAND_IN_PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix))?;
        let numbered = mesh.rsplit_once(['_', '.']).filter(|it| it.1.parse::<u32>().is_ok());
        Some([mesh, numbered.map_or(mesh, |it| it.0)])
    }
}

/// The last word of a name, before any number that tells copies apart.
fn last_word(name: &str) -> &str {
    let unnumbered = name.trim_end_matches(|it: char| !it.is_alphabetic());
    unnumbered.rsplit(['-', '_', '$', ' ', '.']).next().unwrap_or(unnumbered)
}
