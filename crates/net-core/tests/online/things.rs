//! Platforms, loose bodies and switches.

use ledge_core::Name;

use crate::stage::*;

fn crate_of(machine: &Machine) -> Vec3 {
    machine.level.pose_of(machine.level.crate_body.unwrap()).position
}

#[test]
fn a_late_joiner_sees_the_world_as_it_is() {
    let mut stage = Stage::new(POOR, 1);
    let body = stage.host.level.crate_body.unwrap();
    stage.host.level.scene.bodies[body].set_linvel(vec3(3.0, 3.0, 0.0), true);
    stage.host.level.movers[2].runs = false;
    stage.put(0, vec3(0.0, 2.8, 7.0), Vec3::X);
    stage.run(7.3);
    stage.join();
    stage.run(3.0);
    let (host, late) = (&stage.host, &stage.guests[1].machine);
    assert!(crate_of(host).x > 2.0);
    near_point(crate_of(late), crate_of(host), 0.02);
    near_point(stage.seen().drawn(), vec3(0.0, 2.8, 7.0), 0.001);
    let poses = |it: &Machine| {
        Vec::from_iter(it.level.movers.iter().map(|mover| it.level.pose_of(mover.body)))
    };
    let (foreseen, tick) = (poses(late), stage.guests[1].client.tick());
    stage.run((tick - stage.server.tick()) as f32 * DT);
    assert_eq!(poses(&stage.host), foreseen);
}

#[test]
fn a_crate_goes_with_its_carrier_and_lands_in_one_place_for_everyone() {
    let mut stage = Stage::new(POOR, 2);
    stage.put(0, CRATE.with_y(0.0) + Vec3::Z * 0.8, Vec3::NEG_Z);
    stage.guests[0].input.carry = true;
    stage.run(1.6);
    let player = stage.guests[0].id();
    stage.guests[0].input.movement = Vec3::Z * 0.7;
    stage.watch(1.5, |stage| {
        for machine in [&stage.host, &stage.guests[0].machine, &stage.guests[1].machine] {
            let hero = &machine.heroes[&player].controller;
            assert!(
                hero.character().load().is_some()
                    && crate_of(machine).distance(hero.feet() + Vec3::Y) < 1.2
            );
        }
    });
    stage.guests[0].input = Input::default();
    stage.guests[0].input.throw = true;
    stage.run(5.0);
    assert!(crate_of(&stage.host).distance(CRATE) > 4.0);
    for it in &stage.guests {
        near_point(crate_of(&it.machine), crate_of(&stage.host), 0.02);
    }
    assert_eq!([stage.seen().count("threw"), stage.guests[0].own().count("threw")], [1, 1]);
}

#[rstest]
fn a_switch_that_a_client_foresees_stays_only_if_the_server_agrees(
    #[values(false, true)] agrees: bool,
) {
    let mut stage = Stage::new(POOR, 1);
    stage.host.level.movers[0].runs = false;
    stage.run(1.0);
    let (tick, mut has_stopped) = (stage.guests[0].client.tick(), false);
    stage.guests[0].machine.level.movers[0].runs = true;
    stage.watch(2.0, |stage| {
        stage.host.level.movers[0].runs |= agrees && stage.server.tick() == tick;
        has_stopped |= !stage.guests[0].machine.level.movers[0].runs;
    });
    assert_eq!(has_stopped, !agrees);
}

#[test]
fn more_numbers_than_fit_in_a_packet_all_arrive_and_then_cost_nothing() {
    let net = SimulatedNet::new(POOR, 1);
    let (link, names) = (net.client(), || (0..2000).map(Name));
    let (mut server, mut client) =
        (Server::new(net.server(), terms()), Client::new(link.clone(), terms()));
    for name in names() {
        for it in [0, name.0 % 2] {
            server.share(name, Thing::Number(it));
        }
        client.share(name, Thing::Number(0));
    }
    let mut run = |seconds: u64| {
        let (before, mut told) = (link.bytes_sent_here(), Vec::new());
        for _ in 0..60 * seconds {
            server.advance();
            told.extend(client.corrections());
            client.advance();
        }
        told.sort_by_key(|it| it.0);
        (told, (link.bytes_sent_here() - before) / seconds)
    };
    assert_eq!(
        run(10).0,
        Vec::from_iter(names().skip(1).step_by(2).map(|it| (it, Thing::Number(1))))
    );
    assert!(matches!(run(2), (told, bytes) if told.is_empty() && bytes < 400));
}

/// What a client that has each of `names` at 0 is told of them in a second.
fn heard(server: &mut Server, client: &mut Client, names: &[Name]) -> Vec<(Name, Thing)> {
    names.iter().for_each(|&it| client.share(it, Thing::Number(0)));
    let tick = |_| {
        server.advance();
        client.advance();
        client.corrections()
    };
    (0..60).flat_map(tick).collect()
}

fn switch_on(server: &mut Server, name: Name) {
    [0, 1].into_iter().for_each(|it| server.share(name, Thing::Number(it)));
}

#[test]
fn a_late_joiner_is_not_told_of_what_has_been_forgotten() {
    let net = SimulatedNet::new(Conditions::default(), 1);
    let mut server = Server::new(net.server(), terms());
    (0..3).for_each(|it| switch_on(&mut server, Name(it)));
    server.forget(Name(0));
    server.forget(Name(2));
    let mut client = Client::new(net.client(), terms());
    let names = [0, 1, 2].map(Name);
    assert_eq!(heard(&mut server, &mut client, &names), [(Name(1), Thing::Number(1))]);
}

#[test]
fn a_thing_still_arrives_after_more_have_come_and_gone_than_a_client_can_hold() {
    let net = SimulatedNet::new(Conditions::default(), 1);
    let (mut server, mut client) =
        (Server::new(net.server(), terms()), Client::new(net.client(), terms()));
    heard(&mut server, &mut client, &[]);
    // Each batch fits one report, and takes the places of the one before it.
    for batch in 0..2400 {
        let names = || (0..30).map(|it| Name(30 * batch + it));
        names().for_each(|it| switch_on(&mut server, it));
        for _ in 0..4 {
            server.advance();
            client.advance();
        }
        names().for_each(|it| server.forget(it));
    }
    let last = Name(u64::MAX);
    switch_on(&mut server, last);
    heard(&mut server, &mut client, &[]);
    assert_eq!(heard(&mut server, &mut client, &[last]), [(last, Thing::Number(1))]);
}
