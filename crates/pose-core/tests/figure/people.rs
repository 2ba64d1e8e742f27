//! Moving as people do. The figures are the ranges that gait studies give for adults.

use pose_core::Manner;
use pose_core::ledge_core::Handholds;
use pose_core::ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};

use crate::stage::*;

const LEG: [Joint; 3] = [Joint::Hip(Side::Left), Joint::Knee(Side::Left), Joint::Ankle(Side::Left)];

/// What `measure` gives after each tick of some `seconds`.
fn trace(stage: &mut Stage, seconds: f32, measure: impl Fn(&Stage) -> f32) -> Vec<f32> {
    let mut values = Vec::new();
    stage.watch(seconds, |stage| values.push(measure(stage)));
    values
}

fn extremes(values: &[f32]) -> [f32; 2] {
    [f32::min, f32::max].map(|pick| values.iter().copied().reduce(pick).unwrap())
}

/// The most that one change of `values` differs from the one before.
fn jolt(values: &[f32]) -> f32 {
    values.windows(3).map(|it| (it[0] - 2.0 * it[1] + it[2]).abs()).fold(0.0, f32::max)
}

fn going(speed: f32, hz: f32) -> Stage {
    let mut stage = Stage::new(USUAL, hz);
    stage.input = Input::moving(Vec3::Z * speed / 5.0);
    stage.run(1.5);
    stage
}

#[rstest]
#[case::a_walk(1.3, [58.0, 80.0], [0.02, 0.07])]
#[case::a_jog(3.0, [85.0, 125.0], [0.065, 0.12])]
#[case::a_run(4.7, [95.0, 140.0], [0.05, 0.12])]
fn the_knees_fold_and_the_hips_bob(
    #[case] speed: f32,
    #[case] knee: [f32; 2],
    #[case] bob: [f32; 2],
) {
    let mut stage = going(speed, 30.0);
    let knees = trace(&mut stage, 2.0, |it| it.hinge(LEG, Vec3::NEG_Z)[0]);
    let [straightest, deepest] = extremes(&knees);
    assert!(
        straightest < 25.0 && (knee[0]..knee[1]).contains(&deepest),
        "{straightest} to {deepest}"
    );
    assert!(jolt(&knees) < 12.0 + 5.0 * speed, "the knee snaps by {}", jolt(&knees));
    let [low, high] = extremes(&trace(&mut stage, 2.0, |it| it.joint(Joint::Hips).y));
    assert!((bob[0]..bob[1]).contains(&(high - low)), "{}", high - low);
}

#[rstest]
fn a_runner_banks_as_far_as_balances_the_curve(#[values(0.7, -0.7)] turning: f32) {
    let (mut stage, speed, mut banks) = (Stage::new(USUAL, 60.0), 4.0, Vec::new());
    while stage.time < 4.0 {
        let turn = Quat::from_rotation_y(turning * stage.time);
        stage.input = Input::moving(turn * Vec3::Z * speed / 5.0);
        stage.tick();
        let middle = |joint: fn(Side) -> Joint| {
            stage.joint(joint(Side::Left)).midpoint(stage.joint(joint(Side::Right)))
        };
        let body = turn.conjugate() * (middle(Joint::Shoulder) - middle(Joint::Ankle));
        banks.extend((stage.time > 2.0).then_some(body.x / body.y));
    }
    let mean = banks.iter().sum::<f32>() / banks.len() as f32;
    near(mean / (speed * turning / 9.81), 1.0, 0.35);
}

#[rstest]
fn the_feet_take_the_treads_in_turn(
    #[values(0.18, -0.18)] riser: f32,
    #[values(0.27, 0.31)] tread: f32,
) {
    let mut stage = Stage::new(USUAL, 30.0);
    for step in (0..=8u8).map(f32::from) {
        let [start, end] = [step - 1.0, step].map(|it| 1.0 + tread * it);
        stage.block(
            [-2.0, 0.0, if step == 0.0 { -2.0 } else { start }],
            [2.0, 2.0 + riser * step, if step == 8.0 { 9.0 } else { end }],
        );
    }
    stage.place(Vec3::Y * 2.0);
    stage.input = Input::moving(Vec3::Z * 0.1);
    let hips = trace(&mut stage, 8.0, |it| it.joint(Joint::Hips).y);
    let on_flight =
        stage.plants.iter().map(|it| (((it.point.y - 2.0) / riser).round() as i8, it.side));
    let on_flight = Vec::from_iter(on_flight.filter(|it| (1..8).contains(&it.0)));
    assert!(on_flight.iter().map(|it| it.0).eq(1..8), "{on_flight:?}");
    assert!(on_flight.windows(2).all(|pair| pair[0].1 != pair[1].1));
    assert!(jolt(&hips) < 0.03, "{}", jolt(&hips));
}

