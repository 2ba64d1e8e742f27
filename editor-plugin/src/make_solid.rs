//! Make Solid: a static body and colliders for each selected model, as one undo step.

use fyrox::core::log::Log;
use fyrox::scene::graph::SubGraph;
use fyrox_adapter::SolidPlan;
use fyroxed_base::Editor;
use fyroxed_base::command::{Command, CommandContext, CommandTrait};
use fyroxed_base::scene::commands::GameSceneContext;
use fyroxed_base::scene::{GameScene, Selection};
use fyroxed_base::world::selection::GraphSelection;

use crate::create::do_in_daylight;
use crate::prelude::*;
use crate::selection::select;

/// Makes the selected nodes solid, and selects their bodies. The log tells of those it cannot.
pub(crate) fn selection(editor: &mut Editor) {
    let entry = editor.scenes.current_scene_entry_ref();
    let Some(scene) = entry.controller.downcast_ref::<GameScene>() else { return };
    let selected = entry.selection.as_graph().map_or(&[][..], GraphSelection::nodes);
    if selected.is_empty() {
        return Log::warn("Make Solid: select the meshes or the model first.");
    }
    let plans = SolidPlan::all(
        &editor.engine.scenes[scene.scene].graph,
        scene.scene_content_root,
        selected,
    );
    let tell = |error: &_| Log::warn(format!("Make Solid: {error}."));
    let parts: Vec<_> =
        plans.into_iter().filter_map(|plan| plan.inspect_err(tell).ok()).map(Part::new).collect();
    if !parts.is_empty() {
        let command = Command::new(MakeSolid { parts, selection_before: entry.selection.clone() });
        do_in_daylight(editor, "Make Solid", command);
    }
}

#[derive(Debug)]
struct MakeSolid {
    parts: Vec<Part>,
    selection_before: Selection,
}

#[derive(Debug)]
struct Part {
    plan: SolidPlan,
    body: Handle<RigidBody>,
    /// The body while it is undone. A redo puts it back, since later commands know its handle.
    undone: Option<SubGraph>,
}

impl Part {
    fn new(plan: SolidPlan) -> Self {
        Self { plan, body: Handle::NONE, undone: None }
    }
}

impl CommandTrait for MakeSolid {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Make Solid".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        let graph = &mut context.scene.graph;
        for part in &mut self.parts {
            part.body = match part.undone.take() {
                Some(body) => graph.put_sub_graph_back(body).transmute(),
                None => part.plan.build(graph),
            };
            part.plan.attach(graph, part.body);
        }
        let bodies = self.parts.iter().map(|part| part.body.to_base()).collect();
        select(context, Selection::new(GraphSelection::from_list(bodies)));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        for part in self.parts.iter_mut().rev() {
            part.plan.detach(&mut context.scene.graph);
            part.undone = Some(context.scene.graph.take_reserve_sub_graph(part.body.to_base()));
        }
        select(context, self.selection_before.clone());
    }

    fn finalize(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        let undone = self.parts.iter_mut().filter_map(|part| part.undone.take());
        for body in undone {
            graph.forget_sub_graph(body);
        }
    }
}
