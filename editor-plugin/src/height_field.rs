//! Where physics has a terrain. Fyrox centres a height field on its collider, and takes nothing
//! from the terrain's node but its own scale, so it may be far from where the terrain is drawn.

use fyrox::scene::terrain::Terrain;
use fyrox_adapter::Pose;
use glam::Mat4;

use crate::prelude::*;

/// The middle of a terrain, in its own space.
pub(crate) fn centre(terrain: &Terrain) -> Vec3 {
    let corners = || terrain.chunks_ref().iter().map(|chunk| Vec3::from(chunk.position()));
    let [first, last] =
        [Vec3::min, Vec3::max].map(|pick| corners().reduce(pick).unwrap_or_default());
    let size = terrain.chunk_size();
    first.midpoint(last + Vec3::new(size.x, 0.0, size.y))
}

/// From a terrain's own space to where physics has it, with its collider at `collider`.
pub(crate) fn to_world(terrain: &Terrain, collider: &Pose) -> Mat4 {
    let scale = Vec3::from(**terrain.local_transform().scale());
    Mat4::from_scale_rotation_translation(scale, collider.rotation, collider.position)
        * Mat4::from_translation(-centre(terrain))
}
