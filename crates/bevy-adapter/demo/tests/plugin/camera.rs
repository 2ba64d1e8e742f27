//! Cameras.

use bevy_adapter::player_fsm::Lane;

use crate::stage::*;

#[rstest]
fn it_begins_behind_its_target_and_stays_out_of_a_wall(#[values(false, true)] has_wall: bool) {
    let mut stage = Stage::on_floor(());
    if has_wall {
        stage.wall([-40.0, 0.0, 2.0], [40.0, 20.0, 3.0]);
    }
    let camera = stage.spawn(OrbitCamera::new(stage.hero));
    stage.run(1.0);
    let eye = stage.get::<Transform>(camera);
    assert!(eye.translation.z > 0.0 && (eye.translation.z < 2.0) == has_wall, "{eye:?}");
    assert!(eye.forward().angle_between(Vec3::Y * 1.4 - eye.translation) < 0.2, "{eye:?}");
}

#[test]
fn a_zone_takes_it_to_its_viewpoint() {
    let mut stage = Stage::on_floor(());
    let there = Transform::from_xyz(6.0, 5.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y);
    let viewpoint = Some(stage.spawn(there));
    stage.spawn((
        CameraZone { view: ZoneView::Fixed, viewpoint, priority: 0 },
        Collider::sphere(3.0),
    ));
    let camera = stage.spawn(OrbitCamera::new(stage.hero));
    stage.run(4.0);
    at(stage.get::<Transform>(camera).translation, there.translation, 0.01);
    at(*stage.get::<Transform>(camera).forward(), *there.forward(), 0.01);
}

#[test]
fn a_lock_on_looks_toward_the_other() {
    let mut stage = Stage::on_floor(());
    let mut camera = OrbitCamera::new(stage.hero);
    camera.lock_on = Some(stage.spawn((Character::default(), Transform::from_xyz(8.0, 0.0, 0.0))));
    let camera = stage.spawn(camera);
    stage.run(3.0);
    assert!(stage.get::<Transform>(camera).forward().x > 0.8);
}

#[test]
fn a_side_camera_looks_across_the_lane_and_keeps_up() {
    let mut character = Character::default();
    character.set_lane(Some(Lane::new(default(), Vec3::X.to_core())));
    let mut stage = Stage::on_floor(character);
    let camera = stage.spawn(SideCamera::new(stage.hero));
    stage.walk(vec3(1.0, 0.0, 1.0));
    stage.run(3.0);
    let eye = stage.get::<Transform>(camera);
    assert!(stage.feet().x > 9.0 && stage.feet().z.abs() < 1e-3 && eye.forward().z.abs() > 0.9);
    near(eye.translation.x, stage.feet().x, 3.0);
}

#[test]
fn it_outlives_its_target() {
    let mut stage = Stage::on_floor(PlayerInput::default());
    let camera = stage.spawn(OrbitCamera::new(stage.hero));
    stage.run(2.0);
    let before = stage.get::<Transform>(camera).translation;
    stage.app.world_mut().despawn(stage.hero);
    stage.run(0.5);
    at(stage.get::<Transform>(camera).translation, before, 0.01);
}
