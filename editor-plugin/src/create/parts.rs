//! The nodes that the Create menu's scenery is made of.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::ColliderBuilder;
use fyrox::scene::mesh::surface::{self, SurfaceBuilder};
use fyrox::scene::mesh::{MeshBuilder, RenderPath};
use fyrox::scene::rigidbody::RigidBodyBuilder;
use fyrox::script::ScriptTrait;
use fyrox_adapter::ledge_core::{Filter, World};
use fyrox_adapter::{painted, scenery_of};

use crate::prelude::*;

/// How far beyond the spot in view scenery stands.
const BEYOND: f32 = 4.0;
const HIGHEST_WALL: f32 = 30.0;

#[derive(Clone, Copy)]
pub(super) enum Form {
    Cube,
    Cylinder,
    Sphere,
    Cone,
}

/// A shape, with its middle and its size. +Z is the way that the view looks.
#[derive(Clone, Copy)]
pub(super) struct Part(pub Form, pub Vec3, pub Vec3);

/// A box of `size` whose underside's middle is at `foot`.
pub(super) fn cube(foot: [f32; 3], size: [f32; 3]) -> Part {
    standing(Form::Cube, foot, size)
}

pub(super) fn standing(form: Form, foot: [f32; 3], size: [f32; 3]) -> Part {
    Part(form, Vec3::from(foot) + Vec3::Y * size[1] / 2.0, size.into())
}

/// Where something is being built.
pub(super) struct Site<'a> {
    pub graph: &'a mut Graph,
    pub spot: Vec3,
    /// It goes on the parts, since Fyrox garbles some rotations of a body.
    pub turn: Quat,
}

impl<'a> Site<'a> {
    pub(super) fn new(graph: &'a mut Graph, spot: Vec3, ahead: Vec3) -> Self {
        Self { graph, spot, turn: Quat::from_rotation_y(ahead.x.atan2(ahead.z)) }
    }

    /// A static body, some way beyond the spot and `height` above the ground.
    pub(super) fn body(&mut self, height: f32) -> Handle<Node> {
        self.body_at(Vec3::new(0.0, height, BEYOND))
    }

    pub(super) fn body_at(&mut self, offset: Vec3) -> Handle<Node> {
        let body = RigidBodyBuilder::new(BaseBuilder::new())
            .with_body_type(RigidBodyType::Static)
            .build(self.graph);
        self.graph[body].set_position((self.spot + self.turn * offset).into());
        body.transmute()
    }

    /// Moves to the foot of the nearest wall ahead, and faces it. Returns the height of its top.
    pub(super) fn go_to_wall(&mut self) -> Option<f32> {
        let world = scenery_of(self.graph, Handle::NONE);
        let cast = |from, way, range| world.cast_ray(from, way, range, &Filter::solids(u32::MAX));
        let wall = cast(self.spot + Vec3::Y * 0.5, self.turn * Vec3::Z, 2.0 * BEYOND)
            .filter(|it| it.normal.y.abs() < 0.1)?;
        let (foot, inward) = (wall.point.with_y(self.spot.y), -wall.normal.with_y(0.0));
        let top = cast(foot + inward * 0.05 + Vec3::Y * HIGHEST_WALL, Vec3::NEG_Y, HIGHEST_WALL)?;
        (self.spot, self.turn) = (foot, Quat::from_rotation_y(inward.x.atan2(inward.z)));
        Some(top.point.y - foot.y)
    }

    pub(super) fn with(&mut self, node: Handle<Node>, script: impl ScriptTrait) -> Handle<Node> {
        self.graph[node].add_script(script);
        node
    }

    pub(super) fn set_type(&mut self, body: Handle<Node>, kind: RigidBodyType) {
        self.graph[body.transmute::<RigidBody>()].set_body_type(kind);
    }

    /// A collider and its mesh. Returns the mesh.
    pub(super) fn solid(&mut self, body: Handle<Node>, part: Part, color: Color) -> Handle<Node> {
        self.collider(body, part);
        self.mesh(body, part, color)
    }

    pub(super) fn sensor(&mut self, body: Handle<Node>, part: Part) -> Handle<Node> {
        let sensor = self.collider(body, part);
        self.graph[sensor.transmute::<Collider>()].set_is_sensor(true);
        self.graph[sensor].set_name("Sensor");
        sensor
    }

    pub(super) fn collider(
        &mut self,
        body: Handle<Node>,
        Part(form, middle, size): Part,
    ) -> Handle<Node> {
        let half = size / 2.0;
        let shape = match form {
            Form::Cube => ColliderShape::cuboid(half.x, half.y, half.z),
            Form::Cylinder => ColliderShape::cylinder(half.y, half.x),
            Form::Sphere => ColliderShape::ball(half.x),
            Form::Cone => ColliderShape::cone(half.y, half.x),
        };
        let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
            .with_shape(shape)
            .with_friction(0.6)
            .build(self.graph);
        self.attach(collider.transmute(), body, middle)
    }

    /// One whose `color` is not opaque can be seen through.
    pub(super) fn mesh(
        &mut self,
        parent: Handle<Node>,
        Part(form, middle, size): Part,
        color: Color,
    ) -> Handle<Node> {
        // The built-in round shapes have a radius of 1, and two of them stand on their origin.
        let round = size * Vec3::new(0.5, 1.0, 0.5);
        let (data, scale, sink) = match form {
            Form::Cube => (&surface::CUBE, size, 0.0),
            Form::Sphere => (&surface::SPHERE, size / 2.0, 0.0),
            Form::Cylinder => (&surface::CYLINDER, round, size.y / 2.0),
            Form::Cone => (&surface::CONE, round, size.y / 2.0),
        };
        let (surface, is_opaque) = (
            SurfaceBuilder::new(data.resource()).with_material(painted(color)).build(),
            color.a == 255,
        );
        let mesh =
            MeshBuilder::new(BaseBuilder::new().with_name("Mesh").with_cast_shadows(is_opaque))
                .with_surfaces(vec![surface])
                .with_render_path(if is_opaque {
                    RenderPath::Deferred
                } else {
                    RenderPath::Forward
                })
                .build(self.graph);
        self.graph[mesh].set_scale(scale.into());
        self.attach(mesh.transmute(), parent, middle - Vec3::Y * sink)
    }

    pub(super) fn attach(
        &mut self,
        node: Handle<Node>,
        parent: Handle<Node>,
        offset: Vec3,
    ) -> Handle<Node> {
        self.graph.link_nodes(node, parent);
        self.graph[node]
            .local_transform_mut()
            .set_position((self.turn * offset).into())
            .set_rotation(self.turn.into());
        node
    }
}
