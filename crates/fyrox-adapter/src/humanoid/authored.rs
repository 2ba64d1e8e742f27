//! A model as it was before it was first posed. A saved game and a copy have only posed nodes, so the
//! script keeps this.

use std::collections::HashMap;

use fyrox::core::algebra::UnitQuaternion;
use fyrox::scene::mesh::Mesh;
use pose_core::Transform;

use crate::engine;
use crate::prelude::*;

/// The model itself is first, and parents come before their children.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Authored {
    pub nodes: Vec<AuthoredNode>,
    /// The id of the file that it came from.
    pub file: Option<Uuid>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct AuthoredNode {
    pub name: String,
    translation: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    scale: Vector3<f32>,
    /// The index of its parent. Release 0.2 stored none, nor the rest.
    pub parent: Option<u32>,
    pub is_shown: Option<bool>,
    pub morph_weights: Vec<f32>,
}

impl AuthoredNode {
    /// `node` as it is now, but for what is `kept` of it.
    pub(super) fn new(node: &Node, parent: Option<usize>, kept: Option<&Self>) -> Self {
        let now =
            kept.map_or_else(|| engine::plain_transform(node.local_transform()), Self::transform);
        let morphs = node.component_ref::<Mesh>().map_or(&[][..], Mesh::blend_shapes);
        let kept_weight = |index: usize| kept?.morph_weights.get(index).copied();
        Self {
            name: node.name_owned(),
            translation: now.translation.into(),
            rotation: kept.map_or(now.rotation.into(), |it| it.rotation),
            scale: now.scale.into(),
            parent: parent.map(|it| it as u32),
            is_shown: kept.and_then(|it| it.is_shown).or(Some(node.visibility())),
            morph_weights: morphs
                .iter()
                .enumerate()
                .map(|(at, it)| kept_weight(at).unwrap_or(it.weight))
                .collect(),
        }
    }

    pub(super) fn transform(&self) -> Transform {
        let rotation = Quat::from(self.rotation).normalize();
        Transform { translation: self.translation.into(), rotation, scale: self.scale.into() }
    }
}

/// Finds each kept node once. Handles are no use, since Fyrox does not remap those that a script hides.
pub(super) struct Finder<'a> {
    kept: &'a [AuthoredNode],
    /// Last first.
    by_name: HashMap<&'a str, Vec<usize>>,
}

impl<'a> Finder<'a> {
    pub(super) fn new(authored: &'a Authored) -> Self {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, node) in authored.nodes.iter().enumerate().skip(1).rev() {
            by_name.entry(node.name.as_str()).or_default().push(index);
        }
        Self { kept: &authored.nodes, by_name }
    }

    /// The index of the next node with this `name` that was under the kept `parent`.
    pub(super) fn take(&mut self, name: &str, parent: Option<usize>) -> Option<usize> {
        let namesakes = self.by_name.get_mut(name)?;
        let was_there =
            |&index: &usize| self.kept[index].parent.is_none_or(|it| Some(it as usize) == parent);
        namesakes.iter().rposition(was_there).map(|at| namesakes.remove(at))
    }

    pub(super) fn knows(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }
}
