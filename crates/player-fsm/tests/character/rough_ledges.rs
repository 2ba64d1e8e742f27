//! Ledges as real levels have them.

use crate::harness::*;

/// Hangs, shimmies 3 m with the hands on the geometry, and climbs to `top`.
#[track_caller]
fn traverses(sim: &mut Sim, top: impl Fn(Vec3) -> f32) {
    sim.hang();
    sim.input.shimmy = 1.0;
    sim.watch(2.2, |sim| {
        assert_eq!(sim.state(), State::Hang, "{:?}", sim.character.refusal());
        for hand in sim.hands() {
            near(sim.distance_to_solids(hand), 0.0, 0.002);
            // The hand is not buried. Only the runs on boxes can tell, as a mesh has no inside.
            assert!(sim.distance_to_solids(hand + Vec3::Y * 0.1) > 0.0);
        }
    });
    assert!(sim.feet().x < -2.9, "stalled at {}: {:?}", sim.feet(), sim.character.refusal());
    (sim.input.shimmy, sim.input.climb) = (0.0, true);
    sim.until(State::Idle);
    sim.run(0.3);
    near(sim.feet().y, top(sim.feet()), 0.03);
}

fn rounded(radius: f32) -> Vec<[f32; 2]> {
    let angles = (0..=6).map(|part| (15.0 * part as f32).to_radians());
    angles
        .map(|angle| [FACE + radius * (1.0 - angle.cos()), TOP - radius * (1.0 - angle.sin())])
        .collect()
}

#[rstest]
#[case::a_small_bevel(vec![[FACE, TOP - 0.04], [FACE + 0.04, TOP]], 0.0, 0.0)]
#[case::a_large_bevel(vec![[FACE, TOP - 0.15], [FACE + 0.15, TOP]], 0.0, 0.0)]
#[case::a_rounded_lip(rounded(0.15), 0.0, 0.0)]
#[case::a_top_that_rises(vec![[FACE, TOP]], 0.0, 30.0)]
#[case::a_top_that_falls(vec![[FACE, TOP]], 0.0, -25.0)]
#[case::a_wall_that_leans_back(vec![[FACE + 0.25, TOP]], 12.0, 0.0)]
#[case::a_wall_that_overhangs(vec![[FACE, TOP]], -25.0, 0.0)]
fn it_hangs_shimmies_and_climbs_on(
    #[case] lip: Vec<[f32; 2]>,
    #[case] lean: f32,
    #[case] slope: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        let (edge, tangent) = (lip[0][0], slope.to_radians().tan());
        let rest = [
            [4.0, TOP + (4.0 - edge) * tangent],
            [4.0, 0.0],
            [edge - TOP * lean.to_radians().tan(), 0.0],
        ];
        sim.prism(&[&lip[..], &rest].concat());
        traverses(&mut sim, |feet| TOP + (feet.z - edge) * tangent);
    });
}

/// The capsule comes down on the wall's foot, and slides on it before the hands are at the lip.
#[rstest]
fn a_push_aslant_at_a_leaning_slab_still_catches_its_lip(#[values(-8.0, 3.0, 15.0)] degrees: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.prism(&[[FACE + 0.16, TOP], [4.0, TOP], [4.0, TOP - 0.95], [FACE, TOP - 0.95]]);
        sim.place(vec3(0.0, TOP - 1.3, FACE - 0.33));
        sim.input.movement = yawed(degrees) * Vec3::Z;
        sim.until(State::Hang);
    });
}

#[rstest]
#[case::cracks(0.06, 0.0, 0.0)]
#[case::steps(0.0, 0.12, 0.0)]
#[case::setbacks(0.0, 0.0, 0.05)]
#[case::all_at_once(0.04, 0.08, 0.03)]
fn it_crosses_a_wall_of_pieces(#[case] crack: f32, #[case] step: f32, #[case] setback: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        for piece in -2..4 {
            let (x, odd) = (-0.9 * piece as f32, if piece < 3 { (piece & 1) as f32 } else { 0.0 });
            let end = if piece == 3 { -9.0 } else { x - 0.9 + crack / 2.0 };
            sim.block([end, 0.0, FACE + setback * odd], [x - crack / 2.0, TOP + step * odd, 4.0]);
        }
        traverses(&mut sim, |_| TOP);
    });
}

