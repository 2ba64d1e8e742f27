//! The animator and limb IK on the skinned figure, loaded from its `.glb` by way of the prefab.

use demo::level::Level;
use fyrox::scene::animation::absm::AnimationBlendingStateMachine;
use fyrox::scene::animation::absm::prelude::Parameter;
use fyrox_adapter::LimbIk;
use fyrox_adapter::ledge_core::Pose;

use crate::stage::*;

impl Stage {
    fn part(&self, name: &str) -> &Node {
        self.game.graph().find_by_name(self.player, name).unwrap().1
    }

    /// Where a bone is in the picture.
    fn drawn(&self, bone: &str) -> Vec3 {
        self.part(bone).global_position().into()
    }

    /// The wrists in the picture, once checked against their targets.
    #[track_caller]
    fn wrists(&self) -> [Vec3; 2] {
        let wrists = [self.drawn("LeftWrist"), self.drawn("RightWrist")];
        for (wrist, target) in wrists
            .iter()
            .zip(self.part("Animation").try_get_script::<LimbIk>().unwrap().wrist_targets())
        {
            assert!(
                target.is_some_and(|target| wrist.distance(target) < 0.03),
                "{wrist} against {target:?}"
            );
        }
        wrists
    }
}

#[test]
fn wrists_go_hand_over_hand_along_a_lip_and_round_its_corners() {
    let mut stage = Stage::new(Level::Playground);
    // The ledge that is 3.1 m high, from 7.5 to 4.5 m right of the start.
    stage.put(vec3(-6.0, 1.4, 9.65), Vec3::Z, 0.6);
    assert!(matches!(
        stage
            .part("Animation")
            .cast::<AnimationBlendingStateMachine>()
            .unwrap()
            .machine()
            .parameters()
            .get("state"),
        Some(Parameter::Index(7))
    ));
    stage.character().input_mut().shimmy = 1.0;
    let (mut last, mut moves) = (stage.wrists(), [0; 2]);
    stage.watch(5.0, |stage| {
        let wrists = stage.wrists();
        let moved = [0, 1].map(|side| wrists[side].distance(last[side]) > 0.001);
        assert!(!(moved[0] && moved[1]), "both hands are off the lip");
        wrists.iter().for_each(|wrist| assert!((wrist.y - 3.1 - 0.035).abs() < 0.03, "{wrist}"));
        (last, moves) = (wrists, [0, 1].map(|side| moves[side] + u32::from(moved[side])));
    });
    assert!(moves[0] > 50 && moves[1] > 50 && stage.character().heading().z < -0.99);
}

#[test]
fn a_planted_hand_stays_planted_on_a_moving_ledge() {
    let mut stage = Stage::new(Level::Playground);
    let ledge = stage.named("Moving Ledge");
    let start = world_pose(stage.game.graph(), ledge).position;
    stage.put(start + vec3(0.0, -1.4, -1.85), Vec3::Z, 0.7);
    let on_ledge = |stage: &Stage| {
        stage.wrists().map(|wrist| wrist - Vec3::from(stage.game.graph()[ledge].global_position()))
    };
    let planted = on_ledge(&stage);
    stage.watch(4.0, |stage| {
        assert!((0..2).all(|side| on_ledge(stage)[side].distance(planted[side]) < 0.002))
    });
    assert!(world_pose(stage.game.graph(), ledge).position.distance(start) > 4.0);
}

#[test]
fn feet_brace_on_a_wall() {
    let mut stage = Stage::new(Level::Playground);
    stage.put(vec3(-6.0, 1.4, 9.65), Vec3::Z, 0.8);
    for ankle in ["LeftAnkle", "RightAnkle"] {
        assert!((stage.drawn(ankle).z - (10.0 - 0.15)).abs() < 0.01, "{}", stage.drawn(ankle));
    }
}

#[test]
fn feet_follow_a_slope() {
    let mut stage = Stage::new(Level::Playground);
    stage.run(1.0);
    let on_the_level = stage.drawn("LeftAnkle").y;
    let side =
        Pose { rotation: Quat::from_rotation_y(-std::f32::consts::FRAC_PI_2), ..Pose::default() };
    let ground = |place: Vec3| (side.to_local(place).z - 11.4) * 2.4 / 2.6;
    stage.put(side.to_world(vec3(-1.5, 1.3, 12.7)), Vec3::Z, 1.0);
    for ankle in ["LeftAnkle", "RightAnkle"].map(|ankle| stage.drawn(ankle)) {
        assert!(
            (ankle.y - ground(ankle) - on_the_level).abs() < 0.02,
            "{ankle} over {}",
            ground(ankle)
        );
    }
}
