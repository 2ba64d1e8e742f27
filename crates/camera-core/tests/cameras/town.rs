//! A random town, and a player who wanders about it.

use glam::{Quat, Vec3, vec3};
use ledge_core::rapier::rapier3d::prelude::{ColliderBuilder, Cuboid};
use player_fsm::Input;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub fn seeded(seed: u64) -> TestRng {
    TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4))
}

/// One mesh of ground with houses, pillars, posts and roofs. The origin is left free.
pub fn town(rng: &mut TestRng) -> ColliderBuilder {
    let mut boxes = vec![(Vec3::NEG_Y, Quat::IDENTITY, vec3(200.0, 1.0, 200.0))];
    for (x, z) in
        (-4..=4i8).flat_map(|x| (-4..=4i8).map(move |z| (x, z))).filter(|&it| it != (0, 0))
    {
        let (half, height) = match rng.gen_range(0..4) {
            0 => (
                vec3(rng.gen_range(1.0..2.5), rng.gen_range(0.5..4.0), rng.gen_range(1.0..2.5)),
                0.0,
            ),
            1 => (vec3(rng.gen_range(1.5..3.0), 2.0, 0.15), 0.0),
            2 => (Vec3::splat(rng.gen_range(0.05..0.5)).with_y(3.0), 0.0),
            _ => (vec3(3.0, 0.2, 3.0), rng.gen_range(2.2..3.5)),
        };
        let place = vec3(7.0 * f32::from(x), height + half.y, 7.0 * f32::from(z));
        boxes.push((place, Quat::from_rotation_y(rng.gen_range(0.0..3.2)), half));
    }
    let (mut points, mut triangles) = (Vec::new(), Vec::new());
    for (place, turn, half) in boxes {
        let (own, faces) = Cuboid::new(half).to_trimesh();
        triangles.extend(faces.iter().map(|it| it.map(|corner| corner + points.len() as u32)));
        points.extend(own.iter().map(|&it| place + turn * it));
    }
    ColliderBuilder::trimesh(points, triangles).unwrap()
}

/// Now and then it turns, rests or jumps.
pub fn wander(input: &mut Input, rng: &mut TestRng, dt: f32) {
    if rng.gen_bool(f64::from(dt)) {
        input.movement = Quat::from_rotation_y(rng.gen_range(0.0..6.3))
            * Vec3::Z
            * f32::from(rng.gen_bool(0.85));
    }
    input.jump ^= rng.gen_bool(f64::from(dt * if input.jump { 3.0 } else { 0.3 }));
    input.climb = true;
}
