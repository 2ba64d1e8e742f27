//! Mashing the controls in random worlds.
//!
//! `CLAMBER_MASH_TICKS` sets how many ticks to play, and `CLAMBER_MASH_SEED` the first world. With
//! `CLAMBER_MASH_KINEMATIC` set, the body is kinematic.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::harness::*;
use crate::places::*;
use player_fsm::ledge_core::{ColliderState, Pose};

const QUICK_TICKS: u64 = 150_000;
const SECONDS_PER_WORLD: f32 = 30.0;
const YARD: f32 = 7.0;
/// The other moves are always on, and their buttons are pressed in furnished worlds.
const SWITCHES_BY_CHANCE: usize = 8;

/// The switch of each move that is off by default, or that others do without.
pub fn switches(settings: &mut Settings) -> [&mut bool; 12] {
    [
        &mut settings.hops.enabled,
        &mut settings.vault.enabled,
        &mut settings.mantle.enabled,
        &mut settings.air_jump.enabled,
        &mut settings.spin.enabled,
        &mut settings.dash.enabled,
        &mut settings.wall_slide.enabled,
        &mut settings.wall_jump.enabled,
        &mut settings.glide.enabled,
        &mut settings.stomp.enabled,
        &mut settings.carry.enabled,
        &mut settings.crawl.enabled,
    ]
}

/// A walled yard of tilted boxes, hulls, cylinders and balls, on a floor or on terrain.
/// One with an odd seed is furnished too.
pub fn random_world(seed: u64) -> (Sim, TestRng) {
    let (mut sim, mut rng) = bare_world(seed);
    if seed % 2 == 1 {
        furnish(&mut sim, &mut rng);
    }
    (sim, rng)
}

fn body_kind() -> ProxyKind {
    if std::env::var_os("CLAMBER_MASH_KINEMATIC").is_some() {
        ProxyKind::Kinematic
    } else {
        ProxyKind::Dynamic
    }
}

fn bare_world(seed: u64) -> (Sim, TestRng) {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let stuff = [Stuff::Boxes, Stuff::Meshes, Stuff::Hulls][rng.gen_range(0..3)];
    let hz = [20.0, 30.0, 60.0, 60.0, 120.0, 240.0][rng.gen_range(0..6)];
    let mut sim = Sim::new(Conditions {
        hz,
        scale: [1.0 / 3.0, 1.0, 1.0, 3.0][rng.gen_range(0..4)],
        stuff,
        body: body_kind(),
    });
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
        for (index, switch) in switches(settings).into_iter().enumerate() {
            *switch = index >= SWITCHES_BY_CHANCE || has_every_move || rng.gen_bool(0.5);
        }
        settings.lift.use_spring = rng.gen_bool(0.5);
    });
    (sim, rng)
}

/// Marks some of a yard's scenery, and adds volumes, poles, rails and things to carry.
fn furnish(sim: &mut Sim, rng: &mut TestRng) {
    let scenery = sim.scene.colliders.iter().filter(|(_, it)| {
        it.user_data == 0 && it.compute_aabb().extents().max_element() < 7.0 * sim.conditions.scale
    });
    for handle in scenery.map(|(handle, _)| handle).collect::<Vec<_>>() {
        sim.scene.colliders[handle].user_data =
            [0, 0, LADDER, IVY, IVY, BOUNCY][rng.gen_range(0..6)];
        let amend: [fn(&mut ColliderState); 3] =
            [|_| {}, |it| it.grip = 0.1, |it| it.speed_factor = 0.5];
        sim.amend(handle, amend[rng.gen_range(0..3)]);
    }
    let mut point = |heights: std::ops::Range<f32>| {
        vec3(rng.gen_range(-6.0..6.0), rng.gen_range(heights), rng.gen_range(-6.0..6.0))
    };
    let (mut river, mut mire) = (Volume::water(), Volume::default());
    (river.flow, mire.speed_factor) = (point(-1.0..1.0) / 4.0, 0.5);
    let tilted = Volume::with_gravity(Gravity::Along(point(-30.0..-10.0)));
    for volume in [Volume::water(), river, Volume::wind(point(0.0..12.0)), mire, tilted] {
        let top = point(0.5..4.0);
        sim.volume((top - 3.0).with_y(-1.0).into(), (top + 3.0).with_y(top.y).into(), volume);
    }
    for by_hands in [false, true] {
        let heights = || if by_hands { 2.5..5.0 } else { 0.3..2.5 };
        sim.rail(&[point(heights()), point(heights()), point(heights())], by_hands);
        sim.add(ColliderBuilder::cylinder(3.0, 0.1).translation(point(2.9..3.0)).user_data(POLE));
    }
    for _ in 0..4 {
        sim.loose(point(5.0..6.0), ColliderBuilder::cuboid(0.25, 0.2, 0.3).mass(8.0));
    }
}

