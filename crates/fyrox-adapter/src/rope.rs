//! A rope that hangs loose.

use fyrox::core::color::Color;
use gameplay_core::Cord;
use ledge_core::Bounds;

use crate::prelude::*;
use crate::report::Once;
use crate::world::bodies_in;
use crate::{Character, engine, line};

const HEMP: Color = Color::opaque(176, 138, 84);
/// In metres.
const LONGEST: f32 = 1000.0;

/// A rope that hangs from this node, along its -Y.
///
/// Put it on a collider of its own, under any rigid body, which may move. The script makes that collider a sensor and sizes it.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b7e04c19-52da-4a36-9f81-3d6c0a85e2f4")]
#[visit(optional)]
#[non_exhaustive]
pub struct Rope {
    /// How long it is (m). Scale does not stretch it.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.25)]
    pub length: InheritableVariable<f32>,
    /// How thick it is drawn in the game (m). At 0 it is left to a model of your own.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub thickness: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Live,
}

#[derive(Clone, Debug, Default)]
struct Live {
    ends: [Vec3; 2],
    /// How thick it has been drawn, its shape, and the node of each piece.
    drawn: Option<(f32, Cord, Vec<Handle<Node>>)>,
    fault: Once,
}

impl Default for Rope {
    fn default() -> Self {
        Self::new(5.0)
    }
}

impl Rope {
    /// One of this `length`.
    pub fn new(length: f32) -> Self {
        Self { length: length.into(), thickness: 0.05.into(), live: Live::default() }
    }

    /// Its free end at rest, from its node.
    pub fn end(&self) -> Vec3 {
        Vec3::NEG_Y * if self.length.is_nan() { 0.0 } else { self.length.clamp(0.0, LONGEST) }
    }

    /// Makes `sensor` a weightless box that holds it.
    pub fn fit(&self, sensor: &mut Collider) {
        line::fit(sensor, [self.end()].into_iter());
    }

    pub(crate) fn path(&self) -> ledge_core::Rail<'_> {
        ledge_core::Rail::rope(&self.live.ends)
    }

    /// Where a character is seen to hold the rope on `own`, in its own space.
    fn grip(&self, graph: &Graph, own: Handle<Node>) -> Option<Vec3> {
        let (pose, mut grip) = (engine::world_pose(graph, own), None);
        bodies_in(graph, &Bounds::at(pose.position).inflated(self.end().length() + 1.0), |body| {
            let holder = graph
                .try_get_script_of::<Character>(body)
                .ok()
                .filter(|it| it.parent() == Some(own.transmute()));
            // The body is drawn where it is now, which its coming step has yet to change.
            let hands = holder.and_then(|it| {
                Some(it.command()?.pose?.hands.map(|hand| Some(hand? - it.command()?.feet)))
            });
            let offset = hands.and_then(|[left, right]| Some(left?.midpoint(right?)));
            grip = grip
                .or(offset.map(|it| pose.to_local(engine::world_pose(graph, body).position + it)));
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
        let grip = self.grip(graph, own);
        if let Some((_, cord, tubes)) = &mut self.live.drawn
            && cord.advance(end, grip, engine::step_seconds(graph, context.dt))
        {
            for (&tube, ends) in tubes.iter().zip(pieces(cord)) {
                graph
                    .try_get_node_mut(tube)
                    .into_iter()
                    .for_each(|it| line::stretch(it, ends, radius));
            }
        }
        Ok(())
    }
}
