//! Mashed controls, teleports and absurd cues.

use pose_core::Cue;
use pose_core::ledge_core::rapier::rapier3d::prelude::ColliderBuilder;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::schemes::PLAIN;
use crate::stage::*;

/// A walled yard of boxes, some of them tilted, for a character with every move.
fn yard(rig: Rig, seed: u64) -> (Stage, TestRng) {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut stage = Stage::new(rig, [30.0, 60.0, 120.0][rng.gen_range(0..3)]);
    for way in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
        stage.add(ColliderBuilder::cuboid(7.0, 30.0, 7.0).translation(way * 13.0));
    }
    for _ in 0..10 {
        let half = vec3(rng.gen_range(0.3..1.6), rng.gen_range(0.2..1.5), rng.gen_range(0.3..1.6));
        let tilt = if rng.gen_bool(0.3) { rng.gen_range(-0.6..0.6) } else { 0.0 };
        let turn = Quat::from_rotation_y(rng.gen_range(0.0..6.3)) * Quat::from_rotation_x(tilt);
        let place = vec3(rng.gen_range(-5.0..5.0), half.y, rng.gen_range(-5.0..5.0));
        let shape = ColliderBuilder::cuboid(half.x, half.y, half.z);
        stage.add(shape.translation(place).rotation(turn.to_scaled_axis()));
    }
    stage.tune(|it| {
        let moves = [
            &mut it.hops.enabled,
            &mut it.vault.enabled,
            &mut it.spin.enabled,
            &mut it.dash.enabled,
        ];
        moves
            .into_iter()
            .chain([&mut it.wall_slide.enabled, &mut it.wall_jump.enabled])
            .for_each(|it| *it = true);
    });
    stage.place(Vec3::Y * 5.0);
    (stage, rng)
}

fn mash(stage: &mut Stage, rng: &mut TestRng) {
    let (input, hz) = (&mut stage.input, f64::from(stage.hz));
    if rng.gen_bool(1.2 / hz) {
        let stick = rng.gen_range(0.0f32..3.0).min(1.0);
        input.movement = Quat::from_rotation_y(rng.gen_range(0.0..6.3)) * Vec3::Z * stick;
        input.shimmy = rng.gen_range(-1.0..1.0);
    }
    let Input { jump, climb, release, run, crouch, spin, dash, .. } = input;
    for (down, presses) in [jump, climb, release, run, crouch, spin, dash]
        .into_iter()
        .zip([1.0, 0.5, 0.2, 0.5, 0.2, 0.1, 0.1])
    {
        *down ^= rng.gen_bool(if *down { 3.0 } else { presses } / hz);
    }
}

#[rstest]
#[case::adult(USUAL)]
#[case::lanky(awkward(Rig { build: LANKY, limbs: Limbs::Split, ..USUAL }))]
#[case::big_headed(Rig { build: BIG_HEADED, limbs: Limbs::Helped, ..USUAL })]
#[case::rigid(Rig { scheme: PLAIN, limbs: Limbs::Rigid, ..USUAL })]
fn a_mashed_body_stays_sound(#[case] rig: Rig) {
    let (mut states, mut grazes) = (Vec::new(), 0);
    for seed in 0..8 {
        let (mut stage, mut rng) = yard(rig, seed);
        // An elbow that is swept into a wall takes a few ticks to get out, since it may not snap.
        stage.allowed_depth = 0.25;
        while stage.time < 30.0 {
            mash(&mut stage, &mut rng);
            stage.tick();
            states.push(stage.character.state());
            grazes +=
                usize::from(stage.joints().any(|it| stage.clearance(stage.joint(it)) < -0.025));
        }
    }
    assert!(grazes * 100 < states.len(), "{grazes} of {} ticks", states.len());
    for state in [State::Hang, State::Climb, State::Vault, State::Dash, State::WallSlide] {
        assert!(states.contains(&state), "{state} was never posed");
    }
}

#[test]
fn a_pose_allocates_nothing() {
    let (mut stage, mut rng) = yard(USUAL, 1);
    let mut poser = stage.poser.clone();
    while stage.time < 30.0 {
        mash(&mut stage, &mut rng);
        stage.allowed_depth = f32::MAX;
        stage.tick();
        let cue = Cue::new(
            &stage.character,
            stage.command.as_ref().unwrap(),
            &stage.tuning,
            1.0 / stage.hz,
        );
        let counted = allocation_counter::measure(|| {
            poser.pose(&cue, &mut stage.scene.world(Some(stage.body), &()))
        });
        assert_eq!(counted.count_total, 0, "in {}", stage.character.state());
    }
    assert_eq!(poser.transforms(), stage.poser.transforms());
}

#[test]
fn a_teleport_leaves_no_limb_behind() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.block([-4.0, 0.0, FACE], [4.0, TOP, 3.0]);
    stage.hang();
    stage.place(vec3(20.0, 0.0, -20.0));
    stage.tick();
    for &joint in Joint::ALL {
        assert!(stage.joint(joint).distance(vec3(20.0, 0.9, -20.0)) < 1.2);
        near(stage.poser.joint(joint).unwrap().distance(stage.joint(joint)), 0.0, 1e-3);
    }
}

#[rstest]
fn an_absurd_cue_leaves_the_pose_as_it_is(
    #[values(f32::NAN, f32::INFINITY, -1.0, 0.0)] value: f32,
) {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.run(0.5);
    let before = (stage.poser.model_transform(), stage.poser.transforms().to_vec());
    for (dt, height) in [(value, HEIGHT), (0.01, value)] {
        let mut cue =
            Cue::new(&stage.character, stage.command.as_ref().unwrap(), &stage.tuning, dt);
        cue.height = height;
        stage.poser.pose(&cue, &mut stage.scene.world(Some(stage.body), &()));
        assert_eq!((stage.poser.model_transform(), stage.poser.transforms().to_vec()), before);
    }
}