/// A furnished yard with built ladders, a raft, large crates, and by chance a lane and a turntable.
fn mixed_world(seed: u64) -> (Sim, TestRng) {
    let (mut sim, mut rng) = bare_world(seed);
    furnish(&mut sim, &mut rng);
    mix(&mut sim, &mut rng);
    sim.minds_loose_bodies = false;
    (sim, rng)
}

/// A yard in which the buttons of some built-in moves also begin a game's own.
pub fn world_with_game_moves(seed: u64) -> (Sim, TestRng) {
    let (mut sim, rng) = random_world(seed);
    crate::game_moves::add_all(&mut sim.moves);
    (sim, rng)
}

fn mix(sim: &mut Sim, rng: &mut TestRng) {
    for x in [-4.0, 0.0, 4.0] {
        let (top, lean) = (rng.gen_range(2.0..4.0), rng.gen_range(-20.0f32..43.0).max(0.0));
        let width = rng.gen_bool(0.7).then(|| rng.gen_range(0.4..0.7));
        let wall = sim.ladder(vec3(x, 0.0, 2.0), top, lean, width, rng.gen_range(0.0..1.1)) + 0.1;
        sim.block([x - 1.0, 0.0, wall], [x + 1.0, top, YARD]);
    }
    for place in [vec3(0.0, 9.0, -3.0), vec3(0.0, 9.0, 1.5), vec3(3.0, 9.0, -3.0)] {
        let half = rng.gen_range(0.25..0.6);
        sim.loose(place, ColliderBuilder::cuboid(half, half, half).mass(rng.gen_range(5.0..40.0)));
    }
    sim.loose(vec3(-4.0, 9.0, -4.0), ColliderBuilder::cuboid(1.2, 0.15, 1.2).density(300.0));
    sim.lane = rng.gen_bool(0.3).then(|| Lane::new(Vec3::ZERO, Vec3::Z));
    if rng.gen_bool(0.3) {
        let (disc, speed) = (ColliderBuilder::cylinder(0.1, 3.0), rng.gen_range(20.0..90.0));
        sim.platform(Drive::Velocity, disc, move |t| Pose {
            position: Vec3::Y * 7.0,
            rotation: yawed(speed * t),
        });
        for turn in 0..4u8 {
            let place = yawed(90.0 * f32::from(turn)) * vec3(1.0, 7.4, 0.0);
            sim.loose(place, ColliderBuilder::cuboid(0.25, 0.25, 0.25).mass(8.0));
        }
    }
}

pub fn mash(sim: &mut Sim, rng: &mut TestRng) {
    let mut now_and_then =
        |per_second: f32| rng.gen_bool(f64::from(per_second / sim.conditions.hz));
    let is_furnished = !sim.notes.volumes.is_empty();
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
    let more = [
        (&mut input.glide, 0.3, 1.0),
        (&mut input.stomp, 0.15, 9.0),
        (&mut input.carry, 0.5, 9.0),
        (&mut input.throw, 0.1, 9.0),
    ];
    for (down, presses, releases) in
        buttons.into_iter().chain(more.into_iter().filter(|_| is_furnished))
    {
        *down ^= now_and_then(if *down { releases } else { presses });
    }
    if turns {
        input.movement =
            yawed(rng.gen_range(0.0..360.0)) * Vec3::Z * rng.gen_range(0.0f32..3.0).min(1.0);
        input.shimmy = rng.gen_range(-2.0f32..2.0).clamp(-1.0, 1.0);
        if is_furnished {
            input.ascend = rng.gen_range(-1.0f32..2.0).clamp(-1.0, 1.0);
        }
    }
}

/// Under a slanting gravity, the body's axis slants too.
fn above_soles(sim: &Sim, height: f32) -> Vec3 {
    sim.feet() + sim.command.as_ref().map_or(Vec3::Y, |it| it.up) * height
}

