//! A game's own moves, and their places among the built-in ones.

use std::sync::Arc;

use ledge_core::{Refusal, Renaming};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::packing::Packing;
use crate::input::Input;
use crate::motor::{LARGEST_MEMORY, Packed};
use crate::moves::{Move, Routing};
use crate::settings::Tuning;
use crate::state::{CustomState, State, name_hash};

/// By default a game's move comes after the three built-in ones that throw the character.
const FIRST_SLOT: usize = 3;

/// A game's own [moves](Move), each under a name. Clones share the moves.
///
/// Before each step the character goes through all its moves in order, and begins the first whose check agrees.
#[derive(Clone, Default)]
pub struct MoveSet {
    /// They are in order.
    members: Vec<Member>,
    /// A bit for each slot that has had one.
    slots: u64,
    /// The ids of those that the settings list, and the game has removed.
    withheld: Vec<u32>,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub name: Arc<str>,
    /// What a character knows it by, which is made from the name.
    pub id: u32,
    pub state: CustomState,
    /// The index of the next built-in move.
    slot: usize,
    /// It was made from settings, and changes with them.
    is_tuned: bool,
    renamed: fn(&Packed, Renaming) -> Option<Packed>,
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
        Self { members: Vec::new(), slots: 0, withheld: Vec::new() }
    }

    /// Adds a move, in place of any that has this `name`. It comes after launches and the moves that were added in this
    /// way before it, and before all others.
    ///
    /// Its memory can take up to 80 bytes. A larger one does not compile.
    pub fn add<M>(&mut self, name: &str, behaviour: M)
    where
        M: Move<Memory: Serialize + DeserializeOwned> + Send + Sync + 'static,
    {
        self.members.retain(|it| *it.name != *name);
        self.insert(Member::new(name, behaviour, FIRST_SLOT));
    }

    /// Whether it has a move with this `name`.
    pub fn contains(&self, name: &str) -> bool {
        self.members.iter().any(|it| *it.name == *name)
    }

    pub(crate) fn has(&self, id: u32) -> bool {
        self.members.iter().any(|it| it.id == id)
    }

    /// Adds a member after the others of its slot.
    fn insert(&mut self, member: Member) {
        self.slots |= 1 << member.slot;
        self.members.insert(self.members.partition_point(|it| it.slot <= member.slot), member);
    }

    /// Adds a move that was made from settings.
    pub(super) fn add_tuned<M>(&mut self, name: &str, behaviour: M)
    where
        M: Move<Memory: Serialize + DeserializeOwned> + Send + Sync + 'static,
    {
        self.insert(Member { is_tuned: true, ..Member::new(name, behaviour, FIRST_SLOT) });
    }

    /// Replaces those that were made from settings with the `tuned` ones. A move that the game has added keeps its name.
    pub(crate) fn retune(&mut self, tuned: &Self) {
        self.members.retain(|own| !own.is_tuned || tuned.has(own.id));
        self.withheld.retain(|&id| tuned.has(id));
        for (index, member) in tuned.members.iter().enumerate() {
            match self.members.iter_mut().find(|own| own.id == member.id) {
                Some(own) if own.is_tuned => own.behaviour = member.behaviour.clone(),
                Some(_) => {}
                None if self.withheld.contains(&member.id) => {}
                // One that comes back takes its old place, before those that are listed after it.
                None => {
                    let is_later = |own: &Member| {
                        own.is_tuned && tuned.members[index..].iter().any(|it| it.id == own.id)
                    };
                    match self.members.iter().position(is_later) {
                        Some(place) => self.members.insert(place, member.clone()),
                        None => self.insert(member.clone()),
                    }
                }
            }
        }
    }

    /// The moves that a rehearsal has: those of these that have [routing](Move::routing), and those of a `tuning` that the game has not removed.
    #[must_use]
    pub fn rehearsed(&self, tuning: &Tuning) -> Self {
        let routed = self.members.iter().filter(|it| it.behaviour.routing().is_some());
        let (members, withheld) = (routed.cloned().collect(), self.withheld.clone());
        let mut moves = Self { members, slots: self.slots, withheld };
        moves.retune(tuning.moves());
        moves
    }

    /// Each move that followers use, with its state and its name.
    pub fn routings(&self) -> impl Iterator<Item = (CustomState, &str, &dyn Routing)> {
        self.members.iter().filter_map(|it| Some((it.state, &*it.name, it.behaviour.routing()?)))
    }

    /// The [buttons](Move::buttons) that its moves answer, for a character in this `state`.
    pub fn buttons(&self, state: State) -> Input {
        let (mut buttons, own) =
            (Input::default(), if let State::Custom(own) = state { Some(own) } else { None });
        let asked = self.members.iter().filter(|it| own.is_none_or(|own| own == it.state));
        for it in asked {
            it.behaviour.buttons(own.is_some(), &mut buttons);
        }
        buttons
    }

    /// A `refusal` in words, which are those of a move's own [objection](Move::objections) if it is one.
    pub fn explain(&self, refusal: Refusal) -> String {
        let mut objections = self.members.iter().flat_map(|it| it.behaviour.objections());
        objections.find_map(|it| it.explain(refusal)).unwrap_or_else(|| refusal.to_string())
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
        changed.members.retain(|it| *it.name != *name);
        let (index, slot) = changed.place(order)?;
        changed.members.insert(index, Member::new(name, behaviour, slot));
        changed.slots |= 1 << slot;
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
    ///
    /// One that comes of the settings stays out until those switch it off and on again.
    pub fn remove(&mut self, name: &str) -> bool {
        let removed = self.members.extract_if(.., |it| *it.name == *name).next();
        self.withheld.extend(removed.as_ref().filter(|it| it.is_tuned).map(|it| it.id));
        removed.is_some()
    }

    /// Whether it has no moves.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// Whether any move may come just before the built-in one at the index `slot`.
    #[inline(always)]
    pub(crate) fn fills(&self, slot: usize) -> bool {
        self.slots >> slot & 1 == 1
    }

    /// The moves that come just before the built-in one at the index `slot`.
    pub(crate) fn in_slot(&self, slot: usize) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(move |it| it.slot == slot)
    }

    /// Gives the colliders and bodies in the `memory` of the move with this `id` other ids.
    pub(crate) fn rename(&self, id: u32, memory: &mut Packed, renaming: Renaming) {
        let member = self.members.iter().find(|it| it.id == id);
        *memory = member.and_then(|it| (it.renamed)(memory, renaming)).unwrap_or(*memory);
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
            is_tuned: false,
            renamed: super::renaming::renamed::<M::Memory>,
            behaviour: Arc::new(Packing(behaviour)),
        }
    }
}

/// Two sets are equal if they have moves of the same names, in the same order.
impl PartialEq for MoveSet {
    fn eq(&self, other: &Self) -> bool {
        let place = |it: &Member| (it.id, it.slot);
        self.members.iter().map(place).eq(other.members.iter().map(place))
    }
}

impl std::fmt::Debug for MoveSet {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_list().entries(self.members.iter().map(|it| &it.name)).finish()
    }
}
