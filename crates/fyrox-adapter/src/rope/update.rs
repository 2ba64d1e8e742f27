//! Drawing a rope, as it hangs or as it is held.

use fyrox::core::color::Color;
use gameplay_core::Cord;
use ledge_core::Bounds;

use super::{Live, Rope};
use crate::prelude::*;
use crate::world::bodies_in;
use crate::{Character, engine, line};

const HEMP: Color = Color::opaque(Cord::COLOR[0], Cord::COLOR[1], Cord::COLOR[2]);

impl Rope {
    /// Where a character is seen to hold the rope on `own`, in its own space, at the engine's time `now`.
    fn grip(&self, graph: &Graph, own: Handle<Node>, now: f32) -> Option<Vec3> {
        let (pose, mut grip) = (engine::world_pose(graph, own), None);
        bodies_in(graph, &Bounds::at(pose.position).inflated(self.end().length() + 1.0), |body| {
            let holder = graph
                .try_get_script_of::<Character>(body)
                .ok()
                .filter(|it| it.parent() == Some(own.transmute()));
            let hands = |it: &Character| {
                Some(it.drawn_feet(graph, body, now) + Cord::grip_of(it.command()?)?)
            };
            grip = grip.or(holder.and_then(hands).map(|it| pose.to_local(it)));
        });
        grip
    }
}

impl ScriptTrait for Rope {
    /// A copy must not move the pieces of the original.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        self.live = Live::default();
        Ok(())
    }

    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let (graph, own, end, radius) =
            (&mut context.scene.graph, context.handle, self.end(), *self.thickness / 2.0);
        if self.live.fault.check(line::check_place(graph, own)).is_none() {
            return Ok(());
        }
        let pieces =
            |cord: &Cord| Vec::from_iter(cord.points().windows(2).map(|it| [it[0], it[1]]));
        if self.live.ends[1] != end
            || self.live.drawn.as_ref().is_none_or(|it| it.0.to_bits() != radius.to_bits())
        {
            self.fit(graph.try_get_mut_of_type(own)?);
            let cord = Cord::new(end);
            let tubes = line::draw(graph, own, pieces(&cord).into_iter(), radius, HEMP);
            (self.live.ends[1], self.live.drawn) = (end, Some((radius, cord, tubes)));
        }
        let grip = self.grip(graph, own, context.elapsed_time);
        if let Some((_, cord, tubes)) = &mut self.live.drawn
            && cord.advance(end, grip, engine::step_seconds(graph, context.dt))
        {
            for (&tube, ends) in tubes.iter().zip(pieces(cord)) {
                if let Ok(it) = graph.try_get_node_mut(tube) {
                    line::stretch(it, ends, radius);
                }
            }
        }
        Ok(())
    }
}
