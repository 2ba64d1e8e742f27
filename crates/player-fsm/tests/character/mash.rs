//! Mashing the controls in random worlds.
//!
//! `CLAMBER_MASH_TICKS` sets how many ticks to play, and `CLAMBER_MASH_SEED` the first world.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::harness::*;

const QUICK_TICKS: u64 = 150_000;
const SECONDS_PER_WORLD: f32 = 30.0;
const YARD: f32 = 7.0;

/// The switch of each move that is off by default, or that others do without.
pub fn switches(settings: &mut Settings) -> [&mut bool; 8] {
    [
        &mut settings.hops.enabled,
        &mut settings.vault.enabled,
        &mut settings.mantle.enabled,
        &mut settings.air_jump.enabled,
        &mut settings.spin.enabled,
        &mut settings.dash.enabled,
        &mut settings.wall_slide.enabled,
        &mut settings.wall_jump.enabled,
    ]
}

/// A walled yard of tilted boxes, hulls, cylinders and balls, on a floor or on terrain.
pub fn random_world(seed: u64) -> (Sim, TestRng) {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let stuff = [Stuff::Boxes, Stuff::Meshes, Stuff::Hulls][rng.gen_range(0..3)];
    let hz = [20.0, 30.0, 60.0, 60.0, 120.0, 240.0][rng.gen_range(0..6)];
    let mut sim =
        Sim::new(Conditions { hz, scale: [1.0 / 3.0, 1.0, 1.0, 3.0][rng.gen_range(0..4)], stuff });
    sim.allowed_overlap = 0.03;
    if rng.gen_bool(0.2) {
        sim.add(terrain(false, 2.0 * YARD, 14, |x, z| 0.3 + 0.3 * (x + 0.7 * z).sin()));
    }
    for side in 0..4 {
        let turn = yawed(90.0 * side as f32);
        sim.add(
            cuboid(stuff, vec3(9.0, 30.0, 0.5))
                .translation(turn * vec3(0.0, 29.0, YARD + 0.5))
                .rotation(turn.to_scaled_axis()),
        );
    }
    for _ in 0..14 {
        let half = vec3(rng.gen_range(0.1..1.6), rng.gen_range(0.1..1.5), rng.gen_range(0.1..1.6));
        let shape = match rng.gen_range(0..10) {
            0 => ColliderBuilder::cylinder(half.y, half.x),
            1 => ColliderBuilder::ball(half.y),
            _ => cuboid(stuff, half),
        };
        let lift = if rng.gen_bool(0.2) { rng.gen_range(0.0..3.0) } else { 0.0 };
        let tilt = if rng.gen_bool(0.35) { rng.gen_range(-0.9..0.9) } else { 0.0 };
        let turn = yawed(rng.gen_range(0.0..360.0)) * Quat::from_rotation_x(tilt);
        let place = vec3(rng.gen_range(-6.0..6.0), half.y + lift, rng.gen_range(-6.0..6.0));
        sim.add(shape.translation(place).rotation(turn.to_scaled_axis()));
    }
    sim.place(Vec3::Y * 8.0);
    sim.tune(|settings| {
        let has_every_move = rng.gen_bool(0.5);
        for switch in switches(settings) {
            *switch = has_every_move || rng.gen_bool(0.5);
        }
        settings.lift.use_spring = rng.gen_bool(0.5);
    });
    (sim, rng)
}

pub fn mash(sim: &mut Sim, rng: &mut TestRng) {
    let mut now_and_then =
        |per_second: f32| rng.gen_bool(f64::from(per_second / sim.conditions.hz));
    let (input, turns) = (&mut sim.input, now_and_then(1.2));
    let buttons = [
        (&mut input.jump, 2.0, 2.0),
        (&mut input.climb, 0.4, 5.0),
        (&mut input.release, 0.3, 9.0),
        (&mut input.run, 0.3, 0.6),
        (&mut input.crouch, 0.1, 1.0),
        (&mut input.spin, 0.3, 9.0),
        (&mut input.dash, 0.3, 9.0),
        (&mut input.holding, 0.03, 2.0),
    ];
    for (down, presses, releases) in buttons {
        *down ^= now_and_then(if *down { releases } else { presses });
    }
    if turns {
        input.movement =
            yawed(rng.gen_range(0.0..360.0)) * Vec3::Z * rng.gen_range(0.0f32..3.0).min(1.0);
        input.shimmy = rng.gen_range(-2.0f32..2.0).clamp(-1.0, 1.0);
    }
}

