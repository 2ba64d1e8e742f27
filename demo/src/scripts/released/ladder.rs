//! A state of the game's own.

use std::sync::{Arc, Mutex};

use fyrox_adapter::player_fsm::{CustomState, CustomStep, Rules, Situation};

use crate::prelude::*;

const SPEED: f32 = 2.5;

/// A ladder whose foot is this node, climbed by pushing along the node's +Z.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "61b3d8f5-7c09-4e24-a9b6-d482f0c1e729")]
#[visit(optional)]
pub struct Ladder {
    /// From its foot to the top that it leads onto (m).
    pub height: f32,
}

struct Rungs {
    foot: Vec3,
    toward_wall: Vec3,
    height: f32,
}

impl Rules for Rungs {
    fn enter(&mut self, now: &Situation) -> Option<CustomState> {
        let offset = now.feet - self.foot;
        let is_at_it =
            offset.with_y(0.0).length() < 0.5 && (-0.1..self.height - 0.5).contains(&offset.y);
        (is_at_it
            && now.input.movement.dot(self.toward_wall) > 0.5
            && now.velocity.dot(self.toward_wall) >= 0.0)
            .then_some(CustomState(1))
    }

    fn step(&mut self, _: CustomState, now: &Situation) -> CustomStep {
        let (height, push) = (now.feet.y - self.foot.y, now.input.movement.dot(self.toward_wall));
        if now.jump_pressed || (height <= 0.0 && push < 0.0) {
            CustomStep::leaving(Vec3::Y * 2.0 - self.toward_wall * 4.0)
        } else if height >= self.height {
            CustomStep::leaving(Vec3::Y * 2.0 + self.toward_wall * 3.0)
        } else {
            CustomStep::moving(Vec3::Y * SPEED * push, self.toward_wall)
        }
    }
}

impl ScriptTrait for Ladder {
    fn on_start(&mut self, context: &mut ScriptContext) -> GameResult {
        let graph = &mut context.scene.graph;
        let pose = world_pose(graph, context.handle);
        let rungs = Rungs {
            foot: pose.position,
            toward_wall: pose.rotation * Vec3::Z,
            height: self.height,
        };
        if let Some(player) = crate::scripts::player(graph, &mut Handle::default()) {
            graph
                .try_get_script_of_mut::<Character>(player)?
                .set_rules(Arc::new(Mutex::new(rungs)));
        }
        Ok(())
    }
}
