//! The skinned figure, loaded from its `.glb` by way of the prefab: as its Humanoid poses it, and
//! with Limb IK in that one's place.

use demo::level::{self, Level};
use demo::scripts::{Referee, nodes_with};
use fyrox_adapter::ledge_core::Pose;
use fyrox_adapter::{Humanoid, LimbIk, PlayerInput};

use crate::stage::*;

fn with_limb_ik() -> Stage {
    let mut game = level::headless();
    level::start(&mut game, Level::Playground.path()).unwrap();
    let (graph, mut limbs) = (game.graph_mut(), LimbIk::default());
    let (player, _) = nodes_with::<Referee>(graph).next().unwrap();
    let bones = &graph.try_get_script_of::<Humanoid>(player).unwrap().bones;
    (*limbs.left_wrist, *limbs.right_wrist) = (*bones.left_wrist, *bones.right_wrist);
    (*limbs.left_ankle, *limbs.right_ankle, *limbs.hips) =
        (*bones.left_ankle, *bones.right_ankle, *bones.hips);
    let index = graph[player].scripts().position(|it| it.cast::<Humanoid>().is_some()).unwrap();
    graph[player].remove_script(index);
    graph[player].add_script(limbs);
    let mut stage = Stage { game, player };
    // It has no clip to lean it in toward the lip.
    *stage.character().hang_offset = Vector3::new(0.0, 0.14, 0.08);
    *stage.script::<PlayerInput>().enabled = false;
    stage.run(0.1);
    stage
}

#[test]
fn the_prefab_is_posed_through_a_hang_and_a_climb() {
    let mut stage = Stage::new(Level::Playground);
    assert_eq!(stage.script::<Humanoid>().found, "Found all 15 joints. Picked 0 of 4 clips.");
    stage.put(vec3(-6.0, 1.4, 9.65), Vec3::Z, 1.0);
    assert!(stage.drawn("LeftWrist").distance(vec3(-5.78, 3.1, 10.0)) < 0.1);
    stage.character().input_mut().climb = true;
    stage.run(2.0);
    assert!((stage.drawn("LeftAnkle").y - 3.1 - 0.09).abs() < 0.01, "{}", stage.drawn("LeftAnkle"));
}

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
            .zip(self.game.graph()[self.player].try_get_script::<LimbIk>().unwrap().wrist_targets())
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
    let mut stage = with_limb_ik();
    // The ledge that is 3.1 m high, from 7.5 to 4.5 m right of the start.
    stage.put(vec3(-6.0, 1.4, 9.65), Vec3::Z, 0.6);
    stage.character().input_mut().shimmy = 1.0;
    let places = |stage: &mut Stage| stage.script::<LimbIk>().wrist_targets().map(Option::unwrap);
    let (mut last, mut moves) = (places(&mut stage), [0; 2]);
    stage.watch(5.0, |stage| {
        let (wrists, places) = (stage.wrists(), places(stage));
        let moved = [0, 1].map(|side| places[side].distance(last[side]) > 0.001);
        assert!(!(moved[0] && moved[1]), "both hands are off the lip");
        for wrist in &wrists {
            assert!((wrist.y - 3.1 - 0.035).abs() < 0.03, "{wrist}");
        }
        (last, moves) = (places, [0, 1].map(|side| moves[side] + u32::from(moved[side])));
    });
    assert!(moves[0] > 50 && moves[1] > 50 && stage.character().heading().z < -0.99);
}

#[test]
fn a_planted_hand_stays_planted_on_a_moving_ledge() {
    let mut stage = with_limb_ik();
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
    let mut stage = with_limb_ik();
    stage.put(vec3(-6.0, 1.4, 9.65), Vec3::Z, 0.8);
    for ankle in ["LeftAnkle", "RightAnkle"] {
        assert!((stage.drawn(ankle).z - (10.0 - 0.15)).abs() < 0.01, "{}", stage.drawn(ankle));
    }
}

#[test]
fn feet_follow_a_slope() {
    let mut stage = with_limb_ik();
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

/// A model from a file knows its own nodes, so it needs no first study to tell them from a hat.
#[rstest]
fn a_tall_hat_on_a_skinned_model_changes_nothing(#[values(0.0, 0.2)] after: f32) {
    use fyrox::scene::mesh::MeshBuilder;
    use fyrox::scene::mesh::surface::{CUBE, SurfaceBuilder};
    let [bare, dressed] = [false, true].map(|has_hat| {
        let mut game = level::headless();
        level::start(&mut game, Level::Playground.path()).unwrap();
        let (player, _) = nodes_with::<Referee>(game.graph()).next().unwrap();
        let mut stage = Stage { game, player };
        stage.run(after);
        let (head, graph) = (stage.part("Head").handle(), stage.game.graph_mut());
        if has_hat {
            let surfaces = vec![SurfaceBuilder::new(CUBE.resource()).build()];
            let hat = MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces).build(graph);
            graph[hat].set_position_xyz(0.0, 0.8, 0.0);
            graph.link_nodes(hat, head);
        }
        stage.script::<Humanoid>().refresh();
        stage.run(0.5);
        stage.drawn("Head")
    });
    assert_eq!(bare, dressed);
}
