//! Platforms and props.

use bevy_adapter::gameplay_core::props::EncounterKind;

use crate::stage::*;

fn pad() -> (Transform, Collider) {
    block([-1.5, -0.3, -1.5], [1.5, 0.0, 1.5])
}

#[rstest]
fn a_platform_takes_its_rider_to_its_last_stop(
    #[values(RigidBody::Kinematic, RigidBody::Dynamic)] body: RigidBody,
    #[values(vec3(6.0, 0.0, 0.0), vec3(0.0, -5.0, 0.0), vec3(3.0, 4.0, 0.0))] way: Vec3,
) {
    let mut stage = Stage::bare(body);
    let mut mover = PlatformMover::through([way], 3.0);
    mover.mode = PathMode::Once;
    let platform = stage.spawn((mover, pad()));
    stage.run(5.0);
    at(stage.place(platform), way - Vec3::Y * 0.15, 1e-3);
    at(stage.feet(), way, 0.02);
}

#[test]
fn a_platform_spins_about_its_origin_and_not_its_centre_of_mass() {
    let mut stage = Stage::bare(());
    let mut mover = PlatformMover::default();
    mover.spin = Vec3::Y * 90.0;
    let arm = stage.spawn((mover, children![block([0.0, -1.0, -1.0], [6.0, 0.0, 1.0])]));
    stage.run(1.0);
    at(stage.place(arm), Vec3::ZERO, 1e-3);
    at(stage.get::<Rotation>(arm).0 * Vec3::X, Vec3::NEG_Z, 0.04);
}

#[test]
fn a_falling_platform_holds_goes_and_comes_back() {
    let mut stage = Stage::bare(());
    stage.wall([-9.0, -5.0, -9.0], [9.0, -4.0, 9.0]);
    let platform = stage.spawn((FallingPlatform::default(), pad()));
    stage.run(0.9);
    near(stage.feet().y, 0.0, 0.005);
    stage.run(2.0);
    near(stage.feet().y, -4.0, 0.01);
    assert_eq!(stage.get::<Visibility>(platform), Visibility::Hidden);
    stage.run(2.0);
    let hero = stage.hero;
    stage.edit::<Character>(hero).teleport(Vec3::Y, Vec3::X);
    stage.run(0.7);
    near(stage.feet().y, 0.0, 0.005);
    assert_eq!(stage.get::<Visibility>(platform), Visibility::Inherited);
}

#[test]
fn a_spring_throws_to_its_height() {
    let mut stage = Stage::bare(());
    stage.spawn((RigidBody::Static, Spring(4.0), pad()));
    let heights = [(); 90].map(|()| {
        stage.app.update();
        stage.feet().y
    });
    near(heights.into_iter().fold(0.0, f32::max), 4.0, 0.1);
}

#[test]
fn two_teleporters_can_lead_to_each_other() {
    let mut stage = Stage::on_floor(());
    let [from, to] = [3.0, -20.0]
        .map(|x| stage.spawn((Sensor, Collider::sphere(1.0), Transform::from_xyz(x, 0.0, 0.0))));
    stage.add(from, Teleporter(to));
    stage.add(to, Teleporter(from));
    stage.walk(Vec3::X);
    stage.until(2.0, |it| it.feet().x < -10.0);
    stage.walk(Vec3::ZERO);
    stage.run(1.0);
    at(stage.feet(), Vec3::X * -20.0, 0.1);
}

#[test]
fn an_exit_above_another_teleporter_does_not_loop() {
    let mut stage = Stage::on_floor(());
    let exits = [3.0, -20.0].map(|x| stage.spawn(Transform::from_xyz(x, 1.0, 0.0)));
    for (x, exit) in [(3.0, exits[1]), (-20.0, exits[0])] {
        stage.spawn((Sensor, Teleporter(exit), block([x - 1.0, 0.0, -1.0], [x + 1.0, 0.1, 1.0])));
    }
    stage.walk(Vec3::X);
    stage.until(2.0, |it| it.feet().x < -10.0);
    stage.walk(Vec3::ZERO);
    stage.run(2.0);
    at(stage.feet(), Vec3::X * -20.0, 0.1);
}

#[test]
fn a_hazard_hurts_once_and_throws_away_from_itself() {
    let mut stage = Stage::on_floor(());
    stage.listen::<Hurt>();
    let hazard = stage.spawn((Sensor, Hazard::default(), block([0.0, 0.0, -1.0], [1.0, 1.0, 1.0])));
    stage.run(1.5);
    assert_eq!(stage.heard::<Hurt>(), [Hurt { entity: stage.hero, hazard }]);
    assert!(stage.feet().x < -2.0);
}

#[rstest]
fn a_checkpoint_takes_it_back(#[values(false, true)] is_burnt: bool) {
    let mut stage = Stage::bare(());
    stage.wall([-2.0, -1.0, -2.0], [8.0, 0.0, 2.0]);
    let home = stage.spawn((
        Sensor,
        Checkpoint::default(),
        Collider::sphere(1.0),
        Transform::from_xyz(3.0, 0.0, 0.0),
    ));
    if is_burnt {
        stage.spawn((Sensor, Hazard::deadly(), block([6.0, 0.0, -1.0], [7.0, 1.0, 1.0])));
    }
    stage.walk(Vec3::X);
    stage.until(3.0, |it| it.feet().x > 5.0);
    stage.until(6.0, |it| it.feet().x < 4.0);
    assert_eq!(stage.character().checkpoint, Some(home));
    at(stage.feet(), Vec3::X * 3.0, 0.1);
}

#[test]
fn with_no_checkpoint_the_void_sends_it_to_its_start() {
    let mut stage = Stage::bare(Transform::from_xyz(1.0, 0.0, 0.0));
    stage.wall([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
    stage.walk(Vec3::X);
    stage.until(8.0, |it| it.feet().y < -100.0);
    stage.walk(Vec3::ZERO);
    stage.until_state(2.0, State::Idle);
    at(stage.feet(), Vec3::X, 0.01);
}

#[test]
fn a_sensor_with_an_observer_is_a_trigger() {
    let mut stage = Stage::on_floor(());
    stage.listen::<Encounter>();
    let mut commands = stage.app.world_mut().commands();
    let coin = (Sensor, Collider::sphere(0.3), Transform::from_xyz(3.0, 1.0, 0.0));
    commands.spawn(coin).observe(|it: On<Encounter>, mut commands: Commands| {
        commands.entity(it.entity).try_despawn();
    });
    let gate = stage.spawn((Sensor, block([5.0, 0.0, -1.0], [6.0, 2.0, 1.0])));
    stage.walk(Vec3::X);
    stage.run(2.0);
    let at_gate =
        stage.heard::<Encounter>().iter().filter(|it| it.entity == gate).map(|it| it.kind);
    assert_eq!(Vec::from_iter(at_gate), [EncounterKind::Entered, EncounterKind::Left]);
    let world = stage.app.world_mut();
    assert_eq!(world.query::<&Sensor>().iter(world).count(), 1);
}

#[test]
fn a_hidden_falling_platform_goes_too() {
    let mut stage = Stage::bare(());
    let platform = stage.spawn((FallingPlatform::default(), pad(), Visibility::Hidden));
    stage.run(2.9);
    assert!(stage.app.world().entity(platform).contains::<ColliderDisabled>());
}
