//! Giving what is only drawn a static body and colliders.

mod earlier;
mod members;
mod plan;
mod script;
mod skins;

pub(crate) use earlier::adopt;
use fyrox::plugin::error::GameError;
use fyrox::scene::Scene;
pub use plan::SolidPlan;
pub(crate) use script::Phase;
pub use script::Solid;

use crate::import;
use crate::prelude::*;

/// Why nodes could not be made solid. Each holds a node's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolidError {
    /// The handle names no node.
    #[error("there is no such node")]
    NoNode,
    /// Neither it nor anything under it is a mesh with triangles, or a terrain.
    #[error("\"{0}\" has no geometry: no mesh with triangles, and no terrain")]
    NoGeometry(String),
    /// All of its geometry has a collider, or is under a body that has one.
    #[error("\"{0}\" is solid already")]
    AlreadySolid(String),
    /// Physics would crash on this mesh.
    #[error("the mesh \"{0}\" is damaged: a corner of a triangle is missing or is no number")]
    DamagedMesh(String),
    /// Physics takes a terrain's own scale, and none from above it.
    #[error(
        "the terrain \"{0}\" is under a scaled node, which physics ignores; scale the terrain itself"
    )]
    ScaledTerrain(String),
}

/// This lets a script or a plugin use `?` on [`make_solid`].
impl From<SolidError> for GameError {
    fn from(error: SolidError) -> Self {
        Self::user(error)
    }
}

/// Makes `node` and all that is under it solid, just where it is drawn, and returns the new body.
///
/// The body is static and unscaled. It has one collider for all of the meshes, and one for each
/// terrain. What is solid already is left out, and a [`Solid`] script takes in what the files gain later.
/// The node goes under the body. A node that is part of a prefab's instance, or is under a scaled one, stays where it
/// is, and the body goes beside those.
///
/// # Errors
/// If there is nothing to make solid, or physics could not take it. Nothing is changed then.
pub fn make_solid(graph: &mut Graph, node: Handle<Node>) -> Result<Handle<RigidBody>, SolidError> {
    let plan =
        SolidPlan::all(graph, graph.get_root(), &[node]).pop().ok_or(SolidError::NoNode)??;
    let body = plan.build(graph);
    plan.attach(graph, body);
    import::hide_collision_meshes(graph, node);
    Ok(body)
}

/// Brings a scene that is not running up to date with its model files, which may have been exported
/// again: first their nodes, and then what is solid of them. Returns whether anything changed.
///
/// A running game and the editor plugin do this themselves.
pub fn follow_files(scene: &mut Scene) -> bool {
    let mut has_changed = import::match_files(scene);
    for collider in colliders(&scene.graph) {
        has_changed |= adopt(&mut scene.graph, collider);
    }
    follow_edits(&mut scene.graph) | has_changed
}

/// Gives each solid level of a scene that is not running the meshes that it should have. It adds and
/// removes no node, so an editor's undo is safe. Returns whether anything changed.
pub fn follow_edits(graph: &mut Graph) -> bool {
    colliders(graph).into_iter().flat_map(|it| Solid::refresh(graph, it, Phase::Editing)).count()
        > 0
}

fn colliders(graph: &Graph) -> Vec<Handle<Collider>> {
    graph
        .pair_iter()
        .filter(|it| it.1.has_component::<Collider>())
        .map(|it| it.0.transmute())
        .collect()
}
