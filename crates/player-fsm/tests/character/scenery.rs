//! Colliders for test scenes.

use std::collections::HashMap;

use player_fsm::glam::{Quat, Vec3};
use player_fsm::ledge_core::rapier::Labels;
use player_fsm::ledge_core::rapier::rapier3d::parry::shape::Cuboid;
use player_fsm::ledge_core::rapier::rapier3d::parry::utils::Array2;
use player_fsm::ledge_core::rapier::rapier3d::prelude::*;
use player_fsm::ledge_core::{
    BodyKind, ColliderState, Handholds, Marks, Polyline, Rail, Surface, Volume,
};

/// What a box is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuff {
    Boxes,
    Meshes,
    Hulls,
}

pub fn cuboid(stuff: Stuff, half: Vec3) -> ColliderBuilder {
    let (vertices, triangles) = Cuboid::new(half).to_trimesh();
    match stuff {
        Stuff::Boxes => ColliderBuilder::cuboid(half.x, half.y, half.z),
        Stuff::Meshes => ColliderBuilder::trimesh(vertices, triangles).unwrap(),
        Stuff::Hulls => ColliderBuilder::convex_hull(&vertices).unwrap(),
    }
}

/// A convex profile of `[z, y]` points, drawn out along X to `half_width` on each side.
pub fn prism(stuff: Stuff, profile: &[[f32; 2]], half_width: f32) -> ColliderBuilder {
    let ends = |&[z, y]: &[f32; 2]| [Vec3::new(-half_width, y, z), Vec3::new(half_width, y, z)];
    hull(stuff, &profile.iter().flat_map(ends).collect::<Vec<_>>())
}

pub fn hull(stuff: Stuff, points: &[Vec3]) -> ColliderBuilder {
    let hull = ColliderBuilder::convex_hull(points).unwrap();
    if stuff != Stuff::Meshes {
        return hull;
    }
    let (vertices, triangles) = hull.shape.as_convex_polyhedron().unwrap().to_trimesh();
    ColliderBuilder::trimesh(vertices, triangles).unwrap()
}

/// Terrain `side` metres square in `cells` by `cells`, of height `height(x, z)`, as a height field
/// or as a dense mesh.
pub fn terrain(
    as_mesh: bool,
    side: f32,
    cells: usize,
    height: impl Fn(f32, f32) -> f32,
) -> ColliderBuilder {
    let place = |index: usize| side * (index as f32 / cells as f32 - 0.5);
    let heights =
        Array2::from_fn(cells + 1, cells + 1, |row, column| height(place(column), place(row)));
    let field = ColliderBuilder::heightfield(heights, Vec3::new(side, 1.0, side));
    if !as_mesh {
        return field;
    }
    let (vertices, triangles) = field.shape.as_heightfield().unwrap().to_trimesh();
    ColliderBuilder::trimesh(vertices, triangles).unwrap()
}

pub fn yawed(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

/// What the tests' game knows about its colliders. A collider's user data is its tag.
#[derive(Default)]
pub struct Notes {
    pub amendments: HashMap<ColliderHandle, fn(&mut ColliderState)>,
    pub volumes: HashMap<ColliderHandle, Volume>,
    /// The points of each rail, whether it is a loop, and whether it is hung from.
    pub rails: HashMap<ColliderHandle, (Vec<Vec3>, bool, bool)>,
}

pub const CHARACTER: u128 = 1;
pub const NO_HOLD: u128 = 2;
pub const HANG_ONLY: u128 = 3;
pub const CLIMBABLE: u128 = 4;
pub const LADDER: u128 = 5;
pub const IVY: u128 = 6;
pub const POLE: u128 = 7;
pub const BOUNCY: u128 = 8;
pub const PORTABLE: u128 = 9;
pub const BOLTED_DOWN: u128 = 10;

impl Labels for Notes {
    fn surface(&self, _: ColliderHandle, collider: &Collider, surface: &mut Surface) {
        let Marks { hang, climb, handholds, bounce, pick_up, .. } = &mut surface.marks;
        match collider.user_data {
            CHARACTER => surface.body_kind = BodyKind::Character,
            NO_HOLD => *hang = Some(false),
            HANG_ONLY => *climb = Some(false),
            CLIMBABLE => (*hang, *climb) = (Some(true), Some(true)),
            LADDER => *handholds = Some(Handholds::Ladder),
            IVY => *handholds = Some(Handholds::Wall),
            POLE => *handholds = Some(Handholds::Pole),
            BOUNCY => *bounce = Some(true),
            PORTABLE => *pick_up = Some(true),
            BOLTED_DOWN => *pick_up = Some(false),
            _ => {}
        }
    }

    fn collider_state(&self, handle: ColliderHandle, _: &Collider, state: &mut ColliderState) {
        if let Some(amend) = self.amendments.get(&handle) {
            amend(state);
        }
    }

    fn volume(&self, handle: ColliderHandle, _: &Collider) -> Option<Volume> {
        self.volumes.get(&handle).copied()
    }

    fn rail(&self, handle: ColliderHandle, _: &Collider) -> Option<Rail<'_>> {
        let (points, is_loop, by_hands) = self.rails.get(&handle)?;
        Some(Rail::new(Polyline::new(points, *is_loop), *by_hands))
    }
}
