//! What a collider is to a character, and which colliders a query sees.

use crate::Tag;

/// Names a collider. The back end chooses the number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename = "FrameId"))]
pub struct ColliderId(pub u64);

/// Names a rigid body: colliders that share one move together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct BodyId(pub u64);

/// What moves a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing, as far as physics knows.
    #[default]
    Fixed,
    /// The game, as for a platform or a door.
    Kinematic,
    /// Physics, which lets it be pushed.
    Dynamic,
    /// Another controller.
    Character,
}

/// A face that is climbed by hand and foot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handholds {
    /// Straight up and down its middle.
    Ladder,
    /// In any direction, and round corners.
    Wall,
    /// Up, down and round it.
    Pole,
}

/// Overrides of the [`Layers`] for one surface or volume. `None` leaves the answer to the layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// Whether it can be stood on.
    pub ground: Option<bool>,
    /// Whether its edges can be hung from.
    pub hang: Option<bool>,
    /// Whether its top can be climbed onto.
    pub climb: Option<bool>,
    /// Whether its sides can be climbed. Unmarked ones cannot.
    pub handholds: Option<Handholds>,
    /// Whether a character that comes down on it bounces off. Unmarked, it does not.
    pub bounce: Option<bool>,
    /// Whether a loose body can be picked up. Unmarked, its mass and its size decide.
    pub pick_up: Option<bool>,
}

impl Marks {
    /// These marks, with `fallback` answering wherever they are silent.
    #[must_use]
    pub fn or(self, fallback: Self) -> Self {
        Self {
            ground: self.ground.or(fallback.ground),
            hang: self.hang.or(fallback.hang),
            climb: self.climb.or(fallback.climb),
            handholds: self.handholds.or(fallback.handholds),
            bounce: self.bounce.or(fallback.bounce),
            pick_up: self.pick_up.or(fallback.pick_up),
        }
    }
}

/// The collider that a query found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surface {
    /// The collider.
    pub collider: ColliderId,
    /// The body that it belongs to.
    pub body: BodyId,
    /// The layers that it is on, one to a bit.
    pub layers: u32,
    /// What moves it.
    pub body_kind: BodyKind,
    /// It is a sphere or a capsule, which is never a ledge.
    pub round: bool,
    /// Its own overrides.
    pub marks: Marks,
    /// What the game has marked it as.
    pub tag: Tag,
}

impl Surface {
    /// A fixed, unmarked surface on every layer.
    pub fn new(collider: ColliderId, body: BodyId) -> Self {
        let (body_kind, marks) = Default::default();
        Self { collider, body, layers: u32::MAX, body_kind, round: false, marks, tag: Tag::NONE }
    }

    fn is_scenery(&self) -> bool {
        matches!(self.body_kind, BodyKind::Fixed | BodyKind::Kinematic)
    }
}

/// Four independent layer masks. Each defaults to everything, so marking is opt-out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layers {
    /// What blocks the body.
    pub solid: u32,
    /// What it stands on.
    pub ground: u32,
    /// What it hangs from.
    pub hang: u32,
    /// What it climbs onto.
    pub climb: u32,
}

impl Default for Layers {
    fn default() -> Self {
        Self { solid: u32::MAX, ground: u32::MAX, hang: u32::MAX, climb: u32::MAX }
    }
}

impl Layers {
    /// Whether `surface` can be stood on. Other characters cannot, unless marked. What is bounced off is landed on first.
    pub fn is_ground(&self, surface: &Surface) -> bool {
        let unmarked =
            surface.body_kind != BodyKind::Character && surface.layers & self.ground != 0;
        surface.marks.ground.unwrap_or(unmarked || surface.marks.bounce == Some(true))
    }

    /// Whether `surface` can be hung from. Characters and loose bodies cannot, unless marked.
    pub fn can_hang(&self, surface: &Surface) -> bool {
        let unmarked = surface.is_scenery() && surface.layers & self.hang != 0;
        !surface.round && surface.marks.hang.unwrap_or(unmarked)
    }

    /// Whether `surface` can be climbed onto.
    pub fn can_climb(&self, surface: &Surface) -> bool {
        surface.marks.climb.unwrap_or(surface.layers & self.climb != 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Solid,
    /// Solids that are not fixed.
    Mover,
    Ground,
    /// Whatever a hand can meet: solids, and ledges that are not solid.
    Hand,
}

/// Which rigid bodies a query sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bodies {
    All,
    Except(BodyId),
    Only(BodyId),
    NoCharacters,
}

/// Which colliders a query sees. A back end calls [`Filter::accepts`] on each candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    pub(crate) layers: Layers,
    pub(crate) role: Role,
    pub(crate) bodies: Bodies,
    /// What the character carries, which is never in its way.
    pub(crate) load: Option<BodyId>,
    pub(crate) sees_kinematic: bool,
}

impl Filter {
    /// Sees every collider on one of the layers in `mask`.
    pub fn solids(mask: u32) -> Self {
        let layers = Layers { solid: mask, ..Layers::default() };
        Self { layers, role: Role::Solid, bodies: Bodies::All, load: None, sees_kinematic: true }
    }

    /// Sees what this one does of `body`, which must be no character, and nothing else.
    #[must_use]
    pub fn within(self, body: BodyId) -> Self {
        let is_seen = match self.bodies {
            Bodies::Except(other) => other != body,
            Bodies::Only(other) => other == body,
            Bodies::All | Bodies::NoCharacters => true,
        };
        Self {
            bodies: Bodies::Only(body),
            load: if is_seen { self.load } else { Some(body) },
            ..self
        }
    }

    /// Sees every collider on one of the layers in `mask`, but for characters.
    pub fn scenery(mask: u32) -> Self {
        Self { bodies: Bodies::NoCharacters, ..Self::solids(mask) }
    }

    /// Sees what this one does, but for all that is [`BodyKind::Kinematic`].
    #[must_use]
    pub fn without_kinematic(self) -> Self {
        Self { sees_kinematic: false, ..self }
    }

    /// Sees what this one does, but for a `load` that is being carried.
    #[must_use]
    pub fn carrying(self, load: Option<BodyId>) -> Self {
        Self { load: self.load.or(load), ..self }
    }

    /// Whether the query sees `surface`.
    #[inline]
    pub fn accepts(&self, surface: &Surface) -> bool {
        let solid = surface.layers & self.layers.solid != 0;
        let in_role = match self.role {
            Role::Solid => solid,
            Role::Mover => solid && surface.body_kind != BodyKind::Fixed,
            Role::Ground => self.layers.is_ground(surface),
            Role::Hand => solid || self.layers.can_hang(surface),
        };
        let in_bodies = match self.bodies {
            Bodies::All => true,
            Bodies::Except(body) => body != surface.body,
            Bodies::Only(body) => body == surface.body,
            Bodies::NoCharacters => surface.body_kind != BodyKind::Character,
        };
        in_role
            && in_bodies
            && (self.sees_kinematic || surface.body_kind != BodyKind::Kinematic)
            && self.load != Some(surface.body)
    }
}
