//! Standing, stepping and jumping.

use pose_core::ledge_core::rapier::collider_of;
use pose_core::ledge_core::rapier::rapier3d::prelude::Pose;

use crate::schemes::{NAMELESS, PLAIN};
use crate::stage::*;

fn has_a_planted_foot(stage: &Stage, slip: f32) -> bool {
    Side::BOTH.into_iter().any(|side| stage.is_planted(side, slip))
}

fn ramp(stage: &mut Stage, from: f32, degrees: f32) {
    let profile =
        [[0.0, from], [0.0, from + 12.0], [12.0 * degrees.to_radians().tan(), from + 12.0]];
    stage.hull(&[-9.0, 9.0].map(|x| profile.map(|[y, z]| vec3(x, y, z))).concat());
}

#[rstest]
fn it_stands_on_both_feet_with_its_arms_down(
    #[values(ADULT, LANKY, BIG_HEADED)] build: Proportions,
) {
    let mut stage = Stage::new(awkward(Rig { build, ..USUAL }), 60.0);
    stage.run(1.0);
    stage.watch(3.0, |stage| {
        for side in Side::BOTH {
            assert!(stage.is_planted(side, 0.01));
            near(stage.joint(Joint::Ankle(side)).y, ANKLE, 0.005);
            assert!(stage.joint(Joint::Ankle(side)).x * sign(side) > 0.05);
            let arm = stage.joint(Joint::Shoulder(side)) - stage.joint(Joint::Wrist(side));
            assert!(arm.y > 0.8 * build.arm, "{arm}");
        }
    });
    assert!(stage.plants.is_empty());
}

#[rstest]
fn the_rig_does_not_change_the_pose(
    #[values(Limbs::Simple, Limbs::Helped, Limbs::Split)] limbs: Limbs,
) {
    let rigs = [USUAL, awkward(Rig { limbs, scheme: NAMELESS, ..USUAL })];
    let mut stages = rigs.map(|rig| Stage::new(rig, 60.0));
    for stage in &mut stages {
        stage.block([-3.0, 0.0, 3.0], [3.0, 2.8, 6.0]);
    }
    let mut states = Vec::new();
    for _ in 0..200 {
        for stage in &mut stages {
            stage.input = Input::moving(Vec3::Z);
            stage.input.jump = stage.feet().z > 2.0 && stage.feet().y < 2.0;
            stage.input.climb = stage.character.state() == State::Hang;
            stage.tick();
        }
        states.push(stages[0].character.state());
        for &joint in Joint::ALL {
            near(stages[0].joint(joint).distance(stages[1].joint(joint)), 0.0, 0.02);
        }
    }
    assert!(states.contains(&State::Climb));
}

#[rstest]
fn a_walk_always_has_a_foot_planted(
    #[values(ADULT, LANKY, BIG_HEADED)] build: Proportions,
    #[values(30.0, 120.0)] hz: f32,
    #[values(0.5, 1.4)] speed: f32,
) {
    let mut stage = Stage::new(Rig { build, ..USUAL }, hz);
    stage.input = Input::moving(vec3(0.6, 0.0, 0.8) * speed / 5.0);
    stage.run(1.0);
    let share = stage.share(3.0, |stage| has_a_planted_foot(stage, 0.15 * speed));
    assert!(share > 0.85, "{share}");
}

#[rstest]
fn a_run_has_a_flight_between_steps_that_do_not_skate(#[values(false, true)] is_sprint: bool) {
    let mut stage = Stage::new(USUAL, 240.0);
    stage.input = Input::moving(Vec3::Z);
    stage.input.run = is_sprint;
    stage.run(1.0);
    let share = stage.share(3.0, |stage| has_a_planted_foot(stage, 0.5));
    assert!((0.25..0.7).contains(&share), "{share}");
}

#[rstest]
fn each_arm_swings_against_the_leg_on_its_side(#[values(0.28, 1.0)] stick: f32) {
    let (mut stage, mut sums) = (Stage::new(USUAL, 60.0), [0.0; 2]);
    stage.input = Input::moving(Vec3::Z * stick);
    stage.run(1.0);
    let lead = |stage: &Stage, joint: fn(Side) -> Joint| {
        stage.joint(joint(Side::Left)).z - stage.joint(joint(Side::Right)).z
    };
    stage.watch(3.0, |stage| {
        let product = lead(stage, Joint::Wrist) * lead(stage, Joint::Ankle);
        sums[usize::from(product > 0.0)] += product.abs();
    });
    assert!(sums[0] > 10.0 * sums[1] && sums[0] > 5.0, "{sums:?}");
}

#[test]
fn footsteps_alternate_and_tell_the_place_and_the_collider() {
    let mut stage = Stage::new(USUAL, 60.0);
    let deck = stage.block([-2.0, 0.0, -2.0], [2.0, 0.5, 20.0]);
    stage.place(Vec3::Y * 0.5);
    stage.input = Input::moving(Vec3::Z * 0.3);
    stage.watch(4.0, |stage| {
        for plant in stage.poser.plants() {
            assert_eq!((plant.extremity, collider_of(plant.collider)), (Extremity::Foot, deck));
            near(plant.point.y, 0.5, 0.01);
            near(plant.normal.y, 1.0, 1e-3);
            near(plant.point.distance(stage.joint(Joint::Ankle(plant.side))), ANKLE, 0.06);
        }
    });
    // A person takes 90 to 150 steps a minute at this speed.
    assert!((6..=10).contains(&stage.plants.len()), "{}", stage.plants.len());
    assert!(stage.plants.windows(2).all(|pair| pair[0].side != pair[1].side));
}

