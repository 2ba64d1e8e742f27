//! Scenes that are played together, over a bad link.

use fyrox_adapter::net_core::udp::{GuestLink, HostLink, Invitation};
use fyrox_adapter::net_core::{Client, Conditions, Failure, Server, SimulatedNet, Terms};

use crate::loose_bodies::cargo;
use crate::stage::*;

const BAD: Conditions = Conditions { round_trip: 0.2, jitter: 0.03, loss: 0.1 };

/// Adds one thing to a level.
type Part = fn(&mut Stage);

/// A host, which is the first, and its guests.
struct Party {
    net: SimulatedNet,
    parts: Vec<Part>,
    machines: Vec<Stage>,
}

/// A floor with the `parts` on it, and a player that the test drives.
fn level(parts: &[Part]) -> Stage {
    let mut stage = Stage::new(PlayerBuilder::new(), floor).0;
    *stage.controls().enabled = false;
    let collider = stage.player.collider;
    stage.graph()[collider].set_collision_groups(InteractionGroups::new(BitMask(2), BitMask(!2)));
    for add in parts {
        add(&mut stage);
    }
    stage
}

impl Party {
    fn new(parts: &[Part]) -> Self {
        let (net, mut host) = (SimulatedNet::new(BAD, 7), level(parts));
        Network::host(host.graph(), Server::new(net.server(), Terms::new("test", 60)));
        Self { net, parts: parts.into(), machines: vec![host] }
    }

    /// Each guest builds the level in another order than the machine before it.
    fn join(&mut self) -> &mut Self {
        self.parts.reverse();
        let mut guest = level(&self.parts);
        Network::join(guest.graph(), Client::new(self.net.client(), Terms::new("test", 60)));
        self.machines.push(guest);
        self.run(2.0)
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        self.watch(seconds, |_| {});
        self
    }

    fn watch(&mut self, seconds: f32, mut look: impl FnMut(&mut Self)) {
        for _ in 0..(seconds / DT).round() as u32 {
            for it in &mut self.machines {
                it.game.step(DT);
            }
            look(self);
        }
    }

    /// The body that stands on one machine for the player of another.
    fn body(&self, on: usize, of: usize) -> Handle<Node> {
        let (own, network) = (&self.machines[of], |it: usize| self.machines[it].network());
        let id = network(of).players().find(|it| it.1 == own.player.body).unwrap().0;
        network(on).players().find(|it| it.0 == id).unwrap().1
    }

    fn feet(&self, on: usize, of: usize) -> Vec3 {
        self.machines[on].place(self.body(on, of))
    }
}

impl Stage {
    fn network(&self) -> &Network {
        Network::of(self.game.graph()).unwrap()
    }

    fn name(&mut self, node: Handle<Node>, name: &str) {
        self.graph()[node].set_name(name);
    }
}

fn cliff(stage: &mut Stage) {
    block(stage.graph(), Stuff::Mesh, [-3.0, 0.0, 2.0], [3.0, 2.5, 30.0]);
}

fn ferry(stage: &mut Stage) {
    let mover = PlatformMover::through([Vec3::X * 12.0], 2.0);
    let ferry = stage.prop(false, [-40.0, 0.0, -12.0], [30.0, 0.2, -2.0], mover).body;
    stage.name(ferry, "Ferry");
}

fn a_crate(stage: &mut Stage) {
    let cargo = cargo(stage.graph(), vec3(-2.0, 0.4, 0.0), 0.8, 20.0);
    stage.graph()[cargo.collider].set_friction(1.5);
    stage.name(cargo.body, "Crate");
}

fn door(stage: &mut Stage) {
    let (door, mut trigger) =
        (block(stage.graph(), Stuff::Box, [6.0, 0.0, -1.0], [6.2, 3.0, 1.0]), Trigger::default());
    stage.name(door.body, "Door");
    (*trigger.target, *trigger.effect, *trigger.only_once) =
        (door.body, TriggerEffect::SwitchOff, true);
    *trigger.only_players = true;
    stage.prop(true, [2.0, 0.0, -1.0], [3.0, 1.0, 1.0], trigger);
}

fn guard(stage: &mut Stage) {
    let mut follower = Follower::default();
    follower.go_to(vec3(20.0, 0.0, 10.0));
    let body = npc().at(vec3(10.0, 0.0, 10.0)).with_follower(follower).build(stage.graph()).body;
    stage.name(body, "Guard");
}

