//! What the crowds climb and hang from.

use player_fsm::glam::{Vec3, vec3};
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::ledge_core::rapier::rapier3d::parry::utils::Array2;
use player_fsm::ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, SharedShape};

const STEPS: u8 = 10;
const RISER: f32 = 0.18;
const TREAD: f32 = 0.32;
const FIRST_STEP: f32 = 0.7;
/// Where the last step ends.
pub const FLIGHT_END: f32 = FIRST_STEP + TREAD * STEPS as f32;
pub const FLIGHT_HEIGHT: f32 = RISER * STEPS as f32;
pub const LIP: f32 = 100.0;
/// From one lane to the next.
pub const SPACING: Vec3 = vec3(6.0, 0.0, 10.0);
/// The width of a terrain's cells, and of the slabs in a mesh.
const CELL: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scenery {
    /// A box for each step.
    Stairs,
    /// The same flights as one mesh, with a bevel on each step.
    MeshStairs,
    /// One height field, with a bumpy hill in place of each flight.
    Terrain,
    /// A tall box.
    Wall,
}

impl Scenery {
    /// Builds it at each of `lanes`.
    pub fn build(self, scene: &mut Sandbox, lanes: &[Vec3]) {
        match self {
            Self::Stairs => {
                for &lane in lanes {
                    stairs(scene, lane);
                }
            }
            Self::MeshStairs => _ = scene.colliders.insert(mesh_stairs(lanes)),
            Self::Terrain => _ = scene.colliders.insert(terrain(lanes)),
            Self::Wall => {
                for lane in lanes {
                    scene.add_block(lane + vec3(-2.0, 0.0, 0.4), lane + vec3(2.0, LIP, 2.0));
                }
            }
        }
    }
}

/// The height of each step, and where it begins.
fn steps() -> impl Iterator<Item = (f32, f32)> {
    (0..STEPS).map(f32::from).map(|step| (RISER * (step + 1.0), FIRST_STEP + TREAD * step))
}

fn stairs(scene: &mut Sandbox, lane: Vec3) {
    scene.add_block(lane + vec3(-1.0, -1.0, -2.0), lane + vec3(1.0, 0.0, FIRST_STEP));
    for (height, near) in steps() {
        let depth = if height < FLIGHT_HEIGHT { TREAD } else { 2.5 };
        scene.add_block(lane + vec3(-1.0, -1.0, near), lane + vec3(1.0, height, near + depth));
    }
}

fn mesh_stairs(lanes: &[Vec3]) -> ColliderBuilder {
    const BEVEL: f32 = 0.02;
    let bevelled = steps().flat_map(|(y, z)| [(y - RISER, z), (y - BEVEL, z), (y, z + BEVEL)]);
    let profile: Vec<_> = [(0.0, -2.0)]
        .into_iter()
        .chain(bevelled)
        .chain([(FLIGHT_HEIGHT, FLIGHT_END + 2.2)])
        .collect();
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for (lane, slab) in
        lanes.iter().flat_map(|lane| (-4..4i8).map(move |slab| (lane, f32::from(slab))))
    {
        for ends in profile.windows(2) {
            let first = points.len() as u32;
            points.extend(
                ends.iter()
                    .flat_map(|&(y, z)| [slab, slab + 1.0].map(|x| lane + vec3(x * CELL, y, z))),
            );
            triangles.extend([[0, 2, 1], [1, 2, 3]].map(|corners| corners.map(|it| first + it)));
        }
    }
    ColliderBuilder::new(SharedShape::trimesh(points, triangles).expect("there are lanes"))
}

fn terrain(lanes: &[Vec3]) -> ColliderBuilder {
    // No lane runs along a seam between cells, where rapier's ray would miss and the limit fall.
    let corner = vec3(-2.1, 0.0, -2.0);
    let size = lanes.iter().copied().fold(Vec3::ZERO, Vec3::max) + SPACING;
    let [rows, columns] = [size.z, size.x].map(|length| (length / CELL) as usize + 1);
    let mut heights = Array2::zeros(rows, columns);
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let [x, z] = [column, row].map(|it| it as f32 * CELL);
        let share =
            ((z % SPACING.z + corner.z - FIRST_STEP) / (FLIGHT_END - FIRST_STEP)).clamp(0.0, 1.0);
        heights[(row, column)] = share * (FLIGHT_HEIGHT + 0.03 * (3.0 * x).sin() * (4.0 * z).cos());
    }
    ColliderBuilder::heightfield(heights, size.with_y(1.0)).translation(corner + size / 2.0)
}