/// A seam in the top may lie just where the notch's side would be, if that went on.
#[rstest]
fn it_crosses_a_notch(
    #[values(0.18, 0.2, 0.22)] half_width: f32,
    #[values(38.0, 45.0)] slant: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        let (middle, depth) = (-1.2, half_width * slant.to_radians().tan());
        let lip = [(9.0, 0.0), (half_width, 0.0), (0.0, depth), (-half_width, 0.0), (-9.0, 0.0)];
        for piece in lip.windows(2) {
            let plan = piece.iter().flat_map(|&(x, back)| [(x, FACE + back), (x, 4.0)]);
            let points = plan.flat_map(|(x, z)| [0.0, TOP].map(|y| vec3(middle + x, y, z)));
            sim.add(hull(conditions.stuff, &Vec::from_iter(points)));
        }
        sim.hang();
        sim.input.shimmy = 1.0;
        sim.stay(State::Hang, 3.0);
        assert!(sim.feet().x < -2.5, "stalled at {}: {:?}", sim.feet(), sim.character.refusal());
    });
}

#[rstest]
fn it_climbs_a_cliff_of_terrain(#[values(false, true)] as_mesh: bool) {
    let top = |x: f32| TOP + 0.1 * (2.0 * x).sin();
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.add(terrain(as_mesh, 9.0, 60, |x, z| if z > FACE { top(x) } else { -0.5 }));
        traverses(&mut sim, |feet| top(feet.x));
    });
}

#[rstest]
#[case::a_cylinder(0)]
#[case::a_hull_of_sixteen_sides(16)]
fn it_goes_round_a_tower_without_the_corner_move(#[case] sides: u8) {
    everywhere(|conditions| {
        let (mut sim, centre) = (Sim::dropped(conditions), vec3(0.0, 0.0, FACE + 1.2));
        sim.tune(|settings| settings.corners.enabled = false);
        let rim = (0..sides)
            .map(|side| centre + yawed(360.0 * f32::from(side) / f32::from(sides)) * Vec3::Z * 1.2);
        sim.add(match sides {
            0 => ColliderBuilder::cylinder(TOP / 2.0, 1.2).translation(centre.with_y(TOP / 2.0)),
            _ => hull(
                conditions.stuff,
                &rim.flat_map(|point| [point, point.with_y(TOP)]).collect::<Vec<_>>(),
            ),
        });
        sim.hang();
        sim.input.shimmy = 1.0;
        sim.stay(State::Hang, std::f32::consts::PI * 1.2 / 1.5);
        near_point(sim.feet(), HANGING.with_z(centre.z + 1.2 + 0.32), 0.35);
    });
}

/// A pillar 2 m square, whose top has a steep bevel of this `width` all round.
fn bevelled_pillar(sim: &mut Sim, width: f32) {
    let ring = |inset: f32, y: f32| {
        let half = 1.0 - inset;
        [(-half, -half), (-half, half), (half, -half), (half, half)]
            .map(|(x, z)| vec3(x, y, FACE + 1.0 + z))
    };
    let points = [ring(0.0, 0.0), ring(0.0, TOP - 1.5 * width), ring(width, TOP)].concat();
    sim.add(hull(sim.conditions.stuff, &points));
}

#[rstest]
fn the_hands_keep_to_the_rim_of_a_bevelled_pillar(
    #[values(0.02, 0.03, 0.05)] width: f32,
    #[values(false, true)] turns_corners: bool,
) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.tune(|settings| settings.corners.enabled = turns_corners);
        bevelled_pillar(&mut sim, width);
        sim.hang();
        sim.input.shimmy = 1.0;
        sim.watch(3.0, |sim| {
            for hand in sim.hands() {
                let from_middle = (hand - Vec3::Z * (FACE + 1.0)).with_y(0.0).abs();
                near(hand.y, TOP, 0.002);
                near(from_middle.max_element(), 1.0 - width, 0.05);
                // At the end of the first face, no hand creeps back along the next.
                assert!(turns_corners || hand.z < FACE + 0.17, "{hand}");
            }
        });
    });
}

/// One far corner of the top and one of the foot are a little out of true.
#[rstest]
fn it_shimmies_and_climbs_on_a_warped_hull(#[values(4.0, 30.0)] size: f32) {
    everywhere(|conditions| {
        let (mut sim, warp) = (Sim::dropped(conditions), 0.01 * size);
        let corners = [-size, size].map(|x| {
            let warp = warp * f32::from(x > 0.0);
            [[0.0, FACE + warp], [TOP, FACE], [TOP + warp, size], [0.0, size]]
                .map(|[y, z]| vec3(x, y, z))
        });
        sim.add(ColliderBuilder::convex_hull(corners.as_flattened()).unwrap());
        sim.hang();
        sim.input.shimmy = 1.0;
        sim.stay(State::Hang, 1.5);
        assert!(sim.feet().x < -1.5, "{}", sim.feet());
        sim.hands().into_iter().for_each(|hand| near(hand.y, TOP, 0.01));
        (sim.input.shimmy, sim.input.climb) = (0.0, true);
        sim.until(State::Idle);
        near(sim.feet().y, TOP, 0.01);
    });
}
