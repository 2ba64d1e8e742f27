//! A player walks away from a camera that follows, on plain rapier.

use camera_core::{Lens, Orbit, OrbitSettings, Subject};
use gameplay_core::{Action, Controls, Reading};
use player_fsm::Controller;
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::rapier::{ProxyKind, RapierCharacter};

fn main() {
    let (mut scene, dt) = (Sandbox::default(), 1.0 / 60.0);
    scene.add_block([-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
    let Sandbox { bodies, colliders, .. } = &mut scene;
    let mut hero =
        RapierCharacter::new(Controller::default(), ProxyKind::Dynamic, bodies, colliders);
    let (mut controls, mut orbit) = (Controls::default(), Orbit::default());
    for _ in 0..120 {
        scene.step(dt);
        let mut reading = Reading::through(&orbit);
        reading.hold(Action::Forward, true);
        hero.step(&controls.read(&reading, &hero.controller, dt), &scene.queries(), &(), dt);
        hero.apply(&mut scene.bodies, &mut scene.colliders);
        let (subject, world) =
            (Subject::of(&hero.controller, 1.0), hero.world(&scene.queries(), &()));
        orbit.update(&OrbitSettings::default(), &Lens::default(), &subject, &world, dt);
    }
    println!(
        "the soles are at {:.2}, and the camera shows {:.2?}",
        hero.controller.feet(),
        orbit.picture()
    );
}
