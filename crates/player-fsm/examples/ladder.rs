//! A state of the game's own: a ladder, added without touching the controller.

use std::sync::{Arc, Mutex};

use player_fsm::glam::Vec3;
use player_fsm::ledge_core::rapier::Sandbox;
use player_fsm::rapier::{BodyKind, RapierCharacter};
use player_fsm::{Controller, CustomState, CustomStep, Input, Rules, Situation};

const DT: f32 = 1.0 / 60.0;

/// A ladder up a wall that faces -Z.
struct Ladder {
    foot: Vec3,
    height: f32,
}

impl Rules for Ladder {
    fn enter(&mut self, now: &Situation) -> Option<CustomState> {
        let offset = now.feet - self.foot;
        let is_at_it = offset.with_y(0.0).length() < 0.4 && offset.y < self.height - 0.5;
        (is_at_it && now.input.movement.z > 0.5).then_some(CustomState(1))
    }

    fn step(&mut self, _: CustomState, now: &Situation) -> CustomStep {
        let (height, push) = (now.feet.y - self.foot.y, now.input.movement.z);
        if now.jump_pressed || (height <= 0.0 && push < 0.0) {
            CustomStep::leaving(Vec3::new(0.0, 2.0, -4.0))
        } else if height >= self.height {
            CustomStep::leaving(Vec3::new(0.0, 2.0, 3.0))
        } else {
            CustomStep::moving(Vec3::Y * 2.5 * push, Vec3::Z)
        }
    }
}

fn main() {
    let mut scene = Sandbox::default();
    scene.add_block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]);
    scene.add_block([-3.0, 0.0, 2.0], [3.0, 5.0, 30.0]);
    let mut controller = Controller::default();
    let ladder = Ladder { foot: Vec3::Z * 2.0, height: 5.0 };
    controller.rules_mut().add("ladder", Arc::new(Mutex::new(ladder)));
    let mut hero = RapierCharacter::new(
        controller,
        BodyKind::Dynamic,
        &mut scene.bodies,
        &mut scene.colliders,
    );

    for _ in 0..200 {
        scene.step(DT);
        let command = hero.step(&Input::moving(Vec3::Z), &scene.queries(), &(), DT);
        command.events().iter().for_each(|event| println!("{event:?} at {:.2}", command.feet));
        hero.apply(&mut scene.bodies, &mut scene.colliders);
    }
}
