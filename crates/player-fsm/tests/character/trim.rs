//! What kit pieces have on their walls: grooves, pilasters, brackets, caps and cornices.

use crate::harness::*;

/// A solid whose plan is the convex `[x, z]` outline, between two heights.
fn column(sim: &mut Sim, outline: &[[f32; 2]], heights: [f32; 2]) {
    let points: Vec<_> =
        outline.iter().flat_map(|&[x, z]| heights.map(|y| vec3(x, y, z))).collect();
    sim.add(hull(sim.conditions.stuff, &points));
}

/// Hangs, and shimmies toward -X until it is past whatever is on the wall from -1 to -2.
#[track_caller]
fn shimmies_past(sim: &mut Sim) {
    sim.hang();
    sim.input.shimmy = 1.0;
    sim.stay(State::Hang, 3.5);
    assert!(sim.feet().x < -3.0, "stalled at {}: {:?}", sim.feet(), sim.character.refusal());
    near(sim.feet().z, HANGING.z, 0.01);
}

#[track_caller]
fn climbs_to(sim: &mut Sim, top: f32) {
    sim.hang();
    sim.input.climb = true;
    sim.until(State::Idle);
    sim.run(0.3);
    near(sim.feet().y, top, 0.01);
}

#[rstest]
fn a_shimmy_crosses_an_upright_groove(#[values(0.01, 0.04, 0.1)] cut: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        for side in [1.0, -1.0] {
            let outline = [[0.0, FACE + cut], [cut, FACE], [9.0, FACE], [9.0, 3.0], [0.0, 3.0]];
            column(&mut sim, &outline.map(|[x, z]| [side * x - 1.5, z]), [0.0, TOP]);
        }
        shimmies_past(&mut sim);
    });
}

#[rstest]
fn a_groove_in_the_top_stops_neither_a_grab_nor_a_shimmy(#[values(0.0, -1.5)] x: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        for side in [1.0, -1.0] {
            let section = [[0.0, 0.0], [0.0, TOP - 0.03], [0.03, TOP], [9.0, TOP], [9.0, 0.0]];
            let ends = |[along, y]: [f32; 2]| [FACE, 3.0].map(|z| vec3(x + side * along, y, z));
            sim.add(hull(conditions.stuff, &section.map(ends).concat()));
        }
        shimmies_past(&mut sim);
    });
}

#[rstest]
fn a_shimmy_goes_round_a_pilaster(#[values(0.05, 0.15, 0.3)] juts: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.wall([-9.0, 9.0]);
        let outline =
            [[-1.2 + juts, FACE], [-1.2, FACE - juts], [-1.8, FACE - juts], [-1.8 - juts, FACE]];
        column(&mut sim, &outline, [0.0, TOP]);
        shimmies_past(&mut sim);
    });
}

#[rstest]
fn a_shimmy_swings_out_past_a_bracket(#[values(0.1, 0.2)] juts: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.wall([-9.0, 9.0]);
        sim.block([-1.7, TOP - 0.8, FACE - juts], [-1.2, TOP - 0.25, FACE]);
        shimmies_past(&mut sim);
    });
}

#[rstest]
#[case::a_cap_that_is_set_back(0.12, 0.0)]
#[case::walls_that_lean_in(0.0, 0.5)]
fn a_corner_swings_clear_of(#[case] setback: f32, #[case] spread: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        sim.place(vec3(0.0, HANGING.y + 0.5, -setback - spread / 4.0));
        let ring = |out: f32, y: f32| {
            [[-1.0 - out, FACE - out], [3.0, FACE - out], [3.0, 9.0], [-1.0 - out, 9.0]]
                .map(|[x, z]| vec3(x, y, z))
        };
        sim.add(hull(conditions.stuff, &[ring(spread, 0.0), ring(0.0, TOP)].concat()));
        sim.add(hull(conditions.stuff, &[ring(setback, 0.0), ring(setback, TOP - 0.3)].concat()));
        sim.hang();
        sim.input.shimmy = 1.0;
        sim.stay(State::Hang, 3.0);
        assert!(sim.feet().z > 1.5, "stalled at {}: {:?}", sim.feet(), sim.character.refusal());
    });
}

#[rstest]
#[case::a_second_wall([0.0, 9.0])]
#[case::a_rail([3.0, 3.1])]
fn what_is_behind_the_back_stops_no_grab(#[case] heights: [f32; 2]) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.place(HANGING + Vec3::Y * 0.5);
        sim.wall([-9.0, 9.0]);
        sim.block([-9.0, heights[0], FACE - 0.77], [9.0, heights[1], FACE - 0.67]);
        sim.hang();
        near_point(sim.feet(), HANGING, 0.01);
    });
}

