//! What levels are built with. Places are relative to a cursor, whose +Z is the way onward.

use std::collections::HashMap;

use demo::daylight;
use demo::prelude::*;
use fyrox::asset::manager::ResourceManager;
use fyrox::material::shader::ShaderResource;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::collider::{Collider, ColliderBuilder, ColliderShape};
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{self, SurfaceBuilder};
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::rigidbody::{RigidBodyBuilder, RigidBodyType};
use fyrox_adapter::ledge_core::Pose;

use crate::{Outcome, load};

/// The height at which rock vanishes into the haze.
const CLOUD_LEVEL: f32 = -14.0;

/// The colour of a top, the colour of a side, and how much it glows in tenths. Colour is meaning:
/// what is yellow is for the hands, blue moves, red gives way and slate gives no hold.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Style(pub [u8; 3], pub [u8; 3], pub u8);

pub const ROCK: Style = Style([126, 186, 92], [206, 170, 130], 0);
pub const SNOW: Style = Style([168, 196, 232], [150, 146, 172], 0);
pub const PAVING: Style = Style([232, 214, 176], [196, 168, 134], 0);
pub const GRIP: Style = Style([255, 200, 56], [214, 150, 60], 0);
pub const SHEER: Style = Style([104, 112, 140], [112, 120, 150], 0);
pub const MOVING: Style = Style([88, 200, 226], [52, 124, 176], 0);
pub const FRAIL: Style = Style([232, 104, 84], [170, 80, 70], 0);
pub const WOOD: Style = Style([206, 146, 84], [160, 106, 60], 0);

impl Style {
    pub const fn plain(color: [u8; 3], glow: u8) -> Self {
        Self(color, color, glow)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Cube,
    Cylinder,
    Sphere,
    Cone,
}

/// The nodes of one solid.
#[derive(Clone, Copy)]
pub struct Solid {
    pub body: Handle<Node>,
    pub collider: Handle<Node>,
    pub mesh: Handle<Node>,
}

pub struct Kit {
    pub scene: Scene,
    pub resources: ResourceManager,
    pub cursor: Pose,
    /// The node that new ones go under.
    pub group: Handle<Node>,
    /// The style of [`Kit::rock`].
    pub ground: Style,
    pub waypoints: u32,
    /// How far below a checkpoint a fall is over.
    pub deepest_fall: f32,
    pub water: MaterialResource,
    shader: ShaderResource,
    player: ModelResource,
    materials: HashMap<(Style, Form), MaterialResource>,
}

impl Kit {
    /// An empty scene with the sun and the sky.
    pub fn new(resources: &ResourceManager) -> Outcome<Self> {
        let mut scene = Scene::new();
        daylight::add(&mut scene, resources)?;
        let (shader, player, group) = (
            load(resources, "data/stone.shader")?,
            load(resources, "data/player.rgs")?,
            scene.graph.get_root(),
        );
        Ok(Self {
            scene,
            resources: resources.clone(),
            cursor: Pose::default(),
            group,
            ground: ROCK,
            waypoints: 0,
            deepest_fall: 7.0,
            water: MaterialResource::new_embedded(Material::from_shader(load(
                resources,
                "data/water.shader",
            )?)),
            shader,
            player,
            materials: HashMap::new(),
        })
    }

    pub fn graph(&mut self) -> &mut Graph {
        &mut self.scene.graph
    }

    /// Moves the cursor, then turns it left by quarters.
    pub fn advance(&mut self, offset: [f32; 3], quarters: i8) {
        let turn = Quat::from_rotation_y(f32::from(quarters) * std::f32::consts::FRAC_PI_2);
        self.cursor = Pose {
            position: self.cursor.to_world(offset.into()),
            rotation: turn * self.cursor.rotation,
        };
    }

    /// Starts a group in the scene's tree.
    pub fn begin_group(&mut self, name: &str) {
        self.group =
            PivotBuilder::new(BaseBuilder::new().with_name(name)).build(self.graph()).transmute();
    }