#[rstest]
fn soles_lie_on_a_slope(#[values(Vec3::Z, Vec3::X, Vec3::NEG_Z)] facing: Vec3) {
    let mut stage = Stage::new(USUAL, 60.0);
    ramp(&mut stage, -4.0, 25.0);
    stage.place(Vec3::Y * 4.0 * 25f32.to_radians().tan());
    (stage.input.face, stage.allowed_depth) = (Some(facing), 0.05);
    stage.run(2.0);
    for side in Side::BOTH {
        assert!(stage.is_planted(side, 0.01));
        let normal = Quat::from_rotation_x(-25f32.to_radians()) * Vec3::Y;
        near((stage.turn(Joint::Ankle(side)) * Vec3::Y).angle_between(normal), 0.0, 0.03);
    }
}

#[rstest]
fn it_steps_on_stairs(#[values(1.0, -1.0)] way: f32, #[values(0.25, 1.0)] stick: f32) {
    let mut stage = Stage::new(USUAL, 120.0);
    for step in 1..=40u8 {
        stage.block([-2.0, 0.0, 0.3 * f32::from(step)], [2.0, 0.17 * f32::from(step), 20.0]);
    }
    stage.place(if way > 0.0 { Vec3::NEG_Z } else { vec3(0.0, 6.8, 13.0) });
    stage.input = Input::moving(Vec3::Z * way * stick);
    stage.run(2.0 / stick);
    assert!(stage.plants.len() > 4);
    for plant in &stage.plants {
        near(stage.clearance(plant.point), 0.0, 0.03);
    }
}

#[test]
fn feet_stay_put_on_a_deck_that_moves_and_turns() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.scenery_at = Box::new(|t| {
        Pose::from_parts(vec3(2.0 * t, (t - t.sin()) * 0.5, 0.0), Quat::from_rotation_y(0.5 * t))
    });
    stage.place(Vec3::X * 2.0);
    stage.run(2.0);
    stage.watch(3.0, |stage| assert!(Side::BOTH.iter().all(|&side| stage.is_planted(side, 0.05))));
}

#[test]
fn it_walks_upright_whichever_way_is_up() {
    let (mut stage, turn) = (Stage::new(USUAL, 60.0), Quat::from_rotation_z(2.0));
    stage.scenery_at = Box::new(move |_| Pose::from_parts(Vec3::ZERO, turn));
    (stage.up, stage.input) = (turn * Vec3::Y, Input::moving(Vec3::Z * 0.25));
    stage.run(1.0);
    assert!(stage.share(2.0, |stage| has_a_planted_foot(stage, 0.2)) > 0.85);
    near(stage.joint(Joint::Head).y, 1.56, 0.1);
}

#[test]
fn a_crouch_brings_the_head_under_the_capsules_crown() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.input.crouch = true;
    stage.run(1.0);
    // The joint is 0.24 m under the top of the head.
    assert!(stage.joint(Joint::Head).y < 1.1 - 0.1, "{}", stage.joint(Joint::Head));
    assert!(Side::BOTH.iter().all(|&side| stage.is_planted(side, 0.05)));
}

#[test]
fn a_harder_landing_gives_more() {
    let dip = |height: f32| {
        let (mut stage, mut lowest) = (Stage::new(USUAL, 120.0), f32::MAX);
        stage.place(Vec3::Y * height);
        stage.until(State::Idle);
        stage.watch(1.5, |stage| lowest = lowest.min(stage.joint(Joint::Hips).y));
        stage.joint(Joint::Hips).y - lowest
    };
    let [soft, hard] = [0.6, 3.0].map(dip);
    assert!(soft > 0.04 && hard > 1.5 * soft, "{soft} and {hard}");
}

#[test]
fn a_spin_goes_round_and_ends_facing_ahead() {
    let (mut stage, mut furthest) = (Stage::new(USUAL, 60.0), 1.0f32);
    stage.tune(|settings| settings.spin.enabled = true);
    stage.place(Vec3::Y * 3.0);
    stage.tap(|input| &mut input.spin);
    let ahead = |stage: &Stage| (stage.turn(Joint::Hips) * Vec3::Z).z;
    stage.watch(2.0, |stage| furthest = furthest.min(ahead(stage)));
    assert!(furthest < -0.9 && ahead(&stage) > 0.99);
}

#[test]
fn a_dash_leans_into_its_way() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.tune(|settings| settings.dash.enabled = true);
    stage.run(0.3);
    stage.tap(|input| &mut input.dash);
    stage.run(0.18);
    assert!(stage.joint(Joint::Head).z > stage.joint(Joint::Hips).z + 0.3);
    stage.run(1.0);
}

#[test]
fn a_figure_of_rigid_parts_swings_what_it_has() {
    let mut stage = Stage::new(Rig { limbs: Limbs::Rigid, scheme: PLAIN, ..USUAL }, 60.0);
    stage.input = Input::moving(Vec3::Z * 0.4);
    let mut range = [0.0f32; 2];
    stage.watch(3.0, |stage| {
        let ahead = (stage.turn(Joint::Hip(Side::Left)) * Vec3::NEG_Y).z;
        range = [range[0].min(ahead), range[1].max(ahead)];
    });
    assert!(range[0] < -0.25 && range[1] > 0.25, "{range:?}");
}
