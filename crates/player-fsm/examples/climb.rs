//! A character runs at a wall, jumps, catches the lip and climbs it, on plain rapier.

use player_fsm::glam::Vec3;
use player_fsm::ledge_core::Capsule;
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::{Character, Input, Moment, State, Tuning};

fn main() {
    let mut scene = Sandbox::default();
    scene.add_block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    scene.add_block([-3.0, 0.0, 3.0], [3.0, 2.6, 6.0]);

    let (tuning, mut character, dt) = (Tuning::default(), Character::default(), 1.0 / 60.0);
    let spine = tuning.capsule().spine(Vec3::ZERO, Vec3::Y);
    let (body, _) =
        scene.add_character(Vec3::ZERO, Capsule { spine, radius: tuning.capsule().radius });

    for _ in 0..180 {
        scene.step(dt);
        let (feet, velocity) = (scene.bodies[body].translation(), scene.bodies[body].linvel());

        let mut input = Input::moving(if feet.y < 2.0 { Vec3::Z } else { Vec3::ZERO });
        input.jump = feet.z > 2.0;
        input.climb = character.state() == State::Hang;

        let moment = Moment::new(feet, velocity, Vec3::Y, dt);
        let command = character.tick(&moment, &input, &tuning, &mut scene.world(Some(body), &()));
        scene.bodies[body].set_linvel(command.velocity, true);
        for event in command.events() {
            println!("{event:?} at {:.2}", command.feet);
        }
    }
}
