//! Between node handles and the ids that hits carry.

use ledge_core::{BodyId, ColliderId};

use crate::prelude::*;

fn packed<T>(node: Handle<T>) -> u64 {
    u64::from(node.generation()) << 32 | u64::from(node.index())
}

/// The id by which hits name a collider.
pub fn collider_id(collider: Handle<Collider>) -> ColliderId {
    ColliderId(packed(collider))
}

/// The collider that a hit, an anchor or a push names.
pub fn collider_of(collider: ColliderId) -> Handle<Collider> {
    Handle::new(collider.0 as u32, (collider.0 >> 32) as u32)
}

/// The id by which hits name a body.
pub fn body_id(body: Handle<RigidBody>) -> BodyId {
    BodyId(packed(body))
}
