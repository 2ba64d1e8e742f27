//! Looking, aiming, reaching and holding.

use pose_core::glam::Affine3A;
use pose_core::{Bone, Transform};

use crate::stage::*;

/// How far to the left of ahead the bone of `joint` faces, in degrees.
fn yaw(stage: &Stage, joint: Joint) -> f32 {
    let ahead = stage.turn(joint) * Vec3::Z;
    ahead.x.atan2(ahead.z).to_degrees()
}

fn at_bearing(degrees: f32) -> Option<Vec3> {
    Some(Quat::from_rotation_y(degrees.to_radians()) * vec3(0.0, 1.7, 50.0))
}

#[rstest]
#[case::aside(50.0, 50.0)]
#[case::to_the_right(-70.0, -70.0)]
#[case::past_a_neck_and_a_back(120.0, 98.0)]
#[case::behind(175.0, 0.0)]
fn the_head_turns_as_far_as_a_persons_does(#[case] bearing: f32, #[case] head: f32) {
    let mut stage = Stage::new(awkward(USUAL), 60.0);
    stage.poser.targets_mut().look = at_bearing(bearing);
    stage.run(1.0);
    near(yaw(&stage, Joint::Head), head, 4.0);
    assert!(
        yaw(&stage, Joint::Chest).abs() < 0.4 * head.abs() + 3.0
            && yaw(&stage, Joint::Hips).abs() < 3.0
    );
    stage.poser.targets_mut().look = None;
    stage.run(1.0);
    near(yaw(&stage, Joint::Head), 0.0, 12.0);
}

#[test]
fn the_chest_aims_while_the_head_looks_elsewhere() {
    let mut stage = Stage::new(USUAL, 60.0);
    (stage.poser.targets_mut().aim, stage.poser.targets_mut().look) =
        (at_bearing(40.0), at_bearing(-10.0));
    stage.run(1.0);
    near(yaw(&stage, Joint::Chest), 40.0, 3.0);
    near(yaw(&stage, Joint::Head), -10.0, 3.0);
}

#[test]
fn the_eyes_take_up_what_the_head_cannot() {
    let mut stage = Stage::new(USUAL, 60.0);
    let head = stage.model.joints.get(Joint::Head);
    let eyes = ["mixamorig:LeftEye", "mixamorig:LeftEyeLid"].map(|name| {
        stage.model.bones.push(Bone::new(
            name,
            head,
            Transform { translation: vec3(0.03, 0.1, 0.08), ..Transform::default() },
        ));
        stage.model.bones.len() - 1
    });
    stage.poser = pose_core::Poser::new(pose_core::Repertoire::new(stage.model.figure()));
    stage.poser.targets_mut().look = at_bearing(120.0);
    stage.run(1.0);
    let [eye, lid] =
        eyes.map(|bone| (stage.poser.transforms()[bone].rotation * Vec3::Z).x.asin().to_degrees());
    near(yaw(&stage, Joint::Head) + eye, 120.0, 3.0);
    near(lid, 0.0, 1e-3);
}

#[rstest]
fn a_hand_goes_to_its_point_and_a_bad_point_is_none(#[values(Vec3::NAN, Vec3::MAX)] bad: Vec3) {
    let (mut stage, lever) = (Stage::new(USUAL, 60.0), vec3(-0.3, 1.3, 0.4));
    stage.poser.targets_mut().hands = [Some(bad), Some(lever)];
    stage.poser.targets_mut().look = Some(bad);
    stage.run(0.5);
    near(stage.joint(Joint::Wrist(Side::Right)).distance(lever), 0.0, 0.01);
    assert!(stage.joint(Joint::Wrist(Side::Left)).y < 1.0);
}

#[rstest]
fn a_grip_is_in_the_fist_whatever_the_rig(
    #[values(USUAL, awkward(USUAL))] rig: Rig,
    #[values(Side::Left, Side::Right)] side: Side,
) {
    let mut stage = Stage::new(rig, 60.0);
    stage.run(0.1);
    let (bone, grip) = stage.model.figure().grip(side);
    let held = stage
        .model
        .matrices(stage.poser.model_transform().unwrap(), stage.poser.transforms())[bone]
        * Affine3A::from(grip);
    // With the arm hanging, a blade points ahead.
    assert!(
        held.transform_vector3(Vec3::Y).distance(Vec3::Z) < 0.45,
        "{}",
        held.transform_vector3(Vec3::Y)
    );
    near(held.transform_vector3(Vec3::X).length(), 1.0, 0.02);
    near(Vec3::from(held.translation).distance(stage.joint(Joint::Wrist(side))), 0.1, 0.03);
}

#[test]
fn an_aim_holds_through_a_jump() {
    let mut stage = Stage::new(USUAL, 60.0);
    stage.poser.targets_mut().aim = at_bearing(40.0);
    stage.run(1.0);
    stage.input.jump = true;
    stage.watch(1.5, |it| near(yaw(it, Joint::Chest), 40.0, 12.0));
}
