//! Your level and your model: put `level.glb` and `hero.glb` in `assets`, and run this.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_adapter::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugins::default(), ClamberPlugin::default()))
        .add_systems(Startup, spawn)
        .run();
}

fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Solid, WorldAssetRoot(assets.load("level.glb#Scene0"))));
    let hero = (PlayerInput::default(), Humanoid::new(assets.load("hero.glb")), FindStart);
    let hero = commands.spawn(hero).id();
    commands.spawn(OrbitCamera::new(hero));
    let sun = Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((DirectionalLight { shadow_maps_enabled: true, ..default() }, sun));
}
