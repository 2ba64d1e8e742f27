//! A follower with random goals, among saved games, loads, modifiers and edits of its level.
//!
//! `CLAMBER_MASH_WORLDS` sets how many worlds to play, and `CLAMBER_MASH_SEED` the first.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::saving::reloaded;
use crate::stage::*;

/// The islands are this far apart, and half this wide.
const PITCH: f32 = 8.0;
const HALF: f32 = 2.75;
const SECONDS: f32 = 60.0;

struct World {
    stage: Stage,
    rng: TestRng,
    /// The middle of each island's top.
    islands: Vec<Vec3>,
    /// What is switched on and off, and where.
    edits: Vec<(Handle<Node>, Vec3)>,
}

/// Six islands over nothing. Each can be jumped or climbed to, and some have a bridge, a ladder, ice or a wall.
fn world(seed: u64) -> World {
    let mut rng = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
    let mut follower = Follower::default();
    *follower.runs = rng.gen_bool(0.5);
    let (mut stage, _) = Stage::new(npc().with_follower(follower), |graph| {
        block(graph, Stuff::Box, [-HALF, -3.0, -HALF], [HALF, 0.0, HALF])
    });
    let (mut islands, mut edits) = (vec![Vec3::ZERO], Vec::new());
    for [x, z] in [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 2.0], [1.0, 2.0]] {
        let top = vec3(x * PITCH, [0.0, 0.0, 0.7, 1.6][rng.gen_range(0..4)], z * PITCH);
        let at =
            |min: [f32; 3], max: [f32; 3]| [min, max].map(|it| (top + Vec3::from(it)).to_array());
        let ([min, max], stuff) = (
            at([-HALF, -3.0, -HALF], [HALF, 0.0, HALF]),
            [Stuff::Box, Stuff::Mesh][rng.gen_range(0..2)],
        );
        match rng.gen_range(0..6) {
            0 if top.y == 0.0 => stage.ice(min, max),
            _ => _ = block(stage.graph(), stuff, min, max),
        }
        islands.push(top);
        let [min, max] = at([-0.8, -0.3, HALF], [0.8, 0.0, PITCH - HALF]);
        edits.push((block(stage.graph(), stuff, min, max).body, top + Vec3::Z * PITCH / 2.0));
        if rng.gen_bool(0.5) {
            let [min, max] = at([-1.5, 0.0, -1.3], [1.5, 2.4, -1.0]);
            edits.push((block(stage.graph(), stuff, min, max).body, top - Vec3::Z * 1.15));
        } else {
            let [min, max] = at([0.8, 0.0, 0.8], [2.2, 4.0, 2.2]);
            block(stage.graph(), stuff, min, max);
            let [min, max] = at([1.2, 0.0, 0.72], [1.8, 4.0, 0.8]);
            stage.prop(false, min, max, SurfaceMarker::with_climbing(Climbing::Ladder));
            islands.push(top + vec3(1.5, 4.0, 1.5));
        }
    }
    stage.run(0.2);
    World { stage, rng, islands, edits }
}

impl World {
    /// What no player could survive is left out: a floor that goes from under it, or a slowing in a leap.
    fn disturb(mut self) -> Self {
        let Self { stage, rng, islands, edits } = &mut self;
        let (feet, is_at_ease) = (stage.feet(), stage.character().is_grounded());
        let seconds = rng.gen_range(0.2..5.0);
        match rng.gen_range(0..8) {
            0 | 1 => stage.follower().go_to(islands[rng.gen_range(0..islands.len())]),
            2 if rng.gen_bool(0.3) => self.stage = reloaded(self.stage),
            3 => {
                _ = stage.character().add_modifier(
                    Modifier::scale(|it| &mut it.walk.speed, rng.gen_range(1.0..1.1))
                        .lasting(seconds),
                )
            }
            4 => {
                _ = stage
                    .character()
                    .add_modifier(Modifier::scale(|it| &mut it.swim.drag, 2.0).lasting(seconds))
            }
            5 if is_at_ease => stage.input().holding ^= true,
            _ => {
                let (node, place) = edits[rng.gen_range(0..edits.len())];
                let is_on = stage.graph()[node].is_enabled();
                if is_at_ease && feet.distance(place) > 2.6 {
                    stage.graph()[node].set_enabled(!is_on);
                }
            }
        }
        self
    }
}

fn play(seed: u64) {
    let mut world = world(seed);
    let mut seconds = 0.0;
    while seconds < SECONDS {
        let span = world.rng.gen_range(0.05..1.5);
        world.stage.watch(span, |stage| {
            assert!(stage.feet().y > -4.0, "fell, at {} after {seconds} s", stage.feet())
        });
        (world, seconds) = (world.disturb(), seconds + span);
    }
    world.stage.input().holding = false;
    world.stage.follower().go_to(Vec3::ZERO);
    let is_home = world.stage.gets_to(Vec3::ZERO, 60.0).is_some();
    assert!(is_home, "stuck in {} at {}", world.stage.character().state(), world.stage.feet());
}

#[test]
fn it_neither_falls_nor_sticks() {
    let number = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, count) = (number("CLAMBER_MASH_SEED", 0), number("CLAMBER_MASH_WORLDS", 8));
    let failed = Vec::from_iter(
        (first..first + count).filter(|&seed| std::panic::catch_unwind(|| play(seed)).is_err()),
    );
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
}