#[rstest]
fn a_climb_steps_out_from_under_a_thin_slab(
    #[values(0.05, 0.15)] inset: f32,
    #[values(false, true)] is_tiled: bool,
) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        if is_tiled {
            sim.block([-9.0, TOP - 0.2, FACE], [9.0, TOP - 0.05, 9.0]);
            sim.block([-9.0, TOP - 0.05, FACE + inset], [9.0, TOP, 9.0]);
        } else {
            sim.prism(&[
                [FACE, TOP - 0.2],
                [FACE, TOP - inset],
                [FACE + inset, TOP],
                [9.0, TOP],
                [9.0, TOP - 0.2],
            ]);
        }
        climbs_to(&mut sim, TOP);
    });
}

#[test]
fn a_seam_in_a_flat_top_is_no_lip() {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        sim.block([-9.0, 0.0, -9.0], [9.0, TOP, 0.45]);
        sim.block([-9.0, 0.0, 0.45], [9.0, TOP, 3.0]);
        sim.place(Vec3::Y * TOP);
        sim.until(State::Idle);
        sim.input.release = true;
        sim.stay(State::Idle, 0.5);
    });
}

/// A wall to the front, whose cornice has its underside at `under` and its lip at 2.9 m.
fn under_a_cornice(conditions: Conditions, juts: f32, under: f32) -> Sim {
    let mut sim = Sim::new(conditions);
    sim.block([-9.0, 0.0, 0.32], [9.0, 2.9, 4.0]);
    sim.block([-9.0, under, 0.32 - juts], [9.0, 2.9, 0.32]);
    sim.until(State::Idle);
    sim
}

#[rstest]
fn a_jump_slips_out_from_under_a_cornice_and_catches_it(
    #[values(0.15, 0.3, 0.5)] juts: f32,
    #[values(1.9, 2.7)] under: f32,
    #[values(0.0, 1.0)] push: f32,
) {
    everywhere(|conditions| {
        let mut sim = under_a_cornice(conditions, juts, under);
        (sim.input.jump, sim.input.movement) = (true, Vec3::Z * push);
        sim.hang();
        near_point(sim.feet(), vec3(0.0, 2.9 - HEIGHT - 0.05, -juts), 0.02);
    });
}

#[test]
fn a_jump_under_a_deep_roof_bumps_and_says_so() {
    everywhere(|conditions| {
        let mut sim = under_a_cornice(conditions, 1.5, 2.4);
        sim.input.jump = true;
        near(sim.peak(1.0), 2.4 - HEIGHT, 0.03);
        near_point(sim.feet(), Vec3::ZERO, 0.01);
        let refusal = sim.character.refusal();
        assert!(matches!(refusal, Some(Refusal::HeadBlocked { .. })), "{refusal:?}");
    });
}

#[test]
fn a_corner_that_is_blocked_says_so_rather_than_that_it_is_sharp() {
    let mut sim = Sim::dropped(USUAL);
    column(&mut sim, &[[3.0, FACE], [-1.0, FACE], [-3.0, FACE + 2.0], [3.0, 3.0]], [0.0, TOP]);
    sim.block([-4.0, 0.0, FACE + 0.15], [-1.15, TOP - 0.6, 3.0]);
    sim.hang();
    sim.input.shimmy = 1.0;
    sim.stay(State::Hang, 4.0);
    let refusal = sim.character.refusal();
    assert!(!matches!(refusal, None | Some(Refusal::TurnTooSharp { .. })), "{refusal:?}");
}

#[test]
fn a_walk_into_a_bank_goes_on_along_its_foot() {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.prism(&[[-2.0, 0.3], [20.0, -3.0], [20.0, -9.0], [-2.0, -9.0]]);
        let bank = [[0.5 - 6.0, -9.0], [0.5 + 2.0, 3.0], [9.0, 3.0], [9.0, -9.0]];
        sim.add(hull(
            conditions.stuff,
            &bank.map(|[x, y]| [-2.0, 20.0].map(|z| vec3(x, y, z))).concat(),
        ));
        sim.until(State::Idle);
        sim.input.movement = yawed(20.0) * Vec3::Z;
        sim.run(2.0);
        assert!(sim.feet().z > 6.0 && sim.character.is_grounded(), "{}", sim.feet());
    });
}

#[test]
fn a_grate_of_ridged_bars_is_ground() {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        for z in (-1..24).map(|bar| 0.35 * bar as f32) {
            sim.prism(&[[z - 0.07, -0.1], [z - 0.03, 0.0], [z + 0.03, 0.0], [z + 0.07, -0.1]]);
        }
        sim.until(State::Idle);
        sim.input.movement = Vec3::Z * 0.4;
        sim.watch(2.0, |sim| assert!(sim.character.is_grounded(), "at {}", sim.feet()));
    });
}
