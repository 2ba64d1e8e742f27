//! Ids that every machine shares, whatever ids its engine has given out.

use std::collections::HashMap;

use crate::{BodyId, ColliderId, MaterialId};

/// A name is made of lengths to the nearest of this many in a metre, so that rounding does not change it.
const STEPS: f32 = 100.0;
/// Beyond this many of one name, a name holds on one machine alone.
const MOST_TWINS: usize = 256;

/// An id that is the same on every machine, since it is made of what they all know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Name(pub u64);

impl Name {
    /// The name that is made of this one and a `number`.
    #[must_use]
    pub fn and(self, number: u64) -> Self {
        let mixed =
            (self.0.rotate_left(23) ^ number).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(mixed ^ mixed >> 32)
    }

    /// The same with some `text`.
    #[must_use]
    pub fn and_text(self, text: &str) -> Self {
        self.and(MaterialId::named(text).0)
    }

    /// The same with a `place`, to the nearest centimetre.
    #[must_use]
    pub fn and_place(self, place: glam::Vec3) -> Self {
        (place * STEPS)
            .round()
            .to_array()
            .into_iter()
            .fold(self, |name, it| name.and(it as i64 as u64))
    }
}

/// The [`Name`] of each collider and body of one scene.
#[derive(Clone, Debug, Default)]
pub struct Names {
    colliders: Table,
    bodies: Table,
}

#[derive(Clone, Debug, Default)]
struct Table {
    names: HashMap<u64, u64>,
    ids: HashMap<u64, u64>,
}

impl Table {
    /// Twins get different names, by the order in which they come.
    fn insert(&mut self, id: u64, name: Name) -> Name {
        self.remove(id);
        let mut names = std::iter::successors(Some(name), |it| Some(it.and(0))).take(MOST_TWINS);
        let name = names.find(|it| !self.ids.contains_key(&it.0)).unwrap_or(name.and(!id));
        self.names.insert(id, name.0);
        self.ids.insert(name.0, id);
        name
    }

    fn remove(&mut self, id: u64) {
        self.names.remove(&id).map(|name| self.ids.remove(&name));
    }
}

impl Names {
    /// Names a collider, and returns the name that it gets. That is another if this one is taken.
    pub fn name_collider(&mut self, collider: ColliderId, name: Name) -> Name {
        self.colliders.insert(collider.0, name)
    }

    /// The same for a body.
    pub fn name_body(&mut self, body: BodyId, name: Name) -> Name {
        self.bodies.insert(body.0, name)
    }

    /// Forgets a collider that has gone.
    pub fn forget_collider(&mut self, collider: ColliderId) {
        self.colliders.remove(collider.0);
    }

    /// The same for a body.
    pub fn forget_body(&mut self, body: BodyId) {
        self.bodies.remove(body.0);
    }

    /// The way from the engine's ids to names.
    pub fn outward(&self) -> Renaming<'_> {
        Renaming([&self.colliders.names, &self.bodies.names])
    }

    /// The way back.
    pub fn inward(&self) -> Renaming<'_> {
        Renaming([&self.colliders.ids, &self.bodies.ids])
    }
}

/// One way through some [`Names`]. An id that it does not know stays as it is.
#[derive(Clone, Copy, Debug)]
pub struct Renaming<'a>([&'a HashMap<u64, u64>; 2]);

impl Renaming<'_> {
    /// The other id of a collider.
    pub fn collider(self, id: ColliderId) -> ColliderId {
        self.0[0].get(&id.0).map_or(id, |&it| ColliderId(it))
    }

    /// The other id of a body.
    pub fn body(self, id: BodyId) -> BodyId {
        self.0[1].get(&id.0).map_or(id, |&it| BodyId(it))
    }
}
