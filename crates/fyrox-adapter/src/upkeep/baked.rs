//! Keeping a mesh or terrain collider as its sources are. Physics bakes it once, and never looks again.

use std::collections::BTreeMap;

use fyrox::scene::collider::ColliderShape;
use glam::Mat4;

use super::fit;
use super::watch::{self, Watch};
use crate::piece::{Piece, meshes_of};
use crate::prelude::*;
use crate::world::{Glance, Source};
use crate::{FallingPlatform, Solid, bake_again, engine, mesh_to_collider, report};

/// A mesh has moved once a corner of its box has gone this far, in metres, and further by what rounding
/// does at each metre from the origin.
const STILL: f32 = 3e-4;
const ROUNDING: f32 = 2e-6;

/// A collider's sources as they were when it was baked.
pub(super) struct Baked {
    /// Each, with its place in the collider.
    meshes: Vec<(Handle<Node>, Mat4)>,
    /// The nodes whose transforms decide those places.
    watched: Vec<Handle<Node>>,
    /// See [`fit::baking_shift`].
    pub shift: Vec3,
    /// Whether anything that decides them has moved in this tick.
    pub is_moving: bool,
    /// What each source held. They are looked at in turn.
    contents: Vec<Option<u64>>,
    next_content: usize,
}

impl Baked {
    pub(super) fn new(graph: &Graph, watch: &mut Watch, collider: Handle<Collider>) -> Self {
        let (own, body) = (&graph[collider], graph[collider].parent());
        let place = |mesh| (mesh, mesh_to_collider(graph, mesh, collider.to_base()).into());
        let mut watched =
            watch::between(graph, meshes_of(own).filter(|&it| follows(graph, own, it)), body);
        // A level may be beside its body, which can then move without it.
        if let Some(&first) = watched.first() {
            watched.extend(watch::between(graph, std::iter::once(body), first));
        }
        watch.any(graph, &watched);
        if let ColliderShape::Heightfield(it) = own.shape()
            && let Ok(terrain) = graph.try_get_node(it.geometry_source.0)
            && !engine::world_scale(graph, terrain.parent()).abs_diff_eq(Vec3::ONE, 1e-3)
        {
            report::warning(format_args!(
                "{}.",
                crate::SolidError::ScaledTerrain(terrain.name_owned())
            ));
        }
        Self {
            meshes: meshes_of(own).map(place).collect(),
            watched,
            shift: fit::baking_shift(graph, body),
            contents: (0..Source::count(graph, own)).map(|at| content(graph, own, at)).collect(),
            next_content: 0,
            is_moving: false,
        }
    }

    /// Whether `collider` still has the sources that it was baked from.
    pub(super) fn is_of(&self, collider: &Collider) -> bool {
        meshes_of(collider).eq(self.meshes.iter().map(|it| it.0))
    }

    pub(super) fn has_moved(&self, graph: &Graph, watch: &mut Watch) -> bool {
        watch.any(graph, &self.watched).has_moved
    }

    /// Whether the next source in turn has been edited.
    pub(super) fn is_edited(&mut self, graph: &Graph, collider: Handle<Collider>) -> bool {
        self.next_content = (self.next_content + 1) % self.contents.len().max(1);
        let now = content(graph, &graph[collider], self.next_content);
        now.is_some() && self.contents.get(self.next_content) != Some(&now)
    }

    /// Splits off the meshes that have moved, into pieces that follow them. Those that cannot be followed
    /// are baked again where they are. Returns whether `collider` was changed, or removed.
    pub(super) fn follow(
        &self,
        graph: &mut Graph,
        watch: &mut Watch,
        collider: Handle<Collider>,
    ) -> bool {
        let (own, pose) = (&graph[collider], engine::collider_pose(graph, collider));
        if matches!(own.shape(), ColliderShape::Heightfield(_)) {
            let scale = |matrix: Mat4| matrix.to_scale_rotation_translation().0;
            let is_rescaled = |&(terrain, baked): &(Handle<Node>, Mat4)| {
                !scale(engine::world_matrix(graph, terrain)).abs_diff_eq(scale(baked), STILL)
            };
            let is_stale = self.meshes.iter().any(is_rescaled);
            if is_stale {
                bake_again(graph, collider);
            }
            return is_stale;
        }
        let to_world = Mat4::from_rotation_translation(pose.rotation, pose.position);
        let followed = own.try_get_script().and_then(Piece::leader).unwrap_or(own.parent());
        let (mut staying, mut leaving) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let mut is_stale = false;
        for &(mesh, baked) in &self.meshes {
            let has_moved = follows(graph, own, mesh) && has_left(graph, mesh, to_world * baked);
            let line = engine::ancestry(graph, mesh).map(|it| it.handle());
            let movers = line.take_while(|&it| it != followed && it != own.parent());
            // Physics would lose the shift each time that a piece moved.
            let mut movers = movers.filter(|&it| {
                has_moved && self.shift == Vec3::ZERO && watch.own(graph, it).has_moved
            });
            match movers.next() {
                Some(leader) => leaving.entry(leader).or_default().push(mesh),
                None => {
                    staying.push(mesh);
                    is_stale |= has_moved;
                }
            }
        }
        for (&leader, meshes) in &leaving {
            Piece::add(graph, collider, leader, meshes);
        }
        // A polyhedron takes too long to be baked on every tick.
        let can_wait =
            self.is_moving && matches!(graph[collider].shape(), ColliderShape::Polyhedron(_));
        let has_changed = (is_stale && !can_wait) || !leaving.is_empty();
        if has_changed {
            Piece::set_meshes(graph, collider, &staying);
        }
        has_changed
    }
}

fn content(graph: &Graph, collider: &Collider, index: usize) -> Option<u64> {
    Glance::at(graph, collider, index).map(|it| it.content)
}

/// A mesh elsewhere in the scene may be only a pattern for a body that moves without it. The picture of a sensor may
/// spin or bob, and a falling platform's shakes, with no more meaning than that.
fn follows(graph: &Graph, collider: &Collider, mesh: Handle<Node>) -> bool {
    let is_body = |node: &&Node| node.has_component::<RigidBody>();
    let body = engine::ancestry(graph, mesh).find(is_body).map(|it| it.handle());
    let owner = Piece::owner_of(graph, collider.handle().transmute());
    let shaken = graph.try_get_script_of::<FallingPlatform>(collider.parent()).map(|it| *it.model);
    let is_for_show = collider.is_sensor()
        || shaken.is_ok_and(|model| engine::ancestry(graph, mesh).any(|it| it.handle() == model));
    graph.is_valid_handle(mesh)
        && !is_for_show
        && (body == Some(collider.parent()) || graph.try_get_script_of::<Solid>(owner).is_ok())
}

/// Whether `mesh` is not where the matrix `solid` has it.
fn has_left(graph: &Graph, mesh: Handle<Node>, solid: Mat4) -> bool {
    let drawn = engine::world_matrix(graph, mesh);
    let is_elsewhere = |corner: Vec3| {
        let place = drawn.transform_point3(corner);
        place.distance(solid.transform_point3(corner)) > STILL + ROUNDING * place.length()
    };
    drawn.is_finite()
        && graph[mesh].local_bounding_box().corners().map(Vec3::from).into_iter().any(is_elsewhere)
}
