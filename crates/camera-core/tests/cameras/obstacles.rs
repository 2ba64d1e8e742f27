//! Walls, roofs and posts.

use crate::stage::*;

#[rstest]
fn posts_cross_the_view_and_do_not_pull_it_in(#[values(0.05, 0.2)] width: f32) {
    let posts = Vec::from_iter(
        (1..9u8)
            .map(|it| 1.3 * f32::from(it))
            .map(|x| [[x, 0.0, -1.2], [x + width, 6.0, width - 1.2]]),
    );
    let mut stage = Stage::new(&posts);
    stage.settings.follow_speed = 0.0;
    stage.input.movement = Vec3::X;
    stage.watch(2.5, |stage| {
        assert!(stage.arm() > 4.8 && stage.yaw().abs() < 1.0, "{}, {}", stage.arm(), stage.yaw())
    });
    stage.was_watchable();
}

#[rstest]
fn it_does_not_film_through_a_row_of_bars(#[values(0.2, 0.35, 0.48)] spacing: f32) {
    let bars = (-50..50i8).map(|it| spacing * (f32::from(it) + 0.5) - 0.05);
    let bars = Vec::from_iter(bars.map(|x| [[x, 0.0, -3.1], [x + 0.1, 6.0, -3.0]]));
    let mut stage = Stage::new(&bars);
    stage.settings.follow_speed = 0.0;
    for way in [Vec3::X, Vec3::NEG_X, Vec3::ZERO] {
        stage.input.movement = way;
        stage.watch(1.0, |stage| assert!(stage.eye().z > -3.0, "{}", stage.eye()));
    }
    stage.settles();
}

#[test]
fn it_moves_from_behind_a_post_once_the_character_stands_there() {
    let mut stage = Stage::new(&[[[2.9, 0.0, -1.2], [3.1, 6.0, -1.0]]]);
    stage.settings.follow_speed = 0.0;
    stage.walk(&[[3.0, 0.0]]);
    stage.settles();
}

#[rstest]
fn it_keeps_up_round_a_building_and_right_round_a_pillar(
    #[values(2.0, 14.0)] width: f32,
    #[values(1.0, -1.0f32)] side: f32,
) {
    let [near_face, far_face] = [side, side * (1.0 + width)];
    let mut stage = Stage::new(&[[
        [near_face.min(far_face), 0.0, 7.0 - width],
        [near_face.max(far_face), 9.0, 7.0],
    ]]);
    stage.walk(&[[0.0, 8.0], [far_face + side, 8.0], [far_face + side, -4.0]]);
    stage.settles();
}

#[test]
fn it_makes_way_for_a_character_that_backs_it_into_a_wall() {
    let mut stage = Stage::new(&[[[-30.0, 0.0, -10.0], [30.0, 12.0, -9.0]]]);
    stage.walk(&[[0.0, -11.0]]);
    stage.settles();
    assert!(
        stage.arm() > 2.0
            && stage.film.frames.iter().all(|it| it.eye.position.distance(it.feet + FOCUS) > 1.0)
    );
}

/// Two walls and a low roof leave it no way to slip by.
#[rstest]
#[case(2.1, 0.25)]
#[case(2.1, 1.0)]
#[case(2.4, 1.0)]
fn it_cuts_before_a_character_walks_into_it_in_a_corner(#[case] roof: f32, #[case] stick: f32) {
    let mut stage = Stage::new(&[
        [[-9.0, 0.0, -3.0], [9.0, 9.0, -2.0]],
        [[-3.0, 0.0, -9.0], [-2.0, 9.0, 9.0]],
        [[-9.0, roof, -9.0], [9.0, 9.0, 9.0]],
    ]);
    stage.teleport(Vec3::ZERO, toward(45.0));
    stage.run(1.0);
    stage.input.movement = toward(45.0) * -stick;
    stage.run(8.0);
    assert_eq!((stage.film.faults(), stage.film.cuts()), (Vec::new(), 1));
    assert!(stage.arm() > 3.0 && stage.sees(stage.feet() + CHEST), "{}", stage.eye());
}

