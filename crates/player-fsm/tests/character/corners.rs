//! Shimmying round corners.

use crate::harness::*;

/// Shimmies, with the hands on the top and no snap, until it has turned by `yaw` and gone on.
#[track_caller]
fn turns(sim: &mut Sim, side: f32, yaw: f32) {
    sim.hang();
    sim.input.shimmy = side;
    let mut heading = sim.character.heading();
    sim.watch(3.0, |sim| {
        assert_eq!(sim.state(), State::Hang, "{:?}", sim.character.refusal());
        sim.hands()
            .into_iter()
            .for_each(|hand| near(sim.distance_to_solids(hand) + (hand.y - TOP).abs(), 0.0, 0.01));
        let turned = std::mem::replace(&mut heading, sim.character.heading()).distance(heading);
        assert!(turned * sim.conditions.hz < 12.1, "it turned faster than 12 rad/s");
    });
    near_point(heading, yawed(yaw) * Vec3::Z, 0.01);
    near(sim.velocity().length(), 1.5, 0.02);
}

/// A wall whose face ends 1.5 m to the `side` and bends away by `turn` degrees.
fn outer(sim: &mut Sim, side: f32, turn: f32) {
    let corner = vec3(-side * 1.5, 0.0, FACE);
    let plan = [
        corner + Vec3::X * side * 9.0,
        corner,
        corner + yawed(side * turn) * Vec3::NEG_X * side * 9.0,
    ];
    sim.add(hull(sim.conditions.stuff, &[plan, plan.map(|point| point.with_y(TOP))].concat()));
}

#[rstest]
fn it_turns_an_outer_corner(
    #[values(45.0, 90.0, 120.0)] turn: f32,
    #[values(1.0, -1.0)] side: f32,
) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        outer(&mut sim, side, turn);
        turns(&mut sim, side, side * turn);
        assert_eq!(sim.count(Event::Cornering), 1);
    });
}

#[rstest]
fn it_turns_an_inner_corner(
    #[values(25.0, 45.0, 90.0, 120.0)] turn: f32,
    #[values(1.0, -1.0)] side: f32,
) {
    everywhere(|conditions| {
        let (mut sim, rotation) = (Sim::dropped(conditions), yawed(-side * turn));
        sim.wall([-12.0, 12.0]);
        let centre = vec3(-side * 1.5, TOP / 2.0, FACE) + rotation * vec3(-side * 6.0, 0.0, 1.0);
        sim.add(
            cuboid(conditions.stuff, vec3(6.0, TOP / 2.0, 1.0))
                .translation(centre)
                .rotation(rotation.to_scaled_axis()),
        );
        turns(&mut sim, side, -side * turn);
    });
}

#[rstest]
#[case::too_sharp(|sim: &mut Sim| outer(sim, 1.0, 150.0))]
#[case::no_room_to_swing(|sim: &mut Sim| { outer(sim, 1.0, 90.0); sim.block([-3.0, 0.0, -2.0], [-1.9, 9.0, 5.0]); })]
#[case::no_lip_beyond(|sim: &mut Sim| { sim.wall([-9.0, 9.0]); sim.block([-3.0, 0.0, -5.0], [-1.5, 9.0, 5.0]); })]
fn it_stays_where_the_ledge_does_not_go_on(#[case] build: fn(&mut Sim)) {
    everywhere(|conditions| {
        let mut sim = Sim::dropped(conditions);
        build(&mut sim);
        sim.hang();
        sim.input.shimmy = 1.0;
        sim.stay(State::Hang, 2.0);
        near_point(sim.character.heading(), Vec3::Z, 0.001);
        near(sim.velocity().length(), 0.0, 0.001);
    });
}

#[test]
fn a_turn_finishes_when_the_input_stops() {
    let mut sim = Sim::hanging(USUAL, [-0.5, 5.0]);
    sim.input.shimmy = 1.0;
    sim.run(0.35);
    sim.input.shimmy = 0.0;
    sim.stay(State::Hang, 1.5);
    near_point(sim.character.heading(), Vec3::X, 0.001);
}
