//! Make Playable and Make NPC: a whole character round each selected model, as one undo step.

use fyrox::core::log::Log;
use fyrox::scene::graph::SubGraph;
use fyrox::scene::transform::Transform;
use fyrox_adapter::{Humanoid, Player, PlayerBuilder};
use fyroxed_base::Editor;
use fyroxed_base::command::{Command, CommandContext, CommandTrait};
use fyroxed_base::scene::commands::GameSceneContext;
use fyroxed_base::scene::{GameScene, Selection};
use fyroxed_base::world::selection::GraphSelection;

use crate::create::do_in_daylight;
use crate::prelude::*;
use crate::selection::select;

/// Who drives the character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Player,
    Npc,
}

impl Role {
    /// Its name in the menu.
    pub(crate) fn label(self) -> &'static str {
        if self == Self::Player { "Make Playable" } else { "Make NPC" }
    }

    /// Makes characters of the selected models, and selects them. The log tells of those it cannot.
    pub(crate) fn give_to_selection(self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_ref();
        let Some(scene) = entry.controller.downcast_ref::<GameScene>() else { return };
        let (graph, root) = (&editor.engine.scenes[scene.scene].graph, scene.scene_content_root);
        let selected = entry.selection.as_graph().map_or(&[][..], GraphSelection::nodes);
        let tell = |fault: &String| Log::warn(format!("{}: {fault}.", self.label()));
        let found =
            selected.iter().filter_map(|&it| model_of(graph, root, it).inspect_err(tell).ok());
        let mut models = GraphSelection::from_list(found.collect()).root_nodes(graph);
        models.sort();
        models.dedup();
        if selected.is_empty() {
            tell(&"select a model first".to_owned());
        } else if self == Self::Player && models.len() > 1 {
            tell(&"select one model, since each player brings a camera".to_owned());
        } else if !models.is_empty() {
            let parts = models.into_iter().map(|model| Part::new(graph, model)).collect();
            let selection_before = entry.selection.clone();
            do_in_daylight(
                editor,
                self.label(),
                Command::new(MakeCharacters { role: self, parts, selection_before }),
            );
        }
    }
}

/// The whole model that `node` is part of, since a click in the view selects only one mesh of it.
fn model_of(graph: &Graph, root: Handle<Node>, node: Handle<Node>) -> Result<Handle<Node>, String> {
    let whole = graph
        .find_up(node, &mut |it: &Node| it.is_resource_instance_root() || it.resource().is_none());
    let model = whole.map_or(node, |(model, _)| model);
    let name = graph[model].name();
    if model == root {
        return Err("select a model, and not the scene's root".to_owned());
    }
    if Character::find(graph, model).is_some() {
        return Err(format!("\"{name}\" is in a character already; add a Humanoid script to that"));
    }
    match descendants(graph, model).find(|(_, it)| it.has_component::<RigidBody>()) {
        Some((_, body)) => {
            Err(format!("\"{name}\" has the body \"{}\"; remove that first", body.name()))
        }
        None => Ok(model),
    }
}

#[derive(Debug)]
struct MakeCharacters {
    role: Role,
    parts: Vec<Part>,
    selection_before: Selection,
}

#[derive(Debug)]
struct Part {
    model: Handle<Node>,
    /// The model's parent and its place among that node's children.
    home: (Handle<Node>, usize),
    /// The transform that the model does not have now: its own, or the one in the character.
    other_transform: Transform,
    character: Option<Player>,
    /// The body while it is undone. A redo puts it back, since later commands know its handle.
    undone: Option<SubGraph>,
}

impl Part {
    fn new(graph: &Graph, model: Handle<Node>) -> Self {
        let other_transform = graph[model].local_transform().clone();
        Self { model, home: (Handle::NONE, 0), other_transform, character: None, undone: None }
    }

    fn make(&mut self, graph: &mut Graph, root: Handle<Node>, role: Role) -> Handle<Node> {
        let parent = graph[self.model].parent();
        self.home = (parent, graph[parent].child_position(self.model).unwrap_or_default());
        if let Some((character, body)) = self.character.zip(self.undone.take()) {
            graph.put_sub_graph_back(body);
            graph.link_nodes(self.model, character.skin);
            std::mem::swap(graph[self.model].local_transform_mut(), &mut self.other_transform);
            return character.body;
        }
        let builder = PlayerBuilder::new().at_node(graph, self.model).with_humanoid(self.model);
        let body = self
            .character
            .insert(if role == Role::Npc { builder.npc() } else { builder }.build(graph))
            .body;
        graph.link_nodes(body, root);
        if let Ok(script) = graph.try_get_script_of::<Humanoid>(body) {
            Log::info(format!("{}: {}", role.label(), script.found));
            script.faults(graph, body).into_iter().for_each(Log::warn);
        }
        body
    }

    fn unmake(&mut self, graph: &mut Graph) {
        let (parent, place) = self.home;
        graph.link_nodes(self.model, parent);
        graph[parent].set_child_position(self.model, place);
        std::mem::swap(graph[self.model].local_transform_mut(), &mut self.other_transform);
        self.undone = self.character.map(|character| graph.take_reserve_sub_graph(character.body));
    }
}

impl CommandTrait for MakeCharacters {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        self.role.label().to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        let (graph, root) = (&mut context.scene.graph, *context.scene_content_root);
        let bodies = self.parts.iter_mut().map(|part| part.make(graph, root, self.role)).collect();
        select(context, Selection::new(GraphSelection::from_list(bodies)));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        let context = context.get_mut::<GameSceneContext>();
        for part in self.parts.iter_mut().rev() {
            part.unmake(&mut context.scene.graph);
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
