//! What rails and ropes share: a sensor of their own round a line, and the tubes that show that.

use fyrox::core::color::Color;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::ColliderShape;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{CYLINDER, SurfaceBuilder};
use fyrox::scene::pivot::PivotBuilder;

use crate::prelude::*;
use crate::{Missing, SetupError, engine, painted};

/// The name of the node that shows the line, and the tag by which it is known in a saved game.
const DRAWN: &str = "Clamber Rail";

/// Whether the script on `own` has the collider and the body that it needs.
pub(crate) fn check_place(graph: &Graph, own: Handle<Node>) -> Result<(), SetupError> {
    let is_placed = graph[own].has_component::<Collider>()
        && graph.try_get_of_type::<RigidBody>(graph[own].parent()).is_ok();
    is_placed.then_some(()).ok_or_else(|| SetupError::new(graph, own, Missing::OwnCollider))
}

/// Makes `sensor` a weightless box that holds the `points`.
pub(crate) fn fit(sensor: &mut Collider, points: impl Iterator<Item = Vec3>) {
    let half = ledge_core::Rail::sensor_for(points);
    let shape = ColliderShape::cuboid(half.x, half.y, half.z);
    if *sensor.shape() != shape || !sensor.is_sensor() {
        sensor.set_shape(shape);
        sensor.set_is_sensor(true);
        sensor.set_density(Some(0.0));
    }
}

/// Shows the `pieces` of a line under `own`, in place of any that were there. Returns the node of each.
pub(crate) fn draw(
    graph: &mut Graph,
    own: Handle<Node>,
    pieces: impl Iterator<Item = [Vec3; 2]>,
    radius: f32,
    colour: Color,
) -> Vec<Handle<Node>> {
    if let Some(&old) = graph[own].children().iter().find(|&&child| graph[child].tag() == DRAWN) {
        graph.remove_node(old);
    }
    if !(radius > 0.0 && radius.is_finite()) {
        return Vec::new();
    }
    let material = painted(colour);
    let tubes = Vec::from_iter(pieces.filter(|[from, to]| from != to).map(|ends| {
        let surface =
            SurfaceBuilder::new(CYLINDER.resource()).with_material(material.clone()).build();
        let tube = MeshBuilder::new(BaseBuilder::new())
            .with_surfaces(vec![surface])
            .build(graph)
            .to_base();
        stretch(&mut graph[tube], ends, radius);
        tube
    }));
    let base = tubes
        .iter()
        .fold(BaseBuilder::new().with_name(DRAWN).with_tag(DRAWN.to_owned()), |base, &it| {
            base.with_child(it)
        });
    let (drawn, unscaled) =
        (PivotBuilder::new(base).build(graph), engine::world_scale(graph, own).recip());
    graph[drawn].set_scale(if unscaled.is_finite() { unscaled } else { Vec3::ONE }.into());
    graph.link_nodes(drawn, own);
    tubes
}

/// Lays a `tube` between two points.
pub(crate) fn stretch(tube: &mut Node, [from, to]: [Vec3; 2], radius: f32) {
    let (way, length) = (to - from).normalize_and_length();
    tube.local_transform_mut()
        .set_position(from.into())
        .set_rotation(Quat::from_rotation_arc(Vec3::Y, way.normalize_or(Vec3::Y)).into())
        .set_scale(Vector3::new(radius, length, radius));
}
