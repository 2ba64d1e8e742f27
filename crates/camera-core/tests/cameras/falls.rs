//! Long falls, and falls past ledges and through holes.

use crate::stage::*;

/// The ground stops the subject first, so the eye need not brake for that.
#[rstest]
fn it_keeps_up_with_a_long_fall_and_does_not_rebound(#[values(20.0, 40.0, 90.0)] height: f32) {
    let mut stage =
        Stage::among(&[[[-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]]], Vec3::Y * height, DT);
    stage.run(6.0);
    let heights = Vec::from_iter(
        stage.film.frames.iter().filter(|it| it.feet.y < 5.0).map(|it| it.eye.position.y),
    );
    assert!(heights.windows(2).all(|it| it[1] < it[0] + 0.002), "{heights:?}");
    stage.was_watchable();
}

/// From its top speed of about 10 m/s, the eye stops within a metre.
#[rstest]
fn a_ledge_that_holds_it_back_in_a_fall_does_not_fling_it_upward(#[values(0.7, 1.1)] gap: f32) {
    let ledge = [[-3.0, 8.5, -gap - 3.0], [3.0, 9.0, -gap]];
    let mut stage =
        Stage::among(&[[[-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]], ledge], Vec3::Y * 20.0, DT);
    stage.run(4.0);
    let mut lowest = f32::MAX;
    for frame in stage.film.frames.iter().filter(|it| it.feet.y < 0.1) {
        lowest = lowest.min(frame.eye.position.y);
        assert!(frame.eye.position.y < lowest + 1.0, "{} from {lowest}", frame.eye.position);
    }
    assert!(stage.sees(stage.feet() + CHEST));
}

/// The character stands at a `height` over a floor at 0, which has this `thickness` and a hole between two corners. It then
/// falls through that, to a floor at this `depth`.
fn drop_through(
    [height, thickness, depth]: [f32; 3],
    [[x0, z0], [x1, z1]]: [[f32; 2]; 2],
    rate: f32,
) -> Stage {
    let blocks = [
        [[-40.0, -depth - 1.0, -40.0], [40.0, -depth, 40.0]],
        [[-40.0, -thickness, -40.0], [x0, 0.0, 40.0]],
        [[x1, -thickness, -40.0], [40.0, 0.0, 40.0]],
        [[x0, -thickness, -40.0], [x1, 0.0, z0]],
        [[x0, -thickness, z1], [x1, 0.0, 40.0]],
    ];
    let mut stage = Stage::among(&blocks, Vec3::Y * height, rate.recip());
    let trapdoor = stage.scene.add_block([-0.5, height - 0.2, -0.5], [0.5, height, 0.5]);
    stage.run(1.0);
    stage.scene.remove(trapdoor);
    stage
}

/// Its way only just clears the rim, and then bends into it.
#[rstest]
#[case([4.41, 1.02, 11.52], [[-3.96, -0.76], [4.48, 1.43]], 30.0)]
#[case([2.85, 0.39, 13.7], [[-0.77, -1.76], [2.96, 1.24]], 30.0)]
fn it_is_not_jolted_by_the_rim_of_a_hole(
    #[case] heights: [f32; 3],
    #[case] corners: [[f32; 2]; 2],
    #[case] rate: f32,
) {
    drop_through(heights, corners, rate).settles();
}

/// Its usual place is under the floor that it is above.
#[rstest]
#[case([3.66, 0.69, 3.72], [[-2.41, -0.84], [2.33, 3.56]], 60.0)]
#[case([9.14, 0.46, 4.41], [[-4.71, -2.3], [1.09, 1.61]], 60.0)]
#[case([2.27, 0.42, 3.34], [[-4.33, -2.16], [3.4, 4.33]], 30.0)]
fn it_comes_to_rest_over_one_who_stands_under_a_hole(
    #[case] heights: [f32; 3],
    #[case] corners: [[f32; 2]; 2],
    #[case] rate: f32,
) {
    let mut stage = drop_through(heights, corners, rate);
    stage.run(2.0);
    stage.settles();
}
