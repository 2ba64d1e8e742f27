//! Clips that a game plays on top, and clips from another skeleton.

use std::f32::consts::FRAC_PI_2;

use player_fsm::CustomState;
use pose_core::ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, RigidBodyBuilder};
use pose_core::{Action, BodyPart, Clip, Motion, Poser, Repertoire, Retarget, Style, Transform};

use crate::clips::{SPEED, look, shows_a_clip, turn, walk};
use crate::schemes::{NAMELESS, PLAIN};
use crate::stage::*;

/// An action of a second that points the right arm ahead, looks to the left and kicks the left leg forward.
fn salute(stage: &Stage, name: &str, part: BodyPart) -> Action {
    let model = &stage.model;
    let clip = Clip::new(&model.figure(), 1.0, |_, bones| {
        turn(model, bones, Joint::Shoulder(Side::Right), Quat::from_rotation_y(FRAC_PI_2));
        turn(model, bones, Joint::Hip(Side::Left), Quat::from_rotation_x(-1.0));
        look(model, bones);
    });
    let mut action = Action::new(name, clip);
    action.part = part;
    action
}

/// Two steps forward, whose hips go on by `travel`.
fn advance(stage: &Stage, travel: f32) -> Action {
    Action::new(
        "advance",
        Clip::new(&stage.model.figure(), 1.0, |time, bones| {
            walk(&stage.model, travel, time, bones)
        }),
    )
}

/// Whether the arm, the head and the leg are as a salute has them.
fn shown(stage: &Stage) -> [bool; 3] {
    let line = |from, to| (stage.joint(to) - stage.joint(from)).normalize();
    let (arm, leg) = (
        line(Joint::Shoulder(Side::Right), Joint::Wrist(Side::Right)),
        line(Joint::Hip(Side::Left), Joint::Ankle(Side::Left)),
    );
    [arm.z > 0.96, shows_a_clip(stage), leg.z > 0.8]
}

/// Runs, and returns each event with the seconds at which it came.
fn events(stage: &mut Stage, seconds: f32) -> Vec<(String, f32)> {
    let (start, mut events) = (stage.time, Vec::new());
    stage.watch(seconds, |stage| {
        events.extend(
            stage
                .poser
                .actions()
                .events()
                .iter()
                .map(|it| (it.name.to_string(), stage.time - start)),
        )
    });
    events
}

#[rstest]
#[case(BodyPart::Automatic, 0.0, [true, true, true])]
#[case(BodyPart::Automatic, 1.0, [true, true, false])]
#[case(BodyPart::WholeBody, 1.0, [true, true, true])]
#[case(BodyPart::UpperBody, 0.0, [true, true, false])]
#[case(BodyPart::Arms, 0.0, [true, false, false])]
#[case(BodyPart::RightArm, 0.2, [true, false, false])]
#[case(BodyPart::LeftArm, 0.0, [false, false, false])]
#[case(BodyPart::Head, 0.2, [false, true, false])]
fn it_shows_on_its_part_and_then_goes(
    #[case] part: BodyPart,
    #[case] stick: f32,
    #[case] wanted: [bool; 3],
) {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.input = Input::moving(Vec3::Z * stick);
    stage.run(1.0);
    let action = salute(&stage, "salute", part);
    stage.poser.actions_mut().play(action);
    stage.run(0.3);
    stage.watch(0.4, |stage| assert_eq!(shown(stage), wanted));
    stage.run(0.4);
    assert_eq!((shown(&stage), stage.poser.actions().playing().count()), ([false; 3], 0));
    near(stage.character.own_velocity().z, 5.0 * stick, 0.01);
}

#[rstest]
#[case(BodyPart::Automatic, true)]
#[case(BodyPart::RightArm, false)]
fn a_hand_keeps_its_lip_unless_it_is_named(#[case] part: BodyPart, #[case] holds: bool) {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.block([-4.0, TOP - 0.1, FACE], [4.0, TOP, 3.0]);
    stage.hang();
    let action = salute(&stage, "salute", part);
    stage.poser.actions_mut().play(action);
    stage.run(0.5);
    let on_lip = Side::BOTH.map(|side| stage.clearance(stage.joint(Joint::Wrist(side))) < 0.1);
    assert_eq!(on_lip, [true, holds]);
}

#[rstest]
fn each_event_comes_once_and_on_time(
    #[values(12.0, 60.0, 144.0)] hz: f32,
    #[values(1.0, 2.5)] speed: f32,
    #[values(false, true)] is_far: bool,
) {
    let mut stage = Stage::new(USUAL, hz);
    let mut action = salute(&stage, "salute", BodyPart::Head);
    let times = [("start", 0.0), ("hit", 0.41), ("step", 0.43), ("end", 1.0)];
    (action.events, action.speed, stage.is_far) =
        (times.map(|(name, time)| (name.into(), time)).to_vec(), speed, is_far);
    stage.poser.actions_mut().play(action);
    let got = events(&mut stage, 2.0);
    assert!(got.iter().map(|it| it.0.as_str()).eq(times.map(|it| it.0)), "{got:?}");
    got.iter().zip(times).for_each(|(got, want)| near(got.1, want.1 / speed + 0.5 / hz, 0.51 / hz));
}