    /// Adds the prefab, with a `preset` from `data` in place of its own.
    pub fn add_player(&mut self, preset: Option<&str>) {
        let player = self.player.instantiate(&mut self.scene);
        self.graph()[player].set_name("Player");
        if let Some(name) = preset {
            let preset = load(&self.resources, &format!("data/{name}.clamber"))
                .expect("the preset is in `data`");
            let character = self
                .scene
                .graph
                .linear_iter_mut()
                .find_map(|node| node.try_get_script_mut::<Character>());
            *character.expect("the prefab has a character").preset = Some(preset);
        }
    }

    /// An empty node at a place, facing onward.
    pub fn marker(&mut self, base: BaseBuilder, place: [f32; 3]) -> Handle<Node> {
        let (node, Pose { rotation, .. }) =
            (PivotBuilder::new(base).build(self.graph()).transmute(), self.cursor);
        self.put(node, place.into());
        self.graph()[node].set_rotation(rotation.into());
        node
    }

    pub fn put(&mut self, node: Handle<Node>, place: Vec3) {
        let (place, group) = (self.cursor.to_world(place), self.group);
        self.graph().link_nodes(node, group);
        self.graph()[node].set_position(place.into());
    }

    /// A mesh of `size` under `parent`, with its middle at `offset`.
    pub fn mesh(
        &mut self,
        parent: Handle<Node>,
        form: Form,
        style: Style,
        size: Vec3,
        offset: Vec3,
    ) -> Handle<Node> {
        // The built-in round shapes have a radius of 1, and two of them stand on their origin.
        let (data, scale, sink) = match form {
            Form::Cube => (&surface::CUBE, size, 0.0),
            Form::Sphere => (&surface::SPHERE, size / 2.0, 0.0),
            Form::Cylinder => (&surface::CYLINDER, size * vec3(0.5, 1.0, 0.5), size.y / 2.0),
            Form::Cone => (&surface::CONE, size * vec3(0.5, 1.0, 0.5), size.y / 2.0),
        };
        let material = self.materials.entry((style, form)).or_insert_with(|| {
            let (mut material, color) =
                (Material::from_shader(self.shader.clone()), |[red, green, blue]: [u8; 3]| {
                    Color::opaque(red, green, blue)
                });
            material.set_property("topColor", color(style.0));
            material.set_property("sideColor", color(style.1));
            material.set_property("pattern", f32::from(style.0 != style.1));
            material.set_property("glow", f32::from(style.2) / 10.0);
            material.set_property("meshTop", if form == Form::Cube { 0.5f32 } else { 1.0 });
            MaterialResource::new_embedded(material)
        });
        let surface = SurfaceBuilder::new(data.resource()).with_material(material.clone()).build();
        let mesh =
            MeshBuilder::new(BaseBuilder::new().with_name("Mesh").with_cast_shadows(style.2 == 0))
                .with_surfaces(vec![surface])
                .build(self.graph());
        self.graph().link_nodes(mesh, parent);
        self.graph()[mesh]
            .local_transform_mut()
            .set_scale(scale.into())
            .set_position((offset - Vec3::Y * sink).into());
        mesh.transmute()
    }

    /// A static solid. Its body is never rotated, since Fyrox garbles some rotations of bodies.
    pub fn solid(
        &mut self,
        name: &str,
        form: Form,
        style: Style,
        centre: Vec3,
        size: Vec3,
        turn: Quat,
    ) -> Solid {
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
            .build(self.graph())
            .transmute();
        let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(name).with_child(collider))
            .with_body_type(RigidBodyType::Static);
        let body = body.build(self.graph()).transmute();
        self.put(body, centre);
        let (mesh, turn) =
            (self.mesh(body, form, style, size, Vec3::ZERO), self.cursor.rotation * turn);
        for node in [collider, mesh] {
            self.graph()[node].set_rotation(turn.into());
        }
        Solid { body, collider, mesh }
    }

