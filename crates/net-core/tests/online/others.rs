//! How a client shows other players.

use std::collections::HashMap;

use crate::stage::*;

#[rstest]
#[case(STEADY, 0.0, 0.0)]
#[case(POOR, 0.1, 0.02)]
fn they_take_the_servers_own_steps_a_little_later(
    #[case] conditions: Conditions,
    #[case] within: f32,
    #[case] share: f32,
) {
    let (mut stage, mut path, mut wrong) =
        (Stage::of(terms(), conditions, 2, 1, false), HashMap::new(), 0.0);
    for it in &mut stage.host.level.movers {
        it.runs = false;
    }
    stage.run(2.0);
    stage.guests[0].masher = Some(Masher::new(5));
    let (player, mut moves) = (stage.guests[0].id(), Vec::new());
    for _ in 0..3600 {
        stage.host.serve(&mut stage.server);
        let real = &stage.host.heroes[&player].controller;
        path.insert(stage.server.tick(), (real.feet(), real.state()));
        stage.guests[0].pass(|_| {});
        stage.guests[1].pass(|guest| {
            let (seen, tick) =
                (&guest.machine.heroes[&player].controller, guest.client.shown_tick());
            let is_right = |tick| {
                path.get(&tick)
                    .is_none_or(|it| it.0.distance(seen.feet()) <= within && it.1 == seen.state())
            };
            // The delay may just have changed by a tick.
            wrong += f32::from(!(tick - 1..=tick + 1).any(is_right));
            moves.push(seen.move_name().to_owned());
        });
    }
    assert!(wrong <= share * 3600.0, "{wrong}");
    assert!(["roll", "dash", "wall_run"].iter().all(|name| moves.iter().any(|it| it == name)));
    let [seen, real] = [stage.seen().count("jumped"), stage.real(0).count("jumped")];
    assert!(real > 30 && (real - 2..=real).contains(&seen), "{seen} of {real}");
}

#[rstest]
#[case::on_a_ferry(0, vec3(1.0, 0.15, 0.5), State::Idle)]
#[case::on_a_turntable(1, vec3(2.0, 0.15, 0.0), State::Idle)]
#[case::hanging_from_a_lift(2, vec3(0.0, -1.2, -1.85), State::Hang)]
fn a_rider_is_in_one_place_on_its_platform_for_everyone(
    #[case] mover: usize,
    #[case] start: Vec3,
    #[case] state: State,
) {
    let mut stage = Stage::new(POOR, 2);
    let deck = |machine: &Machine| machine.level.pose_of(machine.level.movers[mover].body);
    stage.put(0, deck(&stage.host).to_world(start), Vec3::Z);
    stage.run(1.0);
    let (player, place) = (stage.guests[0].id(), deck(&stage.host).to_local(stage.real(0).drawn()));
    stage.watch(12.0, |stage| {
        for machine in [&stage.host, &stage.guests[0].machine, &stage.guests[1].machine] {
            near_point(deck(machine).to_local(machine.heroes[&player].drawn()), place, 0.01);
            assert_eq!(machine.heroes[&player].controller.state(), state);
        }
    });
}

#[test]
fn one_who_boards_a_ferry_and_jumps_off_again_is_drawn_with_no_pop() {
    let mut stage = Stage::new(POOR, 2);
    stage.put(0, vec3(-3.0, 0.0, 3.0), Vec3::NEG_X);
    let (mut last, mut ticks) = (stage.seen().drawn(), 0);
    stage.watch(30.0, |stage| {
        ticks += 1;
        let input = &mut stage.guests[0].input;
        (input.movement, input.jump) =
            (if ticks % 200 < 100 { Vec3::NEG_X } else { Vec3::X }, ticks % 70 < 20);
        let drawn = stage.seen().drawn();
        // It goes at up to 10 m/s, and a clock that catches up takes two ticks in one.
        assert!(std::mem::replace(&mut last, drawn).distance(drawn) < 20.0 * DT);
    });
}

#[test]
fn a_teleport_is_seen_at_once_and_is_not_eased() {
    let (mut stage, place) = (Stage::new(POOR, 2), vec3(-3.0, 0.0, -6.0));
    stage.real(0).controller.queue(Effect::Teleport { feet: place, heading: Vec3::X });
    stage.watch(0.7, |stage| {
        assert!([Vec3::ZERO, place].iter().any(|it| it.distance(stage.seen().drawn()) < 0.01))
    });
    near_point(stage.seen().drawn(), place, 0.01);
}

#[test]
fn a_moving_player_costs_under_a_kilobyte_a_second_and_a_far_one_less() {
    let cost = |place: Option<Vec3>| {
        let mut stage = Stage::of(terms(), POOR, 1 + u8::from(place.is_some()), 1, false);
        stage.put(0, place.unwrap_or_default(), Vec3::Z);
        stage.guests.iter_mut().skip(1).for_each(|it| it.masher = Some(Masher::new(7)));
        let before = stage.links[0].bytes_sent_here();
        stage.run(30.0);
        (stage.links[0].bytes_sent_here() - before) as f32 / 30.0
    };
    let [near, further, far] = [0.0, 42.0, 90.0].map(|x| cost(Some(Vec3::X * x)) - cost(None));
    assert!(near < 1000.0 && further < 0.8 * near && far < 0.8 * further, "{near} {further} {far}");
}

#[test]
fn one_who_falls_silent_is_seen_off_and_can_come_back() {
    let mut stage = Stage::new(POOR, 2);
    let gone = stage.guests.remove(0).id();
    stage.run(9.0);
    assert_eq!(
        stage.departures,
        [Departure { player: gone, reason: "nothing has been heard from it".to_owned() }]
    );
    assert_eq!(stage.guests[0].client.others().count(), 0);
    stage.join();
    stage.run(2.0);
    assert_eq!(Vec::from_iter(stage.guests[0].client.others()), [stage.guests[1].id()]);
}

#[rstest]
fn all_hear_once_of_a_hang_that_the_host_cuts_off(#[values(0, 1, 2, 3)] teleports_more: u8) {
    let mut stage = Stage::new(STEADY, 2);
    stage.put(0, vec3(0.0, 1.6, 4.65), Vec3::Z);
    assert_eq!(stage.seen().controller.state(), State::Hang);
    for _ in 0..teleports_more {
        stage.real(0).controller.queue(Effect::Teleport { feet: Vec3::X, heading: Vec3::Z });
        stage.run(DT);
    }
    stage.put(0, Vec3::ZERO, Vec3::Z);
    let heard = [
        stage.real(0).count("released"),
        stage.guests[0].own().count("released"),
        stage.seen().count("released"),
    ];
    assert_eq!(heard, [1; 3]);
}

#[test]
fn a_rider_in_a_cutscene_stays_in_one_place_on_its_platform_for_everyone() {
    let mut stage = Stage::new(POOR, 2);
    let deck = |machine: &Machine| machine.level.pose_of(machine.level.movers[0].body);
    stage.put(0, deck(&stage.host).to_world(vec3(1.0, 0.15, 0.5)), Vec3::Z);
    stage.real(0).controller.suspend();
    stage.run(1.0);
    let (player, place) = (stage.guests[0].id(), deck(&stage.host).to_local(stage.real(0).drawn()));
    stage.watch(8.0, |stage| {
        for machine in [&stage.host, &stage.guests[0].machine, &stage.guests[1].machine] {
            near_point(deck(machine).to_local(machine.heroes[&player].drawn()), place, 0.01);
            assert!(machine.heroes[&player].controller.is_suspended());
        }
    });
}
