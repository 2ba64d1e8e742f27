//! Telling a skeleton's joints, its height and the way that it faces.

use pose_core::glam::Affine3A;
use pose_core::{Bone, BoneMap, Figure, FigureError, Skeleton, Transform};

use crate::schemes::*;
use crate::stage::*;

#[rstest]
fn every_joint_is_found_whatever_the_rig(
    #[values(
        MIXAMO,
        UNREAL,
        RIGIFY,
        VRM,
        UNITY,
        BIPED,
        CHARACTER_CREATOR,
        PLAIN,
        SHOUTED,
        NAMELESS
    )]
    scheme: Scheme,
) {
    for limbs in [Limbs::Simple, Limbs::Helped, Limbs::Split] {
        for build in [ADULT, LANKY, BIG_HEADED] {
            for has_flesh in [true, false] {
                let rig = Rig { scheme, limbs, build, has_flesh, ..USUAL };
                for model in [rig.model(), awkward(rig).model()] {
                    let skeleton = model.skeleton();
                    assert_eq!(skeleton.recognize(), model.joints, "{:?}", model.rig);
                }
            }
        }
    }
}

#[rstest]
fn a_figure_is_stood_up_from_any_axes_and_units(
    #[values(MIXAMO, NAMELESS)] scheme: Scheme,
    #[values(Vec3::ZERO, Vec3::X, -Vec3::X, 2.0 * Vec3::Y, Vec3::Y, Vec3::Z)] quarter_turns: Vec3,
    #[values(0.01, 39.37)] units_per_metre: f32,
) {
    let axes = Quat::from_scaled_axis(quarter_turns * 90f32.to_radians());
    let model = Rig { scheme, axes, units_per_metre, is_rolled: true, ..USUAL }.model();
    let figure = model.figure();
    near(figure.height() / units_per_metre, HEIGHT, 1e-3);
    let rest: Vec<_> = model.bones.iter().map(|bone| bone.rest).collect();
    for (matrix, (place, _)) in model.matrices(figure.standing(0.9), &rest).iter().zip(&model.bind)
    {
        near(Vec3::from(matrix.translation).distance(place / 2.0), 0.0, 1e-3);
    }
}

#[test]
fn a_skeleton_with_no_flesh_is_taken_for_an_adult() {
    near(Rig { has_flesh: false, ..USUAL }.model().figure().height(), HEIGHT, 0.05);
}

#[test]
fn sides_that_are_named_the_wrong_way_round_are_put_right() {
    let model = Rig { scheme: Scheme { sides: ["Right", "Left"], ..MIXAMO }, ..USUAL }.model();
    assert_eq!(*model.figure().joints(), model.joints);
}

#[test]
fn a_correction_is_kept_and_the_rest_is_still_guessed() {
    let model = USUAL.model();
    let (mut known, neck) =
        (BoneMap::default(), model.joints.get(Joint::Head).map(|head| head - 1));
    known.set(Joint::Head, neck);
    known.set(Joint::Hips, Some(10_000));
    let mut wanted = model.joints;
    wanted.set(Joint::Head, neck);
    assert_eq!(model.skeleton().complete(known), wanted);
}

#[test]
fn it_says_what_it_found_and_what_it_lacks() {
    assert_eq!(USUAL.model().skeleton().recognize().to_string(), "Found all 15 joints.");
    let rigid = Rig { limbs: Limbs::Rigid, scheme: PLAIN, ..USUAL }.model();
    assert_eq!(rigid.skeleton().recognize(), rigid.joints);
    let said = rigid.joints.to_string();
    assert!(said.starts_with("Found 7 of 15 joints, and no left elbow, right elbow,"), "{said}");
}

fn refusal(bones: Vec<Bone>) -> FigureError {
    Skeleton::new(bones).and_then(|it| Figure::new(&it, &it.recognize())).unwrap_err()
}

fn chain(count: usize) -> Vec<Bone> {
    let rest = Transform { translation: Vec3::Z * 0.1, ..Transform::default() };
    (0..count).map(|index| Bone::new(format!("tail{index}"), index.checked_sub(1), rest)).collect()
}

#[rstest]
fn a_snake_lacks_limbs(#[values(0, 1, 30, 4096)] count: usize) {
    let FigureError::Lacks(joints) = refusal(chain(count)) else { panic!() };
    assert!(joints.contains(&Joint::Hip(Side::Left)));
}

#[test]
fn a_skeleton_past_the_limit_is_refused() {
    assert_eq!(refusal(chain(4097)), FigureError::TooManyBones { measured: 4097, allowed: 4096 });
}

