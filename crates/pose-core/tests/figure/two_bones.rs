//! The solver for one limb.

use pose_core::TwoBones;

use crate::stage::*;

const LIMB: TwoBones =
    TwoBones { joints: [Vec3::ZERO, vec3(0.0, -3.0, 0.0), vec3(0.0, -7.0, 0.0)] };

#[rstest]
#[case::a_right_triangle(Vec3::X * 5.0, vec3(1.8, 0.0, 2.4), Vec3::X * 5.0)]
#[case::too_far(Vec3::X * 20.0, Vec3::X * 3.0, Vec3::X * 7.0)]
#[case::too_near(Vec3::X * 0.5, Vec3::X * -3.0, Vec3::X)]
fn it_reaches_as_near_as_it_can(#[case] target: Vec3, #[case] middle: Vec3, #[case] end: Vec3) {
    let reached = LIMB.reaching(target, Vec3::Z);
    // It stops just short of straight and of folded, so that it always has a side to bend to.
    near(reached.joints[1].distance(middle), 0.0, 0.2);
    near(reached.joints[2].distance(end), 0.0, 0.002);
    let [upper, lower] = LIMB.turns_to(&reached);
    near(
        (upper * Vec3::Y * -3.0 + lower * upper * Vec3::Y * -4.0).distance(reached.joints[2]),
        0.0,
        0.002,
    );
}

#[rstest]
fn no_limb_or_target_gives_nan(
    #[values(LIMB, TwoBones { joints: [Vec3::ONE; 3] })] limb: TwoBones,
    #[values(Vec3::ZERO, Vec3::ONE, Vec3::Z, Vec3::NAN, Vec3::MAX)] target: Vec3,
) {
    let reached = limb.reaching(target, Vec3::Z);
    near(reached.length(), limb.length(), 1e-3);
    assert!(limb.turns_to(&reached).iter().all(|turn| turn.is_finite()));
}
