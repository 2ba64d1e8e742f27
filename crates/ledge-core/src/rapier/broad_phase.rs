//! What a back end must tell of its colliders.

use rapier3d::parry::shape::SharedShape;

use super::Geometry;
use crate::{Bounds, FrameId, Pose, Rail, Surface, Volume};

/// The part of a back end that knows where its colliders are.
pub trait BroadPhase {
    /// One of its colliders.
    type Collider: NearbyCollider;

    /// Visits each collider and sensor that the character can meet and that may reach into
    /// `bounds`. The order is the same whatever the bounds, since it settles ties.
    fn colliders_in(&self, bounds: &Bounds, visit: impl FnMut(Self::Collider));

    /// What hits on a collider carry. It is asked only of those that a query comes near.
    fn surface(&self, collider: &Self::Collider) -> Surface;

    /// What a sensor is filled with.
    fn volume(&self, sensor: FrameId) -> Option<Volume>;

    /// The rail that a sensor holds.
    fn rail(&self, sensor: FrameId) -> Option<Rail<'_>>;
}

/// A collider as a [`BroadPhase`] lists it.
pub trait NearbyCollider {
    /// A box that holds it.
    fn bounds(&self) -> &Bounds;

    /// Whether it only senses.
    fn is_sensor(&self) -> bool;

    /// Its shape.
    fn geometry(&self) -> Geometry<'_>;

    /// The same, if it is on the heap.
    fn shared_shape(&self) -> Option<&SharedShape>;

    /// Where that is.
    fn pose(&self) -> Pose;
}
