//! The questions that a character asks of the world, a file to a subject.

mod climb;
mod corner;
mod cornice;
mod ground;
mod hand;
mod handholds;
mod hang;
mod hits;
mod ladder;
mod lip;
mod load;
mod medium;
mod overlap;
mod rail;
mod reach;
mod shimmy;
mod sweep;
mod wall;

pub use climb::Vault;
pub use cornice::Cornice;
use float_core::math;
use glam::Vec3;
pub use ground::{Footing, Ground};
pub use handholds::Grasp;
pub use hits::Hits;
pub use ladder::LadderTop;
pub use rail::Rope;
pub use reach::Reach;

use crate::surface::{Bodies, Role};
use crate::{
    BodyId, Bounds, Bulk, Capsule, ColliderId, ColliderState, Filter, Hit, Layers, Refusal, World,
};

/// The height of the body that the probes' own lengths are written for.
const REFERENCE_HEIGHT: f32 = 1.8;
/// The gap that the body keeps from solids, so that the physics solver has nothing to do.
const SKIN: f32 = 0.01;

/// A floating capsule, as the probes need it. Heights are in metres above the soles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// The height of the capsule's underside.
    pub underside: f32,
    /// The height of its top.
    pub crown: f32,
    /// Its radius.
    pub radius: f32,
    /// The highest step.
    pub step_height: f32,
    /// The cosine of the steepest walkable slope.
    pub slope_cosine: f32,
    /// The size relative to a body 1.8 m tall, which scales the probes' own lengths.
    pub scale: f32,
    /// What it collides with, stands on, hangs from and climbs.
    pub layers: Layers,
}

impl Body {
    /// A body that steps as high as its underside and walks slopes up to 46 degrees.
    pub fn new(underside: f32, crown: f32, radius: f32) -> Self {
        Self {
            underside,
            crown,
            radius,
            step_height: underside,
            slope_cosine: math::cos(46f32.to_radians()),
            scale: crown / REFERENCE_HEIGHT,
            layers: Layers::default(),
        }
    }

    /// The gap that the body keeps from solids.
    #[inline]
    pub fn margin(&self) -> f32 {
        SKIN * self.scale
    }
}

impl Default for Body {
    fn default() -> Self {
        Self::new(0.45, REFERENCE_HEIGHT, 0.3)
    }
}

/// One body's view of a world. Every `feet` argument is the centre of the soles.
#[derive(Clone, Copy)]
pub struct Probes<'a> {
    world: &'a dyn World,
    body: &'a Body,
    up: Vec3,
    bodies: Bodies,
    load: Option<BodyId>,
    /// A loose body that is a ledge unless it is marked as none.
    raft: Option<BodyId>,
    /// Wherever the feet are in this, the capsule is known to touch nothing.
    room: Bounds,
}

impl<'a> Probes<'a> {
    /// Probes for `body`. `up` must have length 1.
    pub fn new(world: &'a dyn World, body: &'a Body, up: Vec3) -> Self {
        Self { world, body, up, bodies: Bodies::All, load: None, raft: None, room: Bounds::EMPTY }
    }

    /// The same probes, but quicker for a body that goes about `motion` from `feet`, if the world
    /// tells of [open space](World::open_space) there. No answer changes.
    #[must_use]
    #[inline]
    pub fn expecting(self, feet: Vec3, motion: Vec3) -> Self {
        let body = self.capsule(Vec3::ZERO).bounds();
        let core = Some(body.moved(feet).swept(motion)).filter(Bounds::is_finite);
        let open = core.and_then(|core| self.world.open_space(core)).filter(Bounds::is_finite);
        // A query that only touches the open space's end must still be made.
        let padded = body.inflated(self.body.margin() / 10.0);
        Self { room: open.map_or(Bounds::EMPTY, |open| open.room_for(padded)), ..self }
    }

    /// The same probes, blind to one rigid body.
    #[must_use]
    #[inline]
    pub fn ignoring(self, body: Option<BodyId>) -> Self {
        Self { bodies: body.map_or(Bodies::All, Bodies::Except), ..self }
    }

    /// The same probes, blind to all but one rigid body.
    #[must_use]
    pub fn only(self, body: BodyId) -> Self {
        Self { bodies: Bodies::Only(body), ..self }
    }

    /// The same probes, blind to other characters and to nothing else.
    #[must_use]
    pub fn ignoring_characters(self) -> Self {
        Self { bodies: Bodies::NoCharacters, ..self }
    }

    /// The same probes for a body that carries `load`. They stay blind to it, whatever else they
    /// are then made to ignore.
    #[must_use]
    pub fn carrying(self, load: Option<BodyId>) -> Self {
        Self { load, ..self }
    }

    /// The same probes for a body that boards a loose `raft`, which then needs no mark to be a ledge.
    #[must_use]
    pub fn boarding(self, raft: Option<BodyId>) -> Self {
        Self { raft, ..self }
    }

