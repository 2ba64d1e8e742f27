//! A character runs at a wall, jumps, catches the lip and climbs it, on plain rapier.

use player_fsm::glam::Vec3;
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use player_fsm::{Controller, Input, State};

fn main() {
    let (mut scene, dt) = (Sandbox::default(), 1.0 / 60.0);
    scene.add_block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    scene.add_block([-3.0, 0.0, 3.0], [3.0, 2.6, 6.0]);
    let mut hero = RapierCharacter::new(
        Controller::default(),
        ProxyKind::Dynamic,
        &mut scene.bodies,
        &mut scene.colliders,
    );

    for _ in 0..180 {
        scene.step(dt);
        let feet = hero.controller.feet();
        let mut input = Input::moving(if feet.y < 2.0 { Vec3::Z } else { Vec3::ZERO });
        input.jump = feet.z > 2.0;
        input.climb = hero.controller.state() == State::Hang;

        for event in hero.step(&input, &scene.queries(), &(), dt).events() {
            println!("{event:?} at {feet:.2}");
        }
        hero.apply(&mut scene.bodies, &mut scene.colliders);
    }
}
