//! What a search ends with.

use crate::graph::{Link, SpotId};

/// Why a follower cannot get to its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoWay {
    /// That is no proof that a player could not.
    #[error("no route was found")]
    NotFound,
    /// See [`Map::MOST_PLACES`](crate::Map::MOST_PLACES).
    #[error("the map has reached its limit of {} places", crate::graph::MOST_SPOTS)]
    MapIsFull,
    /// The routes that were found did not work.
    #[error("it has failed too often on the way")]
    Stuck,
}

#[derive(Clone, Debug)]
pub(crate) struct Found {
    /// Each with the spot that it leaves.
    pub links: Vec<(SpotId, Link)>,
    /// None of them has been forgotten since the search went through it.
    pub is_whole: bool,
    pub no_way: Option<NoWay>,
}