#[test]
fn a_loop_goes_round_until_it_is_stopped_and_then_tells_nothing() {
    let mut stage = Stage::new(USUAL, 60.0);
    let mut action = salute(&stage, "salute", BodyPart::UpperBody);
    (action.events, action.is_looping) = (vec![("beat".into(), 0.2)], true);
    stage.poser.actions_mut().play(action);
    assert_eq!(events(&mut stage, 3.1).len(), 3);
    stage.poser.actions_mut().stop(|name| name == "salute");
    assert_eq!(events(&mut stage, 0.5), []);
    assert_eq!(shown(&stage), [false; 3]);
}

#[rstest]
#[case::cancelled(false, &["second"])]
#[case::chained(true, &["first", "second"])]
fn one_follows_another_with_no_dip(#[case] is_chained: bool, #[case] hits: &[&str]) {
    let mut stage = Stage::new(USUAL, 60.0);
    let [first, second] = ["first", "second"].map(|name| {
        let mut action = salute(&stage, name, BodyPart::UpperBody);
        action.events.push((name.into(), 0.6));
        action
    });
    stage.poser.actions_mut().play(first);
    stage.run(0.3);
    if is_chained {
        stage.poser.actions_mut().play_next(second)
    } else {
        stage.poser.actions_mut().play(second)
    }
    let mut got = Vec::new();
    while got.last().is_none_or(|it| it != "second") {
        got.extend(events(&mut stage, 1.0 / 60.0).into_iter().map(|it| it.0));
        assert!(shown(&stage)[0] && stage.time < 2.0);
    }
    assert_eq!(got, hits);
}

#[rstest]
fn root_motion_takes_the_body_along_with_no_sliding_foot(
    #[values(SPEED, 0.0)] travel: f32,
    #[values(1.0, 1.5)] speed: f32,
) {
    let mut stage = Stage::new(awkward(USUAL), 60.0);
    stage.run(0.5);
    let mut action = advance(&stage, travel);
    action.speed = speed;
    stage.poser.actions_mut().play(action);
    stage.until(State::Custom(CustomState::named("advance")));
    stage.run(0.2);
    // The clip lifts one foot as it puts the other down, so only their level speeds tell a slide.
    let level_speed = |stage: &Stage, side| {
        stage.velocity_at(Joint::Ankle(side), Vec3::ZERO).with_y(0.0).length()
    };
    assert_eq!(
        stage.share(0.9 / speed - 0.2, |stage| Side::BOTH
            .iter()
            .any(|&side| level_speed(stage, side) < 0.1)),
        1.0
    );
    stage.until(State::Idle);
    near(stage.feet().z, SPEED, 0.08);
    stage.run(0.5);
    assert!(stage.moves.is_empty());
}

#[test]
fn root_motion_can_be_played_again_and_cut_short() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.run(0.5);
    for _ in 0..3 {
        let action = advance(&stage, SPEED);
        stage.poser.actions_mut().play(action);
        stage.run(0.7);
    }
    stage.poser.actions_mut().stop(|_| true);
    stage.run(1.0);
    near(stage.feet().z, 3.0 * 0.7 * SPEED, 0.15);
}

#[rstest]
#[case::exported_in_place(0.0, 5.0)]
#[case::exported_with_root_motion(SPEED, SPEED)]
fn only_a_clip_that_asks_for_it_stops_a_run(#[case] travel: f32, #[case] speed: f32) {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.input = Input::moving(Vec3::Z);
    stage.run(0.5);
    let action = advance(&stage, travel);
    stage.poser.actions_mut().play(action);
    stage.run(0.5);
    near(stage.character.own_velocity().z, speed, 0.05);
    assert!(shows_a_clip(&stage));
}

#[rstest]
fn absurd_numbers_do_no_harm(
    #[values(f32::NAN, -1.0, 0.0, 1e30)] number: f32,
    #[values(false, true)] is_looping: bool,
) {
    let mut stage = Stage::new(USUAL, 60.0);
    let other = Rig { limbs: Limbs::Rigid, scheme: PLAIN, ..USUAL }.model().figure();
    // Only that it stays finite and whole is asked.
    (stage.is_far, stage.allowed_depth) = (true, 1.0);
    for mut action in
        [advance(&stage, SPEED), Action::new("alien", Clip::new(&other, number, |_, _| {}))]
    {
        (action.speed, action.fade_in, action.fade_out, action.is_looping) =
            (number, number, number, is_looping);
        action.events.push(("odd".into(), number));
        for _ in 0..20 {
            stage.poser.actions_mut().play(action.clone());
            stage.run(0.05);
        }
        stage.poser.actions_mut().seek(&action.name, number);
        stage.run(0.3);
    }
    stage.poser.actions_mut().stop(|_| true);
    stage.until(State::Idle);
}

