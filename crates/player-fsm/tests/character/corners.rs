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
        for hand in sim.hands() {
            near(sim.distance_to_solids(hand) + (hand.y - TOP).abs(), 0.0, 0.01);
        }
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
fn the_hands_keep_to_the_edge_of_a_faceted_corner(
    #[values(0.15, 0.3, 0.45)] radius: f32,
    #[values(2, 3, 4)] facets: u8,
) {
    everywhere(|conditions| {
        let (mut sim, centre) = (Sim::dropped(conditions), vec3(-1.0, 0.0, FACE + radius));
        let rim = (0..=facets).map(|it| 90.0 * f32::from(it) / f32::from(facets));
        let mut plan = vec![vec3(9.0, 0.0, FACE)];
        plan.extend(rim.map(|angle| centre + yawed(angle) * Vec3::NEG_Z * radius));
        plan.push(vec3(centre.x - radius, 0.0, 9.0));
        let points = plan.iter().flat_map(|it| [*it, it.with_y(TOP)]);
        sim.add(hull(conditions.stuff, &Vec::from_iter(points)));
        sim.hang();
        sim.input.shimmy = 1.0;
        sim.watch(2.5, |sim| {
            for hand in sim.hands() {
                let behind = |side: &[Vec3]| {
                    (hand - side[0]).dot(Vec3::Y.cross(side[1] - side[0]).normalize())
                };
                let inset = plan.windows(2).map(behind).fold(f32::MAX, f32::min);
                assert!((0.0..0.05).contains(&inset), "{hand} is {inset} m from the edge");
            }
        });
        near_point(sim.character.heading(), Vec3::X, 0.01);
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

/// A hanger that has come to an outer corner, with a pillar in the way round it.
fn blocked_at_a_corner() -> (Sim, ColliderHandle) {
    let mut sim = Sim::dropped(USUAL);
    outer(&mut sim, 1.0, 90.0);
    let pillar = sim.block([-3.0, 0.0, FACE + 0.15], [-1.65, TOP - 0.6, 3.0]);
    sim.hang();
    sim.input.shimmy = 1.0;
    sim.stay(State::Hang, 2.0);
    (sim, pillar)
}

#[test]
fn a_blocked_shimmy_searches_for_its_corner_four_times_a_second() {
    let (mut sim, _) = blocked_at_a_corner();
    let (refusal, mut counts) = (sim.character.refusal(), Vec::new());
    sim.watch(1.0, |sim| {
        assert_eq!(sim.character.refusal(), refusal);
        let moment = Moment::new(sim.feet(), Vec3::ZERO, Vec3::Y, 1.0 / sim.conditions.hz);
        let (mut world, mut casts) = (sim.scene.world(Some(sim.body), &sim.notes), Vec::new());
        let recorder = &mut player_fsm::ledge_core::Recorder::new(&mut world, &mut casts);
        { sim.character }.tick(&moment, &sim.input, &sim.tuning, recorder);
        counts.push(casts.len());
    });
    let least = counts.iter().min().unwrap();
    let searches = counts.iter().filter(|&count| count > least).count();
    assert!((3..=4).contains(&searches), "{counts:?}");
}

#[test]
fn a_corner_that_opens_is_taken_in_a_quarter_of_a_second() {
    let (mut sim, pillar) = blocked_at_a_corner();
    assert_eq!(sim.count(Event::Cornering), 0);
    sim.scene.remove(pillar);
    sim.run(0.3);
    assert_eq!(sim.count(Event::Cornering), 1);
}

#[test]
fn a_stored_hanger_waits_out_its_pause_between_searches() {
    let (mut sim, pillar) = blocked_at_a_corner();
    let stored = serde_json::from_str(include_str!("../fixtures/blocked.0.3.json")).unwrap();
    sim.character = Character::restore(&stored).unwrap();
    sim.scene.remove(pillar);
    sim.run(0.2);
    assert_eq!(sim.count(Event::Cornering), 0);
    sim.run(0.1);
    assert_eq!(sim.count(Event::Cornering), 1);
}

/// The hands cannot rest over a gap, so they wait on each side of it.
#[test]
fn a_corner_with_a_gap_keeps_the_hands_in_reach() {
    let (mut turns, mut longest) = (0, 0.0f32);
    for (gap, turn) in (3..12u8)
        .flat_map(|gap| [-45.0, -25.0, 25.0, 45.0, 70.0].map(|it| (0.1 * f32::from(gap), it)))
    {
        for set_back in [-0.2, 0.0, 0.2, 0.4] {
            let mut sim = Sim::dropped(USUAL);
            sim.block([-0.5, 0.0, FACE], [3.0, TOP, 3.0]);
            let start = vec3(-0.5 - gap, 0.0, FACE + set_back);
            let plan =
                [start, start + yawed(turn) * Vec3::NEG_X * 3.0, start + vec3(-0.1, 0.0, 4.0)];
            sim.add(hull(USUAL.stuff, &[plan, plan.map(|point| point.with_y(TOP))].concat()));
            sim.hang();
            sim.input.shimmy = 1.0;
            sim.watch(2.0, |sim| {
                for hand in sim.hands() {
                    longest = longest.max(hand.distance(sim.feet() + Vec3::Y * HEIGHT));
                }
            });
            turns += sim.count(Event::Cornering);
        }
    }
    assert!(turns > 0 && longest < HEIGHT / 2.0, "{longest} m, in {turns} turns");
}
