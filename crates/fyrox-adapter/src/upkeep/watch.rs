//! Noticing that a node has changed since the last tick. Fyrox tells nobody.

use fyrox::core::algebra::Matrix4;
use fyrox::scene::base::Base;

use crate::engine;
use crate::prelude::*;

/// How a node has changed. One that is first seen has not.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    /// It has another transform or parent.
    pub has_moved: bool,
    /// It has been shown, hidden, switched on or off, put away by a scale of 0, linked or removed.
    pub is_switched: bool,
    pub is_enabled_again: bool,
}

impl std::ops::BitOr for Change {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            has_moved: self.has_moved | other.has_moved,
            is_switched: self.is_switched | other.is_switched,
            is_enabled_again: self.is_enabled_again | other.is_enabled_again,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Switches {
    parent: Handle<Node>,
    is_enabled: bool,
    is_shown: bool,
    has_size: bool,
}

#[derive(Clone, Default)]
struct Sight {
    node: Handle<Node>,
    tick: u64,
    change: Change,
    transform: Matrix4<f32>,
    switches: Switches,
}

/// What was last seen at each index of a graph. A node is looked at once a tick, however often it is
/// asked about.
#[derive(Default)]
pub(super) struct Watch {
    sights: Vec<Sight>,
    tick: u64,
}

impl Watch {
    pub(super) fn begin_tick(&mut self, graph: &Graph) {
        self.tick += 1;
        self.sights.resize_with(graph.capacity() as usize, Sight::default);
    }

    /// Tells of a time when `node` was switched off, and nobody looked.
    pub(super) fn note_off(&mut self, node: Handle<Node>) {
        if let Some(it) = self.sights.get_mut(node.index() as usize) {
            it.switches.is_enabled = false;
        }
    }

    /// How the node itself has changed.
    pub(super) fn own(&mut self, graph: &Graph, node: Handle<Node>) -> Change {
        let gone = Change { is_switched: true, ..Change::default() };
        graph.try_get_node(node).map_or(gone, |node| self.look(node))
    }

    /// How it or any node above it has.
    pub(super) fn line(&mut self, graph: &Graph, node: Handle<Node>) -> Change {
        engine::ancestry(graph, node).fold(Change::default(), |all, it| all | self.look(it))
    }

    /// How any of `nodes` has.
    pub(super) fn any(&mut self, graph: &Graph, nodes: &[Handle<Node>]) -> Change {
        nodes.iter().fold(Change::default(), |all, &it| all | self.own(graph, it))
    }

    /// The same for a node that is at hand.
    pub(super) fn look(&mut self, node: &Base) -> Change {
        let index = node.handle().index() as usize;
        if index >= self.sights.len() {
            self.sights.resize_with(index + 1, Sight::default);
        }
        let sight = &mut self.sights[index];
        let is_known = sight.node == node.handle();
        if is_known && sight.tick == self.tick {
            return sight.change;
        }
        let (transform, before) = (node.local_transform().matrix(), sight.switches);
        let switches = Switches {
            parent: node.parent(),
            is_enabled: node.is_enabled(),
            is_shown: node.visibility(),
            has_size: **node.local_transform().scale() != Vector3::zeros(),
        };
        let change = Change {
            has_moved: is_known
                && (transform != sight.transform || switches.parent != before.parent),
            is_switched: is_known && switches != before,
            is_enabled_again: is_known && switches.is_enabled && !before.is_enabled,
        };
        *sight = Sight { node: node.handle(), tick: self.tick, change, transform, switches };
        change
    }
}

/// `nodes` and all that is above them, but for what is above `body` too.
pub(super) fn between(
    graph: &Graph,
    nodes: impl Iterator<Item = Handle<Node>>,
    body: Handle<Node>,
) -> Vec<Handle<Node>> {
    let mut seen = std::collections::HashSet::<_>::from_iter(
        engine::ancestry(graph, body).map(|it| it.handle()),
    );
    let mut between = Vec::new();
    for node in nodes {
        between.extend(
            engine::ancestry(graph, node).map(|it| it.handle()).take_while(|&it| seen.insert(it)),
        );
    }
    between
}
