//! A follower's standing with the budget that it shares.

/// What a follower has with a budget.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Account {
    /// The last update that it took part in, and its weight then.
    pub update: Option<u64>,
    pub weight: f32,
    pub credit: f32,
    /// What its search has taken.
    pub taken: f32,
}
