//! Which parameters an animation state machine reads. Fyrox takes any name without complaint.

use std::collections::BTreeSet;

use fyrox::generic_animation::machine::transition::LogicNode;
use fyrox::scene::animation::absm::prelude::{Machine, PoseNode, PoseWeight};

use crate::prelude::*;

pub(super) fn read_by(machine: &Machine) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for layer in machine.layers() {
        for transition in layer.transitions() {
            collect(transition.condition(), &mut names);
        }
        for node in layer.nodes() {
            match node {
                PoseNode::PlayAnimation(_) => {}
                PoseNode::BlendAnimationsByIndex(blend) => {
                    names.extend([blend.index_parameter.clone()])
                }
                PoseNode::BlendSpace(space) => {
                    names.extend([space.sampling_parameter().to_owned()])
                }
                PoseNode::BlendAnimations(blend) => {
                    names.extend(blend.pose_sources.iter().filter_map(|pose| match &pose.weight {
                        PoseWeight::Parameter(name) => Some(name.clone()),
                        PoseWeight::Constant(_) => None,
                    }))
                }
            }
        }
    }
    names
}

fn collect(condition: &LogicNode<Handle<Node>>, names: &mut BTreeSet<String>) {
    let operands = match condition {
        LogicNode::Parameter(name) => return names.extend([name.clone()]),
        LogicNode::And(node) => vec![&node.lhs, &node.rhs],
        LogicNode::Or(node) => vec![&node.lhs, &node.rhs],
        LogicNode::Xor(node) => vec![&node.lhs, &node.rhs],
        LogicNode::Not(node) => vec![&node.lhs],
        LogicNode::IsAnimationEnded(_) => vec![],
    };
    for operand in operands {
        collect(operand, names);
    }
}