    /// The same probes for another shape of the body, such as its crouch.
    #[must_use]
    pub fn shaped(self, body: &'a Body) -> Self {
        Self { body, room: Bounds::EMPTY, ..self }
    }

    /// The same probes for a body that is tilted to another unit `up`.
    #[must_use]
    pub fn tilted(self, up: Vec3) -> Self {
        Self { up, room: Bounds::EMPTY, ..self }
    }

    /// The body.
    pub fn body(&self) -> &'a Body {
        self.body
    }

    /// Which way is up.
    #[inline]
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// `vector` without its vertical part.
    #[inline]
    pub fn horizontal(&self, vector: Vec3) -> Vec3 {
        vector - self.up * vector.dot(self.up)
    }

    /// The collider of a body that stands at `feet`.
    #[inline]
    pub fn capsule(&self, feet: Vec3) -> Capsule {
        let Body { underside, crown, radius, .. } = *self.body;
        let at = |height: f32| feet + self.up * height;
        Capsule { spine: [at(underside + radius), at(crown - radius)], radius }
    }

    /// A collider's pose and properties, or `None` if it has gone.
    #[inline]
    pub fn collider_state(&self, id: ColliderId) -> Option<ColliderState> {
        self.world.collider_state(id)?.usable()
    }

    /// The size of the loose body that a collider belongs to.
    pub fn bulk(&self, id: ColliderId) -> Option<Bulk> {
        self.world.bulk(id).filter(Bulk::is_sound)
    }

    /// The first solid along a ray. Here and in the other casts, the length of the `direction` does not count.
    pub fn solid_ray(&self, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        let (direction, range) = usable(direction, range);
        self.ray(Role::Solid, origin, direction, range)
    }

    /// The first solid that `capsule` meets on its way along a `direction`.
    pub fn solid_cast(&self, capsule: Capsule, direction: Vec3, range: f32) -> Option<Hit> {
        let (direction, range) = usable(direction, range);
        self.cast(Role::Solid, capsule, direction, range)
    }

    /// Whether the body is known to keep `margin` from everything while it moves by `motion`.
    #[inline]
    fn has_room(&self, feet: Vec3, motion: Vec3, margin: f32) -> bool {
        let fits = |place| self.room.contains(&Bounds::at(place).inflated(margin));
        fits(feet) && fits(feet + motion)
    }

    /// A length that is written for the default body, for this one.
    #[inline]
    fn sized(&self, length: f32) -> f32 {
        length * self.body.scale
    }

    #[inline]
    fn filter(&self, role: Role) -> Filter {
        Filter {
            layers: self.body.layers,
            role,
            bodies: self.bodies,
            load: self.load,
            sees_kinematic: true,
        }
    }

    #[inline]
    fn ray(&self, role: Role, origin: Vec3, direction: Vec3, range: f32) -> Option<Hit> {
        if !(origin.element_sum().is_finite() && is_a_cast(direction, range)) {
            return None;
        }
        let hit = self.world.cast_ray(origin, direction, range, &self.filter(role));
        hit.filter(|hit| is_within(hit, range))
    }

    #[inline(always)]
    fn cast(&self, role: Role, capsule: Capsule, direction: Vec3, range: f32) -> Option<Hit> {
        if !(is_a_cast(direction, range) && capsule.is_finite()) {
            return None;
        }
        let hit = self.world.cast_capsule(capsule, direction, range, &self.filter(role));
        hit.filter(|hit| is_within(hit, range))
    }
}

/// The first of `tries` that works, or else why the first did not.
fn first_that_works<Try, Found, const N: usize>(
    tries: [Try; N],
    attempt: impl Fn(Try) -> Result<Found, Refusal>,
) -> Result<Found, Refusal> {
    let mut first = None;
    for one in tries {
        match attempt(one) {
            Ok(found) => return Ok(found),
            Err(why) => first = first.or(Some(why)),
        }
    }
    Err(first.unwrap_or(Refusal::OutOfReach { allowed: 0.0 }))
}

/// The unit direction and the finite range of a cast that a game has asked for.
#[inline]
fn usable(direction: Vec3, range: f32) -> (Vec3, f32) {
    /// How far a cast with no limit goes, in metres.
    const FAR: f32 = 1e4;
    match is_a_cast(direction, range) {
        true => (direction, range),
        false => (direction.normalize_or_zero(), if range == f32::INFINITY { FAR } else { range }),
    }
}

#[inline]
fn is_a_cast(direction: Vec3, range: f32) -> bool {
    range > 0.0 && range < f32::INFINITY && (direction.length_squared() - 1.0).abs() < 0.01
}

#[inline]
fn is_within(hit: &Hit, range: f32) -> bool {
    hit.is_sound() && (0.0..=range).contains(&hit.distance)
}

impl std::fmt::Debug for Probes<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter
            .debug_struct("Probes")
            .field("body", self.body)
            .field("up", &self.up)
            .finish_non_exhaustive()
    }
}
