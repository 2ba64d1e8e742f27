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
