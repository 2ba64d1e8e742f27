//! What a game asks the camera for.

use crate::laws::frames;
use crate::stage::*;

const EYES: Vec3 = vec3(0.0, 0.92 * 1.8, 0.0);
const POST: Pose = Pose { position: vec3(4.0, 5.0, -3.0), rotation: Quat::IDENTITY };
const SHOTS: [Shot; 8] = [
    Shot::Follow,
    Shot::Shoulder,
    Shot::FirstPerson,
    Shot::LockOn(vec3(9.0, 1.0, 2.0)),
    Shot::Distance(2.0),
    Shot::Angle { forward: vec3(-1.0, -1.0, 0.0), distance: 8.0 },
    Shot::Fixed { pose: POST, tracks: true },
    Shot::Fixed { pose: POST, tracks: false },
];

fn showing(shot: Shot) -> Stage {
    let mut stage = Stage::new(&[]);
    stage.run(0.1);
    stage.orbit.shot = shot;
    stage.run(4.0);
    stage
}

#[rstest]
#[case::shoulder(1, EYES + vec3(-0.6, 2.0 * 0.2756, -2.0 * 0.9613), vec3(0.0, -0.2756, 0.9613), 48.0)]
#[case::first_person(2, EYES, vec3(0.0, -0.2756, 0.9613), 60.0)]
#[case::near(4, FOCUS + 2.0 * vec3(0.0, 0.2756, -0.9613), vec3(0.0, -0.2756, 0.9613), 60.0)]
#[case::angle(5, FOCUS + vec3(5.657, 5.657, 0.0), vec3(-1.0, -1.0, 0.0), 60.0)]
#[case::tracking(6, POST.position, FOCUS - POST.position, 60.0)]
#[case::fixed(7, POST.position, Vec3::Z, 60.0)]
fn each_has_its_place(
    #[case] index: usize,
    #[case] eye: Vec3,
    #[case] forward: Vec3,
    #[case] fov: f32,
) {
    let stage = showing(SHOTS[index]);
    near_point(stage.eye(), eye, 0.02);
    near_point(stage.forward(), forward.normalize(), 0.005);
    near(stage.picture().fov, fov, 0.01);
    assert_eq!(stage.picture().opacity, f32::from(SHOTS[index] != Shot::FirstPerson));
}

#[rstest]
fn any_blends_to_any_other_even_halfway(#[values(0.15, 2.0)] seconds: f32) {
    for (from, to) in SHOTS.into_iter().flat_map(|from| SHOTS.map(|to| (from, to))) {
        let mut stage = showing(from);
        for shot in [to, from] {
            let mut last = stage.picture();
            stage.orbit.shot = shot;
            stage.watch(seconds, |stage| {
                let (now, about) = (stage.picture(), format!("from {from:?} to {to:?}"));
                assert!(
                    !now.is_cut && now.pose.position.distance(last.pose.position) < 0.7,
                    "{about}"
                );
                assert!(
                    now.pose.rotation.angle_between(last.pose.rotation) < 0.17
                        && (now.fov - last.fov).abs() < 1.0,
                    "{about}"
                );
                near((now.pose.rotation * Vec3::X).y, 0.0, 0.01);
                last = now;
            });
        }
    }
}

#[test]
fn it_cuts_to_a_view_that_is_behind_a_wall() {
    let mut stage = Stage::new(&[[[2.0, 0.0, -20.0], [2.5, 20.0, 20.0]]]);
    stage.run(0.5);
    stage.orbit.shot = SHOTS[7];
    stage.tick();
    assert!(stage.picture().is_cut);
    near_point(stage.eye(), POST.position, 1e-3);
}

#[rstest]
#[case::near(vec3(1.5, 1.2, 0.0))]
#[case::far_behind(vec3(3.0, 1.2, -30.0))]
#[case::high(vec3(-4.0, 6.0, 4.0))]
fn a_lock_on_frames_both_as_the_character_circles(#[case] target: Vec3) {
    let mut stage = showing(Shot::LockOn(target));
    stage.watch(4.0, |stage| {
        stage.input.movement = (target - stage.feet()).cross(Vec3::Y).normalize() * 0.6;
        assert!(stage.sees(target) && stage.sees(stage.feet() + CHEST), "{}", stage.feet());
    });
    stage.was_watchable();
}

/// The wall is 6 m behind the start, and pushes the eye up to the head. A roof leaves it no room at all.
#[rstest]
fn a_character_that_backs_into_a_wall_still_sees_what_is_ahead(
    #[values(Shot::LockOn(vec3(0.0, 1.0, 5.0)), Shot::Angle { forward: vec3(0.0, -0.3, 1.0), distance: 5.0 })]
    shot: Shot,
    #[values(1.82, 9.0)] roof: f32,
) {
    let mut stage = Stage::new(&[
        [[-30.0, 0.0, -9.0], [30.0, 9.0, -6.0]],
        [[-30.0, roof, -9.0], [30.0, 19.0, -5.0]],
    ]);
    stage.orbit.shot = shot;
    stage.run(1.0);
    stage.input.movement = Vec3::NEG_Z * 0.6;
    stage.watch(4.0, |stage| {
        assert!(stage.sees(vec3(0.0, 1.0, 5.0)), "{} at {}", stage.pitch(), stage.feet());
        let has_room = roof > 2.0 && stage.feet().z > -4.8;
        assert!(!has_room || stage.picture().opacity == 1.0, "{}", stage.feet());
    });
    assert_eq!(stage.film.cuts(), 0);
}

