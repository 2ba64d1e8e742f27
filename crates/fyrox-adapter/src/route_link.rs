//! A way for followers that a designer has placed.

use nav_core::PlacedLink;
use player_fsm::CustomState;

use crate::engine;
use crate::prelude::*;

/// Tells followers and the reach map to try a way from this node to another. If it works, it counts as half as long as it is.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f9d62a8-c1e7-4b05-8d34-e5a70b1c96d2")]
#[visit(optional)]
#[non_exhaustive]
pub struct RouteLink {
    /// The node where the soles are to end.
    pub to: InheritableVariable<Handle<Node>>,
    /// The name of a move that is not built in, as the Character's Moves show it. If it is empty, the way is a jump.
    pub move_name: InheritableVariable<String>,
}

impl RouteLink {
    /// A link `to` a node, by the move with this name or by a jump.
    pub fn new(to: Handle<Node>, move_name: &str) -> Self {
        Self { to: to.into(), move_name: move_name.to_owned().into() }
    }

    /// The name of its move as code has it, which is `long_jump` where the inspector shows `Long Jump`.
    pub fn plain_name(&self) -> String {
        self.move_name.trim().to_lowercase().replace(' ', "_")
    }

    /// The link of the script on `node`, if that has one which is whole and enabled.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<PlacedLink> {
        let link = graph
            .try_get_script_of::<Self>(node)
            .ok()
            .filter(|it| graph.is_valid_handle(*it.to) && graph[node].is_globally_enabled())?;
        let ([from, to], name) =
            ([node, *link.to].map(|it| engine::world_position(graph, it)), link.plain_name());
        Some(PlacedLink { from, to, by: (!name.is_empty()).then(|| CustomState::named(&name)) })
    }
}

impl ScriptTrait for RouteLink {}
