//! What real floors have in them and on them: holes, slots, pebbles and the ends of banks.

use crate::harness::*;

/// Bars in both directions, with their tops at 0, round a square hole at the origin.
fn grate(sim: &mut Sim, hole: f32, degrees: f32) {
    for (bar, turn) in (-3..3).flat_map(|bar| [(bar, 0.0), (bar, 90.0)]) {
        let middle = (bar as f32 + 0.5) * (hole + 0.1);
        let corners = [-3.0, 3.0].map(|x| {
            [[-0.05, 0.0], [0.05, 0.0], [-0.08, -0.06], [0.08, -0.06]]
                .map(|[z, y]| yawed(degrees + turn) * vec3(x, y, middle + z))
        });
        sim.add(hull(sim.conditions.stuff, corners.as_flattened()));
    }
}

/// Drops onto a top at 0, and never sinks into it.
#[track_caller]
fn lands_and_stays(sim: &mut Sim, from: Vec3) {
    sim.place(from);
    sim.watch(1.5, |sim| assert!(sim.feet().y > -0.02, "sank to {}", sim.feet()));
    sim.stay(State::Idle, 0.5);
    near_point(sim.feet(), from.with_y(0.0), 0.02);
}

#[rstest]
fn it_lands_on_a_grate_whose_holes_are_wider_than_its_foot(
    #[values(0.38, 0.5)] hole: f32,
    #[values(0.0, 20.0)] degrees: f32,
    #[values(0.3, 6.0)] height: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        grate(&mut sim, hole, degrees);
        lands_and_stays(&mut sim, Vec3::Y * height);
    });
}

/// A floor that ends at `z = 0`, and a `far_top` beyond a slot of this `width`.
fn slot(conditions: Conditions, width: f32, far_top: f32) -> Sim {
    let mut sim = Sim::empty(conditions);
    sim.tune(|settings| settings.hang.enabled = false);
    sim.block([-5.0, -5.0, -5.0], [5.0, 0.0, 0.0]);
    sim.block([-5.0, -5.0, width], [5.0, far_top, 5.0]);
    sim
}

#[rstest]
#[case::in_the_middle(0.5, 0.0, 0.25)]
#[case::off_the_middle(0.5, 0.0, 0.17)]
#[case::beside_a_wall(0.5, 4.0, 0.18)]
#[case::beside_a_parapet(0.5, 0.8, 0.18)]
fn it_lands_on_a_slot_that_it_does_not_fit(
    #[case] width: f32,
    #[case] far_top: f32,
    #[case] z: f32,
) {
    everywhere(|conditions| {
        lands_and_stays(&mut slot(conditions, width, far_top), vec3(0.0, 1.0, z));
    });
}

#[test]
fn it_walks_up_to_a_wall_across_a_slot_that_it_does_not_fit() {
    everywhere(|conditions| {
        let mut sim = slot(conditions, 0.55, 4.0);
        sim.place(Vec3::NEG_Z);
        sim.until(State::Idle);
        sim.input.movement = Vec3::Z;
        sim.watch(1.0, |sim| assert!(sim.character.is_grounded(), "at {}", sim.feet()));
        near_point(sim.feet(), Vec3::Z * (0.55 - RADIUS), 0.02);
    });
}

#[rstest]
fn it_walks_over_the_gaps_between_planks(#[values(true, false)] are_solid: bool) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.tune(|settings| settings.layers.solid = if are_solid { !0 } else { 0 });
        for start in (0..4u8).map(|it| f32::from(it) * 1.5) {
            sim.block([-2.0, -0.1, start - 0.5], [2.0, 0.0, start + 0.55]);
        }
        sim.until(State::Idle);
        sim.input.movement = Vec3::Z * 0.4;
        sim.watch(2.2, |sim| assert!(sim.character.is_grounded(), "at {}", sim.feet()));
        assert!(sim.feet().z > 4.0);
    });
}

#[rstest]
fn it_drops_through_a_slot_that_it_fits(
    #[values(0.0, 4.0)] far_top: f32,
    #[values(0.2, 0.28, 0.35)] z: f32,
) {
    everywhere(|conditions| {
        let mut sim = slot(conditions, 0.7, far_top);
        sim.place(vec3(0.0, 1.0, z));
        sim.run(1.5);
        assert!(sim.feet().y < -3.0, "held at {}", sim.feet());
    });
}

#[rstest]
fn pebbles_do_not_slow_a_walk(
    #[values(0.03, 0.06, 0.15)] height: f32,
    #[values(0.3, 1.0)] pace: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        for pebble in 0..12 {
            let centre = vec3(0.01 * (pebble % 3) as f32, 0.0, 1.0 + 0.71 * pebble as f32);
            let turn = yawed(35.0 * pebble as f32);
            let base = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].map(|way| turn * way);
            let points: Vec<_> =
                base.into_iter().chain([Vec3::Y]).map(|way| centre + way * height).collect();
            sim.add(hull(conditions.stuff, &points));
        }
        sim.until(State::Idle);
        sim.input.movement = Vec3::Z * pace;
        sim.run(0.3);
        let (start, speed) = (sim.feet(), Settings::default().walk.speed * pace);
        sim.watch(8.0 / speed, |sim| assert!(sim.character.is_grounded(), "at {}", sim.feet()));
        near_point(sim.feet().with_y(0.0), start.with_y(0.0) + Vec3::Z * 8.0, 0.2);
    });
}

