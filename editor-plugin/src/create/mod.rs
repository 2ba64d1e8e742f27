//! What the Create menu makes.

mod parkour;
mod parts;
mod props;
mod scenery;

use fyrox_adapter::{Follower, PlayerBuilder, sun_if_unlit};
use fyroxed_base::Editor;
use fyroxed_base::command::{Command, CommandGroup};
use fyroxed_base::scene::commands::ChangeSelectionCommand;
use fyroxed_base::scene::commands::graph::AddModelCommand;
use fyroxed_base::scene::{GameScene, Selection};
use fyroxed_base::world::selection::GraphSelection;
use parts::Site;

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
    /// A player that is held to a plane, with a camera from the side.
    SideScroller,
    /// A basin of water, with steps.
    Pool,
    /// The water alone, for a hollow of your own.
    Water,
    /// An updraught.
    Wind,
    /// A ball with its own gravity.
    Planet,
    /// A volume that slows.
    Mire,
    /// A slab with little grip.
    Ice,
    /// A ladder, fitted to the wall ahead.
    Ladder,
    /// A block whose sides are climbed.
    ClimbableWall,
    /// A pole.
    Pole,
    /// A rail that is ridden on the feet.
    Rail,
    /// One that is hung from.
    ZipLine,
    /// A loose box that can be carried.
    Crate,
    /// Something to bounce off.
    Bouncer,
    /// A place to respawn at, with a flag.
    Checkpoint,
    /// Spikes that knock back.
    Hazard,
    /// A pad that throws.
    Spring,
    /// A slab that gives way.
    FallingPlatform,
    /// A pad, and the place that it leads to.
    Teleporter,
    /// A sensor that sends a message.
    Trigger,
    /// An NPC that follows the player.
    Companion,
    /// A sensor with a view of its own.
    CameraZone,
    /// A rope that hangs from a beam.
    Rope,
    /// A ladder that lies overhead.
    MonkeyBars,
    /// A heavy box that is pushed and pulled.
    PushableBlock,
    /// A way for followers, and the place that it leads to.
    RouteLink,
}

impl Rig {
    /// The submenus, each with its rigs.
    pub const GROUPS: [(&str, &[Self]); 5] = [
        (
            "Characters",
            &[Self::Player, Self::SideScroller, Self::Npc, Self::Companion, Self::FloatingBody],
        ),
        (
            "Ground",
            &[
                Self::Floor,
                Self::Block,
                Self::MovingPlatform,
                Self::FallingPlatform,
                Self::Ice,
                Self::Planet,
            ],
        ),
        (
            "Climbing",
            &[
                Self::Ladder,
                Self::ClimbableWall,
                Self::Pole,
                Self::Rail,
                Self::ZipLine,
                Self::Rope,
                Self::MonkeyBars,
            ],
        ),
        (
            "Volumes",
            &[
                Self::Pool,
                Self::Water,
                Self::Wind,
                Self::Mire,
                Self::VolumeWithoutLedges,
                Self::CameraZone,
            ],
        ),
        (
            "Props",
            &[
                Self::Checkpoint,
                Self::Trigger,
                Self::Hazard,
                Self::Spring,
                Self::Bouncer,
                Self::Teleporter,
                Self::Crate,
                Self::PushableBlock,
                Self::RouteLink,
            ],
        ),
    ];

    /// Every rig, in the order of their ids in the menu.
    pub const ALL: &[Self] = &[
        Self::Player,
        Self::Npc,
        Self::FloatingBody,
        Self::MovingPlatform,
        Self::VolumeWithoutLedges,
        Self::Floor,
        Self::Block,
        Self::Companion,
        Self::SideScroller,
        Self::Pool,
        Self::Water,
        Self::Wind,
        Self::Planet,
        Self::Mire,
        Self::Ice,
        Self::Ladder,
        Self::ClimbableWall,
        Self::Pole,
        Self::Rail,
        Self::ZipLine,
        Self::Crate,
        Self::Bouncer,
        Self::Checkpoint,
        Self::Hazard,
        Self::Spring,
        Self::FallingPlatform,
        Self::Teleporter,
        Self::Trigger,
        Self::CameraZone,
        Self::Rope,
        Self::MonkeyBars,
        Self::PushableBlock,
        Self::RouteLink,
    ];

