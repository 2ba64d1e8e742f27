//! A crowd's ticks on several threads.

use player_fsm::ledge_core::Capsule;
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::ledge_core::rapier::rapier3d::prelude::RigidBodyHandle;

use crate::harness::*;

const DT: f32 = 1.0 / 60.0;

/// The commands of twelve characters that run into each other and at a wall, as text.
fn play(threads: usize) -> Vec<String> {
    let (mut scene, tuning) = (Sandbox::default(), Tuning::default());
    scene.colliders.insert(cuboid(Stuff::Meshes, vec3(20.0, 1.0, 20.0)).translation(Vec3::NEG_Y));
    scene.colliders.insert(cuboid(Stuff::Meshes, vec3(9.0, 2.5, 2.0)).translation(Vec3::Z * 5.0));
    let capsule = Capsule { spine: tuning.capsule().spine(Vec3::ZERO, Vec3::Y), radius: RADIUS };
    let mut crowd: Vec<_> = (-6..6i8)
        .map(|place| {
            (Character::default(), scene.add_character(Vec3::X * f32::from(place), capsule).0)
        })
        .collect();
    let mut log = Vec::new();
    for number in 0..240 {
        scene.step(DT);
        let tick = |(character, own): &mut (Character, RigidBodyHandle)| {
            let body = &scene.bodies[*own];
            let mut input = Input::moving(vec3(-0.05 * body.translation().x, 0.0, 1.0));
            (input.jump, input.climb) = ((60..90).contains(&number), number > 150);
            let moment = Moment::new(body.translation(), body.linvel(), Vec3::Y, DT);
            character.tick(&moment, &input, &tuning, &mut scene.world(Some(*own), &()))
        };
        let commands: Vec<_> = std::thread::scope(|scope| {
            let shares = crowd.chunks_mut(12 / threads);
            let running: Vec<_> = shares
                .map(|share| scope.spawn(move || share.iter_mut().map(tick).collect::<Vec<_>>()))
                .collect();
            running.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
        });
        for ((_, body), command) in crowd.iter().zip(&commands) {
            scene.bodies[*body].set_linvel(command.velocity, true);
            log.push(format!("{command:?}"));
        }
    }
    log
}

#[test]
fn four_threads_give_the_same_bits_as_one() {
    let alone = play(1);
    assert!(alone.iter().filter(|command| command.contains("Climbed")).count() >= 6);
    assert!(play(4) == alone);
}
