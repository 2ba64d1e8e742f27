//! What the camera does in the open, when the player leaves it alone.

use crate::stage::*;

#[test]
fn it_begins_behind_at_its_distance_and_stays_there() {
    let (mut stage, (sine, cosine)) = (Stage::new(&[]), 16f32.to_radians().sin_cos());
    stage.watch(1.0, |stage| {
        near_point(stage.eye(), FOCUS + 5.0 * vec3(0.0, sine, -cosine), 0.005);
        near_point(stage.eye() + 5.0 * stage.forward(), FOCUS, 0.005);
    });
}

#[rstest]
#[case::aside(90.0, 90.0)]
#[case::back_and_aside(-115.0, -115.0)]
#[case::at_the_camera(172.0, 0.0)]
fn it_comes_round_behind_a_run_that_is_not_at_it(#[case] way: f32, #[case] yaw: f32) {
    let mut stage = Stage::new(&[]);
    stage.input.movement = toward(way);
    stage.run(4.0);
    near(stage.yaw(), yaw, 3.0);
    near(stage.orbit.own_turn(), stage.yaw(), 0.01);
    stage.was_watchable();
}

#[test]
fn short_steps_and_jumps_leave_it_calm() {
    let mut stage = Stage::new(&[]);
    stage.run(0.1);
    let height = stage.eye().y;
    for way in [90.0, -90.0, 90.0, -90.0] {
        for (movement, jump, seconds) in [(toward(way), false, 0.2), (Vec3::ZERO, true, 0.9)] {
            (stage.input.movement, stage.input.jump) = (movement, jump);
            stage.watch(seconds, |stage| {
                near(stage.eye().y, height, 0.1);
                near(stage.yaw(), 0.0, 3.0);
                near(stage.pitch(), 16.0, 1.0);
            });
        }
    }
}

#[test]
fn it_glides_up_stairs() {
    let steps = Vec::from_iter(
        (1..40u8).map(f32::from).map(|it| [[-9.0, 0.0, 0.6 * it], [9.0, 0.3 * it, 60.0]]),
    );
    let mut stage = Stage::new(&steps);
    stage.input.movement = Vec3::Z * 0.5;
    stage.run(3.0);
    let mut last = stage.eye();
    stage.watch(3.0, |stage| {
        let step = stage.eye() - std::mem::replace(&mut last, stage.eye());
        near(step.y / step.z, 0.3 / 0.6, 0.25);
    });
}

#[test]
fn it_shows_the_foot_of_a_cliff_and_the_end_of_the_fall() {
    let mut stage = Stage::among(
        &[[[-30.0, -1.0, -30.0], [30.0, 0.0, 60.0]], [[-30.0, 0.0, -30.0], [30.0, 25.0, 3.0]]],
        Vec3::Y * 25.0,
        DT,
    );
    stage.walk(&[[0.0, 2.5]]);
    stage.run(1.2);
    assert!(stage.sees(vec3(0.0, 0.1, 28.0)) && stage.orbit.reason() == Reason::Cliff);
    stage.input.movement = Vec3::Z;
    while stage.feet().y > 10.0 {
        stage.tick();
    }
    assert!(stage.sees(vec3(0.0, 0.1, stage.feet().z + 5.0 * 10.0 / 30.0)));
    stage.run(4.0);
    near(stage.pitch(), 16.0, 1.0);
    stage.was_watchable();
}

#[test]
fn it_follows_a_shimmy_round_a_corner_and_faces_the_new_wall() {
    let mut stage = Stage::among(&[[[-1.5, 0.0, 0.4], [1.5, 9.0, 9.0]]], Vec3::Y * 7.6, DT);
    stage.run(0.6);
    stage.input.shimmy = 1.0;
    stage.watch(3.0, |stage| {
        let hands = stage.hero.controller.command().unwrap().hands.unwrap();
        assert!(hands.iter().all(|it| stage.sees(it.point + Vec3::Y * 0.1)));
    });
    stage.input.shimmy = 0.0;
    stage.settles();
    near(stage.yaw(), 90.0, 2.0);
}

