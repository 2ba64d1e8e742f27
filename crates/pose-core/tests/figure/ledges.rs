//! Hanging, shimmying and going over a lip.

use player_fsm::{Motor, Move, MovePose, Outcome, Situation, Start};
use pose_core::ledge_core::rapier::collider_of;
use pose_core::ledge_core::rapier::rapier3d::prelude::Pose;

use crate::stage::*;

/// How far a joint is from the surface that its hand, knee or foot rests on.
const FLESH: f32 = 0.15;
/// In the quickest moves, a knee is in the wall for a tick or two while it swings clear.
const GRAZE: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Ledge {
    Wall,
    Slab,
    /// Its lip rises to the left.
    Gable,
    /// Its top rises away from the lip.
    Roof,
    /// A wall that sails, turns and rolls.
    Ship,
}

fn hanging(rig: Rig, hz: f32, ledge: Ledge) -> Stage {
    let mut stage = Stage::new(rig, hz);
    let top = |x: f32, depth: f32| match ledge {
        Ledge::Gable => TOP + 0.3 * x,
        Ledge::Roof => TOP + 0.4 * depth,
        _ => TOP,
    };
    let bottom = if ledge == Ledge::Slab { TOP - 0.12 } else { 0.0 };
    let corners = [[-4.0, 0.0], [4.0, 0.0], [-4.0, 3.0], [4.0, 3.0]];
    let upright = |[x, depth]: [f32; 2]| [bottom, top(x, depth)].map(|y| vec3(x, y, FACE + depth));
    stage.hull(&corners.map(upright).concat());
    if ledge == Ledge::Ship {
        stage.scenery_at = Box::new(|t| {
            let (gone, swell) = (t - t.tanh(), 1.0 - t.cos());
            let turn = Quat::from_rotation_y(0.2 * gone) * Quat::from_rotation_z(0.05 * swell);
            Pose::from_parts(vec3(2.0 * gone, 0.3 * swell, 0.0), turn)
        });
    }
    stage.hang();
    stage
}

/// Whether `joint` rests on something that is no lower than a hand under the lip.
fn bears(stage: &Stage, joint: Joint, lip: f32) -> bool {
    stage.clearance(stage.joint(joint)) < FLESH && stage.joint(joint).y > lip - FLESH
}

fn holds_on(stage: &Stage) -> bool {
    Side::BOTH.map(Joint::Wrist).into_iter().any(|it| bears(stage, it, TOP) && stage.is_still(it))
}

#[rstest]
fn fingers_curl_over_the_lip_whatever_the_arms(
    #[values(ADULT, LANKY, BIG_HEADED)] build: Proportions,
    #[values(Ledge::Wall, Ledge::Slab, Ledge::Ship)] ledge: Ledge,
) {
    let mut stage = hanging(awkward(Rig { build, ..USUAL }), 60.0, ledge);
    stage.watch(2.0, |stage| {
        for (side, &tip) in Side::BOTH.into_iter().zip(&stage.model.finger_tips) {
            assert!(bears(stage, Joint::Wrist(side), TOP));
            near(stage.velocity(Joint::Wrist(side)).length(), 0.0, 0.05);
            near(stage.place_of(tip).y, TOP, 0.03);
            assert!(stage.place_of(tip).z > FACE);
        }
    });
    if ledge != Ledge::Ship {
        // The capsule hangs where it would with no model.
        near(stage.feet().y, TOP - HEIGHT - 0.05, 0.01);
    }
}

#[rstest]
#[case(Ledge::Wall, true)]
#[case(Ledge::Slab, false)]
fn feet_brace_on_a_wall_and_else_dangle(#[case] ledge: Ledge, #[case] is_braced: bool) {
    let stage = hanging(USUAL, 60.0, ledge);
    for side in Side::BOTH {
        let [hip, ankle] = [Joint::Hip(side), Joint::Ankle(side)].map(|it| stage.joint(it));
        let toes = ankle + stage.turn(Joint::Ankle(side)) * vec3(0.0, -ANKLE, 0.165);
        assert_eq!(stage.clearance(toes).abs() < 0.02, is_braced);
        assert!(is_braced || hip.y - ankle.y > 0.92 * ADULT.leg);
    }
    // One leg pushes while the other is drawn up, and the arms are long.
    let [left, right] = Side::BOTH.map(|side| stage.joint(Joint::Ankle(side)).y);
    assert_eq!((left - right).abs() > 0.25 * ADULT.leg, is_braced);
    let arm = [Joint::Shoulder, Joint::Wrist].map(|it| stage.joint(it(Side::Left)));
    assert!(arm[0].distance(arm[1]) > 0.93 * ADULT.arm);
}