#[rstest]
#[case::upright(2.1)]
#[case::crouched(1.35)]
fn it_ducks_into_a_tunnel_and_comes_out_again(#[case] roof: f32) {
    let mut stage = Stage::new(&[
        [[-9.0, 0.0, 5.0], [-0.8, 7.0, 14.0]],
        [[0.8, 0.0, 5.0], [9.0, 7.0, 14.0]],
        [[-0.8, roof, 5.0], [0.8, 7.0, 14.0]],
    ]);
    (stage.input.movement, stage.input.crouch) = (Vec3::Z, roof < 1.8);
    while stage.feet().z < 12.0 {
        stage.tick();
    }
    assert!(
        stage.eye().y < roof
            && stage.sees(vec3(0.0, 0.6, 15.0))
            && stage.orbit.reason() == Reason::Ducking
    );
    stage.input.crouch = false;
    stage.run(5.0);
    near(stage.pitch(), 16.0, 1.0);
    stage.was_watchable();
}

#[test]
fn it_follows_through_a_door_into_a_small_room() {
    let front = [
        [[-9.0, 0.0, 4.8], [-0.6, 6.0, 5.0]],
        [[0.6, 0.0, 4.8], [9.0, 6.0, 5.0]],
        [[-0.6, 2.2, 4.8], [0.6, 6.0, 5.0]],
    ];
    let rest = [
        [[-2.2, 0.0, 5.0], [-2.0, 3.0, 9.0]],
        [[2.0, 0.0, 5.0], [2.2, 3.0, 9.0]],
        [[-2.2, 0.0, 9.0], [2.2, 3.0, 9.2]],
        [[-2.2, 2.8, 5.0], [2.2, 3.0, 9.2]],
    ];
    let mut stage = Stage::new(&[front.as_slice(), &rest].concat());
    stage.walk(&[[0.0, 7.0], [1.4, 7.0]]);
    stage.settles();
}

#[test]
fn it_begins_with_a_clear_view_where_there_is_none_from_behind() {
    let mut stage = Stage::new(&[[[-30.0, 0.0, -2.0], [30.0, 12.0, -0.4]]]);
    stage.tick();
    assert!(stage.arm() > 3.0 && stage.sees(CHEST), "{}", stage.eye());
    stage.settles();
}

#[test]
fn in_a_cupboard_the_model_fades_and_the_eye_keeps_out_of_the_walls() {
    let sides = [
        [[-2.0, 0.0, -2.0], [-0.4, 3.0, 2.0]],
        [[0.4, 0.0, -2.0], [2.0, 3.0, 2.0]],
        [[-2.0, 0.0, -2.0], [2.0, 3.0, -0.4]],
        [[-2.0, 0.0, 0.4], [2.0, 3.0, 2.0]],
        [[-2.0, 2.0, -2.0], [2.0, 3.0, 2.0]],
    ];
    let mut stage = Stage::new(&sides);
    stage.watch(3.0, |stage| {
        assert!(
            stage.eye().with_y(0.0).abs().max_element() < 0.4 - 0.16 && stage.eye().y < 2.0 - 0.16,
            "{}",
            stage.eye()
        );
        assert_eq!(stage.picture().opacity, 0.0);
    });
    assert_eq!(stage.film.cuts(), 0);
}

#[test]
fn a_wall_that_moves_pushes_it_aside() {
    let mut stage = Stage::new(&[]);
    let door = RigidBodyBuilder::kinematic_velocity_based()
        .translation(vec3(0.0, 4.0, -8.0))
        .linvel(Vec3::Z * 2.0);
    stage.scene.add_body(door, ColliderBuilder::cuboid(20.0, 4.0, 0.2));
    stage.run(3.5);
    stage.was_watchable();
}

#[test]
fn it_cuts_at_once_out_of_a_building_that_appears_round_it() {
    let mut stage = Stage::new(&[]);
    stage.run(0.5);
    stage.scene.add_block([-30.0, 0.0, -9.0], [30.0, 30.0, -1.0]);
    stage.watch(1.0, |stage| {
        assert!(stage.eye().z > -0.81 && stage.eye().y > 0.19, "{}", stage.eye())
    });
    assert_eq!(stage.film.cuts(), 1);
}
