//! The cost of single probes, to find which one a change has slowed.

use std::hint::black_box;

use criterion::Criterion;
use player_fsm::glam::{Vec3, vec3};
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::ledge_core::{Body, Probes, Reach};

fn main() {
    let mut scene = Sandbox::default();
    scene.add_block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    scene.add_block([-0.3, 0.0, 0.4], [3.0, 3.0, 3.0]);
    scene.step(0.0);
    let (world, body) = (scene.world(None, &()), Body::default());
    let (probes, reach, falling) =
        (Probes::new(&world, &body, Vec3::Y), Reach::of(&body), vec3(0.0, 1.3, 0.0));
    let ledge = probes.grab(falling, Vec3::Z, &reach).expect("the block is a ledge");
    let (hold, hanging) = (&ledge.hold, probes.hanging_feet(&ledge.hold));
    assert!(
        probes.shimmy(hold, 0.02, &reach).is_ok() && probes.corner(hold, 1.0, 0.02, &reach).is_ok()
    );

    let mut criterion = Criterion::default().configure_from_args();
    criterion
        .bench_function("ground", |bench| bench.iter(|| probes.ground(black_box(Vec3::ZERO), 0.45)))
        .bench_function("slide", |bench| {
            bench.iter(|| probes.slide(&mut black_box(Vec3::ZERO), vec3(0.1, 0.0, 0.2)))
        })
        .bench_function("grab", |bench| {
            bench.iter(|| probes.grab(black_box(falling), Vec3::Z, &reach))
        })
        .bench_function("shimmy", |bench| {
            bench.iter(|| probes.shimmy(black_box(hold), 0.02, &reach))
        })
        .bench_function("corner", |bench| {
            bench.iter(|| probes.corner(black_box(hold), 1.0, 0.02, &reach))
        })
        .bench_function("climb", |bench| {
            bench.iter(|| probes.climb(black_box(hanging), hold, &ledge.surface))
        })
        .final_summary();
}
