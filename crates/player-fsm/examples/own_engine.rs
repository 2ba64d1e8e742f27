//! A character climbs a wall in an "engine" that is only a list of shapes, and has no physics step.

use player_fsm::glam::Vec3;
use player_fsm::ledge_core::collision::{
    Geometry, Scene, SceneCollider, SceneWorld, Shape, ShapeError,
};
use player_fsm::ledge_core::{BodyId, Bounds, ColliderId, Pose, Surface};
use player_fsm::{Controller, Input, State};

struct Block {
    id: u64,
    shape: Shape,
    position: [f32; 3],
}

impl SceneCollider for &Block {
    fn id(&self) -> ColliderId {
        ColliderId(self.id)
    }

    fn geometry(&self) -> Geometry<'_> {
        self.shape.geometry()
    }

    fn pose(&self) -> Pose {
        Pose { position: self.position.into(), ..Pose::default() }
    }
}

struct Level<'a>(&'a [Block]);

impl<'a> Scene for Level<'a> {
    type Collider = &'a Block;

    fn colliders_in(&self, bounds: &Bounds, visit: impl FnMut(&'a Block)) {
        self.0.iter().filter(|block| block.bounds().meets(bounds)).for_each(visit);
    }

    fn collider(&self, id: ColliderId) -> Option<&'a Block> {
        self.0.iter().find(|block| block.id() == id)
    }

    fn surface(&self, block: &&Block) -> Surface {
        Surface::new(block.id(), BodyId(block.id))
    }
}

fn main() -> Result<(), ShapeError> {
    let blocks = [
        Block { id: 0, shape: Shape::cuboid([9.0, 0.5, 9.0])?, position: [0.0, -0.5, 0.0] },
        Block { id: 1, shape: Shape::cuboid([3.0, 1.3, 1.5])?, position: [0.0, 1.3, 4.5] },
    ];
    let mut hero = Controller::default();
    for _ in 0..180 {
        let feet = hero.feet();
        let mut input = Input::moving(if feet.y < 2.0 { Vec3::Z } else { Vec3::ZERO });
        (input.jump, input.climb) = (feet.z > 2.0, hero.state() == State::Hang);
        let mut world = SceneWorld::over(Level(&blocks), None);
        for event in hero.step(&input, &mut world, 1.0 / 60.0).events() {
            println!("{event:?} at {feet:.2}");
        }
    }
    Ok(())
}
