//! The cores' conformance suite, on Fyrox's physics.

use fyrox::scene::collider::ConvexPolyhedronShape;
use fyrox_adapter::ledge_core::conformance::{self, Fixture, Purpose, Shape};

use crate::stage::*;

fn build(graph: &mut Graph, fixture: &Fixture) -> Handle<Node> {
    let shape = match &fixture.shape {
        &Shape::Cuboid { half_extents: half } => ColliderShape::cuboid(half.x, half.y, half.z),
        &Shape::Sphere { radius } => ColliderShape::ball(radius),
        &Shape::Capsule { half_height, radius } => ColliderShape::capsule_y(half_height, radius),
        &Shape::Cylinder { half_height, radius } => ColliderShape::cylinder(half_height, radius),
        &Shape::Cone { half_height, radius } => ColliderShape::cone(half_height, radius),
        Shape::Hull { points, triangles } => {
            let geometry_source = GeometrySource(mesh(graph, points, triangles));
            ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source })
        }
        Shape::Mesh { points, triangles } => {
            ColliderShape::trimesh(vec![GeometrySource(mesh(graph, points, triangles))])
        }
        Shape::HeightField { side, heights } => {
            let cells = heights.len() - 1;
            let index = |place: f32| ((place / side * cells as f32).round() as usize).min(cells);
            let hills = terrain(graph, 1, *side, cells as u32, |x, z| heights[index(z)][index(x)]);
            graph[hills].set_position_xyz(-side / 2.0, 0.0, -side / 2.0);
            ColliderShape::heightfield(GeometrySource(hills))
        }
        other => panic!("{other:?} has no collider yet"),
    };
    let sources = sources_of(&shape).iter();
    let base = sources.fold(BaseBuilder::new(), |base, source| base.with_child(source.0));
    let collider = ColliderBuilder::new(base)
        .with_shape(shape)
        .with_sensor(fixture.purpose == Purpose::Sensor)
        .with_collision_groups(InteractionGroups::new(BitMask(fixture.layers), BitMask(u32::MAX)))
        .build(graph);
    graph[collider]
        .local_transform_mut()
        .set_position(fixture.pose.position.into())
        .set_rotation(fixture.pose.rotation.into());
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider));
    body.with_body_type(RigidBodyType::Static).build(graph).transmute()
}

#[test]
fn fyrox_keeps_every_promise() {
    for case in conformance::cases() {
        let (mut scene, mut own) = (Scene::new(), Handle::NONE);
        for fixture in case.fixtures() {
            let body = build(&mut scene.graph, fixture);
            own = if fixture.purpose == Purpose::Own { body } else { own };
        }
        let mut game = Headless::new(scene);
        game.warm_up(DT);
        let outcome = case.check(&mut world_of(game.graph(), own));
        outcome.unwrap_or_else(|violation| panic!("{violation}"));
    }
}
