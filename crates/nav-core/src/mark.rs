//! What the caller knows of a collider, and no query shows.

use glam::Vec3;

/// What a solid or a sensor does to a character that touches it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// Something bad, so routes keep away.
    Hazard,
    /// It gives way after this many seconds. Routes cross it in time, and only if they must.
    Frail(f32),
    /// It launches the character at this velocity.
    Spring(Vec3),
}

impl Mark {
    /// The one that counts for a collider that may hurt or teleport, throw at a velocity, and give way after some seconds.
    pub fn of(is_hazard: bool, spring: Option<Vec3>, frail: Option<f32>) -> Option<Self> {
        is_hazard.then_some(Self::Hazard).or(spring.map(Self::Spring)).or(frail.map(Self::Frail))
    }
}
