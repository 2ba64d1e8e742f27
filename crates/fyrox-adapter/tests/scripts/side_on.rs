//! The side-scroller lock, and its camera.

use fyrox::gui::message::KeyCode::*;

use crate::stage::*;

fn player() -> PlayerBuilder {
    PlayerBuilder::new().with_yaw(90.0).side_scroller()
}

#[test]
fn right_on_the_keys_is_right_on_the_screen_and_nothing_leaves_the_plane() {
    let mut stage = Stage::on_floor(player().at(Vec3::Z * 2.0));
    for key in [KeyD, KeyW] {
        stage.controls().feed_key(key, true);
    }
    stage.run(0.5);
    stage.character().knock_back(vec3(0.0, 3.0, 6.0));
    stage.watch(2.0, |stage| near(stage.feet().z, 2.0, 0.001));
    near_point(stage.character().velocity(), Vec3::X * 5.0, 0.01);
    let camera = world_pose(stage.game.graph(), stage.player.camera);
    near_point(camera.rotation * Vec3::NEG_X, Vec3::X, 0.001);
    near(camera.position.z, 2.0 + 10.0 * 8f32.to_radians().cos(), 0.01);
}

#[test]
fn a_push_at_a_wall_climbs_its_ledge() {
    let mut stage = Stage::on_floor(player());
    block(stage.graph(), Stuff::Box, [2.0, 0.0, -2.0], [30.0, 2.8, 2.0]);
    stage.controls().feed_key(KeyD, true);
    stage.run(0.5);
    stage.controls().feed_key(Space, true);
    stage.until(State::Hang);
    stage.until(State::Walk);
    near(stage.feet().y, 2.8, 0.01);
}

#[rstest]
#[case::round(48)]
#[case::square(4)]
fn one_key_goes_all_round_a_tower(#[case] sides: u8) {
    let mut stage = Stage::on_floor(player().at(Vec3::Z * 6.0));
    let corner = |index: u8| {
        Quat::from_rotation_y(std::f32::consts::TAU * f32::from(index) / f32::from(sides))
            * Vec3::Z
            * 6.0
    };
    let (body, mut lock) = (stage.player.body, SideScroller::through((0..sides).map(corner)));
    *lock.is_loop = true;
    *stage.script::<SideScroller>(body) = lock;
    stage.controls().feed_key(KeyD, true);
    let (mut turned, mut last) = (0.0, stage.feet());
    stage.watch(10.0, |stage| {
        let (feet, inside) = (stage.feet(), 6.0 * (std::f32::consts::PI / f32::from(sides)).cos());
        assert!((inside - 0.05..6.05).contains(&feet.length()), "{feet}");
        (turned, last) = (turned + last.cross(feet).y.atan2(last.dot(feet)), feet);
    });
    assert!(turned > std::f32::consts::TAU, "{turned}");
}

#[test]
fn switching_it_off_frees_the_character() {
    let mut stage = Stage::on_floor(player());
    let body = stage.player.body;
    *stage.script::<SideScroller>(body).enabled = false;
    stage.controls().feed_key(KeyW, true);
    stage.run(1.0);
    assert!(stage.feet().z < -4.0, "{}", stage.feet());
}

#[rstest]
#[case::a_little_off(0.5, 0.0)]
#[case::to_another_depth(8.0, 8.0)]
fn the_plane_follows_a_teleport_that_is_far_from_it(#[case] z: f32, #[case] plane: f32) {
    let mut stage = Stage::on_floor(player());
    stage.run(0.3);
    stage.character().teleport(vec3(3.0, 0.0, z), Vec3::X);
    stage.run(1.0);
    near_point(stage.feet(), vec3(3.0, 0.0, plane), 0.002);
}

#[rstest]
#[case::a_plane(&[], vec3(0.0, 0.0, 8.0))]
#[case::a_path(&[Vec3::NEG_Z, Vec3::Z * 7.0, vec3(6.0, 0.0, 10.0)], vec3(4.0, 0.0, 9.0))]
fn a_follower_climbs_what_it_cannot_go_round(#[case] path: &[Vec3], #[case] goal: Vec3) {
    let (mut follower, mut lane) =
        (Follower::default(), SideScroller::through(path.iter().copied()));
    follower.go_to(goal);
    *lane.along = Vec3::Z.into();
    let (mut stage, _) = Stage::new(npc().with_follower(follower), |graph| {
        (floor(graph), block(graph, Stuff::Box, [-0.5, 0.0, 3.0], [0.5, 2.4, 5.0]))
    });
    let body = stage.player.body;
    stage.graph()[body].add_script(lane);
    assert!(stage.peak(10.0) > 2.39);
    near_point(stage.feet(), goal, 0.3);
}