    /// Its name in the menu, and its root node's.
    pub fn name(self) -> &'static str {
        match self {
            Self::Player => "Player",
            Self::Npc => "NPC",
            Self::Companion => "Companion",
            Self::FloatingBody => "Floating Body",
            Self::MovingPlatform => "Moving Platform",
            Self::VolumeWithoutLedges => "Volume Without Ledges",
            Self::Floor => "Floor",
            Self::Block => "Block",
            Self::SideScroller => "Side-Scroller Player",
            Self::Pool => "Pool",
            Self::Water => "Water",
            Self::Wind => "Wind",
            Self::Planet => "Planet",
            Self::Mire => "Mire",
            Self::Ice => "Ice",
            Self::Ladder => "Ladder",
            Self::ClimbableWall => "Climbable Wall",
            Self::Pole => "Pole",
            Self::Rail => "Rail",
            Self::ZipLine => "Zip Line",
            Self::Crate => "Crate",
            Self::Bouncer => "Bouncer",
            Self::Checkpoint => "Checkpoint",
            Self::Hazard => "Hazard",
            Self::Spring => "Spring",
            Self::FallingPlatform => "Falling Platform",
            Self::Teleporter => "Teleporter",
            Self::Trigger => "Trigger",
            Self::CameraZone => "Camera Zone",
            Self::Rope => "Rope",
            Self::MonkeyBars => "Monkey Bars",
            Self::PushableBlock => "Pushable Block",
            Self::RouteLink => "Route Link",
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
        if self == Self::Floor
            && let Some(sun) = sun_if_unlit(graph, scene.scene_content_root)
        {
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
        let site = &mut Site::new(graph, spot, ahead);
        let root = match self {
            Self::Player => character.build(site.graph).body,
            Self::Npc => character.npc().build(site.graph).body,
            Self::Companion => {
                character.with_follower(Follower::companion()).build(site.graph).body
            }
            Self::SideScroller => {
                character
                    .with_yaw((-ahead.z).atan2(ahead.x).to_degrees())
                    .side_scroller()
                    .build(site.graph)
                    .body
            }
            Self::FloatingBody => {
                let body = character.with_yaw(0.0).npc().build(site.graph).body;
                site.graph[body].remove_all_scripts();
                site.graph[body].add_script(FloatingBody::default());
                site.graph[body.transmute::<RigidBody>()].set_gravity_scale(1.0);
                body
            }
            Self::MovingPlatform => scenery::moving_platform(site),
            Self::VolumeWithoutLedges => scenery::volume_without_ledges(site),
            Self::Floor => scenery::floor(site),
            Self::Block => scenery::block(site),
            Self::Pool => scenery::pool(site),
            Self::Water => scenery::water(site),
            Self::Wind => scenery::wind(site),
            Self::Planet => scenery::planet(site),
            Self::Mire => scenery::mire(site),
            Self::Ice => scenery::ice(site),
            Self::Ladder => scenery::ladder(site),
            Self::ClimbableWall => scenery::climbable_wall(site),
            Self::Pole => scenery::pole(site),
            Self::Rail => scenery::rail(site),
            Self::ZipLine => scenery::zip_line(site),
            Self::Crate => scenery::loose_crate(site),
            Self::Bouncer => scenery::bouncer(site),
            Self::Checkpoint => props::checkpoint(site),
            Self::Hazard => props::hazard(site),
            Self::Spring => props::spring(site),
            Self::FallingPlatform => props::falling_platform(site),
            Self::Teleporter => props::teleporter(site),
            Self::Trigger => props::trigger(site),
            Self::CameraZone => props::camera_zone(site),
            Self::Rope => parkour::rope(site),
            Self::MonkeyBars => parkour::monkey_bars(site),
            Self::PushableBlock => parkour::pushable_block(site),
            Self::RouteLink => props::route_link(site),
        };
        graph[root].set_name(self.name());
        root
    }
}

/// Does `command`. In a scene with no light, the same undo step brings a sun.
pub(crate) fn do_in_daylight(editor: &mut Editor, name: &str, command: Command) {
    let Some(scene) = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>()
    else {
        return;
    };
    let (graph, root) = (&mut editor.engine.scenes[scene.scene].graph, scene.scene_content_root);
    let sun = sun_if_unlit(graph, root).map(|sun| {
        graph.link_nodes(sun, root);
        Command::new(AddModelCommand::new(graph.take_reserve_sub_graph(sun)))
    });
    let commands = Vec::from_iter([command].into_iter().chain(sun));
    editor.message_sender.do_command(CommandGroup::from(commands).with_custom_name(name));
}