fn hands_are_on_a_lip(sim: &Sim) {
    let head = above_soles(sim, HEIGHT);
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
fn play((mut sim, mut rng): (Sim, TestRng)) -> (u64, u32) {
    let (mut ticks, mut states, mut hanging, mut dented) = (0, 0, 0.0, 0.0);
    let (mut last_belly, mut last_speed) = (above_soles(&sim, STEP.midpoint(HEIGHT)), 0.0f32);
    let wind = sim
        .notes
        .volumes
        .values()
        .map(|it| it.flow.with_y(0.0).length() / sim.conditions.scale)
        .fold(0.0, f32::max);
    sim.watch(SECONDS_PER_WORLD, |sim| {
        let (feet, dt) = (sim.feet(), 1.0 / sim.conditions.hz);
        // The body turns about its middle, which swings the soles.
        let belly = above_soles(sim, STEP.midpoint(HEIGHT));
        let speed = belly.distance(last_belly) / dt;

        // A dash adds to what the wind has given.
        let tailwind = if sim.state() == State::Dash { wind } else { 0.0 };
        assert!(
            speed <= (last_speed + 5.0).max(20.0 + tailwind),
            "a pop of {speed} m/s in {} at t = {}",
            sim.state(),
            sim.time
        );
        assert!(
            belly.x.abs().max(belly.z.abs()) < YARD && feet.y > -STEP - 0.02,
            "left the yard, to {feet} at t = {}",
            sim.time
        );
        // In a heap, a crate bounces off another into the body within one step. Only the solver can part them.
        let dent = sim.overlap_with(true);
        dented = if dent > sim.allowed_overlap { dented + dt } else { 0.0 };
        assert!(
            dent < RADIUS && dented < 0.25,
            "{dent} m inside a solid that is loose at t = {}",
            sim.time
        );
        hanging = if sim.state() == State::Hang { hanging + dt } else { 0.0 };
        if hanging > 0.3 {
            hands_are_on_a_lip(sim);
        }
        (last_belly, last_speed, ticks, states) =
            (belly, speed, ticks + 1, states | 1 << sim.state().index());
        mash(sim, &mut rng);
    });
    assert!(can_still_move(&mut sim), "stuck in {} at {}", sim.state(), sim.feet());
    assert_eq!(sim.count(Event::Freed) + sim.count(Event::Crushed), 0);
    (ticks, states)
}

/// Worlds in which a long swing meets a corner.
#[rstest]
fn a_corner_keeps_the_hands_in_reach(#[values(1425, 1530, 1765)] seed: u64) {
    let (_, states) = play(bare_world(seed));
    assert_ne!(states & 1 << State::Hang.index(), 0);
}

#[rstest]
#[case::a_crate_spins_into_the_body(3139, State::Dash)]
#[case::a_crate_glances_off_a_block_beside_the_head(3913, State::ZipLine)]
#[case::a_crate_tumbles_against_a_wall(3871, State::Walk)]
#[case::a_load_is_dropped_in_a_dash_into_water(4379, State::Swim)]
#[case::a_stomp_starts_against_a_rim(2273, State::Stomp)]
#[case::a_hand_trails_round_a_corner(3659, State::Hang)]
fn the_laws_hold_in_a_hard_world(#[case] seed: u64, #[case] state: State) {
    let (_, states) = play(random_world(seed));
    assert_ne!(states & 1 << state.index(), 0);
}

#[rstest]
#[case::yards(random_world)]
#[case::mixed(mixed_world)]
#[case::with_game_moves(world_with_game_moves)]
fn the_laws_hold_whatever_is_pressed(#[case] world: fn(u64) -> (Sim, TestRng)) {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (wanted, mut seed) =
        (number("CLAMBER_MASH_TICKS", QUICK_TICKS), number("CLAMBER_MASH_SEED", 0));
    let (mut ticks, mut states, mut failed) = (0, 0u32, Vec::new());
    while ticks < wanted && failed.len() < 20 {
        match std::panic::catch_unwind(|| play(world(seed))) {
            Ok(played) => (ticks, states) = (ticks + played.0, states | played.1),
            Err(_) => failed.push(seed),
        }
        seed += 1;
    }
    assert!(failed.is_empty(), "these seeds failed, in {ticks} ticks: {failed:?}");
    println!("{ticks} ticks, up to seed {seed}");
    if wanted >= QUICK_TICKS {
        let custom = 1 << State::Custom(player_fsm::CustomState(0)).index();
        assert_eq!(
            (states | custom).count_ones() as usize,
            State::NAMES.len(),
            "a built-in state was never reached: {states:b}"
        );
    }
}
