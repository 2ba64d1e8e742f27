//! A yard with something for each move, and each prop.

use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_adapter::parkour_moves::{Ceiling, Push};
use bevy_adapter::*;

const GRASS: Color = Color::srgb(0.36, 0.55, 0.27);
const STONE: Color = Color::srgb(0.72, 0.66, 0.56);
const WOOD: Color = Color::srgb(0.55, 0.36, 0.2);
const BRIGHT: Color = Color::srgb(0.95, 0.55, 0.15);
const ICE: Color = Color::srgb(0.75, 0.9, 1.0);
const WATER: Color = Color::srgba(0.1, 0.45, 0.8, 0.55);
const LAVA: Color = Color::srgb(0.9, 0.15, 0.08);

#[derive(SystemParam)]
pub(crate) struct Yard<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
}

impl Yard<'_, '_> {
    /// A static box between two corners.
    fn block(&mut self, color: Color, from: [f32; 3], to: [f32; 3]) -> EntityCommands<'_> {
        let (shape, middle) =
            (Cuboid::from_corners(from.into(), to.into()), Vec3::from(from).midpoint(to.into()));
        let material = StandardMaterial { perceptual_roughness: 0.9, ..color.into() };
        let look = (Mesh3d(self.meshes.add(shape)), MeshMaterial3d(self.materials.add(material)));
        self.commands.spawn((
            RigidBody::Static,
            Collider::from(shape),
            Transform::from_translation(middle),
            look,
        ))
    }
}

/// The hero begins at the origin, and looks along -Z.
pub(crate) fn spawn(mut yard: Yard) {
    let tagged = |tag: &str| SurfaceMarker { tag: tag.into(), ..default() };
    yard.block(GRASS, [-30.0, -1.0, -30.0], [30.0, 0.0, 15.0]);
    // A keep, with ledges in front, stairs on one side and a ladder on the other.
    yard.block(STONE, [-3.0, 0.0, -16.0], [3.0, 2.6, -6.0]);
    yard.block(STONE, [-2.0, 2.6, -16.0], [2.0, 5.2, -10.0]).insert(Checkpoint::default());
    for step in (0u8..13).map(f32::from) {
        yard.block(STONE, [3.0, 0.0, -14.0], [5.5, 0.2 + 0.2 * step, -6.0 - 0.35 * step]);
    }
    yard.block(WOOD, [-3.08, 0.0, -8.4], [-3.0, 2.6, -7.6])
        .insert(SurfaceMarker { climbing: Some(Climbing::Ladder), ..default() });
    yard.commands.spawn(Rail {
        points: vec![vec3(0.0, 7.4, -11.0), vec3(16.0, 2.6, -2.0)],
        by_hands: true,
        ..default()
    });

    yard.block(BRIGHT, [-9.0, 0.1, -8.0], [-6.0, 0.4, -5.0])
        .insert((RigidBody::Kinematic, PlatformMover::through([vec3(0.0, 4.0, -6.0)], 1.5)));
    yard.block(WOOD, [-6.0, 4.6, -15.0], [-3.5, 4.9, -12.5])
        .insert((RigidBody::Kinematic, FallingPlatform::default()));
    yard.block(BRIGHT, [6.5, 0.0, -9.0], [8.0, 0.15, -7.5]).insert(Spring(5.0));
    yard.block(ICE, [-16.0, 0.0, -2.0], [-8.0, 0.05, 6.0])
        .insert(SurfaceMarker { grip: 0.1, ..default() });
    yard.block(LAVA, [-16.0, 0.0, -12.0], [-12.0, 0.05, -6.0]).insert(Hazard::deadly());

    // A raised pool, with a rope over it.
    for (from, to) in [
        ([10.0, -20.0], [20.0, -19.5]),
        ([10.0, -12.5], [20.0, -12.0]),
        ([10.0, -19.5], [10.5, -12.5]),
        ([19.5, -19.5], [20.0, -12.5]),
    ] {
        yard.block(STONE, [from[0], 0.0, from[1]], [to[0], 2.4, to[1]]);
    }
    yard.block(WATER, [10.5, 0.0, -19.5], [19.5, 2.1, -12.5]).insert(Volume::WATER);
    yard.block(WOOD, [14.8, 9.0, -20.0], [15.2, 9.4, -12.0]);
    yard.commands.spawn((Rope(5.5), Transform::from_xyz(15.0, 9.0, -15.0)));

    yard.block(WOOD, [6.0, 2.8, 2.0], [12.0, 2.95, 4.0]).insert(tagged(Ceiling::TAG));
    let block = SurfaceMarker { can_hang: Some(true), ..tagged(Push::TAG) };
    yard.block(BRIGHT, [-5.0, 0.0, -3.0], [-3.6, 1.4, -1.6]).insert((
        RigidBody::Dynamic,
        ColliderDensity(22.0),
        TransformInterpolation,
        block,
    ));
    for x in [2.5, 3.5] {
        yard.block(WOOD, [x, 0.0, -3.0], [x + 0.5, 0.5, -2.5]).insert((
            RigidBody::Dynamic,
            ColliderDensity(60.0),
            TransformInterpolation,
        ));
    }
}