#[test]
fn a_guest_climbs_with_no_correction_and_all_see_each_event_once() {
    let mut party = Party::new(&[cliff, ferry]);
    party.join().join();
    let mut grabs = [0; 3];
    *party.machines[1].input() = Input::moving(Vec3::Z);
    (party.machines[1].input().jump, party.machines[1].input().climb) = (true, true);
    party.watch(4.0, |party| {
        assert_eq!(party.machines[1].network().correction(), 0.0);
        for (on, count) in grabs.iter_mut().enumerate() {
            let body = party.body(on, 1);
            let events = party.machines[on].script::<Character>(body).take_events();
            *count += events.into_iter().filter(|it| *it == Event::Grabbed).count();
        }
    });
    *party.machines[1].input() = Input::default();
    party.run(1.5);
    assert_eq!(grabs, [1; 3]);
    near(party.feet(1, 1).y, 2.5, 0.002);
    for on in [0, 2] {
        near_point(party.feet(on, 1), party.feet(1, 1), 0.002);
    }
}

#[rstest]
fn a_rider_is_in_the_same_place_on_its_platform_for_everyone(#[values(0, 1)] rider: usize) {
    let mut party = Party::new(&[cliff, ferry]);
    party.run(1.3).join().machines[rider].input().movement = Vec3::NEG_Z;
    party.run(1.2).machines[rider].input().movement = Vec3::ZERO;
    party.join().watch(8.0, |party| {
        let aboard = |on: usize| {
            party.feet(on, rider) - party.machines[on].place(party.machines[on].named("Ferry"))
        };
        near(aboard(0).y, 0.2, 0.01);
        (1..3).for_each(|on| near_point(aboard(on), aboard(0), 0.01));
    });
}

#[test]
fn a_late_joiner_finds_the_door_open_the_crate_moved_and_the_guard_at_its_post() {
    let mut party = Party::new(&[door, a_crate, guard]);
    party.join().machines[1].input().movement = Vec3::X;
    party.machines[0].input().movement = Vec3::NEG_X;
    for it in &mut party.run(2.0).machines {
        *it.input() = Input::default();
    }
    party.run(2.0).join();
    assert!(party.feet(2, 1).x > 7.0, "{}", party.feet(2, 1));
    let moved = party.machines[0].place(party.machines[0].named("Crate"));
    assert!(moved.x < -3.0, "{moved}");
    for machine in &party.machines {
        assert!(!machine.game.graph()[machine.named("Door")].is_enabled());
        near_point(machine.place(machine.named("Crate")), moved, 0.05);
        near_point(machine.place(machine.named("Guard")), vec3(20.0, 0.0, 10.0), 0.3);
    }
}

#[test]
fn a_late_joiner_hears_of_the_levels_own_losses_and_of_few_among_the_spawned() {
    let bytes_to_join = |waves: u8| {
        let mut party = Party::new(&[a_crate]);
        let host = &mut party.run(0.1).machines[0];
        let own = host.named("Crate");
        host.graph().remove_node(own);
        for wave in 0..waves {
            let place = |it: u16| vec3(it.into(), 50.0, wave.into());
            let spawn = |it| cargo(party.machines[0].graph(), place(it), 0.2, 1.0).body;
            let bodies = Vec::from_iter((0..1024).map(spawn));
            let graph = party.run(0.55).machines[0].graph();
            bodies.into_iter().for_each(|it| graph.remove_node(it));
        }
        let (link, mut guest) = (party.run(1.1).net.client(), level(&[a_crate]));
        let own = guest.named("Crate");
        Network::join(guest.graph(), Client::new(link.clone(), Terms::new("test", 60)));
        party.machines.push(guest);
        assert!(!party.run(20.0).machines[1].graph().is_valid_handle(own));
        link.bytes_sent_here()
    };
    let [one, three] = [1, 3].map(bytes_to_join);
    assert!(three < one + one / 4, "{three} bytes against {one}");
}

#[rstest]
fn a_crate_that_is_spawned_again_in_its_place_stays(#[values(0, 8, 16, 24)] ticks_later: u8) {
    let mut party = Party::new(&[a_crate]);
    for machine in &mut party.run(0.25).join().machines {
        let gone = machine.named("Crate");
        machine.graph().remove_node(gone);
    }
    party.run(2.0 + f32::from(ticks_later) * DT).machines.iter_mut().for_each(a_crate);
    for machine in &party.run(3.0).machines {
        near_point(machine.place(machine.named("Crate")), vec3(-2.0, 0.4, 0.0), 0.01);
    }
}

