//! The character as a value: its size, its snapshots and its allocations.

use player_fsm::{Snapshot, SnapshotError};
use proptest::test_runner::TestRng;

use crate::harness::*;
use crate::mash::{mash, random_world, world_with_game_moves};

/// What the next tick would command, without taking it.
fn peek(sim: &Sim, character: &mut Character) -> Command {
    let body = &sim.scene.bodies[sim.body];
    let moment = Moment::new(body.translation(), body.linvel(), sim.up, 1.0 / sim.conditions.hz);
    let mut world = sim.scene.world(Some(sim.body), &sim.notes);
    character.tick_with_moves(&moment, &sim.input, &sim.tuning, &mut world, &mut (), &sim.moves)
}

#[test]
fn a_character_is_small() {
    assert!(size_of::<Character>() <= 720, "{}", size_of::<Character>());
}

#[rstest]
fn a_restored_snapshot_gives_the_same_bits(
    #[values(1, 2, 3, 4, 5, 6)] seed: u64,
    #[values(random_world, world_with_game_moves)] world: fn(u64) -> (Sim, TestRng),
) {
    let (mut sim, mut rng) = world(seed);
    sim.watch(10.0, |sim| {
        mash(sim, &mut rng);
        let text = serde_json::to_string(&sim.character.snapshot()).unwrap();
        let (mut original, mut restored) =
            (sim.character, Character::restore(&serde_json::from_str(&text).unwrap()).unwrap());
        // Debug output tells 0 from -0, which equality does not.
        assert_eq!(
            format!("{:?} {original:?}", peek(sim, &mut original)),
            format!("{:?} {restored:?}", peek(sim, &mut restored))
        );
    });
}

#[test]
fn a_snapshot_from_the_first_release_resumes_its_climb() {
    let snapshot: Snapshot =
        serde_json::from_str(include_str!("../fixtures/climbing.format-1.json")).unwrap();
    let mut sim = Sim::new(USUAL);
    sim.wall([-5.0, 5.0]);
    sim.character = Character::restore(&snapshot).unwrap();
    // A quarter of the way through a climb is half of the way up.
    sim.place(HANGING.with_y((HANGING.y + TOP) / 2.0));
    sim.stay(State::Climb, 0.75);
    sim.stay(State::Idle, 0.1);
    near_point(sim.feet(), vec3(0.0, TOP, FACE + RADIUS), 0.002);
}

#[test]
fn a_snapshot_of_an_unknown_format_is_refused() {
    let text = serde_json::to_string(&Character::default().snapshot())
        .unwrap()
        .replace("\"format\":1", "\"format\":9");
    assert_eq!(
        Character::restore(&serde_json::from_str(&text).unwrap()),
        Err(SnapshotError::UnknownFormat(9))
    );
}

#[rstest]
fn a_tick_allocates_nothing(
    #[values(random_world, world_with_game_moves)] world: fn(u64) -> (Sim, TestRng),
) {
    for seed in 0..12 {
        let (mut sim, mut rng) = world(seed);
        sim.watch(10.0, |sim| {
            mash(sim, &mut rng);
            let counted =
                allocation_counter::measure(|| drop(peek(sim, &mut sim.character.clone())));
            assert_eq!(counted.count_total, 0, "in {} with {:?}", sim.state(), sim.conditions);
        });
    }
}
