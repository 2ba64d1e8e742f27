//! Cures, as commands that can be undone.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::ColliderBuilder;
use fyrox::scene::transform::Transform;
use fyrox_adapter::Humanoid;
use fyroxed_base::command::{Command, CommandContext, CommandGroup, CommandTrait};
use fyroxed_base::scene::commands::GameSceneContext;
use fyroxed_base::scene::commands::graph::AddNodeCommand;

use crate::prelude::*;

/// The cure for a finding.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does, in a few words.
    pub label: &'static str,
    pub(super) edits: Vec<Edit>,
}

/// A new value for one property. Applying it leaves the old value in its place, for the undo.
#[derive(Clone, Debug)]
pub(super) enum Edit {
    Transform(Handle<Node>, Box<Transform>),
    Shape(Handle<Node>, ColliderShape),
    Sensor(Handle<Node>, bool),
    Skin(Handle<Node>, Handle<Node>),
    Humanoid(Handle<Node>, Box<Humanoid>),
    AddCollider(Handle<Node>),
}

impl Fix {
    pub(super) fn new(label: &'static str, edits: impl IntoIterator<Item = Edit>) -> Option<Self> {
        Some(Self { label, edits: edits.into_iter().collect() })
    }

    /// The cure as one undo step.
    pub fn into_command(self) -> CommandGroup {
        let command = |edit| match edit {
            Edit::AddCollider(body) => {
                let collider =
                    ColliderBuilder::new(BaseBuilder::new().with_name("Collider")).build_node();
                Command::new(AddNodeCommand::new(collider, body, false))
            }
            other => Command::new(other),
        };
        CommandGroup::from(self.edits.into_iter().map(command).collect::<Vec<_>>())
            .with_custom_name(self.label)
    }
}

impl Edit {
    fn swap(&mut self, graph: &mut Graph) -> Option<()> {
        match self {
            Self::Transform(node, transform) => {
                std::mem::swap(graph.try_get_node_mut(*node).ok()?.local_transform_mut(), transform)
            }
            Self::Shape(node, shape) => std::mem::swap(
                graph.try_get_mut_of_type::<Collider>(*node).ok()?.shape_mut(),
                shape,
            ),
            Self::Sensor(node, is_sensor) => {
                *is_sensor =
                    graph.try_get_mut_of_type::<Collider>(*node).ok()?.set_is_sensor(*is_sensor)
            }
            Self::Skin(node, skin) => std::mem::swap(
                &mut *graph.try_get_script_of_mut::<Character>(*node).ok()?.skin,
                skin,
            ),
            Self::Humanoid(node, script) => {
                std::mem::swap(graph.try_get_script_of_mut(*node).ok()?, &mut **script)
            }
            Self::AddCollider(_) => {}
        }
        Some(())
    }
}

impl CommandTrait for Edit {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Fix".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        self.swap(&mut context.get_mut::<GameSceneContext>().scene.graph);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
