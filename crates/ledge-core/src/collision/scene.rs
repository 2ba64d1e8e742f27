//! What an engine must tell of its colliders.

use super::geometry::Geometry;
use crate::{Bounds, Bulk, ColliderId, ColliderState, Pose, Rail, Surface, Volume};

/// An engine's colliders, as one character sees them. It leaves out the character's own, and those that physics lets
/// that pass through.
pub trait Scene {
    /// One of its colliders or sensors. This is usually a few references.
    type Collider: SceneCollider;

    /// Visits each collider that may reach into `bounds`, in any order.
    fn colliders_in(&self, bounds: &Bounds, visit: impl FnMut(Self::Collider));

    /// The collider with this `id`, unless it has gone.
    fn collider(&self, id: ColliderId) -> Option<Self::Collider>;

    /// What hits on a collider carry. It is asked only of those that a query comes near.
    fn surface(&self, collider: &Self::Collider) -> Surface;

    /// How a collider moves and carries. By default it is an ordinary one, whose motion is measured from its poses.
    fn state(&self, collider: &Self::Collider) -> Option<ColliderState> {
        Some(ColliderState::new(collider.pose()))
    }

    /// The size of the dynamic body that a collider belongs to, as [`bulk_of`](super::bulk_of) measures it. Without it,
    /// nothing is picked up.
    fn bulk(&self, _collider: ColliderId) -> Option<Bulk> {
        None
    }

    /// What a sensor is filled with. Without it, there is no water, wind or local gravity.
    fn volume(&self, _sensor: ColliderId) -> Option<Volume> {
        None
    }

    /// The rail that a sensor holds.
    fn rail(&self, _sensor: ColliderId) -> Option<Rail<'_>> {
        None
    }
}

/// A collider as a [`Scene`] lists it.
pub trait SceneCollider {
    /// The number by which hits name it.
    fn id(&self) -> ColliderId;

    /// Its shape.
    fn geometry(&self) -> Geometry<'_>;

    /// Where that is.
    fn pose(&self) -> Pose;

    /// A box in the world that holds it.
    fn bounds(&self) -> Bounds {
        self.geometry().bounds_at(&self.pose())
    }

    /// Whether it only senses.
    fn is_sensor(&self) -> bool {
        false
    }
}

impl<S: Scene> Scene for &S {
    type Collider = S::Collider;

    #[inline]
    fn colliders_in(&self, bounds: &Bounds, visit: impl FnMut(Self::Collider)) {
        S::colliders_in(self, bounds, visit);
    }

    fn collider(&self, id: ColliderId) -> Option<Self::Collider> {
        S::collider(self, id)
    }

    #[inline]
    fn surface(&self, collider: &Self::Collider) -> Surface {
        S::surface(self, collider)
    }

    fn state(&self, collider: &Self::Collider) -> Option<ColliderState> {
        S::state(self, collider)
    }

    fn bulk(&self, collider: ColliderId) -> Option<Bulk> {
        S::bulk(self, collider)
    }

    fn volume(&self, sensor: ColliderId) -> Option<Volume> {
        S::volume(self, sensor)
    }

    fn rail(&self, sensor: ColliderId) -> Option<Rail<'_>> {
        S::rail(self, sensor)
    }
}
