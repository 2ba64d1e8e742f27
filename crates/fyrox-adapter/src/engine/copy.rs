//! Copying a node with all that is under it. Fyrox's `copy_node_inplace` leaves grandchildren under the scene's root.

use crate::prelude::*;

/// Copies a `node` of one graph to the root of another.
pub(crate) fn copy_to(from: &Graph, node: Handle<Node>, to: &mut Graph) -> Handle<Node> {
    from.copy_node(node, to, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {}).0
}

/// Puts a copy of a `node` beside it, and returns that. Its scripts name the copied nodes.
pub fn duplicate(graph: &mut Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    let (parent, mut between) = (graph.try_get_node(node).ok()?.parent(), Graph::new());
    let copy = copy_to(graph, node, &mut between);
    let copy = copy_to(&between, copy, graph);
    if graph.is_valid_handle(parent) {
        graph.link_nodes(copy, parent);
    }
    Some(copy)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Character, PlayerBuilder};

    #[test]
    fn a_copy_has_the_whole_tree_and_a_skin_of_its_own() {
        let graph = &mut Graph::new();
        let body = PlayerBuilder::new().build(graph).body;
        let copy = duplicate(graph, body).unwrap();
        assert_eq!(graph.traverse_iter(copy).count(), graph.traverse_iter(body).count());
        assert_eq!(graph[*graph.try_get_script_of::<Character>(copy).unwrap().skin].parent(), copy);
    }
}
