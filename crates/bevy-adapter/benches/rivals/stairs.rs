//! A flight of stairs for each character.

use avian3d::prelude::*;
use bevy::prelude::*;

const STEPS: u8 = 10;
pub const RISER: f32 = 0.18;
const TREAD: f32 = 0.32;
const FIRST_STEP: f32 = 0.7;
const LANDING: f32 = 2.5;
/// Where the last step ends.
pub const FLIGHT_END: f32 = FIRST_STEP + TREAD * STEPS as f32;
pub const FLIGHT_HEIGHT: f32 = RISER * STEPS as f32;

#[derive(Clone, Copy, Debug)]
pub enum Stairs {
    /// A body for each step.
    Boxes,
    /// The triangles of all those, as one collider.
    Mesh,
}

/// The foot of each of so many flights.
pub fn lanes(count: usize) -> Vec<Vec3> {
    let across = count.isqrt();
    Vec::from_iter(
        (0..count).map(|it| vec3(6.0 * (it % across) as f32, 0.0, 10.0 * (it / across) as f32)),
    )
}

/// The middle and the size of the floor and of each step.
fn blocks() -> impl Iterator<Item = (Vec3, Vec3)> {
    (0..=STEPS).map(|step| {
        let end = FIRST_STEP + TREAD * f32::from(step);
        let from = vec3(-1.0, -1.0, if step == 0 { -LANDING } else { end - TREAD });
        let to =
            vec3(1.0, RISER * f32::from(step), if step == STEPS { end + LANDING } else { end });
        (from.midpoint(to), to - from)
    })
}

impl Stairs {
    pub fn spawn(self, world: &mut World, lanes: &[Vec3]) -> Vec<Entity> {
        let blocks = lanes
            .iter()
            .flat_map(|&lane| blocks().map(move |(middle, size)| (lane + middle, size)));
        let mut add = |middle, collider| {
            world.spawn((RigidBody::Static, Transform::from_translation(middle), collider)).id()
        };
        match self {
            Self::Boxes => blocks
                .map(|(middle, size)| add(middle, Collider::from(Cuboid::from_size(size))))
                .collect(),
            Self::Mesh => {
                let (mut points, mut triangles) = (Vec::new(), Vec::new());
                for (middle, size) in blocks {
                    let (corners, faces) =
                        avian3d::parry::shape::Cuboid::new(size / 2.0).to_trimesh();
                    triangles.extend(faces.iter().map(|it| it.map(|it| it + points.len() as u32)));
                    points.extend(corners.iter().map(|&it| middle + it));
                }
                vec![add(Vec3::ZERO, Collider::trimesh(points, triangles))]
            }
        }
    }
}