#[rstest]
fn it_strafes_and_backs_away_with_its_legs_apart(
    #[values(60.0, 90.0, -100.0, 135.0, 180.0)] bearing: f32,
    #[values(1.2, 5.0)] speed: f32,
) {
    let mut stage = Stage::new(USUAL, 240.0);
    stage.input =
        Input::moving(Quat::from_rotation_y(bearing.to_radians()) * Vec3::Z * speed / 5.0);
    stage.input.face = Some(Vec3::Z);
    stage.run(1.0);
    let share = stage.share(2.0, |stage| {
        let [left, right] = Side::BOTH.map(|side| stage.joint(Joint::Knee(side)));
        assert!(left.distance(right) > 0.09 && (stage.turn(Joint::Head) * Vec3::Z).z > 0.95);
        Side::BOTH.iter().any(|&side| stage.is_planted(side, 0.1 * speed))
    });
    assert!(share > if speed < 2.0 { 0.85 } else { 0.35 }, "{share}");
}

#[rstest]
fn hands_and_feet_are_on_the_rungs(#[values(None, Some(0.25), Some(0.37))] spacing: Option<f32>) {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.notes.handholds = Some(Handholds::Ladder);
    match spacing {
        None => _ = stage.block([-0.3, 0.0, FACE], [0.3, 12.0, FACE + 0.08]),
        Some(spacing) => (1..36u8).map(|rung| spacing * f32::from(rung)).for_each(|top| {
            stage.block([-0.3, top - 0.04, FACE], [0.3, top, FACE + 0.04]);
        }),
    }
    (stage.input.movement, stage.input.ascend, stage.allowed_depth) = (Vec3::Z, 1.0, 0.05);
    stage.run(0.8);
    stage.plants.clear();
    stage.run(2.0);
    assert!(stage.character.state() == State::Ladder && stage.plants.len() > 8);
    for plant in &stage.plants {
        let rungs = plant.point.y / spacing.unwrap_or(0.3);
        near(rungs, rungs.round(), 0.05);
    }
}

#[rstest]
fn a_fence_is_vaulted_on_one_hand_with_no_step_on_air(#[values(ADULT, LANKY)] build: Proportions) {
    let mut stage = Stage::new(Rig { build, ..USUAL }, 60.0);
    stage.tune(|settings| settings.vault.enabled = true);
    stage.block([-4.0, 0.0, 3.0], [4.0, 1.0, 3.1]);
    (stage.input, stage.allowed_depth) = (Input::moving(Vec3::Z), 0.05);
    stage.until(State::Vault);
    stage.plants.clear();
    stage.until(State::Fall);
    assert_eq!(Vec::from_iter(stage.plants.iter().map(|it| it.extremity)), [Extremity::Hand]);
    near(stage.plants[0].point.y, 1.0, 0.01);
}

#[test]
fn a_load_stays_down_until_the_hands_are_on_it() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.tune(|it| it.carry.enabled = true);
    let body = RigidBodyBuilder::dynamic().translation(vec3(0.0, 0.2, 0.7));
    let load = stage.scene.add_body(body, ColliderBuilder::cuboid(0.2, 0.2, 0.2)).0;
    stage.run(0.2);
    stage.tap(|input| &mut input.carry);
    stage.watch(1.2, |stage| {
        let middle = stage.scene.bodies[load].translation();
        let gap = stage.joint(Joint::Wrist(Side::Left)).distance(middle);
        assert!(middle.y < 0.25 || gap < 0.36, "{gap} m from a load at {middle}");
    });
    assert!(stage.scene.bodies[load].translation().y > 1.0);
}

#[test]
fn a_manner_shows_in_a_walk() {
    let [usual, heavy, sneaking, absurd] = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [f32::NAN, -9.0]]
        .map(|[weight, stealth]| {
            let mut stage = Stage::new(USUAL, 60.0);
            stage.poser.set_manner(Manner { weight, stealth, ..Manner::default() });
            stage.input = Input::moving(Vec3::Z * 0.25);
            stage.run(2.0);
            let widest =
                extremes(&trace(&mut stage, 2.0, |it| it.joint(Joint::Ankle(Side::Left)).x))[1];
            [widest, extremes(&trace(&mut stage, 2.0, |it| it.joint(Joint::Head).y))[1]]
        });
    assert!(heavy[0] > 1.3 * usual[0] && sneaking[1] < usual[1] - 0.1 && absurd == usual);
}

#[test]
fn a_jump_keeps_the_speed_that_the_arms_had() {
    for ticks in 0..18 {
        let mut stage = going(5.0, 120.0);
        stage.run(f32::from(ticks as u8) / 30.0);
        let swing = |it: &Stage| {
            it.velocity(Joint::Wrist(Side::Left)).z - it.velocity(Joint::Shoulder(Side::Left)).z
        };
        let before = swing(&stage);
        stage.tap(|input| &mut input.jump);
        near(swing(&stage), before, 1.0);
    }
}

#[test]
fn a_far_figure_is_seldom_posed_but_keeps_up_and_tells_of_its_steps() {
    let [near_by, far] = [false, true].map(|is_far| {
        let mut stage = going(1.3, 60.0);
        (stage.is_far, stage.plants) = (is_far, Vec::new());
        let posed = stage.share(4.0, |stage| {
            near(stage.joint(Joint::Hips).z, stage.feet().z, 0.03);
            !stage.poser.has_skipped()
        });
        (posed, stage.plants.len() as f32)
    });
    assert!(near_by.0 == 1.0 && far.0 < 0.2);
    near(far.1, near_by.1, 1.0);
}
