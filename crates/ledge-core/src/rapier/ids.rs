//! Between rapier's handles and the ids that hits carry.

use rapier3d::prelude::{ColliderHandle, ColliderSet, RigidBodyHandle};

use crate::{BodyId, ColliderId, Name, Names};

/// Sets the id of a collider that has no body apart from those of real bodies.
const BODILESS: u64 = 1 << 63;

fn packed((index, generation): (u32, u32)) -> u64 {
    u64::from(generation) << 32 | u64::from(index)
}

/// The id by which hits name a collider.
#[inline]
pub fn collider_id(collider: ColliderHandle) -> ColliderId {
    ColliderId(packed(collider.into_raw_parts()))
}

/// The collider that a hit names.
#[inline]
pub fn collider_of(collider: ColliderId) -> ColliderHandle {
    ColliderHandle::from_raw_parts(collider.0 as u32, (collider.0 >> 32) as u32)
}

/// The id by which hits name a body.
#[inline]
pub fn body_id(body: RigidBodyHandle) -> BodyId {
    BodyId(packed(body.into_raw_parts()))
}

/// A collider without a body moves on its own, so it counts as one.
#[inline]
pub(super) fn bodiless_id(collider: ColliderHandle) -> BodyId {
    BodyId(collider_id(collider).0 | BODILESS)
}

/// Names each collider and body by its place and its size. Call this on each machine once the level is built, before anything has moved.
pub fn names_of(colliders: &ColliderSet) -> Names {
    let mut sorted = Vec::from_iter(colliders.iter().map(|(handle, collider)| {
        let bounds = collider.compute_aabb();
        (Name(collider.is_sensor().into()).and_place(bounds.mins).and_place(bounds.maxs), handle)
    }));
    sorted.sort_by_key(|it| it.0);
    let mut names = Names::default();
    for (name, handle) in sorted {
        let name = names.name_collider(collider_id(handle), name);
        names.name_body(colliders[handle].parent().map_or(bodiless_id(handle), body_id), name);
    }
    names
}
