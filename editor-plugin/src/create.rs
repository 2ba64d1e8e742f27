//! What the Create menu makes.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::ColliderBuilder;
use fyrox::scene::light::directional::DirectionalLightBuilder;
use fyrox::scene::light::{BaseLight, BaseLightBuilder};
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{CUBE, SurfaceBuilder};
use fyrox::scene::rigidbody::RigidBodyBuilder;
use fyrox_adapter::{LedgeRule, PlayerBuilder, SurfaceMarker, painted};
use fyroxed_base::Editor;
use fyroxed_base::command::{Command, CommandGroup};
use fyroxed_base::scene::commands::ChangeSelectionCommand;
use fyroxed_base::scene::commands::graph::AddModelCommand;
use fyroxed_base::scene::{GameScene, Selection};
use fyroxed_base::world::selection::GraphSelection;

use crate::prelude::*;
use crate::view;

/// A ready-made group of nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rig {
    /// A body, a collider, a skin, input and a camera.
    Player,
    /// The same without input or a camera.
    Npc,
    /// A body with the lift alone.
    FloatingBody,
    /// A slab that goes to and fro.
    MovingPlatform,
    /// A sensor that rules out the ledges inside it.
    VolumeWithoutLedges,
    /// Something to stand on, with a sun if the scene has no light.
    Floor,
    /// Something to climb.
    Block,
}

impl Rig {
    /// Every rig, in the menu's order.
    pub const ALL: &[Self] = &[
        Self::Player,
        Self::Npc,
        Self::FloatingBody,
        Self::MovingPlatform,
        Self::VolumeWithoutLedges,
        Self::Floor,
        Self::Block,
    ];

    /// Its name in the menu, and its root node's.
    pub fn name(self) -> &'static str {
        match self {
            Self::Player => "Player",
            Self::Npc => "NPC",
            Self::FloatingBody => "Floating Body",
            Self::MovingPlatform => "Moving Platform",
            Self::VolumeWithoutLedges => "Volume Without Ledges",
            Self::Floor => "Floor",
            Self::Block => "Block",
        }
    }

    /// Adds it to the open scene where the view looks, and selects it, as one undo step.
    pub fn create(self, editor: &mut Editor) {
        let Some(scene) = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>()
        else {
            return;
        };
        let graph = &mut editor.engine.scenes[scene.scene].graph;
        let (spot, ahead) = view::spot(graph, scene);
        let root = self.build(graph, spot, ahead);
        let is_lit = descendants(graph, scene.scene_content_root)
            .any(|(_, node)| node.component_ref::<BaseLight>().is_some());
        if self == Self::Floor && !is_lit {
            let sun = sun(graph);
            graph.link_nodes(sun, root);
        }
        // Only what is under the content root is saved, and only commands may change a scene.
        graph.link_nodes(root, scene.scene_content_root);
        let add = Command::new(AddModelCommand::new(graph.take_reserve_sub_graph(root)));
        let select = Command::new(ChangeSelectionCommand::new(Selection::new(
            GraphSelection::single_or_empty(root),
        )));
        editor.message_sender.do_command(
            CommandGroup::from(vec![add, select])
                .with_custom_name(format!("Create {}", self.name())),
        );
    }

    /// Builds it on the ground at `spot`. A character faces `ahead`, and scenery stands that way
    /// from the spot, so that the two made in a row are ready to play.
    fn build(self, graph: &mut Graph, spot: Vec3, ahead: Vec3) -> Handle<Node> {
        let character = PlayerBuilder::new().at(spot).with_yaw(ahead.x.atan2(ahead.z).to_degrees());
        let beyond = spot + ahead * 4.0;
        let root = match self {
            Self::Player => character.build(graph).body,
            Self::Npc => character.npc().build(graph).body,
            Self::FloatingBody => {
                let body = character.with_yaw(0.0).npc().build(graph).body;
                graph[body].remove_all_scripts();
                graph[body].add_script(FloatingBody::default());
                graph[body.transmute::<RigidBody>()].set_gravity_scale(1.0);
                body
            }
            Self::MovingPlatform => {
                let body = block(
                    graph,
                    beyond + Vec3::Y * 0.2,
                    Vec3::new(3.0, 0.4, 3.0),
                    Some(Color::opaque(80, 170, 220)),
                );
                graph[body.transmute::<RigidBody>()]
                    .set_body_type(RigidBodyType::KinematicPositionBased);
                graph[body].add_script(PlatformMover::through([Vec3::Y * 3.0], 1.5));
                body
            }
            Self::VolumeWithoutLedges => {
                let body = block(graph, spot, Vec3::splat(3.0), None);
                graph[body].add_script(SurfaceMarker::with_ledges(LedgeRule::NoHold));
                body
            }
            Self::Floor => block(
                graph,
                spot - Vec3::Y * 0.5,
                Vec3::new(30.0, 1.0, 30.0),
                Some(Color::opaque(120, 150, 110)),
            ),
            Self::Block => block(
                graph,
                beyond + Vec3::Y * 1.25,
                Vec3::new(4.0, 2.5, 4.0),
                Some(Color::opaque(205, 175, 135)),
            ),
        };
        graph[root].set_name(self.name());
        root
    }
}

fn sun(graph: &mut Graph) -> Handle<Node> {
    let light = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"))
        .with_intensity(2.0)
        .with_scatter_enabled(false);
    let sun = DirectionalLightBuilder::new(light).build(graph);
    // It shines along its own -Y.
    let tilt = Quat::from_rotation_arc(Vec3::Y, Vec3::new(0.35, 0.8, -0.5).normalize());
    graph[sun].set_rotation(tilt.into());
    graph[sun].set_position_xyz(0.0, 10.0, 0.0);
    sun.transmute()
}

/// A static box with a mesh of `color`, or without a colour, a sensor.
fn block(graph: &mut Graph, centre: Vec3, size: Vec3, color: Option<Color>) -> Handle<Node> {
    let shape = ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0);
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name("Collider"))
        .with_shape(shape)
        .with_sensor(color.is_none())
        .build(graph);
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    graph[body].set_position(centre.into());
    if let Some(color) = color {
        let surface = SurfaceBuilder::new(CUBE.resource()).with_material(painted(color)).build();
        let mesh = MeshBuilder::new(BaseBuilder::new().with_name("Mesh"))
            .with_surfaces(vec![surface])
            .build(graph);
        graph[mesh].set_scale(size.into());
        graph.link_nodes(mesh, body);
    }
    body.transmute()
}
