//! A course's solids as Fyrox nodes, moved and removed on time.

use course_core::{Course, Drive, Form, Solid};
use fyrox::core::math::TriangleDefinition;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::vertex::SimpleVertex;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType};

use fyrox_adapter::{engine, shape_of, sources_of};

use super::marks;

/// The solids that move or go.
pub struct Stage(Vec<Prop>);

struct Prop {
    /// Its place among the course's solids.
    index: usize,
    body: Handle<RigidBody>,
    collider: Handle<Collider>,
}

impl Stage {
    pub fn build(solids: &[Solid], graph: &mut Graph) -> Self {
        let props =
            solids.iter().enumerate().map(|(index, solid)| Prop::build(solid, index, graph));
        let changes = |solid: &Solid| solid.drive().is_some() || solid.until.is_some();
        Self(props.filter(|prop| changes(&solids[prop.index])).collect())
    }

    /// Removes the solids whose time has come at the start of a `tick`, and moves the others to where they are at its end.
    pub fn advance(&mut self, course: &Course, graph: &mut Graph, tick: f64) {
        let (solids, end) = (&course.solids, (tick + 1.0) / course.hz);
        for gone in self.0.extract_if(.., |prop| {
            solids[prop.index].until.is_some_and(|it| course.has_come(it, tick))
        }) {
            graph.remove_node(gone.body);
        }
        for (prop, solid) in self.0.iter().map(|prop| (prop, &solids[prop.index])) {
            match solid.drive() {
                Some(Drive::Velocity) => {
                    engine::move_kinematic(graph, prop.body, &solid.travel(end))
                }
                Some(Drive::Transform) => prop.place(solid, graph, end),
                None => {}
            }
        }
    }
}

impl Prop {
    fn build(solid: &Solid, index: usize, graph: &mut Graph) -> Self {
        let shape = match solid.form() {
            Form::Box(half) => ColliderShape::cuboid(half.x, half.y, half.z),
            Form::Sphere(radius) => ColliderShape::ball(radius),
            Form::Cylinder(half, radius) => ColliderShape::cylinder(half, radius),
            Form::Capsule(half, radius) => ColliderShape::capsule_y(half, radius),
            Form::Mesh(points, triangles) => {
                let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(surface_of(
                    &points, triangles,
                )))
                .build();
                let mesh =
                    MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph);
                ColliderShape::trimesh(vec![GeometrySource(mesh.transmute())])
            }
            // The script sizes it.
            Form::Rail(_) | Form::ZipLine(_) | Form::Rope(..) => ColliderShape::default(),
        };
        let base =
            sources_of(&shape).iter().fold(BaseBuilder::new(), |base, it| base.with_child(it.0));
        let collider = ColliderBuilder::new(marks::add(solid, base))
            .with_shape(shape)
            .with_sensor(solid.is_sensor())
            .with_friction(solid.friction())
            .build(graph);
        let body = RigidBodyBuilder::new(
            BaseBuilder::new().with_name(format!("solids[{index}]")).with_child(collider),
        )
        .with_body_type(if solid.drive().is_some() {
            RigidBodyType::KinematicPositionBased
        } else if solid.mass.is_some() {
            RigidBodyType::Dynamic
        } else {
            RigidBodyType::Static
        })
        .with_can_sleep(solid.drive().is_none())
        .build(graph);
        if let Some(mass) = solid.mass {
            let volume =
                shape_of(graph, collider).map_or(1.0, |shape| shape.mass_properties(1.0).mass());
            graph[collider].set_density(Some(mass / volume));
            graph[body].set_mass(0.0);
        }
        let prop = Self { index, body, collider };
        prop.place(solid, graph, 0.0);
        prop
    }

    /// Writes the transforms. Rotation goes on the collider, where Fyrox cannot garble it, except
    /// for a spin that physics must know of.
    fn place(&self, solid: &Solid, graph: &mut Graph, time: f64) {
        let (travel, mut turn) = (solid.travel(time), solid.turn());
        graph[self.body].set_position(travel.position.into());
        match solid.drive() {
            Some(Drive::Velocity) => {
                graph[self.body].set_rotation(engine::ungarbled(travel.rotation).into())
            }
            _ => turn = travel.rotation * turn,
        }
        graph[self.collider].set_rotation(turn.into());
        if let Form::Rope(anchor, _) = solid.form() {
            graph[self.collider].set_position((turn * anchor).into());
        }
    }
}

fn surface_of(points: &[[f32; 3]], triangles: &[[u32; 3]]) -> SurfaceData {
    let vertices = points.iter().map(|&[x, y, z]| SimpleVertex::new(x, y, z)).collect();
    SurfaceData::new(
        VertexBuffer::new(points.len(), vertices).unwrap_or_default(),
        TriangleBuffer::new(triangles.iter().copied().map(TriangleDefinition).collect()),
    )
}
