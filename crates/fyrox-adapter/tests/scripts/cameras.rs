//! Both cameras.

use crate::stage::*;

#[test]
fn the_orbit_keeps_its_distance_behind_the_target() {
    let mut stage = Stage::on_floor(PlayerBuilder::new().with_yaw(90.0));
    stage.run(1.0);
    let (sine, cosine) = 16f32.to_radians().sin_cos();
    near_point(
        stage.place(stage.player.camera),
        vec3(-5.0 * cosine, 1.8 * 0.85 + 5.0 * sine, 0.0),
        0.01,
    );
}

#[rstest]
fn the_orbit_is_never_inside_a_wall_and_backs_out_smoothly(
    #[values(Stuff::Box, Stuff::Mesh)] stuff: Stuff,
) {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    block(stage.graph(), stuff, [-30.0, 0.0, -9.0], [30.0, 30.0, -1.0]);
    stage.run(0.1);
    let (camera, mut yaw, mut last_arm) = (stage.player.camera, 0.0f32, f32::MAX);
    stage.watch(6.0, |stage| {
        let place = stage.place(camera);
        assert!(place.z > -1.0 + 0.19 && place.y > 0.19, "{place}");
        let arm = place.distance(Vec3::Y * 1.8 * 0.85);
        assert!(arm < std::mem::replace(&mut last_arm, arm) + 0.3);
        yaw += 0.05;
        stage
            .script::<OrbitCamera>(camera)
            .aim(Quat::from_rotation_y(yaw) * Vec3::Z, 70.0 * (1.7 * yaw).sin());
    });
}

#[test]
fn first_person_eyes_follow_a_crouch() {
    let mut stage = Stage::on_floor(PlayerBuilder::new().first_person());
    *stage.script::<PlayerInput>(stage.player.body).enabled = false;
    stage.run(0.1);
    for (crouch, height) in [(true, 1.1), (false, 1.8)] {
        stage.input().crouch = crouch;
        stage.run(1.0);
        near_point(stage.place(stage.player.camera), Vec3::Y * height * 0.92, 0.002);
    }
}

#[test]
fn the_orbit_is_smooth_in_a_long_fall_and_keeps_the_faller_in_view() {
    let mut stage = Stage::new(PlayerBuilder::new().at(Vec3::Y * 900.0), floor).0;
    stage.run(0.1);
    let offset = |stage: &Stage| stage.place(stage.player.camera) - stage.feet();
    let (at_rest, mut last) = (offset(&stage), offset(&stage));
    stage.watch(4.0, |stage| {
        near_point(offset(stage), std::mem::replace(&mut last, offset(stage)), 0.05)
    });
    assert!(last.distance(at_rest) < 1.5 * 1.8);
}

#[test]
fn the_orbit_does_not_fly_after_a_teleport() {
    let mut stage = Stage::on_floor(PlayerBuilder::new());
    stage.run(0.5);
    let (before, far) = (stage.place(stage.player.camera), Vec3::X * 20.0);
    stage.character().teleport(far, Vec3::Z);
    stage.run(2.0 * DT);
    near_point(stage.place(stage.player.camera), before + far, 0.01);
}