#[test]
fn a_free_catch_swings_and_settles_and_tells_of_each_hand() {
    let mut stage = Stage::new(USUAL, 60.0);
    let slab = stage.block([-4.0, TOP - 0.12, FACE], [4.0, TOP, 3.0]);
    stage.place(Vec3::Y * TOP);
    stage.until(State::Hang);
    stage.run(0.25);
    let mut swept = |seconds| {
        let mut range = [f32::MAX, f32::MIN];
        stage.watch(seconds, |stage| {
            let ankle = stage.joint(Joint::Ankle(Side::Left)).z;
            range = [range[0].min(ankle), range[1].max(ankle)];
        });
        range[1] - range[0]
    };
    let [first, _, last] = [1.0, 3.0, 1.0].map(&mut swept);
    assert!(first > 0.25 && last < 0.06, "{first} and then {last}");
    let told: Vec<_> =
        stage.plants.iter().map(|it| (it.extremity, it.side, collider_of(it.collider))).collect();
    assert_eq!(told, Side::BOTH.map(|side| (Extremity::Hand, side, slab)));
}

#[rstest]
fn a_shimmy_goes_hand_over_hand(
    #[values(ADULT, LANKY, BIG_HEADED)] build: Proportions,
    #[values(Ledge::Wall, Ledge::Slab, Ledge::Ship)] ledge: Ledge,
    #[values((60.0, -1.0), (120.0, 0.3))] (hz, stick): (f32, f32),
) {
    let mut stage = hanging(Rig { build, ..USUAL }, hz, ledge);
    stage.input.shimmy = stick;
    let share = stage.share(2.0, |stage| {
        let [left, right] = Side::BOTH.map(|side| stage.joint(Joint::Wrist(side)).x);
        assert!(left > right + 0.05, "the hands cross");
        holds_on(stage)
    });
    assert!(share > 0.9, "{share}");
    near(stage.feet().x, -3.0 * stick, 0.4);
    let foot_is_still =
        |stage: &Stage| Side::BOTH.iter().any(|&it| stage.is_still(Joint::Ankle(it)));
    assert!(ledge == Ledge::Slab || stage.share(0.4, foot_is_still) > 0.6);
}

#[rstest]
fn a_hand_holds_on_round_a_corner(
    #[values(ADULT, LANKY, BIG_HEADED)] build: Proportions,
    #[values(false, true)] is_inner: bool,
) {
    let mut stage = Stage::new(Rig { build, ..USUAL }, 60.0);
    stage.block([-1.0, 0.0, FACE], [4.0, TOP, 5.0]);
    if is_inner {
        stage.block([-4.0, 0.0, -5.0], [-1.0, TOP, 5.0]);
    }
    stage.hang();
    stage.input.shimmy = 0.8;
    let share = stage.share(2.5, holds_on);
    assert!(share > 0.8, "{share}");
    near((stage.turn(Joint::Hips) * Vec3::Z).x, if is_inner { -1.0 } else { 1.0 }, 0.2);
}

#[rstest]
fn something_bears_the_weight_all_through_a_climb(
    #[values(ADULT, LANKY, BIG_HEADED)] build: Proportions,
    #[values(Ledge::Wall, Ledge::Slab, Ledge::Gable, Ledge::Roof, Ledge::Ship)] ledge: Ledge,
    #[values((60.0, 0.7), (30.0, 1.0), (120.0, 3.0))] (hz, seconds): (f32, f32),
) {
    let mut stage = hanging(Rig { build, ..USUAL }, hz, ledge);
    stage.tune(|settings| settings.climb.seconds = seconds);
    let grips = Side::BOTH.map(|side| stage.joint(Joint::Wrist(side)));
    stage.tap(|input| &mut input.climb);
    let lowest = grips[0].y.min(grips[1].y);
    stage.watch(seconds + 0.6, |stage| {
        let props = [Joint::Wrist, Joint::Ankle].map(|it| Side::BOTH.map(it)).concat();
        assert!(
            props.iter().any(|&it| bears(stage, it, lowest)),
            "it floats at t = {}",
            stage.time
        );
        // Until the hips are over the lip, the hands only roll from a hook to a press.
        for (side, grip) in Side::BOTH.into_iter().zip(grips) {
            let slip = stage.joint(Joint::Wrist(side)).distance(grip);
            assert!(slip < 0.12 || stage.joint(Joint::Hips).y > lowest, "a hand slips {slip} m");
        }
    });
    assert_eq!(stage.character.state(), State::Idle);
    assert!(Side::BOTH.iter().all(|&side| stage.is_planted(side, 1.0)));
}

