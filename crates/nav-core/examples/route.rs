//! A character finds its own way over a gap and up a wall.

use nav_core::glam::Vec3;
use nav_core::ledge_core::rapier::Sandbox;
use nav_core::ledge_core::{Bounds, Capsule};
use nav_core::player_fsm::{Character, Moment, Settings, Tuning};
use nav_core::{Follower, Map};

fn main() {
    let mut scene = Sandbox::default();
    scene.add_block([-2.0, -9.0, -2.0], [2.0, 0.0, 2.0]);
    scene.add_block([-2.0, -9.0, 4.5], [2.0, 0.0, 8.0]);
    scene.add_block([-2.0, -9.0, 8.0], [2.0, 2.8, 12.0]);

    let (settings, mut character, dt) = (Settings::default(), Character::default(), 1.0 / 60.0);
    let tuning = Tuning::scaled(&settings, 1.0);
    let spine = tuning.capsule().spine(Vec3::ZERO, Vec3::Y);
    let (body, _) =
        scene.add_character(Vec3::ZERO, Capsule { spine, radius: tuning.capsule().radius });

    let bounds = Bounds::between(Vec3::splat(-20.0), Vec3::splat(20.0));
    let (mut map, mut follower) = (Map::new(&settings, 1.0, Vec3::Y, bounds), Follower::default());
    follower.go_to(Vec3::new(1.0, 2.8, 11.0));

    for _ in 0..600 {
        scene.step(dt);
        let (feet, velocity) = (scene.bodies[body].translation(), scene.bodies[body].linvel());
        let command = {
            let mut world = scene.world(Some(body), &());
            follower.plan(&mut map, &mut world, &character, feet, 300);
            let input = follower.steer(&map, &character, feet, dt);
            character.tick(&Moment::new(feet, velocity, Vec3::Y, dt), &input, &tuning, &mut world)
        };
        scene.bodies[body].set_linvel(command.velocity, true);
        for event in command.events() {
            println!("{event:?} at {:.2}", command.feet);
        }
        if let Some(news) = follower.take_news() {
            println!("{news:?} at {feet:.2}");
        }
    }
}
