//! Reading a model's nodes as a skeleton in its bind pose.

use std::collections::HashMap;

use fyrox::core::algebra::UnitQuaternion;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::buffer::{VertexAttributeUsage as Usage, VertexReadTrait};
use fyrox::scene::mesh::surface::Surface;
use glam::Mat4;
use pose_core::{Bone, FigureError, Skeleton, Transform};

use crate::engine;
use crate::prelude::*;

/// The transforms that a model and its nodes had before they were first posed. A saved game and a
/// copy have only posed nodes, so the script keeps these.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub(super) struct Authored {
    nodes: Vec<AuthoredNode>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct AuthoredNode {
    name: String,
    translation: Vector3<f32>,
    rotation: UnitQuaternion<f32>,
    scale: Vector3<f32>,
}

impl Authored {
    /// That of each of `nodes`: what is kept under its name, or else what it has now.
    fn of(&self, graph: &Graph, nodes: impl Iterator<Item = Handle<Node>>) -> Self {
        let mut kept = HashMap::<&str, Vec<&AuthoredNode>>::new();
        self.nodes.iter().rev().for_each(|node| kept.entry(&node.name).or_default().push(node));
        let of = |node: Handle<Node>| {
            let (name, now) =
                (graph[node].name(), engine::plain_transform(graph[node].local_transform()));
            kept.get_mut(name).and_then(Vec::pop).cloned().unwrap_or_else(|| AuthoredNode {
                name: name.to_owned(),
                translation: now.translation.into(),
                rotation: now.rotation.into(),
                scale: now.scale.into(),
            })
        };
        Self { nodes: nodes.map(of).collect() }
    }

    /// That of the model itself is first.
    fn transform(&self, index: usize) -> Transform {
        let node = &self.nodes[index];
        let rotation = Quat::from(node.rotation).normalize();
        Transform { translation: node.translation.into(), rotation, scale: node.scale.into() }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub root: Handle<Node>,
    /// All that is under it, parents first.
    pub nodes: Vec<Handle<Node>>,
    pub indices: HashMap<Handle<Node>, usize>,
    pub authored: Authored,
}

impl Model {
    pub(super) fn new(graph: &Graph, root: Handle<Node>, authored: &Authored) -> Self {
        let (mut nodes, mut next) = (graph[root].children().to_vec(), 0);
        while let Some(&node) = nodes.get(next) {
            nodes.extend(graph[node].children());
            next += 1;
        }
        let indices = nodes.iter().copied().zip(0..).collect();
        let authored = authored.of(graph, std::iter::once(root).chain(nodes.iter().copied()));
        Self { root, nodes, indices, authored }
    }

    /// How the model itself was placed under its parent.
    pub(super) fn own_transform(&self) -> Transform {
        self.authored.transform(0)
    }

    /// The transform that a bone was saved with.
    pub(super) fn transform_of(&self, bone: usize) -> Transform {
        self.authored.transform(bone + 1)
    }

    pub(super) fn skeleton(&self, graph: &Graph) -> Result<Skeleton, FigureError> {
        let bone = |(index, &node): (usize, &Handle<Node>)| {
            let parent = self.indices.get(&graph[node].parent()).copied();
            Bone::new(graph[node].name(), parent, self.transform_of(index))
        };
        let mut bones: Vec<_> = self.nodes.iter().enumerate().map(bone).collect();
        super::bind::restore(graph, self, &mut bones);
        let mut skeleton = Skeleton::new(bones)?;
        for (node, surface) in self.surfaces(graph) {
            self.add_flesh(graph, node, surface, &mut skeleton);
        }
        Ok(skeleton)
    }

    /// Those that are shown, each with its mesh.
    pub(super) fn surfaces<'a>(
        &self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = (Handle<Node>, &'a Surface)> {
        let meshes = self
            .nodes
            .iter()
            .filter_map(|&node| Some((node, graph[node].component_ref::<Mesh>()?)));
        let shown = meshes.filter(|(_, mesh)| mesh.visibility());
        shown.flat_map(|(node, mesh)| mesh.surfaces().iter().map(move |surface| (node, surface)))
    }

    fn add_flesh(
        &self,
        graph: &Graph,
        mesh: Handle<Node>,
        surface: &Surface,
        skeleton: &mut Skeleton,
    ) {
        let bone = |node: &Handle<Node>| {
            Some((*self.indices.get(node)?, Mat4::from(graph[*node].inv_bind_pose_transform())))
        };
        let bones: Vec<_> = surface.bones().iter().map(bone).collect();
        let state = surface.data_ref().state();
        for vertex in state.data_ref().iter().flat_map(|data| data.vertex_buffer.iter()) {
            let Ok(point) = vertex.read_3_f32(Usage::Position).map(Vec3::from) else { continue };
            let heaviest = || {
                let (slots, weights) = (
                    vertex.read_4_u8(Usage::BoneIndices).ok()?,
                    vertex.read_4_f32(Usage::BoneWeight).ok()?,
                );
                *bones.get(usize::from(slots[weights.imax()]))?
            };
            match heaviest() {
                Some((bone, unbind)) => skeleton.add_flesh(bone, unbind.transform_point3(point)),
                None if bones.is_empty() => skeleton.add_flesh(self.indices[&mesh], point),
                None => {}
            }
        }
    }
}
