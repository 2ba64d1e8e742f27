//! A course's solids as Fyrox nodes, moved and removed on time.

use std::f64::consts::TAU;

use fyrox::core::algebra::Matrix4;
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
use fyrox_adapter::ledge_core::Pose;
use fyrox_adapter::{engine, shape_of, sources_of};
use glam::{EulerRot, Quat, Vec3};

use super::course::{Drive, Motion, Shape, Solid};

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
        let changes = |solid: &Solid| solid.motion.is_some() || solid.until.is_some();
        Self(props.filter(|prop| changes(&solids[prop.index])).collect())
    }

    /// Removes the solids whose time `has_come`, and moves the others to where they are at `end`.
    pub fn advance(
        &mut self,
        solids: &[Solid],
        graph: &mut Graph,
        has_come: impl Fn(f64) -> bool,
        end: f64,
    ) {
        for gone in self.0.extract_if(.., |prop| solids[prop.index].until.is_some_and(&has_come)) {
            graph.remove_node(gone.body);
        }
        for (prop, solid) in self.0.iter().map(|prop| (prop, &solids[prop.index])) {
            match solid.motion.map(|motion| motion.drive) {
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
        let size = Vec3::from(solid.size.unwrap_or_default());
        let half = size / 2.0;
        let mut from_mesh = |data| {
            let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
            let mesh =
                MeshBuilder::new(BaseBuilder::new()).with_surfaces(vec![surface]).build(graph);
            ColliderShape::trimesh(vec![GeometrySource(mesh.transmute())])
        };
        let shape = match solid.shape {
            Shape::Triangles => from_mesh(surface_of(solid)),
            Shape::Box if solid.mesh => {
                from_mesh(SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&size.into())))
            }
            Shape::Box => ColliderShape::cuboid(half.x, half.y, half.z),
            // The script sizes it.
            Shape::Rail | Shape::ZipLine | Shape::Rope => ColliderShape::default(),
            Shape::Sphere => ColliderShape::ball(half.x),
            Shape::Cylinder => ColliderShape::cylinder(half.y, half.x),
            Shape::Capsule => ColliderShape::capsule_y((half.y - half.x).max(0.0), half.x),
        };
        let base =
            sources_of(&shape).iter().fold(BaseBuilder::new(), |base, it| base.with_child(it.0));
        let collider = ColliderBuilder::new(solid.marked(base))
            .with_shape(shape)
            .with_sensor(solid.sensor || solid.is_volume() || solid.shape.is_line())
            .with_friction(if solid.mass.is_some() { 0.6 } else { 0.0 })
            .build(graph);
        let body = RigidBodyBuilder::new(
            BaseBuilder::new().with_name(format!("solids[{index}]")).with_child(collider),
        )
        .with_body_type(if solid.motion.is_some() {
            RigidBodyType::KinematicPositionBased
        } else if solid.mass.is_some() {
            RigidBodyType::Dynamic
        } else {
            RigidBodyType::Static
        })
        .with_can_sleep(solid.motion.is_none())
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
        let [yaw, pitch, roll] = solid.turn.map(f32::to_radians);
        let (travel, mut turn) =
            (solid.travel(time), Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll));
        graph[self.body].set_position(travel.position.into());
        match solid.motion.map(|motion| motion.drive) {
            Some(Drive::Velocity) => {
                graph[self.body].set_rotation(engine::ungarbled(travel.rotation).into())
            }
            _ => turn = travel.rotation * turn,
        }
        graph[self.collider].set_rotation(turn.into());
        if let (Shape::Rope, [anchor, _]) = (solid.shape, solid.mesh().0) {
            graph[self.collider].set_position((turn * Vec3::from(*anchor)).into());
        }
    }
}

impl Solid {
    /// The centre at `time`, and the spin so far.
    fn travel(&self, time: f64) -> Pose {
        let (at, motion) = (Vec3::from(self.at), self.motion.unwrap_or_default());
        let clock = motion.clock(time);
        let sway = Vec3::from(motion.sway) * (TAU * clock / motion.period).sin() as f32;
        Pose {
            position: at + Vec3::from(motion.velocity) * clock as f32 + sway,
            rotation: Quat::from_rotation_y((motion.spin * clock % 360.0).to_radians() as f32),
        }
    }
}

fn surface_of(solid: &Solid) -> SurfaceData {
    let (points, triangles) = solid.mesh();
    let vertices = points.iter().map(|&[x, y, z]| SimpleVertex::new(x, y, z)).collect();
    SurfaceData::new(
        VertexBuffer::new(points.len(), vertices).unwrap_or_default(),
        TriangleBuffer::new(triangles.iter().copied().map(TriangleDefinition).collect()),
    )
}

impl Motion {
    /// The motion's own time, which speeds up evenly over `ease` seconds.
    fn clock(&self, time: f64) -> f64 {
        let since = (time - self.start).max(0.0);
        if since < self.ease { since * since / (2.0 * self.ease) } else { since - self.ease / 2.0 }
    }
}