/// The pillar is in the way of the turn to the wall, until it goes.
#[rstest]
fn it_does_not_try_again_and_again_to_face_a_wall(
    #[values(58.0, 61.0)] bearing: f32,
    #[values(0.5, 0.7)] width: f32,
) {
    let (middle, half) = (toward(bearing) * -4.4, vec3(width / 2.0, 20.0, width / 2.0));
    let mut stage = Stage::among(&[[[-30.0, 0.0, 0.4], [30.0, 9.0, 9.0]]], Vec3::Y * 7.6, DT);
    let pillar = stage.scene.add_block(middle - half, middle + half);
    stage.run(0.6);
    stage.orbit.view.turn(Vec2::X * -75.0);
    stage.run(4.0);
    // The player's own turn was a jolt.
    stage.film.frames.drain(..60);
    stage.settles();

    stage.scene.remove(pillar);
    stage.run(4.0);
    near(stage.yaw(), 0.0, 2.0);
}

#[test]
fn it_faces_a_ladder_that_is_taken_from_the_side_and_shows_the_rungs_above() {
    let mut stage = Stage::new(&[[[-9.0, 0.0, 1.1], [9.0, 20.0, 9.0]]]);
    stage.marks.ladder = Some(stage.scene.add_block([-0.3, 0.0, 1.0], [0.3, 20.0, 1.1]));
    stage.run(0.1);
    stage.orbit.view.aim(Vec3::X, 16.0);
    (stage.input.movement, stage.input.climb) = (Vec3::Z, true);
    stage.run(4.0);
    assert_eq!(stage.hero.controller.state(), State::Ladder);
    near(stage.yaw(), 0.0, 3.0);
    assert!(stage.sees(stage.feet() + vec3(0.0, 3.5, 0.2)));
}

#[rstest]
fn it_rides_a_platform_that_speeds_and_turns(#[values(0.0, 1.0)] spin: f32) {
    let mut stage = Stage::among(&[], Vec3::X * 2.0, DT);
    let deck = RigidBodyBuilder::kinematic_velocity_based().translation(Vec3::NEG_Y);
    let (deck, _) = stage.scene.add_body(deck, ColliderBuilder::cuboid(12.0, 1.0, 12.0));
    stage.run(0.3);
    let aboard = |stage: &Stage| stage.scene.bodies[deck].position().inverse() * stage.eye();
    let (start, mut share) = (aboard(&stage), 0.0f32);
    stage.watch(4.0, |stage| {
        share = (share + DT / 2.0).min(1.0);
        stage.scene.bodies[deck].set_linvel(vec3(20.0, 3.0, -15.0) * share, true);
        stage.scene.bodies[deck].set_angvel(Vec3::Y * spin * share, true);
        near_point(aboard(stage), start, 0.25);
    });
    near(stage.orbit.own_turn(), 0.0, 1.0);
}

#[test]
fn it_takes_any_up() {
    let mut stage = Stage::new(&[[[3.0, 0.0, -90.0], [4.0, 90.0, 90.0]]]);
    stage.teleport(Vec3::Y * 40.0, Vec3::Z);
    stage.run(0.1);
    stage.hero.controller.set_up(Vec3::NEG_X);
    stage.run(4.0);
    let (sine, cosine) = 16f32.to_radians().sin_cos();
    near_point(stage.eye() - stage.feet(), vec3(-FOCUS.y - 5.0 * sine, 0.0, -5.0 * cosine), 0.05);
    near((stage.picture().pose.rotation * Vec3::X).x, 0.0, 1e-3);
}

#[test]
fn its_near_plane_is_never_half_under_water() {
    const SURFACE: f32 = 8.0;
    let mut stage =
        Stage::among(&[[[-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]]], Vec3::Y * (SURFACE - 1.4), DT);
    stage.scene.add_body(
        RigidBodyBuilder::fixed(),
        ColliderBuilder::cuboid(90.0, SURFACE, 90.0).sensor(true),
    );
    for dives in [false, true, false] {
        (stage.input.crouch, stage.input.ascend) = (dives, if dives { -1.0 } else { 1.0 });
        stage.watch(3.0, |stage| {
            let depth = SURFACE - stage.eye().y;
            assert!(
                depth.abs() > 0.15 && stage.picture().is_underwater == (depth > 0.0),
                "{depth}"
            );
        });
        assert_eq!(stage.picture().is_underwater, dives);
    }
}

