//! A move of the game's own: a ladder, added without touching the controller.

use player_fsm::glam::Vec3;
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::rapier::{ProxyKind, RapierCharacter};
use player_fsm::{Controller, Input, Motor, Move, Outcome, Situation, Start};

const DT: f32 = 1.0 / 60.0;

/// A ladder up a wall that faces -Z.
struct Ladder {
    foot: Vec3,
    height: f32,
}

impl Move for Ladder {
    type Memory = ();

    fn check(&self, now: &Situation) -> Option<Start<()>> {
        let offset = now.feet - self.foot;
        let is_at_it = offset.with_y(0.0).length() < 0.4 && offset.y < self.height - 0.5;
        let wall = (is_at_it && now.input.movement.z > 0.5)
            .then(|| now.probes.sweep(now.feet, Vec3::Z, 0.4))??;
        Some(Start::new(()).holding(&wall.surface))
    }

    fn step(&self, _: &mut (), motor: &mut Motor) -> Outcome {
        let now = motor.now();
        if now.jump_pressed {
            motor.set_velocity(Vec3::NEG_Z * 4.0);
            motor.jump(0.5)
        } else if now.feet.y - self.foot.y >= self.height {
            motor.set_velocity(Vec3::new(0.0, 2.0, 3.0));
            Outcome::Finished
        } else {
            motor.follow(Vec3::Y * 2.5 * now.input.movement.z)
        }
    }
}

fn main() {
    let mut scene = Sandbox::default();
    scene.add_block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    scene.add_block([-3.0, 0.0, 2.0], [3.0, 5.0, 30.0]);
    let mut controller = Controller::default();
    let ladder = Ladder { foot: Vec3::Z * 2.0, height: 5.0 };
    controller.moves_mut().add("rope_ladder", ladder);
    let mut hero = RapierCharacter::new(
        controller,
        ProxyKind::Dynamic,
        &mut scene.bodies,
        &mut scene.colliders,
    );

    for _ in 0..200 {
        scene.step(DT);
        let command = hero.step(&Input::moving(Vec3::Z), &scene.queries(), &(), DT);
        for event in command.events() {
            println!("{event:?} at {:.2}", command.feet);
        }
        hero.apply(&mut scene.bodies, &mut scene.colliders);
    }
}
