//! What a humanoid looks at, reaches for and holds, and how closely it is posed.

use fyrox::scene::camera::CameraBuilder;

use crate::puppet::*;
use crate::stage::*;

#[test]
fn it_looks_at_one_point_and_reaches_for_another() {
    let mut stage = Stage::wearing(puppet);
    let (guard, lever) = (vec3(6.0, 1.6, 8.0), vec3(-0.3, 1.3, 0.4));
    let humanoid = stage.humanoid();

    humanoid.look_at(Some(guard));
    humanoid.reach_for(Side::Right, Some(lever));

    stage.run(1.0);
    near(stage.gaze(), f32::atan2(6.0, 8.0), 0.1);
    near_point(stage.drawn(Joint::Wrist(Side::Right)), lever, 0.01);
}

#[rstest]
fn an_item_goes_in_the_fist_at_its_own_size(#[values(Side::Left, Side::Right)] side: Side) {
    let mut stage = Stage::wearing(puppet);
    let (body, sword) = (stage.player.body, cube(stage.graph(), Vec3::ONE));
    assert!(!Humanoid::put_in_hand(stage.graph(), body, side, body));
    assert!(Humanoid::put_in_hand(stage.graph(), body, side, sword));
    stage.run(0.1);
    let held = glam::Mat4::from(stage.graph()[sword].global_transform());
    near_point(held.w_axis.truncate(), stage.drawn(Joint::Wrist(side)), 0.12);
    near(held.y_axis.length(), 1.0, 1e-3);
    assert!(held.y_axis.z > 0.7, "a hanging fist has its thumb ahead, not at {}", held.y_axis);
}

#[rstest]
#[case::near(-5.0, false, 60)]
#[case::far(-150.0, false, 10)]
#[case::behind_the_camera(30.0, false, 10)]
#[case::far_with_hit_boxes(-150.0, true, 60)]
fn a_figure_that_is_hardly_seen_is_posed_less_often_and_still_keeps_up(
    #[case] camera: f32,
    #[case] always_detailed: bool,
    #[case] poses: u8,
) {
    let mut stage = Stage::wearing(puppet);
    let eye = CameraBuilder::new(BaseBuilder::new()).build(stage.graph());
    stage.graph()[eye].set_position_xyz(0.0, 1.0, camera);
    *stage.humanoid().always_detailed = always_detailed;
    *stage.input() = Input::moving(Vec3::Z);
    stage.run(0.5);
    let (thigh, mut turns) = (stage.named("thigh.l"), Vec::new());
    stage.watch(1.0, |stage| {
        turns.push(**stage.graph()[thigh].local_transform().rotation());
        near(stage.drawn(Joint::Hips).z, stage.feet().z, 0.2);
    });
    turns.dedup();
    near(turns.len() as f32, poses.into(), 1.0);
}