#[test]
fn a_load_is_in_its_carriers_hands_for_everyone() {
    let mut party = Party::new(&[a_crate, |it| *it.character().settings.carry.enabled = true]);
    party.join().join().machines[1].input().movement = Vec3::NEG_X * 0.3;
    party.run(0.75).machines[1].input().carry = true;
    party.run(1.5).machines[1].input().movement = Vec3::Z;
    party.run(1.5).watch(2.0, |party| {
        let held = |on: usize| {
            party.machines[on].place(party.machines[on].named("Crate")) - party.feet(on, 1)
        };
        assert!(held(0).y > 0.7, "{}", held(0));
        (1..3).for_each(|on| near_point(held(on), held(0), 0.1));
    });
}

#[test]
fn a_blow_from_the_host_moves_the_body_at_once_and_the_model_gently() {
    let mut party = Party::new(&[]);
    let body = party.join().body(0, 1);
    party.machines[0].script::<Character>(body).knock_back(Vec3::X * 6.0);
    let (mut before, mut longest) = ([Vec3::ZERO; 2], [0.0f32; 2]);
    party.watch(2.0, |party| {
        let guest = &party.machines[1];
        let drawn = |it: Handle<Node>| Vec3::from(guest.game.graph()[it].global_position());
        let now = [guest.player.body, guest.player.skin].map(drawn);
        longest = [0, 1].map(|it| longest[it].max(now[it].distance(before[it])));
        before = now;
        // A body that dashed to its new place would scatter whatever it touched.
        let speed = guest.game.graph()[guest.player.body].as_rigid_body().lin_vel().norm();
        assert!(speed < 6.0 + 0.3 / DT, "{speed}");
    });
    assert!(longest[0] > 0.4 && longest[1] < longest[0] / 3.0, "{longest:?}");
    for it in before {
        near_point(it, party.feet(0, 1), 0.01);
    }
}

#[rstest]
fn a_cutscene_on_the_host_is_seen_by_everyone_and_a_guest_can_skip_it(
    #[values(false, true)] is_on_the_guest_too: bool,
) {
    let (mut party, skip) = (Party::new(&[]), GameButton(0));
    party.join().join();
    let directors = if is_on_the_guest_too { 0..2 } else { 0..1 };
    let bodies = Vec::from_iter(directors.map(|on| (on, party.body(on, 1))));
    let model = |party: &mut Party, on: usize| {
        let body = party.body(on, 1);
        let skin = *party.machines[on].script::<Character>(body).skin;
        world_pose(party.machines[on].game.graph(), skin)
    };
    let (mut share, mut last) = (0.0f32, [Vec3::ZERO; 3]);
    party.watch(3.0, |party| {
        share = (share + DT).min(1.0);
        for &(on, body) in bodies.iter().filter(|_| share < 1.0) {
            party.machines[on].script::<Character>(body).suspend();
            let (position, rotation) = (Vec3::X * 2.0 * share, Quat::from_rotation_y(share));
            engine::set_world_pose(party.machines[on].graph(), body, &Pose { position, rotation });
        }
        for (on, last) in last.iter_mut().enumerate() {
            let place = model(party, on).position;
            near_point(std::mem::replace(last, place), place, 3.0 * 2.0 * DT);
        }
    });
    let all_agree = |party: &mut Party| {
        for on in 0..3 {
            let Pose { position, rotation } = model(party, on);
            near_point(position, Vec3::X * 2.0, 0.04);
            near_point(rotation * Vec3::Z, Quat::from_rotation_y(1.0) * Vec3::Z, 0.02);
        }
    };
    all_agree(&mut party);

    party.machines[1].input().set(skip, true);
    party.watch(2.0, |party| {
        let guest = party.machines[0].script::<Character>(bodies[0].1);
        if guest.was_pressed(skip) {
            guest.resume();
        }
        all_agree(party);
    });
    party.machines[1].input().movement = Vec3::Z;
    party.run(1.5);
    (0..3).for_each(|on| assert!(party.feet(on, 1).z > 4.0, "on {on}"));
    (0..3).for_each(|on| near_point(model(&mut party, on).rotation * Vec3::Z, Vec3::Z, 0.01));
}

#[test]
fn a_guest_that_the_host_stops_in_its_stride_is_drawn_back_gently() {
    let mut party = Party::new(&[]);
    party.join().machines[1].input().movement = Vec3::Z;
    let (body, skin) = (party.run(1.0).body(0, 1), party.machines[1].player.skin);
    party.machines[0].script::<Character>(body).suspend();
    let drawn = |party: &Party| Vec3::from(party.machines[1].game.graph()[skin].global_position());
    let (stop, mut last) = (party.feet(0, 1), drawn(&party));
    party.watch(2.0, |party| {
        // It has run on for some 2 m by the time that it hears.
        near_point(std::mem::replace(&mut last, drawn(party)), drawn(party), 2.0 / 4.0);
        assert!(last.z > stop.z - 0.01);
    });
    near_point(last, stop, 0.01);
}

