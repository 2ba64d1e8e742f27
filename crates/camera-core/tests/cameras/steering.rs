//! The player's own look.

use crate::stage::*;

#[rstest]
fn a_turn_is_made_at_once_and_in_full(
    #[values(1.0, 25.0, -170.0)] degrees: f32,
    #[values(false, true)] is_following: bool,
) {
    let mut stage = Stage::new(&[]);
    stage.input.movement = Vec3::X * f32::from(is_following);
    stage.run(1.0);
    let (before, pitch, own_turn) = (stage.yaw(), stage.pitch(), stage.orbit.own_turn());
    stage.orbit.view.turn(Vec2::new(degrees, 10.0));
    stage.watch(1.0, |stage| {
        near_point(stage.forward().with_y(0.0).normalize(), toward(before - degrees), 1e-3);
        near(stage.pitch(), pitch + 10.0, 0.05);
        near(stage.orbit.own_turn(), own_turn, 0.05);
    });
}

#[test]
fn help_comes_back_after_a_pause_and_forgets_the_pitch_only_in_a_run() {
    let mut stage = Stage::new(&[]);
    stage.orbit.view.turn(Vec2::new(70.0, 20.0));
    stage.run(5.0);
    near(stage.yaw(), -70.0, 0.1);
    near(stage.pitch(), 36.0, 0.1);
    stage.input.movement = Vec3::Z;
    stage.run(6.0);
    near(stage.yaw(), 0.0, 1.0);
    near(stage.pitch(), 16.0, 1.0);
}

#[test]
fn a_view_that_is_turned_into_a_wall_keeps_its_way_and_comes_in() {
    let mut stage = Stage::new(&[[[-30.0, 0.0, 2.0], [30.0, 12.0, 3.0]]]);
    stage.run(0.1);
    for turned in 1..=120u8 {
        stage.orbit.view.turn(Vec2::X * 3.0);
        stage.tick();
        near_point(stage.forward().with_y(0.0).normalize(), toward(-3.0 * f32::from(turned)), 1e-3);
        assert!(stage.eye().z < 2.0 - 0.19 && stage.sees(CHEST), "{}", stage.eye());
    }
    assert_eq!(stage.film.cuts(), 0);
}

#[rstest]
fn a_view_that_is_left_against_a_wall_swings_out_with_no_cut(#[values(0.55, 0.7, 0.85)] gap: f32) {
    let mut stage = Stage::new(&[[[-30.0, 0.0, gap], [30.0, 12.0, 3.0]]]);
    stage.watch(1.0, |stage| stage.orbit.view.turn(Vec2::X * 3.0));
    assert!(stage.eye().with_y(0.0).length() < gap, "{}", stage.eye());
    stage.run(6.0);
    assert!(stage.arm() > 2.0, "{}", stage.eye());
    assert_eq!(stage.film.cuts(), 0);
}

#[test]
fn with_motion_reduced_it_never_turns_shakes_or_zooms() {
    let mut stage = Stage::among(
        &[[[-9.0, 39.0, -9.0], [4.0, 40.0, 9.0]], [[-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]]],
        Vec3::Y * 40.0,
        DT,
    );
    (stage.settings.reduce_motion, stage.input.movement) = (true, Vec3::X);
    stage.watch(4.0, |stage| {
        stage.orbit.shake(1.0);
        near_point(stage.forward(), Quat::from_rotation_x(16f32.to_radians()) * Vec3::Z, 1e-4);
        assert_eq!(stage.picture().fov, 60.0);
    });
    assert!(stage.feet().y < 0.1 && stage.sees(stage.feet() + CHEST));
}