/// The eye comes in to pass the block, and trails the character meanwhile.
#[test]
fn a_character_that_has_not_faded_stays_in_the_picture() {
    let mut stage = Stage::new(&[[[3.0, 0.0, -2.5], [3.6, 6.0, -0.5]]]);
    stage.orbit.shot = Shot::Angle { forward: vec3(0.0, -0.3, 1.0), distance: 5.0 };
    stage.run(1.0);
    stage.input.movement = Vec3::X * 0.6;
    stage.watch(6.0, |stage| {
        let Picture { pose, fov, opacity, .. } = stage.picture();
        let is_framed = [EYES, CHEST].iter().any(|&it| frames(&pose, fov, stage.feet() + it));
        assert!(is_framed || opacity < 1.0, "{}", stage.feet());
    });
    assert_eq!(stage.film.cuts(), 0);
}

#[test]
fn it_needs_no_cut_to_follow_one_who_walks_away_from_a_wall() {
    let mut stage = Stage::new(&[[[-30.0, 0.0, -9.0], [30.0, 9.0, -6.0]]]);
    stage.orbit.shot = Shot::LockOn(vec3(0.0, 1.0, 5.0));
    stage.input.movement = Vec3::NEG_Z * 0.6;
    stage.run(5.0);
    stage.input.movement = Vec3::Z;
    stage.run(0.1);
    stage.orbit.shot = Shot::Follow;
    stage.run(1.0);
    assert_eq!(stage.film.cuts(), 0);
}

#[rstest]
fn the_player_turns_an_aimed_view_at_once_even_in_its_blend(
    #[values(Shot::Shoulder, Shot::FirstPerson)] shot: Shot,
) {
    let mut stage = Stage::new(&[]);
    stage.run(0.1);
    stage.orbit.shot = shot;
    stage.run(0.1);
    stage.orbit.view.turn(Vec2::X * 40.0);
    stage.input.movement = Vec3::X;
    stage.watch(3.0, |stage| near(stage.yaw(), -40.0, 0.05));
}

#[test]
fn a_shoulder_view_keeps_out_of_a_wall_beside_it() {
    let mut stage = Stage::new(&[[[-2.0, 0.0, -9.0], [-0.35, 4.0, 9.0]]]);
    stage.run(0.1);
    stage.orbit.shot = Shot::Shoulder;
    stage.watch(1.0, |stage| assert!(stage.eye().x > -0.35 + 0.19, "{}", stage.eye()));
    assert!(stage.eye().z < -1.5, "it has slid along the wall to {}", stage.eye());
}

#[test]
fn a_shake_turns_the_picture_alone_and_dies_away() {
    let mut stage = showing(Shot::Follow);
    let (rest, mut most) = (stage.picture().pose, 0.0f32);
    stage.orbit.shake(1.0);
    stage.watch(1.0, |stage| {
        near_point(stage.eye(), rest.position, 1e-3);
        most = most.max(stage.forward().angle_between(rest.rotation * Vec3::Z).to_degrees());
    });
    near(most, 3.0, 1.0);
    near_point(stage.forward(), rest.rotation * Vec3::Z, 1e-4);
}

#[test]
fn the_view_widens_at_speed_and_not_at_a_walk() {
    let mut stage = Stage::among(&[[[-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]]], Vec3::ZERO, DT);
    stage.input.movement = Vec3::Z;
    stage.run(1.5);
    near(stage.picture().fov, 60.0, 1e-3);
    stage.run(4.0);
    near(stage.picture().fov, 70.0, 0.1);
}

#[test]
fn a_pause_holds_a_blend_but_not_a_shot_that_is_set_in_it() {
    let mut stage = Stage::new(&[]);
    stage.orbit.shot = Shot::FirstPerson;
    stage.run(1.0);
    stage.orbit.shot = Shot::Shoulder;
    stage.run(0.1);
    let (mut subject, before) = (Subject::of(&stage.hero.controller, 1.0), stage.eye());
    subject.is_paused = true;
    let world = stage.hero.world(&stage.scene.queries(), &stage.marks);
    for (shot, eye) in [(Shot::Shoulder, before), (Shot::FirstPerson, Vec3::Y * 0.92 * 1.8)] {
        stage.orbit.shot = shot;
        let pictures = (0..60).filter_map(|_| {
            stage.orbit.update(&stage.settings, &Lens::default(), &subject, &world, DT)
        });
        near_point(pictures.last().unwrap().pose.position, eye, 0.02);
    }
}