#[test]
fn one_who_joins_a_host_in_a_cutscene_sees_it_and_is_free() {
    let mut party = Party::new(&[|it| it.character().suspend()]);
    party.parts.clear();
    party.join().machines[1].input().movement = Vec3::Z;
    assert!(party.run(1.0).feet(0, 1).z > 3.0);
    assert!(party.machines[1].game.graph()[party.body(1, 0)].global_visibility());
}

#[test]
fn a_number_of_the_games_own_becomes_the_hosts() {
    let (mut party, mut scores) = (Party::new(&[]), [0, 0]);
    let mut share = |party: &mut Party, add: [u64; 2]| {
        for ((machine, score), add) in party.machines.iter_mut().zip(&mut scores).zip(add) {
            let network = Network::of_mut(machine.graph()).unwrap();
            *score = network.share("score", *score + add);
        }
    };
    party.join().watch(0.1, |it| share(it, [0, 0]));
    share(&mut party, [3, 100]);
    party.watch(3.0, |it| share(it, [0, 0]));
    assert_eq!(scores, [3, 3]);
}

#[test]
fn a_silent_peer_is_told_of_and_leaves_nothing_behind() {
    let mut party = Party::new(&[]);
    let nodes = party.run(0.2).machines[0].graph().node_count();
    party.join().net.set_conditions(Conditions { loss: 1.0, ..BAD });
    let log = logged(|| _ = party.run(9.0));
    assert!(matches!(&log[..], [line] if line.contains("the host has been lost")), "{log:?}");
    assert_eq!(party.machines[1].network().failure(), Some(Failure::Lost));
    assert_eq!(Network::of_mut(party.machines[0].graph()).unwrap().take_departures().len(), 1);
    for machine in &mut party.machines {
        assert_eq!(machine.graph().node_count(), nodes);
    }
}

#[test]
fn two_scenes_meet_over_udp() -> Result<(), Box<dyn std::error::Error>> {
    let [mut host, mut guest] = [level(&[]), level(&[])];
    let graph = host.graph();
    let terms = Terms::new("Caves 1.0, the first level", 60);
    let (link, invitation) = HostLink::listen(HostLink::LOOPBACK, None, &terms)?;
    Network::host(graph, Server::new(link, terms));
    let text = invitation.to_string();

    let graph = guest.graph();
    let invitation: Invitation = text.parse()?;
    let terms = Terms::new("Caves 1.0, the first level", 60);
    Network::join(graph, Client::new(GuestLink::join(&invitation)?, terms));

    let mut party = Party { machines: vec![host, guest], ..Party::new(&[]) };
    party.run(2.0).machines[1].input().movement = Vec3::Z;
    assert!(party.run(1.0).feet(0, 1).z > 3.0);
    Network::leave(party.machines[0].graph());
    assert!(matches!(party.run(0.5).machines[1].network().failure(), Some(Failure::Ended(_))));
    Ok(())
}

#[test]
fn a_snapshot_holds_in_a_scene_that_was_built_in_another_order() {
    let [mut one, mut other] = [level(&[cliff, ferry, a_crate]), level(&[a_crate, ferry, cliff])];
    one.input().movement = Vec3::NEG_Z;
    one.run(1.0);
    other.run(1.0);
    other.character().restore(&one.character().snapshot().unwrap()).unwrap();
    for stage in [&mut one, &mut other] {
        *stage.input() = Input::default();
        stage.run(2.0);
    }
    near(one.feet().y, 0.2, 0.002);
    near_point(other.feet(), one.feet(), 1e-4);
}

#[test]
fn a_host_with_no_player_keeps_its_seats_free() {
    let mut party = Party::new(&[|it| {
        let body = it.player.body;
        it.graph().remove_node(body);
    }]);
    party.parts.clear();
    party.run(3.0).join();
    assert_eq!(party.machines[1].network().failure(), None);
}

#[test]
fn a_scene_gets_its_own_step_back() {
    let mut party = Party::new(&[|it| it.graph().physics.integration_parameters.dt = Some(0.01)]);
    let graph = party.run(0.1).machines[0].graph();
    Network::leave(graph);
    assert_eq!(graph.physics.integration_parameters.dt, Some(0.01));
}
