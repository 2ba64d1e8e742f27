//! A model's own clips.

use std::f32::consts::{PI, TAU};

use pose_core::{Motion, Poser, Repertoire, Style, Transform};

use crate::stage::*;

/// The pace of the walk, whose two steps take a second.
pub const SPEED: f32 = 1.2;
/// Every clip here looks this far to the left, which tells it from a pose.
const LOOK: f32 = 0.7;

/// Turns the bone of `joint` about the bind pose's axes.
pub fn turn(model: &Model, bones: &mut [Transform], joint: Joint, by: Quat) {
    let bone = model.joints.get(joint).unwrap();
    let above = model.bind[model.bones[bone].parent.unwrap()].1;
    bones[bone].rotation = above.conjugate() * by * above * model.bones[bone].rest.rotation;
}

pub fn look(model: &Model, bones: &mut [Transform]) {
    turn(model, bones, Joint::Head, Quat::from_rotation_y(LOOK));
}

/// Flat feet that are down for 60% of the time, under hips that go on by `travel` each second.
pub fn walk(model: &Model, travel: f32, time: f32, bones: &mut [Transform]) {
    let (leg, sunk) = (ADULT.leg, 0.09);
    bones[model.joints.get(Joint::Hips).unwrap()].translation += vec3(0.0, -sunk, travel * time);
    for (side, phase) in Side::BOTH.into_iter().zip([time.fract(), (time + 0.5).fract()]) {
        let swing = (phase - 0.6).max(0.0) / 0.4;
        let ahead = SPEED * (0.3 - phase + swing - (TAU * swing).sin() / TAU);
        let down = leg - sunk - 0.12 * (PI * swing).sin();
        let (slant, fold) = (ahead.atan2(down), (ahead.hypot(down) / leg).min(1.0).acos());
        turn(model, bones, Joint::Hip(side), Quat::from_rotation_x(-slant - fold));
        turn(model, bones, Joint::Knee(side), Quat::from_rotation_x(2.0 * fold));
        turn(model, bones, Joint::Ankle(side), Quat::from_rotation_x(slant - fold));
    }
    look(model, bones);
}

fn walker(style: Style, travel: f32) -> Stage {
    let mut stage = Stage::new(awkward(USUAL), 60.0);
    let (model, mut repertoire) = (&stage.model, Repertoire::new(stage.model.figure()));
    repertoire.set_clip(Motion::Walk, style, 1.0, |time, bones| walk(model, travel, time, bones));
    for motion in [Motion::Idle, Motion::Hang] {
        repertoire.set_clip(motion, style, 2.0, |_, bones| look(model, bones));
    }
    stage.poser = Poser::new(repertoire);
    stage
}

pub fn shows_a_clip(stage: &Stage) -> bool {
    (stage.turn(Joint::Head) * Vec3::Z).x > (0.8 * LOOK).sin()
}

#[rstest]
fn a_walk_keeps_the_real_pace_with_its_travel_taken_out(
    #[values(0.0, SPEED)] travel: f32,
    #[values(0.8 * SPEED, 1.25 * SPEED)] speed: f32,
) {
    let mut stage = walker(Style::Automatic, travel);
    near(stage.poser.repertoire().pace(Motion::Walk).unwrap() * HEIGHT, SPEED, 0.02);
    stage.input = Input::moving(Vec3::Z * speed / 5.0);
    stage.run(1.0);
    stage.plants.clear();
    let share = stage.share(5.0, |stage| {
        assert!(shows_a_clip(stage) && stage.poser.clip() == Some(Motion::Walk));
        near(stage.joint(Joint::Hips).z, stage.feet().z, 0.02);
        Side::BOTH.iter().any(|&side| stage.is_planted(side, 0.05))
    });
    assert!(share > 0.95, "{share}");
    // Its cadence changes by less than its speed does, and its stride takes up the rest.
    let cadence = stage.plants.len() as f32 / 10.0;
    assert!((cadence - 1.0).abs() < 0.6 * (speed / SPEED - 1.0).abs(), "{cadence}");
}

