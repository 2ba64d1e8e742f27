//! What a player can ask for.

/// Something that a player can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names are those of the moves")]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Climb,
    Release,
    Run,
    Crouch,
    Spin,
    Dash,
    Glide,
    Stomp,
    Carry,
    Throw,
}

impl Action {
    /// Every action, in the order of their numbers. Later versions only append.
    pub const ALL: &[Self] = &[
        Self::Forward,
        Self::Back,
        Self::Left,
        Self::Right,
        Self::Jump,
        Self::Climb,
        Self::Release,
        Self::Run,
        Self::Crouch,
        Self::Spin,
        Self::Dash,
        Self::Glide,
        Self::Stomp,
        Self::Carry,
        Self::Throw,
    ];
}