#[rstest]
fn a_walk_from_another_skeleton_keeps_its_feet_and_its_arms(
    #[values(ADULT, LANKY, BIG_HEADED)] build: Proportions,
    #[values(Limbs::Simple, Limbs::Split)] limbs: Limbs,
) {
    let (source, mut stage) =
        (USUAL.model(), Stage::new(awkward(Rig { build, limbs, scheme: NAMELESS, ..USUAL }), 60.0));
    let (from, to) = (source.figure(), stage.model.figure());
    let (mut retarget, mut repertoire) = (Retarget::new(&from, &to), Repertoire::new(to.clone()));
    repertoire.set_clip(Motion::Walk, Style::Automatic, 1.0, |time, bones| {
        let mut own = Vec::<Transform>::from_iter(source.bones.iter().map(|it| it.rest));
        walk(&source, 0.0, time, &mut own);
        turn(&source, &mut own, Joint::Elbow(Side::Right), Quat::from_rotation_y(FRAC_PI_2));
        retarget.apply(&own, bones);
    });
    let speed = SPEED * build.leg / ADULT.leg;
    near(repertoire.pace(Motion::Walk).unwrap() * HEIGHT, speed, 0.03);
    (stage.poser, stage.input) = (Poser::new(repertoire), Input::moving(Vec3::Z * speed / 5.0));
    stage.run(1.0);
    let share =
        stage.share(2.0, |stage| Side::BOTH.iter().any(|&side| stage.is_planted(side, 0.1)));
    assert!(share > 0.9 && shows_a_clip(&stage), "{share}");
    let [shoulder, elbow, wrist] =
        [Joint::Shoulder, Joint::Elbow, Joint::Wrist].map(|it| stage.joint(it(Side::Right)));
    assert!((elbow - shoulder).normalize().x < -0.97 && (wrist - elbow).normalize().z > 0.97);
}

#[test]
fn playing_allocates_nothing() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.run(0.1);
    let mut action = salute(&stage, "salute", BodyPart::Automatic);
    // One of them fires as the next action begins.
    action.events.extend([0.725, 0.74].map(|at| ("hit".into(), at)));
    stage.poser.actions_mut().play(action.clone());
    stage.poser.actions_mut().play_next(action);
    stage.poser.targets_mut().look = Some(Vec3::ONE);
    let cue = pose_core::Cue::new(
        &stage.character,
        stage.command.as_ref().unwrap(),
        &stage.tuning,
        1.0 / 60.0,
    );
    let counted = allocation_counter::measure(|| {
        (0..150)
            .for_each(|_| stage.poser.pose(&cue, &mut stage.scene.world(Some(stage.body), &())));
    });
    assert_eq!((counted.count_total, stage.poser.actions().playing().count()), (0, 0));
}

#[test]
fn an_action_leaves_a_move_of_its_name_alone() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.moves.add("advance", Never);
    stage.run(0.5);
    let action = advance(&stage, SPEED);
    stage.poser.actions_mut().play(action);
    stage.run(2.0);
    assert!(stage.moves.contains("advance"));
}

struct Never;

impl player_fsm::Move for Never {
    type Memory = ();

    fn check(&self, _: &player_fsm::Situation) -> Option<player_fsm::Start<()>> {
        None
    }

    fn step(&self, (): &mut (), _: &mut player_fsm::Motor) -> player_fsm::Outcome {
        player_fsm::Outcome::Finished
    }
}

#[rstest]
fn hands_stay_on_a_load(#[values(BodyPart::Automatic, BodyPart::UpperBody)] part: BodyPart) {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.tune(|it| it.carry.enabled = true);
    let body = RigidBodyBuilder::dynamic().translation(vec3(0.0, 0.2, 0.7));
    let load = stage.scene.add_body(body, ColliderBuilder::cuboid(0.2, 0.2, 0.2)).0;
    stage.run(0.2);
    stage.tap(|input| &mut input.carry);
    stage.run(1.5);
    let action = salute(&stage, "salute", part);
    stage.poser.actions_mut().play(action);
    stage.watch(0.6, |stage| {
        for (side, left) in [(Side::Left, 0.23), (Side::Right, -0.23)] {
            let offset = stage.joint(Joint::Wrist(side)) - stage.scene.bodies[load].translation();
            assert!((offset.x - left).abs() < 0.04 && offset.y.abs() < 0.2, "{offset}");
        }
    });
}