#[rstest]
#[case::ahead(vec3(0.0, 0.0, 1.0), Some(Motion::Walk))]
#[case::askew(vec3(0.6, 0.0, 0.8), Some(Motion::Walk))]
#[case::backward(vec3(0.0, 0.0, -1.0), Some(Motion::WalkBack))]
#[case::backward_and_askew(vec3(-0.6, 0.0, -0.8), Some(Motion::WalkBack))]
#[case::aside_with_no_clip(vec3(1.0, 0.0, 0.0), None)]
fn the_clip_for_the_way_is_played_and_no_foot_skates(
    #[case] way: Vec3,
    #[case] clip: Option<Motion>,
) {
    let mut stage = walker(Style::Automatic, 0.0);
    let (model, mut repertoire) = (&stage.model, stage.poser.repertoire().clone());
    repertoire.set_clip(Motion::WalkBack, Style::Automatic, 1.0, |time, bones| {
        walk(model, 0.0, 1.0 - time, bones)
    });
    stage.poser = Poser::new(repertoire);
    (stage.input.movement, stage.input.face) = (way * SPEED / 5.0, Some(Vec3::Z));
    stage.run(1.5);
    let share = stage.share(3.0, |stage| {
        assert_eq!(stage.poser.clip(), clip);
        Side::BOTH.iter().any(|&side| stage.is_planted(side, 0.1))
    });
    assert!(share > 0.9, "{share}");
    assert!((stage.turn(Joint::Chest) * Vec3::Z).z > 0.9);
}

#[rstest]
#[case::far_too_slow(Style::Automatic, 0.4, false)]
#[case::far_too_quick(Style::Automatic, 2.4, false)]
#[case::insisted_on(Style::ClipWithIk, 2.4, true)]
#[case::as_it_is(Style::Clip, 0.4, true)]
#[case::turned_off(Style::Posed, SPEED, false)]
fn the_style_and_the_pace_decide_whether_a_clip_plays(
    #[case] style: Style,
    #[case] speed: f32,
    #[case] plays: bool,
) {
    let mut stage = walker(style, 0.0);
    stage.input = Input::moving(Vec3::Z * speed / 5.0);
    stage.run(1.5);
    assert_eq!((stage.poser.clip().is_some(), shows_a_clip(&stage)), (plays, plays));
}

#[test]
fn clips_and_poses_blend_through_a_start_a_jump_and_a_stop() {
    let (mut stage, mut seen) = (walker(Style::Automatic, SPEED), Vec::new());
    for (stick, jumps) in [(0.0, false), (0.25, false), (0.25, true), (1.0, false), (0.0, false)] {
        stage.input = Input::moving(Vec3::Z * stick);
        stage.input.jump = jumps;
        stage.run(if jumps { 0.4 } else { 1.5 });
        seen.push(stage.poser.clip());
    }
    assert_eq!(seen, [Some(Motion::Idle), Some(Motion::Walk), None, None, Some(Motion::Idle)]);
}

#[rstest]
#[case(Style::ClipWithIk, true)]
#[case(Style::Clip, false)]
fn ik_takes_a_clips_hands_to_the_lip(#[case] style: Style, #[case] reaches: bool) {
    let mut stage = walker(style, 0.0);
    stage.block([-4.0, TOP - 0.1, FACE], [4.0, TOP, 3.0]);
    stage.hang();
    assert!(shows_a_clip(&stage));
    assert_eq!(stage.clearance(stage.joint(Joint::Wrist(Side::Left))) < 0.1, reaches);
}

#[rstest]
fn a_damaged_clip_does_no_harm(#[values(f32::NAN, -1.0, 0.0, 1.0, 1e30)] seconds: f32) {
    let mut stage = Stage::new(USUAL, 60.0);
    let mut repertoire = Repertoire::new(stage.model.figure());
    for &motion in Motion::ALL {
        repertoire.set_clip(motion, Style::Automatic, seconds, |_, bones| {
            bones[1].translation = Vec3::NAN;
            bones[3].rotation = Quat::from_array([0.0; 4]);
        });
    }
    stage.poser = Poser::new(repertoire);
    stage.run(0.5);
    near(stage.joint(Joint::Head).y, 1.56, 0.03);
    stage.input = Input::moving(Vec3::Z);
    stage.tap(|input| &mut input.jump);
    stage.run(1.5);
}

#[rstest]
#[case("Wall Run", &["Run", "Armature|wall_run_loop"], Some(1))]
#[case("Roll", &["Rolling Pin", "ROLL"], Some(1))]
#[case("Push", &["Push_Enter", "Pushup"], None)]
#[case("", &["", "Idle"], None)]
#[case("Attack 2", &["attack1", "attack2"], Some(1))]
#[case("Attack 1", &["attack12"], None)]
#[case("Roll", &["Roll.001"], Some(0))]
fn a_move_finds_its_clip_however_that_is_spelt(
    #[case] name: &str,
    #[case] clips: &[&str],
    #[case] index: Option<usize>,
) {
    assert_eq!(pose_core::clip_like(name, clips), index);
}