fn hands_are_on_a_lip(sim: &Sim) {
    let head = sim.feet() + Vec3::Y * HEIGHT;
    for hand in sim.hands() {
        assert!(sim.distance_to_solids(hand) < 0.03, "a hand is off the lip at t = {}", sim.time);
        assert!(hand.distance(head) < HEIGHT / 2.0, "a hand is out of reach at t = {}", sim.time);
    }
}

/// A body that can neither walk nor jump anywhere is stuck.
fn can_still_move(sim: &mut Sim) -> bool {
    let start = sim.feet();
    (0..16).any(|attempt| {
        sim.input = Input::moving(yawed(45.0 * attempt as f32) * Vec3::Z);
        sim.tap(|input| &mut input.release);
        (sim.input.jump, sim.input.crouch) = (attempt < 8, attempt >= 8);
        let mut has_moved = false;
        sim.watch(0.5, |sim| has_moved |= sim.feet().distance(start) > RADIUS);
        has_moved
    })
}

/// Plays one world, and returns the ticks taken and the states seen.
fn play(seed: u64) -> (u64, u32) {
    let (mut sim, mut rng) = random_world(seed);
    let (mut ticks, mut states, mut hanging) = (0, 0, 0.0);
    let (mut last_feet, mut last_speed) = (sim.feet(), 0.0f32);
    sim.watch(SECONDS_PER_WORLD, |sim| {
        let (feet, dt) = (sim.feet(), 1.0 / sim.conditions.hz);
        let speed = feet.distance(last_feet) / dt;
        assert!(
            speed <= (last_speed + 5.0).max(20.0),
            "a pop of {speed} m/s in {} at t = {}",
            sim.state(),
            sim.time
        );
        assert!(
            feet.x.abs().max(feet.z.abs()) < YARD && feet.y > -STEP - 0.02,
            "left the yard, to {feet} at t = {}",
            sim.time
        );
        hanging = if sim.state() == State::Hang { hanging + dt } else { 0.0 };
        if hanging > 0.3 {
            hands_are_on_a_lip(sim);
        }
        (last_feet, last_speed, ticks, states) =
            (feet, speed, ticks + 1, states | 1 << sim.state().index());
        mash(sim, &mut rng);
    });
    assert!(can_still_move(&mut sim), "stuck in {} at {}", sim.state(), sim.feet());
    assert_eq!(sim.count(Event::Freed) + sim.count(Event::Crushed), 0);
    (ticks, states)
}

/// Worlds in which a long swing meets a corner.
#[rstest]
fn a_corner_keeps_the_hands_in_reach(#[values(1425, 1530, 1765)] seed: u64) {
    let (_, states) = play(seed);
    assert_ne!(states & 1 << State::Hang.index(), 0);
}

#[test]
fn the_laws_hold_whatever_is_pressed() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (wanted, mut seed) =
        (number("CLAMBER_MASH_TICKS", QUICK_TICKS), number("CLAMBER_MASH_SEED", 0));
    let (mut ticks, mut states, mut failed) = (0, 0u32, Vec::new());
    while ticks < wanted && failed.len() < 20 {
        match std::panic::catch_unwind(|| play(seed)) {
            Ok(played) => (ticks, states) = (ticks + played.0, states | played.1),
            Err(_) => failed.push(seed),
        }
        seed += 1;
    }
    assert!(failed.is_empty(), "these seeds failed, in {ticks} ticks: {failed:?}");
    println!("{ticks} ticks, up to seed {seed}");
    if wanted >= QUICK_TICKS {
        assert_eq!(
            states.count_ones() as usize,
            State::NAMES.len() - 1,
            "a built-in state was never reached: {states:b}"
        );
    }
}
