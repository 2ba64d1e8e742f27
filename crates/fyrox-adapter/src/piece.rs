//! A part of a mesh collider that has a collider of its own, beside the first.
//!
//! Physics bakes all of a collider's meshes into one shape. So a mesh that moves is split off, and a
//! large level is cut into pieces that are quick to bake again when that happens.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{
    ColliderBuilder, ColliderShape, ConvexPolyhedronShape, GeometrySource,
};
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::NodeTrait;

use crate::prelude::*;
use crate::{bake_again, engine, sources_of};

/// Meshes share a piece until it has this many triangles, which take a few milliseconds to bake.
const MOST_TRIANGLES: usize = 4096;

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9d2e4a17-c83b-4f65-a0d1-5b7e6f90c248")]
#[visit(optional)]
pub(crate) struct Piece {
    /// The collider that it was split from, whose properties and scripts apply to it.
    pub owner: Handle<Collider>,
    /// The node that it follows, if any.
    leader: Handle<Node>,
}

impl ScriptTrait for Piece {}

impl Piece {
    /// The collider that `collider` is a piece of, or else itself.
    pub(crate) fn owner_of(graph: &Graph, collider: Handle<Collider>) -> Handle<Collider> {
        let piece = graph.try_get(collider).ok().and_then(|it| it.try_get_script::<Self>());
        piece.map_or(collider, |it| it.owner)
    }

    pub(crate) fn leader(&self) -> Option<Handle<Node>> {
        self.leader.is_some().then_some(self.leader)
    }

    /// `owner`, and then its pieces.
    pub(crate) fn family(graph: &Graph, owner: Handle<Collider>) -> Vec<Handle<Collider>> {
        let siblings = graph[graph[owner].parent()].children().iter().map(|it| it.transmute());
        let pieces = siblings.filter(|&it| it != owner && Self::owner_of(graph, it) == owner);
        std::iter::once(owner).chain(pieces).collect()
    }

    /// Gives `meshes` a new piece in the family of `relative`, which follows `leader` if that is a node.
    pub(crate) fn add(
        graph: &mut Graph,
        relative: Handle<Collider>,
        leader: Handle<Node>,
        meshes: &[Handle<Node>],
    ) -> Handle<Collider> {
        let owner = Self::owner_of(graph, relative);
        let base = BaseBuilder::new().with_name(format!("{} (piece)", graph[owner].name()));
        let piece = ColliderBuilder::new(base.with_script(Self { owner, leader }))
            .with_shape(shape_like(graph[relative].shape(), meshes))
            .with_density(graph[owner].density())
            .build(graph);
        graph.link_nodes(piece, graph[owner].parent());
        Self::keep_up(graph, piece);
        piece
    }

    /// Leaves `collider` with just these `meshes`. A piece with none is removed.
    pub(crate) fn set_meshes(
        graph: &mut Graph,
        collider: Handle<Collider>,
        meshes: &[Handle<Node>],
    ) {
        if meshes.is_empty() && graph[collider].has_script::<Self>() {
            // The game may have stuck something to it, such as an arrow.
            for child in graph[collider].children().to_vec() {
                graph.link_nodes_keep_global_transform(child, graph[collider].parent());
            }
            return graph.remove_node(collider);
        }
        let shape = shape_like(graph[collider].shape(), meshes);
        graph[collider].set_shape(shape);
        bake_again(graph, collider);
    }

    /// Gives `piece` its owner's properties and its leader's pose, or removes it if its owner has gone.
    pub(crate) fn keep_up(graph: &mut Graph, piece: Handle<Collider>) {
        let Some(&Self { owner, leader }) = graph[piece].try_get_script() else { return };
        let body = graph[piece].parent();
        if !graph.try_get(owner).is_ok_and(|it| it.parent() == body) {
            return graph.remove_node(piece);
        }
        // Each write makes physics look at the collider again.
        macro_rules! copy {
            ($($get:ident => $set:ident,)*) => {$(
                let value = graph[owner].$get();
                if graph[piece].$get() != value {
                    graph[piece].$set(value);
                }
            )*};
        }
        copy! {
            is_enabled => set_enabled,
            is_sensor => set_is_sensor,
            collision_groups => set_collision_groups,
            solver_groups => set_solver_groups,
            friction => set_friction,
            friction_combine_rule => set_friction_combine_rule,
            restitution => set_restitution,
            restitution_combine_rule => set_restitution_combine_rule,
        }
        let pose = match graph.is_valid_handle(leader) {
            true => {
                engine::world_pose(graph, body).inverse().place(&engine::world_pose(graph, leader))
            }
            false if leader.is_none() => engine::local_pose(&graph[owner]),
            false => return,
        };
        engine::set_local_pose(&mut graph[piece.transmute::<Node>()], &pose);
    }

    /// Cuts a large `collider` of many meshes into pieces, each of meshes that are near each other.
    pub(crate) fn cut_up(graph: &mut Graph, collider: Handle<Collider>) {
        let measured = meshes_of(&graph[collider]).filter_map(|node| {
            let mesh = graph.try_get_of_type::<Mesh>(node).ok()?;
            let counts = mesh
                .surfaces()
                .iter()
                .filter_map(|it| Some(it.data_ref().state().data_ref()?.geometry_buffer.len()));
            let middle = engine::world_matrix(graph, node)
                .transform_point3(mesh.local_bounding_box().center().into());
            Some((node, counts.sum::<usize>(), middle))
        });
        let (mut meshes, mut groups) = (Vec::from_iter(measured), Vec::new());
        let mut waiting = vec![&mut meshes[..]];
        while let Some(group) = waiting.pop() {
            if group.len() < 2 || group.iter().map(|it| it.1).sum::<usize>() <= MOST_TRIANGLES {
                groups.push(Vec::from_iter(group.iter().map(|it| it.0)));
                continue;
            }
            let [low, high] = [Vec3::min, Vec3::max]
                .map(|pick| group.iter().map(|it| it.2).fold(group[0].2, pick));
            let axis = (high - low).max_position();
            group.sort_by(|a, b| a.2[axis].total_cmp(&b.2[axis]));
            waiting.extend(<[_; 2]>::from(group.split_at_mut(group.len() / 2)));
        }
        if let [first, others @ ..] = &groups[..]
            && !others.is_empty()
        {
            for meshes in others {
                _ = Self::add(graph, collider, Handle::NONE, meshes);
            }
            Self::set_meshes(graph, collider, first);
        }
    }
}

/// The nodes that `collider` is baked from.
pub(crate) fn meshes_of(collider: &Collider) -> impl ExactSizeIterator<Item = Handle<Node>> {
    sources_of(collider.shape()).iter().map(|source| source.0)
}

/// A shape of the same kind as `shape`, of `meshes`.
fn shape_like(shape: &ColliderShape, meshes: &[Handle<Node>]) -> ColliderShape {
    match (shape, meshes) {
        (ColliderShape::Polyhedron(_), &[mesh]) => {
            ColliderShape::Polyhedron(ConvexPolyhedronShape {
                geometry_source: GeometrySource(mesh),
            })
        }
        _ => ColliderShape::trimesh(meshes.iter().copied().map(GeometrySource).collect()),
    }
}
