//! A model as a level.

use crate::stage::*;

impl Stage {
    /// A node with a name, and a slab 4 m wide whose top is at `top`.
    fn slab(&mut self, name: &'static str, top: Vec3) -> impl Bundle + use<> {
        let mesh = self.app.world_mut().add_asset(Cuboid::new(4.0, 0.2, 4.0));
        (
            Name::new(name),
            Transform::from_translation(top - Vec3::Y * 0.1),
            Visibility::default(),
            children![Mesh3d(mesh)],
        )
    }
}

#[rstest]
#[case("Deck", 2.0, Visibility::Inherited)]
#[case("Deck-nocol", 0.0, Visibility::Inherited)]
#[case("Deck-colonly", 2.0, Visibility::Hidden)]
#[case("UCX_Deck", 2.0, Visibility::Hidden)]
fn names_say_what_is_solid(
    #[case] name: &'static str,
    #[case] height: f32,
    #[case] look: Visibility,
    #[values(1.0, 2.0)] scale: f32,
) {
    let mut stage = Stage::bare(Transform::from_xyz(0.0, 5.0, 0.0));
    let level = stage.spawn((Solid, Transform::from_scale(Vec3::splat(scale))));
    let [_, deck] = [("Floor", 0.0), (name, 2.0)].map(|(name, top)| {
        let slab = stage.slab(name, Vec3::Y * top);
        stage.spawn((slab, ChildOf(level)))
    });
    stage.run(2.0);
    near(stage.feet().y, height * scale, 0.005);
    assert_eq!(stage.get::<Visibility>(deck), look);
}

#[rstest]
fn a_start_is_found_far_from_the_origin(#[values(false, true)] is_marked: bool) {
    let (mut stage, middle) = (Stage::bare(FindStart), vec3(50.0, -20.0, 30.0));
    let floor = stage.slab("Floor", middle);
    let level = stage.spawn((Solid, children![floor]));
    let mark = middle + Vec3::X * 1.5;
    if is_marked {
        stage.spawn((
            Name::new("Start"),
            Transform::from_translation(mark + Vec3::Y),
            ChildOf(level),
        ));
    }
    stage.run(0.5);
    assert_eq!(stage.character().state(), State::Idle);
    at(stage.feet(), if is_marked { mark } else { middle }, if is_marked { 0.01 } else { 1.5 });
}

/// The hero is put above the dummy long before that has loaded.
#[rstest]
fn a_character_waits_for_its_level(#[values(false, true)] by_avian: bool) {
    let mut stage = Stage::bare(Transform::from_xyz(0.0, 5.0, 0.0));
    let level = stage.spawn((
        RigidBody::Static,
        WorldAssetRoot(default()),
        children![Transform::default()],
    ));
    if by_avian {
        stage.add(
            level,
            ColliderConstructorHierarchy::new(ColliderConstructor::Sphere { radius: 0.05 }),
        );
    } else {
        stage.add(level, Solid);
    }
    stage.run(1.0);
    assert_eq!(stage.feet().y, 5.0);
    let file = headless::load::<Gltf>(&mut stage.app, &data("dummy.glb")).unwrap();
    let scene = stage.app.world().resource::<Assets<Gltf>>().get(&file).unwrap().scenes[0].clone();
    stage.add(level, (WorldAssetRoot(scene), Transform::from_scale(vec3(40.0, 1.0, 40.0))));
    stage.until_state(2.0, State::Idle);
    assert!((0.5..4.0).contains(&stage.feet().y), "{}", stage.feet());
}

#[test]
fn a_mesh_that_is_made_in_code_needs_no_gltf() {
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        AssetPlugin::default(),
        bevy::mesh::MeshPlugin,
    ));
    app.add_plugins((PhysicsPlugins::default(), ClamberPlugin::default()));
    app.insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1)).finish();
    let mesh = app.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::new(4.0, 2.0, 4.0));
    let mut stage = Stage::in_app(app, Transform::from_xyz(0.0, 2.0, 0.0));
    stage.spawn((Solid, Mesh3d(mesh)));
    stage.until_state(1.0, State::Idle);
    stage.run(0.5);
    at(stage.feet(), Vec3::Y, 0.005);
}
