//! Bending a limb's nodes, in a way that can be undone.

use pose_core::TwoBones;
use serde::{Deserialize, Serialize};

use crate::engine;
use crate::prelude::*;

/// The bones that were turned, so that they can be turned back if no clip has rewritten them.
/// Without that, a model with no clip on a bone would keep each tick's correction for ever.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Edits(Vec<Edit>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Edit {
    bone: Handle<Node>,
    before: (Vec3, Quat),
    after: (Vec3, Quat),
}

fn local_pose(bone: &Node) -> (Vec3, Quat) {
    ((**bone.local_transform().position()).into(), (**bone.local_transform().rotation()).into())
}

impl Edits {
    pub(super) fn undo(&mut self, graph: &mut Graph) {
        for edit in self.0.drain(..).rev() {
            let Ok(bone) = graph.try_get_node_mut(edit.bone) else { continue };
            let (position, rotation) = local_pose(bone);
            if position == edit.after.0 {
                bone.set_position(edit.before.0.into());
            }
            if rotation == edit.after.1 {
                bone.set_rotation(edit.before.1.into());
            }
        }
    }

    /// Moves and turns a bone in the world.
    pub(super) fn nudge(&mut self, graph: &mut Graph, bone: Handle<Node>, shift: Vec3, turn: Quat) {
        let Ok(before) = graph.try_get_node(bone).map(local_pose) else { return };
        let mut pose = engine::world_pose(graph, bone);
        (pose.position, pose.rotation) =
            (pose.position + shift, (turn * pose.rotation).normalize());
        engine::set_world_pose(graph, bone, &pose);
        if shift == Vec3::ZERO {
            graph[bone].set_position(before.0.into());
        }
        self.0.push(Edit { bone, before, after: local_pose(&graph[bone]) });
    }
}

/// A shoulder, an elbow and a wrist, or a hip, a knee and an ankle, as they are posed now.
#[derive(Clone, Copy)]
pub(super) struct Limb {
    bones: [Handle<Node>; 3],
    pub posed: TwoBones,
}

impl Limb {
    /// The limb made of `end`, its parent and its grandparent.
    pub(super) fn ending_in(graph: &Graph, end: Handle<Node>) -> Option<Self> {
        let parent = |bone| {
            graph
                .try_get_node(bone)
                .ok()
                .map(|bone| bone.parent())
                .filter(|&parent| parent.is_some() && parent != graph.get_root())
        };
        let middle = parent(end)?;
        let bones = [parent(middle)?, middle, end];
        let joints = bones.map(|bone| engine::world_position(graph, bone));
        Some(Self { bones, posed: TwoBones { joints } })
    }

    /// Gives each bone its turn in the world, from the root down.
    pub(super) fn turn(&self, graph: &mut Graph, edits: &mut Edits, turns: [Quat; 3]) {
        for (bone, turn) in self.bones.into_iter().zip(turns) {
            edits.nudge(graph, bone, Vec3::ZERO, turn);
        }
    }
}