    /// A solid that fills the box with these extents.
    pub fn shape(
        &mut self,
        name: &str,
        form: Form,
        style: Style,
        [x, y, z]: [[f32; 2]; 3],
    ) -> Solid {
        let (min, max) = (vec3(x[0], y[0], z[0]), vec3(x[1], y[1], z[1]));
        self.solid(name, form, style, min.midpoint(max), (max - min).abs(), Quat::IDENTITY)
    }

    /// The same for looks alone, as a part of `parent`.
    pub fn decor(
        &mut self,
        parent: Handle<Node>,
        form: Form,
        style: Style,
        extents: [[f32; 2]; 3],
    ) -> Handle<Node> {
        let solid = self.shape("", form, style, extents);
        self.adopt(parent, solid.mesh);
        self.graph().remove_node(solid.body);
        solid.mesh
    }

    /// Makes `part` a part of the body of `whole`.
    pub fn join(&mut self, whole: Solid, part: Solid) -> Solid {
        [part.collider, part.mesh]
            .into_iter()
            .filter(|node| node.is_some())
            .for_each(|node| self.adopt(whole.body, node));
        self.graph().remove_node(part.body);
        Solid { body: whole.body, ..part }
    }

    /// Links `node` under `parent`, and leaves it where it is.
    pub fn adopt(&mut self, parent: Handle<Node>, node: Handle<Node>) {
        let pose = world_pose(self.graph(), node);
        self.graph().link_nodes(node, parent);
        fyrox_adapter::engine::set_world_pose(self.graph(), node, &pose);
    }

    /// A sensor with `script` on it, that fills the box with these extents.
    pub fn sensor(
        &mut self,
        name: &str,
        form: Form,
        extents: [[f32; 2]; 3],
        script: impl ScriptTrait,
    ) -> Solid {
        let solid = self.shape(name, form, ROCK, extents);
        self.graph().remove_node(solid.mesh);
        let collider = &mut self.graph()[solid.collider.transmute::<Collider>()];
        collider.set_is_sensor(true);
        collider.add_script(script);
        Solid { mesh: Handle::NONE, ..solid }
    }

    pub fn block(
        &mut self,
        name: &str,
        style: Style,
        x: [f32; 2],
        y: [f32; 2],
        z: [f32; 2],
    ) -> Solid {
        self.shape(name, Form::Cube, style, [x, y, z])
    }

    /// From the clouds up to `top`.
    pub fn depth_to(&self, top: f32) -> [f32; 2] {
        [CLOUD_LEVEL - self.cursor.position.y, top]
    }

    /// A column of rock that rises out of the clouds.
    pub fn rock(&mut self, x: [f32; 2], top: f32, z: [f32; 2]) -> Solid {
        self.block("Rock", self.ground, x, self.depth_to(top), z)
    }

    /// A thick slab whose top runs from one height to another along Z.
    pub fn ramp(&mut self, style: Style, x: [f32; 2], y: [f32; 2], z: [f32; 2]) -> Solid {
        const THICKNESS: f32 = 0.8;
        let run = vec3(0.0, y[1] - y[0], z[1] - z[0]);
        let turn = Quat::from_rotation_arc(Vec3::Z, run.normalize());
        let centre =
            vec3(x[0] + x[1], y[0] + y[1], z[0] + z[1]) / 2.0 - turn * Vec3::Y * THICKNESS / 2.0;
        self.solid(
            "Ramp",
            Form::Cube,
            style,
            centre,
            vec3(x[1] - x[0], THICKNESS, run.length()),
            turn,
        )
    }

    /// Steps that rise from the cursor's level to `top`.
    pub fn stairs(&mut self, x: [f32; 2], top: f32, z: [f32; 2], count: u8) {
        for step in 0..count {
            let [near, far] = [step, step + 1].map(|step| f32::from(step) / f32::from(count));
            self.block(
                "Step",
                PAVING,
                x,
                [-0.5, top * far],
                [near, far].map(|share| z[0] + (z[1] - z[0]) * share),
            );
        }
    }
}