/// The side of a bank is a wall that gets lower, down to nothing where the bank begins.
#[rstest]
fn a_walk_into_the_side_of_a_bank_goes_on_round_it(#[values(0.03, 0.1, 0.18)] z: f32) {
    everywhere(|conditions| {
        let mut sim = Sim::new(conditions);
        let profile = [[0.0, 0.0], [2.0, 3.46], [2.0, 0.0]];
        let points = profile.map(|[z, y]| [0.0, 9.0].map(|x| vec3(x, y, z)));
        sim.add(hull(conditions.stuff, points.as_flattened()));
        sim.place(vec3(-0.35, 0.0, z + 0.035));
        sim.until(State::Idle);
        sim.input.movement = vec3(1.0, 0.0, -0.1).normalize();
        sim.watch(2.0, |sim| assert!(sim.character.is_grounded(), "at {}", sim.feet()));
        assert!(sim.feet().x > 1.0, "stopped at {}", sim.feet());
    });
}

/// A ridge across the way, whose crest is at `z = 2`.
fn ridge(conditions: Conditions, height: f32, degrees: f32) -> Sim {
    let mut sim = Sim::new(conditions);
    let run = height / degrees.to_radians().tan();
    sim.prism(&[[2.0 - run, 0.0], [2.0, height], [2.0 + run, 0.0]]);
    sim.until(State::Idle);
    sim
}

#[rstest]
fn it_walks_over_a_steep_ridge_that_is_lower_than_a_step(
    #[values(0.1, 0.25, STEP - 0.02)] height: f32,
    #[values(50.0, 62.0, 80.0)] degrees: f32,
    #[values(0.3, 1.0)] pace: f32,
) {
    everywhere(|conditions| {
        let mut sim = ridge(conditions, height, degrees);
        sim.input.movement = Vec3::Z * pace;
        sim.watch(1.0 / pace, |sim| assert!(sim.character.is_grounded(), "at {}", sim.feet()));
        assert!(sim.feet().z > 4.0, "held up at {}", sim.feet());
    });
}

#[rstest]
fn a_steep_ridge_that_is_higher_than_a_step_is_a_wall(
    #[values(STEP + 0.05, 1.0)] height: f32,
    #[values(50.0, 62.0, 80.0)] degrees: f32,
) {
    everywhere(|conditions| {
        let mut sim = ridge(conditions, height, degrees);
        sim.tune(|settings| settings.mantle.enabled = false);
        sim.input.movement = Vec3::Z;
        sim.watch(1.5, |sim| assert!(sim.feet().y < 0.02 && sim.feet().z < 2.0, "{}", sim.feet()));
    });
}

/// The walk comes down a slope of 15 degrees, and meets the foot of a bank aslant.
#[rstest]
fn a_walk_down_a_slope_goes_on_along_the_foot_of_a_bank(#[values(0, 1, 2, 3, 4, 5)] phase: u8) {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        let floor = |z: f32| z * 15f32.to_radians().tan();
        sim.prism(&[[9.0, floor(9.0)], [-9.0, floor(-9.0)], [9.0, floor(-9.0)]]);
        let profile = [[-3.0, -3.9], [3.0, 3.9], [3.0, -3.9]];
        let points = profile.map(|[x, y]| [-9.0, 9.0].map(|z| vec3(x, y + 0.6 * z, z)));
        sim.add(hull(conditions.stuff, points.as_flattened()));
        sim.place(vec3(-2.0 - 0.011 * f32::from(phase), floor(2.0), 2.0));
        sim.until(State::Idle);
        sim.input.movement = vec3(0.65, 0.0, -0.76).normalize();
        sim.watch(1.5, |sim| assert!(sim.character.is_grounded(), "at {}", sim.feet()));
        assert!(sim.feet().z < -3.0, "stopped at {}", sim.feet());
    });
}

/// The walk is over the bevel of a bar. A spike beside that hides the bar's top from the foot, and looks like more of a bank.
#[test]
fn it_walks_along_a_bar_past_a_spike() {
    everywhere(|conditions| {
        let mut sim = Sim::empty(conditions);
        sim.prism(&[[0.002, 0.0], [0.13, 0.0], [0.19, -0.1], [-0.058, -0.1]]);
        let spike = [(-0.04, 0.0, 0.08), (0.04, 0.0, 0.08), (0.0, 0.0, 0.25), (0.0, 0.44, 0.17)];
        sim.add(hull(conditions.stuff, &spike.map(|(x, y, z)| vec3(1.0 + x, y, z))));
        sim.place(Vec3::ZERO);
        sim.until(State::Idle);
        sim.input.movement = Vec3::X * 0.3;
        sim.watch(1.5, |sim| assert!(sim.character.is_grounded(), "at {}", sim.feet()));
        assert!(sim.feet().x > 2.0, "stopped at {}", sim.feet());
    });
}

/// The two halves of this roof differ by less than 1.5 degrees.
#[rstest]
fn it_keeps_to_a_hull_with_a_shallow_ridge(#[values(-1.0, 1.0)] way: f32) {
    let mut sim = Sim::empty(USUAL);
    let profile = [[-10.0, -1.0], [-10.0, 0.0], [0.0, 0.12], [10.0, 0.0], [10.0, -1.0]];
    let points = profile.map(|[z, y]| [-3.0, 3.0].map(|x| vec3(x, y, z)));
    sim.add(ColliderBuilder::convex_hull(points.as_flattened()).unwrap());
    sim.place(Vec3::Y * 0.12);
    sim.until(State::Idle);
    sim.input.movement = Vec3::Z * way;
    sim.watch(1.8, |sim| near(sim.feet().y, 0.12 - 0.012 * sim.feet().z.abs(), 0.01));
    assert!(sim.feet().z * way > 8.0, "{}", sim.feet());
}