#[test]
fn a_climb_pulls_then_leans_then_brings_a_foot_up_then_stands() {
    let mut stage = hanging(USUAL, 120.0, Ledge::Wall);
    stage.tap(|input| &mut input.climb);
    let stages: [fn(&Stage) -> bool; 4] = [
        |it| it.joint(Joint::Shoulder(Side::Left)).y > TOP,
        |it| it.joint(Joint::Head).z > FACE && it.joint(Joint::Hips).z < FACE,
        |it| {
            Side::BOTH
                .iter()
                .any(|&side| it.is_planted(side, 0.3) && it.joint(Joint::Ankle(side)).y > TOP)
        },
        |it| it.joint(Joint::Hips).y > TOP + 0.85,
    ];
    let mut times = [f32::MAX; 4];
    stage.watch(1.2, |stage| {
        for (time, _) in times.iter_mut().zip(stages).filter(|(_, has_come)| has_come(stage)) {
            *time = time.min(stage.time);
        }
    });
    assert!(times.windows(2).all(|it| it[1] > it[0] + 0.05 && it[1] < f32::MAX), "{times:?}");
}

#[rstest]
fn a_lowering_ends_in_a_hang(#[values(ADULT, LANKY, BIG_HEADED)] build: Proportions) {
    let mut stage = Stage::new(Rig { build, ..USUAL }, 60.0);
    stage.block([-4.0, 0.0, FACE], [4.0, TOP, 3.0]);
    stage.place(vec3(0.0, TOP, FACE + 0.3));
    (stage.input.face, stage.allowed_depth) = (Some(Vec3::NEG_Z), GRAZE);
    stage.run(1.0);
    stage.tap(|input| &mut input.release);
    stage.until(State::Hang);
    stage.run(0.3);
    assert!(holds_on(&stage));
}

#[rstest]
#[case::vault(1.0, State::Vault)]
#[case::mantle(2.2, State::Climb)]
fn a_low_wall_is_crossed_on_the_hands(
    #[values(ADULT, LANKY, BIG_HEADED)] build: Proportions,
    #[case] height: f32,
    #[case] state: State,
) {
    let mut stage = Stage::new(Rig { build, ..USUAL }, 60.0);
    stage.tune(|settings| settings.vault.enabled = state == State::Vault);
    stage.block([-4.0, 0.0, 3.0], [4.0, height, 9.0]);
    (stage.input, stage.allowed_depth) = (Input::moving(Vec3::Z), GRAZE);
    stage.run(0.45);
    (stage.input.jump, stage.input.climb) = (state == State::Climb, state == State::Climb);
    stage.until(state);
    stage.run(0.9);
    near(stage.feet().y, height, 0.02);
    assert!(
        stage
            .plants
            .iter()
            .any(|it| it.extremity == Extremity::Hand && (it.point.y - height).abs() < 0.01)
    );
}

#[rstest]
fn a_hop_lands_its_hands_on_the_next_lip(#[values(ADULT, BIG_HEADED)] build: Proportions) {
    let mut stage = Stage::new(Rig { build, ..USUAL }, 60.0);
    stage.tune(|settings| settings.hops.enabled = true);
    stage.block([-0.4, 0.0, FACE], [4.0, TOP, 3.0]);
    stage.block([-6.0, 0.0, FACE], [-1.4, TOP, 3.0]);
    stage.hang();
    stage.input.shimmy = 1.0;
    stage.tap(|input| &mut input.jump);
    stage.input.shimmy = 0.0;
    assert_eq!(stage.character.state(), State::Hop);
    stage.run(1.0);
    assert!(holds_on(&stage) && stage.joint(Joint::Wrist(Side::Left)).x < -1.4);
}

