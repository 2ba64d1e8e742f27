//! Mistakes in how a scene is set up.

use std::fmt;

use crate::prelude::*;

/// A node lacks a part that its script needs. The message names the node and the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SetupError {
    /// The node that has the script.
    pub node: Handle<Node>,
    /// Its name.
    pub name: String,
    /// What it lacks.
    pub missing: Missing,
}

/// A part that a script needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Missing {
    /// A rigid body to be on.
    Body,
    /// A collider under the body.
    Collider,
    /// A model to turn.
    Skin,
    /// A character to serve.
    Character,
    /// Something for a camera to follow.
    Target,
    /// An animation state machine.
    Machine,
    /// A model to pose.
    Model,
    /// A collider to be on, under a rigid body.
    OwnCollider,
    /// A place to send characters to.
    Destination,
    /// A clip of some name.
    Clip,
    /// A node for a camera zone to look from.
    Viewpoint,
}

impl SetupError {
    /// The error of a `node` that lacks a part.
    pub fn new(graph: &Graph, node: Handle<Node>, missing: Missing) -> Self {
        let name = graph.try_get_node(node).map(|node| node.name_owned()).unwrap_or_default();
        Self { node, name, missing }
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (fault, cure) = match self.missing {
            Missing::Body => {
                ("is not a rigid body", "Move its Clamber script to a Rigid Body node")
            }
            Missing::Collider => {
                ("has no collider", "Add a Collider node as its child; the script sizes it")
            }
            Missing::Skin => (
                "has no skin, so nothing shows where it faces",
                "Put its model in a child node and set Skin to that",
            ),
            Missing::Character => (
                "finds no character",
                "Put it on or under a node with a Character script, or set its Character field if it has one",
            ),
            Missing::Target => (
                "has no target",
                "Set its Target field, or put it under the body that it should follow",
            ),
            Missing::Machine => {
                ("finds no animation state machine", "Set its Machine field, or put one under it")
            }
            Missing::OwnCollider => (
                "is not a collider under a rigid body",
                "Move its Clamber script to a Collider of its own",
            ),
            Missing::Destination => ("leads nowhere", "Set its Destination to a node"),
            Missing::Viewpoint => ("has nowhere to look from", "Set its Viewpoint to a node"),
            Missing::Clip => (
                "finds no clip that moves the model",
                "Set its Clip to the name of one that travels",
            ),
            Missing::Model => (
                "has no model to pose",
                "Put one in the character's skin, and set the Humanoid's Model to its root",
            ),
        };
        write!(formatter, "\"{}\" {fault}. {cure}.", self.name)
    }
}

impl std::error::Error for SetupError {}
