//! Going limp and getting up. The stage checks on every tick that no joint snaps, bends wrongly or enters a solid.

use pose_core::ledge_core::rapier::rapier3d::prelude::Pose;

use crate::schemes::PLAIN;
use crate::stage::*;

fn is_at_rest(stage: &Stage) -> bool {
    stage.joints().all(|joint| stage.velocity(joint).length() < 0.03)
}

/// Gets up, and checks that it does so where it lay and ends on its feet.
fn get_up(stage: &mut Stage) {
    let lay = stage.joint(Joint::Hips);
    stage.poser.get_up();
    stage.until(State::Idle);
    stage.run(0.8);
    assert!(!stage.poser.is_limp() && stage.moves.is_empty());
    near((stage.joint(Joint::Hips) - lay).with_y(0.0).length(), 0.0, 0.5);
    assert!(stage.joint(Joint::Hips).y > stage.feet().y + 0.8 * stage.model.rig.build.leg);
}

#[rstest]
fn it_falls_with_its_momentum_lies_still_and_gets_up(
    #[values(USUAL, awkward(Rig { build: LANKY, limbs: Limbs::Split, ..USUAL }), Rig { build: BIG_HEADED, ..USUAL }, Rig { scheme: PLAIN, limbs: Limbs::Rigid, ..USUAL })]
    rig: Rig,
    #[values((30.0, 0.0), (60.0, 1.0), (144.0, -0.5))] (hz, stick): (f32, f32),
) {
    let mut stage = Stage::new(rig, hz);
    (stage.input.movement, stage.input.face, stage.allowed_depth) =
        (Vec3::Z * stick, Some(Vec3::Z), 0.05);
    stage.run(1.0);
    let start = stage.feet().z;
    stage.poser.go_limp();
    stage.run(6.0);
    assert!(
        is_at_rest(&stage) && stage.joint(Joint::Chest).y < 0.45,
        "{}",
        stage.joint(Joint::Chest)
    );
    // It slides as far as its speed takes it, and the stick that is still held does nothing.
    let speed = 5.0 * stick;
    near(stage.joint(Joint::Hips).z - start, speed * speed.abs() / 16.0, 0.8);
    stage.input = Input::default();
    get_up(&mut stage);
}

#[test]
fn it_drops_from_a_lip_onto_stairs() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.block([-4.0, 0.0, FACE], [4.0, TOP, 3.0]);
    for step in (1..8u8).map(f32::from) {
        stage.block([-4.0, 0.0, 0.3 * step - 2.4], [4.0, 0.17 * step, FACE]);
    }
    stage.hang();
    stage.poser.go_limp();
    stage.allowed_depth = 0.08;
    stage.run(7.0);
    assert!(is_at_rest(&stage) && stage.joint(Joint::Head).y < 2.0);
    get_up(&mut stage);
}

#[test]
fn it_is_stopped_by_a_wall_that_it_is_thrown_at() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.block([-4.0, 0.0, 1.5], [4.0, 9.0, 1.52]);
    stage.run(0.2);
    stage.poser.go_limp();
    stage.character.knock_back(vec3(0.0, 4.0, 9.0));
    stage.allowed_depth = 0.08;
    stage.watch(5.0, |stage| assert!(stage.joints().all(|joint| stage.joint(joint).z < 1.55)));
    assert!(stage.joint(Joint::Hips).z > 0.5);
}

#[test]
fn it_lies_still_on_a_deck_that_moves_and_turns() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.scenery_at = Box::new(|t| {
        Pose::from_parts(vec3(2.0 * t, (t - t.sin()) * 0.5, 0.0), Quat::from_rotation_y(0.3 * t))
    });
    stage.run(1.0);
    stage.poser.go_limp();
    stage.allowed_depth = 0.05;
    stage.run(6.0);
    assert!(is_at_rest(&stage));
    get_up(&mut stage);
}

#[test]
fn one_that_is_found_limp_is_lying_down_already() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.poser.go_limp();
    stage.allowed_depth = 0.05;
    stage.run(0.3);
    stage.poser.reset();
    stage.place(Vec3::X * 5.0);
    stage.run(0.05);
    assert!(stage.joint(Joint::Head).y < 0.5);
}

#[test]
fn another_figure_frees_a_limp_character() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.run(0.2);
    stage.poser.go_limp();
    stage.run(0.5);
    stage
        .poser
        .set_repertoire(pose_core::Repertoire::new(Rig { build: LANKY, ..USUAL }.model().figure()));
    stage.poser.drive(&mut stage.moves, stage.character.state());
    assert!(stage.moves.is_empty());
}