/// Flies at a velocity from the start, in a pose.
struct Flight(Vec3, MovePose);

impl Move for Flight {
    type Memory = ();

    fn check(&self, _: &Situation) -> Option<Start<()>> {
        Some(Start::new(()))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        motor.fly(self.0);
        Outcome::Continued
    }

    fn pose(&self, _: &(), _: &Situation) -> MovePose {
        self.1
    }
}

#[test]
fn a_moves_turn_holds_as_it_leaves_the_ground() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.run(0.5);
    let pose = MovePose { turn: Vec3::Y * 0.8, ..MovePose::default() };
    stage.moves.add("flight", Flight(Vec3::Y * 0.1, pose));
    stage.run(0.5);
    stage.watch(2.5, |it| {
        let ahead = it.turn(Joint::Hips) * Vec3::Z;
        near(ahead.x.atan2(ahead.z), 0.8, 0.1);
    });
}

#[test]
fn a_games_own_move_places_the_limbs_and_the_spine_without_a_snap() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.run(0.5);
    let (grip, pedal, spine) = (vec3(0.25, 1.5, 0.7), vec3(-0.1, 0.5, 0.1), vec3(0.0, 1.0, 0.6));
    let pose = MovePose {
        like: Some(State::Fall),
        spine: Some(spine),
        hands: [Some(grip), None],
        feet: [None, Some(pedal)],
        ..MovePose::default()
    };
    stage.moves.add("flight", Flight(Vec3::ZERO, pose));
    let mut last = stage.joint(Joint::Wrist(Side::Left));
    for _ in 0..40 {
        stage.tick();
        let wrist = stage.joint(Joint::Wrist(Side::Left));
        assert!(wrist.distance(std::mem::replace(&mut last, wrist)) < 0.2);
    }
    assert!(last.distance(grip) < 0.01, "{last}");
    assert!(stage.joint(Joint::Ankle(Side::Right)).distance(pedal) < 0.01);
    let trunk = stage.joint(Joint::Head) - stage.joint(Joint::Hips);
    assert!(trunk.angle_between(spine) < 0.2, "{trunk}");
}

#[test]
fn a_games_own_move_at_a_wall_is_climbed_hand_over_hand() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.block([-4.0, 0.0, FACE], [4.0, 20.0, 3.0]);
    stage.moves.add("flight", Flight(Vec3::Y, MovePose::default()));
    stage.run(0.5);
    let holds = |stage: &Stage| {
        Side::BOTH
            .map(Joint::Wrist)
            .into_iter()
            .any(|it| bears(stage, it, 0.0) && stage.is_still(it))
    };
    assert!(stage.share(3.0, holds) > 0.85);
}

#[test]
fn a_wall_slide_drags_its_hands_down_the_wall() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.tune(|settings| settings.wall_slide.enabled = true);
    stage.block([-4.0, 0.0, FACE], [4.0, 20.0, 3.0]);
    stage.place(Vec3::Y * 5.0);
    stage.input = Input::moving(Vec3::Z);
    stage.until(State::WallSlide);
    stage.run(0.4);
    assert!(Side::BOTH.iter().all(|&side| bears(&stage, Joint::Wrist(side), 0.0)));
    stage.run(3.0);
}

#[test]
fn a_figure_that_begins_in_a_hit_stop_has_its_hands_on_the_lip() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.block([-5.0, 0.0, FACE], [5.0, TOP, FACE + 2.0]);
    stage.hang();
    let mut poser = pose_core::Poser::new(pose_core::Repertoire::new(stage.model.figure()));
    let cue =
        pose_core::Cue::new(&stage.character, stage.command.as_ref().unwrap(), &stage.tuning, 0.0);
    poser.pose(&cue, &mut stage.scene.world(Some(stage.body), &()));
    let bones = stage.model.matrices(poser.model_transform().unwrap(), poser.transforms());
    for side in Side::BOTH {
        near(bones[stage.bone(Joint::Wrist(side))].translation.y, TOP, 0.1);
    }
}
