//! A stick figure is described, recognised and posed through a climb, on plain rapier.

use pose_core::glam::{Vec3, vec3};
use pose_core::ledge_core::rapier::Sandbox;
use pose_core::player_fsm::rapier::{ProxyKind, RapierCharacter};
use pose_core::player_fsm::{Controller, Input, State};
use pose_core::{Bone, Cue, Figure, FigureError, Poser, Repertoire, Skeleton, Transform};

/// An engine would list its model's nodes here, parents first.
fn stick_figure() -> Result<Skeleton, FigureError> {
    let mut bones = Vec::new();
    let mut add = |name: &str, parent, translation| {
        bones.push(Bone::new(name, parent, Transform { translation, ..Transform::default() }));
        Some(bones.len() - 1)
    };
    let hips = add("hips", None, Vec3::Y * 0.95);
    let chest = add("chest", hips, Vec3::Y * 0.3);
    add("head", chest, Vec3::Y * 0.3);
    for (side, x) in [("l", 1.0), ("r", -1.0)] {
        let arm = add(&format!("upper_arm.{side}"), chest, vec3(0.18 * x, 0.2, 0.0));
        let forearm = add(&format!("forearm.{side}"), arm, Vec3::X * 0.28 * x);
        add(&format!("hand.{side}"), forearm, Vec3::X * 0.28 * x);
        let thigh = add(&format!("thigh.{side}"), hips, Vec3::X * 0.1 * x);
        let shin = add(&format!("shin.{side}"), thigh, Vec3::Y * -0.43);
        add(&format!("foot.{side}"), shin, Vec3::Y * -0.43);
    }
    Skeleton::new(bones)
}

fn main() -> Result<(), FigureError> {
    let skeleton = stick_figure()?;
    let joints = skeleton.recognize();
    println!("{joints}");
    let mut poser = Poser::new(Repertoire::new(Figure::new(&skeleton, &joints)?));

    let mut scene = Sandbox::default();
    scene.add_block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    scene.add_block([-3.0, 0.0, 3.0], [3.0, 2.8, 6.0]);
    let mut hero = RapierCharacter::new(
        Controller::default(),
        ProxyKind::Dynamic,
        &mut scene.bodies,
        &mut scene.colliders,
    );
    let dt = 1.0 / 60.0;
    scene.step(dt);

    for _ in 0..180 {
        let feet = hero.controller.feet();
        let mut input = Input::moving(if feet.y < 2.0 { Vec3::Z } else { Vec3::ZERO });
        input.jump = feet.z > 2.0;
        input.climb = hero.controller.state() == State::Hang;
        let command = hero.step(&input, &scene.queries(), &(), dt).clone();
        hero.apply(&mut scene.bodies, &mut scene.colliders);
        scene.step(dt);

        // An engine would now copy `poser.model_transform()` and `poser.transforms()` to its nodes.
        let (character, tuning) = (hero.controller.character(), hero.controller.tuning());
        poser.pose(
            &Cue::new(character, &command, tuning, dt),
            &mut hero.world(&scene.queries(), &()),
        );
        for plant in poser.plants() {
            println!(
                "{}: {:?} {:?} at {:.2}",
                character.state(),
                plant.side,
                plant.extremity,
                plant.point
            );
        }
    }
    Ok(())
}