#[test]
fn it_takes_the_same_path_at_any_rate() {
    let [slow, fast] = [30.0f32, 240.0].map(|hz| {
        let mut stage =
            Stage::among(&[[[-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]]], Vec3::ZERO, hz.recip());
        for (way, jump) in [(0.0, false), (80.0, false), (80.0, true), (-20.0, false)] {
            (stage.input.movement, stage.input.jump) = (toward(way), jump);
            stage.run(1.0);
        }
        stage.film.frames
    });
    for (slow, fast) in slow.iter().zip(fast.iter().skip(7).step_by(8)) {
        near_point(slow.eye.position - slow.feet, fast.eye.position - fast.feet, 0.2);
    }
}

#[test]
fn it_cuts_to_behind_a_character_that_is_teleported() {
    let mut stage = Stage::new(&[]);
    stage.run(0.5);
    stage.teleport(Vec3::X * 20.0, Vec3::X);
    stage.tick();
    assert!(stage.picture().is_cut);
    near(stage.yaw(), 90.0, 0.01);
    near(stage.arm(), 5.0, 0.01);
}

#[test]
fn it_takes_the_hint_of_a_games_move() {
    use player_fsm::{CameraHint, Motor, Move, MovePose, Outcome, Situation, Start};
    struct Peek;
    impl Move for Peek {
        type Memory = ();

        fn check(&self, _: &Situation) -> Option<Start<()>> {
            Some(Start::new(()))
        }

        fn step(&self, _: &mut (), _: &mut Motor) -> Outcome {
            Outcome::Continued
        }

        fn pose(&self, _: &(), _: &Situation) -> MovePose {
            MovePose {
                camera: CameraHint { facing: Some(Vec3::X), offset: Vec3::Z * 0.5 },
                ..MovePose::default()
            }
        }
    }
    let mut stage = Stage::new(&[]);
    stage.run(0.2);
    stage.hero.controller.moves_mut().add("peek", Peek);
    stage.run(5.0);
    near(stage.yaw(), 90.0, 1.0);
    near_point(stage.eye() + 5.0 * stage.forward(), FOCUS + Vec3::Z * 0.5, 0.02);
}

#[rstest]
fn a_short_plunge_from_a_jetty_is_followed_with_no_cut(
    #[values(0.4, 0.7)] height: f32,
    #[values(4.3, 4.6, 7.0)] far: f32,
    #[values(30.0, 60.0)] hz: f32,
) {
    const SURFACE: f32 = 2.7;
    let deck = SURFACE + height;
    let blocks =
        [[[-90.0, -1.0, -90.0], [90.0, 0.0, 90.0]], [[-1.2, deck - 0.3, -9.0], [1.2, deck, 4.0]]];
    let mut stage = Stage::among(&blocks, Vec3::Y * deck, hz.recip());
    stage.scene.add_body(
        RigidBodyBuilder::fixed(),
        ColliderBuilder::cuboid(90.0, SURFACE, 90.0).sensor(true),
    );
    stage.walk(&[[0.0, far]]);
    stage.run(0.4);
    stage.input.movement = Vec3::Z;
    stage.run(2.0);
    stage.was_watchable();
}

#[test]
fn an_aim_outlasts_a_teleport_in_the_same_frame() {
    let mut stage = Stage::new(&[]);
    stage.run(0.5);
    stage.teleport(Vec3::X * 20.0, Vec3::X);
    stage.orbit.view.aim(Vec3::NEG_X, 30.0);
    stage.tick();
    near(stage.yaw(), -90.0, 0.01);
}

/// The eye is still over the roof when the subject lands, and must brake for that.
#[rstest]
fn a_leap_from_a_roof_is_good_to_watch(
    #[values(30.0, 60.0)] hz: f32,
    #[values(false, true)] jumps: bool,
) {
    let mut faults = Vec::new();
    for height in (4..40u8).map(|it| f32::from(it) / 4.0) {
        for pace in [0.4, 0.7, 1.0, 1.6] {
            let roof = [[-30.0, 0.0, -30.0], [30.0, height, 6.0]];
            let floor = [[-30.0, -1.0, -30.0], [30.0, 0.0, 60.0]];
            let mut stage = Stage::among(&[floor, roof], Vec3::Y * height, hz.recip());
            (stage.input.movement, stage.input.run) = (Vec3::Z * f32::min(pace, 1.0), pace > 1.0);
            stage.watch(6.0, |it| it.input.jump = jumps && it.feet().z > 5.7);
            faults.extend(stage.film.faults().into_iter().map(|it| (height, pace, it.1)));
        }
    }
    assert_eq!(faults, []);
}
