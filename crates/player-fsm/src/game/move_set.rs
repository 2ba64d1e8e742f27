//! A game's own moves, and their places among the built-in ones.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::packed::{LARGEST_MEMORY, Packed, Packing};
use crate::moves::Move;
use crate::state::{CustomState, name_hash};

/// By default a game's move comes after the three built-in ones that throw the character.
const FIRST_SLOT: usize = 3;

/// A game's own [moves](Move), each under a name. Clones share the moves.
///
/// Before each step the character goes through all its moves in order, and begins the first whose check agrees.
#[derive(Clone, Default)]
pub struct MoveSet {
    /// They are in order.
    members: Vec<Member>,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub name: Arc<str>,
    /// What a character knows it by, which is made from the name.
    pub id: u32,
    pub state: CustomState,
    /// The index of the next built-in move.
    slot: usize,
    pub behaviour: Arc<dyn Move<Memory = Packed> + Send + Sync>,
}

/// A place in the order of moves. A name is one of [`MoveSet::BUILT_IN`], or that of a move which has been added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order<'a> {
    /// Just before the move with this name.
    Before(&'a str),
    /// Just after the move with this name.
    After(&'a str),
}

/// An [`Order`] names no move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no other move called \"{0}\"; the built-in ones are {names}", names = MoveSet::BUILT_IN.join(", "))]
pub struct UnknownMove(String);

impl MoveSet {
    /// The names of the built-in moves, in their order.
    pub const BUILT_IN: &[&str] = &[
        "skid",
        "launch",
        "launch_pad",
        "swim",
        "vault",
        "jump",
        "ladder_from_top",
        "ladder",
        "pole",
        "rail",
        "air_vault",
        "wall_jump",
        "air_jump",
        "dash",
        "spin",
        "stomp",
        "mantle",
        "wall_slide",
        "glide",
        "lower",
        "release",
        "lose_grip",
        "hop",
        "ledge_jump_back",
        "ledge_jump",
        "climb",
        "ladder_from_ledge",
        "water_jump",
        "water_climb",
        "dismount",
        "ladder_jump",
        "ladder_climb",
        "pole_jump",
        "rail_jump",
    ];

    /// A set with no moves.
    pub const fn new() -> Self {
        Self { members: Vec::new() }
    }

    /// Adds a move, in place of any that has this `name`. It comes after launches and the moves that were added in this
    /// way before it, and before all others.
    ///
    /// Its memory can take up to 80 bytes. A larger one does not compile.
    pub fn add<M>(&mut self, name: &str, behaviour: M)
    where
        M: Move<Memory: Serialize + DeserializeOwned> + Send + Sync + 'static,
    {
        self.remove(name);
        let index = self.members.partition_point(|it| it.slot <= FIRST_SLOT);
        self.members.insert(index, Member::new(name, behaviour, FIRST_SLOT));
    }

    /// Adds a move as [`add`](Self::add) does, at another place in the `order`.
    ///
    /// # Errors
    /// If that names no other move. Nothing is then changed.
    pub fn add_at<M>(&mut self, name: &str, behaviour: M, order: Order) -> Result<(), UnknownMove>
    where
        M: Move<Memory: Serialize + DeserializeOwned> + Send + Sync + 'static,
    {
        let mut changed = self.clone();
        changed.remove(name);
        let (index, slot) = changed.place(order)?;
        changed.members.insert(index, Member::new(name, behaviour, slot));
        *self = changed;
        Ok(())
    }

    /// The index and the slot for a new member.
    fn place(&self, order: Order) -> Result<(usize, usize), UnknownMove> {
        let (Order::Before(name) | Order::After(name)) = order;
        let beyond = usize::from(matches!(order, Order::After(_)));
        if let Some(index) = self.members.iter().position(|it| *it.name == *name) {
            return Ok((index + beyond, self.members[index].slot));
        }
        let row = Self::BUILT_IN
            .iter()
            .position(|it| *it == name)
            .ok_or_else(|| UnknownMove(name.into()))?;
        Ok((self.members.partition_point(|it| it.slot <= row), row + beyond))
    }

    /// Takes out the move with this `name`, and returns whether there was one. If it is under way, it ends on the next step.
    pub fn remove(&mut self, name: &str) -> bool {
        self.members.extract_if(.., |it| *it.name == *name).count() > 0
    }

    /// Whether it has no moves.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// The moves that come just before the built-in one at the index `slot`.
    pub(crate) fn in_slot(&self, slot: usize) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |it| it.slot == slot)
    }

    /// The move with this `id`. A snapshot from before moves had names has none, and its move is found by its `state`.
    pub(crate) fn find(&self, id: Option<u32>, state: CustomState) -> Option<&Member> {
        self.members.iter().find(|it| id.map_or(it.state == state, |id| it.id == id))
    }
}

impl Member {
    fn new<M>(name: &str, behaviour: M, slot: usize) -> Self
    where
        M: Move<Memory: Serialize + DeserializeOwned> + Send + Sync + 'static,
    {
        const { assert!(size_of::<M::Memory>() <= LARGEST_MEMORY, "a move's memory is too large") };
        let state = behaviour.number().unwrap_or(CustomState::named(name));
        Self {
            name: name.into(),
            id: name_hash(name),
            state,
            slot,
            behaviour: Arc::new(Packing(behaviour)),
        }
    }
}

impl std::fmt::Debug for MoveSet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_list().entries(self.members.iter().map(|it| &it.name)).finish()
    }
}
