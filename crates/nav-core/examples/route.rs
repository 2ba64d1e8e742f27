//! A character finds its own way over a gap and up a wall.

use nav_core::glam::Vec3;
use nav_core::ledge_core::Bounds;
use nav_core::ledge_core::rapier::Sandbox;
use nav_core::player_fsm::Controller;
use nav_core::player_fsm::rapier::{ProxyKind, RapierCharacter};
use nav_core::{Follower, Map};

fn main() {
    let mut scene = Sandbox::default();
    scene.add_block([-2.0, -9.0, -2.0], [2.0, 0.0, 2.0]);
    scene.add_block([-2.0, -9.0, 4.5], [2.0, 0.0, 8.0]);
    scene.add_block([-2.0, -9.0, 8.0], [2.0, 2.8, 12.0]);

    let mut hero = RapierCharacter::new(
        Controller::default(),
        ProxyKind::Dynamic,
        &mut scene.bodies,
        &mut scene.colliders,
    );
    let (settings, dt) = (hero.controller.profile().settings(), 1.0 / 60.0);

    let bounds = Bounds::between(Vec3::splat(-20.0), Vec3::splat(20.0));
    let (mut map, mut follower) = (Map::new(settings, 1.0, Vec3::Y, bounds), Follower::default());
    follower.go_to(Vec3::new(1.0, 2.8, 11.0));

    for _ in 0..600 {
        scene.step(dt);
        let (character, feet) = (hero.controller.character(), hero.controller.feet());
        follower.plan(&mut map, &mut hero.world(&scene.queries(), &()), character, feet, 300);
        let input = follower.steer(&map, character, feet, dt);
        for event in hero.step(&input, &scene.queries(), &(), dt).events() {
            println!("{event:?} at {feet:.2}");
        }
        hero.apply(&mut scene.bodies, &mut scene.colliders);
        if let Some(news) = follower.take_news() {
            println!("{news:?} at {feet:.2}");
        }
    }
}