#[rstest]
#[case::not_a_number(|bone: &mut Bone| bone.rest.translation.x = f32::NAN)]
#[case::no_rotation(|bone: &mut Bone| bone.rest.rotation = Quat::from_array([0.0; 4]))]
#[case::before_its_parent(|bone: &mut Bone| bone.parent = Some(40))]
fn a_damaged_bone_is_named(#[case] damage: fn(&mut Bone)) {
    let mut bones = USUAL.model().bones;
    damage(&mut bones[2]);
    assert_eq!(refusal(bones), FigureError::BadBone("mixamorig:Spine".to_owned()));
}

#[test]
fn an_animal_on_four_legs_is_no_humanoid() {
    let mut bones = USUAL.model().bones;
    bones[2].rest.rotation = Quat::from_rotation_x(85f32.to_radians());
    assert_eq!(refusal(bones), FigureError::NotUpright);
}

#[test]
fn one_bone_cannot_be_two_joints() {
    let model = USUAL.model();
    let (mut joints, [elbow, wrist]) =
        (model.joints, [Joint::Elbow, Joint::Wrist].map(|it| it(Side::Left)));
    joints.set(wrist, joints.get(elbow));
    let refusal = Figure::new(&model.skeleton(), &joints).unwrap_err();
    assert_eq!(refusal, FigureError::SamePlace(elbow, wrist));
}

#[test]
fn a_sword_and_a_ponytail_change_nothing() {
    let mut model = Rig { scheme: NAMELESS, has_flesh: false, ..USUAL }.model();
    for (joint, way) in [(Joint::Wrist(Side::Right), Vec3::Z), (Joint::Head, vec3(0.0, -0.6, -0.8))]
    {
        let mut bone = model.joints.get(joint).unwrap();
        for _ in 0..2 {
            bone = model.add("Bone", bone, model.bind[bone].0 + way * 0.06);
        }
    }
    assert_eq!(model.skeleton().recognize(), model.joints);
    let standing = Affine3A::from(model.figure().standing(HEIGHT));
    near(standing.transform_vector3(Vec3::Z).normalize().z, 1.0, 1e-5);
}

#[rstest]
fn a_limb_with_one_name_all_the_way_is_told_by_its_shape(
    #[values("hand", "forearm", "shoulder")] arm: &str,
    #[values("foot", "shin")] leg: &str,
) {
    let mut model = Rig { scheme: PLAIN, ..USUAL }.model();
    for (side, letter) in [(Side::Left, "L"), (Side::Right, "R")] {
        let limbs = [
            (arm, [Joint::Shoulder, Joint::Elbow, Joint::Wrist]),
            (leg, [Joint::Hip, Joint::Knee, Joint::Ankle]),
        ];
        for (name, joints) in limbs {
            for (number, joint) in joints.into_iter().enumerate() {
                model.bones[model.joints.get(joint(side)).unwrap()].name =
                    format!("{name}.{letter}.00{number}");
            }
        }
    }
    assert_eq!(model.skeleton().recognize(), model.joints);
}

#[rstest]
fn a_hat_is_no_part_of_the_height(#[values("Wizard_Hat", "Top_Hat")] name: &str) {
    let mut model = USUAL.model();
    let hat = model.add(name, model.joints.get(Joint::Head).unwrap(), Vec3::Y * HEIGHT);
    let mut skeleton = model.skeleton();
    skeleton.add_flesh(hat, Vec3::Y * 0.5);
    near(Figure::new(&skeleton, &skeleton.recognize()).unwrap().height(), HEIGHT, 1e-3);
}

#[rstest]
fn the_arm_of_a_stretched_rig_keeps_its_length_when_it_comes_down(
    #[values(vec3(1.0, 1.3, 1.0), vec3(1.4, 1.0, 0.8))] stretch: Vec3,
) {
    let mut model = USUAL.model();
    model.bones[0].rest.scale = stretch;
    let at_ease = pose_core::Poser::new(pose_core::Repertoire::new(model.figure()));
    let drawn = model.matrices(Transform::default(), at_ease.transforms());
    let [shoulder, elbow, wrist] = [Joint::Shoulder, Joint::Elbow, Joint::Wrist]
        .map(|it| drawn[model.joints.get(it(Side::Left)).unwrap()].translation);
    assert!(wrist.y < shoulder.y - 0.4);
    near(shoulder.distance(elbow) + elbow.distance(wrist), ADULT.arm * stretch.x, 1e-3);
}
